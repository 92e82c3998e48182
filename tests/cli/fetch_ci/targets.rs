//! Which run is meant, and on which host.

use serde_json::json;

use super::mock::*;

#[test]
fn every_kind_of_target_leads_to_the_run() {
    let mock = Mock::github();
    mock.json("/actions/jobs/201", job(201, "test", "failure"));
    mock.json("/pulls/7", mock.pull("main"));
    for target in [
        "https://github.com/acme/shop/actions/runs/20",
        "https://github.com/acme/shop/actions/runs/20/job/201",
        "https://github.com/acme/shop/pull/7",
        "--pr 7 --repo github.com/acme/shop",
        "--commit HEAD",
        "--branch main --repo acme/shop",
    ] {
        mock.fetch(target).expect(0).has("== CI / test (job 201)");
    }
}

#[test]
fn what_cannot_be_found_says_why() {
    let mock = Mock::github();
    mock.fetch("--branch other").expect(4).has("no CI run for branch other");
    mock.fetch("--run 99").expect(4).has("cannot read run 99 of acme/shop").has("`actions: read`");
    mock.command("--run 99").env("GH_TOKEN", "").run().expect(4).has("no token was found: set GH_TOKEN");
    mock.fetch("20").expect(2).has("--run");
    mock.fetch("--run 20 --pr 7").expect(2);
    mock.json("/actions/runs", json!({}));
    mock.fetch("").expect(4).has("unexpected answer");
}

#[test]
fn an_api_out_of_reach_is_named_with_a_hint() {
    let closed = std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    let mock = Mock::github();
    let run = mock.command("").env("GITHUB_API_URL", format!("http://{closed}")).run();
    run.expect(4).has(&format!("cannot reach {closed}: Connection refused")).has("hint: check the network");
}

#[test]
fn a_forks_clone_finds_its_pull_request_upstream() {
    let mock = Mock::github();
    mock.sandbox
        .sh("git remote rename origin upstream; git remote add origin git@github.com:guest/shop; git checkout -qb fix");
    mock.json("/pulls?head=guest%3Afix", json!([mock.pull("fix")]));
    mock.fetch("").expect(0).has("FAIL acme/shop fix (#7)");
}

#[test]
fn inside_actions_the_observed_run_and_attempt_are_meant() {
    let mock = Mock::github();
    let event = mock.sandbox.write("../event.json", r#"{"workflow_run": {"id": 20, "run_attempt": 1}}"#);
    mock.json("/actions/runs/20/attempts/1", mock.run(20, "failure"));
    mock.jobs(20, &[job(201, "test", "failure"), with(job(301, "test", "success"), json!({ "run_attempt": 2 }))]);
    let inside = mock.command("").env("GITHUB_REPOSITORY", "acme/shop").env("GITHUB_RUN_ID", "99");
    let outcome = inside.env("GITHUB_EVENT_NAME", "workflow_run").env("GITHUB_EVENT_PATH", event).run();
    outcome.expect(0).has("(job 201)").has("passed on this same commit in attempt 2");
}

#[test]
fn a_job_does_not_wait_for_itself() {
    let mock = Mock::github();
    mock.runs(&[mock.run(20, "in_progress")]);
    mock.jobs(20, &[job(201, "test", "failure"), job(202, "triage", "in_progress")]);
    mock.command("--wait")
        .env("GITHUB_REPOSITORY", "acme/shop")
        .env("GITHUB_RUN_ID", "20")
        .run()
        .expect(5)
        .has("(job 201)");
}

#[test]
fn a_host_in_the_policy_gets_its_own_token_or_the_one_from_gh() {
    let mock = Mock::github();
    mock.sandbox
        .policy(&format!("[[ci.hosts]]\nhost = 'git.acme.test'\nprovider = 'github'\napi = '{}'", mock.api.url));
    mock.sandbox.stub("gh", r#"echo "stored-for-$4$GH_TOKEN""#);
    let sent = |enterprise: &str| {
        let command = mock.command("https://git.acme.test/acme/shop/actions/runs/20");
        command.env("GH_ENTERPRISE_TOKEN", enterprise).run().expect(0);
        mock.api.requests().last().unwrap().header("authorization").unwrap().to_owned()
    };
    assert_eq!(sent("for-the-server"), "Bearer for-the-server");
    assert_eq!(sent(""), "Bearer stored-for-git.acme.test");
}

#[test]
fn a_proxy_is_used() {
    let mock = Mock::github();
    let proxy = crate::support::Server::start(|_| refusal(403, "not through here"));
    mock.command("--run 20").env("HTTP_PROXY", &proxy.url).run().expect(4);
    assert_eq!((proxy.requests().len(), mock.requests()), (1, 0));
    mock.command("--run 20").env("HTTP_PROXY", &proxy.url).env("NO_PROXY", "127.0.0.1").run().expect(0);
}
