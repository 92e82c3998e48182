//! The answer to a fetch, and how it shrinks to fit a budget.

use std::sync::Arc;

use curbs::failures::excerpt::{Excerpt, Line, Ranking};
use curbs::output::{fit, sanitize, words};
use curbs::state::ci::SavedLog;
use serde::Serialize;

use crate::model::{Annotation, ChangedFile, Commit, Kind, PullRequest, Run, State};
use crate::providers::Gaps;

/// The most bytes of one excerpt, whatever the budget. `fetch-ci log` has the rest.
pub const LONGEST_EXCERPT: usize = 64 << 10;
/// When a report gives the failed tests, the log only has to show what else went wrong.
const EXCERPT_BESIDE_TESTS: usize = 500;

#[derive(Clone, Default, Serialize)]
pub struct Bundle {
    pub verdict: State,
    pub host: String,
    pub repository: String,
    pub branch: Option<String>,
    pub commit: String,
    pub title: Option<String>,
    pub url: Option<String>,
    pub pull_request: Option<PullRequest>,
    /// Set if the clone is at another commit.
    pub local_head: Option<String>,
    /// A few words on the whole, such as `1 of 3 jobs failed`.
    pub summary: String,
    /// Why the evidence is not enough for a pass, whatever else is wrong.
    pub incomplete: Vec<String>,
    pub has_conflicts: bool,
    /// The names of the runs and checks that passed.
    pub passed: ShortList<String>,
    pub runs: ShortList<Run>,
    #[serde(skip)]
    pub has_several_workflows: bool,
    /// One for each cause.
    pub failures: ShortList<Failure>,
    /// Jobs that were cancelled because another failed.
    pub not_blamed: ShortList<JobName>,
    pub allowed_to_fail: ShortList<JobName>,
    pub unfinished: ShortList<String>,
    pub changes: Option<Changes>,
    pub unavailable: Gaps,
    pub logs: ShortList<SavedLog>,
    /// How the commands that the report suggests begin: the program, and any `-C`.
    #[serde(skip)]
    pub program: String,
    /// The budget left something out besides lines of logs.
    pub shortened: bool,
}

/// The first items of a list, and its full length.
#[derive(Clone, Serialize)]
pub struct ShortList<T> {
    pub total: usize,
    pub items: Vec<T>,
}

impl<T> Default for ShortList<T> {
    fn default() -> Self {
        Vec::new().into()
    }
}

impl<T> From<Vec<T>> for ShortList<T> {
    fn from(items: Vec<T>) -> Self {
        Self { total: items.len(), items }
    }
}

impl<T> ShortList<T> {
    pub fn push(&mut self, item: T) {
        self.items.push(item);
        self.total += 1;
    }

    pub fn left_out(&self) -> usize {
        self.total - self.items.len()
    }
}

#[derive(Clone, Serialize)]
pub struct JobName {
    pub id: u64,
    pub name: String,
}

#[derive(Clone, Serialize)]
pub struct Failure {
    pub kind: Kind,
    /// The workflow, pipeline or outside check.
    pub name: String,
    pub run_id: Option<u64>,
    /// The jobs with this cause. What follows is about the first.
    pub jobs: ShortList<JobName>,
    /// Jobs that failed in the same step, and whose logs were not read.
    pub unread_jobs: ShortList<JobName>,
    pub url: Option<String>,
    /// Set if the run is for another branch than the subject's, or for a merge queue.
    pub ran_for: Option<String>,
    pub reason: Option<String>,
    pub step: Option<String>,
    pub command: Option<String>,
    pub seconds: Option<u64>,
    pub tests: ShortList<curbs::failures::Failure>,
    /// The quiet-test command that runs those tests here.
    pub reproduce: Option<String>,
    pub annotations: ShortList<Annotation>,
    pub excerpt: Option<Excerpt>,
    pub sources: ShortList<Source>,
    pub history: History,
    #[serde(skip)]
    pub ranking: Option<Arc<Ranking>>,
    /// The budget has cut the excerpt short in favour of the tests, which are shown in brief.
    #[serde(skip)]
    pub is_brief: bool,
    /// The merge commit that the job checked out, if its log names one.
    #[serde(skip)]
    pub merge: Option<String>,
}

/// Lines of a file, around one that an error names.
#[derive(Clone, Serialize)]
pub struct Source {
    pub path: String,
    pub line: Option<usize>,
    pub commit: String,
    pub lines: Vec<Line>,
    pub total_lines: usize,
}

#[derive(Clone, Default, Serialize)]
pub struct History {
    /// Where the job passed on this very commit, which marks it as flaky.
    pub passed_on_this_commit: Option<String>,
    /// How the job did in the latest finished run of the base branch.
    pub base: Option<BaseResult>,
}

#[derive(Clone, Serialize)]
pub struct BaseResult {
    pub branch: String,
    pub run_id: u64,
    pub commit: String,
    /// `None` if the job is not in that run.
    pub state: Option<State>,
}

