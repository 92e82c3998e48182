//! The top of a bundle: the verdict, and what it is a verdict on.

use curbs::output::words;

use crate::bundle::{Bundle, Failure};
use crate::checkout::Checkout;
use crate::diagnose::name_of;
use crate::model::{Job, Kind, Selector, State, Trigger};
use crate::watch::Found;

pub fn heading(found: &Found<'_>, checkout: Option<&Checkout>, jobs: &[&Job], failures: &[Failure]) -> Bundle {
    let (subject, repository) = (&found.subject, found.target.permit.path());
    let focused = matches!(found.target.selector, Selector::Job(_)) && !jobs.is_empty();
    let of_runs = subject.runs.iter().map(|run| run.state).chain(found.checks.iter().map(|check| check.state));
    let mut states: Vec<_> = if focused { jobs.iter().map(|job| job.state).collect() } else { of_runs.collect() };
    let passed = states.iter().filter(|state| **state == State::Passed).count();
    // A timeout leaves its run "cancelled".
    states.extend(failures.iter().any(|failure| failure.kind.is_fault()).then_some(State::Failed));
    let worst_first =
        [State::Running, State::Waiting, State::Failed, State::Unapproved, State::Cancelled, State::Passed];
    let verdict = worst_first.into_iter().find(|state| states.contains(state)).unwrap_or(State::Skipped);

    let jobs: Vec<_> = jobs.iter().copied().filter(|job| job.trigger != Some(Trigger::Followed)).collect();
    let unfinished = jobs.iter().filter(|job| job.state == State::Running).map(|job| &job.name);
    let pending = found.checks.iter().filter(|check| check.state == State::Running).map(|check| &check.name);
    let tolerated = jobs.iter().filter(|job| job.state == State::Failed && job.allowed_to_fail);
    let is_this_repository = |local: &&Checkout| {
        local.has(&subject.commit)
            || local.remotes(None).iter().any(|(_, remote)| remote.path.eq_ignore_ascii_case(repository))
    };
    let run = subject.runs.iter().find(|run| run.state == verdict).or(subject.runs.first());
    let run = failures.first().and_then(|first| subject.runs.iter().find(|run| Some(run.id) == first.run_id)).or(run);
    Bundle {
        verdict,
        summary: summary(verdict, failures, jobs.len(), &words::count(passed, if focused { "job" } else { "run" })),
        host: found.target.permit.host().to_owned(),
        repository: repository.to_owned(),
        branch: subject.branch.clone(),
        commit: subject.commit.clone(),
        title: subject.runs.iter().find_map(|run| run.title.clone()),
        url: run.map(|run| run.url.clone()).or_else(|| subject.pull_request.as_ref()?.url.clone()),
        pull_request: subject.pull_request.clone(),
        local_head: checkout.filter(is_this_repository).and_then(Checkout::head).filter(|head| *head != subject.commit),
        runs: subject.runs.clone().into(),
        allowed_to_fail: tolerated.copied().map(name_of).collect::<Vec<_>>().into(),
        unfinished: unfinished.chain(pending).cloned().collect::<Vec<_>>().into(),
        ..Bundle::default()
    }
}

fn summary(verdict: State, failures: &[Failure], jobs: usize, passes: &str) -> String {
    let faults = failures.iter().filter(|failure| failure.kind.is_fault());
    let failed: usize = faults.map(|failure| failure.jobs.total + failure.unread_jobs.total).sum();
    let mut kinds: Vec<_> = failures.iter().map(|failure| failure.kind).collect();
    kinds.sort();
    kinds.dedup();
    let kinds = kinds.into_iter().map(Kind::label).collect::<Vec<_>>().join(", ");
    let so_far = if matches!(verdict, State::Running | State::Waiting) { " so far" } else { "" };
    match verdict {
        State::Passed => format!("{passes} passed"),
        State::Skipped => "nothing ran".to_owned(),
        _ if failed > 0 => format!("{failed} of {} failed{so_far} ({kinds})", words::count(jobs, "job")),
        _ if !kinds.is_empty() => kinds,
        State::Running => "no failure so far".to_owned(),
        _ => "no job could be read".to_owned(),
    }
}
