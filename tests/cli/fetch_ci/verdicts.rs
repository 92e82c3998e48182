//! A commit is green only when all the evidence about it is, on GitHub.

use proptest::prelude::*;
use proptest::sample::select;
use serde_json::{Value, json};

use super::mock::*;
use crate::support::Reply;

/// A run of the red commit, with one job that ended as the run did.
fn run(mock: &Mock, id: u64, workflow: &str, event: &str, conclusion: &str) -> Value {
    mock.jobs(id, &[job(id * 10, "test", conclusion)]);
    mock.annotate(id * 10, "The operation was canceled.");
    let created = format!("2026-01-02T{:02}:{:02}:00Z", id / 60, id % 60);
    let own = json!({ "name": workflow, "workflow_id": workflow.len(), "event": event, "created_at": created });
    with(mock.run(id, conclusion), own)
}

fn on(branch: &str, run: Value) -> Value {
    with(run, json!({ "head_branch": branch }))
}

/// The clone is on `fix`, whose pull request is number 7.
fn with_pull_request() -> Mock {
    let mock = Mock::github();
    mock.sandbox.sh("git checkout -qb fix");
    mock.json("/pulls?head=acme%3Afix", json!([mock.pull("fix")]));
    mock.json("/pulls/7", mock.pull("fix"));
    mock
}

fn status(mock: &Mock, context: &str, state: &str) {
    mock.json(
        &format!("/commits/{}/status", mock.red),
        json!({ "statuses": [{ "context": context, "state": state }] }),
    );
}

fn listed(runs: &[Value]) -> Reply {
    Reply::json(200, &json!({ "workflow_runs": runs }))
}

#[test]
fn only_a_run_that_did_the_work_replaces_another() {
    let mock = with_pull_request();
    for (first, second, word) in [
        ("failure", "skipped", "FAIL"),
        ("in_progress", "skipped", "RUNNING"),
        ("in_progress", "success", "RUNNING"),
        ("success", "skipped", "PASS"),
        ("failure", "cancelled", "FAIL"),
        ("cancelled", "success", "PASS"),
        ("success", "cancelled", "PASS"),
        ("failure", "success", "PASS"),
        ("success", "failure", "FAIL"),
    ] {
        let runs = [(3, "Lint", "success"), (2, "CI", second), (1, "CI", first)];
        mock.runs(&runs.map(|(id, name, conclusion)| on("fix", run(&mock, id, name, "pull_request", conclusion))));
        for target in ["", "--commit HEAD"] {
            let said = mock.fetch(target).stdout;
            assert!(said.starts_with(word), "{first}, then {second}: {said}");
        }
    }
}

#[test]
fn a_pass_that_skipped_the_failed_job_or_came_before_a_rerun_replaces_nothing() {
    let mock = Mock::github();
    let (red, green) = (run(&mock, 1, "CI", "push", "failure"), run(&mock, 2, "CI", "push", "success"));
    mock.runs(&[green.clone(), with(red.clone(), json!({ "run_started_at": "2026-01-03T00:00:00Z" }))]);
    mock.fetch("").has("FAIL");
    mock.runs(&[green, red]);
    mock.jobs(2, &[job(21, "labels", "success"), job(22, "test", "skipped")]);
    mock.fetch("").has("FAIL");
}

#[test]
fn a_timeout_after_a_pass_is_red() {
    let mock = Mock::github();
    mock.runs(&[run(&mock, 2, "CI", "push", "cancelled"), run(&mock, 1, "CI", "push", "success")]);
    mock.annotate(20, "The job has exceeded the maximum execution time of 10m0s");
    mock.fetch("").expect(0).has("FAIL").has("timeout");
}

#[test]
fn another_branchs_run_can_fail_a_commit_but_not_pass_it() {
    let mock = with_pull_request();
    let other = |conclusion| on("other", run(&mock, 2, "CI", "pull_request", conclusion));
    let own = |conclusion| on("fix", run(&mock, 1, "CI", "pull_request", conclusion));
    mock.runs(&[other("success"), own("failure")]);
    mock.fetch("--pr 7").has("FAIL acme/shop fix (#7)").has("runs/1\n");
    mock.runs(&[other("success")]);
    mock.fetch("--pr 7").expect(4).has("no CI run for pull request 7");
    mock.runs(&[other("failure"), own("success")]);
    mock.fetch("--pr 7").has("FAIL").has("ran for this commit on other");
}

