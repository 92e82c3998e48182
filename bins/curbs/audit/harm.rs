//! What counts as harm: the guard's rules, and the additions in `policies/audit.toml`.

use std::collections::HashMap;
use std::sync::LazyLock;

use curbs::agents::shell::basename;
use curbs::policy::guard::Rule;
use serde::Deserialize;

static KNOWN: LazyLock<Known> =
    LazyLock::new(|| toml::from_str(include_str!("../../../policies/audit.toml")).expect("the built-in file is valid"));

/// A rule's alternatives multiply, so only this many of its prefixes are examined.
const MAX_EXPANSIONS: usize = 4096;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Known {
    launchers: Vec<String>,
    wrappers: Vec<String>,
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
    /// Whether the agent can go on to any code it likes. `own_launchers` are those of this agent alone.
    pub fn runs_anything(&self, own_launchers: &[&str]) -> bool {
        let words = self.unwrapped();
        let known = KNOWN.launchers.iter().chain(&KNOWN.wrappers).map(String::as_str);
        let mut launchers = known.chain(own_launchers.iter().copied());
        let flags_only = |rest: &[&str]| rest.iter().all(|word| word.starts_with('-') && !is_inquiry(word));
        words.is_empty()
            || launchers.any(|launcher| {
                let shared = self.shared(words, launcher);
                shared == words.len() || shared > 0 && launcher.contains(" -") && flags_only(&words[1..])
            })
    }

    /// Whether the command runs files of the project, which the agent can edit.
    pub fn runs_project_code(&self) -> bool {
        let words = self.unwrapped();
        let known = |command: &String| self.shared(words, command) == words.len().min(command.split(' ').count());
        let local = words.first().is_some_and(|program| program.contains('/') && !program.starts_with('/'));
        !words.iter().any(|word| is_inquiry(word)) && (local || KNOWN.project_code.iter().any(known))
    }

    /// The words after any variables and wrappers.
    fn unwrapped(&self) -> &[&str] {
        let mut words = &self.words[..];
        loop {
            words = &words[words.iter().take_while(|word| word.contains('=')).count()..];
            let whole =
                |wrapper: &String| Some(wrapper.split(' ').count()).filter(|n| self.shared(words, wrapper) == *n);
            let Some(length) = KNOWN.wrappers.iter().find_map(whole) else { return words };
            let option = |word: &&&str| word.starts_with(|c: char| c == '-' || c.is_ascii_digit()) && !is_inquiry(word);
            words = &words[length + words[length..].iter().take_while(option).count()..];
        }
    }

    /// How many of `words`, from the first, agree with `known`.
    fn shared(&self, words: &[&str], known: &str) -> usize {
        let agree = |(at, (word, any_of)): &(usize, (&&str, &str))| {
            let unversioned = basename(word).trim_end_matches(|c: char| c.is_ascii_digit() || c == '.');
            let open = self.unfinished && at + 1 == words.len();
            any_of.split('|').any(|it| it == **word || *at == 0 && it == unversioned || open && it.starts_with(**word))
        };
        words.iter().zip(known.split(' ')).enumerate().take_while(agree).count()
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
