//! Claude Code's permission rules, and what they do with a command line.

use crate::agents::Decision;
use crate::agents::shell::{Line, Simple, basename};

/// Variables that may stand in front of an allowed command.
const SAFE_VARIABLES: [&str; 8] = ["RUST_LOG", "RUST_BACKTRACE", "CI", "NODE_ENV", "NO_COLOR", "LANG", "LC_ALL", "TZ"];
/// Programs that every rule looks through.
const WRAPPERS: [&str; 6] = ["timeout", "time", "nice", "nohup", "stdbuf", "xargs"];
/// Programs that only deny and ask rules look through.
const STRONG_WRAPPERS: [&str; 4] = ["sudo", "command", "env", "exec"];
/// Programs that need no rule, so they do not keep the rest of a line from being allowed.
const READ_ONLY: [&str; 14] =
    ["cd", "ls", "cat", "echo", "pwd", "head", "tail", "grep", "find", "wc", "which", "diff", "stat", "du"];

/// One entry of `permissions.allow`, `ask` or `deny`: `Tool` or `Tool(specifier)`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rule {
    pub decision: Decision,
    pub text: String,
}

impl Rule {
    pub fn new(decision: Decision, text: impl Into<String>) -> Self {
        Self { decision, text: text.into() }
    }

    pub fn tool(&self) -> &str {
        self.text.split_once('(').map_or(&self.text, |(tool, _)| tool)
    }

    /// What stands in the parentheses. A bare tool name has `*`, and a malformed rule `None`.
    pub fn specifier(&self) -> Option<&str> {
        match self.text.split_once('(') {
            Some((_, rest)) => rest.strip_suffix(')').filter(|inside| !inside.is_empty()),
            None => (!self.text.contains([')', ' '])).then_some("*"),
        }
    }

    /// The command pattern of a `Bash` rule.
    pub fn pattern(&self) -> Option<&str> {
        self.specifier().filter(|_| self.tool() == "Bash")
    }

    /// Whether this rule surely matches every call that `other` does.
    pub fn covers(&self, other: &Self) -> bool {
        let (Some(wide), Some(narrow)) = (self.specifier(), other.specifier()) else { return false };
        let (tool, other_tool) = (self.tool(), other.tool());
        if tool != other_tool {
            let server = tool.trim_end_matches("__*");
            return tool.starts_with("mcp__") && other_tool.strip_prefix(server).is_some_and(|it| it.starts_with("__"));
        }
        if wide == "*" || wide == narrow || tool != "Bash" {
            let folder = wide.strip_suffix("**").filter(|folder| folder.ends_with('/'));
            return wide == "*" || wide == narrow || folder.is_some_and(|folder| narrow.starts_with(folder));
        }
        // Only a wildcard can match the other rule's `*`, taken as text.
        match narrow.strip_suffix(":*").or(narrow.strip_suffix(" *")) {
            Some(prefix) => self.fits(prefix) && self.fits(&format!("{prefix} *")),
            None => self.fits(narrow),
        }
    }

    /// Whether a `Bash` rule's pattern fits this very text, with no shell syntax considered.
    pub fn fits(&self, command: &str) -> bool {
        let Some(pattern) = self.pattern() else { return false };
        // `x:*` takes `x` literally, so a wildcard before it is dead.
        let prefix = pattern.strip_suffix(":*").or(pattern.strip_suffix(" *").filter(|head| !head.contains('*')));
        match prefix {
            Some(prefix) => command.strip_prefix(prefix).is_some_and(|rest| rest.is_empty() || rest.starts_with(' ')),
            None => wildcard(pattern, command),
        }
    }
}

/// Whether `text` fits `pattern`, in which `*` stands for anything.
pub fn wildcard(pattern: &str, text: &str) -> bool {
    crate::text::wildcard::matches(pattern, text)
}