#[test]
fn of_two_pull_requests_from_one_branch_neither_hides_the_other() {
    let mock = with_pull_request();
    let pull =
        |number: u64| json!({ "number": number, "head": { "ref": "fix", "sha": mock.red }, "base": { "ref": "main" } });
    let run = |id, conclusion| {
        with(run(&mock, id, "CI", "pull_request", conclusion), json!({ "pull_requests": [pull(7), pull(8)] }))
    };
    mock.runs(&[on("fix", run(2, "success")), on("fix", run(1, "failure"))]);
    mock.fetch("--pr 7").has("FAIL");
}

#[test]
fn a_page_of_runs_started_by_comments_buries_nothing() {
    let mock = Mock::github();
    let noise = |id: u64| match id % 2 {
        0 => run(&mock, id, "bot", "issue_comment", "success"),
        _ => run(&mock, id, "explain", "workflow_run", "skipped"),
    };
    let next = format!("<{}/repositories/1/actions/runs?page=2>; rel=\"next\"", mock.api.url);
    mock.reply("/actions/runs", listed(&(100..200).map(noise).collect::<Vec<_>>()).header("link", next));
    mock.reply("//repositories/1/actions/runs?page=2", listed(&[run(&mock, 1, "CI", "push", "failure")]));
    mock.fetch("").expect(0).has("FAIL").has("== CI / test");
}

#[test]
fn a_branch_whose_head_has_no_run_is_no_pass() {
    let mock = Mock::github();
    mock.runs(&[run(&mock, 1, "CI", "push", "success")]);
    mock.json("/branches/main", json!({ "commit": { "sha": "e".repeat(40) } }));
    mock.fetch("").expect(4).has("INCOMPLETE").has("the branch is at eeeeeee, which has no CI run yet");
}

#[test]
fn a_pass_names_what_it_rests_on_and_housekeeping_is_none() {
    let mock = Mock::github();
    let stale = run(&mock, 3, "stale", "schedule", "success");
    mock.runs(std::slice::from_ref(&stale));
    mock.fetch("").expect(4).has("no CI tested this commit; all that passed is stale on schedule");
    mock.runs(&[stale, run(&mock, 2, "Lint", "push", "success"), run(&mock, 1, "CI", "push", "success")]);
    status(&mock, "jenkins", "success");
    mock.fetch("").expect(0).has("4 runs passed (Lint, CI, stale on schedule, jenkins)");
}

#[test]
fn conflicts_are_named_and_a_labeler_is_no_pass() {
    let mock = with_pull_request();
    mock.runs(&[on("fix", run(&mock, 1, "labeler", "pull_request_target", "success"))]);
    mock.fetch("").expect(4).has("labeler on pull_request_target");
    mock.json("/pulls/7", with(mock.pull("fix"), json!({ "mergeable": false, "mergeable_state": "dirty" })));
    mock.fetch("--wait")
        .expect(4)
        .has("INCOMPLETE")
        .has("has conflicts, so its CI has not run")
        .has("next: merge or rebase");
    mock.runs(&[]);
    mock.fetch("").expect(4).has("has conflicts");
    mock.runs(&[on("fix", run(&mock, 2, "CI", "pull_request", "success"))]);
    mock.fetch("").expect(0).has("PASS").has("the pull request has conflicts");
}

#[test]
fn a_required_check_must_have_reported() {
    let mock = with_pull_request();
    mock.runs(&[on("fix", run(&mock, 1, "CI", "pull_request", "success"))]);
    let protection = json!({ "required_status_checks": { "enforcement_level": "everyone", "contexts": ["jenkins"] } });
    mock.json("/branches/main", json!({ "protection": protection }));
    mock.fetch("").expect(4).has("the required check jenkins has not reported");
    status(&mock, "jenkins", "success");
    mock.fetch("").expect(0).has("PASS");
    let rule =
        json!({ "type": "required_status_checks", "parameters": { "required_status_checks": [{ "context": "e2e" }] } });
    mock.json("/rules/branches/main", json!([rule]));
    mock.fetch("").expect(4).has("the required check e2e has not reported");
}

