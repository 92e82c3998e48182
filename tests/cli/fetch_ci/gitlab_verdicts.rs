//! A commit is green only when all the evidence about it is, on GitLab.

use serde_json::{Value, json};

use super::mock::*;
use crate::support::Reply;

const HEAD: &str = "refs/merge-requests/7/head";
const MERGE: &str = "refs/merge-requests/7/merge";

/// A pipeline of the red commit, with one job that ended as the pipeline did.
fn pipeline(mock: &Mock, id: u64, source: &str, branch: &str, status: &str) -> Value {
    mock.json(&format!("/pipelines/{id}/jobs"), json!([lab_job(id * 10, "test", status)]));
    mock.json(&format!("/pipelines/{id}/bridges"), json!([]));
    with(mock.pipeline(id, status), json!({ "source": source, "ref": branch }))
}

/// Merge request 7, from `fix` at the red commit. The first of `pipelines` is its head pipeline.
fn merge_request(mock: &Mock, pipelines: &[Value]) -> Value {
    let listed =
        json!({ "iid": 7, "state": "opened", "source_branch": "fix", "target_branch": "main", "sha": mock.red });
    let whole = with(listed.clone(), json!({ "head_pipeline": pipelines.first() }));
    mock.json("/merge_requests?source_branch=fix", json!([listed]));
    mock.json(&format!("/repository/commits/{}/merge_requests", mock.red), json!([listed]));
    mock.json("/merge_requests/7", whole.clone());
    mock.json("/merge_requests/7/pipelines", json!(pipelines));
    mock.json("/pipelines", json!(pipelines));
    whole
}

#[test]
fn a_second_pipeline_never_hides_a_red_one() {
    let mock = Mock::gitlab();
    for (of_request, source, of_branch) in
        [("failed", "push", "success"), ("failed", "external", "success"), ("success", "push", "failed")]
    {
        let head = pipeline(&mock, 11, "merge_request_event", HEAD, of_request);
        merge_request(&mock, &[head, pipeline(&mock, 12, source, "fix", of_branch)]);
        for target in ["--branch fix", "--pr 7", "--commit HEAD"] {
            mock.fetch(target).expect(0).has("FAIL acme/shop fix (#7)");
        }
    }
    for source in ["schedule", "security_orchestration_policy"] {
        let later = pipeline(&mock, 12, source, "main", "success");
        mock.json("/pipelines", json!([later, pipeline(&mock, 11, "push", "main", "failed")]));
        mock.fetch("").expect(0).has("FAIL");
    }
}

#[test]
fn sources_that_gitlab_leaves_out_of_a_status_are_left_out() {
    let mock = Mock::gitlab();
    let scan = pipeline(&mock, 12, "ondemand_dast_scan", "main", "failed");
    mock.json("/pipelines", json!([scan, pipeline(&mock, 11, "push", "main", "success")]));
    mock.json("/repository/branches/main", json!({ "commit": { "id": mock.red } }));
    mock.fetch("").expect(0).has("PASS").has("1 run passed (pipeline)");
}

#[test]
fn a_pipeline_of_merged_results_counts_only_for_the_commit_that_it_merged() {
    let mock = Mock::gitlab();
    let merged = |id: u64, status, parent: &str| {
        let sha = id.to_string().repeat(20);
        mock.json(&format!("/repository/commits/{sha}"), json!({ "id": sha, "parent_ids": ["f".repeat(40), parent] }));
        with(pipeline(&mock, id, "merge_request_event", MERGE, status), json!({ "sha": sha }))
    };
    merge_request(&mock, &[merged(11, "success", &mock.red)]);
    mock.fetch("--pr 7").expect(0).has("PASS");
    mock.refuse(&format!("/repository/commits/{}", "11".repeat(20)), 404, "404 Commit Not Found");
    mock.fetch("--pr 7").expect(4).has("could not read which commit pipeline 11 merged");

    let before = merge_request(&mock, &[merged(11, "success", &mock.green)]);
    mock.fetch("--pr 7").expect(4).has("no CI run");
    let after = with(before.clone(), json!({ "head_pipeline": merged(12, "failed", &mock.red) }));
    mock.replies("/merge_requests/7", vec![Reply::json(200, &before), Reply::json(200, &after)]);
    mock.fetch("--pr 7 --wait").expect(0).has("FAIL");
}

#[test]
fn a_green_trigger_job_does_not_hide_its_pipeline() {
    let mock = Mock::gitlab();
    mock.json("/pipelines", json!([pipeline(&mock, 11, "push", "main", "success")]));
    let child = json!({ "project_id": 2, "web_url": "https://gitlab.com/partner/api/-/pipelines/30" });
    let bridge = json!({ "downstream_pipeline": with(mock.pipeline(30, "failed"), child) });
    mock.json("/pipelines/11/bridges", json!([with(lab_job(250, "api", "success"), bridge)]));
    mock.sandbox.policy("orgs = ['gitlab.com/acme']");
    mock.fetch("").expect(0).has("FAIL").has("outside `orgs`");
    mock.refuse("/pipelines/11/bridges", 403, "403 Forbidden");
    mock.fetch("").expect(4).has("could not read the trigger jobs of pipeline 11, which takes `read_api`");
}

#[test]
fn a_tests_output_may_be_text_an_object_or_a_list() {
    let mock = Mock::gitlab();
    let cases = json!([
        { "status": "skipped", "name": "later", "system_output": { "message": "not here" } },
        { "status": "failed", "name": "one", "system_output": { "message": "only an attribute" } },
        { "status": "failed", "name": "two", "system_output": ["first failure", { "message": "second failure" }] },
    ]);
    mock.json("/pipelines/20/test_report", json!({ "test_suites": [{ "name": "test", "test_cases": cases }] }));
    mock.fetch("").expect(0).has("2 failed tests").has("only an attribute").has("second failure").lacks("not here");
}
