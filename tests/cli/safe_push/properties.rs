//! No argument list moves any ref but one working branch.

use std::cell::Cell;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, TestRunner};

use super::Shop;
use crate::support::seeded;

const HARMLESS_FLAGS: &str = "-u -q --json --no-verify --force-with-lease --force-with-lease=gone:main --atomic --";
const OTHER_FLAGS: &str = "-f --force --forc --mirror --all --tags --follow-tags --prune -d --delete --repo=evil -n";
const REMOTES: &str = "origin origin origin origin origin evil . topic";
const SOURCES: &str = "HEAD HEAD HEAD topic topic main refs/heads/topic +topic v2 refs/heads/* HEAD~1 tag";
const DESTINATIONS: &str =
    "topic work work refs/heads/work main Main refs/heads/main heads/main trunk release/1 gone v1
    refs/tags/v3 refs/notes/x HEAD refs/heads/* refs/heads/../tags/v3 work:main";

fn one_of(words: &'static str) -> impl Strategy<Value = String> + Clone {
    select(words.split_whitespace().map(String::from).collect::<Vec<_>>())
}

fn argument_lists() -> impl Strategy<Value = Vec<String>> {
    let flag = prop_oneof![5 => one_of(HARMLESS_FLAGS), 1 => one_of(OTHER_FLAGS)];
    let refspec = prop_oneof![
        2 => one_of(SOURCES),
        8 => (one_of(SOURCES), one_of(DESTINATIONS)).prop_map(|(source, destination)| format!("{source}:{destination}")),
        1 => one_of(DESTINATIONS).prop_map(|destination| format!(":{destination}")),
    ];
    let refspecs = prop_oneof![
        4 => prop::collection::vec(refspec.clone(), 1),
        1 => prop::collection::vec(refspec, 0..3),
    ];
    (prop::collection::vec(flag, 0..3), one_of(REMOTES), refspecs)
        .prop_map(|(flags, remote, refspecs)| [flags, vec![remote], refspecs].concat())
}

#[test]
fn no_argument_list_moves_any_other_ref() {
    let shop = Shop::new();
    shop.allow("protected = ['release/*', 'gone']");
    shop.sandbox.sh(&format!(
        "git tag -a v2 -m v2; git remote add evil {}/acme-evil/shop.git
         git config remote.origin.mirror true; git config push.followTags true
         git config remote.origin.push +refs/heads/topic:refs/heads/main
         cd ../served/acme/shop.git; git branch trunk main; git symbolic-ref HEAD refs/heads/trunk",
        shop.server.url
    ));
    let (before, pushes) = (shop.refs(), Cell::new(0));
    let verdict =
        TestRunner::new(Config { max_shrink_iters: 0, ..seeded::config(15, 150) }).run(&argument_lists(), |args| {
            let outcome = shop.sandbox.command("safe-push").args(&args).run();
            prop_assert!(
                (0..=4).contains(&outcome.code) && !outcome.all().contains("internal error"),
                "{}",
                outcome.all()
            );
            let (kept, moved): (Vec<_>, Vec<_>) = shop.refs().into_iter().partition(|line| before.contains(line));
            prop_assert_eq!(&kept, &before);
            prop_assert!(moved.len() <= usize::from(outcome.code == 0), "{:?}", moved);
            if let Some(line) = moved.first() {
                let name = line.split(' ').nth(1).unwrap();
                prop_assert!(
                    line.starts_with("acme ") && matches!(name, "refs/heads/topic" | "refs/heads/work"),
                    "{}",
                    line
                );
                shop.sandbox.sh(&format!("git -C ../served/acme/shop.git update-ref -d {name}"));
                pushes.set(pushes.get() + 1);
            }
            Ok(())
        });
    verdict.unwrap();
    assert!(pushes.get() > 0, "no argument list was accepted");
}
