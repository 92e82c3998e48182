//! Reads the jobs that went wrong, and merges those with one cause.

use std::sync::Arc;

use anyhow::{Result, ensure};
use curbs::failures::excerpt::{Baseline, Clock, Clues, Log};

use crate::bundle::{Failure, JobName, LONGEST_EXCERPT};
use crate::logs::SavedLogs;
use crate::model::{Annotation, Job, Kind, ReportedTest, Run, State, between, is_commit_id};
use crate::providers::{Gaps, Provider};
use crate::triage::{self, Group};

/// The most logs that one fetch reads, and the most groups of cancelled jobs that it asks about.
const MAX_LOGS: usize = 16;
const MAX_CANCELLED_GROUPS: usize = 4;

pub struct JobReader<'a, 'p> {
    pub provider: &'a dyn Provider,
    pub saved_logs: &'a mut SavedLogs<'p>,
    pub gaps: &'a mut Gaps,
    pub not_blamed: Vec<JobName>,
    pub logs_read: usize,
}

impl JobReader<'_, '_> {
    /// One failure for each cause among `jobs`. This is one of `runs_left` runs that share the limit on logs.
    pub fn failures(&mut self, run: &Run, jobs: &[Job], runs_left: usize) -> Vec<Failure> {
        let groups = self.groups_to_blame(triage::groups(jobs), jobs.iter().any(fails_the_run));
        let wanted = |group: &Group<'_>| if group.jobs[0].state == State::Failed { group.jobs.len() } else { 1 };
        let limit = MAX_LOGS.saturating_sub(self.logs_read).div_ceil(runs_left);
        let shares = triage::shares(&groups.iter().map(wanted).collect::<Vec<_>>(), limit);
        let mut causes: Vec<(Vec<String>, Failure)> = Vec::new();
        for (group, share) in groups.iter().zip(shares) {
            let (read, unread) = triage::sample(&group.jobs, share);
            let mut cause_index = None;
            for job in read {
                let failure = self.examine(run, job);
                let signature = signature(job, &failure);
                let same = |(known, other): &(_, Failure)| (known, other.kind) == (&signature, failure.kind);
                let index = causes.iter().position(same).unwrap_or(causes.len());
                if index == causes.len() {
                    causes.push((signature, failure));
                }
                causes[index].1.jobs.push(name_of(job));
                cause_index.get_or_insert(index);
            }
            // A group of which nothing was read goes with a cause in the same step.
            let unknown = outline(run, group.jobs[0]);
            let alike = |(_, other): &(_, Failure)| (other.kind, &other.step) == (unknown.kind, &unknown.step);
            let cause_index = cause_index.or_else(|| causes.iter().position(alike)).unwrap_or_else(|| {
                causes.push((Vec::new(), unknown));
                causes.len() - 1
            });
            unread.into_iter().for_each(|job| causes[cause_index].1.unread_jobs.push(name_of(job)));
        }
        causes.into_iter().map(|(_, failure)| failure).collect()
    }

