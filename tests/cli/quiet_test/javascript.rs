//! What becomes of a project's test script.

use crate::support::Sandbox;

/// The call that a test script comes to.
fn called(script: &str) -> String {
    let sandbox = Sandbox::new();
    sandbox.write("package.json", serde_json::json!({ "scripts": { "test": script } }).to_string());
    for program in ["jest", "vitest", "node", "npm"] {
        sandbox.stub(program, &format!("echo ${{CI:+CI=$CI}} {program} \"$@\" > ~/call"));
    }
    sandbox.run("quiet-test");
    sandbox.read("../call").split(" --reporter").next().unwrap().trim().to_owned()
}

#[test]
fn flags_that_narrow_or_prolong_a_run_go_with_their_values() {
    for (script, call) in [
        ("jest --bail 1 --ci", "jest --ci"),
        ("jest --watchAll false unit", "jest unit"),
        ("jest --bail unit", "jest unit"),
        ("jest -o --changedSince main --shard=1/2 --maxWorkers 2", "jest --maxWorkers 2"),
        ("vitest --changed HEAD~1 --bail 2", "vitest run"),
        ("vitest --changed --coverage", "vitest run --coverage"),
        ("react-scripts test", "CI=true npm test"),
    ] {
        assert_eq!(called(script), call, "{script}");
    }
}

#[test]
fn a_runner_is_known_however_the_script_starts_it() {
    let for_modules = "node --experimental-vm-modules node_modules/jest/bin/jest.js --ci";
    for (script, call) in [
        (for_modules, for_modules),
        ("./node_modules/.bin/jest --ci", "jest --ci"),
        ("yarn jest --ci", "jest --ci"),
        ("pnpm exec vitest", "vitest run"),
        ("node scripts/jest.js", "npm test"),
        ("yarn workspaces run jest", "npm test"),
    ] {
        assert_eq!(called(script), call, "{script}");
    }
}

#[test]
fn the_other_steps_of_a_test_script_run_and_count() {
    let sandbox = Sandbox::new();
    sandbox.write("package.json", r#"{"scripts":{"pretest":"touch built","test":"jest --ci && lint"}}"#);
    sandbox.stub("lint", "echo 'error: unused import'; exit 2");
    sandbox.stub(
        "jest",
        r#"test -e built -a $1 = --ci && printf '{"event":"%s"}\n' pass end >> $(echo ~/curbs-*/events.jsonl)"#,
    );
    let outcome = sandbox.command("quiet-test").env("TMPDIR", &sandbox.home).run().expect(1);
    outcome.has("FAIL 1 passed, 1 check failed").has("`lint` exited with status 2\n  error: unused import");
}
