//! The rules under `policies/guard/`, each parsed only when it is asked for.

use std::sync::LazyLock;

use memchr::memmem;

use super::Rule;

/// A kind of harm, and the file of rules against it.
#[derive(Debug)]
pub struct Category {
    pub id: &'static str,
    /// What its rules stop, to follow "agents are denied".
    pub title: &'static str,
    file: &'static str,
}

macro_rules! category {
    ($id:literal, $title:literal) => {
        Category { id: $id, title: $title, file: include_str!(concat!("../../../policies/guard/", $id, ".toml")) }
    };
}

/// When several rules match, the one that comes first here is named.
pub static CATEGORIES: [Category; 9] = [
    category!("files", "deleting outside the project"),
    category!("git", "force-pushing and discarding work"),
    category!("databases", "dropping or emptying databases"),
    category!("cloud", "deleting cloud and cluster resources"),
    category!("publishing", "publishing packages and releases"),
    category!("messages", "sending mail and messages"),
    category!("money", "spending money"),
    category!("credentials", "reading credentials"),
    category!("settings", "changing curbs' policy or the agents' permission settings"),
];

/// Each rule's category and text, which starts with its id and ends with its examples.
static TEXTS: LazyLock<Vec<(&str, &str)>> = LazyLock::new(|| {
    const HEADER: &str = "[[rules]]\n";
    let mut texts = Vec::new();
    for Category { id, file, .. } in &CATEGORIES {
        let bounds: Vec<_> = memmem::find_iter(file.as_bytes(), HEADER).chain([file.len()]).collect();
        texts.extend(bounds.windows(2).map(|pair| (*id, &file[pair[0] + HEADER.len()..pair[1]])));
    }
    texts
});

pub(super) fn rules() -> Vec<Rule> {
    TEXTS.iter().map(|(category, text)| parse(category, text)).collect()
}

/// The rules that name one of `programs`, followed by nothing certain or by one of `operands`. Their examples are left out.
pub(super) fn rules_naming(programs: &[&str], operands: &[&str]) -> Vec<Rule> {
    let examples = memmem::Finder::new("\nmatch = ");
    let programs: Vec<_> = programs.iter().filter(|name| !name.is_empty()).map(memmem::Finder::new).collect();
    let heads =
        TEXTS.iter().map(|(category, text)| (category, &text[..examples.find(text.as_bytes()).unwrap_or(text.len())]));
    let wanted = heads.filter(|(_, head)| programs.iter().any(|program| mentions(head, program, operands)));
    wanted.map(|(category, head)| parse(category, head)).collect()
}

fn parse(category: &'static str, text: &str) -> Rule {
    Rule { category, ..toml::from_str(text).expect("the built-in rules are valid") }
}

/// The ids of the categories and of their rules.
pub(super) fn names() -> impl Iterator<Item = &'static str> {
    CATEGORIES.iter().map(|category| category.id).chain(TEXTS.iter().filter_map(|(_, text)| text.split('"').nth(1)))
}

/// Whether a word stands in a rule's text as a key does, or as the program in a pattern that could match.
fn mentions(text: &str, program: &memmem::Finder, operands: &[&str]) -> bool {
    program.find_iter(text.as_bytes()).any(|at| {
        let (before, after) = (&text[..at], &text[at + program.needle().len()..]);
        before.ends_with(['"', '|', '\n']) && after.starts_with(['"', '|', ' ']) && {
            let next_term = after.split('"').next().and_then(|pattern| pattern.split(' ').nth(1)).unwrap_or("*");
            next_term.starts_with(['-', '!', '=', '$', '<', '.'])
                || next_term.contains(['*', '?'])
                || next_term
                    .split('|')
                    .any(|choice| operands.iter().any(|operand| operand.eq_ignore_ascii_case(choice)))
        }
    })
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
