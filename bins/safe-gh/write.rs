//! Makes the changes of a permitted write, each once, and answers with a line for each.

use anyhow::{Context, Result, ensure};
use curbs::gh::{Selector, Step, ThreadAction, Write};
use curbs::journal::{self, Kind};
use curbs::output::{self, Page, Report, words};
use curbs::policy::ci::CiRepository;
use curbs::{Error, Exit};
use serde::Serialize;
use serde_json::{Value, json};

use crate::answer::{self, Answer, Layout};
use crate::gh::Gh;
use crate::secrets::Secrets;
use crate::{Job, jq};

const FIND_THREAD: &str = "query($id: ID!) { node(id: $id) { ... on PullRequestReviewThread {
    repository { nameWithOwner } comments(first: 1) { nodes { url } } } } }";
const REPLY: &str = "mutation($id: ID!, $body: String!) {
    result: addPullRequestReviewThreadReply(input: {pullRequestReviewThreadId: $id, body: $body}) {
    comment { id databaseId url body } } }";
const RESOLVE: &str =
    "mutation($id: ID!) { result: resolveReviewThread(input: {threadId: $id}) { thread { id isResolved } } }";
const UNRESOLVE: &str =
    "mutation($id: ID!) { result: unresolveReviewThread(input: {threadId: $id}) { thread { id isResolved } } }";

#[derive(Default, Serialize)]
struct Written {
    changes: Vec<Change>,
}

#[derive(Serialize)]
struct Change {
    done: &'static str,
    url: String,
    /// What GitHub answered, for `--jq`.
    #[serde(skip)]
    answer: Value,
}

impl Change {
    fn line(&self) -> String {
        format!("{}: {}", self.done, words::one_line(&self.url, 500))
    }
}

impl Report for Written {
    fn render(&self, page: &mut Page) {
        self.changes.iter().for_each(|change| page.line(change.line()));
    }

    /// Running the command again would write again.
    fn whole(&self) -> String {
        "safe-gh feedback".into()
    }
}

pub fn run(job: &Job, write: &Write) -> Result<Exit> {
    let mut written = Written::default();
    for step in write.steps() {
        // If a later step fails, the earlier ones have still been made.
        let change = make(&job.gh, write.repository(), step).inspect_err(|_| {
            written.changes.iter().for_each(|change| output::warn(&change.line()));
        })?;
        journal::record(job.policy, Kind::Commented, None, &change.line());
        written.changes.push(change);
    }
    // An error now would read as a write that failed, and invite a second one.
    deliver(job, &written).or_else(|error| {
        output::warn(&format!("[the write was made, but: {error:#}]"));
        output::Output::new(job.request.output, 0).print(&written)
    })
}

fn deliver(job: &Job, written: &Written) -> Result<Exit> {
    let Some(filter) = job.request.value("--jq") else { return answer::deliver(job, written) };
    let data = written.changes.iter().filter_map(|change| change.answer["data"].as_object());
    let data: serde_json::Map<_, _> = data.flatten().map(|(key, value)| (key.clone(), value.clone())).collect();
    let mut whole = if data.is_empty() { written.changes[0].answer.clone() } else { json!({ "data": data }) };
    Secrets::new(job.policy).scrub(&mut whole);
    Answer::new(jq::apply(filter, &whole.to_string())?, Layout::Exact).deliver(job)
}

fn make(gh: &Gh, repository: &CiRepository, step: &Step) -> Result<Change> {
    match step {
        Step::Command { arguments, body, done } => command(gh, arguments.clone(), body.as_deref(), done, ""),
        Step::OnPullRequest { selector, must_be_own, arguments, body, done } => {
            let (mut number, mut url) = (selector.to_string(), String::new());
            // A comment's own URL comes back from gh, so only its number is needed.
            if *must_be_own || !matches!(selector, Selector::Number(_)) || arguments[1] == "review" {
                let repository = format!("--repo={}", repository.path());
                let pull = gh.json(&["pr", "view", &repository, "--json=number,url,author", "--", &number], None)?;
                number = pull["number"].as_u64().context("gh did not name the pull request")?.to_string();
                url = pull["url"].as_str().unwrap_or_default().to_owned();
                if *must_be_own {
                    check_author(gh, &format!("pull request {number}"), &pull["author"])?;
                }
            }
            command(gh, [&arguments[..], &[number]].concat(), body.as_deref(), done, &url)
        }
        Step::Post { path, fields, done } => send(gh, "POST", path, &fields.clone().into(), done),
        Step::Patch { path, fields } => {
            check_author(gh, path, &gh.json(&["api", path], None)?["user"])?;
            send(gh, "PATCH", path, &fields.clone().into(), "edited")
        }
        Step::ReplyToComment { comment, body } => {
            let pulls = format!("repos/{}/pulls", repository.path());
            let found = gh.json(&["api", &format!("{pulls}/comments/{comment}")], None)?;
            let number = found["pull_request_url"].as_str().and_then(|url| url.rsplit('/').next()?.parse::<u64>().ok());
            // GitHub takes replies only to the first comment of a thread.
            let first = found["in_reply_to_id"].as_u64().unwrap_or(*comment);
            let path =
                format!("{pulls}/{}/comments/{first}/replies", number.context("the comment names no pull request")?);
            send(gh, "POST", &path, &json!({ "body": body }), "replied")
        }
        Step::Thread { id, action, key } => on_thread(gh, repository, id, action, key),
    }
}

