//! Gathers what the [`verdict`] needs about one commit, and asks for nothing that cannot change it.

use anyhow::Result;

use crate::model::{Job, JobResult, Role, Run, Selector, State, Subject};
use crate::providers::Provider;
use crate::target::Target;
use crate::{triage, verdict};

/// Past this many lists of jobs, a run that went wrong is taken to count.
const MAX_JOB_LISTS: usize = 30;

/// `None` if the target leads to no commit.
pub fn gather(provider: &dyn Provider, target: &Target) -> Result<Option<Subject>> {
    let Some(mut subject) = provider.find(&target.selector)? else { return Ok(None) };
    if matches!(target.selector, Selector::Run { .. } | Selector::Job(_)) {
        // A run that was asked for by name is judged whatever started it.
        subject.runs.iter_mut().for_each(|run| run.role = Role::Tests);
        provider.add_downstream(&mut subject);
        return Ok(Some(subject));
    }
    // An agent's own run cannot finish while it waits, and says nothing about the code.
    subject.runs.retain(|run| Some(run.id) != target.host_run || run.role == Role::Tests);
    add_job_results(provider, &mut subject.runs);
    provider.add_downstream(&mut subject);
    provider.add_outside_checks(&mut subject);
    let nothing_is_wrong =
        matches!(verdict::decide(&subject).state, State::Passed | State::Incomplete | State::Skipped);
    if nothing_is_wrong && subject.is_pull_request_head {
        provider.add_merge_conditions(&mut subject);
    }
    Ok(Some(subject))
}

fn add_job_results(provider: &dyn Provider, runs: &mut [Run]) {
    for id in verdict::needs_jobs(runs).into_iter().take(MAX_JOB_LISTS) {
        if let Some(run) = runs.iter_mut().find(|run| run.id == id) {
            // Without them the run still counts, and the bundle says why its jobs are missing.
            run.job_results = job_results(provider, run).ok();
        }
    }
}

fn job_results(provider: &dyn Provider, run: &Run) -> Result<Vec<JobResult>> {
    let mut jobs = provider.jobs(run)?;
    jobs.retain(|job| !job.replaced && (!job.allowed_to_fail || job.state == State::Passed));
    let longest = jobs.iter_mut().filter(|job| job.state == State::Cancelled).max_by_key(|job| job.duration());
    if let Some(job) = longest
        && has_timed_out(provider, job)?
    {
        job.state = State::Failed;
    }
    Ok(jobs.into_iter().map(|job| JobResult { name: job.name, state: job.state }).collect())
}

/// GitHub calls a job that timed out "cancelled". Only its annotation tells.
fn has_timed_out(provider: &dyn Provider, job: &Job) -> Result<bool> {
    let Some(check) = job.check.filter(|_| job.started.is_some()) else { return Ok(false) };
    let annotations = provider.annotations(check)?;
    let cause = triage::stated_cause(annotations.iter().map(|annotation| annotation.message.as_str()));
    Ok(cause.is_some_and(|(kind, _)| kind.is_fault()))
}
