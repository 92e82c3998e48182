//! The top of a bundle: the verdict in words, and what it is a verdict on.

use curbs::output::words;

use crate::assemble;
use crate::bundle::{Bundle, Failure};
use crate::checkout::Checkout;
use crate::diagnose::{self, fails_the_run, name_of};
use crate::model::{Job, Kind, Obstacle, Selector, State, Trigger};
use crate::render::inline;
use crate::watch::Found;

const MAX_NAMED_PASSES: usize = 12;

/// `jobs` and `failures` are those of the runs that did not pass.
pub fn heading(found: &Found<'_>, checkout: Option<&Checkout>, jobs: &[&Job], failures: &[Failure]) -> Bundle {
    let (subject, runs, repository) = (&found.subject, &found.verdict.runs, found.target.permit.path());
    let (mut verdict, mut passed, mut noun) = (found.verdict.state, found.verdict.passed.clone(), "run");
    let mut obstacles = found.verdict.obstacles.clone();
    match (&found.target.selector, jobs) {
        (Selector::Job(_), [job, ..]) => (verdict, passed, noun) = (job.state, vec![job.name.clone()], "job"),
        // A run can pass though this job of it failed.
        (Selector::Job(id), []) if verdict == State::Passed => {
            verdict = State::Incomplete;
            obstacles.push(Obstacle::Unread(format!("job {id}")));
        }
        _ => {}
    }
    // A timeout leaves its run "cancelled".
    if failures.iter().any(|failure| failure.kind.is_fault()) && !matches!(verdict, State::Running | State::Waiting) {
        verdict = State::Failed;
    }
    let obstacles: Vec<_> = obstacles.iter().map(|obstacle| inline_whole(&obstacle.to_string())).collect();

    let jobs: Vec<_> = jobs.iter().copied().filter(|job| job.trigger != Some(Trigger::Followed)).collect();
    let summary = match verdict {
        State::Passed => pass_summary(&passed, noun),
        State::Incomplete => obstacles.first().cloned().unwrap_or_default(),
        _ => summary(verdict, failures, jobs.len()),
    };
    let unfinished = jobs.iter().filter(|job| job.state == State::Running).map(|job| &job.name);
    let pending = subject.checks.iter().filter(|check| check.state == State::Running).map(|check| &check.name);
    let tolerated = jobs.iter().filter(|job| job.state == State::Failed && job.allowed_to_fail);
    let is_this_repository = |local: &&Checkout| local.has(&subject.commit) || local.has_remote(repository);
    let run = runs.iter().find(|run| run.state == verdict).or(runs.first());
    let run = failures.first().and_then(|first| runs.iter().find(|run| Some(run.id) == first.run_id)).or(run);
    Bundle {
        verdict,
        summary,
        passed: passed.into_iter().filter(|_| verdict == State::Passed || noun == "run").collect::<Vec<_>>().into(),
        incomplete: obstacles,
        has_conflicts: subject.has_conflicts,
        host: found.target.permit.host().to_owned(),
        repository: repository.to_owned(),
        branch: subject.branch.clone(),
        commit: subject.commit.clone(),
        title: runs.iter().filter(|run| run.commit == subject.commit).find_map(|run| run.title.clone()),
        url: run.map(|run| run.url.clone()).or_else(|| subject.pull_request.as_ref()?.url.clone()),
        pull_request: subject.pull_request.clone(),
        local_head: checkout.filter(is_this_repository).and_then(Checkout::head).filter(|head| *head != subject.commit),
        has_several_workflows: runs.iter().any(|run| run.name != runs[0].name),
        runs: runs.clone().into(),
        allowed_to_fail: tolerated.copied().map(name_of).collect::<Vec<_>>().into(),
        unfinished: unfinished.chain(pending).cloned().collect::<Vec<_>>().into(),
        ..Bundle::default()
    }
}

/// What the lists of runs and jobs alone say, for when there is no time to read a log.
pub fn so_far(found: &Found<'_>, checkout: Option<&Checkout>) -> Bundle {
    let (mut jobs, mut failures) = (Vec::new(), Vec::new());
    for (run, listed) in found.jobs_so_far() {
        let listed: Vec<_> = listed.iter().map(Job::as_it_will_end).collect();
        let before = failures.len();
        for job in listed.iter().filter(|job| fails_the_run(job)) {
            failures.push(Failure { jobs: vec![name_of(job)].into(), ..diagnose::outline(run, job) });
        }
        if failures.len() == before {
            failures.extend(assemble::of_whole_run(run, listed.is_empty()));
        }
        jobs.extend(listed);
    }
    let failed_checks = found.subject.checks.iter().filter(|check| check.state == State::Failed);
    failures.extend(failed_checks.map(|check| Failure::new(Kind::OutsideCheck, &check.name)));
    let mut bundle = heading(found, checkout, &jobs.iter().collect::<Vec<_>>(), &failures);
    bundle.unavailable.note("logs and history: fetch-ci was told to stop".into());
    Bundle { failures: failures.into(), ..bundle }
}

fn inline_whole(text: &str) -> String {
    words::one_line(text, 1000)
}

/// `2 runs passed (CI, Lint)`
fn pass_summary(passed: &[String], noun: &str) -> String {
    let mut names: Vec<String> = Vec::new();
    for name in passed.iter().map(|name| inline(name)) {
        if !names.contains(&name) {
            names.push(name);
        }
    }
    let unnamed = names.len().saturating_sub(MAX_NAMED_PASSES);
    names.truncate(MAX_NAMED_PASSES);
    names.extend((unnamed > 0).then(|| format!("{unnamed} more")));
    format!("{} passed ({})", words::count(passed.len(), noun), names.join(", "))
}

fn summary(verdict: State, failures: &[Failure], jobs: usize) -> String {
    let faults = failures.iter().filter(|failure| failure.kind.is_fault());
    let failed: usize = faults.map(|failure| failure.jobs.total + failure.unread_jobs.total).sum();
    let mut kinds: Vec<_> = failures.iter().map(|failure| failure.kind).collect();
    kinds.sort();
    kinds.dedup();
    let kinds = kinds.into_iter().map(Kind::label).collect::<Vec<_>>().join(", ");
    let so_far = if matches!(verdict, State::Running | State::Waiting) { " so far" } else { "" };
    match verdict {
        State::Skipped => "nothing ran".to_owned(),
        _ if failed > 0 => format!("{failed} of {} failed{so_far} ({kinds})", words::count(jobs, "job")),
        _ if !kinds.is_empty() => kinds,
        State::Running => "no failure so far".to_owned(),
        _ => "no job could be read".to_owned(),
    }
}
