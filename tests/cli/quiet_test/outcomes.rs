//! What a report says besides passes and failures: reasons, source, output, snapshots and coverage.

use super::{PASSES, scripted};

#[test]
fn an_expected_failure_ran_and_an_unexpected_pass_is_named() {
    scripted("say expected_failure a; end").run("quiet-test").expect(0).has("PASS 1 expected failure in").lacks("skip");
    let outcome = scripted("say unexpected_pass a 'bug 13'; end").run("quiet-test").expect(0);
    outcome.has("PASS 1 passed, 1 of them unexpectedly").has("unexpected pass: test_cart.py::a (bug 13)");
}

#[test]
fn skip_reasons_are_kept_and_a_pass_stays_one_line() {
    let sandbox =
        scripted("say pass a; say skip b 'no db'; say skip c 'no db'; say skip d slow; say skip e later; end");
    let outcome = sandbox.run("quiet-test").expect(0).has("(skipped: no db; later; 1 more in `show`)");
    assert_eq!(outcome.all().lines().count(), 1);
    sandbox.run("quiet-test show").has("2 skipped: no db\n").has("1 skipped: slow\n");
}

#[test]
fn a_test_that_the_runner_tries_again_loses_its_earlier_failure() {
    scripted("say fail a; say retry a; say flaky a; end").run("quiet-test").expect(0).has("PASS 1 passed, 1 flaky");
}

#[test]
fn the_failing_line_is_shown_unless_it_is_secret() {
    let sandbox = scripted(
        r#"for file in cart.py .env login.py; do say fail $file "no $file\n  File \\\"$file\\\", line 2"; done; end"#,
    );
    sandbox.write("cart.py", "def total():\n    return price * count\n");
    sandbox.write(".env", "A=1\nHOST=internal\n");
    sandbox.write("login.py", "\nlog_in('https://me:hunter2hunter2@example.com')\n");
    let outcome = sandbox.run("quiet-test").expect(1).has("at cart.py:2\n  > return price * count\n");
    outcome.has("at .env:2\n  no").has("> log_in(").lacks("hunter2").lacks("internal");
}

#[test]
fn output_is_shown_when_asked_for() {
    let sandbox =
        scripted(r#"echo '{"event":"pass","name":"a","output":"got here"}' >> $PYTHONPATH/events.jsonl; end"#);
    sandbox.run("quiet-test").expect(0).lacks("got here");
    sandbox.run("quiet-test --show-output").expect(0).has("a printed:\n  | got here\n");
    scripted(&format!("echo 'in the log'; {PASSES}")).run("quiet-test -s").expect(0).has("in the log");
}

#[test]
fn updating_snapshots_lists_the_files_and_earns_no_receipt() {
    let sandbox =
        scripted(&format!("grep -q '\"update_snapshots\":true' $PYTHONPATH/request.json && echo 1 > a.snap; {PASSES}"));
    sandbox.run("quiet-test --update-snapshots").expect(0).has("(partial run)\nupdated: a.snap\n");
    sandbox.run("quiet-test check").expect(1);
    sandbox.run("quiet-test -u").expect(0).has("no file was updated");
}

#[test]
fn coverage_lists_the_uncovered_lines_of_changed_files() {
    let lcov = r"SF:cart.py\nDA:1,1\nDA:3,0\nDA:5,0\nDA:6,2\nDA:9,0\nend_of_record\nSF:old.py\nDA:1,0\nend_of_record\n";
    let sandbox = scripted(&format!("printf '{lcov}' > $PYTHONPATH/coverage/lcov.info; {PASSES}"));
    sandbox.sh("touch old.py; git add .; git commit -qm old; touch cart.py unused.py notes.txt");
    let expected = "\ncoverage: 33% of 6 lines\nuncovered: cart.py:3-5, 9\nchanged, and not measured: unused.py\n";
    sandbox.run("quiet-test --coverage").expect(0).has(expected).lacks("old.py").lacks("notes.txt");
    scripted(PASSES).run("quiet-test --coverage").expect(4).has("the runner wrote no coverage");
}
