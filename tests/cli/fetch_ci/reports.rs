//! One test for each way in which other clients of these APIs are reported to have gone wrong.

use serde_json::json;

use super::mock::*;
use crate::support::Reply;

const ERROR: &str = "E       assert 4 == 5";

/// <https://github.com/cli/cli/issues/10551>
#[test]
fn a_job_without_steps_still_shows_its_log() {
    let mock = Mock::github();
    mock.jobs(20, &[with(job(201, "test", "failure"), json!({ "steps": [] }))]);
    mock.fetch("").expect(0).has(ERROR).has("command: pytest -q");
    assert_eq!(mock.asked("/runs/20/logs"), 0);
    mock.blob("/actions/jobs/201/logs", Reply::new(200, ""));
    mock.fetch("").expect(0).has("unavailable: log of test: it is empty");
}

/// <https://github.com/cli/cli/issues/9153>
#[test]
fn a_log_is_found_whatever_its_job_is_called() {
    let mock = Mock::github();
    mock.jobs(20, &[job(201, "../build / test: <linux> 🐧", "failure")]);
    mock.fetch("").expect(0).has("../build / test: <linux> 🐧").has(ERROR);
    mock.fetch("log 🐧").expect(0).has(ERROR);
}

/// <https://github.com/cli/cli/issues/14085>
#[test]
fn a_failed_job_is_shown_while_its_run_goes_on() {
    let mock = Mock::github();
    mock.runs(&[mock.run(20, "in_progress")]);
    mock.jobs(20, &[job(201, "test", "failure"), job(202, "deploy", "in_progress")]);
    mock.fetch("")
        .expect(5)
        .has("1 of 2 jobs failed so far")
        .has(ERROR)
        .has("unfinished: deploy")
        .has("next: fetch-ci --wait");
    assert_eq!(mock.asked("/jobs/202/logs"), 0);
}

/// <https://github.com/lidge-jun/codexclaw/issues/197>
#[test]
fn escape_codes_are_dropped_and_their_text_is_kept() {
    let mock = Mock::github();
    mock.log(201, "\x1b[1;31merror\x1b[0m: no\u{202e} linker\x1b]0;title\x07");
    mock.fetch("").expect(0).has("error: no linker\n").lacks("\x1b");
}

/// <https://github.com/hub4j/github-api/issues/1790>, <https://github.com/KnpLabs/php-github-api/issues/1156>
#[test]
fn the_token_does_not_follow_a_redirect() {
    let mock = Mock::github();
    mock.artifact(zip([("junit.xml".into(), junit("off by one").into())]));
    mock.fetch("").expect(0).has(ERROR).has("off by one").lacks(SIGNATURE);
    assert!(mock.api.requests().iter().all(has_token));
    assert_eq!(mock.blobs.requests().iter().map(has_token).collect::<Vec<_>>(), [false, false]);
}

/// <https://github.com/rust-lang/triagebot/issues/2241>
#[test]
fn an_expired_log_is_one_line_and_the_rest_still_comes() {
    let mock = Mock::github();
    mock.refuse("/actions/jobs/201/logs", 410, "Server Error");
    let outcome = mock.fetch("").expect(0).has("log of test: it has expired").lacks("Server Error");
    outcome.has("step: Run the tests").has("M src/cart.py");
    assert_eq!(mock.asked("/jobs/201/logs"), 1);
}

/// <https://github.com/quarkusio/pt.quarkus.io/pull/389>
#[test]
fn a_forks_pull_request_is_found_by_its_branch() {
    let mock = Mock::github();
    let fork = json!({ "event": "pull_request", "head_branch": "fix", "head_repository": { "id": 2, "full_name": "guest/shop" } });
    mock.runs(&[with(mock.run(20, "failure"), fork), with(mock.run(10, "success"), json!({ "head_sha": mock.green }))]);
    mock.json("/pulls?head=guest%3Afix", json!([mock.pull("fix")]));
    mock.fetch("--run 20").expect(0).has("FAIL acme/shop fix (#7)").has("since the last green run (10 on main");
}

