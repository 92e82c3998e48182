//! The verdict on what could not be checked. Both agents run a command when its hook fails.

use std::collections::{BTreeSet, HashSet};

use curbs::output::{sanitize, words};
use curbs::policy::Policy;
use curbs::policy::guard::Rule;
use curbs::policy::guard::programs::{self, FileUse};
use curbs::text::wildcard;

use super::judge::{MAX_QUOTED, Verdict};
use super::shell::OverLimit;

/// Denies text that is past a limit, or names a program or file that a rule is about.
pub fn unchecked(policy: &Policy, text: &str, error: &anyhow::Error) -> Verdict {
    if error.is::<OverLimit>() {
        return Verdict::Unchecked { cause: error.to_string() };
    }
    let rules = policy.guard_rules();
    let is_guarded = guarded_programs(&rules);
    let text = text.replace(['\'', '"', '\\'], "");
    let words: BTreeSet<_> = text.split(|c: char| c.is_whitespace() || ";&|()<>`=,{}[]".contains(c)).collect();
    let program = words
        .iter()
        .map(|word| programs::name_of(word))
        .find(|name| is_guarded(name) || name.starts_with("git-") || *name == "-delete");
    let files = hidden_files(&rules);
    let is_protected = |word: &&str| {
        word.contains('.') && files.iter().any(|glob| wildcard::matches_loosely(glob, &format!("/{word}/")))
    };
    match program.or_else(|| words.iter().copied().find(is_protected)) {
        Some(name) => names(name, error),
        None => Verdict::Pass,
    }
}

fn names(name: &str, cause: &anyhow::Error) -> Verdict {
    Verdict::Unchecked { cause: format!("it names `{}`, and {cause:#}", words::clip(&sanitize(name), MAX_QUOTED)) }
}

fn guarded_programs(rules: &[Rule]) -> impl Fn(&str) -> bool {
    let named: HashSet<_> = rules.iter().flat_map(Rule::programs).map(programs::name_of).collect();
    move |name| named.contains(name) || programs::find(name).is_some_and(|entry| entry.files == Some(FileUse::Deletes))
}

/// Globs for text that names a hidden file or folder which a rule protects, in whichever directory.
fn hidden_files(rules: &[Rule]) -> Vec<String> {
    let paths = rules.iter().flat_map(|rule| rule.reads.iter().chain(&rule.writes));
    paths
        .map(|path| path.trim_start_matches("~/"))
        .filter(|path| path.starts_with('.'))
        .map(|path| format!("*/{path}/*"))
        .collect()
}
