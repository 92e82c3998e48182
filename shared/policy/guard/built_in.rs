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

pub(super) fn rules(wanted: impl Fn(&str) -> bool) -> Vec<Rule> {
    let parse = |&(category, text)| Rule { category, ..toml::from_str(text).expect("the built-in rules are valid") };
    TEXTS.iter().filter(|(_, text)| wanted(text)).map(parse).collect()
}

/// The ids of the categories and of their rules.
pub(super) fn names() -> impl Iterator<Item = &'static str> {
    CATEGORIES.iter().map(|category| category.id).chain(TEXTS.iter().filter_map(|(_, text)| text.split('"').nth(1)))
}

/// Whether one of `words` stands in a rule's text, before its examples, as a key or a program could.
pub(super) fn mentions(text: &str, words: &[&str]) -> bool {
    let text = text.as_bytes();
    let head = &text[..memmem::find(text, b"\nmatch = ").unwrap_or(text.len())];
    words.iter().any(|word| {
        memmem::find_iter(head, word).any(|at| {
            matches!(head[..at].last(), Some(b'"' | b'|' | b'\n'))
                && matches!(head.get(at + word.len()), Some(b'"' | b'|' | b' '))
        })
    })
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn every_rule_is_valid_explained_and_has_examples() {
        let all = rules(|_| true);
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
    fn every_rule_is_found_by_each_of_its_programs() {
        for (rule, (_, text)) in rules(|_| true).iter().zip(TEXTS.iter()) {
            for program in rule.programs() {
                assert!(mentions(text, &[program]), "{}: {program}", rule.id);
            }
        }
    }
}
