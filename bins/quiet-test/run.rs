//! One run from start to end: every suite, then the records.

use anyhow::Result;
use curbs::cli::quiet_test::Options;
use curbs::job::{SavedLog, Session, SessionEnd, withheld_variables};
use curbs::policy::Policy;
use curbs::state::tests::{AREA, Record};
use jiff::Timestamp;

use crate::coverage::{self, CoveredLines};
use crate::history::History;
use crate::receipt::{self, Snapshot};
use crate::report::{Report, Verdict};
use crate::{plan, tries};

/// Runs the tests. `own_command` is how the reader calls this program.
pub fn run(policy: &Policy, options: &Options, own_command: String) -> Result<Report> {
    // The session would search for secret files anyway, and here the search costs no time.
    let prepare = || plan::make(policy, options).inspect(|_| policy.hide_all_secret_values_now());
    let (plan, before) = in_parallel(prepare, || Snapshot::take(policy));
    let plan = plan?;
    let mut session = Session::begin(policy, AREA, options.timeout)?;
    // A full run ends by giving a receipt or withdrawing one. Withdrawing it first leaves none if we never get there.
    if let (Ok(Some(before)), false) = (&before, plan.partial) {
        before.withdraw_receipt(session.store())?;
    }
    let mut history = History::load(session.store());
    let mut report = Report::new(&plan, options.repeat.unwrap_or(1), session.log_path()?, own_command);
    let mut covered = CoveredLines::default();
    for (suite, selection) in &plan.steps {
        if session.stopped.is_some() || (options.fail_fast && !report.failures.is_empty()) {
            report.notes.push(format!("not run: {}", suite.label()));
            continue;
        }
        let mut tally = tries::run_suite(&mut session, suite, selection, options, !history.is_empty())?;
        tally.was_stopped = session.stopped.is_some();
        history.note(suite, selection, &tally);
        covered.merge(std::mem::take(&mut tally.covered));
        report.add(suite, selection, tally, policy.quarantine());
    }
    if options.coverage && covered.is_empty() && report.has_no_fault() && report.passed > 0 {
        report.problems.push("the runner wrote no coverage".into());
    }
    report.close(session.stopped.as_deref(), session.elapsed());
    if report.verdict != Verdict::Pass {
        report.notes.extend(withheld_variables(policy));
    }
    let was_stopped = session.stopped.is_some();
    let end = session.end();
    report.notes.extend(end.note.clone());

    let before = before.unwrap_or_else(|error| {
        report.notes.push(format!("no receipt for the stop hook: {error:#}"));
        None
    });
    let tested = before.map(|before| receipt::update(policy, &end.store, before, &plan, was_stopped, &mut report));
    if options.update_snapshots {
        report.updated = tested.as_ref().map(|tested| tested.changed_during_run());
    }
    if !covered.is_empty() {
        let changed = tested.as_ref().and_then(|tested| tested.changed_in_this_work(policy).ok());
        report.coverage = Some(coverage::summarise(&covered, changed.as_deref()));
    }
    report.add_source_lines(policy);
    let tree = tested.as_ref().map(|tested| tested.digest());
    let saved = history.save(policy, &end.store, tested.as_ref(), &mut report).and_then(|()| save(&end, &report, tree));
    if let Err(error) = saved {
        report.notes.push(Record::forget(&end.store, &error));
    }
    if options.show_output && report.printed.is_empty() {
        report.log_lines = SavedLog::read(&end.store, &end.name).ok();
    }
    // What a failed test printed is for `show`.
    report.failures.iter_mut().for_each(|failed| failed.failure.output.clear());
    Ok(report)
}

fn save(end: &SessionEnd, report: &Report, tree: Option<String>) -> Result<()> {
    end.save(report)?;
    let (run, line) = (end.name.clone(), report.headline());
    Record { run, line, finished: Timestamp::now(), partial: report.partial, tree }.save(&end.store)
}

/// Runs two steps side by side, since the second mostly waits for git.
pub fn in_parallel<A, B: Send>(first: impl FnOnce() -> A, second: impl FnOnce() -> B + Send) -> (A, B) {
    std::thread::scope(|scope| {
        let second = scope.spawn(second);
        (first(), second.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
}
