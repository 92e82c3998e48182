//! What makes a PASS, a FAIL or an ERROR, and what is kept of a run.

use super::{FAILS, PASSES, rescript, scripted, steady};

#[test]
fn a_pass_needs_status_0_a_whole_report_no_failure_and_a_test() {
    let sandbox = scripted(PASSES);
    assert_eq!(steady(&sandbox.run("quiet-test").expect(0).all()), "PASS 1 passed in […]\n");
    for (script, code, said) in [
        ("say pass a; end; echo 'lint: error in x'; exit 3", 1, "exited with status 3\n  lint: error in x"),
        ("say pass a; say start b", 4, "was running: test_cart.py::b"),
        ("say pass a; say fail b; end", 1, "FAIL 1 failed, 1 passed"),
        ("end", 4, "ERROR no tests ran"),
        ("say skip a; end", 4, "ERROR no tests ran"),
        ("say pass a; say error b 'no module'; end", 4, "no module"),
        ("say pass a; end; kill -SEGV $$", 4, "SIGSEGV"),
        ("echo '5 passed in 0.01s'", 4, "before its report was complete"),
    ] {
        rescript(&sandbox, script);
        sandbox.run("quiet-test").expect(code).has(said);
    }
}

#[test]
fn json_is_the_same_report() {
    let script = r#"say pass fine; say fail sums 'got 7007\n  File \"test_cart.py\", line 3'; end; exit 1"#;
    insta::assert_snapshot!(steady(&scripted(script).run("quiet-test --json").expect(1).stdout));
}

#[test]
fn show_has_what_the_report_leaves_out() {
    let sandbox =
        scripted("for n in $(seq 50); do say fail rate_$n 'no table'; echo \"log of rate_$n\"; done; end; exit 1");
    sandbox.run("quiet-test show").expect(4).has("no test run is on record");
    sandbox.run("quiet-test").expect(1).has("[47 of 50 failures not shown: quiet-test show]").lacks("rate_50");
    sandbox.run("quiet-test show").expect(0).has("- test_cart.py::rate_50").has("log of rate_1\n");
    sandbox.run("quiet-test show rate_49").expect(0).has("no table").has("log of rate_49").lacks("rate_48");
    sandbox.run("quiet-test show nothing").expect(1).has("no failure and no line of the log names nothing");
    assert!(
        sandbox.run("quiet-test show --budget 600").has("not shown: quiet-test --budget 0 show").stdout.len() <= 600
    );
}

#[test]
fn secrets_and_escapes_reach_neither_screen_nor_disk() {
    let token = ["ghp", "_", &"a1B2".repeat(9)].concat();
    let sandbox = scripted(&format!("printf '\\033[31m{token}\\n'; say fail a 'got {token}'; end; exit 1"));
    sandbox.run("quiet-test").expect(1).has("got [redacted]");
    let stored = sandbox.sh("cat .curbs/tests/*");
    assert!(stored.contains("[redacted]") && !stored.contains(&token) && !stored.contains('\x1b'));
}

#[test]
fn old_runs_are_pruned_and_git_sees_none() {
    let sandbox = scripted(FAILS);
    (0..30).for_each(|n| drop(sandbox.write(format!(".curbs/tests/run-{n}.log"), "")));
    sandbox.run("quiet-test").expect(1);
    assert_eq!(sandbox.sh("ls .curbs/tests | grep -c ^run-; git status --porcelain"), "20\n");
}

#[test]
fn the_log_of_a_run_in_progress_is_not_pruned() {
    let others = "for n in $(seq 30); do touch .curbs/tests/run-$n.log; done; quiet-test -k inner";
    let sandbox = scripted(&format!("echo 'outer log'; sleep 0.2; mkdir ~/once && {{ {others}; }}; {FAILS}"));
    sandbox.run("quiet-test").expect(1);
    sandbox.run("quiet-test show").expect(0).has("log: .curbs/tests/run-").has("outer log");
}
