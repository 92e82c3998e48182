//! What the bundle says of each kind of run, and how it keeps to its budget.

use serde_json::json;

use super::mock::*;
use crate::support::Reply;

#[test]
fn the_manual_shows_what_is_printed() {
    let mock = Mock::github();
    mock.sandbox.check_examples("ci-red", |run| mock.prepare(run));
    assert_eq!(mock.asked("/compare/") + mock.asked("/contents/"), 0, "the clone has both commits");
}

#[test]
fn each_format_has_its_snapshot() {
    let mock = Mock::github();
    mock.artifact(zip([("junit.xml".into(), junit("assert 4 == 5").into())]));
    insta::assert_snapshot!("text", mock.fetch("--out report").expect(0).stdout);
    insta::assert_snapshot!("markdown", mock.sandbox.read("report/bundle.md"));
    insta::assert_snapshot!("json", format!("{:#}", mock.fetch("--json").expect(0).json()));
    assert!(mock.sandbox.read("report/bundle.json").contains(r#""path":"logs/job-201.log""#));
    assert!(mock.sandbox.read("report/logs/job-201.log").contains("Cleaning up orphan processes"));
}

#[test]
fn green_is_one_line_that_says_when_head_is_elsewhere() {
    let mock = Mock::github();
    mock.runs(&[with(mock.run(10, "success"), json!({ "head_sha": mock.green }))]);
    let outcome = mock.fetch("--run 10").expect(0).has("PASS acme/shop main").has("local HEAD is another commit");
    assert_eq!((outcome.all().lines().count(), mock.requests()), (1, 1));
}

#[test]
fn an_outside_check_makes_a_green_run_red_and_a_pending_one_holds_it() {
    let mock = Mock::github();
    mock.runs(&[mock.run(20, "success")]);
    let url = format!("{}/build/4", mock.blobs.url);
    for (state, exit, said) in [("error", 0, "== jenkins: outside check"), ("pending", 5, "unfinished: jenkins")] {
        let status = json!({ "context": "jenkins", "state": state, "description": "build 4", "target_url": url });
        mock.json(&format!("/commits/{}/status", mock.red), json!({ "statuses": [status] }));
        mock.fetch("").expect(exit).has(said).lacks("PASS");
    }
    assert!(mock.blobs.requests().is_empty());
}

#[test]
fn each_kind_of_failure_is_named() {
    let mock = Mock::github();
    for (conclusion, annotation, verdict, kind) in [
        ("failure", "The action 'Run the tests' has timed out after 5 minutes.", "failed", "timeout"),
        ("failure", "The hosted runner lost communication with the server.", "failed", "lost_runner"),
        ("cancelled", "Canceling since a higher priority waiting request for ci exists", "cancelled", "superseded"),
        ("cancelled", "The run was canceled by @someone.", "cancelled", "cancelled"),
    ] {
        mock.runs(&[mock.run(20, conclusion)]);
        mock.jobs(20, &[job(201, "test", conclusion)]);
        mock.annotate(201, annotation);
        let bundle = mock.fetch("--json").expect(0).json();
        assert_eq!([&bundle["verdict"], &bundle["failures"]["items"][0]["kind"]], [verdict, kind]);
    }
    mock.jobs(20, &[]);
    for (conclusion, exit) in [("action_required", 0), ("waiting", 5)] {
        mock.runs(&[mock.run(20, conclusion)]);
        mock.fetch("--wait").expect(exit).has("WAITING").has("== CI: awaiting approval");
    }
}

#[test]
fn a_script_that_prints_a_runners_phrase_is_still_a_script() {
    let mock = Mock::github();
    mock.log(201, "FAILED: expected 'The runner has received a shutdown signal.'");
    mock.fetch("").has("(script failure)");
}

#[test]
fn jobs_that_fail_fast_stopped_are_not_blamed() {
    let mock = Mock::github();
    let mut jobs: Vec<_> = (300..555).map(|id| job(id, &format!("test ({id})"), "cancelled")).collect();
    jobs.push(job(201, "test (linux)", "failure"));
    mock.jobs(20, &jobs);
    mock.annotate(300, r#"The strategy configuration was canceled because "test.linux" failed"#);
    let bundle = mock.fetch("--json").expect(0).json();
    assert_eq!([&bundle["failures"]["total"], &bundle["not_blamed"]["total"]], [1, 255]);
    assert!(mock.requests() <= 20, "{}", mock.requests());
}

#[test]
fn a_matrix_of_256_is_merged_by_cause_within_any_budget() {
    let mock = Mock::github();
    // The last jobs have names of their own, and get no log read.
    let family = |id| if id < 530 { "test".to_owned() } else { format!("only {id} here") };
    mock.jobs(20, &(300..556).map(|id| job(id, &format!("{} ({id})", family(id)), "failure")).collect::<Vec<_>>());
    for id in 300..556 {
        let error = if id < 530 { "KeyError: 'price'" } else { "ImportError: no module named cart" };
        mock.log(id, &format!("{}{error}\n1 failed in 0.{id}s", "  a frame of some stack\n".repeat(200)));
        mock.annotate(id, "Process completed with exit code 1.");
    }
    for (flags, budget) in [("", 16_000), ("--json", 16_000), ("--budget 3000", 3000)] {
        let outcome = mock.fetch(flags).expect(0).has("256 of 256 jobs failed").has("KeyError").has("ImportError");
        assert!(outcome.stdout.len() <= budget);
        if flags == "--json" {
            let failures = &outcome.json()["failures"];
            let counted = |cause: usize, key: &str| failures["items"][cause][key]["total"].as_u64().unwrap();
            assert_eq!(failures["total"], 2);
            assert_eq!((0..2).map(|n| counted(n, "jobs") + counted(n, "unread_jobs")).sum::<u64>(), 256);
        }
    }
    assert!(mock.requests() < 3 * 70);
}

#[test]
fn an_error_in_a_step_that_may_fail_is_not_the_cause() {
    let mock = Mock::github();
    let decoy = "##[group]Run optional\n##[endgroup]\nerror: decoy\n##[error]Process completed with exit code 2.";
    mock.blob("/actions/jobs/201/logs", Reply::new(200, actions_log(decoy, PYTEST)));
    mock.fetch("").expect(0).has("command: pytest -q").lacks("decoy");
}

#[test]
fn source_is_that_of_the_merge_that_was_tested() {
    let mock = Mock::github();
    let merge = "ab".repeat(20);
    let checkout = format!("HEAD is now at abababa Merge {} into {}\n{merge}", mock.red, mock.green);
    mock.blob("/actions/jobs/201/logs", Reply::new(200, actions_log(&checkout, PYTEST)));
    mock.sandbox.write("src/cart.py", "edited\nsince\n");
    mock.fetch("").has(">2:     return sum(prices) - 1").has("source is from the head");
    mock.reply(&format!("/contents/src/cart.py?ref={merge}"), Reply::new(200, "import os\nmerged = 1\n"));
    mock.fetch("").has("source src/cart.py:2 at abababa").has(">2: merged = 1");
}

#[test]
fn history_tells_a_flake_and_a_broken_base() {
    let mock = Mock::github();
    let on_fix = |id, conclusion| with(mock.run(id, conclusion), json!({ "head_branch": "fix" }));
    mock.runs(&[
        on_fix(20, "failure"),
        on_fix(12, "success"),
        with(mock.run(10, "failure"), json!({ "head_sha": mock.green })),
    ]);
    mock.jobs(12, &[job(121, "test", "success")]);
    mock.jobs(10, &[job(101, "test", "failure")]);
    mock.fetch("--branch fix").has("passed on this same commit in run 12").has("also fails on main (run 10");
}

#[test]
fn with_two_workflows_each_line_of_history_names_its_own() {
    let mock = Mock::github();
    let lint = with(mock.run(21, "success"), json!({ "name": "Lint", "workflow_id": 6 }));
    mock.runs(&[lint, mock.run(20, "failure"), with(mock.run(10, "success"), json!({ "head_sha": mock.green }))]);
    mock.fetch("").has("history of CI: passes on main").has("since the last green run of CI (10");
}

#[test]
fn known_tests_come_first_with_a_short_excerpt_and_the_command_that_runs_them() {
    let mock = Mock::github();
    let names = ["test_total", "test_empty", "test_tax"];
    let source: String = (0..40).map(|n| format!("        price_{n} = look_up(item_{n}, currency)\n")).collect();
    let traces = names
        .map(|name| format!("____ {name} ____\n{source}E   assert 4 == 5\ntests/test_cart.py:9: AssertionError\n"));
    let summary = names.map(|name| format!("FAILED tests/test_cart.py::{name} - assert 4 == 5\n"));
    mock.log(201, &(traces.concat() + &summary.concat()));
    let case =
        |name| format!("<testcase classname='tests.test_cart' name='{name}'><failure message='no {name}'/></testcase>");
    mock.artifact(format!("<testsuite>{}</testsuite>", names.map(case).concat()).into());
    let ids = names.map(|name| format!("tests/test_cart.py::{name}")).join(" ");
    let outcome =
        mock.fetch("").expect(0).has("script failure\n3 failed tests:").has(&format!("reproduce: quiet-test {ids}\n"));
    assert!(outcome.stdout.len() < 1600, "{}", outcome.stdout);
    mock.fetch("--budget 0").has("price_20 = look_up");
}

#[test]
fn the_green_log_sets_aside_errors_that_are_always_there() {
    let mock = Mock::github();
    let word = |n: usize| format!("{}{}", char::from(b'a' + (n % 26) as u8), char::from(b'a' + (n / 26) as u8));
    let usual = |from: usize| {
        (from..from + 150).map(|n| format!("error: probe {} is off, as usual\n", word(n))).collect::<String>()
    };
    mock.log(201, &format!("{}the schema has drifted\n{}", usual(0), usual(150)));
    mock.fetch("--budget 3000").lacks("drifted");
    mock.log(101, &(usual(0) + &usual(150)));
    mock.fetch("--budget 3000").has("the schema has drifted");
}

#[test]
fn parts_that_are_forbidden_take_a_line_each() {
    let mock = Mock::github();
    for route in ["/check-runs/201/annotations", "/actions/runs/20/artifacts", "/actions/workflows/5/runs", "/pulls"] {
        mock.reply(
            route,
            refusal(403, "Resource not accessible").header("x-accepted-github-permissions", "checks=read"),
        );
    }
    let outcome = mock.fetch("").expect(0).has("assert 4 == 5").has("the token needs checks=read");
    let outcome = outcome.has("incomplete: could not read pull requests");
    assert_eq!(outcome.stdout.matches("unavailable: ").count(), 3, "{}", outcome.stdout);
}

#[test]
fn waiting_polls_with_etags_until_the_end_or_the_timeout() {
    let mock = Mock::github();
    let running = Reply::json(200, &mock.run(20, "in_progress")).header("etag", "\"one\"");
    mock.replies(
        "/actions/runs/20",
        vec![running.clone(), Reply::new(304, ""), Reply::json(200, &mock.run(20, "failure"))],
    );
    mock.fetch("--run 20 --wait").expect(0).has("FAIL");
    let second_poll = mock.api.requests().into_iter().filter(|request| request.path().ends_with("/runs/20")).nth(1);
    assert_eq!(second_poll.unwrap().header("if-none-match"), Some("\"one\""));
    mock.reply("/actions/runs/20", running);
    mock.fetch("--run 20 --wait --timeout 1").expect(5).has("RUNNING");
}

#[test]
fn waiting_after_a_push_does_not_report_the_commit_before() {
    let mock = Mock::github();
    mock.sandbox.sh("git update-ref refs/remotes/origin/main HEAD");
    let listed = |run| Reply::json(200, &json!({ "workflow_runs": [run] }));
    let before = with(mock.run(10, "success"), json!({ "head_sha": mock.green }));
    mock.replies("/actions/runs", vec![listed(before), listed(mock.run(20, "failure"))]);
    mock.fetch("--wait").expect(0).has("FAIL");
}

#[test]
fn retries_honour_rate_limits_up_to_a_deadline() {
    let mock = Mock::github();
    let slow_down = refusal(429, "slow down").header("retry-after", "1");
    mock.replies("/actions/runs/20", vec![refusal(502, ""), slow_down, Reply::json(200, &mock.run(20, "failure"))]);
    let began = std::time::Instant::now();
    mock.fetch("--run 20").expect(0).has("FAIL");
    assert!(began.elapsed().as_secs() >= 1);

    let spent = refusal(403, "API rate limit exceeded").header("x-ratelimit-remaining", "0");
    mock.reply("/actions/runs/21", spent.header("x-ratelimit-reset", "99999999999"));
    mock.fetch("--run 21").expect(4).has("rate limit");
    assert_eq!(mock.asked("/runs/21"), 1);
}
