//! GitLab's answers, as far as we read them.

use curbs::failures::Failure;
use jiff::Timestamp;
use serde::Deserialize;
use serde_json::Value;

use super::find::MAX_DOWNSTREAM;
use crate::model::{self, Kind, Role, State, first_line};

/// The sources of pipelines that GitLab leaves out of a ref's status (`Enums::Ci::Pipeline.dangling_sources`).
const DANGLING_SOURCES: [&str; 9] = [
    "webide",
    "parent_pipeline",
    "ondemand_dast_scan",
    "ondemand_dast_validation",
    "security_orchestration_policy",
    "container_registry_push",
    "duo_workflow",
    "pipeline_execution_policy_schedule",
    "dependency_management_security_update",
];

#[derive(Clone, Deserialize)]
pub struct Pipeline {
    pub id: u64,
    pub project_id: Option<u64>,
    #[serde(default)]
    pub sha: String,
    #[serde(rename = "ref")]
    pub branch: Option<String>,
    pub status: String,
    name: Option<String>,
    source: Option<String>,
    pub yaml_errors: Option<String>,
    #[serde(default)]
    created_at: Timestamp,
    #[serde(default)]
    web_url: String,
}

impl Pipeline {
    /// The project's path, after any prefix that GitLab is installed under.
    pub fn project(&self) -> Option<&str> {
        let path = self.web_url.splitn(4, '/').nth(3)?;
        path.split_once("/-/").or_else(|| path.rsplit_once("/pipelines/")).map(|(project, _)| project)
    }

    /// The number in `refs/merge-requests/7/head`.
    pub fn merge_request(&self) -> Option<u64> {
        self.branch.as_ref()?.strip_prefix("refs/merge-requests/")?.split('/').next()?.parse().ok()
    }

    /// Whether it tests the branch merged into its target, alone or in a merge train.
    pub fn is_of_temporary_merge(&self) -> bool {
        self.merge_request().is_some() && self.branch.as_ref().is_some_and(|name| !name.ends_with("/head"))
    }

    pub fn role(&self) -> Role {
        match self.source.as_deref().unwrap_or_default() {
            source if DANGLING_SOURCES.contains(&source) => Role::Unrelated,
            "schedule" | "chat" => Role::Side,
            "external" => Role::OtherService,
            _ => Role::Tests,
        }
    }

    pub fn into_model(self, repository: &str) -> model::Run {
        model::Run {
            role: self.role(),
            event: self.source.unwrap_or_default(),
            source: self.project_id,
            started: self.created_at,
            id: self.id,
            name: self.name.unwrap_or_else(|| "pipeline".to_owned()),
            state: state(&self.status),
            attempt: 1,
            url: self.web_url,
            repository: repository.to_owned(),
            commit: self.sha,
            branch: self.branch,
            file: Some(".gitlab-ci.yml".to_owned()),
            created: self.created_at,
            problem: self.yaml_errors,
            ..model::Run::default()
        }
    }
}

/// A status that we do not know counts as unfinished, never as a pass.
pub fn state(status: &str) -> State {
    match status {
        "success" => State::Passed,
        "failed" => State::Failed,
        "canceled" => State::Cancelled,
        "skipped" => State::Skipped,
        "manual" => State::Waiting,
        _ => State::Running,
    }
}

#[derive(Deserialize)]
pub struct MergeRequest {
    pub iid: u64,
    pub source_branch: Option<String>,
    target_branch: String,
    pub source_project_id: Option<u64>,
    pub target_project_id: Option<u64>,
    pub sha: Option<String>,
    web_url: Option<String>,
    state: Option<String>,
    pub has_conflicts: Option<bool>,
    /// Lists leave it out.
    pub head_pipeline: Option<Pipeline>,
}

impl MergeRequest {
    pub fn is_open(&self) -> bool {
        !matches!(self.state.as_deref(), Some("closed" | "merged"))
    }

    pub fn to_model(&self) -> model::PullRequest {
        model::PullRequest { number: self.iid, base: self.target_branch.clone(), url: self.web_url.clone() }
    }
}

/// A job, a trigger job or a commit status.
#[derive(Deserialize)]
pub struct Job {
    pub id: u64,
    pub name: String,
    pub status: String,
    #[serde(default)]
    pub allow_failure: bool,
    failure_reason: Option<String>,
    started_at: Option<Timestamp>,
    finished_at: Option<Timestamp>,
    web_url: Option<String>,
    pub pipeline: Option<Id>,
    pub downstream_pipeline: Option<Pipeline>,
    pub target_url: Option<String>,
    description: Option<String>,
}

#[derive(Deserialize)]
pub struct Id {
    pub id: u64,
}

impl Job {
    pub fn into_model(self) -> model::Job {
        let reason = self.failure_reason.filter(|reason| reason != "script_failure");
        model::Job {
            id: self.id,
            name: self.name,
            state: state(&self.status),
            url: self.web_url.unwrap_or_default(),
            allowed_to_fail: self.allow_failure,
            cause: reason.map(|reason| (kind(&reason), reason)),
            started: self.started_at,
            finished: self.finished_at,
            ..model::Job::default()
        }
    }

