//! The everyday options, and the finer points of a failure, with each real runner.

use super::Project;

#[test]
fn output_and_coverage() {
    for (name, arguments, uncovered) in [
        ("rust", "--lib", "src/lib.rs:2"),
        ("rust", "--runner nextest", "src/lib.rs:2"),
        ("pytest", "", "shop.py:2"),
        ("unittest", "", "shop.py:2"),
        ("go", "", "cart/shop.go:2"),
        ("jest", "", "shop.js:2"),
        ("vitest", "", "shop.js:2"),
        ("node", "extra.test.js", "shop.js:2"),
        ("bun", "", "shop.js:1"),
    ] {
        let project = Project::new(name);
        // unittest runs under whichever Python is active, and this one has the coverage package.
        let command =
            project.with("debug").command(&format!("{arguments} -k prints -k nothing --show-output --coverage"));
        let outcome = command.env("VIRTUAL_ENV", crate::counterpart("runners/venv")).run().expect(0);
        outcome.has("got here").has(&format!("uncovered: {uncovered}"));
    }
}

#[test]
fn snapshots() {
    for (name, file) in [("jest", "extra.test.js"), ("vitest", "extra.test.js"), ("bun", "extra.test.ts")] {
        let project = Project::new(name);
        project.with("debug").run("-k snaps --update-snapshots").expect(0).has(&format!("updated: {file}"));
        assert!(!project.sandbox.read(file).contains("old"));
    }
}

#[test]
fn a_failure_names_its_project() {
    for name in ["jest", "vitest"] {
        Project::new(name).with("projects").run("").expect(1).has("sums [web]").has("sums [api]");
    }
}

#[test]
fn subtests_keep_their_labels_and_a_redacted_id_is_run_again() {
    let project = Project::new("pytest");
    let outcome = project.with("rows").run("test_extra.py").expect(1).has("FAIL 3 failed, 1 passed");
    outcome.has("[priced]").has("medium").has("beta").has("gamma").lacks("ghp_a1B2");
    project.run("--failed").expect(1).has("FAIL 3 failed").has("test_token[[redacted]]");
}

#[test]
fn expected_failures_markers_and_skip_reasons() {
    let project = Project::new("pytest");
    project.with("marks").run("test_extra.py::test_known").expect(0).has("PASS 1 expected failure in");
    project.run("test_extra.py").expect(0).has("unexpected pass: test_extra.py::test_mended (bug 13)");
    project.run("-m slow").expect(4).has("1 skipped").has("(skipped: no database)");
    Project::new("unittest").with("marks").run("-k known").expect(0).has("PASS 1 expected failure in");
}

#[test]
fn a_go_race_has_both_its_places() {
    let project = Project::new("go");
    let outcome = project.with("race").command("race --race").env("CGO_ENABLED", "1").env("CC", "cc").run();
    outcome.expect(1).has("read at race/race.go:4").has("write at race/race.go:3");
}

#[test]
fn a_pass_inside_a_sandbox_counts_outside_it() {
    let project = Project::new("pytest");
    project
        .sandbox
        .sh("sed -i s/7001/7007/ test_cart.py; echo A=1 > .env; echo B=2 > tracked.env; git add tracked.env");
    let covered = [".bashrc", ".env", "tracked.env"]
        .map(|name| format!("--dev-bind /dev/null {}", project.sandbox.project.join(name).display()));
    project
        .command_line(&format!("bwrap --dev-bind / / {} quiet-test", covered.join(" ")))
        .run()
        .expect(0)
        .lacks("receipt");
    // The mount leaves an empty file, which the agent removes some time after the command.
    project.run("check").expect(0);
    project.sandbox.sh("rm .bashrc");
    project.run("check").expect(0);
    project.sandbox.write("cart.py", "");
    project.run("check").expect(1);
}
