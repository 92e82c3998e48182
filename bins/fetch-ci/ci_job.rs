//! What a CI system tells the jobs that it runs.

use std::path::Path;

use anyhow::{Context, Result};
use curbs::files;
use curbs::policy::Policy;
use curbs::policy::ci::{CiRepository, Service};
use serde_json::Value;

use crate::model::Selector;

const MAX_EVENT: u64 = 32 << 20;
/// What starts an agent rather than a build, on GitHub and on GitLab.
const AGENT_EVENTS: [&str; 10] = [
    "issue_comment",
    "issues",
    "pull_request_review",
    "pull_request_review_comment",
    "commit_comment",
    "discussion",
    "discussion_comment",
    "dynamic",
    "chat",
    "duo_workflow",
];

pub struct CiJob {
    pub permit: CiRepository,
    /// The run that this job is part of.
    pub own_run: Option<u64>,
    /// What to look at if the arguments do not say. With `None`, the clone's branch decides.
    pub subject: Option<Selector>,
}

impl CiJob {
    /// `local_branch` is the branch that is checked out.
    pub fn detect(policy: &Policy, local_branch: Option<&str>) -> Result<Option<Self>> {
        if let Some(path) = variable("GITHUB_REPOSITORY") {
            let (permit, own_run) = (policy.permit_ci_path(Some(Service::GitHub), &path)?, number("GITHUB_RUN_ID"));
            let subject = match variable("GITHUB_EVENT_NAME").as_deref() {
                Some(event) if AGENT_EVENTS.contains(&event) => commented_pull_request(&event_payload()?, local_branch),
                None | Some("workflow_run") => observed_run(&event_payload()?).or(own_run.map(whole_run)),
                Some(_) => own_run.map(whole_run),
            };
            return Ok(Some(Self { permit, own_run, subject }));
        }
        let Some(path) = variable("CI_PROJECT_PATH").or_else(|| variable("CI_PROJECT_ID")) else { return Ok(None) };
        let own_run = number("CI_PIPELINE_ID");
        let is_agent = variable("CI_PIPELINE_SOURCE").is_some_and(|source| AGENT_EVENTS.contains(&source.as_str()));
        let subject = own_run.filter(|_| !is_agent).map(whole_run);
        Ok(Some(Self { permit: policy.permit_ci_path(Some(Service::GitLab), &path)?, own_run, subject }))
    }
}

fn variable(name: &str) -> Option<String> {
    std::env::var(name).ok().filter(|value| !value.is_empty())
}

fn number(name: &str) -> Option<u64> {
    variable(name)?.parse().ok()
}

fn whole_run(id: u64) -> Selector {
    Selector::Run { id, attempt: None }
}

fn event_payload() -> Result<Value> {
    let Some(path) = variable("GITHUB_EVENT_PATH") else { return Ok(Value::Null) };
    let text = files::read_text(Path::new(&path), MAX_EVENT)?.context("GITHUB_EVENT_PATH names no file")?;
    serde_json::from_str(&text).context("GITHUB_EVENT_PATH is not JSON")
}

/// The run that a `workflow_run` event is about. `GITHUB_RUN_ID` is then only the observer's.
fn observed_run(event: &Value) -> Option<Selector> {
    let run = &event["workflow_run"];
    let attempt = run["run_attempt"].as_u64().and_then(|attempt| attempt.try_into().ok());
    run["id"].as_u64().map(|id| Selector::Run { id, attempt })
}

/// The pull request that a comment is on, unless the agent has gone to a branch of its own since.
/// Such a job starts on the default branch, or on no branch.
fn commented_pull_request(event: &Value, local_branch: Option<&str>) -> Option<Selector> {
    let of_issue = event["issue"]["number"].as_u64().filter(|_| event["issue"]["pull_request"].is_object());
    let number = of_issue.or(event["pull_request"]["number"].as_u64())?;
    let default =
        event["repository"]["default_branch"].as_str().map(str::to_owned).or_else(|| variable("GITHUB_REF_NAME"));
    let has_moved = local_branch.zip(default).is_some_and(|(branch, default)| branch != default);
    (!has_moved).then_some(Selector::PullRequest(number))
}
