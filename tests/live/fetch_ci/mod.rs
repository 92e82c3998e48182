//! The mock of GitHub against GitHub's own description of its API, and the action against actionlint.

#[path = "../../cli/fetch_ci/gitlab_api.rs"]
mod gitlab_api;
#[path = "../../cli/fetch_ci/mock.rs"]
mod mock;
#[path = "../../cli/fetch_ci/reports.rs"]
mod reports;

use serde_json::{Value, json};

use crate::counterpart;
use crate::support::{Outcome, Reply, Sandbox, Server};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn ask_description(question: &str, input: &Value) -> Outcome {
    let script = format!("{ROOT}/tests/live/fetch_ci/openapi.js");
    let sandbox = Sandbox::new();
    let node = sandbox.command("node").args([&script, question]).env("NODE_PATH", counterpart("openapi/node_modules"));
    node.stdin(input.to_string()).run()
}

/// The mock calls this with every request that it answered.
fn check_against_description(exchanges: &[Value]) {
    ask_description("check", &exchanges.into()).expect(0);
}

#[test]
fn the_check_catches_wrong_requests_and_bodies() {
    let exchange = |target: &str, body| json!({ "target": format!("/repos/a/b{target}"), "status": 200, "body": body });
    let wrong = json!([
        exchange("/actions/jobs/1", json!({ "id": "one", "colour": "red" })),
        exchange("/actions/runs?sort=id", json!({})),
        exchange("/actions/pipelines", json!({})),
    ]);
    ask_description("check", &wrong)
        .expect(1)
        .has("must be integer")
        .has("colour")
        .has("parameter sort")
        .has("no such path");
}

#[test]
fn the_descriptions_own_examples_are_understood() {
    let mock = mock::Mock::github();
    let routes = [
        ("/pulls/7", "/pulls/7"),
        ("/actions/runs/20", "/actions/runs/20"),
        ("/check-runs/201/annotations", "/check-runs/201/annotations"),
        ("/commits/{red}/check-runs", "/commits/x/check-runs"),
        ("/commits/{red}/status", "/commits/x/status"),
        ("/actions/runs/20/artifacts", "/actions/runs/20/artifacts"),
        ("/actions/runs/10/jobs", "/actions/runs/10/jobs"),
    ];
    let examples = ask_description("examples", &routes.map(|(_, path)| format!("/repos/a/b{path}")).into());
    let examples = examples.expect(0).json();
    for ((route, _), example) in routes.iter().zip(examples.as_array().unwrap()) {
        mock.reply(&route.replace("{red}", &mock.red), Reply::json(200, example));
    }
    mock.fetch("")
        .expect(0)
        .has("assert 4 == 5")
        .has("did not run on main")
        .has("artifact Test output")
        .lacks("unexpected");
    mock.fetch("--run 20").expect(5).has(examples[1]["html_url"].as_str().unwrap());
    mock.fetch("--pr 7").expect(4).has("no CI run for pull request 7");
    // The examples do not all keep to their own schemas.
    std::mem::forget(mock);
}

/// The first block of that language in the manual.
fn block(language: &str) -> String {
    let manual = std::fs::read_to_string(format!("{ROOT}/docs/fetch-ci.md")).unwrap();
    manual.split_once(&format!("```{language}\n")).unwrap().1.split_once("```").unwrap().0.to_owned()
}

#[test]
fn actionlint_accepts_the_action_and_the_manuals_workflow() {
    let sandbox = Sandbox::repository();
    let action = std::fs::read_to_string(format!("{ROOT}/action.yml")).unwrap();
    sandbox.write("action.yml", &action);
    sandbox.write(".github/workflows/manual.yml", block("yaml").replace("OWNER/curbs@COMMIT", "./"));
    // actionlint reads an action's metadata but not its steps, so they are linted as a workflow's too.
    let (head, steps) = action.split_once("  steps:\n").unwrap();
    let inputs = head.split_once("inputs:\n").unwrap().1.split_once("outputs:").unwrap().0;
    let inputs =
        inputs.lines().filter(|line| line.ends_with(':')).map(|name| format!("    {name} {{ type: string }}\n"));
    let job = format!("jobs:\n action:\n  runs-on: ubuntu-latest\n  steps:\n{steps}");
    sandbox.write(
        ".github/workflows/steps.yml",
        format!("on:\n  workflow_call:\n    inputs:\n{}{job}", inputs.collect::<String>()),
    );
    let actionlint = sandbox.command(counterpart("lint/conda/bin/actionlint").to_str().unwrap());
    actionlint.args(["-shellcheck"]).args([counterpart("lint/conda/bin/shellcheck")]).run().expect(0);
}

