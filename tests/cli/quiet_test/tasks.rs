//! A project's own test task is honoured, and what a full run leaves out is named.

use crate::support::Sandbox;

/// A Go module whose `go` passes one test, and writes each call to `~/calls`.
fn go_module() -> Sandbox {
    let sandbox = Sandbox::repository();
    sandbox.write("go.mod", "module m\n");
    sandbox.write("db/db_test.go", "//go:build integration && !windows\n\npackage db\n");
    let script = r#"shift 4; echo $MODE go "$@" >> ~/calls
        printf '{"Action":"%s","Package":"m","Test":"TestA"}\n' run pass; echo '{"Action":"pass","Package":"m"}'"#;
    sandbox.stub("go", script);
    sandbox.stub("prepare", "echo prepare >> ~/calls");
    sandbox
}

fn calls(sandbox: &Sandbox, arguments: &str) -> String {
    sandbox.write("../calls", "");
    sandbox.run(&format!("quiet-test {arguments}")).expect(0);
    sandbox.read("../calls")
}

fn listed(files: &[(&str, &str)], arguments: &str) -> String {
    let sandbox = Sandbox::repository();
    sandbox.stub("pytest", "touch ran");
    files.iter().for_each(|(path, text)| drop(sandbox.write(path, text)));
    let listing = sandbox.run(&format!("quiet-test --list {arguments}")).stdout;
    assert!(!sandbox.project.join("ran").exists() && !sandbox.project.join(".curbs").exists());
    listing
}

#[test]
fn a_task_gives_the_runner_its_flags_and_still_lets_tests_be_picked() {
    let call = "MODE=ci go test -v -tags integration ./...";
    for (file, text) in [
        ("Makefile", format!("test: setup\n\t{call}\nsetup:\n\t@prepare\n")),
        ("justfile", format!("test:\n  prepare\n  {call}\n")),
        ("mise.toml", format!("[tasks.test]\nrun = ['prepare', '{call}']")),
    ] {
        let sandbox = go_module();
        sandbox.write(file, text);
        sandbox.run("quiet-test").expect(0).has("PASS 1 passed").lacks("not run").lacks("partial");
        assert_eq!(calls(&sandbox, ""), "prepare\nci go ./... -tags=integration\n");
        let picked = "prepare\nci go ./db/... -tags=integration -tags=integration,slow -run=A|B\n";
        assert_eq!(calls(&sandbox, "db -k A -k B --tags slow"), picked);
        sandbox.run("quiet-test --runner go").expect(0).has("(partial run)");
        sandbox.stub("prepare", "echo 'error: no database'; exit 2");
        sandbox.run("quiet-test").expect(1).has("`prepare` exited with status 2\n  error: no database");
    }
}

#[test]
fn what_is_left_out_is_named_on_the_next_line() {
    let sandbox = go_module();
    let next_line = |arguments: &str| {
        sandbox.run(&format!("quiet-test {arguments}")).expect(0).stdout.lines().nth(1).map(String::from)
    };
    assert_eq!(next_line("").unwrap(), "not run: Go tests that need `--tags integration`");
    assert_eq!(next_line("--tags integration"), None);
    assert_eq!(next_line("-k A"), None);
    sandbox.sh("rm -r db");
    sandbox.write("Makefile", "test:\n\tgo test -short ./...\n");
    assert_eq!(next_line("").unwrap(), "not run: what `make test` leaves out with `-short` (`--runner go`)");
    sandbox.write("Makefile", "test:\n\tgo test $(shell go list ./...)\n");
    assert_eq!(next_line("").unwrap(), "not run: `make test` (`--runner make`)");
    sandbox.write("Makefile", "test:\n\t@echo Testing\n\tgo test -v ./...\n");
    assert_eq!(next_line(""), None);
}

