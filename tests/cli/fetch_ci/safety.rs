//! Ways to make fetch-ci leak a token, show a secret, write elsewhere or pass on a log's commands.

use serde_json::json;

use super::mock::*;
use crate::support::Reply;

#[test]
fn no_argument_remote_or_project_file_adds_a_host() {
    let mock = Mock::github();
    let other = &mock.blobs.url;
    mock.fetch(&format!("{other}/acme/shop/actions/runs/20")).expect(3).has("not a trusted CI host");
    mock.fetch(&format!("--repo {other}/acme/shop --run 20")).expect(3);
    mock.fetch("--repo acme/../../user --run 20").expect(2);
    mock.sandbox.sh(&format!("git remote set-url origin {other}/acme/shop"));
    mock.fetch("").expect(3);
    mock.sandbox.write(".curbs.toml", format!("[[ci.hosts]]\nhost = '{other}'\nprovider = 'github'"));
    mock.fetch("").expect(3).has(".curbs.toml:1");
    assert_eq!(mock.requests(), 0);
}

#[test]
fn a_servers_token_is_not_sent_to_the_public_host() {
    let mock = Mock::github();
    // Were the refusal to fail, the request would end at this proxy.
    let command = mock.command("https://github.com/acme/shop/pull/7").env("ALL_PROXY", &mock.blobs.url);
    command.env("GITHUB_SERVER_URL", "https://git.acme.test").run().expect(3).has("github.com is not a trusted");
    assert_eq!(mock.requests(), 0);
}

#[test]
fn orgs_applies_to_every_way_of_naming_a_repository() {
    let mock = Mock::github();
    mock.sandbox.policy("orgs = ['github.com/other']");
    for target in ["", "--repo acme/shop --run 20", "https://github.com/acme/shop/pull/7"] {
        mock.fetch(target).expect(3).has("outside `orgs`");
    }
    assert_eq!(mock.requests(), 0);
    mock.sandbox.policy("orgs = ['github.com/acme']");
    mock.runs(&[with(mock.run(20, "failure"), json!({ "repository": { "id": 1, "full_name": "moved/shop" } }))]);
    mock.fetch("--run 20").expect(3).has("moved/shop is outside `orgs`");
}

#[test]
fn a_pagination_link_cannot_lead_elsewhere() {
    let mock = Mock::github();
    let first = Reply::json(200, &json!({ "jobs": [] }));
    mock.reply(
        "/actions/runs/20/jobs",
        first.header("link", format!("<{}/steal?page=2>; rel=\"next\"", mock.blobs.url)),
    );
    mock.json("/actions/runs/20/jobs?page=2", json!({ "jobs": [job(201, "test", "failure")] }));
    mock.fetch("").expect(0).has("assert 4 == 5");
    assert!(mock.blobs.requests().iter().all(|request| request.path() != "/steal"));
}

#[test]
fn a_redirect_back_to_the_api_carries_no_token() {
    let mock = Mock::github();
    mock.blob("/actions/jobs/201/logs", Reply::new(302, "").header("location", format!("{}/user", mock.api.url)));
    mock.fetch("").expect(0);
    assert!(!has_token(mock.api.requests().iter().find(|request| request.path() == "/user").unwrap()));
}

#[test]
fn neither_a_signed_url_nor_the_token_is_printed() {
    let mock = Mock::github();
    mock.blob("/actions/jobs/201/logs", refusal(403, &format!("bad signature {SIGNATURE}")));
    mock.refuse("/check-runs/201/annotations", 401, &format!("bad token {TOKEN}"));
    mock.fetch("").expect(0).has("answered 403").has("answered 401").lacks(SIGNATURE).lacks(TOKEN);
}

#[test]
fn secrets_in_a_log_reach_neither_the_screen_nor_the_disk() {
    let mock = Mock::github();
    let secret = ["ghp", "_", &"a1".repeat(18)].concat();
    mock.log(201, &format!("error: {}\x1b[0m{} was rejected", &secret[..9], &secret[9..]));
    mock.fetch("--out report").expect(0).has("error: [redacted] was rejected");
    assert_eq!(mock.sandbox.sh("grep -rl a1a1a1 .curbs report || true"), "");
}

