//! Every subcommand and flag that safe-gh takes.
//!
//! The name of a flag's value says how it is checked: `N` is a number, and `NAME` goes into a URL's path.

/// How a subcommand is checked, which follows from what its operands name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Feedback,
    Reply,
    Resolve,
    Api,
    /// Reads one pull request.
    PullRequest,
    Diff,
    Status,
    Issue,
    /// Lists something in one repository.
    List,
    Run,
    Watch,
    /// Reads a release or workflow by its name.
    Named,
    Repository,
    Search,
    Auth,
    Create,
    /// Changes a pull request, which must be the user's own.
    Edit,
    Comment,
    IssueComment,
}

pub struct Subcommand {
    pub name: &'static str,
    pub kind: Kind,
    pub(super) about: &'static str,
    pub(super) operands: &'static str,
    pub(super) flags: &'static [&'static str],
    pub(super) example: &'static str,
}

const PR: &str = "[NUMBER | URL | BRANCH]";
const JSON: &str = "--json=FIELDS -q,--jq=FILTER";
const LIMIT: &str = "-L,--limit=N";
const BODY: &str = "-b,--body=TEXT -F,--body-file=FILE";
const FILTERS: &str =
    "--app=APP -a,--assignee=LOGIN -A,--author=LOGIN -l,--label=LABEL -S,--search=QUERY -s,--state=STATE";
const SEARCH: &str = "--owner=OWNER -L,--limit=N --json=FIELDS -q,--jq=FILTER";
const ORDER: &str = "--sort=FIELD --order=ORDER";
const SEARCH_ISSUES: &str = "--app=APP --archived --assignee=LOGIN --author=LOGIN --closed=DATE --commenter=LOGIN \
    --comments=RANGE --created=DATE --involves=LOGIN --label=LABEL --locked --match=FIELD --mentions=LOGIN \
    --milestone=TITLE --no-assignee --no-label --no-milestone --state=STATE --updated=DATE";

const fn row(
    name: &'static str,
    kind: Kind,
    about: &'static str,
    operands: &'static str,
    flags: &'static [&'static str],
    example: &'static str,
) -> Subcommand {
    Subcommand { name, kind, about, operands, flags, example }
}

