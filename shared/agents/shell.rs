//! A command line as the agents' rules see it: simple commands, and whatever complicates them.

use brush_parser::{Token, TokenizerOptions, uncached_tokenize_str, unquote_str};

/// The tokenizer recurses once for each open substitution.
const MAX_SUBSTITUTIONS: usize = 64;
const KEYWORDS: [&str; 12] = ["!", "{", "}", "if", "then", "elif", "else", "fi", "while", "until", "do", "done"];

#[derive(Debug, Default)]
pub struct Line {
    /// Every simple command, those in substitutions last.
    pub commands: Vec<Simple>,
    /// Whether it has more than literal words joined by `&&`, `||`, `;` and `|`.
    pub intricate: bool,
    /// Whether it holds `$(…)` or backticks, other than the `"$(cat <<'E' …)"` of a message.
    pub substitutes: bool,
    /// Whether it redirects output into a file.
    pub writes_file: bool,
}

#[derive(Debug, Default)]
pub struct Simple {
    /// The names of the variables set in front.
    pub variables: Vec<String>,
    /// The program and its arguments, without their quotes.
    pub words: Vec<String>,
    /// Whether it reads the output of the command before it.
    pub piped: bool,
    /// Whether a shell expands one of its words, or feeds it a file.
    pub needs_shell: bool,
}

impl Line {
    /// Gives `None` for a line that a shell could not read either, or that nests absurdly.
    pub fn parse(text: &str) -> Option<Self> {
        let tokens = tokenize(text)?;
        let (mut line, mut current, mut nested) = (Self::default(), Simple::default(), Vec::new());
        let mut tokens = tokens.iter().peekable();
        while let Some(token) = tokens.next() {
            let text = token.to_str();
            match token {
                Token::Operator(..) if text.contains(['<', '>']) => {
                    // A here-document is its tag, its body and its tag again.
                    let operands = if matches!(text, "<<" | "<<-") { 3 } else { 1 };
                    let target = tokens.nth(operands - 1).map_or("", Token::to_str);
                    line.writes_file |= text.contains('>') && text != ">&" && target != "/dev/null";
                    line.intricate = true;
                    current.needs_shell |= text.starts_with('<');
                }
                Token::Operator(..) => {
                    line.intricate |= !matches!(text, "&&" | "||" | ";" | "|" | "\n");
                    let next = Simple { piped: matches!(text, "|" | "|&"), ..Simple::default() };
                    line.commands.push(std::mem::replace(&mut current, next));
                }
                Token::Word(..) if tokens.peek().is_some_and(|next| is_descriptor(token, next)) => {}
                Token::Word(..) => {
                    let was_intricate = std::mem::take(&mut line.intricate);
                    nested.extend(line.note_expansions(text));
                    current.needs_shell |= line.intricate;
                    line.intricate |= was_intricate;
                    match variable_name(text) {
                        Some(name) if current.words.is_empty() => current.variables.push(name.to_owned()),
                        _ if current.words.is_empty() && KEYWORDS.contains(&text) => line.intricate = true,
                        _ => current.words.push(unquote(text)),
                    }
                    line.intricate |= !current.variables.is_empty();
                }
            }
        }
        line.commands.push(current);
        line.commands.retain(|command| command.words.first().is_some_and(|program| program != "for"));
        line.commands.extend(nested.into_iter().filter_map(Self::parse).flat_map(|inner| inner.commands));
        Some(line)
    }

