//! Verdicts, and how findings are grouped, ordered and cut.

use super::{UNUSED, steady, with_ruff};
use crate::support::Sandbox;

#[test]
fn the_manuals_example() {
    let sandbox = with_ruff();
    sandbox.write("cart.py", UNUSED.repeat(2));
    sandbox.check_examples("lint-fail", |run| run);
}

#[test]
fn fifty_findings_of_one_cause_are_said_once_and_show_has_them_all() {
    let sandbox = with_ruff();
    (0..50).for_each(|n| drop(sandbox.write(format!("shop/part_{n:02}.py"), format!("import name_{n}  # unused\n"))));
    let report = sandbox.run("quiet-lint").expect(1).has("FAIL 50 errors from ruff").stdout;
    insta::assert_snapshot!(steady(&report));
    sandbox.run("quiet-lint show").expect(0).has("shop/part_49.py:1 `name_49`");
    sandbox.run("quiet-lint show part_07").expect(0).has("`name_7` imported").lacks("part_08");
    sandbox.run("quiet-lint show nothing-like-it").expect(1);
    assert_eq!(sandbox.run("quiet-lint --json --budget 0").json()["findings"].as_array().unwrap().len(), 50);
}

#[test]
fn errors_come_before_warnings_and_changed_files_first() {
    let sandbox = Sandbox::repository();
    sandbox.write("Makefile", "lint:\n\t@cat ~/printed; exit 1\n");
    sandbox.sh("touch old.c; git add .; git commit -qm old; touch new.c");
    let printed = "old.c:1: warning: one\nnew.c:2: warning: two\nold.c:3: error: three\nnew.c:4: error: four\n";
    sandbox.write("../printed", printed);
    let report = sandbox.run("quiet-lint").expect(1).stdout;
    let places: Vec<_> = report.lines().skip(1).map(|line| line.split(": ").next().unwrap()).collect();
    assert_eq!(places, ["new.c:4", "old.c:3", "new.c:2", "old.c:1"]);
}

#[test]
fn what_does_not_fit_is_counted() {
    let sandbox = Sandbox::repository();
    sandbox.write("Makefile", "lint:\n\t@seq 1000 1299 | sed 's/.*/README.md:1: R& is broken/'; exit 1\n");
    let report = sandbox.run("quiet-lint --budget 600").expect(1).has("not shown: quiet-lint show --budget 0]").stdout;
    let shown = report.matches("is broken").count();
    assert!(report.len() <= 600 && report.contains(&format!("[{} findings not shown", 300 - shown)), "{report}");
}

#[test]
fn a_checker_that_is_missing_crashed_silent_or_stuck_is_no_pass() {
    for (script, said) in [
        ("kill -SEGV $$", "ruff was killed by SIGSEGV"),
        ("echo 'bad config' >&2; exit 2", "bad config"),
        ("exit 1", "ruff exited with status 1"),
        ("exit 0", "without a report"),
        ("sleep 600", "timed out after 3.0s"),
    ] {
        let sandbox = with_ruff();
        sandbox.stub("ruff", script);
        assert!(sandbox.run("quiet-lint --timeout 3").expect(4).has(said).stdout.starts_with("ERROR "));
    }
    let sandbox = with_ruff();
    sandbox.sh("touch biome.json; echo 'import os  # unused' > cart.py; ln -s \"$(command -v git)\" ~/git");
    let path = std::env::join_paths([
        &sandbox.stubs,
        crate::support::bin_dir(),
        &sandbox.home,
        "/usr/bin".as_ref(),
        "/bin".as_ref(),
    ]);
    let run = sandbox.command("quiet-lint").env("PATH", path.unwrap()).run();
    run.expect(4).has("ERROR biome is not in node_modules").has("cart.py:1");
}

#[test]
fn a_project_with_no_check_is_no_pass_and_one_that_cannot_be_run_is_named() {
    Sandbox::repository().run("quiet-lint").expect(4).has("ERROR no check is configured");
    let sandbox = with_ruff();
    sandbox.write(".flake8", "");
    sandbox.run("quiet-lint").expect(0).has("\nnot run: flake8");
}

#[test]
fn a_secret_in_a_finding_is_neither_shown_nor_saved() {
    let (sandbox, token) = (Sandbox::repository(), format!("ghp_{}", "a1B2c3D4e5F6".repeat(3)));
    sandbox.write("../printed", format!("README.md:1: error: \x1b[31mhard-coded {token}\n"));
    sandbox.write("Makefile", "lint:\n\t@cat ~/printed; exit 1\n");
    sandbox.run("quiet-lint").expect(1).has("hard-coded").lacks(&token).lacks("\x1b");
    assert!(!sandbox.sh("cat .curbs/lint/*").contains(&token));
}

#[test]
fn a_checkers_flag_is_refused_or_given_our_spelling() {
    let sandbox = with_ruff();
    sandbox.run("quiet-lint --config evil.js").expect(3).has("passes nothing through");
    sandbox.run("quiet-lint --write").expect(2).has("use --fix");
    sandbox.run("quiet-lint ../.gitconfig").expect(3).has("outside the project");
    sandbox.run("quiet-lint missing.py").expect(2).has("does not exist");
    assert!(!sandbox.home.join("calls").exists());
}
