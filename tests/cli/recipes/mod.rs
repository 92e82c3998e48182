//! `curbs run` and `curbs trust`.

mod trust;

use crate::support::Sandbox;

const RECIPES: &str = r#"
[recipes.deploy]
description = "Deploy one service to staging"
run = ["show", "restart", "deployment/{service}", "--replicas={replicas}"]
params.service = { one_of = ["api", "web"] }
params.replicas = { range = [1, 5], default = 2 }

[recipes.find]
description = "Search a file"
run = ["show", "{text}", "{file}"]
params.text = { pattern = "[^!]+" }
params.file = { path = true }
"#;

/// `show` prints each argument in brackets, and leaves a mark.
fn with_recipes() -> Sandbox {
    let sandbox = Sandbox::repository();
    sandbox.stub("show", r#"touch ran; printf '[%s]' "$@""#);
    sandbox.policy(RECIPES);
    sandbox
}

fn with_script(script: &str, extra: &str) -> Sandbox {
    let sandbox = Sandbox::repository();
    sandbox.stub("job", script);
    sandbox.policy(&format!("[recipes.job]\ndescription = 'A job'\nrun = ['job']\n{extra}"));
    sandbox
}

#[test]
fn the_documented_example_holds() {
    let sandbox = Sandbox::repository();
    let page = include_str!("../../../docs/recipes.md");
    sandbox.policy(page.split("```toml").nth(1).unwrap().split("```").next().unwrap());
    sandbox.stub("kubectl", "echo deployment.apps/${3#*/} restarted");
    sandbox.check_examples("recipe", |run| run);
}

#[test]
fn lists_recipes_with_what_they_accept() {
    insta::assert_snapshot!(with_recipes().run("curbs run").expect(0).stdout, @r"
    curbs run deploy [--replicas 1..5] --service api|web  # Deploy one service to staging
    curbs run find --file PATH --text /[^!]+/  # Search a file
    ");
    Sandbox::new().run("curbs run").expect(0).has("no recipes");
}

#[test]
fn a_value_is_always_one_argument() {
    let sandbox = with_recipes();
    sandbox.run("curbs run deploy --service=api").expect(0).has("[restart][deployment/api][--replicas=2]");
    sandbox.run("curbs run find --text 'a b; $(c) {file}' --file -rf").expect(0).has("[a b; $(c) {file}][./-rf]");
}

#[test]
fn paths_are_relative_to_the_caller_and_the_recipe_runs_at_the_root() {
    let sandbox = with_recipes();
    sandbox.write("sub/a.txt", "");
    sandbox.command("curbs run find --text x --file a.txt").dir(sandbox.project.join("sub")).run().has("[./sub/a.txt]");
    assert!(sandbox.project.join("ran").exists());
}

#[test]
fn a_dry_run_prints_the_vector_wherever_the_flag_stands() {
    let sandbox = with_recipes();
    for line in ["--dry-run deploy --service web", "deploy --dry-run --service web", "deploy --service web --dry-run"] {
        assert_eq!(
            sandbox.run(&format!("curbs run {line}")).expect(0).stdout,
            "show restart deployment/web --replicas=2\n"
        );
    }
    let json = sandbox.run("curbs run deploy --service web --budget 0 --json --dry-run").json();
    assert_eq!(json["argv"][2], "deployment/web");
    assert!(!sandbox.project.join("ran").exists());
}

#[test]
fn a_bad_value_is_refused_with_what_is_accepted() {
    let sandbox = with_recipes();
    sandbox.sh("ln -s .. up");
    for (line, why) in [
        ("deploy --service db", "not one of api, web"),
        ("deploy --service", "api|web"),
        ("deploy --service api --replicas 6", "from 1 to 5"),
        ("deploy --service api --replicas 2.0", "from 1 to 5"),
        ("deploy --service api --service web", "twice"),
        ("deploy --service api --namespace prod", "no parameter --namespace"),
        ("deploy --service api extra", "only its own"),
        ("deploy --service api -- --force", "only its own"),
        ("find --file a --text 'ok!'", "does not match"),
        ("find --file a --text 'a\nb'", "on one line"),
        ("find --file a --text --output=x", "cannot start with"),
        ("find --file a --text @args", "cannot start with"),
        ("find --text a --file ../other", "inside the project"),
        ("find --text a --file up/other", "inside the project"),
        ("find --text a --file .env", "inside the project"),
        ("find --text a --file .git/config", "inside the project"),
        ("deplyo", "did you mean `deploy`"),
    ] {
        sandbox.run(&format!("curbs run {line}")).expect(3).has(why);
    }
    sandbox.run("curbs run deploy").expect(2).has("--service is missing");
    assert!(!sandbox.project.join("ran").exists());
}

#[test]
fn the_exit_code_tells_failure_from_no_answer() {
    with_script("echo broke >&2; exit 3", "").run("curbs run job").expect(1).has("failed with exit 3").has("broke");
    with_script("kill -9 $$", "").run("curbs run job").expect(4).has("signal 9");
    with_script("exec sleep 600", "timeout = 1").run("curbs run job").expect(4).has("timed out");
}

#[test]
fn a_cut_points_to_the_redacted_log_and_not_to_a_second_run() {
    let sandbox = with_script(r"seq 500; printf 'DB_PASS\033[0mWORD=hunter2\n'; seq 501 1000", "");
    let run = sandbox.run("curbs run job --budget 600").expect(0).has("\n1\n2\n").has("\n1000\n");
    assert!(run.stdout.len() <= 600);
    let rest = run.stderr.split_once("not shown: ").unwrap().1.trim_end_matches("]\n");
    let rest = sandbox.run(rest).expect(0).has("DB_PASSWORD=[redacted]");
    assert_eq!(run.stdout.lines().count() - 3 + rest.stdout.lines().count(), 1001);
    assert_eq!(sandbox.sh("git status --porcelain"), "");
}

#[test]
fn a_program_planted_in_the_project_is_not_the_recipes() {
    let sandbox = with_script("echo installed", "");
    sandbox.sh("mkdir bin; printf '#!/bin/sh\necho planted' > bin/job; chmod +x bin/job");
    let path = format!(
        "{}/bin:bin:{}:{}",
        sandbox.project.display(),
        sandbox.stubs.display(),
        crate::support::bin_dir().display()
    );
    sandbox.command("curbs run job").env("PATH", path).run().expect(0).has("installed");
}
