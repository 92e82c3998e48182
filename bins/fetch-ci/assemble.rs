//! Puts the parts of a bundle together, spending requests on the most useful first.

use curbs::cli::DirFlag;
use curbs::failures::excerpt::Baseline;
use curbs::policy::Policy;

use crate::bundle::{Bundle, Changes, Failure};
use crate::checkout::Checkout;
use crate::diagnose::{self, JobReader, fails_the_run};
use crate::history::{self, OtherRuns};
use crate::logs::{self, SavedLogs};
use crate::model::{Check, Job, Kind, Run, Selector, State};
use crate::providers::{Gaps, Provider};
use crate::watch::Found;
use crate::{heading, reproduce, sources};

/// What one failed job may cost, and what each further log adds to that.
const REQUESTS: usize = 20;
const REQUESTS_PER_LOG: usize = 6;
/// A green job's log takes a list of jobs, a request and its redirect. Two more are kept for source.
const GREEN_LOG_REQUESTS: usize = 5;
/// A failing step of up to this many bytes is shown whole, so a green log adds nothing.
const SMALL_STEP: usize = 4096;
/// The most runs whose reports and history are fetched.
const MAX_DETAILED_RUNS: usize = 4;
const MAX_ANNOTATED_CHECKS: usize = 3;

/// A run that did not pass.
struct ExaminedRun<'a> {
    run: &'a Run,
    /// Of the attempt in question.
    jobs: Vec<Job>,
    failures: Vec<Failure>,
}

pub fn bundle(
    found: &Found<'_>,
    policy: &Policy,
    checkout: Option<&Checkout>,
    saved_logs: &mut SavedLogs<'_>,
    dir: &DirFlag,
) -> Bundle {
    let (provider, subject) = (found.provider.as_ref(), &found.subject);
    let mut gaps = Gaps::default();
    let mut job_reader = JobReader { provider, saved_logs, gaps: &mut gaps, not_blamed: Vec::new(), logs_read: 0 };
    let mut examined_runs = read_runs(found, &mut job_reader);
    let JobReader { not_blamed, logs_read, .. } = job_reader;
    let max_requests = REQUESTS + REQUESTS_PER_LOG * logs_read.saturating_sub(1);
    let mut outside = outside_failures(provider, &found.subject.checks, &mut gaps);

    let mut changes = None;
    let with_failures = examined_runs
        .iter_mut()
        .filter(|examined| !examined.failures.is_empty() || examined.run.state == State::Failed);
    for examined in with_failures.take(MAX_DETAILED_RUNS) {
        examined.add_tests(provider, &mut gaps);
        // Lists of pipelines leave the downstream ones out.
        if examined.run.parent.is_none() && examined.run.state != State::Unapproved {
            let other_runs = OtherRuns::of(provider, subject, examined.run, &mut gaps);
            examined.failures.iter_mut().for_each(|failure| other_runs.add_history(failure, &examined.jobs, &mut gaps));
            if changes.is_none() && (examined.run.state == State::Failed || examined.has(Kind::is_fault)) {
                changes = other_runs.changes(checkout, examined.has(|kind| kind == Kind::BadWorkflow), &mut gaps);
            }
            if provider.client().requests() + GREEN_LOG_REQUESTS <= max_requests {
                examined.compare_with_green(provider, &other_runs, saved_logs);
            }
        }
    }

    let changed = changes.iter().flat_map(|changes| &changes.files.items).map(|file| file.path.clone()).collect();
    let (named, texts) = Default::default();
    let mut reader = sources::Reader { provider, policy, checkout, max_requests, changed, named, texts };
    for examined in &mut examined_runs {
        examined.failures.iter_mut().for_each(|failure| reader.add_to(failure, examined.run, &mut gaps));
    }
    let of_commit =
        Run { commit: subject.commit.clone(), repository: found.target.permit.path().into(), ..Run::default() };
    outside.iter_mut().for_each(|failure| reader.add_to(failure, &of_commit, &mut gaps));

    let mut failures: Vec<_> =
        examined_runs.iter_mut().flat_map(|examined| examined.failures.drain(..)).chain(outside).collect();
    failures.sort_by_key(|failure| !failure.kind.is_fault());
    for failure in &mut failures {
        let command = |arguments| format!("{} {arguments}", dir.follow_up("quiet-test")).trim_end().to_owned();
        failure.reproduce = reproduce::arguments(failure).map(command);
    }
    changes.iter_mut().for_each(|changes| put_named_first(changes, &reader.named, &failures));
    let jobs: Vec<_> = examined_runs.iter().flat_map(|examined| &examined.jobs).collect();
    let bundle = Bundle {
        not_blamed: not_blamed.into(),
        changes,
        unavailable: gaps,
        program: dir.follow_up("fetch-ci"),
        ..heading::heading(found, checkout, &jobs, &failures)
    };
    Bundle { failures: failures.into(), ..bundle }
}

