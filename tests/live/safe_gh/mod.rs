//! safe-gh with the real gh, against a stand-in that keeps to GitHub's OpenAPI description and GraphQL schema.

pub mod github;

use github::GitHub;

const THREADS: &str = "query($owner: String!, $name: String!, $endCursor: String) { repository(owner: $owner, name: $name) {
    pullRequest(number: 8) { reviewThreads(first: 100, after: $endCursor) { pageInfo { hasNextPage endCursor } nodes { id } } } } }";

#[test]
fn json_and_filters_give_what_gh_gives() {
    let github = GitHub::start();
    for arguments in [
        "pr view 7 --json number,title,author,reviews,comments,statusCheckRollup",
        "pr view topic --json author -q .author.login",
        r#"repo view acme/shop --json owner,name -q '"\(.owner.login)/\(.name)"'"#,
        "pr list --json number,headRefName --jq '.[] | [.number, .headRefName, .missing] | @tsv'",
        "pr list --json number,title --jq 'map({title, n: (.number / 2)}) | .[0], (.[0].n), (map(.title) | unique | join(\", \"))'",
        "pr checks 7 --json name,state --jq 'group_by(.state)[] | {state: .[0].state, names: map(.name)}'",
        "issue view 3 --json title,state",
        "issue list",
        "run list --json databaseId,conclusion --limit 5",
        "api repos/acme/shop/pulls/8/comments --paginate",
        "api 'repos/{owner}/{repo}/pulls/7/reviews' --jq '.[] | {id, who: .user.login, body: .body[:9], none: .absent[:3]}'",
        r#"api repos/acme/shop/issues/7/comments --jq '.[] | select(.body | test("summary"; "i")) | .created_at | fromdate'"#,
        r#"api repos/acme/shop/pulls/7/reviews --jq '.[0].body | gsub("\\s+"; "_"), ascii_downcase, ([scan("[a-z]+")] | length), @base64'"#,
        &format!("api graphql --paginate -F owner=acme -f name=shop -f query='{THREADS}'"),
    ] {
        assert_eq!(github.safe_gh(arguments).expect(0).stdout, github.gh(arguments).expect(0).stdout, "{arguments}");
    }
}

#[test]
fn the_clone_chooses_the_repository_and_the_pull_request() {
    let github = GitHub::start();
    assert_eq!(github.safe_gh("pr view --json number -q .number").expect(0).stdout, "7\n");
    github.safe_gh("pr view https://github.com/acme/shop/pull/8/files").expect(0).has("colleague");
    github.safe_gh("pr status").expect(0).has("Current branch: #7 OPEN");
    assert_eq!(github.safe_gh("pr status --json number --jq .currentBranch.number").expect(0).stdout, "7\n");
    github.safe_gh("pr view --json").expect(2).has("headRefName");
    github.safe_gh("auth status").expect(0).has("dev").lacks("Token:");
    github.safe_gh("release list").expect(0).has("found nothing");
    github.safe_gh("search issues 'repo:acme/shop rounding OR tax' --state all").expect(0);
    let search = github.exchanges().pop().unwrap()["target"].to_string();
    assert!(search.contains("repo%3Aacme%2Fshop") && search.contains("rounding+OR+tax"), "{search}");
}

#[test]
fn verdicts_and_failures_have_their_exit_codes() {
    let github = GitHub::start();
    github.safe_gh("pr checks").expect(1).has("test\tfail");
    github.safe_gh("pr checks 7 --watch --interval 1").expect(1).has("test\tfail");
    github.safe_gh("pr checks 8").expect(5).has("pending");
    github.safe_gh("pr checks 9").expect(4).has("no checks");
    github.safe_gh("run view 20").expect(0);
    github.safe_gh("run watch 20 --exit-status").expect(1).has("CI");
    github.safe_gh("pr view 99").expect(4).has("Could not resolve");
    github.safe_gh("api repos/acme/shop/pulls/7/commits").expect(4).has("HTTP 404");
    let wrong_token = github.prepare(github.sandbox.command("safe-gh pr list")).env("GH_TOKEN", "a-wrong-token");
    wrong_token.run().expect(4).has("Bad credentials").lacks("a-wrong-token");
}

#[test]
fn secret_files_are_withheld_however_gh_fetches_them() {
    let github = GitHub::start();
    let hunks = "{ repository(owner: \"acme\", name: \"shop\") { pullRequest(number: 7) { reviewThreads(first: 9) {
        nodes { comments(first: 1) { nodes { diffHunk } } } } } } }";
    for arguments in [
        "pr diff",
        "pr diff 7 --patch",
        "api repos/acme/shop/pulls/7 -H 'Accept: application/vnd.github.diff'",
        "api repos/acme/shop/pulls/7/files --include --jq '.[].patch'",
        "api repos/acme/shop/pulls/7/comments",
        &format!("api graphql -f query='{hunks}'"),
        "feedback",
    ] {
        github.safe_gh(arguments).expect(0).has("subtotal").has("withheld").lacks("not-for-agents").lacks("curbsPath");
    }
    github
        .safe_gh("api repos/acme/shop/contents/settings.py --jq '.content | @base64d | ascii_upcase'")
        .expect(0)
        .has("DEBUG")
        .lacks("Q7ZP");
    github.safe_gh("api repos/acme/shop/actions/jobs/21/logs").expect(0).has("FAILED test_total").lacks("q7Zp");
}

