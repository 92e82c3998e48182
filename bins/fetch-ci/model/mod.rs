//! Runs and jobs, in terms that fit every provider.

mod obstacle;
mod subject;

use std::time::Duration;

use jiff::Timestamp;
use serde::Serialize;

pub use self::obstacle::Obstacle;
pub use self::subject::{PullRequest, Selector, Subject};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum State {
    Passed,
    Failed,
    Cancelled,
    Skipped,
    #[default]
    Running,
    /// Under way, but held until a person acts.
    Waiting,
    /// Not started, and never will be unless a person approves.
    Unapproved,
    /// Only of a verdict: nothing is known to be wrong, but the evidence is not enough for a pass.
    Incomplete,
}

/// What a run has to do with the commit that it is filed under, going by what started it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Role {
    /// It builds or tests that commit.
    #[default]
    Tests,
    /// A labeler, a schedule, a deployment: its failure counts, but its pass does not vouch for the code.
    Side,
    /// It only holds the statuses that other services report.
    OtherService,
    /// It answers a comment or an issue, and is filed under whichever commit was the newest.
    Unrelated,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    BadWorkflow,
    Script,
    Timeout,
    LostRunner,
    /// Anything else that the CI system did not manage: no runner, no quota, no image.
    Infrastructure,
    OutsideCheck,
    Superseded,
    Cancelled,
    AwaitingApproval,
}

impl Kind {
    pub fn label(self) -> &'static str {
        match self {
            Self::BadWorkflow => "bad workflow",
            Self::Script => "script failure",
            Self::Timeout => "timeout",
            Self::LostRunner => "lost runner",
            Self::Infrastructure => "infrastructure",
            Self::OutsideCheck => "outside check",
            Self::Superseded => "superseded",
            Self::Cancelled => "cancelled",
            Self::AwaitingApproval => "awaiting approval",
        }
    }

    /// Whether something went wrong, as opposed to being stopped or held.
    pub fn is_fault(self) -> bool {
        self <= Self::OutsideCheck
    }
}

/// A workflow run or a pipeline.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Run {
    pub id: u64,
    pub name: String,
    pub state: State,
    pub attempt: u32,
    pub url: String,
    /// The pipeline that triggered this one.
    pub parent: Option<u64>,
    #[serde(skip)]
    pub repository: String,
    #[serde(skip)]
    pub commit: String,
    /// The first line of the commit's message.
    #[serde(skip)]
    pub title: Option<String>,
    #[serde(skip)]
    pub branch: Option<String>,
    /// Tells a fork's branch from ours of the same name.
    #[serde(skip)]
    pub source: Option<u64>,
    #[serde(skip)]
    pub workflow: u64,
    /// The file that defines it.
    #[serde(skip)]
    pub file: Option<String>,
    #[serde(skip)]
    pub created: Timestamp,
    /// What the provider says is wrong with its definition.
    #[serde(skip)]
    pub problem: Option<String>,
    /// What started it, in the provider's word.
    #[serde(skip)]
    pub event: String,
    #[serde(skip)]
    pub role: Role,
    /// When its latest attempt began.
    #[serde(skip)]
    pub started: Timestamp,
    /// The open pull requests from its branch, if it ran for one of them.
    #[serde(skip)]
    pub pull_requests: Vec<u64>,
    /// The commit is on another branch or pull request too, and the run is for that.
    #[serde(skip)]
    pub is_of_other_branch: bool,
    /// Known only where the verdict turns on them.
    #[serde(skip)]
    pub job_results: Option<Vec<JobResult>>,
}

impl Run {
    /// Sorts runs from the oldest to the newest.
    pub fn order(&self) -> (Timestamp, u64) {
        (self.started, self.id)
    }

    /// Its state, except that a run has failed if one of its jobs did before it was cancelled.
    pub fn outcome(&self) -> State {
        let has_failed_job = self.job_results.iter().flatten().any(|job| job.state == State::Failed);
        if self.state == State::Cancelled && has_failed_job { State::Failed } else { self.state }
    }
}

