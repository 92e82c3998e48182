//! A project's own test task, taken apart and run whole.

use super::Project;

#[test]
fn a_makefiles_build_tags_are_honoured() {
    let project = Project::new("go");
    project.with("tagged").run("").expect(1).has("FAIL 2 failed").has("TestDb at cart/db_test.go:5");
    project.sandbox.sh("rm Makefile");
    project.run("").expect(1).has("FAIL 1 failed").has("\nnot run: Go tests that need `--tags integration`\n");
    project.run("--tags integration -k Db").expect(1).has("TestDb");
}

#[test]
fn just_and_mise() {
    let call = "python -m pytest -q -k 'not later' test_cart.py";
    for (tool, file, text) in [
        ("just", "justfile", format!("test:\n  {call}\n")),
        ("mise", "mise.toml", format!("[tasks.test]\nrun = \"{call}\"\n")),
    ] {
        let project = Project::new("pytest");
        project.sandbox.write(file, text);
        project.fails_at("test_sums at test_cart.py:3").picks("test_cart.py::test_fine");
        project.run(&format!("--runner {tool}")).expect(1).has("by exit status only").has("7001").lacks("partial");
    }
}
