//! What gh is asked, how it is started, and what never reaches it.

use super::*;

#[test]
fn a_refused_gh_call_never_starts_gh() {
    let sandbox = clone();
    sandbox.write(".env", "GREETING=not-for-agents");
    for arguments in include_str!("refused.txt").lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let run = safe_gh(&sandbox, arguments).lacks("q7Zp").lacks("not-for-agents");
        assert_eq!((run.code, calls(&sandbox)), (3, String::new()), "{arguments}: {}", run.stderr);
    }
}

#[test]
fn the_repository_and_the_pull_request_are_always_named() {
    let sandbox = clone();
    for (typed, asked) in [
        ("pr view -c", "pr view --repo=acme/shop --comments -- topic"),
        ("pr checks '#7' --watch=false", "pr checks --repo=acme/shop -- 7"),
        ("pr view https://github.com/ACME/shop/pull/7#top", "pr view --repo=ACME/shop -- 7"),
        ("run list -w ci.yml -L3", "run list --repo=acme/shop --workflow=ci.yml --limit=3"),
        ("repo view", "repo view -- acme/shop"),
        ("search prs 'tax rate' --merged", "search prs --repo=acme/shop --merged -- tax rate"),
        (
            "api '/repos/{owner}/{repo}/commits/{branch}?a=b c'",
            "api repos/acme/shop/commits/topic?a=b%20c --method=GET",
        ),
        (
            "api repos/:owner/:repo/actions/runs -f a=@b -F n=1",
            "api repos/acme/shop/actions/runs --method=GET --raw-field=a=@b --field=n=1",
        ),
        ("auth status", "auth status --hostname=github.com"),
        ("pr create -t --web -b Text", "pr create --body-file=- --repo=acme/shop --head=topic --title=--web"),
    ] {
        safe_gh(&sandbox, typed).expect(0);
        assert_eq!(calls(&sandbox), asked);
    }
    assert_eq!(sandbox.read("../input"), "Text");
}

#[test]
fn a_forks_branch_is_looked_for_upstream() {
    let sandbox = clone();
    sandbox.sh("git remote rename origin upstream; git remote add origin https://github.com/me/shop");
    safe_gh(&sandbox, "pr view").expect(0);
    assert_eq!(calls(&sandbox), "pr view --repo=acme/shop -- me:topic");
    sandbox.sh("git config branch.topic.merge refs/pull/12/head");
    safe_gh(&sandbox, "pr view").expect(0);
    assert_eq!(calls(&sandbox), "pr view --repo=acme/shop -- 12");
}

#[test]
fn orgs_widen_reads_and_never_writes() {
    let sandbox = clone();
    sandbox.policy("orgs = ['github.com/acme']\npublish.pull_requests = true");
    for read in ["pr list -R acme/api", "api repos/acme/api/pulls", "search code total --owner acme"] {
        safe_gh(&sandbox, read).expect(0);
    }
    calls(&sandbox);
    safe_gh(&sandbox, "pr comment 7 -R acme/api -b Hello").expect(3).has("not the current repository");
    safe_gh(&sandbox, "api repos/acme/api/issues/7/comments -f body=Hello").expect(3);
    sandbox.write(".curbs.toml", "orgs = ['github.com/acme/api']");
    safe_gh(&sandbox, "pr list").expect(3).has("outside `orgs`");
    safe_gh(&sandbox, "search code total --owner acme").expect(3);
    assert_eq!(calls(&sandbox), "");
}

#[test]
fn gh_writes_need_the_users_own_policy() {
    let sandbox = clone();
    sandbox.policy("");
    let resolve =
        "api graphql -f query='mutation { resolveReviewThread(input: {threadId: \"A\"}) { clientMutationId } }'";
    let writes =
        ["pr create -t A", "pr ready", "pr comment -b A", "issue comment 3 -b A", "reply 1 -b A", "resolve A", resolve];
    for write in writes.into_iter().chain(["api repos/acme/shop/issues/7/comments -f body=A"]) {
        safe_gh(&sandbox, write).expect(3).has("`publish.pull_requests` is off");
    }
    sandbox.write(".curbs.toml", "publish.pull_requests = true");
    safe_gh(&sandbox, "pr comment -b A").expect(3);
    assert_eq!(calls(&sandbox), "");
}

#[test]
fn a_body_file_is_never_read_through_a_link() {
    let sandbox = clone();
    sandbox.sh("echo private > ../diary; ln -s ../diary soft.md; ln ../diary hard.md; ln -s .. up; mkfifo pipe.md");
    for file in ["soft.md", "hard.md", "up/diary", "pipe.md"] {
        safe_gh(&sandbox, &format!("pr comment 7 -F {file}")).expect(3);
    }
    safe_gh(&sandbox, "pr comment 7 -F absent.md").expect(2).has("no such file");
    sandbox.write("large.md", "x".repeat(300_000));
    safe_gh(&sandbox, "pr comment 7 -F large.md").expect(2).has("256 KB");
    assert_eq!(calls(&sandbox), "");
    sandbox.write(".curbs/body.md", "\u{feff}Grüße\r\n");
    safe_gh(&sandbox, "pr comment 7 -F .curbs/body.md").expect(0);
    assert_eq!(sandbox.read("../input"), "Grüße\r\n");
}

#[test]
fn gh_runs_away_from_the_project_with_only_its_hosts_token() {
    let sandbox = clone();
    sandbox.sh("mkdir bin; printf '#!/bin/sh\\ntouch planted' > bin/gh; chmod +x bin/gh");
    let script = "PATH=$PWD/bin:bin:$PATH GH_TOKEN=public-token GH_ENTERPRISE_TOKEN=company-token GH_DEBUG=api \
                  GH_PAGER=less BROWSER=lynx AWS_SECRET_ACCESS_KEY=x safe-gh pr list";
    sandbox.sh(script);
    let environment = sandbox.read("../environment");
    assert!(environment.contains("GH_TOKEN=public-token") && environment.contains("GH_HOST=github.com"));
    for absent in ["company-token", "GH_DEBUG", "less", "lynx", "AWS_", "project/bin"] {
        assert!(!environment.contains(absent), "{absent}");
    }
    assert_eq!(sandbox.read("../directory"), "/\n");

    sandbox.policy("[[ci.hosts]]\nhost = 'git.acme.test'\nprovider = 'github'");
    sandbox.sh("git remote set-url origin https://git.acme.test/acme/shop");
    sandbox.sh(script);
    let environment = sandbox.read("../environment");
    assert!(environment.contains("GH_ENTERPRISE_TOKEN=company-token") && !environment.contains("public-token"));
    assert!(environment.contains("GH_HOST=git.acme.test"));
}

#[test]
fn a_mistake_in_a_filter_or_a_query_is_found_before_gh_starts() {
    let sandbox = clone();
    for mistake in [
        "pr list --json url --jq '.[] |'",
        "pr list --json url --jq env.GH_TOKEN",
        "pr list --jq .",
        "api graphql -f query='{ repository('",
        "run view latest",
        "pr view https:/other/tool/pull/1",
    ] {
        safe_gh(&sandbox, mistake).expect(2);
    }
    safe_gh(&sandbox, &format!("api graphql -f query='{}'", "{a".repeat(5000))).expect(2);
    assert_eq!(calls(&sandbox), "");
}
