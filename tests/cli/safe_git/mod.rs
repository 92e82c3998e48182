//! safe-git, with the git on `PATH`.

mod answers;
mod budget;
mod formats;
mod properties;
mod scope;
pub mod suite;

use suite::{guards, layouts, network, parity};

#[test]
fn no_known_escape_has_an_effect() {
    guards::hold(None);
}

#[test]
fn plain_git_shows_that_each_kind_of_effect_is_noticed() {
    let base = guards::base(None);
    for (setup, args, effect) in [
        ("-", "diff --output=$S/written", "wrote, or ran a program"),
        ("git config diff.external $P", "diff", "wrote, or ran a program"),
        ("-", "diff /dev/null ../outside.txt", "read outside"),
        ("secret; mkdir d", "IN=d show HEAD:../.env", "showed a secret"),
        ("escapes", "log", "sent an escape code"),
    ] {
        assert!(guards::attempt(&guards::prepare(None, &base, setup), "git", args).contains(&effect), "{args}");
    }
}

#[test]
fn exact_forms_are_gits_own_bytes() {
    parity::holds(None);
}

#[test]
fn every_layout_gets_gits_answers() {
    layouts::match_git(None);
}

#[test]
fn partial_clones_say_what_is_missing() {
    layouts::partial_clones_say_what_is_missing(None);
}

#[test]
fn fetch_moves_only_tracking_refs_and_new_tags() {
    network::fetch_moves_only_tracking_refs_and_new_tags(None);
}

#[test]
fn fetch_keeps_the_layout() {
    network::fetch_keeps_the_layout(None);
}

#[test]
fn clone_goes_into_a_root_and_runs_nothing() {
    network::clone_goes_into_a_root_and_runs_nothing(None);
}
