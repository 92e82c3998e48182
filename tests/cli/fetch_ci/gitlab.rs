//! What is particular to GitLab.

use serde_json::json;

use super::mock::*;
use crate::support::Reply;

#[test]
fn a_failed_pipeline_has_its_tests_log_source_and_changes() {
    let mock = Mock::gitlab();
    let case = json!({ "status": "failed", "name": "test_total", "classname": "cart", "system_output": "assert 4 == 5",
        "recent_failures": { "count": 3, "base_branch": "main" } });
    mock.json("/pipelines/20/test_report", json!({ "test_suites": [{ "name": "test", "test_cases": [case] }] }));
    let docs = with(lab_job(202, "docs", "failed"), json!({ "allow_failure": true }));
    mock.json("/pipelines/20/jobs", json!([lab_job(201, "test", "failed"), docs]));
    insta::assert_snapshot!("gitlab", mock.fetch("").expect(0).stdout);
    assert!(mock.requests() <= 20);
    assert!(mock.api.requests().iter().all(|request| request.header("private-token") == Some(TOKEN)));
}

#[test]
fn a_downstream_pipeline_is_followed_within_orgs() {
    let mock = Mock::gitlab();
    let elsewhere = json!({ "project_id": 2, "web_url": "https://gitlab.com/partner/api/-/pipelines/30" });
    let bridge = json!({ "downstream_pipeline": with(mock.pipeline(30, "failed"), elsewhere) });
    mock.refuse("/pipelines/20/bridges", 404, "404 Not Found");
    mock.json("/pipelines/20/trigger_jobs", json!([with(lab_job(250, "api", "failed"), bridge)]));
    mock.json("/pipelines/20/jobs", json!([]));
    mock.json("//api/v4/projects/2/pipelines/30/jobs", json!([lab_job(301, "contract", "failed")]));
    mock.reply("//api/v4/projects/2/jobs/301/trace", Reply::new(200, trace("error: the contract changed")));

    mock.sandbox.policy("orgs = ['gitlab.com/acme']");
    mock.fetch("").expect(0).has("outside `orgs`");
    assert_eq!(mock.asked("/projects/2/"), 0);
    mock.sandbox.policy("");
    mock.fetch("").expect(0).has("== api / contract (job 301)").has("the contract changed").lacks("bad workflow");
}

#[test]
fn a_merge_request_is_found_by_branch_and_by_url() {
    let mock = Mock::gitlab();
    let request = json!({ "iid": 8, "source_branch": "fix", "target_branch": "main" });
    let pipeline = with(mock.pipeline(20, "failed"), json!({ "ref": "refs/merge-requests/8/head" }));
    mock.json("/merge_requests?source_branch=fix", json!([request]));
    mock.json("/merge_requests/8", request);
    mock.json("/merge_requests/8/pipelines", json!([pipeline]));
    mock.json("/pipelines/20", pipeline);
    mock.json("/jobs/201", lab_job(201, "test", "failed"));
    for target in ["--branch fix", "https://gitlab.com/acme/shop/-/merge_requests/8", "--run 20", "--job 201"] {
        mock.fetch(target).expect(0).has("FAIL acme/shop fix (#8)").has("assert 4 == 5");
    }
}

#[test]
fn reasons_and_bad_config_are_named() {
    let mock = Mock::gitlab();
    for (reason, kind) in [
        ("job_execution_timeout", "timeout"),
        ("runner_system_failure", "lost runner"),
        ("a_new_reason", "infrastructure"),
    ] {
        mock.json(
            "/pipelines/20/jobs",
            json!([with(lab_job(201, "test", "failed"), json!({ "failure_reason": reason }))]),
        );
        mock.fetch("").expect(0).has(&format!("(job 201): {kind}")).has(reason);
    }
    mock.json("/pipelines/20/jobs", json!([]));
    mock.json(
        "/pipelines/20",
        with(mock.pipeline(20, "failed"), json!({ "yaml_errors": "jobs:test config is invalid" })),
    );
    mock.fetch("").expect(0).has("bad workflow").has("jobs:test config is invalid");
}

#[test]
fn inside_a_pipeline_the_job_token_is_not_enough() {
    let mock = Mock::gitlab();
    let inside = || mock.command("").env("CI_PROJECT_PATH", "acme/shop").env("CI_PIPELINE_ID", "20");
    inside().run().expect(0).has("assert 4 == 5");
    assert_eq!(mock.asked("/merge_requests"), 0);
    mock.refuse("/pipelines/20", 401, "401 Unauthorized");
    inside().env("GITLAB_TOKEN", "").run().expect(4).has("CI_JOB_TOKEN cannot read pipelines");
}
