//! Which suites a project has.

use super::{PASSES, scripted};
use crate::support::Sandbox;

/// The suites that a project of these files runs, with every runner a stub.
fn detected(files: &[(&str, &str)], arguments: &str) -> String {
    let sandbox = Sandbox::repository();
    for program in ["cargo", "python3", "pytest", "go", "jest", "vitest", "node", "npm", "make", "mvn", "gradle"] {
        std::os::unix::fs::symlink(which::which("true").unwrap(), sandbox.stubs.join(program)).unwrap();
    }
    files.iter().for_each(|(path, text)| drop(sandbox.write(path, text)));
    let report = sandbox.run(&format!("quiet-test --json {arguments}")).json();
    let label =
        |suite: &serde_json::Value| format!("{}:{}", suite["runner"].as_str().unwrap(), suite["dir"].as_str().unwrap());
    let labels: Vec<_> = report["suites"].as_array().unwrap().iter().map(label).collect();
    labels.join(" ") + if report["partial"] == true { " (partial)" } else { "" }
}

#[test]
fn a_project_names_its_runner() {
    for (file, text, runner) in [
        ("Cargo.toml", "", "cargo:"),
        ("pyproject.toml", "[tool.pytest.ini_options]", "pytest:"),
        ("tests/test_a.py", "import unittest\nclass A(unittest.TestCase): pass", "unittest:"),
        ("tests/test_a.py", "import unittest.mock\ndef test_a(): pass", "pytest:"),
        ("package.json", r#"{"scripts":{"test":"cross-env A=b jest --ci"}}"#, "jest:"),
        ("package.json", "\u{feff}{\"devDependencies\":{\"vitest\":\"4\"}}", "vitest:"),
        ("package.json", r#"{"scripts":{"test":"node --test"}}"#, "node:"),
        ("package.json", r#"{"scripts":{"test":"tsc && npm run unit","unit":"jest"}}"#, "jest:"),
        ("package.json", r#"{"scripts":{"test":"cd app && jest"}}"#, "npm:"),
        ("package.json", r#"{"scripts":{"test":"jest && jest -c e2e.js"}}"#, "npm:"),
        ("package.json", r#"{"scripts":{"test":"npm run test"}}"#, "npm:"),
        ("pom.xml", "", "maven:"),
        ("build.gradle.kts", "", "gradle:"),
        ("Makefile", "all:\nlint test: all\n", "make:"),
        ("Makefile", "test := 1\n", ""),
        ("pyproject.toml", "[tool.ruff]", ""),
    ] {
        assert_eq!(detected(&[(file, text)], ""), runner, "{file}: {text}");
    }
}

#[test]
fn every_suite_runs_once() {
    let files = [
        ("Cargo.toml", "[workspace]"),
        ("Makefile", "test:\n"),
        ("crates/a/Cargo.toml", ""),
        ("tests/case/go.mod", ""),
        ("tools/Cargo.toml", "[workspace]"),
        ("web/package.json", r#"{"scripts":{"test":"jest"}}"#),
        ("web/node_modules/x/go.mod", ""),
        ("api/go.mod", ""),
        ("api/a_test.go", ""),
        ("api/client/go.mod", ""),
    ];
    assert_eq!(detected(&files, ""), "cargo: go:api go:api/client cargo:tools jest:web");
    assert_eq!(detected(&files, "-C web"), "jest:web (partial)");
    assert_eq!(detected(&files, "api/a_test.go"), "go:api (partial)");
    assert_eq!(detected(&files, "--runner go"), "go:api go:api/client (partial)");
}

#[test]
fn the_project_can_choose_among_the_built_in_runners() {
    let with = |policy| detected(&[("Cargo.toml", ""), ("a/b/c/d/go.mod", ""), (".curbs.toml", policy)], "");
    assert_eq!(with("tests.runner = 'nextest'"), "nextest:");
    assert_eq!(with("tests.runner = 'make'"), "make:");
    assert_eq!(with("tests.suites = [{ runner = 'cargo' }, { runner = 'go', dir = 'a/b/c/d' }]"), "cargo: go:a/b/c/d");
}

#[test]
fn suites_are_summed_and_the_worst_decides() {
    let sandbox = scripted(PASSES);
    sandbox.write("web/package.json", r#"{"scripts":{"test":"mocha"}}"#);
    sandbox
        .stub("npm", "echo '<testsuite><testcase name=\"a\"/></testsuite>' > junit.xml; echo '<coverage/>' > cov.xml");
    sandbox.run("quiet-test").expect(0).has("PASS 2 passed in");
    sandbox.stub("npm", "echo '1 failing'; exit 1");
    sandbox.run("quiet-test").expect(1).has("by exit status only").has("1 failing");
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

#[test]
fn the_projects_own_python_comes_first() {
    let sandbox = scripted("echo 'error: from PATH'");
    sandbox.write("uv.lock", "");
    sandbox.stub("uv", "echo \"error: from uv $1 $2\"");
    sandbox.run("quiet-test").expect(4).has("from uv run python");
    sandbox.sh(&format!(
        "mkdir -p .venv/bin; mv {} .venv/bin/python",
        sandbox.stub("own", "echo 'error: from .venv'").display()
    ));
    sandbox.run("quiet-test").expect(4).has("from .venv");
}