#[rustfmt::skip]
pub const SUBCOMMANDS: &[Subcommand] = &[
    row("feedback", Kind::Feedback, "Say what stands between a branch and its merge, with each unresolved thread", PR,
        &["--full"], "42"),
    row("reply", Kind::Reply, "Reply to a review thread, and with --resolve also resolve it", "THREAD | COMMENT",
        &[BODY, "--resolve"], "PRRT_kwDOAbc123 --body 'Fixed in 1a2b3c4' --resolve"),
    row("resolve", Kind::Resolve, "Resolve review threads", "THREAD...",
        &[], "PRRT_kwDOAbc123"),

    row("pr view", Kind::PullRequest, "Show a pull request", PR,
        &["-c,--comments", JSON], "42 --json state,mergeable"),
    row("pr list", Kind::List, "List pull requests", "",
        &[FILTERS, "-B,--base=BRANCH -d,--draft -H,--head=BRANCH", LIMIT, JSON], "--author @me"),
    row("pr diff", Kind::Diff, "Show a pull request's changes, or those to some paths", "[NUMBER | URL | BRANCH] [-- PATH...]",
        &["--name-only --patch --stat -e,--exclude=GLOB --color=WHEN"], "42 -- src"),
    row("pr checks", Kind::PullRequest, "Show a pull request's checks: exit 1 if one failed, 5 if one is pending", PR,
        &["--required --watch --fail-fast -i,--interval=N", JSON], "42 --watch"),
    row("pr status", Kind::Status, "Show this branch's pull request, and the user's others", "",
        &["-c,--conflict-status", JSON], ""),
    row("pr create", Kind::Create, "Open a pull request from a pushed branch", "",
        &["-t,--title=TEXT", BODY, "-B,--base=BRANCH -H,--head=BRANCH -d,--draft -f,--fill --fill-first",
          "-a,--assignee=LOGIN -l,--label=LABEL -m,--milestone=TITLE -r,--reviewer=LOGIN --no-maintainer-edit"],
        "--title 'Round the total' --body-file .curbs/body.md"),
    row("pr edit", Kind::Edit, "Edit one of the user's own pull requests", PR,
        &["-t,--title=TEXT", BODY, "-B,--base=BRANCH -m,--milestone=TITLE --add-assignee=LOGIN --remove-assignee=LOGIN",
          "--add-label=LABEL --remove-label=LABEL --add-reviewer=LOGIN"],
        "42 --title 'Round the total'"),
    row("pr ready", Kind::Edit, "Mark one of the user's own pull requests as ready for review", PR,
        &["--undo"], "42"),
    row("pr comment", Kind::Comment, "Comment on a pull request", PR,
        &[BODY, "--edit-last --create-if-none"], "42 --body 'Rebased on main'"),
    row("pr review", Kind::Comment, "Leave a review that only comments", PR,
        &[BODY, "-c,--comment"], "42 --comment --body 'Two small points'"),

    row("issue view", Kind::Issue, "Show an issue", "NUMBER | URL",
        &["-c,--comments", JSON], "7 --comments"),
    row("issue list", Kind::List, "List issues", "",
        &[FILTERS, "--mention=LOGIN -m,--milestone=TITLE --type=TYPE", LIMIT, JSON], "--label bug"),
    row("issue status", Kind::List, "Show the issues that concern the user", "",
        &[JSON], ""),
    row("issue comment", Kind::IssueComment, "Comment on an issue", "NUMBER | URL",
        &[BODY, "--edit-last --create-if-none"], "7 --body 'Fixed by #42'"),

    row("run view", Kind::Run, "Show a workflow run or its log", "[ID]",
        &["-a,--attempt=N -j,--job=N --log --log-failed --exit-status -v,--verbose", JSON], "123 --json status,conclusion"),
    row("run list", Kind::List, "List workflow runs", "",
        &["-a,--all -b,--branch=BRANCH -c,--commit=SHA --created=DATE -e,--event=EVENT -s,--status=STATUS",
          "-u,--user=LOGIN -w,--workflow=NAME", LIMIT, JSON],
        "--branch main --limit 5"),
    row("run watch", Kind::Watch, "Wait for a run, then show it", "ID",
        &["--exit-status --compact -i,--interval=N"], "123 --exit-status"),

    row("api", Kind::Api, "Call the REST or GraphQL API, within a repository in scope", "ENDPOINT",
        &["-X,--method=METHOD -f,--raw-field=KEY=TEXT -F,--field=KEY=VALUE --input=FILE -H,--header=HEADER",
          "--paginate --slurp -i,--include --silent -q,--jq=FILTER --hostname=HOST --cache=DURATION"],
        "'repos/{owner}/{repo}/pulls/42/comments' --jq '.[].body'"),

    row("repo view", Kind::Repository, "Show a repository", "[REPOSITORY]",
        &["-b,--branch=NAME", JSON], "--json nameWithOwner"),
    row("release view", Kind::Named, "Show a release", "[TAG]",
        &[JSON], "v1.2.0"),
    row("release list", Kind::List, "List releases", "",
        &["--exclude-drafts --exclude-pre-releases -O,--order=ORDER", LIMIT, JSON], "--limit 5"),

    row("search issues", Kind::Search, "Search issues", "[TERM...]",
        &[SEARCH, ORDER, SEARCH_ISSUES, "--include-prs"], "rounding --state open"),
    row("search prs", Kind::Search, "Search pull requests", "[TERM...]",
        &[SEARCH, ORDER, SEARCH_ISSUES, "-B,--base=BRANCH -H,--head=BRANCH --checks=STATE --draft --merged",
          "--merged-at=DATE --review=STATE --review-requested=LOGIN --reviewed-by=LOGIN"],
        "rounding --merged"),
    row("search code", Kind::Search, "Search code", "TERM...",
        &[SEARCH, "--extension=END --filename=TEXT --language=LANGUAGE --match=FIELD --size=RANGE"], "round_total"),
    row("search commits", Kind::Search, "Search commits", "[TERM...]",
        &[SEARCH, ORDER, "--author=LOGIN --author-date=DATE --committer=LOGIN --committer-date=DATE --hash=SHA --merge"],
        "rounding"),
    row("search repos", Kind::Search, "Search an organisation's repositories", "[TERM...]",
        &[SEARCH, ORDER, "--archived --language=LANGUAGE --match=FIELD --topic=TOPIC --updated=DATE"], "shop --owner acme"),

    row("auth status", Kind::Auth, "Say who is logged in, and never the token", "",
        &["-a,--active -h,--hostname=HOST"], ""),
    row("workflow list", Kind::List, "List workflows", "",
        &["-a,--all", LIMIT, JSON], ""),
    row("workflow view", Kind::Named, "Show a workflow", "ID | NAME | FILE",
        &["-r,--ref=NAME -y,--yaml"], "ci.yml"),
    row("label list", Kind::List, "List labels", "",
        &["-S,--search=QUERY", ORDER, LIMIT, JSON], ""),
];

/// The second words of the subcommands that start with `group`.
pub(super) fn verbs_of(group: &str) -> impl Iterator<Item = &'static str> {
    SUBCOMMANDS.iter().filter_map(move |subcommand| subcommand.name.strip_prefix(group)?.strip_prefix(' '))
}
