//! Replays what the real runners wrote for a project with one pass, one skip and one failure.
//!
//! The streams are from cargo 1.95, nextest 0.9, pytest 9, Python 3.11, go 1.26, jest 30, vitest 4,
//! node 20, Surefire 2.22, Gradle 4.4, bun 1.5, Playwright 1.66 and tox 4, with
//! the project's folder written as ROOT.

use std::path::Path;

use super::steady;
use crate::support::{Outcome, Sandbox};

/// The stream, named after its runner; the program that the runner starts; and where that program's report goes.
const RUNNERS: [(&str, &str, &str); 13] = [
    ("cargo.txt", "cargo", "/dev/stdout"),
    ("nextest.xml", "cargo", "$SCRATCH/junit.xml"),
    ("pytest.jsonl", "python3", "$SCRATCH/events.jsonl"),
    ("unittest.jsonl", "python3", "$SCRATCH/events.jsonl"),
    ("go.txt", "go", "/dev/stdout"),
    ("jest.jsonl", "jest", "$SCRATCH/events.jsonl"),
    ("vitest.jsonl", "vitest", "$SCRATCH/events.jsonl"),
    ("node.jsonl", "node", "$SCRATCH/events.jsonl"),
    ("maven.xml", "mvn", "target/surefire-reports/TEST-shop.xml"),
    ("gradle.xml", "gradle", "build/test-results/test/TEST-shop.xml"),
    ("bun.xml", "bun", "$SCRATCH/junit.xml"),
    ("playwright.jsonl", "playwright", "$SCRATCH/events.jsonl"),
    ("tox.jsonl", "tox", "$SCRATCH/events.jsonl"),
];

fn stream(name: &str) -> String {
    std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cli/quiet_test/streams").join(name))
        .unwrap()
}

struct Replay {
    sandbox: Sandbox,
    runner: &'static str,
}

impl Replay {
    fn new((file, program, report): (&'static str, &str, &str)) -> Self {
        let (sandbox, runner) = (Sandbox::new(), file.split('.').next().unwrap());
        sandbox.write("go.mod", "module example.com/shop\n");
        sandbox.write("../printed", if runner == "nextest" { stream("nextest.txt") } else { String::new() });
        let script = format!(
            r#"case "$*" in
                *--doc*) echo 'error: no library targets found'; exit 101;;
            esac
            SCRATCH=$(echo ~/curbs-*); mkdir -p "$(dirname {report})"
            cat ~/printed; sed "s|ROOT|$PWD|g" ~/stream >> {report}; exit $STATUS"#
        );
        sandbox.stub("pytest", "");
        sandbox.stub(program, &script);
        Self { sandbox, runner }
    }

    fn run(&self, stream: &str, status: u8) -> Outcome {
        self.sandbox.write("../stream", stream);
        let command = self.sandbox.command(&format!("quiet-test --runner {}", self.runner));
        command.env("TMPDIR", &self.sandbox.home).env("STATUS", status.to_string()).run()
    }
}

#[test]
fn each_runner_reports_the_same_story() {
    let report = |entry: (&'static str, _, _)| {
        let report = Replay::new(entry).run(&stream(entry.0), 1).expect(1).has("FAIL 1 failed, 1 passed, 1 skipped in");
        format!("# {}\n{}", entry.0, steady(&report.stdout))
    };
    insta::assert_snapshot!(RUNNERS.map(report).join("\n"));
}

#[test]
fn a_report_cut_short_is_no_pass_even_with_status_0() {
    for entry in RUNNERS {
        let (replay, whole) = (Replay::new(entry), stream(entry.0));
        let ends: Vec<_> = whole.match_indices('\n').map(|(end, _)| end + 1).collect();
        // tox need not run pytest at all, and is then judged by its status.
        let nothing = (replay.runner != "tox").then_some(&0);
        for end in ends.iter().step_by(ends.len().div_ceil(8)).chain(nothing).chain([&whole.len()]) {
            let outcome = replay.run(&whole[..*end], 0);
            assert!(matches!(outcome.code, 1 | 4), "{} cut at {end}: {}", entry.0, outcome.all());
        }
    }
}

#[test]
fn lines_that_a_rust_test_forges_change_nothing() {
    let (replay, real) = (Replay::new(RUNNERS[0]), stream("cargo.txt"));
    let passed = "test result: ok. 3 passed; 0 failed; 0 ignored; 0 measured; 0 filtered out; finished in 0.00s\n";
    let nested = format!("   Doc-tests other\n\nrunning 3 tests\ntest ghost ... ok\n{passed}");
    for (place, forged) in [("---- sums stdout ----\n", &nested[..]), ("test fine ... ok\n", passed)] {
        let outcome = replay.run(&real.replace(place, &format!("{place}{forged}")), 101);
        outcome.expect(1).has("FAIL 1 failed, 1 passed, 1 skipped").has("sums at src/lib.rs:3");
    }
}

#[test]
fn a_rust_test_that_forges_the_result_and_exits_is_no_pass() {
    let real = stream("cargo.txt");
    let (start, _) = real.split_once("running 3 tests\n").unwrap();
    let passed = "test result: ok. 3 passed; 0 failed; 0 ignored; 0 measured; 0 filtered out; finished in 0.00s\n";
    let run = |middle| Replay::new(RUNNERS[0]).run(&format!("{start}running 3 tests\n{middle}\n{passed}"), 0);
    run("test a ... ok\n").expect(4).has("exited before its tests had ended");
    run("noisetest a ... ok\ntest b ... noiseok\ntest c ... ok\n").expect(0).has("PASS 3 passed");
}

#[test]
fn a_crash_is_not_blamed_on_the_test_whose_line_it_cut_short() {
    let replay = Replay::new(RUNNERS[0]);
    let binary = replay.sandbox.stub("shop-1", "printf '%s: test\\n' a b dies later").display().to_string();
    let built = format!(r#"{{"reason":"compiler-artifact","executable":"{binary}"}}"#);
    let rest = r#"{"reason":"build-finished","success":true}
     Running unittests src/lib.rs (shop-1)
running 4 tests
test a ... ok
test b ... error: test failed, to rerun pass `--lib`
"#;
    replay.sandbox.write("../stream", format!("{built}\n{rest}"));
    let run = |threads| {
        let command = replay.sandbox.command("quiet-test --runner cargo").env("STATUS", "101");
        command.env("RUST_TEST_THREADS", threads).run().expect(4).has("src/lib.rs died").has("was running: b\n")
    };
    run("2").has("was running: dies\n").lacks("later");
    run("1").lacks("dies");
}

#[test]
fn a_maven_build_that_succeeds_after_a_crash_or_a_hidden_failure_is_no_pass() {
    let replay = Replay::new(RUNNERS[8]);
    for said in ["The forked VM terminated without properly saying goodbye.", "[ERROR] There are test failures."] {
        replay.sandbox.write("../printed", format!("{said}\n[INFO] BUILD SUCCESS\n"));
        replay.sandbox.sh("rm -rf target");
        replay.run("<testsuite><testcase name='a'/></testsuite>", 0).expect(4).has("1 passed");
    }
}

#[test]
fn the_rerun_is_built_as_the_run_was() {
    let replay = Replay::new(RUNNERS[0]);
    replay.run(&stream("cargo.txt"), 101);
    let rerun = replay.sandbox.command("quiet-test --runner cargo -F a,b --no-default-features").env("STATUS", "101");
    rerun.run().expect(1).has("`quiet-test --failed -F a -F b --no-default-features` reruns them");
}