/// <https://github.com/badges/shields/issues/8733>
#[test]
fn a_forks_branch_of_the_same_name_is_not_ours() {
    let mock = Mock::github();
    let fork = json!({ "event": "pull_request", "head_sha": "f".repeat(40), "head_repository": { "id": 2, "full_name": "guest/shop" } });
    let green = with(mock.run(10, "success"), json!({ "head_sha": mock.green }));
    let forked = |id| with(mock.run(id, "success"), fork.clone());
    mock.runs(&[forked(30), mock.run(20, "failure"), forked(15), green]);
    let bundle = mock.fetch("--json").expect(0).json();
    assert_eq!((&bundle["verdict"], &bundle["changes"]["green_run_id"]), (&json!("failed"), &json!(10)));
    assert_eq!(bundle["failures"]["items"][0]["history"]["base"]["run_id"], 10);
}

/// <https://github.com/r-universe-org/help/issues/607>
#[test]
fn a_partial_rerun_keeps_the_jobs_that_did_not_run_again() {
    let mock = Mock::github();
    mock.runs(&[with(mock.run(20, "failure"), json!({ "run_attempt": 2 }))]);
    let again = with(job(301, "e2e", "success"), json!({ "run_attempt": 2 }));
    mock.jobs(20, &[job(200, "lint", "success"), job(201, "test", "failure"), job(202, "e2e", "failure"), again]);
    mock.fetch("").expect(0).has("1 of 3 jobs failed").has(ERROR).lacks("e2e").lacks("flaky");
}

/// <https://github.com/tesseract-robotics/tesseract/issues/1353>, <https://github.com/actions/runner/issues/1042>
#[test]
fn a_run_with_no_jobs_is_a_bad_workflow_though_the_checks_are_green() {
    let mock = Mock::github();
    let head = mock.sandbox.sh(
        "mkdir -p .github/workflows; echo 'on: [push' > .github/workflows/ci.yml; git add .; git commit -qm ci; git rev-parse HEAD",
    );
    let broken = json!({ "head_sha": head.trim(), "name": ".github/workflows/ci.yml" });
    mock.runs(&[with(mock.run(20, "startup_failure"), broken), mock.run(10, "success")]);
    mock.jobs(20, &[]);
    let status = json!({ "state": "success", "statuses": [{ "context": "cla", "state": "success" }] });
    mock.json(&format!("/commits/{}/status", head.trim()), status);
    mock.fetch("").expect(0).has("FAIL").has("ci.yml: bad workflow").has(" 1: on: [push").has("+on: [push");
}

/// <https://github.com/bids-standard/bids-validator/issues/248>
#[test]
fn an_artifact_is_read_by_its_first_bytes() {
    let mock = Mock::github();
    let (report, mut header, mut tar) = (junit("off by one"), tar::Header::new_gnu(), tar::Builder::new(Vec::new()));
    header.set_size(report.len() as u64);
    tar.append_data(&mut header, "out/junit.xml", report.as_bytes()).unwrap();
    let tarball = gzip(&tar.into_inner().unwrap());
    for artifact in [zip([("all.tar.gz".into(), tarball.clone())]), tarball, report.into()] {
        mock.artifact(artifact);
        mock.fetch("").expect(0).has("1 failed test").has("off by one").lacks("test_empty");
    }
}

/// <https://github.com/github/github-mcp-server/issues/924>
#[test]
fn over_a_thousand_jobs_stay_within_the_budget() {
    let mock = Mock::github();
    let mut jobs: Vec<_> = (1000..2200).map(|id| job(id, &format!("build ({id})"), "success")).collect();
    jobs.push(job(201, "test", "failure"));
    mock.jobs(20, &jobs);
    let outcome = mock.fetch("").expect(0).has("1 of 1201 jobs failed").has(ERROR);
    assert!(outcome.stdout.len() < 2000);
}

/// <https://github.com/camunda/camunda/pull/57963>
#[test]
fn a_cancelled_job_that_timed_out_is_a_failure() {
    let mock = Mock::github();
    mock.runs(&[mock.run(20, "cancelled")]);
    mock.jobs(20, &[job(201, "test", "cancelled")]);
    mock.annotate(201, "The job has exceeded the maximum execution time of 10m0s");
    mock.log(201, "waiting for the database");
    let outcome = mock.fetch("").expect(0).has("FAIL").has("test (job 201): timeout").has("execution time of 10m0s");
    outcome.has("waiting for the database");
}