#[test]
fn the_actions_script_writes_the_bundle_of_an_unfinished_run() {
    let mock = mock::Mock::github();
    mock.runs(&[mock.run(20, "in_progress")]);
    let action = std::fs::read_to_string(format!("{ROOT}/action.yml")).unwrap();
    let script = action.rsplit_once("run: |\n").unwrap().1;
    let step = mock.prepare(mock.sandbox.command("bash -eo pipefail -c").args([script]));
    let step = step.env("GITHUB_REPOSITORY", "acme/shop").env("GITHUB_RUN_ID", "20").env("GITHUB_OUTPUT", "outputs");
    step.env("OUT", "ci-report").env("BUDGET", "16000").env("TARGET", "").run().expect(0);
    assert!(mock.sandbox.read("ci-report/bundle.md").contains("assert 4 == 5"));
    assert_eq!(mock.sandbox.read("outputs"), "bundle=ci-report/bundle.md\n");
}

/// Runs the action's first step, with no fetch-ci on `PATH`.
fn find_step(sandbox: &Sandbox, archive: &str, sha256: &str) -> Outcome {
    let action = std::fs::read_to_string(format!("{ROOT}/action.yml")).unwrap();
    let script = action.split_once("run: |\n").unwrap().1.split_once("    - name:").unwrap().0;
    let step = sandbox.command("bash -eo pipefail -c").args([script]).env("PATH", "/usr/bin:/bin");
    let step = step.env("RUNNER_TEMP", &sandbox.home).env("RUNNER_OS", "Linux").env("RUNNER_ARCH", "X64");
    let step = step.env("GITHUB_PATH", sandbox.home.join("path")).env("GITHUB_OUTPUT", sandbox.home.join("outputs"));
    step.env("GITHUB_ACTION_PATH", &sandbox.project).env("ARCHIVE", archive).env("SHA256", sha256).run()
}

#[test]
fn the_action_takes_an_archive_only_with_its_checksum() {
    let sandbox = Sandbox::new();
    sandbox.write("curbs-1.0.0-platform/bin/fetch-ci", "the program");
    let sha256 = sandbox.sh("tar -czf archive.tar.gz curbs-*; sha256sum archive.tar.gz | head -c 64");
    let bytes = std::fs::read(sandbox.project.join("archive.tar.gz")).unwrap();
    let server = Server::start(move |_| Reply::new(200, bytes.clone()));

    find_step(&sandbox, &server.url, "").expect(1).has("Give both");
    find_step(&sandbox, "", &sha256).expect(1).has("Give both");
    find_step(&sandbox, &server.url, &"0".repeat(64)).expect(1).has("does not have the checksum");
    assert!(!sandbox.home.join("curbs/bin").exists() && !sandbox.home.join("path").exists());

    find_step(&sandbox, &server.url, &sha256).expect(0);
    assert_eq!(sandbox.read(format!("{}/fetch-ci", sandbox.read("../path").trim_end())), "the program");
    assert!(!sandbox.home.join("outputs").exists(), "a key would start a build");
}

#[test]
fn the_actions_cache_key_follows_its_source() {
    let sandbox = Sandbox::new();
    sandbox.sh("mkdir bins catalogue policies shared; touch Cargo.toml Cargo.lock build.rs shared/lib.rs");
    for edit in ["true", "touch README.md", "echo edited > shared/lib.rs"] {
        sandbox.sh(edit);
        find_step(&sandbox, "", "").expect(0);
    }
    let outputs = sandbox.read("../outputs");
    let keys: Vec<_> = outputs.lines().collect();
    assert!(keys[0].starts_with("key=curbs-fetch-ci-Linux-X64-"), "{outputs}");
    assert!(keys[0] == keys[1] && keys[1] != keys[2], "{outputs}");
}