#[test]
fn feedback_is_one_request_and_reads_every_page_of_threads() {
    let github = GitHub::start();
    github
        .safe_gh("feedback")
        .expect(0)
        .has("BLOCKED #7: conflicts with main, changes requested, 1 failed check, 3 unresolved");
    assert_eq!(github.exchanges().len(), 1);
    github.safe_gh("feedback 8").expect(0).has("it is a draft, 1 pending check, 1 unresolved thread").has("Point 129");
    github.safe_gh("feedback fresh").expect(5).has("UNKNOWN #9");
    github.safe_gh("feedback absent").expect(1).has("has no pull request");
    github.sandbox.check_examples("safe-gh", |run| github.prepare(run));
}

#[test]
fn each_write_is_one_request_and_one_line() {
    let github = GitHub::start();
    github.sandbox.write(".curbs/body.md", "# Why\n\n`total` was missing.\n");
    github.sandbox.sh("git switch -qc second");
    let resolve = "mutation($id: ID!) { resolveReviewThread(input: {threadId: $id}) { thread { isResolved } } }";
    for (at, (arguments, line, sent)) in [
        (
            "pr create -t Totals --body-file .curbs/body.md --draft",
            "opened: https://github.com/acme/shop/pull/10",
            "was missing",
        ),
        ("pr ready", "marked as ready: https://github.com/acme/shop/pull/10", "PR_10"),
        ("pr edit 7 --title 'Round once'", "edited: https://github.com/acme/shop/pull/7", "Round once"),
        ("pr comment 8 --body @team", "commented: https://github.com/acme/shop/pull/8#issuecomment-", "@team"),
        ("pr review 8 --comment -b Fine", "commented: https://github.com/acme/shop/pull/8", "COMMENT"),
        ("issue comment 3 -b Soon", "commented: https://", "Soon"),
        ("api repos/acme/shop/issues/7/comments -F body=@.curbs/body.md", "commented: https://", "was missing"),
        ("api repos/acme/shop/pulls/7/comments/101/replies -f body=Done", "replied: https://", "Done"),
        ("api repos/acme/shop/pulls/7/comments -f body=Also -f in_reply_to=101", "replied: https://", ":101"),
        ("reply 102 --body Third", "replied: https://", "Third"),
        ("api repos/acme/shop/pulls/comments/102 -X PATCH -f body=Mine", "edited: https://", "Mine"),
        (&format!("api graphql -f id=PRRT_env -f query='{resolve}'"), "resolved: https://", "PRRT_env"),
        ("api repos/acme/shop/issues/7/comments -f body=Filtered --jq .body", "Filtered", "Filtered"),
    ]
    .into_iter()
    .enumerate()
    {
        let printed = github.safe_gh(arguments).expect(0).all();
        assert!(printed.starts_with(line) && printed.lines().count() == 1, "{arguments}: {printed}");
        let writes = github.writes();
        assert!(writes.len() == at + 1 && writes[at].contains(sent), "{arguments}: {writes:?}");
    }
    github.sandbox.sh("git switch -qc third");
    github.safe_gh("pr create --fill").expect(0);
    assert!(github.writes().pop().unwrap().contains(r#""title":"Add the cart total""#));
}

#[test]
fn a_refused_call_sends_nothing_and_a_failed_write_is_sent_once() {
    let github = GitHub::start();
    github.sandbox.write(".env", "GREETING=not-for-agents");
    for arguments in
        include_str!("../../cli/safe_gh/refused.txt").lines().filter(|line| !line.is_empty() && !line.starts_with('#'))
    {
        github.safe_gh(arguments).expect(3);
    }
    assert_eq!(github.exchanges().len(), 0);
    // Only GitHub knows whose these are, so they are looked up, and nothing is written.
    for arguments in [
        "pr edit 8 -t Mine",
        "pr ready 8",
        "api repos/acme/shop/pulls/comments/101 -X PATCH -f body=x",
        "resolve PRRT_elsewhere",
    ] {
        github.safe_gh(arguments).expect(3);
    }
    assert_eq!(github.writes().len(), 0);
    github
        .safe_gh("api repos/acme/shop/pulls/7/comments/101/replies -f body=overload")
        .expect(4)
        .has("may have arrived");
    github.safe_gh("pr create --head unpushed -t Totals -b ''").expect(4).has("Head sha");
    assert_eq!(github.writes().len(), 2);
}
