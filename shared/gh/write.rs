//! Plans the writes. Each needs `publish.pull_requests`, and stays in the current repository.

use anyhow::{Result, bail, ensure};
use serde_json::{Map, Value};

use super::scope::{Scope, Selector};
use super::{arguments, no_operand, one_operand, required_operand, text};
use crate::Error;
use crate::policy::ci::CiRepository;

const BODY_FLAGS: [&str; 2] = ["--body", "--body-file"];

/// The permit to make some changes in one repository, in order.
pub struct Write {
    repository: CiRepository,
    steps: Vec<Step>,
}

/// One change. `done` says what it did, in the words that come before its URL.
pub enum Step {
    /// One of gh's own subcommands, with any body on its standard input.
    Command {
        arguments: Vec<String>,
        body: Option<String>,
        done: &'static str,
    },
    /// The same about a pull request, whose number is found first and ends the arguments.
    OnPullRequest {
        selector: Selector,
        must_be_own: bool,
        arguments: Vec<String>,
        body: Option<String>,
        done: &'static str,
    },
    Post {
        path: String,
        fields: Map<String, Value>,
        done: &'static str,
    },
    /// What is at `path` must be the user's own.
    Patch {
        path: String,
        fields: Map<String, Value>,
    },
    /// A reply to a review comment whose pull request must be found first.
    ReplyToComment {
        comment: u64,
        body: String,
    },
    /// The thread must be found in this repository first. `key` names the result in a GraphQL answer.
    Thread {
        id: String,
        action: ThreadAction,
        key: String,
    },
}

pub enum ThreadAction {
    Reply(String),
    Resolve,
    Unresolve,
}

impl Write {
    pub(super) fn permit(scope: &Scope, repository: CiRepository, steps: Vec<Step>) -> Result<Self> {
        check_enabled(scope)?;
        ensure!(
            scope.remote_of(&repository).is_some(),
            Error::refused(format!("{} is not the current repository, and writes go nowhere else", repository.path()))
                .hint("use -C DIR in a clone of it, or ask the user")
        );
        for step in &steps {
            step.texts().into_iter().try_for_each(text::check)?;
        }
        Ok(Self { repository, steps })
    }

    pub fn repository(&self) -> &CiRepository {
        &self.repository
    }

    pub fn steps(&self) -> &[Step] {
        &self.steps
    }
}

impl Step {
    pub(super) fn on_thread(id: &str, action: ThreadAction, key: &str) -> Result<Self> {
        let is_id = !id.is_empty() && id.chars().all(|c| c.is_ascii_alphanumeric() || "-_=+/".contains(c));
        let wrong = Error::usage(format!("{id:?} is not the id of a review thread"));
        ensure!(
            is_id && id.parse::<u64>().is_err(),
            wrong.hint("`safe-gh feedback` shows the ids, which start with PRRT_")
        );
        Ok(Self::Thread { id: id.to_owned(), action, key: key.to_owned() })
    }

    /// All that others will be able to read.
    fn texts(&self) -> Vec<&str> {
        fn strings(value: &Value) -> Vec<&str> {
            match value {
                Value::String(text) => vec![text],
                Value::Array(items) => items.iter().flat_map(strings).collect(),
                Value::Object(fields) => fields.values().flat_map(strings).collect(),
                _ => Vec::new(),
            }
        }
        match self {
            Self::Command { arguments, body, .. } | Self::OnPullRequest { arguments, body, .. } => {
                let values = arguments.iter().filter_map(|argument| Some(argument.split_once('=')?.1));
                values.chain(body.as_deref()).collect()
            }
            Self::Post { fields, .. } | Self::Patch { fields, .. } => fields.values().flat_map(strings).collect(),
            Self::ReplyToComment { body, .. } | Self::Thread { action: ThreadAction::Reply(body), .. } => vec![body],
            Self::Thread { .. } => Vec::new(),
        }
    }
}

/// Comes first, so that nobody fixes a call that would be refused anyway.
pub(super) fn check_enabled(scope: &Scope) -> Result<()> {
    ensure!(
        scope.policy.may_open_pull_requests(),
        Error::refused("this writes to GitHub, and `publish.pull_requests` is off")
            .hint("ask the user to do it, or to set `pull_requests = true` under [publish] in the curbs policy")
    );
    Ok(())
}

/// Refuses `OWNER:BRANCH` unless that fork is one of the clone's remotes.
pub(super) fn check_head(scope: &Scope, head: &str) -> Result<()> {
    ensure!(
        head.split_once(':').is_none_or(|(owner, _)| scope.has_remote_of(owner)),
        Error::refused(format!("{head} is not a branch of this repository's remotes"))
            .hint("push with `safe-push` first")
    );
    Ok(())
}

