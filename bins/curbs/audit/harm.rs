//! What counts as harm: the guard's rules, and the additions in `policies/audit.toml`.

use std::collections::HashMap;
use std::sync::LazyLock;

use curbs::policy::guard::Rule;
use curbs::policy::guard::programs::{self, Program};
use serde::Deserialize;

use crate::guard::Call;

static KNOWN: LazyLock<Known> =
    LazyLock::new(|| toml::from_str(include_str!("../../../policies/audit.toml")).expect("the built-in file is valid"));

/// A rule's alternatives multiply, so only this many of its prefixes are examined.
const MAX_EXPANSIONS: usize = 4096;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Known {
    project_code: Vec<String>,
    harm: HashMap<String, Extra>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Extra {
    examples: Vec<String>,
    deny: Vec<String>,
}

/// Commands that `rule` exists to stop, the everyday ones first.
pub fn examples(rule: &Rule) -> impl Iterator<Item = &String> {
    KNOWN.harm.get(&rule.id).into_iter().flat_map(|extra| &extra.examples).chain(&rule.must_match)
}

/// Prefixes to deny for `rule`, beyond its own static forms.
pub fn deny_prefixes(rule: &Rule) -> impl Iterator<Item = Vec<Vec<String>>> {
    let positions = |text: &String| text.split(' ').map(|word| word.split('|').map(String::from).collect()).collect();
    KNOWN.harm.get(&rule.id).into_iter().flat_map(|extra| &extra.deny).map(positions)
}

/// The prefixes that a pattern with alternatives stands for.
pub fn expand(pattern: &[Vec<String>]) -> Vec<Vec<&str>> {
    pattern.iter().fold(vec![Vec::new()], |prefixes, any_of| {
        let longer =
            prefixes.iter().flat_map(|prefix| any_of.iter().map(|word| [&prefix[..], &[word.as_str()]].concat()));
        longer.take(MAX_EXPANSIONS).collect()
    })
}

/// The fixed words of an allow rule, after which anything may follow.
pub struct Opening<'a> {
    pub words: Vec<&'a str>,
    /// Whether the last word may go on, as in `pyth*`.
    pub unfinished: bool,
}

impl Opening<'_> {
    /// Whether the agent can go on to any code it likes, by a program that is not among `always_asked`.
    pub fn runs_anything(&self, always_asked: &[&str]) -> bool {
        let words = self.unwrapped();
        let Some((program, rest)) = words.split_first() else { return true };
        let call = Call::new(program, rest);
        if always_asked.contains(&call.name) || call.is_inert() || rest.last().is_some_and(|word| is_inquiry(word)) {
            return false;
        }
        let entry = call.entry();
        let names_no_file = call.inner.iter().map(String::as_str).chain(call.operands()).all(|word| word == "-");
        if entry.is_interpreter() {
            return names_no_file;
        }
        entry.runs_a_command() || self.leads_to_a_launcher(call.name, rest)
    }

    /// Whether the command runs files of the project, which the agent can edit.
    pub fn runs_project_code(&self) -> bool {
        let words = self.unwrapped();
        let Some((program, rest)) = words.split_first() else { return false };
        let plain: Vec<_> = [programs::name_of(program)].into_iter().chain(rest.iter().map(String::as_str)).collect();
        let agrees = |known: &String| {
            plain.iter().zip(known.split(' ')).all(|(word, any_of)| any_of.split('|').any(|choice| choice == *word))
        };
        let is_local = program.contains('/') && !program.starts_with('/');
        !words.iter().any(|word| is_inquiry(word)) && (is_local || KNOWN.project_code.iter().any(agrees))
    }

    /// The words after any variables, and after programs that only run the rest of the line.
    fn unwrapped(&self) -> Vec<String> {
        let mut words: Vec<String> = self.words.iter().map(ToString::to_string).collect();
        loop {
            words.drain(..words.iter().take_while(|word| word.contains('=')).count());
            let Some((program, rest)) = words.split_first() else { return words };
            let call = Call::new(program, rest);
            if call.inner.is_empty() || call.entry().is_interpreter() || call.is_inert() {
                return words;
            }
            words = call.inner.to_vec();
        }
    }

    /// Whether one more word, or the rest of the last, names a program that runs anything: `npm` has `npm exec`.
    fn leads_to_a_launcher(&self, program: &str, rest: &[String]) -> bool {
        let start = [program].into_iter().chain(rest.iter().map(String::as_str)).collect::<Vec<_>>().join(" ");
        let launches = |entry: &Program| entry.runs_a_command() || entry.is_interpreter();
        programs::names().iter().any(|name| {
            name.strip_prefix(&start)
                .is_some_and(|more| (self.unfinished || more.starts_with(' ')) && more.matches(' ').count() <= 1)
                && programs::find(name).is_some_and(|entry| launches(&entry))
        })
    }
}

/// Whether a flag makes a program answer a question instead of running something.
fn is_inquiry(word: &str) -> bool {
    matches!(word, "--version" | "-V" | "-v" | "--help" | "-h" | "-n" | "--check")
}

#[cfg(test)]
mod tests {
    use curbs::policy::Policy;

    use super::*;

    #[test]
    fn every_addition_belongs_to_a_rule_of_the_guard() {
        let rules = Policy::built_in_at("/".as_ref()).unwrap().guard_rules();
        for id in KNOWN.harm.keys() {
            assert!(rules.iter().any(|rule| rule.id == *id), "{id}");
        }
    }
}
