use crate::support::Sandbox;

const PROPOSED: &str = r#"
[recipes.gen]
description = "Generate code"
run = ["sh", "scripts/{part}.sh"]
params.part = { one_of = ["api", "web"] }
"#;

fn proposing(recipes: &str) -> Sandbox {
    let sandbox = Sandbox::repository();
    sandbox.write(".curbs.toml", recipes);
    sandbox.write("scripts/api.sh", "echo generated");
    sandbox
}

#[test]
fn a_proposed_recipe_runs_only_while_it_is_trusted() {
    let sandbox = proposing(PROPOSED);
    sandbox.run("curbs run").has("not trusted");
    sandbox.run("curbs run gen --part api").expect(3).has("curbs trust gen");
    insta::assert_snapshot!(sandbox.run("curbs trust").expect(0).stdout, @r"
    gen: Generate code
      as:     curbs run gen --part api|web
      runs:   sh 'scripts/{part}.sh'
      covers: scripts/api.sh
    trusted 1 recipe; `curbs init --scope project` adds the allow rules
    ");
    assert_eq!(sandbox.sh("git status --porcelain --ignored"), "?? .curbs.toml\n?? scripts/\n");
    sandbox.run("curbs run gen --part api").expect(0).has("generated");
    sandbox.run("curbs trust --revoke").expect(0);
    sandbox.run("curbs run gen --part api").expect(3);
}

#[test]
fn any_change_to_the_recipe_or_a_file_it_names_withdraws_trust() {
    let recipe = |run: &str| format!("[recipes.gen]\ndescription = ''\nrun = {run}\n");
    let open = recipe("['sh', 'scripts/{part}.sh']") + "params.part = { pattern = '[a-z]+' }";
    for (recipes, edit) in [
        (PROPOSED.to_owned(), "echo 'echo more' >> scripts/api.sh"),
        (PROPOSED.to_owned(), "echo 'echo new' > scripts/web.sh"),
        (PROPOSED.to_owned(), "echo 'echo other' > ../other.sh; ln -sf ../../other.sh scripts/api.sh"),
        (PROPOSED.to_owned(), "echo 'timeout = 5' >> .curbs.toml"),
        (PROPOSED.to_owned(), "sed -i.old 's/\"web\"/\"db\"/' .curbs.toml"),
        (open, "echo 'echo new' > scripts/new.sh"),
        (recipe("['sh', '-c', 'true && ./scripts/api.sh;']"), "echo >> scripts/api.sh"),
        (recipe("['awk', '--file=scripts/api.sh']"), "echo >> scripts/api.sh"),
        (recipe("['make', 'gen']"), "echo 'gen:' > Makefile"),
    ] {
        let sandbox = proposing(&recipes);
        sandbox.run("curbs trust gen --yes").expect(0);
        sandbox.sh("echo >> README.md; printf '\\n# a comment\\n' >> .curbs.toml");
        sandbox.run("curbs run").lacks("curbs trust");
        sandbox.sh(edit);
        sandbox.run("curbs run gen").expect(3).has("changed since it was trusted");
    }
}

#[test]
fn trust_belongs_to_one_project() {
    let sandbox = proposing(PROPOSED);
    sandbox.run("curbs trust").expect(0);
    sandbox.sh("cp -R . ../copy");
    sandbox.command("curbs run gen --part api").dir(sandbox.home.join("copy")).run().expect(3).has("not trusted");
}

#[test]
fn a_project_can_neither_replace_a_users_recipe_nor_leave_the_sandbox() {
    let sandbox = proposing(PROPOSED);
    sandbox.policy("[recipes.gen]\ndescription = ''\nrun = ['echo', 'mine']");
    sandbox.run("curbs run gen").expect(0).has("mine");
    sandbox.write(".curbs.toml", format!("{PROPOSED}unsandboxed = true"));
    sandbox
        .run("curbs run")
        .expect(3)
        .has(".curbs.toml:2: `recipes.gen`: only the user's policy can set `unsandboxed`");
}

/// Pins the stored form: a record from an earlier release must keep its meaning.
#[test]
fn the_trust_record_has_a_fixed_form() {
    let sandbox = proposing(PROPOSED);
    sandbox.run("curbs trust").expect(0);
    insta::assert_snapshot!(sandbox.scrub(&sandbox.read("../.config/curbs/trust.json")));
}
