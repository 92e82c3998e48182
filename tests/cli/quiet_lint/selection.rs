//! Paths, `--changed` and `--fix`.

use super::{UNUSED, with_ruff};

#[test]
fn paths_and_changed_choose_the_files() {
    let sandbox = with_ruff();
    sandbox.write("tax.py", UNUSED);
    sandbox.sh("git commit -qam old; git switch -qc work");
    sandbox.run("quiet-lint --changed").expect(0).has("PASS no changed file has a check");
    sandbox.run("quiet-lint cart.py").expect(0).has("(partial run)");
    sandbox.run("quiet-lint README.md").expect(4).has("README.md, which no configured checker reads");
    sandbox.write("cart.py", UNUSED);
    sandbox.sh("git commit -qam new");
    sandbox.write("shop/-new.py", UNUSED);
    sandbox
        .run("quiet-lint --changed")
        .expect(1)
        .has("2 errors")
        .has("cart.py:1")
        .has("shop/-new.py:1")
        .lacks("tax.py");
    sandbox.run("quiet-lint shop").expect(1).has("1 error");
    sandbox.run("quiet-lint -C shop").expect(1).has("1 error").has("(partial run)");
    sandbox.write("ruff.toml", "line-length = 80\n");
    sandbox.run("quiet-lint --changed").expect(1).has("tax.py:1");
}

#[test]
fn a_type_error_in_another_file_may_be_the_changes_doing() {
    let sandbox = with_ruff();
    sandbox.sh("git mv ruff.toml mypy.ini; git commit -qm types; echo 'x = 1' > cart.py");
    let finding = r#"{"file":"tax.py","line":3,"message":"Too few arguments","code":"call-arg","severity":"error"}"#;
    sandbox.stub("mypy", &format!("echo '{finding}'; exit 1"));
    sandbox.run("quiet-lint --changed").expect(1).has("tax.py:3");
    sandbox.run("quiet-lint cart.py").expect(0).has("[1 finding in other files not shown: quiet-lint]");
    sandbox.stub("mypy", &format!("echo '{}'; exit 2", finding.replace("call-arg", "syntax")));
    sandbox.run("quiet-lint cart.py").expect(1).has("tax.py:3");
}

#[test]
fn only_fix_edits_and_only_the_selected_files() {
    let sandbox = with_ruff();
    sandbox.write("cart.py", UNUSED);
    sandbox.write("tax.py", UNUSED);
    sandbox.run("quiet-lint").expect(1);
    assert!(sandbox.read("../calls").contains("--no-fix") && sandbox.read("cart.py") == UNUSED);
    sandbox.run("quiet-lint --fix cart.py").expect(0).has("\nfixed: cart.py\n").lacks("tax.py");
    assert_eq!(sandbox.read("tax.py"), UNUSED);
    sandbox.run("quiet-lint --fix").expect(0).has("\nfixed: tax.py\n");
    sandbox.run("quiet-lint check").expect(0);
    sandbox.run("quiet-lint --fix").expect(0).has("no file was changed");
}

#[test]
fn each_part_of_a_monorepo_gets_its_own_checks() {
    let sandbox = with_ruff();
    for file in
        ["api/go.mod", "api/tool/go.mod", "web/tsconfig.json", "web/.prettierrc", "examples/go.mod", "shop/ruff.toml"]
    {
        sandbox.write(file, "");
    }
    sandbox.write("web/package.json", r#"{"scripts":{"lint":"eslint ."}}"#);
    insta::assert_snapshot!(sandbox.run("quiet-lint --list").expect(0).stdout);
}
