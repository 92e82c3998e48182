//! The one interface to a CI service, and its implementations.

mod archive;
mod github;
mod gitlab;

use std::io::Read;

use anyhow::{Result, anyhow};
use curbs::hosting::{self, Token};
use curbs::policy::Policy;
use curbs::policy::ci::{CiRepository, Service};

use crate::http::{self, Client};
use crate::model::{Annotation, Comparison, Job, Obstacle, ReportedTest, Run, Selector, Subject};

pub const MAX_SOURCE_BYTES: u64 = 2 << 20;

pub trait Provider {
    fn client(&self) -> &Client;

    /// The commit that `selector` leads to, with all of its runs. `None` if a branch has no run at all.
    fn find(&self, selector: &Selector) -> Result<Option<Subject>>;

    /// A run's jobs, from every attempt.
    fn jobs(&self, run: &Run) -> Result<Vec<Job>>;

    /// Adds the runs that the subject's runs have triggered.
    fn add_downstream(&self, _: &mut Subject) {}

    /// Adds what other services reported on the subject's commit.
    fn add_outside_checks(&self, subject: &mut Subject);

    /// Adds what else the subject's pull request must pass: required checks, and a merge queue's runs.
    fn add_merge_conditions(&self, _: &mut Subject) {}

    fn annotations(&self, check: u64) -> Result<Vec<Annotation>>;

    fn log(&self, run: &Run, job: &Job) -> Result<Box<dyn Read>>;

    /// The failures in the test reports of a run, in which `failed` are the jobs that failed.
    fn failed_tests(&self, run: &Run, failed: &[&Job], gaps: &mut Gaps) -> Result<Vec<ReportedTest>>;

    /// Recent runs of the same workflow on `branch`, the newest first: enough of them to include
    /// the last that passed before `run`, if that can be found.
    fn runs_on(&self, run: &Run, branch: Branch<'_>) -> Result<Vec<Run>>;

    fn default_branch(&self) -> Result<String>;

    fn compare(&self, run: &Run, base: &str) -> Result<Comparison>;

    /// The paths of a commit's regular files, if the provider lists them in one answer.
    fn tree(&self, run: &Run, commit: &str) -> Option<Vec<String>>;

    fn file(&self, run: &Run, commit: &str, path: &str) -> Result<Vec<u8>>;
}

#[derive(Clone, Copy)]
pub enum Branch<'a> {
    /// The one that the run was for, which may be a fork's.
    Own(&'a str),
    /// One of the repository itself.
    Base(&'a str),
}

/// The parts that could not be had, a line for each.
#[derive(Clone, Debug, Default, serde::Serialize)]
pub struct Gaps(pub Vec<String>);

impl Gaps {
    pub fn note(&mut self, line: String) {
        if !self.0.contains(&line) {
            self.0.push(line);
        }
    }

    /// The value or, having noted why there is none, `None`.
    pub fn attempt<T>(&mut self, part: &str, result: Result<T>) -> Option<T> {
        result.map_err(|error| self.note(format!("{part}: {error:#}"))).ok()
    }
}

pub fn connect<'a>(policy: &'a Policy, permit: &CiRepository) -> Result<Box<dyn Provider + 'a>> {
    let token = Token::find(permit, policy.project())?;
    Ok(match permit.service() {
        Service::GitHub => Box::new(github::GitHub::new(policy, permit, token)?),
        Service::GitLab => Box::new(gitlab::GitLab::new(policy, permit, token)?),
    })
}

/// `None` for an answer of "not found" or "not allowed", where something else can be tried.
fn optional<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(error) if matches!(http::status(&error), Some(403 | 404 | 422)) => Ok(None),
        other => other.map(Some),
    }
}

/// `None` for an answer of "not found". Any other failure leaves open what is there.
fn absent_as_none<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(error) if http::status(&error) == Some(404) => Ok(None),
        other => other.map(Some),
    }
}

/// Evidence that could not be read. `permission` is what a token needs for it.
fn unread(what: &str, permission: &str, error: &anyhow::Error) -> Obstacle {
    let is_forbidden = matches!(http::status(error), Some(401 | 403));
    let level = if permission.starts_with("read") { "" } else { ": read" };
    let needs = if is_forbidden { format!(", which takes `{permission}{level}`") } else { String::new() };
    Obstacle::Unread(format!("{what}{needs}: {error:#}"))
}

/// A log needs a token even where the run does not.
fn download_log(client: &Client, permit: &CiRepository, path: &str) -> Result<Box<dyn Read>> {
    client.download(path, None).map_err(|error| match http::status(&error) {
        Some(401 | 403) if !client.has_token() => anyhow!("{error}; {}", hosting::advice(permit, false)),
        _ => error,
    })
}

/// Whether `runs` has one that passed before `run` began.
fn has_earlier_green(runs: &[Run], run: &Run) -> bool {
    runs.iter()
        .any(|other| other.state == crate::model::State::Passed && (other.created, other.id) < (run.created, run.id))
}