    /// A job that timed out is "cancelled" just as one that fail-fast stopped is. Only its annotation tells.
    fn groups_to_blame<'j>(&mut self, groups: Vec<Group<'j>>, any_failed: bool) -> Vec<Group<'j>> {
        let (mut blamed, mut only_cancelled, mut asked) = (Vec::new(), Vec::new(), Vec::new());
        let mut has_fault = any_failed;
        for mut group in groups {
            let first = group.jobs[0];
            if first.state == State::Failed {
                blamed.push(group);
                continue;
            }
            // The longest of a family speaks for the rest, unless it is to blame itself.
            let mut own = Vec::new();
            let may_ask = asked.len() < MAX_CANCELLED_GROUPS && !asked.contains(&first.family());
            let mut fail_fast = false;
            while let Some(&job) = group.jobs.first().filter(|_| may_ask && own.len() < MAX_LOGS) {
                let annotations = self.annotations(job);
                fail_fast = triage::tells_of_fail_fast(&annotations);
                let cause = triage::stated_cause(annotations.iter().map(|annotation| annotation.message.as_str()));
                if !cause.is_some_and(|(kind, _)| kind.is_fault()) {
                    asked.push(job.family());
                    break;
                }
                own.push(group.jobs.remove(0));
            }
            has_fault |= !own.is_empty();
            blamed.extend((!own.is_empty()).then_some(Group { jobs: own }));
            only_cancelled.extend((!group.jobs.is_empty()).then_some((group, fail_fast)));
        }
        let (not_blamed, stopped): (Vec<_>, Vec<_>) =
            only_cancelled.into_iter().partition(|(_, fail_fast)| has_fault || *fail_fast);
        self.not_blamed.extend(not_blamed.iter().flat_map(|(group, _)| &group.jobs).copied().map(name_of));
        // With no job at fault the whole run was stopped, for one reason.
        let stopped: Vec<_> = stopped.into_iter().flat_map(|(group, _)| group.jobs).collect();
        blamed.extend((!stopped.is_empty()).then_some(Group { jobs: stopped }));
        blamed
    }

    fn annotations(&mut self, job: &Job) -> Vec<Annotation> {
        job.check
            .and_then(|check| self.gaps.attempt("annotations", self.provider.annotations(check)))
            .unwrap_or_default()
    }

    fn examine(&mut self, run: &Run, job: &Job) -> Failure {
        let mut failure = outline(run, job);
        let mut annotations = self.annotations(job);
        let from_the_runner = annotations.iter().filter(|annotation| annotation.path.is_none());
        let mut cause = triage::stated_cause(from_the_runner.map(|annotation| annotation.message.as_str()));
        let was_stopped = cause.as_ref().is_some_and(|(kind, _)| *kind == Kind::Superseded);
        if job.trigger.is_none() && !was_stopped && (job.started.is_some() || job.state == State::Failed) {
            self.logs_read += 1;
            let read = self.read_log(run, job);
            if let Some((log, clock)) = self.gaps.attempt(&format!("log of {}", job.name), read) {
                cause =
                    cause.or_else(|| triage::stated_cause(log.lines().map(|(_, text)| text).filter_map(runner_error)));
                failure.merge = merge_commit(&log, &run.commit);
                rank(&mut failure, job, &log, &clock, None);
                self.saved_logs.keep_for_ranking(job, log, clock);
            }
        }
        // GitLab's own field is surer than a phrase, but the phrase says more.
        match (cause, &job.cause) {
            (Some((_, said)), Some((_, reason))) => failure.reason = Some(format!("{reason}: {said}")),
            (Some((kind, said)), None) => (failure.kind, failure.reason) = (kind, Some(said)),
            (None, _) => {}
        }
        let adds_something = |annotation: &Annotation| {
            !triage::is_boilerplate(annotation) && Some(&annotation.message) != failure.reason.as_ref()
        };
        annotations.retain(adds_something);
        annotations.dedup();
        failure.annotations = annotations.into();
        failure
    }

    pub fn read_log(&mut self, run: &Run, job: &Job) -> Result<(Log, Clock)> {
        let (log, clock) = self.saved_logs.read(job, self.provider.log(run, job)?, self.gaps)?;
        ensure!(log.total_lines() > 0, "it is empty: erased, or never written");
        if log.lines().any(|(_, text)| text.starts_with("Job's log exceeded limit of")) {
            self.gaps.note(format!("the end of the log of {}: it went over the runner's limit", job.name));
        }
        Ok((log, clock))
    }
}

/// Chooses the lines of a job's log to show.
pub fn rank(failure: &mut Failure, job: &Job, log: &Log, clock: &Clock, green: Option<Baseline>) {
    let window = job.step.as_ref().and_then(|step| clock.lines(step.started?, step.finished.or(job.finished)?));
    let ranking = log.rank(&Clues { green, window }, LONGEST_EXCERPT).step_only();
    failure.command.clone_from(&ranking.command);
    failure.ranking = Some(Arc::new(ranking));
}

