//! The exact value of a word, where that is known before anything runs; and the reverse.

use std::collections::HashMap;
use std::ops::Range;

use brush_parser::word::{Parameter, ParameterExpr, TildeExpr, WordPiece, WordPieceWithSource};

use crate::guard::pieces_of_word;

/// What a line has settled so far: the text that each `$NAME` and `$(COMMAND)` stands for.
pub type Known = HashMap<String, String>;

/// The value of a word as typed, or `None` if only the shell can tell.
pub fn value(typed: &str, known: &Known) -> Option<String> {
    join(typed, &pieces_of_word(typed).ok()?, false, known)
}

fn join(typed: &str, pieces: &[WordPieceWithSource], is_quoted: bool, known: &Known) -> Option<String> {
    let unsplit = |text: String| Some(text).filter(|text| is_quoted || !text.contains(char::is_whitespace));
    let piece_value = |WordPieceWithSource { piece, start_index, end_index }: &WordPieceWithSource| {
        let source = typed.get(*start_index..*end_index)?;
        match piece {
            WordPiece::Text(_) if source.contains('`') || source.contains("$(") => None,
            WordPiece::Text(_)
                if !is_quoted && source.contains('{') && (source.contains(',') || source.contains("..")) =>
            {
                None
            }
            WordPiece::Text(_) => Some(source.into()),
            WordPiece::SingleQuotedText(_) => Some(source[1..source.len() - 1].into()),
            WordPiece::AnsiCQuotedText(_) => unescape(&source[2..source.len() - 1]),
            WordPiece::EscapeSequence(_) => Some(source[1..].replace('\n', "")),
            WordPiece::DoubleQuotedSequence(inner) => join(typed, inner, true, known),
            WordPiece::TildeExpansion(TildeExpr::Home) => Some(curbs::files::home().ok()?.to_str()?.into()),
            WordPiece::ParameterExpansion(ParameterExpr::Parameter {
                parameter: Parameter::Named(name),
                indirect: false,
            }) => unsplit(known.get(name)?.clone()),
            WordPiece::CommandSubstitution(_) => {
                let command = source[2..source.len() - 1].trim();
                unsplit(known.get(command).cloned().or_else(|| printed_document(command))?)
            }
            _ => None,
        }
    };
    pieces.iter().map(piece_value).collect()
}

/// What `cat <<'EOF' … EOF` prints, without its last newlines.
fn printed_document(command: &str) -> Option<String> {
    let (first_line, rest) = command.split_once('\n')?;
    let tag = first_line.strip_prefix("cat")?.trim_start().strip_prefix("<<")?.trim();
    let closing = tag.trim_matches(['\'', '"']);
    let body =
        rest.strip_suffix(closing).filter(|body| body.ends_with('\n') && body.lines().all(|line| line != closing))?;
    Some(document(tag, body)?.trim_end_matches('\n').into())
}

/// The text of a here-document, unless the shell would expand something in it.
pub fn document<'a>(tag: &str, body: &'a str) -> Option<&'a str> {
    (tag.contains(['\'', '"', '\\']) || !body.contains(['$', '`', '\\'])).then_some(body)
}

/// The escapes of `$'…'` that people write in a message.
fn unescape(text: &str) -> Option<String> {
    let (mut decoded, mut characters) = (String::new(), text.chars());
    while let Some(character) = characters.next() {
        decoded.push(match character {
            '\\' => match characters.next()? {
                'n' => '\n',
                't' => '\t',
                escaped @ ('\\' | '\'' | '"') => escaped,
                _ => return None,
            },
            plain => plain,
        });
    }
    Some(decoded)
}

/// Each `$(…)` in a word, as typed.
pub fn substitutions(typed: &str) -> Vec<&str> {
    let found = expansions(typed).into_iter().map(|span| &typed[span]);
    found.filter(|source| source.starts_with("$(")).collect()
}

/// The word with other text, as typed, in the place of each variable in `texts`.
pub fn with_variables_replaced(typed: &str, texts: &Known) -> String {
    let mut word = typed.to_owned();
    for span in expansions(typed).into_iter().rev() {
        if let Some(text) = texts.get(typed[span.clone()].trim_start_matches(['$', '{']).trim_end_matches('}')) {
            word.replace_range(span, text);
        }
    }
    word
}

/// Where each variable and each `$(…)` stands in a word.
fn expansions(typed: &str) -> Vec<Range<usize>> {
    fn collect(pieces: &[WordPieceWithSource], found: &mut Vec<Range<usize>>) {
        for WordPieceWithSource { piece, start_index, end_index } in pieces {
            match piece {
                WordPiece::CommandSubstitution(_) | WordPiece::ParameterExpansion(_) => {
                    found.push(*start_index..*end_index)
                }
                WordPiece::DoubleQuotedSequence(inner) => collect(inner, found),
                _ => {}
            }
        }
    }
    let mut found = Vec::new();
    if typed.contains('$') {
        collect(&pieces_of_word(typed).unwrap_or_default(), &mut found);
    }
    found
}

/// The name and the value, as typed, of `NAME=VALUE`.
pub fn assignment(typed: &str) -> Option<(&str, &str)> {
    let is_name = |name: &str| !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    typed.split_once('=').filter(|(name, _)| is_name(name))
}

/// A command line with no backslash outside single quotes, which would keep it in an agent's sandbox.
pub fn line(words: &[String]) -> String {
    let quote = |word: &String| match word {
        _ if !word.contains('\'') => curbs::output::words::command([word]),
        _ if !word.contains(['"', '$', '`', '\\', '!']) => format!("\"{word}\""),
        _ => format!("'{}'", word.replace('\'', "'\"'\"'")),
    };
    words.iter().map(quote).collect::<Vec<_>>().join(" ")
}
