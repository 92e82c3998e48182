//! GitHub's answers, as far as we read them. States are open strings: the API adds new ones.

mod checks;
mod contents;

use jiff::Timestamp;
use serde::Deserialize;

pub use self::checks::{Annotation, Branch, CheckRun, CheckRuns, Rule, Status, Statuses};
pub use self::contents::{Commit, Comparison, Tree};
use crate::model::{self, Kind, Role, State, first_line};

#[derive(Deserialize)]
pub struct Runs {
    pub workflow_runs: Vec<Run>,
}

#[derive(Clone, Deserialize)]
pub struct Run {
    pub id: u64,
    name: Option<String>,
    path: Option<String>,
    #[serde(default)]
    pub workflow_id: u64,
    #[serde(default)]
    pub event: String,
    status: Option<String>,
    conclusion: Option<String>,
    pub head_sha: String,
    pub head_branch: Option<String>,
    head_commit: Option<Message>,
    pub repository: Option<Repository>,
    pub head_repository: Option<Repository>,
    pub pull_requests: Option<Vec<Pull>>,
    run_attempt: Option<u32>,
    #[serde(default)]
    pub created_at: Timestamp,
    run_started_at: Option<Timestamp>,
    #[serde(default)]
    html_url: String,
}

#[derive(Clone, Deserialize)]
pub struct Message {
    #[serde(default)]
    pub message: String,
}

#[derive(Clone, Deserialize)]
pub struct Repository {
    pub id: Option<u64>,
    pub full_name: Option<String>,
    pub default_branch: Option<String>,
}

impl Run {
    /// An event that we do not know can fail a commit, but cannot pass it.
    pub fn role(&self) -> Role {
        match self.event.as_str() {
            "push" | "pull_request" | "merge_group" | "workflow_dispatch" | "workflow_call" | "" => Role::Tests,
            "issue_comment"
            | "issues"
            | "discussion"
            | "discussion_comment"
            | "label"
            | "milestone"
            | "fork"
            | "watch"
            | "gollum"
            | "public"
            | "delete"
            | "branch_protection_rule" => Role::Unrelated,
            _ => Role::Side,
        }
    }

    pub fn is_for_pull(&self) -> bool {
        self.event.starts_with("pull_request")
    }

    /// The id of the repository that its branch is in.
    pub fn source(&self) -> Option<u64> {
        self.head_repository.as_ref()?.id
    }

    /// The open pull requests from its branch. GitHub lists all that share its commit.
    pub fn pulls(&self) -> impl Iterator<Item = &Pull> {
        self.pull_requests.iter().flatten().filter(|pull| Some(&pull.head.branch) == self.head_branch.as_ref())
    }

    /// The pull requests that it may have run for.
    pub fn pull_numbers(&self) -> Vec<u64> {
        self.pulls().filter(|_| self.is_for_pull()).map(|pull| pull.number).collect()
    }

    /// A deleted fork leaves a pull request's run with no head repository.
    pub fn is_from_fork(&self) -> bool {
        match (&self.repository, &self.head_repository) {
            (Some(own), Some(head)) => own.id != head.id || own.full_name != head.full_name,
            _ => self.is_for_pull() && self.repository.is_some(),
        }
    }

    pub fn to_model(&self, repository: &str) -> model::Run {
        let file = self.path.as_deref().and_then(|path| path.split('@').next()).map(str::to_owned);
        model::Run {
            id: self.id,
            name: self.name.clone().or(file.clone()).unwrap_or_default(),
            state: state(self.status.as_deref(), self.conclusion.as_deref()),
            attempt: self.run_attempt.unwrap_or(1),
            url: self.html_url.clone(),
            parent: None,
            repository: repository.to_owned(),
            commit: self.head_sha.clone(),
            title: self.head_commit.as_ref().map(|commit| first_line(&commit.message)),
            branch: self.head_branch.clone(),
            source: self.source(),
            workflow: self.workflow_id,
            file,
            created: self.created_at,
            started: self.run_started_at.unwrap_or(self.created_at),
            event: self.event.clone(),
            role: self.role(),
            pull_requests: self.pull_numbers(),
            ..model::Run::default()
        }
    }
}

