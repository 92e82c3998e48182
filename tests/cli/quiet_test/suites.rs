//! Which suites a project has.

use super::{PASSES, scripted};
use crate::support::Sandbox;

/// The suites that a project of these files runs, with every runner a stub.
fn detected(files: &[(&str, &str)], arguments: &str) -> String {
    let sandbox = Sandbox::repository();
    for program in [
        "cargo",
        "python3",
        "pytest",
        "go",
        "jest",
        "vitest",
        "node",
        "npm",
        "make",
        "mvn",
        "gradle",
        "bun",
        "playwright",
        "just",
        "mise",
    ] {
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
        ("package.json", r#"{"scripts":{"test":"cd app && jest"}}"#, "jest:app"),
        ("package.json", r#"{"scripts":{"test":"jest && jest -c e2e.js"}}"#, "jest: jest:"),
        ("package.json", r#"{"scripts":{"test":"jest | tee log"}}"#, "npm:"),
        ("package.json", r#"{"scripts":{"test":"bun test"}}"#, "bun:"),
        ("package.json", r#"{"scripts":{"test":"playwright test"}}"#, "playwright:"),
        ("bun.lock", "", "bun:"),
        ("justfile", "test:\n  ./check", "just:"),
        ("mise.toml", "tasks.test = './check'", "mise:"),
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

#[test]
fn a_package_runs_by_itself_unless_the_run_at_the_top_reaches_it() {
    for (script, config, is_reached) in [
        ("jest", "", true),
        ("jest packages", "", true),
        ("jest", "projects: ['<rootDir>/packages/*']", true),
        ("jest", "testMatch: ['**/*.test.js'], testPathIgnorePatterns: ['/node_modules/']", true),
        ("jest src", "", false),
        ("jest *.test.js", "", false),
        ("jest", "roots: [\"<rootDir>/src\"]", false),
        ("jest", "testPathIgnorePatterns: ['<rootDir>/packages/']", false),
    ] {
        let top = format!(r#"{{"scripts":{{"test":"{script}"}}}}"#);
        let package = ("packages/a/package.json", r#"{"scripts":{"test":"jest"}}"#);
        let suites = detected(&[("package.json", &top), ("jest.config.js", config), ("src/a.js", ""), package], "");
        assert_eq!(suites, if is_reached { "jest:" } else { "jest: jest:packages/a" }, "{script}: {config}");
    }
}

#[test]
fn a_runner_that_may_find_fewer_tests_makes_no_full_run() {
    assert_eq!(detected(&[("pytest.ini", "")], "--runner unittest"), "unittest: (partial)");
    assert_eq!(detected(&[("test_a.py", "import unittest")], "--runner pytest"), "pytest:");
    let two_calls = ("package.json", r#"{"scripts":{"test":"jest && jest -c e2e.js"}}"#);
    assert_eq!(detected(&[two_calls], "--runner jest"), "jest: (partial)");
}

#[test]
fn among_many_suites_the_one_that_failed_stands_out() {
    let sandbox = Sandbox::new();
    (1..=6).for_each(|number| drop(sandbox.write(format!("p{number}/Makefile"), "test:\n")));
    sandbox.stub("make", "test -e bad && exit 2; echo '<testsuite><testcase/></testsuite>' > junit.xml");
    sandbox.write("p3/bad", "");
    let outcome = sandbox.run("quiet-test").expect(1).has("\nmake in p3: 1 check failed; 5 other suites passed\n");
    outcome.has("by exit status only (make in p3)");
}

#[test]
fn unittest_leaves_a_folder_that_is_no_package_to_a_suite_of_its_own() {
    let with = |source| [("tests/test_a.py", source), ("api/test_b.py", source)];
    assert_eq!(detected(&with("import unittest"), ""), "unittest: unittest:api");
    assert_eq!(detected(&with("import unittest"), "-C tests"), "unittest: (partial)");
    assert_eq!(detected(&with("import pytest"), ""), "pytest:");
}

#[test]
fn a_project_without_a_suite_is_told_so_with_no_counts() {
    let run = Sandbox::repository().run("quiet-test").expect(4);
    assert_eq!(run.stdout, "ERROR no test suite found; name a runner with --runner\n");
}