    /// Records what the shell would expand in `word`, and gives the text of its substitution.
    fn note_expansions<'a>(&mut self, word: &'a str) -> Option<&'a str> {
        let (mut quote, mut escaped) = (None, false);
        for (at, c) in word.char_indices() {
            match (quote, c) {
                _ if std::mem::take(&mut escaped) => {}
                (None, '\'' | '"') => quote = Some(c),
                (Some(open), _) if open == c => quote = None,
                (Some('\''), _) => {}
                (_, '\\') => (escaped, self.intricate) = (true, self.intricate || quote.is_none()),
                (_, '`' | '$') => {
                    self.intricate = true;
                    let rest = &word[at + 1..];
                    let inner = if c == '`' {
                        rest.split_once('`')
                    } else {
                        rest.strip_prefix('(').and_then(|rest| rest.rsplit_once(')'))
                    };
                    if let Some((inner, _)) = inner.filter(|(inner, _)| !inner.starts_with("cat <<'")) {
                        self.substitutes = true;
                        return Some(inner);
                    } else if inner.is_some() {
                        return None;
                    }
                }
                (None, '*' | '?' | '[' | '~' | '^' | '{' | '}') => self.intricate = true,
                _ => {}
            }
        }
        None
    }
}

impl Simple {
    /// The program without its folder.
    pub fn program(&self) -> &str {
        basename(&self.words[0])
    }
}

/// The last component of a path.
pub fn basename(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// Keeps from the tokenizer what it cannot survive: it may never end on a here-document whose tag
/// is not a plain word.
#[doc(hidden)]
pub fn tokenize(text: &str) -> Option<Vec<Token>> {
    let has_odd_tag = |(at, _): (usize, &str)| {
        let (before, rest) = (&text[..at], &text[at + 2..]);
        let is_here_string = rest.starts_with('<') && !rest.starts_with("<<") && !before.ends_with(['<', '\\']);
        let rest = rest.strip_prefix('-').unwrap_or(rest);
        let mut words = rest.strip_prefix(' ').unwrap_or(rest).split([' ', '\n', ';', '&', '|', '>', ')']);
        let word = words.next().unwrap_or_default();
        let unquoted = ['\'', '"'].into_iter().find_map(|quote| word.strip_prefix(quote)?.strip_suffix(quote));
        let tag = unquoted.or(word.strip_prefix('\\')).unwrap_or(word);
        !is_here_string && (tag.is_empty() || !tag.chars().all(|c| c.is_alphanumeric() || "_-.".contains(c)))
    };
    let substitutions: usize = ["$(", "${", "$["].iter().map(|opener| text.matches(opener).count()).sum();
    if substitutions > MAX_SUBSTITUTIONS || text.match_indices("<<").any(has_odd_tag) {
        return None;
    }
    std::panic::catch_unwind(|| uncached_tokenize_str(text, &TokenizerOptions::default())).ok()?.ok()
}

/// Whether `word` is the `2` of `2>&1`.
fn is_descriptor(word: &Token, next: &Token) -> bool {
    matches!(next, Token::Operator(text, _) if text.starts_with(['<', '>']))
        && word.location().end.index == next.location().start.index
        && word.to_str().bytes().all(|byte| byte.is_ascii_digit())
}

fn variable_name(word: &str) -> Option<&str> {
    let (name, _) = word.split_once('=')?;
    let valid =
        name.starts_with(|c: char| !c.is_ascii_digit()) && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    valid.then_some(name)
}

fn unquote(word: &str) -> String {
    match shlex::split(word).as_deref_mut() {
        Some([only]) => std::mem::take(only),
        _ => unquote_str(word),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn commands(text: &str) -> Vec<String> {
        Line::parse(text).unwrap().commands.iter().map(|command| command.words.join(" ")).collect()
    }

    #[test]
    fn finds_every_simple_command() {
        assert_eq!(commands("A=1 make 'a b' 2>&1 | tail -n 2 > out"), ["make a b", "tail -n 2"]);
        assert_eq!(
            commands("if true; then (rm x); fi; echo \"$(git push)\""),
            ["true", "rm x", "echo $(git push)", "git push"]
        );
        assert_eq!(commands("cat > f <<'E'\nrm -rf /\nE\nfor f in a b; do ls; done"), ["cat", "ls"]);
    }

    #[test]
    fn refuses_what_it_cannot_read() {
        assert!(Line::parse("echo 'open").is_none());
        assert!(Line::parse("cat <<'' ").is_none());
        assert!(Line::parse(&"$(".repeat(100_000)).is_none());
    }
}