#[derive(Clone, Serialize)]
pub struct Changes {
    /// The workflow whose last green run this is.
    pub workflow: String,
    pub green_run_id: u64,
    pub green_commit: String,
    pub green_branch: Option<String>,
    pub diverged: bool,
    pub commits: ShortList<Commit>,
    pub files: ShortList<ChangedFile>,
    /// What changed in the workflow's file, if that is what failed.
    pub workflow_patch: Option<String>,
}

impl Failure {
    pub fn new(kind: Kind, name: &str) -> Self {
        Self {
            kind,
            name: name.to_owned(),
            run_id: None,
            jobs: ShortList::default(),
            unread_jobs: ShortList::default(),
            url: None,
            ran_for: None,
            reproduce: None,
            reason: None,
            step: None,
            command: None,
            seconds: None,
            tests: ShortList::default(),
            annotations: ShortList::default(),
            excerpt: None,
            sources: ShortList::default(),
            history: History::default(),
            ranking: None,
            is_brief: false,
            merge: None,
        }
    }

    /// Whether there are failed tests, and each says what went wrong.
    pub fn is_told_by_tests(&self) -> bool {
        self.tests.total > 0 && self.tests.items.iter().all(|test| !test.message.trim().is_empty())
    }
}

impl Bundle {
    /// The fullest form whose `size` is within `budget`.
    pub fn fitted(&self, budget: usize, size: &dyn Fn(&Self) -> usize) -> Self {
        if budget == usize::MAX {
            return self.within(usize::MAX, LONGEST_EXCERPT);
        }
        // More of a log rarely tells more, so a budget is not there to be filled.
        let within = |allowance| self.within(allowance, (budget / 2).clamp(4096, LONGEST_EXCERPT));
        within(fit::largest(budget.saturating_mul(4), &|allowance| size(&within(allowance)) <= budget))
    }

    /// Every part gets its share of `allowance`, which is roughly in bytes.
    fn within(&self, allowance: usize, longest_excerpt: usize) -> Self {
        let (mut bundle, mut trim) = (self.clone(), Trim::default());
        trim.list(&mut bundle.failures, 1 + allowance / 600);
        let share = allowance / bundle.failures.items.len().max(1);
        let share = if allowance == usize::MAX { allowance } else { share };
        for failure in &mut bundle.failures.items {
            let is_told_by_tests = allowance < usize::MAX && failure.is_told_by_tests();
            let longest = if is_told_by_tests { EXCERPT_BESIDE_TESTS } else { longest_excerpt };
            failure.excerpt = failure.ranking.as_ref().map(|ranking| ranking.excerpt(share.min(longest)));
            failure.is_brief = is_told_by_tests;
            trim.failure(failure, share);
        }
        trim.list(&mut bundle.runs, 1 + allowance / 1500);
        trim.list(&mut bundle.passed, 1 + allowance / 500);
        trim.list(&mut bundle.not_blamed, allowance / 4000);
        trim.list(&mut bundle.allowed_to_fail, allowance / 4000);
        trim.list(&mut bundle.unfinished, allowance / 4000);
        trim.list(&mut bundle.logs, 1 + allowance / 1500);
        if let Some(changes) = &mut bundle.changes {
            trim.list(&mut changes.commits, allowance / 2500 + allowance.min(2000) / 500);
            trim.list(&mut changes.files, allowance / 1500 + allowance.min(2000) / 400);
            changes.workflow_patch.iter_mut().for_each(|patch| trim.text(patch, allowance / 4));
        }
        bundle.unavailable.0.iter_mut().for_each(|gap| trim.text(gap, 200 + allowance / 50));
        Self { shortened: trim.happened, ..bundle }
    }
}

#[derive(Default)]
struct Trim {
    happened: bool,
}

impl Trim {
    fn failure(&mut self, failure: &mut Failure, share: usize) {
        self.list(&mut failure.jobs, 2 + share / 2000);
        self.list(&mut failure.unread_jobs, 1 + share / 20_000);
        self.list(&mut failure.tests, share.div_ceil(1000));
        self.list(&mut failure.annotations, share.div_ceil(1000));
        self.list(&mut failure.sources, share.div_ceil(1500));
        let messages = failure.tests.items.iter_mut().map(|test| &mut test.message);
        let messages = messages.chain(failure.annotations.items.iter_mut().map(|annotation| &mut annotation.message));
        for text in messages.chain(&mut failure.reason).chain(&mut failure.command) {
            self.text(text, 200 + share / 40);
        }
    }

    fn list<T>(&mut self, list: &mut ShortList<T>, keep: usize) {
        self.happened |= list.items.len() > keep;
        list.items.truncate(keep);
    }

    fn text(&mut self, text: &mut String, keep: usize) {
        let whole = sanitize(text).into_owned();
        *text = words::clip(&whole, keep);
        self.happened |= *text != whole;
    }
}
