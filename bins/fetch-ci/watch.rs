//! Finds the runs of a target and, with `--wait`, polls until they have finished.

use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use curbs::output::{Progress, words};
use curbs::policy::Policy;
use curbs::{Error, hosting};

use crate::checkout::Checkout;
use crate::http;
use crate::model::{Check, Selector, State, Subject, short};
use crate::providers::{self, Gaps, Provider};
use crate::target::Target;

const FIRST_PAUSE: Duration = Duration::from_secs(1);
const LONGEST_PAUSE: Duration = Duration::from_secs(15);
/// How long after a push its run may take to appear.
const START_UP: Duration = Duration::from_secs(60);

pub struct Found<'a> {
    pub provider: Box<dyn Provider + 'a>,
    pub target: Target,
    pub subject: Subject,
    pub checks: Vec<Check>,
    pub gaps: Gaps,
}

/// The first of `targets` that has any run or check.
pub fn find<'a>(
    policy: &'a Policy,
    targets: Vec<Target>,
    checkout: Option<&Checkout>,
    wait: Option<Duration>,
    progress: &Progress,
) -> Result<Found<'a>> {
    let mut candidates = Vec::new();
    for target in targets {
        let (subject, checks, gaps) = Default::default();
        candidates.push(Found { provider: providers::connect(policy, &target.permit)?, target, subject, checks, gaps });
    }
    let (began, mut pause) = (Instant::now(), FIRST_PAUSE);
    loop {
        let left = wait.unwrap_or_default().saturating_sub(began.elapsed());
        let found = first_with_runs(&mut candidates, left)?;
        let may_start = !left.is_zero() && began.elapsed() < START_UP;
        let awaited = match found.map(|index| &candidates[index]) {
            _ if left.is_zero() => None,
            Some(found) if !(may_start && found.is_of_older_commit(checkout)) => found.unfinished(),
            _ => may_start.then(|| "a run to start".to_owned()),
        };
        match (awaited, found) {
            (Some(what), _) => progress.set(&format!("waiting for {what}")),
            (None, Some(index)) => return Ok(candidates.swap_remove(index)),
            (None, None) => bail!(candidates[candidates.len() - 1].no_run_error()),
        }
        std::thread::sleep(pause.min(left));
        pause = LONGEST_PAUSE.min(pause + pause / 2);
    }
}

fn first_with_runs(candidates: &mut [Found<'_>], retry_time: Duration) -> Result<Option<usize>> {
    let last = candidates.len() - 1;
    for (index, candidate) in candidates.iter_mut().enumerate() {
        match candidate.look(retry_time) {
            Ok(true) => return Ok(Some(index)),
            Err(error) if index == last || http::status(&error).is_none() => return Err(candidate.explain(error)),
            _ => {}
        }
    }
    Ok(None)
}

impl Found<'_> {
    fn look(&mut self, retry_time: Duration) -> Result<bool> {
        self.provider.client().refresh(retry_time);
        self.gaps = Gaps::default();
        let Some(subject) = self.provider.find(&self.target.selector)? else { return Ok(false) };
        if !matches!(self.target.selector, Selector::Run { .. } | Selector::Job(_)) {
            self.checks = self.provider.outside_checks(&subject, &mut self.gaps);
        }
        self.subject = subject;
        Ok(!self.subject.runs.is_empty() || !self.checks.is_empty())
    }

    /// Whether HEAD has been pushed, and the runs are still those of an earlier commit.
    fn is_of_older_commit(&self, checkout: Option<&Checkout>) -> bool {
        checkout.filter(|_| self.target.is_current_branch).is_some_and(|local| {
            let commit = &self.subject.commit;
            local.head().as_ref() != Some(commit) && local.has(commit) && local.head_is_pushed()
        })
    }

    /// What is still going on that waiting can see the end of.
    fn unfinished(&self) -> Option<String> {
        let running = || self.subject.runs.iter().filter(|run| run.state == State::Running);
        let jobs = || running().flat_map(|run| self.provider.jobs(run).unwrap_or_default());
        let (count, noun) = match self.target.selector {
            Selector::Job(id) => (jobs().filter(|job| job.id == id && job.state == State::Running).count(), "job"),
            _ if self.target.is_own_run => {
                let under_way = jobs().filter(|job| job.state == State::Running && job.started.is_some());
                (under_way.count().saturating_sub(1), "other job")
            }
            _ => (running().count() + self.checks.iter().filter(|check| check.state == State::Running).count(), "run"),
        };
        (count > 0).then(|| format!("{} of {}", words::count(count, noun), short(&self.subject.commit)))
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
        Error::no_answer(format!("{} has no CI run for {}", self.target.permit.path(), self.target.selector))
            .hint("push first; --wait gives a run time to start, and --branch NAME looks at another branch")
    }
}
