//! Replays what the real checkers wrote for the projects of the live tier.
//!
//! `streams.txt` has each checker's machine format, and `printed.txt` what it prints for people.
//! They are from the versions that the live tier pins, with the project's folder written as ROOT.

use super::steady;
use crate::support::{Outcome, Sandbox};

/// The files that the recordings name.
const FILES: &str = "src/lib.rs cart/cart.go src/cart.ts src/tax.js src/cart.js shop/cart.py bin/pay";
/// The checkers that write their report to a file.
const WITH_REPORT: [&str; 3] = ["golangci-lint", "eslint", "ruff"];

/// Each recording's heading, as words, and its text.
fn recordings(text: &str) -> impl Iterator<Item = (Vec<&str>, &str)> {
    text.split("\n== ")
        .skip(1)
        .map(|part| part.split_once(" ==\n").unwrap())
        .map(|(head, text)| (head.split(' ').collect(), text))
}

fn project(recorded: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    FILES.split(' ').for_each(|file| drop(sandbox.write(file, "#!/bin/sh\n")));
    sandbox.write("../stream", format!("{recorded}\n").replace("ROOT", sandbox.project.to_str().unwrap()));
    sandbox
}

fn replay(checker: &str, program: &str, stream: &str, status: &str) -> Outcome {
    let sandbox = project(stream);
    let to = if WITH_REPORT.contains(&checker) { "> \"$(echo ~/curbs-*)/report.json\"" } else { "" };
    sandbox.stub(program, &format!("cat ~/stream {to}; exit {status}"));
    sandbox.command(&format!("quiet-lint --checker {checker}")).env("TMPDIR", &sandbox.home).run()
}

#[test]
fn each_checkers_machine_format_is_read() {
    let reports = recordings(include_str!("streams.txt"))
        .map(|(head, stream)| steady(&replay(head[0], head[1], stream, head[2]).expect(1).stdout));
    insta::assert_snapshot!(reports.collect::<String>());
}

#[test]
fn every_checker_has_a_recording() {
    use clap::ValueEnum;
    for checker in curbs::cli::quiet_lint::Checker::value_variants() {
        let name = checker.to_possible_value().unwrap();
        assert!(recordings(include_str!("streams.txt")).any(|(head, _)| head[0] == name.get_name()), "{checker:?}");
    }
}

#[test]
fn a_report_that_is_cut_short_or_followed_by_a_crash_is_an_error() {
    for (head, stream) in recordings(include_str!("streams.txt")) {
        replay(head[0], head[1], stream, "139").expect(4);
        replay(head[0], head[1], &stream[..5], "1").expect(4);
    }
}

#[test]
fn what_each_checker_prints_for_people_is_read_from_a_task() {
    let reports = recordings(include_str!("printed.txt")).map(|(head, printed)| {
        let sandbox = project(printed);
        sandbox.write("Makefile", "lint:\n\t@cat ~/stream; exit 1\n");
        format!("# {}\n{}", head.join(" "), steady(&sandbox.run("quiet-lint").expect(1).stdout))
    });
    insta::assert_snapshot!(reports.collect::<String>());
}
