//! Hangs, leaks, floods, neighbours and confinement.

use std::process::Stdio;
use std::time::Duration;

use curbs::process::Confinement;
use rustix::process::{Pid, Signal, kill_process, test_kill_process};

use super::scripted;
use crate::support::Sandbox;

const HANGS: &str = "say fail sums 'got 7007'; say start stuck; touch ~/stuck; sleep 600";

fn is_alive(sandbox: &Sandbox, file: &str) -> bool {
    test_kill_process(Pid::from_raw(sandbox.read(file).trim().parse().unwrap()).unwrap()).is_ok()
}

#[test]
fn a_timeout_names_the_test_and_keeps_the_failures() {
    let outcome = scripted(HANGS).run("quiet-test --timeout 3").expect(4);
    outcome.has("ERROR timed out after 3.0s; 1 failed").has("was running: test_cart.py::stuck").has("got 7007");
}

#[test]
fn sigterm_gets_a_report_too() {
    let sandbox = scripted(&format!("trap '' TERM; echo $$ > ~/pid; {HANGS}"));
    let mut child = sandbox.command("quiet-test").0.stdout(Stdio::piped()).spawn().unwrap();
    while !sandbox.home.join("stuck").exists() && child.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(10));
    }
    kill_process(Pid::from_child(&child), Signal::TERM).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(String::from_utf8_lossy(&output.stdout).contains("was running: test_cart.py::stuck"));
    assert_eq!(output.status.code(), Some(4));
    assert!(!is_alive(&sandbox, "../pid"));
}

#[test]
#[cfg(target_os = "linux")]
fn a_child_in_a_session_of_its_own_is_ended_and_stalls_nothing() {
    let leak = "setsid sh -c 'sleep 600 & echo $! > ~/pid; wait' & while ! test -s ~/pid; do sleep 0.01; done";
    let sandbox = scripted(&format!("{leak}; say pass a; end"));
    sandbox.run("quiet-test").expect(0);
    assert!(!is_alive(&sandbox, "../pid"));
}

#[test]
#[cfg(target_os = "linux")]
fn an_orphan_that_exits_vanishes_while_the_tests_still_run() {
    let wait = "(sleep 0.1 & echo $! > ~/pid); while kill -0 $(cat ~/pid); do sleep 0.05; done";
    scripted(&format!("{wait}; say pass a; end")).run("quiet-test --timeout 60").expect(0);
}

#[test]
fn a_flood_leaves_a_bounded_log_with_both_ends() {
    let flood = "echo first; yes \"$(printf 'row %.0s' $(seq 4000))\" | head -c 14000000; echo; echo last";
    let sandbox = scripted(&format!("{flood}; say pass a; end"));
    sandbox.run("quiet-test").expect(0);
    let log = sandbox.sh("cat .curbs/tests/*.log");
    assert!(
        log.len() < 11 << 20 && log.contains("\nfirst\n") && log.contains("bytes not kept]") && log.ends_with("last\n")
    );
}

#[test]
fn two_runs_at_once_keep_to_themselves() {
    let meet = "touch ~/$WHO; until test -e ~/a -a -e ~/b; do sleep 0.01; done";
    let sandbox = scripted(&format!("say fail of_$WHO; {meet}; end; exit 1"));
    let run = |who| sandbox.command("quiet-test --timeout 60").env("WHO", who).run().expect(1);
    std::thread::scope(|scope| {
        scope.spawn(|| run("a").has("of_a").lacks("of_b"));
        run("b").has("of_b").lacks("of_a");
    });
}

#[test]
fn confined_tests_write_only_where_they_may_or_do_not_run() {
    let sandbox = scripted("touch inside $TMPDIR/own ~/cache/file && say pass a; touch ~/outside; end");
    sandbox.sh("mkdir ~/cache");
    sandbox.policy("tests = { confine = true, writable = ['~/cache'] }");
    sandbox.write(".curbs.toml", "tests.confine = false");
    sandbox.run("quiet-test").expect(if Confinement::available() { 0 } else { 3 });
    assert_eq!(sandbox.project.join("inside").exists(), Confinement::available());
    assert!(!sandbox.home.join("outside").exists());
}
