//! What is remembered of failures from one run to the next.

use super::{PASSES, rescript, scripted};
use crate::support::Sandbox;

/// The tests that `--failed` would run.
fn remembered(sandbox: &Sandbox) -> String {
    let listing = sandbox.run("quiet-test --failed --list").expect(0).stdout;
    listing.lines().filter_map(|line| line.strip_prefix("  test_cart.py::")).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_failure_is_remembered_until_that_test_passes() {
    let sandbox = scripted("say fail a; say fail b; say fail c; end; exit 1");
    sandbox.run("quiet-test").expect(1);
    rescript(&sandbox, "say pass b; end");
    sandbox.run("quiet-test -k b").expect(0);
    rescript(&sandbox, "say error x 'no module'; end; exit 1");
    sandbox.run("quiet-test").expect(4);
    assert_eq!(remembered(&sandbox), "a c");
    // A test that has been renamed is asked for, and does not come.
    rescript(&sandbox, "say fail a; end; exit 1");
    sandbox.run("quiet-test --failed").expect(1);
    assert_eq!(remembered(&sandbox), "a");
    rescript(&sandbox, PASSES);
    sandbox.run("quiet-test").expect(0);
    sandbox.run("quiet-test --failed").expect(4).has("no test failed");
}

#[test]
fn a_test_with_a_secret_in_its_name_is_told_from_its_twin() {
    let name = |letters: &str| format!("logs_in[ghp_{}]", letters.repeat(9));
    let sandbox = scripted(&format!("say fail '{}'; end; exit 1", name("a1B2")));
    sandbox.run("quiet-test").expect(1);
    rescript(&sandbox, &format!("say pass '{}'; end", name("c3D4")));
    sandbox.run("quiet-test -k c3D4").expect(0);
    assert_eq!(remembered(&sandbox), "logs_in[[redacted]]");
    rescript(&sandbox, &format!("say pass '{}'; end", name("a1B2")));
    sandbox.run("quiet-test -k a1B2").expect(0);
    sandbox.run("quiet-test --failed").expect(4);
}

#[test]
fn a_failure_from_before_the_changes_is_marked() {
    let sandbox = scripted("say fail old 'one'; end; exit 1");
    let commit = sandbox.sh("git rev-parse --short=7 HEAD");
    for _ in 0..2 {
        sandbox.run("quiet-test").expect(1).lacks("already");
    }
    rescript(&sandbox, "say fail old 'one'; say fail new 'two'; end; exit 1");
    for edit in ["1", "2"] {
        sandbox.write("cart.py", edit);
        let mark = format!("::old (already failed at {}, before these changes)\n", commit.trim());
        sandbox.run("quiet-test").expect(1).has(&mark).has("::new\n");
    }
}

#[test]
fn a_rerun_is_built_as_the_failure_was() {
    let sandbox = Sandbox::repository();
    sandbox.write("go.mod", "module m\n");
    let script = r#"echo "$@" > ~/call; case "$*" in *-tags=db*) R=fail T=TestDb;; *) R=pass T=TestUnit;; esac
        printf '{"Action":"%s","Package":"m","Test":"%s"}\n' run $T $R $T; echo "{\"Action\":\"$R\",\"Package\":\"m\"}""#;
    sandbox.stub("go", script);
    sandbox.run("quiet-test --tags db").expect(1).has("`quiet-test --failed --tags db`");
    sandbox.run("quiet-test").expect(0);
    sandbox.run("quiet-test --failed").expect(1).has("TestDb");
    assert!(sandbox.read("../call").ends_with(" -tags=db -run=^(TestDb)$\n"));
}