#[test]
fn other_languages_doctests_tox_and_playwright_are_named() {
    let pytest = ("pytest.ini", "");
    let jest = ("package.json", r#"{"scripts":{"test":"jest"}}"#);
    let ci = (".github/workflows/ci.yml", "- run: pytest --doctest-modules");
    for (files, missing) in [
        (&[pytest, ("site/Gemfile", ""), ("site/spec/a_spec.rb", "")][..], "Ruby tests in site"),
        (&[pytest, ("tests/Api/Api.csproj", ""), ("net/A.csproj", "<P Include='xunit'/>")], ".NET tests in net"),
        (&[pytest, ("native/Makefile", "test:\n\t./check\n")], "`make test` in native (`--runner make`)"),
        (&[pytest, ci], "doctests, which CI runs with `--doctest-modules`"),
        (&[pytest, ("test_a.py", ""), ("tox.ini", "[testenv]\ncommands =\n  pytest\n  ./e2e")], "tox (`--runner tox`)"),
        (&[jest, ("playwright.config.ts", "")], "Playwright (`--runner playwright`)"),
    ] {
        assert_eq!(listed(files, "").lines().nth(1).unwrap(), format!("not run: {missing}"));
    }
    for files in [[("pytest.ini", "addopts = --doctest-modules"), ci], [pytest, ("Gemfile", "gem 'jekyll'")]] {
        assert_eq!(listed(&files, ""), "would run 1 suite\npytest\n");
    }
}

#[test]
fn a_playwright_file_goes_to_playwright() {
    let files = [
        ("package.json", r#"{"scripts":{"test":"vitest"}}"#),
        ("playwright.config.ts", "export default { testDir: './e2e' }"),
        ("e2e/a.spec.ts", ""),
        ("src/a.spec.ts", ""),
    ];
    assert_eq!(listed(&files, "e2e/a.spec.ts"), "would run 1 suite (partial run)\nplaywright\n  e2e/a.spec.ts\n");
    assert!(listed(&files, "src/a.spec.ts").contains("\nvitest\n"));
}

#[test]
fn each_package_of_a_workspace_is_tested_once() {
    let with = |script: &str, arguments| {
        let top = format!(r#"{{"scripts":{{"test":"{script}"}}}}"#);
        let package = r#"{"scripts":{"test":"vitest"}}"#;
        let workspace = ("pnpm-workspace.yaml", "packages:\n  - 'packages/*'\n  - examples/*\n");
        let files = [
            ("package.json", &top[..]),
            workspace,
            ("packages/a/package.json", package),
            ("examples/b/package.json", package),
            ("packages/a/a.test.js", ""),
        ];
        listed(&files, arguments)
    };
    let packages = "vitest in examples/b\n  $ vitest\nvitest in packages/a\n  $ vitest\n";
    assert_eq!(with("pnpm -r test", ""), format!("would run 2 suites\n{packages}"));
    assert_eq!(
        with("tsc -b && pnpm -r test", ""),
        format!("would run 3 suites\nnpm (npm test)\n  $ tsc -b\n{packages}")
    );
    assert_eq!(with("tsc -b; pnpm -r test", ""), "would run 1 suite\nnpm\n");
    assert!(with("tsc -b; pnpm -r test", "packages/a/a.test.js").contains("\nvitest in packages/a\n"));
}

#[test]
fn a_task_that_calls_into_folders_runs_each_suite_once() {
    let files = [
        ("Makefile", "test:\n\t$(MAKE) -C api test\n\tcd web && npm test\n\tcd core && cargo test --all-features\n"),
        ("api/Makefile", "test:\n\tuv run pytest -x tests\n"),
        ("api/tests/test_a.py", ""),
        ("web/package.json", r#"{"scripts":{"test":"jest"}}"#),
        ("core/Cargo.toml", ""),
    ];
    let expected = "would run 3 suites\npytest in api (make test)\n  $ uv run pytest -x tests\njest in web\n  $ jest\n\
        cargo in core (make test)\n  $ cargo test --all-features\n";
    assert_eq!(listed(&files, ""), expected);
    assert_eq!(listed(&files, "--runner make"), "would run 1 suite\nmake\n");
}