/// Gives each test to the failure whose log names it or, failing that, whose job its report is named after.
pub fn attach_tests(failures: &mut [Failure], tests: Vec<ReportedTest>) {
    let text =
        |failure: &Failure| failure.ranking.iter().flat_map(|r| r.lines()).map(|line| line.text.as_str()).collect();
    let logs: Vec<String> = failures.iter().map(text).collect();
    for ReportedTest { source, failure: mut test } in tests {
        let own_name = test.name.rsplit(['.', ':', ' ', '>']).find(|part| part.len() > 3).unwrap_or(&test.name);
        let fit = |index: &usize| {
            let is_its_job = failures[*index].jobs.items.iter().any(|job| job.name.starts_with(&source));
            (is_its_job, logs[*index].contains(own_name), failures[*index].kind == Kind::Script)
        };
        let Some(index) = (0..failures.len()).rev().max_by_key(fit) else { return };
        let tests = &mut failures[index].tests;
        test.output.clear();
        if !tests.items.iter().any(|known| known.name == test.name && known.message == test.message) {
            tests.push(test);
        }
    }
    for failure in failures {
        // One test of each cause comes first, so that a cut hides no cause.
        let causes = curbs::failures::group(&failure.tests.items);
        let mut tests: Vec<_> = causes.iter().flat_map(|cause| cause.failures.iter().copied().enumerate()).collect();
        tests.sort_by_key(|(nth, _)| *nth);
        failure.tests = tests.into_iter().map(|(_, test)| test.clone()).collect::<Vec<_>>().into();
    }
}

pub fn name_of(job: &Job) -> JobName {
    JobName { id: job.id, name: job.name.clone() }
}

pub fn fails_the_run(job: &Job) -> bool {
    job.state == State::Failed && !job.allowed_to_fail
}

/// What the list of jobs alone says about one.
pub fn outline(run: &Run, job: &Job) -> Failure {
    let unstated = if job.state == State::Failed { Kind::Script } else { Kind::Cancelled };
    let step_time = job.step.as_ref().and_then(|step| between(step.started, step.finished));
    Failure {
        run_id: Some(run.id),
        url: Some(job.url.clone()).filter(|url| !url.is_empty()),
        reason: job.cause.as_ref().map(|(_, reason)| reason.clone()),
        step: job.step.as_ref().map(|step| step.name.clone()),
        seconds: step_time.or(job.duration()).map(|time| time.as_secs()),
        ..Failure::new(job.cause.as_ref().map_or(unstated, |(kind, _)| *kind), &run.name)
    }
}

/// Two jobs with the same signature and kind have one cause.
fn signature(job: &Job, failure: &Failure) -> Vec<String> {
    let mut said: Vec<_> = failure.step.iter().cloned().collect();
    match &failure.ranking {
        Some(ranking) if failure.kind == Kind::Script => said.extend(ranking.errors.iter().cloned()),
        // With no errors to compare, only the jobs of one matrix are taken to be alike.
        _ => {
            said.extend(failure.annotations.items.iter().map(|annotation| annotation.message.clone()));
            return [triage::signature(job, &said), vec![job.family().to_owned()]].concat();
        }
    }
    triage::signature(job, &said)
}

/// The text of a line that the runner wrote, as opposed to the job's script.
fn runner_error(line: &str) -> Option<&str> {
    line.strip_prefix("##[error]").or_else(|| line.starts_with("ERROR: Job failed").then_some(line))
}

/// A pull request is tested merged into its base, so its errors name lines of that merge.
fn merge_commit(log: &Log, head: &str) -> Option<String> {
    let merged = format!(" Merge {head} into ");
    let short = log.lines().find_map(|(_, text)| Some(text.strip_prefix("HEAD is now at ")?.split_once(&merged)?.0))?;
    let mut words = log.lines().flat_map(|(_, text)| text.split(|c: char| !c.is_ascii_hexdigit()));
    let full = words.find(|word| word.len() == head.len() && word.starts_with(short));
    Some(full.unwrap_or(short).to_owned()).filter(|commit| is_commit_id(commit))
}
