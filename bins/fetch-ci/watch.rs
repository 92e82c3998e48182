//! Finds the runs of a target and, with `--wait`, polls until they have finished.

use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use curbs::output::{Progress, words};
use curbs::policy::Policy;
use curbs::{Error, hosting};
use jiff::Timestamp;

use crate::checkout::Checkout;
use crate::diagnose::fails_the_run;
use crate::model::{Job, Obstacle, Role, Run, Selector, State, Subject, between, short};
use crate::providers::{self, Provider};
use crate::target::Target;
use crate::verdict::{self, Verdict};
use crate::{evidence, http};

const FIRST_PAUSE: Duration = Duration::from_secs(1);
const LONGEST_PAUSE: Duration = Duration::from_secs(15);
/// How long after a push its run may take to appear, and a required check after the others have ended.
const START_UP: Duration = Duration::from_secs(60);

/// How long to wait, and for what. The default is not to wait.
#[derive(Clone, Copy, Default)]
pub struct Wait {
    pub timeout: Duration,
    pub fail_fast: bool,
}

pub struct Found<'a> {
    pub provider: Box<dyn Provider + 'a>,
    pub target: Target,
    pub subject: Subject,
    pub verdict: Verdict,
}

/// The first of `targets` that has a pull request, a run or a check. While waiting, `on_poll` is
/// shown each state.
pub fn find<'a>(
    policy: &'a Policy,
    targets: Vec<Target>,
    checkout: Option<&Checkout>,
    wait: Wait,
    progress: &Progress,
    on_poll: &dyn Fn(&Found<'_>),
) -> Result<Found<'a>> {
    let mut candidates = Vec::new();
    for target in targets {
        let (subject, verdict) = Default::default();
        candidates.push(Found { provider: providers::connect(policy, &target.permit)?, target, subject, verdict });
    }
    let (began, mut pause) = (Instant::now(), FIRST_PAUSE);
    let mut last_busy = began;
    loop {
        let index = first_with_evidence(&mut candidates, checkout, wait.timeout.saturating_sub(began.elapsed()))?;
        let found = &mut candidates[index];
        let mut awaited = None;
        if !wait.timeout.is_zero() {
            let unfinished = found.unfinished();
            if unfinished.is_some() {
                last_busy = Instant::now();
            }
            let to_start = found.yet_to_start(began.elapsed(), last_busy.elapsed());
            let may_stop = wait.fail_fast && to_start.is_none() && found.has_failure();
            if to_start.is_some() && matches!(found.verdict.state, State::Passed | State::Incomplete | State::Skipped) {
                found.verdict.state = State::Running;
                found.verdict.obstacles.extend(found.verdict.obstacles.is_empty().then_some(Obstacle::NotStarted));
            }
            awaited = to_start.or(unfinished).filter(|_| !may_stop);
            if found.has_evidence() {
                on_poll(found);
            }
        }
        let left = wait.timeout.saturating_sub(began.elapsed());
        match awaited.filter(|_| !left.is_zero()) {
            Some(what) => progress.set(&format!("waiting for {what}")),
            None if found.has_evidence() => return Ok(candidates.swap_remove(index)),
            None => bail!(found.no_run_error()),
        }
        std::thread::sleep(pause.min(left));
        pause = LONGEST_PAUSE.min(pause + pause / 2);
    }
}