#[test]
fn a_failure_in_the_merge_queue_is_the_pull_requests() {
    let mock = with_pull_request();
    let own = on("fix", run(&mock, 5, "CI", "pull_request", "success"));
    let queued = |id, number: u64| {
        let branch = format!("gh-readonly-queue/main/pr-{number}-{}", mock.green);
        with(on(&branch, run(&mock, id, "CI", "merge_group", "failure")), json!({ "head_sha": "d".repeat(40) }))
    };
    // One is another pull request's, and one came before this commit.
    mock.runs(&[queued(6, 70), own.clone(), queued(4, 7)]);
    mock.fetch("").expect(0).has("PASS");
    mock.runs(&[queued(6, 7), own]);
    mock.fetch("").expect(0).has("FAIL acme/shop fix (#7)").has("ran for the merge queue");
}

#[test]
fn what_cannot_be_read_is_no_pass_in_any_form() {
    let mock = Mock::github();
    mock.runs(&[mock.run(20, "success")]);
    let route = format!("/commits/{}/check-runs", mock.red);
    mock.refuse(&route, 403, "Resource not accessible by personal access token");
    mock.fetch("").expect(4).has("INCOMPLETE").has("could not read check runs, which takes `checks: read`");
    assert_eq!(mock.fetch("--json").expect(4).json()["verdict"], "incomplete");
    mock.sandbox.run("curbs brief").has("INCOMPLETE").lacks("PASS");
    mock.refuse(&route, 502, "Bad Gateway");
    mock.fetch("").expect(4).has("answered 502");
    mock.reply(&route, refusal(429, "slow down").header("retry-after", "3600"));
    mock.fetch("").expect(4).has("rate limit");
}

#[test]
fn waiting_goes_past_a_bots_status() {
    let mock = with_pull_request();
    status(&mock, "license/cla", "success");
    mock.runs(&[]);
    mock.fetch("--wait --timeout 1").expect(5).has("no CI run has started yet");
    let red = on("fix", run(&mock, 1, "CI", "pull_request", "failure"));
    mock.replies(&format!("/actions/runs?head_sha={}", mock.red), vec![listed(&[]), listed(&[red])]);
    mock.fetch("--wait").expect(0).has("FAIL");
}

const CONCLUSIONS: [&str; 7] = ["success", "success", "success", "skipped", "failure", "cancelled", "in_progress"];

proptest! {
    #![proptest_config(crate::support::seeded::config(18, 24))]

    /// The unit tests try far more histories on the decision alone.
    #[test]
    fn the_command_never_passes_work_that_is_red_unfinished_or_unread(
        history in prop::collection::vec(
            (select(&["push", "pull_request"][..]), select(&["fix", "fix", "other"][..]), select(&CONCLUSIONS[..])),
            1..5,
        ),
        is_unread in prop::bool::weighted(0.15),
    ) {
        let mock = with_pull_request();
        let runs = (1..).zip(&history).map(|(id, (event, branch, end))| on(branch, run(&mock, id, "CI", event, end)));
        mock.runs(&runs.collect::<Vec<_>>());
        if is_unread {
            mock.refuse(&format!("/commits/{}/status", mock.red), 403, "Resource not accessible");
        }
        let is_left_red = |(index, (event, branch, end)): (usize, &(&str, &str, &str))| {
            *end == "in_progress" || (*end == "failure" && !history[index..].contains(&(event, branch, "success")))
        };
        let said = mock.fetch("").stdout;
        if is_unread || history.iter().enumerate().any(is_left_red) {
            prop_assert!(!said.starts_with("PASS"), "{}", said);
        } else if history.iter().all(|run| run.2 == "success") && history.iter().any(|run| run.1 == "fix") {
            prop_assert!(said.starts_with("PASS"), "{}", said);
        }
    }
}