/// A conclusion that we do not know counts as a failure, never as a pass.
pub fn state(status: Option<&str>, conclusion: Option<&str>) -> State {
    match (status, conclusion) {
        (Some("waiting"), _) => State::Waiting,
        (Some("action_required"), _) | (_, Some("action_required")) => State::Unapproved,
        (Some("queued" | "in_progress" | "requested" | "pending"), _) | (_, None) => State::Running,
        (_, Some("success" | "neutral")) => State::Passed,
        (_, Some("skipped")) => State::Skipped,
        (_, Some("cancelled" | "stale")) => State::Cancelled,
        _ => State::Failed,
    }
}

#[derive(Clone, Deserialize)]
pub struct Pull {
    pub number: u64,
    pub html_url: Option<String>,
    pub head: Tip,
    pub base: Tip,
    state: Option<String>,
    mergeable: Option<bool>,
    mergeable_state: Option<String>,
}

#[derive(Clone, Deserialize)]
pub struct Tip {
    #[serde(rename = "ref", default)]
    pub branch: String,
    #[serde(default)]
    pub sha: String,
    pub repo: Option<Repository>,
}

impl Pull {
    pub fn is_open(&self) -> bool {
        self.state.as_deref() != Some("closed")
    }

    pub fn has_conflicts(&self) -> bool {
        self.mergeable == Some(false) || self.mergeable_state.as_deref() == Some("dirty")
    }

    pub fn to_model(&self) -> model::PullRequest {
        model::PullRequest { number: self.number, base: self.base.branch.clone(), url: self.html_url.clone() }
    }
}

#[derive(Deserialize)]
pub struct Jobs {
    pub jobs: Vec<Job>,
}

#[derive(Deserialize)]
pub struct Job {
    id: u64,
    #[serde(default)]
    pub run_id: u64,
    pub run_attempt: Option<u32>,
    check_run_url: Option<String>,
    html_url: Option<String>,
    steps: Option<Vec<Progress>>,
    #[serde(flatten)]
    progress: Progress,
}

#[derive(Deserialize)]
struct Progress {
    name: String,
    status: Option<String>,
    conclusion: Option<String>,
    started_at: Option<Timestamp>,
    completed_at: Option<Timestamp>,
}

impl Progress {
    fn state(&self) -> State {
        state(self.status.as_deref(), self.conclusion.as_deref())
    }
}

impl Job {
    pub fn into_model(self) -> model::Job {
        let steps = self.steps.unwrap_or_default();
        let first = |state| steps.iter().find(|step| step.state() == state && step.started_at.is_some());
        let failed = steps.iter().find(|step| step.state() == State::Failed);
        let step = failed.or_else(|| first(State::Cancelled)).or_else(|| first(State::Running));
        let timed_out = self.progress.conclusion.as_deref() == Some("timed_out");
        model::Job {
            id: self.id,
            state: self.progress.state(),
            is_failing: self.progress.state() == State::Running && failed.is_some(),
            name: self.progress.name,
            url: self.html_url.unwrap_or_default(),
            attempt: self.run_attempt.unwrap_or(1),
            cause: timed_out.then(|| (Kind::Timeout, "the job timed out".to_owned())),
            started: self.progress.started_at,
            finished: self.progress.completed_at,
            step: step.map(|step| model::Step {
                name: step.name.clone(),
                started: step.started_at,
                finished: step.completed_at,
            }),
            check: self.check_run_url.and_then(|url| url.rsplit('/').next()?.parse().ok()).or(Some(self.id)),
            ..model::Job::default()
        }
    }
}

#[derive(Deserialize)]
pub struct Artifacts {
    pub artifacts: Vec<Artifact>,
}

#[derive(Deserialize)]
pub struct Artifact {
    pub id: u64,
    pub name: String,
    #[serde(default)]
    pub size_in_bytes: u64,
    #[serde(default)]
    pub expired: bool,
    pub created_at: Option<Timestamp>,
}
