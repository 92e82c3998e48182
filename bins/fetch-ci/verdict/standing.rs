//! Which of a commit's runs still count. Only a run that did the work replaces another.
//!
//! Runs compete only within a series: one workflow, started the same way, for the same branch.

use std::cmp::Reverse;

use crate::model::{JobResult, Role, Run, State, family};

/// How many passes of a series are searched for a job that went wrong in another of its runs.
const MAX_PASSES_COMPARED: usize = 3;

/// The runs that count: the subject's own before those of other branches, the newest first.
pub fn standing(runs: &[Run]) -> Vec<Run> {
    let mut kept: Vec<Run> = series_of(runs).iter().flat_map(|series| standing_in(series)).cloned().collect();
    // What another branch's run can add is bad news: its pass says nothing about this branch's workflows.
    kept.retain(|run| !run.is_of_other_branch || !is_harmless(run));
    kept.sort_by_key(|run| (run.is_of_other_branch, run.parent.is_some(), Reverse(run.order())));
    kept
}

/// The runs whose jobs decide whether they, or others, still count.
pub fn needs_jobs(runs: &[Run]) -> Vec<u64> {
    let mut wanted = Vec::new();
    for series in series_of(runs) {
        let passes: Vec<_> = series.iter().filter(|run| run.state == State::Passed).take(MAX_PASSES_COMPARED).collect();
        let is_in_doubt = |run: &&&Run| match run.state {
            State::Failed => passes.iter().any(|pass| pass.order() > run.order()),
            State::Cancelled => !passes.is_empty() || run.is_of_other_branch,
            _ => false,
        };
        let doubtful: Vec<_> = series.iter().filter(is_in_doubt).collect();
        if !doubtful.is_empty() {
            wanted.extend(passes.iter().chain(&doubtful).map(|run| run.id));
        }
    }
    wanted
}

/// Each series, with its newest run first.
fn series_of(runs: &[Run]) -> Vec<Vec<&Run>> {
    let is_same_series = |a: &Run, b: &Run| {
        (a.workflow, &a.event, &a.branch, a.source, &a.pull_requests)
            == (b.workflow, &b.event, &b.branch, b.source, &b.pull_requests)
            && a.parent.or(b.parent).is_none()
    };
    let mut runs: Vec<_> = runs.iter().filter(|run| run.role != Role::Unrelated).collect();
    runs.sort_by_key(|run| Reverse(run.order()));
    let mut all: Vec<Vec<&Run>> = Vec::new();
    for run in runs {
        match all.iter_mut().find(|series| is_same_series(series[0], run)) {
            Some(series) => series.push(run),
            None => all.push(vec![run]),
        }
    }
    all
}

fn standing_in<'a>(series: &[&'a Run]) -> Vec<&'a Run> {
    let mut kept: Vec<&Run> = Vec::new();
    for (index, &run) in series.iter().enumerate() {
        let newer = &series[..index];
        let newer_one_counts = kept.iter().any(|newer| is_red_or_unfinished(newer));
        let is_replaced = match run.outcome() {
            State::Running | State::Waiting | State::Incomplete => false,
            State::Skipped => true,
            State::Passed | State::Unapproved => {
                newer_one_counts || newer.iter().any(|newer| newer.state == State::Passed)
            }
            // Nothing says which of several pull requests a run was for, so a pass may be another's.
            State::Failed => newer_one_counts || (run.pull_requests.len() < 2 && is_made_good(run, newer)),
            State::Cancelled => is_made_good(run, series),
        };
        if !is_replaced {
            kept.push(run);
        }
    }
    if kept.iter().any(|run| is_red_or_unfinished(run)) {
        kept.retain(|run| is_red_or_unfinished(run) || run.state == State::Unapproved);
    }
    if kept.is_empty() { vec![series[0]] } else { kept }
}

/// Whether every job that went wrong in `run` has passed in one of `others`. A run can pass by
/// skipping the very job that failed, so its state alone proves nothing.
fn is_made_good(run: &Run, others: &[&Run]) -> bool {
    let passes: Vec<_> = others.iter().filter(|other| other.state == State::Passed).collect();
    let passed_jobs = || {
        let jobs = passes.iter().flat_map(|pass| pass.job_results.iter().flatten());
        jobs.filter(|job| job.state == State::Passed)
    };
    let is_redone = |job: &JobResult| match job.state {
        State::Passed | State::Skipped => true,
        // A job that is cancelled before it starts is listed without its matrix values.
        State::Cancelled => passed_jobs().any(|other| family(&other.name) == family(&job.name)),
        _ => passed_jobs().any(|other| other.name == job.name),
    };
    !passes.is_empty() && run.job_results.as_ref().is_some_and(|jobs| jobs.iter().all(is_redone))
}

fn is_red_or_unfinished(run: &Run) -> bool {
    matches!(run.outcome(), State::Failed | State::Running | State::Waiting)
}

/// A cancelled run whose jobs are not known may have timed out.
fn is_harmless(run: &Run) -> bool {
    !is_red_or_unfinished(run) && (run.state != State::Cancelled || run.job_results.is_some())
}
