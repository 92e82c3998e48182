//! The project's own tasks.

use super::{UNUSED, with_ruff};
use crate::support::Sandbox;

fn with_makefile(text: &str) -> Sandbox {
    let sandbox = with_ruff();
    sandbox.write("Makefile", text);
    sandbox
}

#[test]
fn the_task_is_the_truth() {
    let sandbox = with_makefile("lint:\n\t@sh lint.sh\n");
    sandbox.write("cart.py", UNUSED);
    sandbox.write("lint.sh", "echo 'at 10:30: see http://localhost:80: fine'");
    assert_eq!(sandbox.run("quiet-lint").expect(0).has("PASS make lint in").all().lines().count(), 1);
    sandbox.run("quiet-lint --checker ruff").expect(1).has("(partial run)");
    sandbox.write("lint.sh", "echo 'cart.py:1:5: error: tolerated'");
    sandbox.run("quiet-lint").expect(0).has("with 1 warning");
    sandbox.write("lint.sh", "echo 'the licence header is missing'; exit 3");
    sandbox.run("quiet-lint").expect(1).has("FAIL make lint").has("the licence header is missing");
    sandbox.write("lint.sh", "echo 'cart.py:1: warning: minor'; echo 'the schema is stale'; exit 1");
    sandbox.run("quiet-lint").expect(1).has("minor").has("the schema is stale");
}

#[test]
fn a_task_whose_program_is_missing_or_crashed_is_an_error() {
    for recipe in [
        "no-such-linter .",
        "no-such-linter . || true",
        "echo 'cart.py:1: bad'; no-such-linter",
        "echo 'flake8 is not installed, skipping'",
        "echo 'Traceback (most recent call last):'; exit 1",
    ] {
        with_makefile(&format!("lint:\n\t@{recipe}\n")).run("quiet-lint").expect(4).has("ERROR make lint");
    }
    let sandbox = with_makefile("lint:\n\tfalse\n");
    sandbox.sh("mkdir lint");
    sandbox.run("quiet-lint").expect(4).has("is up to date");
}

#[test]
fn a_lint_task_does_not_stand_for_the_type_checker() {
    let sandbox = with_makefile("lint:\n\t@true\n");
    sandbox.write("mypy.ini", "");
    sandbox.run("quiet-lint --list").expect(0).has("make lint\nmypy\n");
    sandbox.write("Makefile", "check: lint types\nlint:\n\truff check\ntypes:\n\t$(MYPY) --strict .\n");
    assert_eq!(sandbox.run("quiet-lint --list").stdout, "would run 1 check\nmake check\n");
}

#[test]
fn a_task_that_edits_or_tests_runs_without_that() {
    let sandbox = with_makefile("check: lint test\nlint:\n\tblack *.py\n\tpre-commit run -a\ntest:\n\tpytest\n");
    sandbox.stub(
        "black",
        "[ \"$3\" = --check ] || echo formatted > cart.py; [ -s cart.py ] || ! echo would reformat cart.py",
    );
    sandbox.stub("pytest", "touch ~/tested");
    sandbox.run("quiet-lint").expect(1).has("cart.py: error format").has("not run: `pre-commit run -a` of make check");
    assert!(sandbox.read("cart.py").is_empty() && !sandbox.home.join("tested").exists());
    sandbox.write("Makefile", "lint:\n\tblack *.py\n");
    sandbox.run("quiet-lint --fix").expect(0).has("fixed: cart.py");
    sandbox.write("Makefile", "lint:\n\tblack . | tee log\n");
    sandbox.run("quiet-lint").expect(0).has("PASS ruff").has("not run: make lint, which edits files");
}

#[test]
fn an_edit_that_a_script_hides_is_named_and_leaves_no_receipt() {
    let sandbox = with_makefile("lint:\n\t@sh lint.sh\n");
    sandbox.write("lint.sh", "echo 'x = 1' >> cart.py");
    sandbox.run("quiet-lint").expect(4).has("changed while the checks ran").has("cart.py");
    sandbox.run("quiet-lint check").expect(1);
}

#[test]
fn a_task_may_update_a_lock_file_but_no_source_with_a_name_like_one() {
    let lock_files = ["uv.lock", "package-lock.json", "go.sum"].map(|file| (file, 0));
    let sources = ["clock.py", "lock.py", "blocks/a.py", "algo.sum"].map(|file| (file, 4));
    for (file, exit) in lock_files.into_iter().chain(sources) {
        let sandbox = with_makefile(&format!("lint:\n\t@echo more >> {file}\n"));
        sandbox.write(file, "");
        sandbox.sh("git add .; git commit -qm file");
        sandbox.run("quiet-lint").expect(exit).has("changed while the checks ran").has(file);
    }
}

