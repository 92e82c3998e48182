//! What is asked about, and the evidence that is gathered for it.

use std::fmt;

use serde::Serialize;

use super::{Check, Obstacle, Run, State};

/// What to look at within a repository.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Selector {
    Run {
        id: u64,
        attempt: Option<u32>,
    },
    Job(u64),
    PullRequest(u64),
    /// Its open pull request, or else its latest runs.
    Branch(String),
    /// The open pull request from a fork's branch.
    ForkBranch {
        owner: String,
        branch: String,
    },
    Commit(String),
}

impl fmt::Display for Selector {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Run { id, .. } => write!(f, "run {id}"),
            Self::Job(id) => write!(f, "job {id}"),
            Self::PullRequest(number) => write!(f, "pull request {number}"),
            Self::Branch(branch) | Self::ForkBranch { branch, .. } => write!(f, "branch {branch}"),
            Self::Commit(commit) => write!(f, "commit {commit}"),
        }
    }
}

/// What a selector leads to: a commit, and all the evidence about it.
#[derive(Clone, Debug, Default)]
pub struct Subject {
    pub commit: String,
    pub branch: Option<String>,
    pub pull_request: Option<PullRequest>,
    /// Whether that pull request is open, and at this commit.
    pub is_pull_request_head: bool,
    pub has_conflicts: bool,
    /// Every run, also those that others have replaced.
    pub runs: Vec<Run>,
    pub checks: Vec<Check>,
    /// The names of the checks that a merge needs, and of all jobs and checks that have reported.
    pub required_checks: Vec<String>,
    pub reported_checks: Vec<String>,
    pub obstacles: Vec<Obstacle>,
}

impl Subject {
    pub fn add_obstacle(&mut self, obstacle: Obstacle) {
        if !self.obstacles.contains(&obstacle) {
            self.obstacles.push(obstacle);
        }
    }

    /// Conflicts keep the runs of `event` from starting, unless those came first.
    pub fn set_conflicts(&mut self, event: &str) {
        self.has_conflicts = true;
        let has_run = |run: &Run| run.event == event && !run.is_of_other_branch && run.state != State::Skipped;
        if !self.runs.iter().any(has_run) {
            self.obstacles.insert(0, Obstacle::Conflicts);
        }
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct PullRequest {
    pub number: u64,
    /// The branch that it would merge into.
    pub base: String,
    pub url: Option<String>,
}