    pub fn into_check(self) -> model::Check {
        let state = state(&self.status);
        model::Check {
            name: self.name,
            state,
            summary: self.description,
            url: self.target_url,
            id: None,
            updated: self.finished_at,
        }
    }

    /// A trigger job's pipeline that is not followed, which is in `state`.
    pub fn into_unfollowed(self, state: State) -> model::Check {
        model::Check { name: self.name, state, summary: Some(unfollowed_reason()), ..model::Check::default() }
    }
}

pub fn unfollowed_reason() -> String {
    format!("its pipeline was not read: it is outside `orgs`, or past the first {MAX_DOWNSTREAM}")
}

/// There are over fifty reasons, and more with each release.
fn kind(reason: &str) -> Kind {
    const KINDS: [(Kind, &[&str]); 5] = [
        (Kind::Timeout, &["timeout"]),
        (Kind::LostRunner, &["runner_system", "no_updates", "runner_interrupted"]),
        (Kind::BadWorkflow, &["downstream", "bridge", "pipeline_loop", "missing_dependency"]),
        (Kind::Superseded, &["forward_deployment", "outdated_deployment"]),
        (Kind::Script, &["unknown_failure", "trace_size"]),
    ];
    let known = KINDS.iter().find(|(_, words)| words.iter().any(|word| reason.contains(word)));
    known.map_or(Kind::Infrastructure, |(kind, _)| *kind)
}

#[derive(Deserialize)]
pub struct TestReport {
    pub test_suites: Vec<Suite>,
}

#[derive(Deserialize)]
pub struct Suite {
    #[serde(default)]
    pub name: String,
    #[serde(default)]
    pub test_cases: Vec<Case>,
    pub suite_error: Option<String>,
}

#[derive(Deserialize)]
pub struct Case {
    status: String,
    name: Option<String>,
    classname: Option<String>,
    /// The XML element as GitLab parsed it: its text, its attributes if it has no text, or a list of several.
    #[serde(default)]
    system_output: Value,
    #[serde(default)]
    stack_trace: Value,
    recent_failures: Option<RecentFailures>,
}

#[derive(Deserialize)]
struct RecentFailures {
    count: Option<u32>,
    base_branch: Option<String>,
}

impl Case {
    pub fn into_failure(self) -> Option<Failure> {
        if !matches!(self.status.as_str(), "failed" | "error") {
            return None;
        }
        let joined = |parts: [Option<String>; 2], by| parts.into_iter().flatten().collect::<Vec<_>>().join(by);
        let name = joined([self.classname.filter(|class| !class.is_empty()), self.name], "::");
        let label = self.recent_failures.and_then(|recent| {
            let times = curbs::output::words::count(recent.count.filter(|&count| count > 0)? as usize, "time");
            Some(format!("recently failed {times} on {}", recent.base_branch?))
        });
        Some(Failure {
            label,
            ..Failure::parse(name, &joined([text_of(&self.system_output), text_of(&self.stack_trace)], "\n"))
        })
    }
}

fn text_of(element: &Value) -> Option<String> {
    let parts: Vec<_> = match element {
        Value::Null => return None,
        Value::String(text) => return Some(text.clone()),
        Value::Array(elements) => elements.iter().filter_map(text_of).collect(),
        Value::Object(attributes) => attributes.values().filter_map(text_of).collect(),
        other => vec![other.to_string()],
    };
    Some(parts.join("\n"))
}

#[derive(Deserialize)]
pub struct Branch {
    pub commit: Commit,
}

#[derive(Deserialize)]
pub struct Project {
    pub default_branch: Option<String>,
}

#[derive(Deserialize)]
pub struct Commit {
    pub id: String,
    title: Option<String>,
    #[serde(default)]
    pub parent_ids: Vec<String>,
}

#[derive(Deserialize)]
pub struct Comparison {
    commits: Vec<Commit>,
    diffs: Vec<Diff>,
    #[serde(default)]
    compare_timeout: bool,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Diff {
    new_path: String,
    new_file: bool,
    renamed_file: bool,
    deleted_file: bool,
    diff: Option<String>,
}

impl Comparison {
    pub fn into_model(self) -> model::Comparison {
        let commit =
            |commit: Commit| model::Commit { id: commit.id, title: first_line(&commit.title.unwrap_or_default()) };
        let file = |diff: Diff| {
            let flags = [(diff.new_file, 'A'), (diff.deleted_file, 'D'), (diff.renamed_file, 'R')];
            let status = flags.into_iter().find_map(|(set, status)| set.then_some(status)).unwrap_or('M');
            model::ChangedFile { path: diff.new_path, status, named_in_errors: false, patch: diff.diff }
        };
        model::Comparison {
            total_commits: self.commits.len(),
            commits: self.commits.into_iter().rev().map(commit).collect(),
            files: self.diffs.into_iter().map(file).collect(),
            cut_short: self.compare_timeout,
            diverged: false,
        }
    }
}
