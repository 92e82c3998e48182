//! The rules under `policies/guard/`, which `build.rs` turns into code. Each is made only when it is asked for.

use super::{Destination, Rule};

include!(concat!(env!("OUT_DIR"), "/rules.rs"));

#[derive(Debug)]
struct Entry {
    id: &'static str,
    /// The first two words of each of its patterns, and those of its keys that are about files or variables.
    starts: &'static [&'static str],
    make: fn() -> Rule,
}

/// A kind of harm, and the file of rules against it.
#[derive(Debug)]
pub struct Category {
    pub id: &'static str,
    /// What its rules stop, to follow "agents are denied".
    pub title: &'static str,
    rules: &'static [Entry],
}

/// When several rules match, the one that comes first here is named.
pub static CATEGORIES: [Category; 9] = [
    Category { id: "files", title: "destroying files, and running downloads unread", rules: FILES },
    Category { id: "git", title: "force-pushing and discarding work", rules: GIT },
    Category { id: "databases", title: "dropping or emptying databases", rules: DATABASES },
    Category { id: "cloud", title: "deleting cloud and cluster resources", rules: CLOUD },
    Category { id: "publishing", title: "publishing packages and releases", rules: PUBLISHING },
    Category { id: "messages", title: "sending mail and messages", rules: MESSAGES },
    Category { id: "money", title: "spending money", rules: MONEY },
    Category { id: "credentials", title: "reading credentials", rules: CREDENTIALS },
    Category { id: "settings", title: "changing curbs' policy or the agents' permission settings", rules: SETTINGS },
];

pub(super) fn rules() -> Vec<Rule> {
    entries().map(|entry| (entry.make)()).collect()
}

/// The rules that name one of `programs`, followed by nothing certain or by one of `operands`.
pub(super) fn rules_naming(programs: &[&str], operands: &[&str]) -> Vec<Rule> {
    let could_match = |start: &&str| {
        let (names, next_term) = start.split_once(' ').unwrap_or((start, "*"));
        let is_uncertain = || next_term.starts_with(['-', '!', '=', '$', '<', '.']) || next_term.contains(['*', '?']);
        let is_operand = |choice: &str| operands.iter().any(|operand| operand.eq_ignore_ascii_case(choice));
        names.split('|').any(|name| programs.contains(&name))
            && (is_uncertain() || next_term.split('|').any(is_operand))
    };
    entries().filter(|entry| entry.starts.iter().any(could_match)).map(|entry| (entry.make)()).collect()
}

/// The ids of the categories and of their rules.
pub(super) fn names() -> impl Iterator<Item = &'static str> {
    CATEGORIES.iter().map(|category| category.id).chain(entries().map(|entry| entry.id))
}

fn entries() -> impl Iterator<Item = &'static Entry> {
    CATEGORIES.iter().flat_map(|category| category.rules)
}

/// How the generated code spells a list.
fn list<Written: Copy, Item: From<Written>>(items: &[Written]) -> Vec<Item> {
    items.iter().copied().map(Item::from).collect()
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn every_rule_is_valid_explained_and_has_examples() {
        let all = rules();
        for rule in &all {
            rule.check().unwrap();
            let texts = [&rule.alternative, &rule.not_covered];
            assert!(texts.iter().all(|text| text.ends_with('.')), "{}", rule.id);
            assert!(!rule.must_match.is_empty() && !rule.must_not_match.is_empty(), "{}", rule.id);
        }
        let names: HashSet<_> = names().collect();
        assert_eq!(names.len(), all.len() + CATEGORIES.len());
        assert!(all.iter().all(|rule| names.contains(rule.id.as_str())));
    }

    #[test]
    fn every_rule_is_found_by_each_of_its_patterns() {
        for rule in rules() {
            for pattern in rule.commands.iter().chain(&rule.clients) {
                let (programs, rest) = pattern.split_once(' ').unwrap_or((pattern, ""));
                let operands: Vec<_> = rest.split([' ', '|']).take(1).collect();
                for program in programs.split('|') {
                    assert!(rules_naming(&[program], &operands).iter().any(|found| found.id == rule.id), "{pattern}");
                }
            }
        }
        assert!(rules_naming(&["cargo"], &["test"]).is_empty());
    }
}
