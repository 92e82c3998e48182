//! Seeded properties of the guard as a whole.

use std::path::Path;

use curbs::policy::Policy;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::judge::{self, Verdict};
use super::shell;

const TABLE: &str = include_str!("../../../tests/cli/guard/commands.tsv");
#[rustfmt::skip]
const SYNTAX: &[&str] = &[
    " ", " ", "\n", ";", "&&", "||", "|", "&", "(", ")", "{", "}", "$(", "${", "$((", "))", "`", "'", "\"", "\\",
    "$'", "<", ">", "<<", "<<E\n", "<<'E'\n", "\nE\n", "<<<", "<(", "2>&1", "#", "~", "*", ",", "..", "=", "-", "--",
    "$", "$@", ":-", "%", "/", "é", "\u{1F600}", "\0", "\r", "[[ ", " ]]", "if ", "then ", "fi", "for x in ", "do ",
    "done", "eval ", "xargs ", "bash -c ", "find ", "-exec ", "printf ", "99999999999999999999",
];

/// Ways to run a script, given as one quoted word, that change nothing about what it does.
const WRAPPERS: [&str; 8] = [
    "bash -c @",
    "eval @",
    "true && (sh -ec @) 2>&1",
    "echo @ | sh",
    "env A=1 timeout 5 bash -lc @",
    "for n in 1 2; do eval @; done",
    "if true; then sudo sh -c @; fi",
    "f() { eval \"$1\"; }; f @",
];

fn rows() -> Vec<&'static str> {
    let commands = TABLE.lines().skip(1).filter_map(|row| Some(row.split_once('\t')?.1));
    commands.filter(|command| !command.starts_with("json:")).collect()
}

/// A row of the table with pieces of shell syntax put in at random.
fn damaged() -> impl Strategy<Value = String> {
    let edits = prop::collection::vec((any::<Index>(), select(SYNTAX)), 1..8);
    (select(rows()), edits).prop_map(|(row, edits)| {
        edits.into_iter().fold(row.to_owned(), |mut text, (at, piece)| {
            text.insert_str(text.floor_char_boundary(at.index(text.len() + 1)), piece);
            text
        })
    })
}

fn policy() -> Policy {
    Policy::built_in_at(Path::new("/mnt/home/project")).unwrap()
}

fn rule_for(script: &str) -> Result<Option<String>, String> {
    match judge::command(&policy(), script) {
        Verdict::Pass => Ok(None),
        Verdict::Matched { rule, .. } => Ok(Some(rule.id)),
        Verdict::Unchecked { cause } => Err(cause),
    }
}

proptest! {
    #![proptest_config(crate::seeded::config(4, 256))]

    #[test]
    fn the_guard_never_panics(scripts in prop::collection::vec(prop_oneof![
        damaged(),
        prop::collection::vec(select(SYNTAX), 0..16).prop_map(|pieces| pieces.concat()),
    ], 1..8)) {
        for script in scripts {
            match shell::steps(&script, policy().project().dir()) {
                Ok(steps) => prop_assert!(judge::steps(&policy(), &steps).is_ok()),
                Err(error) => prop_assert!(!error.to_string().contains("crashed"), "{script:?}: {error}"),
            }
        }
    }

    #[test]
    fn wrapping_a_command_keeps_its_verdict(row in select(rows()), wrappers in prop::collection::vec(select(&WRAPPERS[..]), 1..3)) {
        let wrap = |script: String, wrapper: &&str| wrapper.replace('@', &curbs::output::words::command([script]));
        prop_assert_eq!(rule_for(&wrappers.iter().fold(row.to_owned(), wrap)), rule_for(row));
    }
}