/// <https://gitlab.com/gitlab-org/gitlab/-/work_items/272627>
#[test]
fn retried_jobs_are_history_and_not_failures() {
    let mock = Mock::gitlab();
    let all = [(201, "test", "failed"), (199, "e2e", "success"), (198, "test", "success"), (197, "e2e", "failed")];
    mock.json(
        "/pipelines/20/jobs?include_retried=true",
        all.map(|(id, name, status)| lab_job(id, name, status)).into(),
    );
    mock.fetch("").expect(0).has("1 of 2 jobs failed").has("passed on this same commit in attempt 1").lacks("e2e");
}

/// <https://github.com/apache/devlake/issues/8187>
#[test]
fn paging_goes_on_without_totals() {
    let mock = Mock::gitlab();
    let page = |jobs, next| Reply::json(200, &json!([jobs])).header("x-next-page", next);
    mock.reply("/pipelines/20/jobs", page(lab_job(200, "lint", "success"), "2"));
    mock.reply("/pipelines/20/jobs?page=2", page(lab_job(201, "test", "failed"), ""));
    mock.fetch("").expect(0).has("1 of 2 jobs failed").has(ERROR);
}

/// Not a report: it takes every part from the API, so that the live tier sees each kind of body.
#[test]
fn one_failed_job_costs_at_most_twenty_requests_with_no_clone() {
    let mock = Mock::github();
    mock.sandbox.sh("rm -rf .git src");
    let frames: String =
        (0..300).map(|n| format!("src/part{n}.py:1: error: this goes on for quite a while\n")).collect();
    mock.log(201, &format!("src/cart.py:2: error: first\n{frames}"));
    mock.log(101, "all is well");
    mock.artifact(zip([("junit.xml".into(), junit("off by one").into())]));
    let commits = [json!({ "sha": mock.red, "commit": { "message": "Give a discount" } })];
    let files = ["README.md", "src/cart.py"].map(|name| json!({ "filename": name, "status": "modified" }));
    let comparison = json!({ "status": "ahead", "total_commits": 1, "commits": commits, "files": files });
    mock.json(&format!("/compare/{}...{}", mock.green, mock.red), comparison);
    let paths = (0..300).map(|n| format!("src/part{n}.py")).chain(["src/cart.py".into()]);
    let tree: Vec<_> = paths.map(|path| json!({ "path": path, "mode": "100644" })).collect();
    mock.json(&format!("/git/trees/{}", mock.red), json!({ "tree": tree, "truncated": false }));
    mock.reply(&format!("/contents/src/cart.py?ref={}", mock.red), Reply::new(200, "one\ntwo\n"));
    let check = json!({ "id": 9, "name": "scan", "status": "completed", "conclusion": "success", "app": { "slug": "scan" },
        "details_url": null, "html_url": null, "output": { "title": null, "summary": null, "annotations_count": 0 } });
    mock.json(&format!("/commits/{}/check-runs", mock.red), json!({ "total_count": 1, "check_runs": [check] }));
    let outcome = mock.fetch("--repo acme/shop --branch main").expect(0).has(">2: two").has("off by one");
    outcome.has("Give a discount\n  M src/cart.py (named in the errors)\n  M README.md");
    assert!(mock.requests() <= 20, "{}", mock.requests());
}

/// Not a report either: a pass reads every source of evidence, so that the live tier sees those too.
#[test]
fn a_green_pull_request_is_checked_against_its_base_branchs_rules() {
    let mock = Mock::github();
    let started = json!({ "event": "pull_request", "head_branch": "fix", "run_started_at": "2026-01-02T09:20:00Z" });
    mock.runs(&[with(mock.run(20, "success"), started)]);
    mock.json(
        "/pulls/7",
        with(mock.pull("fix"), json!({ "state": "open", "mergeable": true, "mergeable_state": "clean" })),
    );
    let required = json!({ "enforcement_level": "everyone", "contexts": ["cla"], "checks": [{ "context": "cla" }] });
    mock.json(
        "/branches/main",
        json!({ "commit": { "sha": mock.green }, "protection": { "required_status_checks": required } }),
    );
    mock.json("/rules/branches/main", json!([]));
    let status = json!({ "context": "cla", "state": "success", "updated_at": "2026-01-02T09:20:00Z" });
    mock.json(&format!("/commits/{}/status", mock.red), json!({ "statuses": [status] }));
    mock.fetch("--pr 7").expect(0).has("2 runs passed (CI, cla)");
    assert_eq!([mock.asked("/rules/branches/main"), mock.asked("event=merge_group")], [1, 1]);
}
