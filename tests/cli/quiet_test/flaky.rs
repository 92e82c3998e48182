//! Quarantine, retries and repeats.

use super::{FAILS, rescript, scripted};

pub fn quarantine(expires: &str) -> String {
    format!("[[tests.quarantine]]\ntest = 'test_cart.py::sums'\nreason = 'races the clock'\nexpires = {expires}\n")
}

const FAILS_ONCE: &str = "say pass fine; if mkdir ~/tried; then say fail sums; end; exit 1; fi; say pass sums; end";

#[test]
fn a_quarantined_failure_shows_and_does_not_fail_the_run() {
    let sandbox = scripted(FAILS);
    for expires in ["2999-01-01", "'2999-01-01'"] {
        sandbox.write(".curbs.toml", quarantine(expires));
        sandbox.run("quiet-test").expect(0).has("PASS 1 passed, 1 quarantined").has("sums failed (races the clock)");
    }
    sandbox.write(".curbs.toml", quarantine("2020-01-01"));
    sandbox.run("quiet-test").expect(1).has("(quarantine expired 2020-01-01)");
    sandbox.write(".curbs.toml", quarantine("'soon'"));
    sandbox.run("quiet-test").expect(3).has(".curbs.toml:4: `tests.quarantine.expires`");
}

#[test]
fn quarantine_excuses_nothing_else() {
    let sandbox = scripted("say pass fine; say fail sums; exit 1");
    sandbox.write(".curbs.toml", quarantine("2999-01-01"));
    sandbox.run("quiet-test").expect(4);
    rescript(&sandbox, "say pass fine; say fail sums; say unfinished; end; exit 1");
    sandbox.run("quiet-test --fail-fast").expect(1).has("quarantined, but the run is incomplete");
    rescript(&sandbox, &format!("echo 'FAIL Required test coverage of 95% not reached'; {FAILS}"));
    sandbox.run("quiet-test").expect(1).has("95%");
}

#[test]
fn retry_tells_flaky_from_broken() {
    let sandbox = scripted(FAILS_ONCE);
    sandbox.run("quiet-test --retry 2").expect(0).has("PASS 2 passed, 1 flaky").has("sums (passed on try 2)");
    rescript(&sandbox, FAILS);
    sandbox.run("quiet-test --retry 2").expect(1).has("(broken: failed all 3 tries)");
}

#[test]
fn a_retry_that_does_not_run_the_test_clears_nothing() {
    scripted(&FAILS_ONCE.replace("say pass sums;", "")).run("quiet-test --retry 1").expect(1);
    scripted(&FAILS_ONCE.replace("end; exit 1", "exit 1")).run("quiet-test --retry 1").expect(4);
}

#[test]
fn repeat_counts_how_often_a_test_fails() {
    let sandbox = scripted(FAILS_ONCE);
    sandbox.run("quiet-test --repeat 3").expect(1).has("(flaky: failed 1 of 3 runs)");
    sandbox.run("quiet-test --repeat 2").expect(0).has("PASS 2 passed, 2 times");
    assert_eq!(sandbox.read("../calls").lines().count(), 5);
}

#[test]
fn a_quarantined_path_may_start_at_the_projects_root() {
    let sandbox = scripted("say pass fine; say fail sums; end; exit 1");
    sandbox.sh("mkdir api; mv pytest.ini test_cart.py api");
    sandbox.write(
        ".curbs.toml",
        "tests.quarantine = [{ test = 'api/test_cart.py::sums', reason = 'x', expires = 2999-01-01 }]",
    );
    sandbox.run("quiet-test").expect(0).has("PASS 1 passed, 1 quarantined");
}