/// The rule that settles a Bash call. With `None`, Claude Code falls back on its permission mode
/// and its own list of read-only commands.
pub fn decide<'a>(rules: impl IntoIterator<Item = &'a Rule>, command_line: &str) -> Option<&'a Rule> {
    let rules: Vec<&Rule> = rules.into_iter().collect();
    let first = |decision, texts: &[String]| {
        rules.iter().copied().find(|rule| rule.decision == decision && texts.iter().any(|text| rule.fits(text)))
    };
    let line = Line::parse(command_line).unwrap_or_default();
    let mut seen: Vec<String> = line.commands.iter().flat_map(|command| spellings(command, true)).collect();
    seen.push(command_line.trim().to_owned());
    if let Some(rule) = first(Decision::Deny, &seen).or_else(|| first(Decision::Ask, &seen)) {
        return Some(rule);
    }
    let whole = |rule: &&&Rule| rule.pattern().is_some_and(|pattern| pattern == "*" || pattern == command_line.trim());
    if let Some(rule) = rules.iter().filter(|rule| rule.decision == Decision::Allow).find(whole) {
        return Some(rule);
    }
    if line.substitutes || line.writes_file {
        return None;
    }
    let mut allowing = None;
    for command in &line.commands {
        match first(Decision::Allow, &spellings(command, false)) {
            Some(rule) => allowing = allowing.or(Some(rule)),
            None if READ_ONLY.contains(&command.words[0].as_str()) => {}
            None => return None,
        }
    }
    allowing
}

/// The texts that rules are tried on. Deny and ask rules (`strict`) see through more disguises.
fn spellings(command: &Simple, strict: bool) -> Vec<String> {
    if !strict && command.variables.iter().any(|name| !SAFE_VARIABLES.contains(&name.as_str())) {
        return Vec::new();
    }
    let mut texts = Vec::new();
    let mut words = command.words.as_slice();
    while let [program, arguments @ ..] = words {
        texts.push(words.join(" "));
        let name = if strict { basename(program) } else { program };
        if name != program {
            texts.push(format!("{name} {}", arguments.join(" ")).trim_end().to_owned());
        }
        let own = |word: &&String| word.starts_with(|c: char| c == '-' || c.is_ascii_digit()) || word.contains('=');
        let options = arguments.iter().take_while(own).count();
        let bare_enough = strict || name != "xargs" || options == 0;
        if !(WRAPPERS.contains(&name) && bare_enough || strict && STRONG_WRAPPERS.contains(&name)) || texts.len() > 16 {
            break;
        }
        words = &arguments[options..];
    }
    texts
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wildcards_work_as_in_the_client() {
        for (pattern, command, fits) in [
            ("x *", "x", true),
            ("x:*", "x a", true),
            ("x *", "xy", false),
            ("x*", "xy", true),
            ("x", "x a", false),
            ("make * check", "make check", false),
            ("make * check", "make a b check", true),
            ("npm * publish *", "npm -w a publish", false),
            ("docker * rm:*", "docker container rm x", false),
            ("git push * :**", "git push origin :main", true),
            ("*git reset*", "safe-git reset", true),
        ] {
            assert_eq!(Rule::new(Decision::Deny, format!("Bash({pattern})")).fits(command), fits, "{pattern}");
        }
    }

    #[test]
    fn denies_see_through_more_than_allows() {
        let (allow, deny) = ([Rule::new(Decision::Allow, "Bash(make *)")], [Rule::new(Decision::Deny, "Bash(make *)")]);
        for (line, allowed, denied) in [
            ("cd sub && timeout 5 make a 2>&1 | tail", true, true),
            ("CI=1 make", true, true),
            ("make \"$(cat <<'E'\nit's `x`\nE\n)\"", true, true),
            ("make && curl x", false, true),
            ("PATH=. make", false, true),
            ("/usr/bin/make", false, true),
            ("sudo env A=1 make", false, true),
            ("xargs -n1 make", false, true),
            ("make > log", false, true),
            ("echo $(make)", false, true),
            ("bash -c 'make'", false, false),
        ] {
            assert_eq!((decide(&allow, line).is_some(), decide(&deny, line).is_some()), (allowed, denied), "{line}");
        }
    }
}
