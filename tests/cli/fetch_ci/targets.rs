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

#[test]
fn a_branch_is_looked_for_under_the_name_that_it_was_pushed_with() {
    let mock = Mock::github();
    mock.json("/pulls?head=acme%3Aann%2Ffix", json!([mock.pull("ann/fix")]));
    mock.runs(&[with(mock.run(20, "failure"), json!({ "head_branch": "ann/fix" }))]);
    let sh = |script: &str| drop(mock.sandbox.sh(script));
    // It only began on main.
    sh("git update-ref refs/remotes/origin/main HEAD~; git checkout -qb fix; git branch -qu origin/main");
    mock.fetch("").expect(4).has("no CI run for branch fix");
    sh("git update-ref refs/remotes/origin/ann/fix HEAD");
    mock.fetch("").expect(0).has("FAIL acme/shop ann/fix (#7)");
    sh("git branch -qu origin/ann/fix; git commit -q --allow-empty -m unpushed");
    mock.fetch("").expect(0).has("FAIL acme/shop ann/fix (#7)");
}

#[test]
fn a_forks_pull_request_is_found_after_each_way_of_checking_it_out() {
    let mock = Mock::github();
    let fork = json!({ "event": "pull_request", "head_repository": { "id": 2, "full_name": "guest/shop" } });
    mock.runs(&[with(mock.run(20, "failure"), fork)]);
    mock.json("/pulls?head=guest%3Amain", json!([mock.pull("main")]));
    mock.json("/pulls/7", mock.pull("main"));
    mock.sandbox.sh("git checkout -qb theirs");
    for (before, remote, merge) in [
        ("true", "https://github.com/guest/shop.git", "refs/heads/main"),
        ("true", "origin", "refs/pull/7/head"),
        ("git remote add guest git@github.com:guest/shop", "guest", "refs/heads/main"),
    ] {
        mock.sandbox
            .sh(&format!("{before}; git config branch.theirs.remote {remote}; git config branch.theirs.merge {merge}"));
        mock.fetch("").expect(0).has("FAIL acme/shop main (#7)");
    }
}

#[test]
fn an_ssh_alias_is_the_host_that_the_users_config_gives_it() {
    let mock = Mock::github();
    mock.sandbox.policy("orgs = ['github.com/acme']");
    mock.sandbox.write(
        "../.ssh/config",
        "Include conf.d/*\nHost elsewhere\n  HostName evil.test\nMatch host unsure exec true\n  HostName evil.test\n\
         Host github.com-* unsure elsewhere !github.com-not\r\n  hostname=\"GitHub.com\" # work\n",
    );
    mock.sandbox.write("../.ssh/conf.d/work", "Host work\n\tHostName ssh.github.com\n");
    for (url, exit) in [
        ("git@work:acme/shop.git", 0),
        ("git@github.com-work:acme/shop.git", 0),
        ("ssh://git@ssh.github.com:443/acme/shop.git", 0),
        ("git@work:other/shop.git", 3),
        ("https://work/acme/shop.git", 3),
        ("git@github.com-not:acme/shop.git", 3),
        ("git@elsewhere:acme/shop.git", 3),
        ("git@unsure:acme/shop.git", 3),
    ] {
        mock.sandbox.sh(&format!("git remote set-url origin {url}"));
        assert_eq!([mock.fetch("").code, mock.sandbox.run("safe-git status").code], [exit; 2], "{url}");
    }
}

#[test]
fn a_step_of_the_failed_job_names_the_step_that_failed() {
    let mock = Mock::github();
    mock.runs(&[mock.run(20, "in_progress")]);
    mock.jobs(20, &[with(job(201, "test", "failure"), json!({ "status": "in_progress", "conclusion": null }))]);
    let inside = mock.command("--wait").env("GITHUB_REPOSITORY", "acme/shop").env("GITHUB_RUN_ID", "20");
    let outcome = inside.env("GITHUB_EVENT_NAME", "push").run().expect(5).has("1 of 1 job failed so far");
    outcome.has("step: Run the tests").has("only once the job has ended");
}

#[test]
fn an_agent_that_a_comment_started_is_told_of_the_branch() {
    let mock = Mock::github();
    let own = with(mock.run(30, "in_progress"), json!({ "event": "pull_request_review_comment", "workflow_id": 9 }));
    mock.runs(&[own, mock.run(20, "failure")]);
    mock.json("/pulls/7", mock.pull("main"));
    let on_pull = json!({ "issue": { "number": 7, "pull_request": {} }, "repository": { "default_branch": "main" } });
    for (event, said) in
        [(json!({ "issue": { "number": 3 } }), "FAIL acme/shop main at"), (on_pull, "FAIL acme/shop main (#7)")]
    {
        let event = mock.sandbox.write("../event.json", event.to_string());
        let inside = mock.command("--wait").env("GITHUB_REPOSITORY", "acme/shop").env("GITHUB_RUN_ID", "30");
        inside.env("GITHUB_EVENT_NAME", "issue_comment").env("GITHUB_EVENT_PATH", event).run().expect(0).has(said);
    }
}
