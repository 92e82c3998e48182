//! What earlier runs say: the last green one, the base branch, and this same commit.

use anyhow::Result;

use crate::bundle::{BaseResult, Changes, Failure, ShortList};
use crate::checkout::Checkout;
use crate::model::{Job, Kind, Run, State, Subject};
use crate::providers::{Branch, Gaps, Provider};

/// The other runs of one workflow, the newest first.
pub struct OtherRuns<'a> {
    provider: &'a dyn Provider,
    run: &'a Run,
    own: Vec<Run>,
    base: Vec<Run>,
    /// Whether both lists could be had, so that having no green run means something.
    complete: bool,
}

impl<'a> OtherRuns<'a> {
    pub fn of(provider: &'a dyn Provider, subject: &Subject, run: &'a Run, gaps: &mut Gaps) -> Self {
        let mut runs_on = |branch: Result<String>, kind: fn(&str) -> Branch<'_>| {
            gaps.attempt("earlier runs", branch.and_then(|branch| provider.runs_on(run, kind(&branch))))
        };
        let own = run.branch.clone().and_then(|branch| runs_on(Ok(branch), |name| Branch::Own(name)));
        let base =
            subject.pull_request.as_ref().map_or_else(|| provider.default_branch(), |pull| Ok(pull.base.clone()));
        let base = runs_on(base, |name| Branch::Base(name));
        let others = |runs: Option<Vec<Run>>| runs.into_iter().flatten().filter(|other| other.id != run.id).collect();
        Self { provider, run, complete: own.is_some() && base.is_some(), own: others(own), base: others(base) }
    }

    /// On the run's own branch or, for a branch that has never been green, on its base.
    pub fn last_green(&self) -> Option<&Run> {
        let earlier = |other: &&Run| (other.created, other.id) < (self.run.created, self.run.id);
        self.own.iter().chain(&self.base).filter(earlier).find(|other| other.state == State::Passed)
    }

    /// The same job in the last green run.
    pub fn green_job(&self, name: &str) -> Option<(&Run, Job)> {
        let green = self.last_green()?;
        let job = self.job_in(green, name).ok()??;
        (job.state == State::Passed).then_some((green, job))
    }

    /// Adds to a failure what the other runs say about its first job.
    pub fn add_history(&self, failure: &mut Failure, jobs: &[Job], gaps: &mut Gaps) {
        if failure.kind == Kind::Cancelled {
            return self.look_for_successor(failure, jobs);
        }
        let Some(name) = failure.jobs.items.first().filter(|_| failure.kind.is_fault()).map(|job| &job.name) else {
            return;
        };
        let same_commit = |other: &&Run| other.commit == self.run.commit && other.state == State::Passed;
        if let Some(twin) = self.own.iter().chain(&self.base).find(same_commit)
            && failure.history.passed_on_this_commit.is_none()
            && self.job_in(twin, name).is_ok_and(|job| job.is_some_and(|job| job.state == State::Passed))
        {
            failure.history.passed_on_this_commit = Some(format!("run {}", twin.id));
        }
        if let Some(base) = self.base.iter().find(|other| matches!(other.state, State::Passed | State::Failed))
            && let Some(job) = gaps.attempt("the base branch's jobs", self.job_in(base, name))
        {
            failure.history.base = Some(BaseResult {
                branch: base.branch.clone().unwrap_or_default(),
                run_id: base.id,
                commit: base.commit.clone(),
                state: job.map(|job| job.state),
            });
        }
    }

    /// A run that was cancelled while a newer one of its branch existed gave way to it.
    fn look_for_successor(&self, failure: &mut Failure, jobs: &[Job]) {
        let ended = jobs.iter().filter_map(|job| job.finished).max();
        let follows = |other: &&Run| other.id > self.run.id && ended.is_none_or(|ended| other.created <= ended);
        if let Some(newer) = self.own.iter().find(follows) {
            failure.kind = Kind::Superseded;
            failure.reason = Some(format!("run {} of the same branch came after it", newer.id));
        }
    }

    /// From the local clone if that has both commits. `with_patch` asks for the workflow file's.
    pub fn changes(&self, checkout: Option<&Checkout>, with_patch: bool, gaps: &mut Gaps) -> Option<Changes> {
        const PART: &str = "changes since the last green run";
        let Some(green) = self.last_green() else {
            if self.complete {
                gaps.note(format!("{PART}: none was found on this branch or its base"));
            }
            return None;
        };
        let file = self.run.file.as_deref().filter(|_| with_patch);
        let found = match checkout.and_then(|local| local.compare(&green.commit, &self.run.commit, file)) {
            _ if green.commit == self.run.commit => Default::default(),
            Some(found) => found,
            None => gaps.attempt(PART, self.provider.compare(self.run, &green.commit))?,
        };
        if found.cut_short {
            gaps.note(format!("changed files after the first {}: the API lists no more", found.files.len()));
        }
        let patch =
            found.files.iter().find(|changed| Some(changed.path.as_str()) == file).and_then(|f| f.patch.as_ref());
        Some(Changes {
            workflow: self.run.name.clone(),
            green_run_id: green.id,
            green_commit: green.commit.clone(),
            green_branch: green.branch.clone(),
            diverged: found.diverged,
            workflow_patch: patch.map(|patch| patch[patch.find("@@").unwrap_or(0)..].to_owned()),
            commits: ShortList { total: found.total_commits.max(found.commits.len()), items: found.commits },
            files: found.files.into(),
        })
    }

    fn job_in(&self, run: &Run, name: &str) -> Result<Option<Job>> {
        Ok(self.provider.jobs(run)?.into_iter().find(|job| !job.replaced && job.name == name))
    }
}

/// Notes that one of a failure's jobs passed in another attempt of the same run.
pub fn note_other_attempts(failure: &mut Failure, attempts: &[Job]) {
    let is_ours = |job: &&Job| failure.jobs.items.iter().any(|ours| ours.name == job.name && ours.id != job.id);
    let current = |job: &&Job| attempts.iter().any(|ours| ours.name == job.name && ours.attempt != job.attempt);
    let passed = attempts.iter().filter(|job| job.state == State::Passed).filter(is_ours).find(current);
    failure.history.passed_on_this_commit = passed.map(|job| format!("attempt {}", job.attempt));
}
