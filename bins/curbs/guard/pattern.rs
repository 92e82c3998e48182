//! Matches a rule's patterns against arguments. `docs/guard.md` gives the syntax.

use std::path::Path;

use curbs::policy::guard::programs;
use curbs::text::wildcard;

use super::arguments::{Arguments, Flag};
use super::repository;

/// Arguments, and the directory in which `<file>` is looked for.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub arguments: &'a Arguments,
    pub dir: Option<&'a Path>,
}

impl Subject<'_> {
    /// Matches a pattern that starts with the program's name.
    pub fn is_command(&self, program: &str, pattern: &str) -> bool {
        pattern.contains(program) && {
            let (names, rest) = pattern.trim_start().split_once(char::is_whitespace).unwrap_or((pattern.trim(), ""));
            names.split('|').any(|name| programs::name_of(name) == program) && self.matches(rest)
        }
    }

    pub fn matches(&self, pattern: &str) -> bool {
        let (anywhere, in_order): (Vec<_>, Vec<_>) =
            pattern.split_whitespace().partition(|term| term.starts_with(['-', '!']) || is_environment(term));
        self.starts_with(&in_order)
            && anywhere.iter().all(|term| term.strip_prefix('!').map_or_else(|| self.has(term), |term| !self.has(term)))
    }

    fn has(&self, term: &str) -> bool {
        let Arguments { flags, operands, environments, .. } = self.arguments;
        term.split('|').any(|choice| {
            if choice.starts_with('-') {
                flags.iter().any(|flag| self.is_flag(flag, choice))
            } else if is_environment(choice) {
                environments.iter().any(|set| wildcard::matches_loosely(&choice[1..], set))
            } else {
                operands.iter().any(|operand| wildcard::matches_loosely(choice, &operand.text))
            }
        })
    }

    fn is_flag(&self, flag: &Flag, choice: &str) -> bool {
        let (name, value) = choice.split_once('=').map_or((choice, None), |(name, value)| (name, Some(value)));
        let given = flag.name.as_str();
        let named = given == name
            || (name.len() > 2 && given.strip_prefix('-') == Some(name))
            || (name.ends_with('*') && wildcard::matches_loosely(name, given))
            || (self.arguments.abbreviates && given.len() > 3 && given.starts_with("--") && name.starts_with(given));
        named
            && match (value, flag.value.as_deref()) {
                (Some(pattern), given) => given.is_some_and(|given| wildcard::matches_loosely(pattern, given)),
                (None, given) => given != Some("false"),
            }
    }

    /// Follows every reading of the operands at once: `reached[n]` says that some reading has met n terms.
    fn starts_with(&self, terms: &[&str]) -> bool {
        let mut reached = vec![false; terms.len() + 1];
        reached[0] = true;
        let mut operands = self.arguments.operands.iter();
        loop {
            for (n, term) in terms.iter().enumerate() {
                reached[n + 1] |= reached[n] && *term == "...";
            }
            let Some(operand) = operands.next().filter(|_| !reached[terms.len()] && reached.contains(&true)) else {
                return reached[terms.len()] || (terms.last() == Some(&"$") && reached[terms.len() - 1]);
            };
            for (n, term) in terms.iter().enumerate().rev() {
                reached[n + 1] |= reached[n] && self.is_operand(&operand.text, term);
                reached[n] &= operand.may_be_value || *term == "...";
            }
        }
    }

    fn is_operand(&self, text: &str, term: &str) -> bool {
        term.split('|').any(|choice| match choice {
            "<file>" => repository::names_file(text, self.dir),
            "$" => false,
            _ => wildcard::matches_loosely(choice, text),
        })
    }
}

/// A term such as `$RAILS_ENV=test`.
fn is_environment(term: &str) -> bool {
    term.starts_with('$') && term.contains("_ENV=")
}

#[cfg(test)]
mod tests {
    use super::super::arguments::Call;
    use super::*;

    fn matches(pattern: &str, command: &str) -> bool {
        let words = shlex::split(command).unwrap();
        let call = Call::new(&words[0], &words[1..]);
        Subject { arguments: &call.arguments, dir: None }.is_command(call.name, pattern)
    }

    #[test]
    fn operands_match_from_the_first_and_may_skip_an_unknown_options_value() {
        assert!(matches("ship prod", "./bin/ship --region eu prod now"));
        assert!(matches("ship prod", "ship --quiet prod"));
        assert!(!matches("ship prod", "ship status prod"));
        assert!(matches("ship ... prod $", "ship a b prod"));
        assert!(!matches("ship ... prod $", "ship a prod b"));
    }

    #[test]
    fn options_match_anywhere_in_clusters_and_by_value() {
        assert!(matches("ship -f !-n", "ship prod -qf"));
        assert!(!matches("ship -f !-n", "ship prod -nf"));
        assert!(matches("ship --env=prod*", "ship --env production"));
        assert!(!matches("ship -f", "ship -- -f"));
    }
}
