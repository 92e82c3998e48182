//! Arguments are typed, and none is passed through.

use super::{FAILS, PASSES, scripted};
use crate::support::Sandbox;

#[test]
fn what_is_meant_for_the_runner_is_refused() {
    let sandbox = scripted(PASSES);
    sandbox.sh("touch ../outside.py; ln -s ../outside.py link.py");
    for arguments in [
        "-- touch x",
        "--basetemp=victim",
        "@file",
        "+nightly",
        "-o pythonpath=x",
        "-exec sh",
        "--import=data:x",
        "-k=@file",
        "--filter=--basetemp=x",
        "--package=../x",
        "--features=--config=x",
        "../outside.py",
        "link.py::test_a",
        "/etc",
        "-C .. ",
        "--runner custom",
    ] {
        sandbox.run(&format!("quiet-test {arguments}")).expect(3).has("hint: ");
    }
    for arguments in ["touch x", "missing.py", "--no-such-flag", "--timeout 0", "--race", "--features x", "-k a show"] {
        sandbox.run(&format!("quiet-test {arguments}")).expect(2);
    }
    assert!(!sandbox.home.join("calls").exists());
}

#[test]
fn a_picked_run_says_that_it_was_partial() {
    let sandbox = scripted(PASSES);
    sandbox.write("sub/-x.py", "");
    sandbox.run("quiet-test -C sub './-x.py::test_a[1 2]' -k 'a or b'").expect(0).has("(partial run)");
    assert!(sandbox.read("../calls").ends_with(" -k=a or b ./sub/-x.py::test_a[1 2]\n"));
}

#[test]
fn a_filter_cannot_hide_a_flag_for_rustdoc_to_split_off() {
    let sandbox = Sandbox::new();
    sandbox.write("Cargo.toml", "");
    sandbox.stub("cargo", "touch ran");
    sandbox.run("quiet-test -k 'a --logfile=victim'").expect(3);
    assert!(!sandbox.project.join("ran").exists());
}

#[test]
fn the_record_of_failures_is_checked_like_arguments() {
    let sandbox = scripted(FAILS);
    sandbox.run("quiet-test").expect(1);
    sandbox.run("quiet-test --failed").expect(1).has("(partial run)");
    assert!(sandbox.read("../calls").ends_with(" ./test_cart.py\n"));
    sandbox.sh(r#"sed -i.old 's|"path":"test_cart.py"|"path":"../outside.py"|' .curbs/tests/failing.json"#);
    sandbox.run("quiet-test --failed").expect(3).has("outside the project");
}

#[test]
fn variables_that_inject_arguments_are_withheld() {
    let sandbox = scripted(r#"say fail a "saw:$PYTEST_ADDOPTS:$OTHER"; end"#);
    let run = || sandbox.command("quiet-test").env("PYTEST_ADDOPTS", "-x").env("OTHER", "kept").run();
    run().has("saw::kept").has("withheld from the runner (`tests.keep_env`): PYTEST_ADDOPTS");
    sandbox.policy("tests.keep_env = ['PYTEST_ADDOPTS']");
    run().has("saw:-x:kept");
}

#[test]
fn only_the_users_policy_defines_a_command() {
    let sandbox = scripted(PASSES);
    let commands = "[[tests.commands]]\nproject = '~/project'\nrun = ['touch', 'ran']";
    for text in [commands, "tests.runner = 'custom'", "tests.exempt = ['*']", "tests.writable = ['/']"] {
        sandbox.write(".curbs.toml", text);
        sandbox.run("quiet-test").expect(3).has(".curbs.toml:1: `tests.");
    }
    sandbox.write(".curbs.toml", "");
    sandbox.policy(commands);
    sandbox.run("quiet-test").expect(0).has("PASS custom by exit status only");
    assert!(sandbox.project.join("ran").exists());
}

#[test]
fn an_unknown_flag_gets_no_tip_that_would_be_refused() {
    let sandbox = scripted(PASSES);
    sandbox.run("quiet-test -z").expect(2).has("unexpected argument '-z'").lacks("-- -z");
    sandbox.run("quiet-test --sw").expect(2).lacks("did you mean");
    sandbox.run("quiet-test --covrage").expect(2).has("did you mean --coverage?");
}

#[test]
fn a_runners_flag_is_answered_with_our_spelling() {
    let sandbox = scripted(PASSES);
    for (flag, ours) in
        [("--lf", "--failed"), ("-run=TestA", "-k NAME"), ("-short", "--short"), ("--cov", "--coverage")]
    {
        sandbox.run(&format!("quiet-test {flag}")).expect(2).has(&format!("hint: use {ours}"));
    }
    sandbox.run("quiet-test -- --nocapture").expect(3).has("use --show-output");
}

#[test]
fn flags_of_habit_change_nothing() {
    scripted(PASSES).run("quiet-test -q -vv --tb=short --tb line").expect(0).lacks("partial");
}

#[test]
fn filters_and_markers_reach_pytest_as_expressions() {
    let sandbox = scripted(PASSES);
    sandbox.run("quiet-test -k a -k 'b and c' -m 'not slow'").expect(0).has("(partial run)");
    assert!(sandbox.read("../calls").ends_with(" -m=not slow -k=(a) or (b and c)\n"));
    for refused in ["-m=@file", "--tags=-exec", "--test=../x"] {
        sandbox.run(&format!("quiet-test {refused}")).expect(3);
    }
    for misplaced in ["--tags e2e", "--lib", "--release"] {
        sandbox.run(&format!("quiet-test {misplaced}")).expect(2).has("suite is run");
    }
}

#[test]
fn a_run_that_broke_has_no_failures_to_rerun() {
    let sandbox = scripted("exit 3");
    sandbox.run("quiet-test").expect(4);
    sandbox.run("quiet-test --failed").expect(4).has("went wrong outside its tests");
}