fn read_runs<'a>(found: &'a Found<'_>, job_reader: &mut JobReader<'_, '_>) -> Vec<ExaminedRun<'a>> {
    let focus = if let Selector::Job(id) = found.target.selector { Some(id) } else { None };
    let is_fine = |run: &&Run| matches!(run.state, State::Passed | State::Skipped) && focus.is_none();
    let mut runs: Vec<_> = found.verdict.runs.iter().filter(|run| !is_fine(run)).collect();
    runs.truncate(if focus.is_some() { 1 } else { usize::MAX });
    runs.sort_by_key(|run| run.state != State::Failed);
    let mut examined_runs = Vec::new();
    for (index, &run) in runs.iter().enumerate() {
        let listed = job_reader.gaps.attempt(&format!("jobs of {}", run.name), found.provider.jobs(run));
        let attempts = listed.clone().unwrap_or_default();
        let in_question = |job: &&Job| focus.map_or(!job.replaced, |id| job.id == id);
        let asked_for =
            |job: &Job| Job { allowed_to_fail: job.allowed_to_fail && focus.is_none(), ..job.as_it_will_end() };
        let jobs: Vec<_> = attempts.iter().filter(in_question).map(asked_for).collect();
        let failed_runs_left = runs[index..].iter().filter(|run| run.state == State::Failed).count();
        let mut failures = job_reader.failures(run, &jobs, failed_runs_left.max(1));
        failures.iter_mut().for_each(|failure| history::note_other_attempts(failure, &attempts));
        // A job that was asked for by its id has its log saved, even if nothing is wrong with it.
        if let Some(job) =
            jobs.first().filter(|job| focus.is_some() && failures.is_empty() && job.state != State::Skipped)
        {
            let read = job_reader.read_log(run, job);
            job_reader.gaps.attempt(&format!("log of {}", job.name), read);
        }
        let is_explained =
            !failures.is_empty() || jobs.iter().any(fails_the_run) || (focus.is_some() && !jobs.is_empty());
        let by_check = !jobs.is_empty() && found.subject.checks.iter().any(|check| check.state == State::Failed);
        if !is_explained && !by_check && listed.is_some() {
            failures.extend(of_whole_run(run, jobs.is_empty()));
        }
        failures.iter_mut().for_each(|failure| failure.ran_for = ran_for(run));
        examined_runs.push(ExaminedRun { run, jobs, failures });
    }
    examined_runs
}

fn ran_for(run: &Run) -> Option<String> {
    let branch = run.branch.as_deref().unwrap_or_default();
    if run.event == "merge_group" {
        Some("the merge queue".into())
    } else if branch.starts_with("refs/merge-requests/") && branch.ends_with("/train") {
        Some("the merge train".into())
    } else {
        run.is_of_other_branch.then(|| format!("this commit on {branch}"))
    }
}