#[test]
fn a_secret_in_a_step_is_hidden_before_the_step_is_shortened() {
    let (padding, token) = ("x".repeat(32), format!("ghp_{}", "a1B2c3D4e5F6".repeat(3)));
    let sandbox = with_makefile(&format!("lint:\n\tfirst\n\tsecond {padding} {token}\n"));
    sandbox.stub("first", "");
    sandbox.stub("second", "");
    sandbox.run("quiet-lint cart.py").expect(0).has(&padding).lacks("a1B2");
    assert!(!sandbox.sh("cat .curbs/lint/*").contains("a1B2"));
}

#[test]
fn a_failure_in_another_file_does_not_hide_the_tasks_later_steps() {
    let sandbox = with_makefile("lint:\n\tfirst\n\tsecond\n");
    sandbox.stub("first", "echo 'tax.py:1: old fault'; exit 1");
    sandbox.stub("second", "echo 'cart.py:2: new fault'; exit 1");
    sandbox.run("quiet-lint cart.py").expect(1).has("cart.py:2").lacks("old fault");
    sandbox.write("Makefile", "lint:\n\tfirst | cat && false; first && second\n");
    sandbox.run("quiet-lint cart.py").expect(4).has("may have stopped before these");
}

#[test]
fn a_path_is_found_from_wherever_the_task_went() {
    let sandbox = with_makefile("lint:\n\t@cat ~/printed; exit 1\n");
    sandbox.sh("mkdir -p web/src api/src; touch web/src/a.ts api/src/a.ts api/src/b.ts");
    sandbox.write("../printed", "web lint: src/a.ts(1,2): error TS2304: one\r\nsrc/b.ts:2:1: two\r\n");
    sandbox
        .run("quiet-lint")
        .expect(1)
        .has("\nweb/src/a.ts:1: error TS2304: one\n")
        .has("\napi/src/b.ts:2: error: two\n");
}

#[test]
fn a_fix_that_a_variable_a_script_or_a_config_asks_for_is_not_made() {
    for (makefile, file, text) in [
        ("FLAGS ?= --fix\nlint:\n\truff check $(FLAGS) .\n", "ruff.toml", ""),
        ("lint:\n\tsh lint.sh\n", "lint.sh", "ruff check --fix .\n"),
        ("lint:\n\truff check .\n", "ruff.toml", "fix = true\n"),
    ] {
        let sandbox = with_makefile(makefile);
        sandbox.write(file, text);
        sandbox.write("cart.py", UNUSED);
        assert_ne!(sandbox.run("quiet-lint").code, 0);
        let calls = sandbox.read("../calls");
        assert!(!calls.contains(" --fix") && (calls.contains("--no-fix") || text.is_empty()), "{calls}");
    }
}

#[test]
fn a_check_task_that_may_be_anything_does_not_hide_the_checkers() {
    let sandbox = with_makefile("check: test\ntest:\n\tsh run-tests.sh\n");
    assert_eq!(sandbox.run("quiet-lint --list").stdout, "would run 1 check\nruff\n");
    sandbox.write("Makefile", "check:\n\tsh all.sh\n");
    sandbox.write("mypy.ini", "");
    sandbox.run("quiet-lint --list").has("not run: ruff, unless make check calls it\nmake check\nmypy\n");
}

#[test]
fn a_file_is_not_taken_for_its_namesake_in_another_folder() {
    let sandbox = with_makefile("lint:\n\tcd api && checker\n");
    sandbox.write("api/cart.py", "");
    sandbox.write("api/package.json", r#"{"name":"@shop/api"}"#);
    sandbox.stub("checker", "echo 'cart.py:1: bad'; exit 1");
    sandbox.run("quiet-lint").expect(1).has("\napi/cart.py:1");
    sandbox.write("Makefile", "lint:\n\t@echo '> @shop/api@1.0.0 lint'; checker\n");
    sandbox.run("quiet-lint").expect(1).has("\napi/cart.py:1");
    sandbox.write("Makefile", "lint:\n\t@(cd api; checker)\n");
    sandbox.run("quiet-lint api/cart.py").expect(1);
}

#[test]
fn a_type_check_of_one_package_does_not_stand_for_another() {
    let sandbox = Sandbox::repository();
    sandbox.write("package.json", r#"{"workspaces":["*"],"scripts":{"typecheck":"tsc --noEmit -p web"}}"#);
    sandbox.sh("mkdir web api; touch web/tsconfig.json api/tsconfig.json");
    assert_eq!(sandbox.run("quiet-lint --list").stdout, "would run 2 checks\nnpm run typecheck\ntsc in api\n");
}

#[test]
fn a_formatter_that_fails_a_task_in_silence_is_asked_for_the_files() {
    let sandbox = with_makefile("lint:\n\t@test -z \"$$(gofmt -l .)\"\n");
    sandbox.sh("touch go.mod cart.go");
    sandbox.stub("go", "");
    sandbox.stub("gofmt", r"printf 'diff cart.go.orig cart.go\n@@ -3,2 +3,2 @@\n-a\n+b\n'");
    sandbox.run("quiet-lint").expect(1).has("cart.go:3: error format");
}
