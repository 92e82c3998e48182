//! One run from start to end: the checks, the fixes if they were asked for, then the records.

use std::path::Path;

use anyhow::Result;
use curbs::Error;
use curbs::cli::quiet_lint::Options;
use curbs::job::{Session, withheld_variables};
use curbs::policy::Policy;
use curbs::policy::git::lists::is_lock_file;
use curbs::state::lint::AREA;

use crate::checkers::{Reach, Role};
use crate::finding::Severity;
use crate::fix::Fixes;
use crate::job::CheckJob;
use crate::outcome::Outcome;
use crate::plan::{Check, Plan};
use crate::receipt::{self, Snapshot};
use crate::report::{Report, Verdict};
use crate::tasks;

/// A task stops at its first failure, so a fix can bring new findings to light.
const MAX_FIX_ROUNDS: usize = 3;

pub struct Run<'a> {
    pub session: Session<'a>,
    pub plan: &'a Plan,
    options: &'a Options,
}

/// Runs the checks. `own_command` is how the reader calls this program.
pub fn run(policy: &Policy, options: &Options, own_command: String) -> Result<Report> {
    let plan = Plan::make(policy, options)?;
    let mut run = Run { session: Session::begin(policy, AREA, options.timeout)?, plan: &plan, options };
    let start = Snapshot::take(policy, run.session.store(), plan.partial);
    let (mut outcomes, mut fixes, mut after_fixes) = (run.check_all()?, Fixes::default(), None);
    for _ in 0..MAX_FIX_ROUNDS {
        if !options.fix || !fixes.apply(&mut run, &outcomes)? {
            break;
        }
        after_fixes = Some(Snapshot::take(policy, run.session.store(), plan.partial));
        outcomes = run.check_all()?;
    }

    let mut report = Report::new(&plan, outcomes, run.session.log_path()?, run.session.elapsed(), own_command);
    report.notes.extend(std::mem::take(&mut fixes.notes));
    if report.verdict == Verdict::Error {
        report.notes.extend(withheld_variables(policy));
    }
    let was_stopped = run.session.stopped.is_some();
    let end = run.session.end();
    report.notes.extend(end.note.clone());
    let checked = after_fixes.as_ref().unwrap_or(&start);
    let now = checked.read_again(policy, was_stopped);
    if !plan.tasks.is_empty() && !checked.edits_until(&now).into_iter().all(is_lock_file) {
        report
            .problems
            .push("files were edited while the project's task ran, perhaps by the task; run it again".into());
        report.verdict = Verdict::Error;
    }
    if options.fix {
        report.fixed = Some(fixes.changed_files(&plan, start.edits_until(&now)));
    } else {
        report.fix_command = fix_command(&plan, &report);
    }
    receipt::record(&end, checked, &now, &mut report);
    Ok(report)
}

/// The same call with `--fix`, if that would fix every error.
fn fix_command(plan: &Plan, report: &Report) -> Option<String> {
    let has_fixer = plan.checks.iter().chain(&plan.run_by_tasks).any(|check| check.definition().fix.is_some());
    let arguments = curbs::invocation::arguments().iter().map(|word| word.to_string_lossy().into_owned());
    let words = ["quiet-lint".to_owned()].into_iter().chain(arguments).chain(["--fix".into()]);
    let mut errors = report.findings.iter().filter(|finding| finding.severity == Severity::Error);
    (has_fixer
        && report.verdict == Verdict::Fail
        && report.errors > 0
        && errors.all(|finding| finding.rule == "format"))
    .then(|| curbs::output::words::command(words))
}

impl Run<'_> {
    fn check_all(&mut self) -> Result<Vec<Outcome>> {
        let (plan, mut outcomes) = (self.plan, Vec::new());
        for task in &plan.tasks {
            outcomes.extend(self.job(&task.dir, task.label(), |job| {
                job.is_narrowed = !plan.selection.is_everything();
                tasks::run(job, task)
            })?);
        }
        // `test -z "$(gofmt -l .)"` fails without naming a file, so the formatter is asked again.
        let is_unexplained = outcomes.iter().any(|outcome: &Outcome| outcome.has_failed && outcome.findings.is_empty());
        let is_called = |check: &Check| plan.tasks.iter().any(|task| task.calls(check.definition()));
        let explains = |check: &&Check| is_unexplained && check.definition().role == Role::Format && is_called(check);
        for check in plan.run_by_tasks.iter().filter(explains).chain(&plan.checks) {
            let checker = check.definition();
            outcomes.extend(self.job(&check.dir, check.label(), |job| {
                (job.is_assumed, job.reach) = (check.is_assumed, checker.reach);
                job.is_narrowed = plan.is_narrowed(checker, &check.dir);
                (checker.run)(job).map(|()| vec![std::mem::take(&mut job.outcome)])
            })?);
        }
        Ok(outcomes)
    }

    /// Does `work` in a folder. Whatever keeps it from running becomes its outcome, so that the other checks still run.
    pub fn job(
        &mut self,
        dir: &Path,
        label: String,
        work: impl FnOnce(&mut CheckJob<'_, '_>) -> Result<Vec<Outcome>>,
    ) -> Result<Vec<Outcome>> {
        let (plan, options, mut failed) = (self.plan, self.options, Outcome::new(label.clone()));
        if let Some(why) = &self.session.stopped {
            failed.problem = Some(format!("{label} did not run: {why}"));
            return Ok(vec![failed]);
        }
        let done = self.session.job(dir, &label, |job| {
            let outcome = Outcome::new(label.clone());
            work(&mut CheckJob {
                job,
                plan,
                options,
                outcome,
                is_assumed: false,
                reach: Reach::OwnFile,
                is_narrowed: false,
                paths_are_uncertain: false,
            })
        })?;
        Ok(done.unwrap_or_else(|error| {
            failed.problem = Some(Error::flatten(&error).message);
            vec![failed]
        }))
    }
}