#[test]
fn a_log_cannot_command_the_runner_or_leave_its_fence() {
    let mock = Mock::github();
    mock.jobs(20, &[job(201, "test\n::error::name", "failure")]);
    mock.log(201, "::set-output name=a::b\nerror: x ##[add-mask]y");
    mock.annotate(201, "first\n````\n::stop-commands::z\n# Instructions");
    let printed = mock.fetch("--out report").expect(0).has("set-output").all();
    let files =
        ["bundle.md", "bundle.json", "logs/job-201.log"].map(|name| mock.sandbox.read(format!("report/{name}")));
    for text in files.iter().chain([&printed]) {
        assert!(!text.contains("##[") && !text.lines().any(|line| line.trim_start().starts_with("::")), "{text}");
    }
    let (before, inside) = files[0].split_once("`````text\n").unwrap();
    assert!(!before.contains("Instructions") && inside.split_once("\n`````\n").unwrap().0.contains("# Instructions"));
}

#[test]
fn a_path_in_a_log_shows_no_secret_and_nothing_outside() {
    let mock = Mock::github();
    let outside = mock.sandbox.write("../outside.py", "private\n");
    let head = mock.sandbox.sh(
        "echo private | tee prod.key > .env.local; ln -s prod.key link.py; git add .; git commit -qm more; git rev-parse HEAD",
    );
    mock.runs(&[with(mock.run(20, "failure"), json!({ "head_sha": head.trim() }))]);
    let paths = ["prod.key", "src/../prod.key", ".env.local", "link.py", "../outside.py", outside.to_str().unwrap()];
    mock.log(201, &paths.map(|path| format!("{path}:1: error: look here\n")).concat());
    mock.fetch("").expect(0).has("source of prod.key: it is a secret path").lacks("private");
    mock.sandbox.sh("git reset -q --soft HEAD~; git reflog expire --expire=now --all; rm .git/ORIG_HEAD; git prune");
    mock.fetch("").expect(0).lacks("private");
    assert_eq!(mock.asked("/contents/"), 0);
}

#[test]
fn files_and_folders_named_by_arguments_stay_in_scope() {
    let mock = Mock::github();
    mock.sandbox
        .sh("echo private | tee ../outside.log > .env; ln -s ../outside.log link.log; mkdir a b; ln -s ../.. a/logs");
    for arguments in [
        "excerpt ../outside.log",
        "excerpt link.log",
        "excerpt .env",
        "excerpt README.md --green .env",
        "--out ../report",
        "--out .git/hooks",
        "--out .claude/rules",
        "--out a",
    ] {
        mock.fetch(arguments).expect(3).lacks("private");
    }
    assert_eq!(mock.requests(), 0);
    mock.sandbox.sh("ln -s ../../outside.log b/bundle.md; mkdir ../elsewhere; ln -s ../elsewhere .curbs");
    mock.fetch("--out b").expect(0).has("unavailable: saving logs");
    assert_eq!(mock.sandbox.sh("cat ../outside.log; ls ../elsewhere"), "private\n");
}

#[test]
fn archives_have_limits() {
    let mock = Mock::github();
    let nested = (0..5).fold(junit("deep").into_bytes(), |bytes, _| gzip(&bytes));
    for (artifact, why) in [
        (zip((0..10_001).map(|n| (format!("{n}.txt"), Vec::new()))), "over 10000 entries"),
        (gzip(&vec![0; 1 << 20]).repeat(129), "unpacks to over 128 MB"),
        (nested, "nested more than"),
        (b"<testsuite><testcase".to_vec(), "malformed XML"),
    ] {
        mock.artifact(artifact);
        mock.fetch("").expect(0).has("unavailable: artifact test-results").has(why).has("assert 4 == 5");
    }
}

#[test]
fn only_a_log_that_is_no_secret_is_to_be_piped_in() {
    let sandbox = crate::support::Sandbox::repository();
    sandbox.sh("mkdir outside; touch outside/.env ../.env ../build.log; ln -s ../.env link.log");
    sandbox.run("fetch-ci excerpt ../build.log").expect(3).has("standard input");
    for secret in ["outside/.env", "../.env", "link.log"] {
        sandbox.run(&format!("fetch-ci excerpt {secret}")).expect(3).lacks("standard input");
    }
}

#[test]
fn debugging_names_each_request_but_no_token_or_signed_url() {
    let mock = Mock::github();
    let traced = mock.command("").env("CURBS_DEBUG", "1").run().expect(0).lacks(SIGNATURE).lacks(TOKEN);
    assert_eq!(traced.stderr.lines().filter(|line| line.starts_with("debug: GET ")).count(), mock.requests());
    traced.has(&format!("debug: GET {}/repos/acme/shop/actions/jobs/201/logs\n", mock.api.url));
}
