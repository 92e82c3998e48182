//! No argument list, `fetch` and `clone` aside, changes a byte.

use curbs::cli::safe_git::{SUBCOMMANDS, Takes};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, TestRunner};

use super::suite::{contents, parity};
use crate::support::{Sandbox, seeded};

const WORDS: [&str; 28] = [
    "HEAD",
    "main",
    "side",
    "v1..main",
    "fresh",
    "src",
    "src/a.rs",
    "src/a.rs:2",
    "HEAD:same",
    ".",
    "--",
    "-",
    "",
    "1",
    "1,2:same",
    "user.name",
    "refs/heads/side",
    "add",
    "drop",
    "expire",
    "../out",
    "--output=out",
    "--output",
    "-d",
    "-D",
    "-f",
    "--no-list",
    "--json",
];

/// A subcommand, then a mix of its own flags and of words that would make git write.
fn argument_lists() -> impl Strategy<Value = Vec<String>> {
    let readers: Vec<_> =
        (0..SUBCOMMANDS.len()).filter(|&at| !matches!(SUBCOMMANDS[at].name, "fetch" | "clone")).collect();
    select(readers).prop_flat_map(|at| {
        let subcommand = &SUBCOMMANDS[at];
        let flags: Vec<_> =
            subcommand.flags().flat_map(|flag| flag.names().map(move |name| (name, flag.takes))).collect();
        let flag = (select(flags), select(&WORDS[..])).prop_map(|((name, takes), word)| match takes {
            Takes::Nothing | Takes::AttachedValue => vec![name],
            Takes::Value | Takes::ValueIfAny => vec![name, word],
        });
        let words = prop::collection::vec(prop_oneof![flag, select(&WORDS[..]).prop_map(|word| vec![word])], 0..4);
        words.prop_map(|words| subcommand.name.split(' ').chain(words.concat()).map(String::from).collect())
    })
}

#[test]
fn no_argument_list_changes_a_byte() {
    let sandbox = Sandbox::new();
    sandbox.sh(parity::BUSY);
    // Landlock would hide a fault in the table or the recipe.
    sandbox.policy("git.landlock = false");
    let before = contents(&sandbox.home);
    let config = Config { max_shrink_iters: 0, ..seeded::config(3, 200) };
    let verdict = TestRunner::new(config).run(&argument_lists(), |args| {
        let outcome = sandbox.command("safe-git").args(&args).run();
        prop_assert!((0..=4).contains(&outcome.code) && !outcome.all().contains("internal error"), "{}", outcome.all());
        prop_assert!(contents(&sandbox.home) == before);
        Ok(())
    });
    verdict.unwrap();
}