/// What is wrong with a run in which no job is to blame.
pub fn of_whole_run(run: &Run, has_no_jobs: bool) -> Option<Failure> {
    let (kind, reason) = match run.state {
        State::Failed if has_no_jobs => {
            (Kind::BadWorkflow, "the run failed before any job began; its page may say why")
        }
        State::Failed => (Kind::BadWorkflow, "the run failed though no job did; its page may say why"),
        State::Cancelled => (Kind::Cancelled, "the run was cancelled"),
        State::Unapproved => (Kind::AwaitingApproval, "a maintainer must approve the run before it starts"),
        State::Waiting => (Kind::AwaitingApproval, "a person must approve or start a job before the run goes on"),
        State::Passed | State::Skipped | State::Running | State::Incomplete => return None,
    };
    let reason = run.problem.clone().unwrap_or_else(|| reason.to_owned());
    Some(Failure {
        run_id: Some(run.id),
        url: Some(run.url.clone()),
        reason: Some(reason),
        ..Failure::new(kind, &run.name)
    })
}

fn outside_failures(provider: &dyn Provider, checks: &[Check], gaps: &mut Gaps) -> Vec<Failure> {
    let mut failures = Vec::new();
    for check in checks {
        let kind = match check.state {
            State::Failed => Kind::OutsideCheck,
            State::Cancelled => Kind::Cancelled,
            State::Unapproved | State::Waiting => Kind::AwaitingApproval,
            _ => continue,
        };
        let annotated = check.id.filter(|_| failures.len() < MAX_ANNOTATED_CHECKS);
        let annotations = annotated.and_then(|id| gaps.attempt("annotations", provider.annotations(id)));
        let (url, reason, annotations) =
            (check.url.clone(), check.summary.clone(), annotations.unwrap_or_default().into());
        failures.push(Failure { url, reason, annotations, ..Failure::new(kind, &check.name) });
    }
    failures
}

impl ExaminedRun<'_> {
    fn has(&self, wanted: impl Fn(Kind) -> bool) -> bool {
        self.failures.iter().any(|failure| wanted(failure.kind))
    }

    fn add_tests(&mut self, provider: &dyn Provider, gaps: &mut Gaps) {
        if self.has(|kind| kind == Kind::Script) {
            let failed: Vec<_> = self.jobs.iter().filter(|job| fails_the_run(job)).collect();
            let tests = provider.failed_tests(self.run, &failed, gaps);
            diagnose::attach_tests(&mut self.failures, gaps.attempt("test reports", tests).unwrap_or_default());
        }
    }

    /// Ranks a long log again, knowing which of its lines a passing job prints too. The excerpt
    /// stands without this, so a green log that cannot be had is not reported.
    fn compare_with_green(
        &mut self,
        provider: &dyn Provider,
        other_runs: &OtherRuns<'_>,
        saved_logs: &SavedLogs<'_>,
    ) -> Option<()> {
        let (id, log, clock) = saved_logs.first_log()?;
        let job = self.jobs.iter().find(|job| job.id == id)?;
        let failure =
            self.failures.iter_mut().find(|failure| failure.jobs.items.first().is_some_and(|job| job.id == id))?;
        let size: usize = failure.ranking.as_ref()?.lines().iter().map(|line| line.text.len()).sum();
        let (green_run, green_job) = (size > SMALL_STEP).then(|| other_runs.green_job(&job.name))??;
        let green = Baseline::read(logs::capped(provider.log(green_run, &green_job).ok()?)).ok()?;
        diagnose::rank(failure, job, log, clock, Some(green));
        Some(())
    }
}

fn put_named_first(changes: &mut Changes, named: &[String], failures: &[Failure]) {
    let errors = failures.iter().filter_map(|failure| failure.ranking.as_ref()).flat_map(|ranking| &ranking.errors);
    let errors = errors.map(String::as_str).collect::<Vec<_>>().join("\n").replace('\\', "/");
    let shown: Vec<_> = failures.iter().flat_map(|failure| &failure.sources.items).map(|source| &source.path).collect();
    for file in &mut changes.files.items {
        let is_quoted = file.path.contains(['.', '/']) && errors.contains(&file.path);
        file.named_in_errors = is_quoted || named.contains(&file.path) || shown.contains(&&file.path);
    }
    changes.files.items.sort_by_key(|file| !file.named_in_errors);
}