pub(super) fn create(scope: &Scope) -> Result<Write> {
    check_enabled(scope)?;
    no_operand(scope.request)?;
    let (request, repository) = (scope.request, scope.repository()?);
    // Given the head, gh neither pushes nor forks, and GitHub rejects a branch that it does not have.
    let head = match (request.value("--head"), scope.current_branch(&repository)?) {
        (Some(head), _) if !head.is_empty() => head.to_owned(),
        (_, Some(branch @ Selector::Branch { .. })) => branch.to_string(),
        _ => bail!(Error::usage("no branch of that repository is checked out here").hint("name one with --head")),
    };
    check_head(scope, &head)?;
    let (mut title, mut body) = (request.value("--title").map(str::to_owned), text::body(scope)?);
    if request.has("--fill") || request.has("--fill-first") {
        let (subject, details) = from_commits(scope, &repository, &head)?;
        title.get_or_insert(subject);
        body.get_or_insert(details);
    }
    let title = title.ok_or_else(|| Error::usage("`pr create` needs --title or --fill"))?;
    let own = ["--body", "--body-file", "--head", "--title", "--fill", "--fill-first"];
    let mut arguments = arguments(request, &repository, &own, None);
    arguments.extend([format!("--head={head}"), format!("--title={title}")]);
    let step = Step::Command { arguments, body: Some(body.unwrap_or_default()), done: "opened" };
    Write::permit(scope, repository, vec![step])
}

/// The title and body that `--fill` stands for. gh cannot make them, since it does not see the clone.
fn from_commits(scope: &Scope, repository: &CiRepository, head: &str) -> Result<(String, String)> {
    let unknown =
        || Error::usage("--fill finds no commits between the base and the branch").hint("give --title and --body");
    let (clone, remote) = scope.clone.as_ref().zip(scope.remote_of(repository)).ok_or_else(unknown)?;
    let branch = head.rsplit(':').next().unwrap_or(head);
    let tip = if scope.request.value("--head").is_some() { format!("refs/heads/{branch}") } else { "HEAD".to_owned() };
    let log = |base: &str| {
        let range = format!("refs/remotes/{remote}/{base}..{tip}");
        clone.read(["log", "--reverse", "--no-show-signature", "-z", "--format=%s%n%b", &range, "--"]).ok()
    };
    let log = match scope.request.value("--base") {
        Some(base) => log(base),
        None => ["HEAD", "main", "master"].into_iter().find_map(log),
    };
    let log = String::from_utf8_lossy(&log.ok_or_else(unknown)?).into_owned();
    let commits: Vec<_> = log.split('\0').filter_map(|message| message.split_once('\n')).collect();
    match commits[..] {
        [] => Err(unknown().into()),
        [(subject, details), ..] if commits.len() == 1 || scope.request.has("--fill-first") => {
            Ok((subject.to_owned(), details.trim().to_owned()))
        }
        _ => {
            Ok((branch.replace(['-', '_'], " "), commits.iter().map(|(subject, _)| format!("- {subject}\n")).collect()))
        }
    }
}

pub(super) fn edit(scope: &Scope) -> Result<Write> {
    check_enabled(scope)?;
    let done = match scope.request.subcommand.name {
        "pr ready" if scope.request.has("--undo") => "made a draft of",
        "pr ready" => "marked as ready",
        _ => "edited",
    };
    ensure!(done != "edited" || !scope.request.flags.is_empty(), Error::usage("`pr edit` needs something to change"));
    on_pull_request(scope, text::body(scope)?, true, done)
}

pub(super) fn comment(scope: &Scope) -> Result<Write> {
    check_enabled(scope)?;
    let is_review = scope.request.subcommand.name == "pr review";
    ensure!(!is_review || scope.request.has("--comment"), Error::usage("`pr review` needs --comment"));
    on_pull_request(scope, Some(required_body(scope)?), false, "commented")
}

fn on_pull_request(scope: &Scope, body: Option<String>, must_be_own: bool, done: &'static str) -> Result<Write> {
    let (repository, selector) = scope.pull_request(one_operand(scope.request)?)?;
    let arguments = arguments(scope.request, &repository, &BODY_FLAGS, None);
    Write::permit(scope, repository, vec![Step::OnPullRequest { selector, must_be_own, arguments, body, done }])
}

pub(super) fn issue_comment(scope: &Scope) -> Result<Write> {
    check_enabled(scope)?;
    let (repository, number) = scope.numbered(required_operand(scope.request)?)?;
    let mut arguments = arguments(scope.request, &repository, &BODY_FLAGS, None);
    arguments.push(number.to_string());
    let step = Step::Command { arguments, body: Some(required_body(scope)?), done: "commented" };
    Write::permit(scope, repository, vec![step])
}

pub(super) fn reply(scope: &Scope) -> Result<Write> {
    check_enabled(scope)?;
    let (id, body) = (required_operand(scope.request)?, required_body(scope)?);
    let mut steps = vec![match id.parse() {
        Ok(comment) => Step::ReplyToComment { comment, body },
        Err(_) => Step::on_thread(id, ThreadAction::Reply(body), "reply")?,
    }];
    if scope.request.has("--resolve") {
        steps.push(Step::on_thread(id, ThreadAction::Resolve, "resolve")?);
    }
    Write::permit(scope, scope.repository()?, steps)
}

pub(super) fn resolve(scope: &Scope) -> Result<Write> {
    check_enabled(scope)?;
    let ids = scope.request.all_operands();
    ensure!(!ids.is_empty(), Error::usage("`resolve` needs a thread's id").hint("`safe-gh feedback` shows the ids"));
    let steps =
        ids.into_iter().map(|id| Step::on_thread(id, ThreadAction::Resolve, "resolve")).collect::<Result<_>>()?;
    Write::permit(scope, scope.repository()?, steps)
}

fn required_body(scope: &Scope) -> Result<String> {
    let body = text::body(scope)?.filter(|body| !body.trim().is_empty());
    body.ok_or_else(|| Error::usage("the comment is empty").hint("give --body TEXT or --body-file FILE").into())
}