/// The last candidate stands in if none has any.
fn first_with_evidence(
    candidates: &mut [Found<'_>],
    checkout: Option<&Checkout>,
    retry_time: Duration,
) -> Result<usize> {
    let (last, mut unread) = (candidates.len() - 1, Vec::new());
    for (index, candidate) in candidates.iter_mut().enumerate() {
        match candidate.look(checkout, retry_time, &unread) {
            Ok(()) if candidate.has_evidence() || candidate.subject.pull_request.is_some() => return Ok(index),
            Ok(()) => {}
            Err(error) if index == last || http::status(&error).is_none() => return Err(candidate.explain(error)),
            Err(error) if matches!(http::status(&error), Some(404 | 422)) => {}
            // A fork's own runs are no pass while its pull request cannot be seen.
            Err(error) => unread.push(Obstacle::Unread(format!("{}: {error}", candidate.target.permit.path()))),
        }
    }
    Ok(last)
}

impl Found<'_> {
    fn look(&mut self, checkout: Option<&Checkout>, retry_time: Duration, unread: &[Obstacle]) -> Result<()> {
        self.provider.client().refresh(retry_time);
        self.subject = evidence::gather(self.provider.as_ref(), &self.target)?.unwrap_or_default();
        self.subject.obstacles.extend_from_slice(unread);
        if let Some(newer) = checkout.and_then(|local| self.newer_pushed_commit(local)) {
            self.subject.add_obstacle(Obstacle::NewerCommit(newer));
        }
        self.verdict = verdict::decide(&self.subject);
        Ok(())
    }

    fn has_evidence(&self) -> bool {
        !self.verdict.runs.is_empty() || !self.subject.checks.is_empty() || self.subject.has_conflicts
    }

    /// HEAD, if it has been pushed to the subject's branch and the host still answers with an earlier commit.
    fn newer_pushed_commit(&self, local: &Checkout) -> Option<String> {
        if matches!(self.target.selector, Selector::Run { .. } | Selector::Job(_) | Selector::Commit(_)) {
            return None;
        }
        let (branch, commit) = (self.subject.branch.as_ref()?, &self.subject.commit);
        let head = local.head().filter(|head| head != commit)?;
        (local.has(commit) && !local.is_ancestor(&head, commit) && local.head_is_pushed_to(branch)).then_some(head)
    }

    /// The runs that have not passed, each with its current jobs as far as they can be had.
    pub fn jobs_so_far(&self) -> Vec<(&Run, Vec<Job>)> {
        let is_in_question = |job: &Job| match self.target.selector {
            Selector::Job(id) => job.id == id,
            _ => !job.replaced,
        };
        let runs = self.verdict.runs.iter().filter(|run| !matches!(run.state, State::Passed | State::Skipped));
        let jobs = |run| self.provider.jobs(run).unwrap_or_default().into_iter().filter(is_in_question).collect();
        runs.map(|run| (run, jobs(run))).collect()
    }

    fn has_failure(&self) -> bool {
        let has_failed = |(run, jobs): &(&Run, Vec<Job>)| {
            run.outcome() == State::Failed || jobs.iter().any(|job| fails_the_run(&job.as_it_will_end()))
        };
        self.subject.checks.iter().any(|check| check.state == State::Failed)
            || self.jobs_so_far().iter().any(has_failed)
    }

    /// What is still going on that waiting can see the end of.
    fn unfinished(&self) -> Option<String> {
        let running_jobs = || {
            let running = self.jobs_so_far().into_iter().filter(|(run, _)| run.state == State::Running);
            running.flat_map(|(_, jobs)| jobs).filter(|job| job.state == State::Running)
        };
        let (count, noun) = match self.target.selector {
            Selector::Job(_) => (running_jobs().count(), "job"),
            _ if self.target.is_own_run => {
                (running_jobs().filter(|job| job.started.is_some()).count().saturating_sub(1), "other job")
            }
            _ => {
                let of_checks = self.subject.checks.iter().map(|check| check.state);
                let states = self.verdict.runs.iter().map(|run| run.state).chain(of_checks);
                (states.filter(|state| *state == State::Running).count(), "run")
            }
        };
        (count > 0).then(|| format!("{} of {}", words::count(count, noun), short(&self.subject.commit)))
    }

    /// What has not shown itself, but still may. `idle` is the time since anything was running.
    fn yet_to_start(&self, waited: Duration, idle: Duration) -> Option<String> {
        let has = |wanted: fn(&Obstacle) -> bool| self.verdict.obstacles.iter().any(wanted);
        if waited < START_UP && has(|obstacle| matches!(obstacle, Obstacle::NewerCommit(_))) {
            return Some("the run of the newest commit".into());
        }
        if self.subject.has_conflicts || self.verdict.state == State::Failed {
            return None;
        }
        if idle < START_UP && has(|obstacle| matches!(obstacle, Obstacle::NotReported(_))) {
            return Some("a required check".into());
        }
        let has_ci = self.verdict.runs.iter().any(|run| run.role == Role::Tests && !run.is_of_other_branch);
        let is_old = |time| between(time, Some(Timestamp::now())).is_some_and(|age| age > START_UP);
        let was_pushed_long_ago = self.subject.checks.iter().any(|check| is_old(check.updated));
        let expects_ci = !has_ci && (!was_pushed_long_ago || !self.verdict.runs.is_empty());
        let may_be_stale = has(|obstacle| matches!(obstacle, Obstacle::UnknownMerge(_)));
        (waited < START_UP && (expects_ci || may_be_stale)).then(|| "a run to start".into())
    }

    fn explain(&self, error: anyhow::Error) -> anyhow::Error {
        let permit = &self.target.permit;
        let what = format!("cannot read {} of {}", self.target.selector, permit.path());
        match http::status(&error) {
            Some(401 | 403 | 404) => {
                let hint = hosting::advice(permit, self.provider.client().has_token());
                Error::no_answer(format!("{what}: {error}")).hint(hint).into()
            }
            _ => error.context(what),
        }
    }

    fn no_run_error(&self) -> Error {
        let none = format!("{} has no CI run for {}", self.target.permit.path(), self.target.selector);
        let obstacles = self.verdict.obstacles.iter().filter(|obstacle| **obstacle != Obstacle::NotStarted);
        let parts: Vec<_> = [none].into_iter().chain(obstacles.map(Obstacle::to_string)).collect();
        Error::no_answer(parts.join("; "))
            .hint("push first; --wait gives a run time to start, and --branch NAME looks at another branch")
    }
}