/// `known_url` is for the subcommands that print none.
fn command(
    gh: &Gh,
    mut arguments: Vec<String>,
    body: Option<&str>,
    done: &'static str,
    known_url: &str,
) -> Result<Change> {
    if body.is_some() {
        arguments.insert(2, "--body-file=-".to_owned());
    }
    let printed = sent_once(gh.run(&arguments, body).and_then(|outcome| outcome.succeeded()))?;
    let url = printed.lines().rfind(|line| line.starts_with("http")).unwrap_or(known_url);
    Ok(Change { done, url: url.to_owned(), answer: Value::Null })
}

fn send(gh: &Gh, method: &str, path: &str, fields: &Value, done: &'static str) -> Result<Change> {
    let answer = sent_once(gh.json(&["api", path, &format!("--method={method}")], Some(fields)))?;
    let url =
        sent_once(answer["html_url"].as_str().context("GitHub's answer names nothing that was written"))?.to_owned();
    Ok(Change { done, url, answer })
}

/// An id says nothing of its repository, so the thread is looked up first.
fn on_thread(gh: &Gh, repository: &CiRepository, id: &str, action: &ThreadAction, key: &str) -> Result<Change> {
    let thread = &gh.graphql(FIND_THREAD, json!({ "id": id }))?["node"];
    let home =
        thread["repository"]["nameWithOwner"].as_str().with_context(|| format!("{id} is not a review thread"))?;
    ensure!(
        home.eq_ignore_ascii_case(repository.path()),
        Error::refused(format!("the thread {id} is not in {}, and writes go nowhere else", repository.path()))
            .hint("`safe-gh feedback` shows this branch's threads")
    );
    let (mutation, variables, done) = match action {
        ThreadAction::Reply(body) => (REPLY, json!({ "id": id, "body": body }), "replied"),
        ThreadAction::Resolve => (RESOLVE, json!({ "id": id }), "resolved"),
        ThreadAction::Unresolve => (UNRESOLVE, json!({ "id": id }), "reopened"),
    };
    let result = sent_once(gh.graphql(mutation, variables))?["result"].take();
    let url = result["comment"]["url"].as_str().or(thread["comments"]["nodes"][0]["url"].as_str()).unwrap_or(id);
    Ok(Change { done, url: url.to_owned(), answer: json!({ "data": { key: result } }) })
}

fn check_author(gh: &Gh, what: &str, author: &Value) -> Result<()> {
    // REST, GraphQL and gh each spell an app's name in their own way.
    let plain = |login: &str| login.strip_prefix("app/").map_or_else(|| login.to_owned(), |app| format!("{app}[bot]"));
    let author = author["login"].as_str().with_context(|| format!("GitHub did not say who wrote {what}"))?;
    let viewer = gh.graphql("query UserCurrent { viewer { login } }", json!({}))?;
    let viewer = viewer["viewer"]["login"].as_str().context("GitHub did not say whose token this is")?;
    ensure!(
        plain(author).eq_ignore_ascii_case(viewer),
        Error::refused(format!("{what} is {}'s, and only the user's own may be changed", words::one_line(author, 100)))
            .hint("answer with `safe-gh reply` or `safe-gh pr comment`, or ask the user")
    );
    Ok(())
}

/// GitHub may have made a change whose answer was lost, so nothing is sent twice.
fn sent_once<T>(result: Result<T>) -> Result<T> {
    const HINT: &str = "it was sent once and may have arrived; look with `safe-gh feedback` before sending it again";
    result.map_err(|error| {
        let error = Error::flatten(&error);
        if error.hint.is_some() { error.into() } else { error.hint(HINT).into() }
    })
}
