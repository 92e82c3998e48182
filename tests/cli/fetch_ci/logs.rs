//! `fetch-ci log` and `fetch-ci excerpt`.

use proptest::prelude::*;

use super::mock::*;
use crate::support::{Outcome, Sandbox, seeded};

fn excerpt(flags: &str, log: impl AsRef<[u8]>) -> Outcome {
    Sandbox::new().command(&format!("fetch-ci excerpt - {flags}")).stdin(log).run()
}

fn routine(lines: usize) -> String {
    (0..lines)
        .map(|n| format!("step {n} of the build went as planned, and here is a little more text to say so\n"))
        .collect()
}

#[test]
fn saved_logs_are_read_with_no_network() {
    let mock = Mock::github();
    mock.fetch("log").expect(4).has("saved no log");
    mock.fetch("").expect(0);
    let requests = mock.requests();
    mock.fetch("log 201 --lines 9-10").expect(0).has("2 of 16 lines\n9: >").has("\n10: E").lacks("11: ");
    mock.fetch("log TES --grep ^E. --context 1").expect(0).has("9: >").has("11: src").lacks("12: ");
    mock.fetch("log --grep nowhere").expect(1).has("no match");
    mock.fetch("log lint").expect(2).has("201 (test)");
    mock.fetch("log --grep (").expect(2);
    mock.fetch("log --lines 5-2").expect(2);
    assert_eq!(mock.requests(), requests);
}

#[test]
fn each_cut_gives_the_command_for_the_rest() {
    let mock = Mock::github();
    mock.log(201, &routine(400));
    let mut outcome = mock.fetch("--budget 3000");
    let mut seen = 0;
    while let Some((_, next)) = outcome.stdout.split_once("lines not shown: fetch-ci ") {
        outcome = mock.fetch(next.split(']').next().unwrap()).expect(0);
        seen += outcome.stdout.matches("went as planned").count();
    }
    assert_eq!(seen, 400);
}

#[test]
fn the_first_error_is_kept_as_well_as_the_last() {
    let cascade: String = (0..3000).map(|n| format!("b{n}.c:1: error: unknown type name\n")).collect();
    let log = format!("{}a.c:1: fatal error: cart.h is missing\n{cascade}make: *** [all] Error 1\n", routine(100));
    for flags in ["--budget 1000", "--budget 1000 --json"] {
        let outcome = excerpt(flags, &log).expect(0).has("cart.h is missing").has("[all] Error 1");
        assert!(outcome.stdout.len() <= 1000);
    }
}

#[test]
fn an_error_deep_in_a_long_log_keeps_its_number() {
    let log = format!("{}error: the one that matters\n{}", routine(2000), routine(45_000));
    excerpt("--budget 2000", log).expect(0).has("2001: error: the one that matters").has("of 47001 lines not shown");
}

#[test]
fn what_follows_the_failing_step_does_not_crowd_it_out() {
    let (cause, cleanup) = ("the schema has drifted", routine(200));
    for log in [
        format!("##[group]Run make\n{cause}\n##[error]Process completed with exit code 1.\n{cleanup}"),
        format!("$ make\n{cause}\nThe command \"make\" exited with 2.\n{cleanup}Done. Your build exited with 1.\n"),
        format!("$ make\n{cause}\nRunning after_script\n{cleanup}ERROR: Job failed: exit code 1\n"),
        format!("+ make\n{cause}\nBuild step 'Execute shell' marked build as failure\n{cleanup}Finished: FAILURE\n"),
    ] {
        excerpt("--budget 600", format!("{cleanup}{log}")).expect(0).has(cause);
    }
}

#[test]
fn a_small_log_is_whole_and_an_empty_one_says_so() {
    assert_eq!(excerpt("", b"\xef\xbb\xbfone\r\n\r\ncaf\xe9").expect(0).all(), "1: one\n3: caf\u{fffd}\n");
    excerpt("", "").expect(1).has("the log is empty");
    assert_eq!(excerpt("--budget 0", routine(500)).expect(0).stdout.lines().count(), 500);
}

proptest! {
    #![proptest_config(seeded::config(1, 200))]

    #[test]
    fn any_log_gives_an_excerpt_within_its_budget(
        pieces in prop::collection::vec(prop::sample::select(&[
            "\n", "\n", "\r", "\x1b[", "é", "error: x", "##[group]Run a", "##[error]b", "$ a", "Running after_script",
            "The command \"a\" exited with 1.", "ERROR: Job failed", "2026-01-02T10:00:10.000000Z 01O+", " ",
        ][..]), 0..60),
        budget in 0..200_usize,
    ) {
        use curbs::failures::excerpt::{Clues, Log};
        let raw = pieces.concat();
        let log = Log::read(raw.as_bytes(), budget).unwrap();
        prop_assert_eq!(log.total_lines(), raw.split_inclusive('\n').count());
        prop_assert!(log.rank(&Clues::default(), budget).excerpt(budget).to_string().len() <= budget);
    }
}