#[derive(Clone, Debug)]
pub struct JobResult {
    pub name: String,
    pub state: State,
}

#[derive(Clone, Debug, Default)]
pub struct Job {
    pub id: u64,
    pub name: String,
    pub state: State,
    pub url: String,
    pub attempt: u32,
    /// Another attempt stands in its place.
    pub replaced: bool,
    pub allowed_to_fail: bool,
    /// It only starts another pipeline, and has no log.
    pub trigger: Option<Trigger>,
    /// What the provider's own fields say went wrong.
    pub cause: Option<(Kind, String)>,
    pub started: Option<Timestamp>,
    pub finished: Option<Timestamp>,
    /// The step that failed or was cut off.
    pub step: Option<Step>,
    /// It is still running, but one of its steps has failed.
    pub is_failing: bool,
    /// The check that holds its annotations.
    pub check: Option<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trigger {
    /// The pipeline is one of the subject's runs, and speaks for itself.
    Followed,
    Unfollowed,
}

#[derive(Clone, Debug)]
pub struct Step {
    pub name: String,
    pub started: Option<Timestamp>,
    pub finished: Option<Timestamp>,
}

impl Job {
    pub fn family(&self) -> &str {
        family(&self.name)
    }

    /// The job, as failed if it is bound to fail.
    pub fn as_it_will_end(&self) -> Self {
        Self { state: if self.is_failing { State::Failed } else { self.state }, ..self.clone() }
    }

    /// The words of its name, in lower case: matrix values, mostly.
    pub fn words(&self) -> impl Iterator<Item = String> {
        let words = self.name.split(|c: char| !c.is_alphanumeric() && c != '.');
        words.filter(|word| !word.is_empty()).map(str::to_lowercase)
    }

    pub fn duration(&self) -> Option<Duration> {
        between(self.started, self.finished)
    }
}

/// A job's name without its matrix values: `test` for `test (linux, 3.12)`, `test: [a]` and `test 2/8`.
pub fn family(name: &str) -> &str {
    let name = name.split(['(', '[']).next().unwrap_or_default();
    name.trim_end_matches(|c: char| c.is_ascii_digit() || " /:-".contains(c))
}

pub fn between(start: Option<Timestamp>, end: Option<Timestamp>) -> Option<Duration> {
    end?.duration_since(start?).try_into().ok()
}

/// A status that another service reported on the commit.
#[derive(Clone, Debug, Default)]
pub struct Check {
    pub name: String,
    pub state: State,
    pub summary: Option<String>,
    pub url: Option<String>,
    pub id: Option<u64>,
    pub updated: Option<Timestamp>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Annotation {
    pub path: Option<String>,
    pub line: Option<u32>,
    pub message: String,
}

/// A failed test, and the name of the artifact or job that reported it.
pub struct ReportedTest {
    pub source: String,
    pub failure: curbs::failures::Failure,
}

/// What lies between two commits.
#[derive(Clone, Debug, Default)]
pub struct Comparison {
    /// The newest first.
    pub commits: Vec<Commit>,
    pub total_commits: usize,
    pub files: Vec<ChangedFile>,
    /// The provider stopped listing files.
    pub cut_short: bool,
    /// The older commit is not an ancestor, so files are compared with the common one.
    pub diverged: bool,
}

#[derive(Clone, Debug, Serialize)]
pub struct Commit {
    pub id: String,
    pub title: String,
}

#[derive(Clone, Debug, Serialize)]
pub struct ChangedFile {
    pub path: String,
    /// `A`, `D`, `M` or `R`, as git has them.
    pub status: char,
    pub named_in_errors: bool,
    #[serde(skip)]
    pub patch: Option<String>,
}

/// Whether text is a commit id, full or short, and so is safe in a URL and as git's argument.
pub fn is_commit_id(text: &str) -> bool {
    (4..=64).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_hexdigit())
}

pub fn short(commit: &str) -> &str {
    commit.get(..7).unwrap_or(commit)
}

pub fn first_line(text: &str) -> String {
    text.lines().next().unwrap_or_default().to_owned()
}
