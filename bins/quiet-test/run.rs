//! One run from start to end: every suite, with its repeats and retries, then the records.

use std::collections::HashSet;

use anyhow::{Result, ensure};
use curbs::cli::quiet_test::Run;
use curbs::git::{Repo, quoted};
use curbs::job::{Session, withheld_variables};
use curbs::output::Store;
use curbs::policy::Policy;
use curbs::state::tests::{AREA, Receipts, Record, Tree};
use curbs::{Error, Exit, files};
use jiff::Timestamp;

use crate::job::TestJob;
use crate::report::{Report, Verdict};
use crate::selection::Selection;
use crate::suites::Suite;
use crate::tally::Tally;
use crate::{plan, runners};

/// Runs the tests. `own_command` is how the reader calls this program.
pub fn run(policy: &Policy, options: &Run, own_command: String) -> Result<Report> {
    let (plan, before) = in_parallel(|| plan::make(policy, options), || snapshot(policy));
    let plan = plan?;
    let mut session = Session::begin(policy, AREA, options.timeout)?;
    let mut report = Report::new(plan.partial, options.repeat.unwrap_or(1), session.log_path()?, own_command);
    for (suite, selection) in &plan.steps {
        if session.stopped.is_some() || (options.fail_fast && !report.failures.is_empty()) {
            report.notes.push(format!("not run: {}", suite.label()));
        } else {
            report.add(suite, run_suite(&mut session, suite, selection, options)?, policy.quarantine());
        }
    }
    report.close(session.stopped.as_deref(), session.elapsed());
    if report.verdict != Verdict::Pass {
        report.notes.extend(withheld_variables(policy));
    }
    let was_stopped = session.stopped.is_some();
    let end = session.end();
    report.notes.extend(end.note.clone());
    // Once we are told to stop, git would not be given the time either.
    let tree = if was_stopped { Ok(None) } else { update_receipts(policy, &end.store, before, &report) };
    let tree = tree.unwrap_or_else(|error| {
        report.notes.push(format!("no receipt for the stop hook: {error:#}"));
        None
    });
    end.save(&report)?;
    Record { run: end.name, line: report.headline(), finished: Timestamp::now(), partial: report.partial, tree }
        .save(&end.store)?;
    // What the tests printed is for `show`.
    report.failures.iter_mut().for_each(|failed| failed.failure.output.clear());
    Ok(report)
}

fn run_suite(session: &mut Session<'_>, suite: &Suite, selection: &Selection, options: &Run) -> Result<Tally> {
    let mut tally = run_once(session, suite, selection, false)?;
    if let Some(times @ 2..) = options.repeat {
        repeat(session, suite, selection, times, &mut tally)?;
    }
    // Only a complete run lists all of its failures, and only then can their passing clear it.
    if let (Some(tries @ 1..), true) = (options.retry, tally.is_complete() && session.stopped.is_none()) {
        retry(session, suite, selection, tries, &mut tally)?;
    }
    Ok(tally)
}

fn run_once(session: &mut Session<'_>, suite: &Suite, selection: &Selection, list_passes: bool) -> Result<Tally> {
    session.job(&suite.dir, &suite.label(), |job| {
        let mut job = TestJob::new(job, selection);
        job.tally.passed_ids = list_passes.then(HashSet::new);
        if let Err(error) = (runners::definition(suite.runner).run)(&mut job) {
            let error = Error::flatten(&error);
            ensure!(error.kind == Exit::NoAnswer, error);
            job.tally.problem(error.message);
        }
        Ok(job.tally)
    })?
}

/// Runs the suite `times` in all, and labels each failure with how often it came.
fn repeat(
    session: &mut Session<'_>,
    suite: &Suite,
    selection: &Selection,
    times: u32,
    total: &mut Tally,
) -> Result<()> {
    let (mut runs, mut counts) = (1, vec![1; total.failures.len()]);
    let may_go_on = |total: &Tally| total.is_complete() && (total.failures.is_empty() || !selection.fail_fast);
    while runs < times && may_go_on(total) && session.stopped.is_none() {
        let mut next = run_once(session, suite, selection, false)?;
        runs += 1;
        for (id, failure) in std::mem::take(&mut next.failures) {
            if let Some(index) = total.failures.iter().position(|(known, _)| *known == id) {
                counts[index] += 1;
            } else {
                total.failures.push((id, failure));
                total.passed = total.passed.saturating_sub(1);
                counts.push(1);
            }
        }
        total.absorb_faults(next);
    }
    for ((_, failure), count) in total.failures.iter_mut().zip(counts) {
        failure.label = Some(format!("{}failed {count} of {runs} runs", if count < runs { "flaky: " } else { "" }));
    }
    Ok(())
}

/// Tries the failed tests again. One is flaky only once the runner has said that it passed.
fn retry(session: &mut Session<'_>, suite: &Suite, selection: &Selection, tries: u32, total: &mut Tally) -> Result<()> {
    for attempt in 2..=tries + 1 {
        if total.failures.is_empty() || !total.is_complete() || session.stopped.is_some() {
            break;
        }
        let tests = total.failures.iter().map(|(id, _)| id.clone()).collect();
        let mut again = run_once(session, suite, &Selection { tests, filter: None, ..selection.clone() }, true)?;
        let passed = again.passed_ids.take().unwrap_or_default();
        for (id, mut failure) in std::mem::take(&mut total.failures) {
            let failed_again = again.failures.iter().any(|(other, _)| *other == id);
            if passed.contains(&id) && !failed_again {
                total.flaky.push(format!("{} (passed on try {attempt})", failure.name));
                total.passed += 1;
                continue;
            } else if failed_again {
                failure.label = Some(format!("broken: failed all {attempt} tries"));
            }
            total.failures.push((id, failure));
        }
        // A few tests alone are bound to miss a coverage threshold.
        again.failed_checks.clear();
        total.absorb_faults(again);
    }
    Ok(())
}

/// Runs two steps side by side, since the second mostly waits for git.
fn in_parallel<A, B: Send>(first: impl FnOnce() -> A, second: impl FnOnce() -> B + Send) -> (A, B) {
    std::thread::scope(|scope| {
        let second = scope.spawn(second);
        (first(), second.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
}

/// The repository and its working tree, or `None` outside one.
fn snapshot(policy: &Policy) -> Result<Option<(Repo, Tree)>> {
    Repo::find(policy)?.map(|repo| Tree::working(&repo, policy).map(|tree| (repo, tree))).transpose()
}

/// Writes the receipt for a full pass, or withdraws one after a failure. Gives the tested tree's digest.
fn update_receipts(
    policy: &Policy,
    store: &Store,
    before: Result<Option<(Repo, Tree)>>,
    report: &Report,
) -> Result<Option<String>> {
    let Some((repo, before)) = before? else { return Ok(None) };
    let (after, head) = in_parallel(|| Tree::working(&repo, policy), || repo.head());
    let after = after?;
    let is_full_pass = report.verdict == Verdict::Pass && !report.partial;
    let edit = after.first_edit_since(&before);
    if let (Some(path), true) = (edit, is_full_pass) {
        anyhow::bail!("{} changed during the run", quoted(path));
    }
    let digest = if edit.is_some() { before.digest() } else { after.digest() };
    // Another run may be finishing too.
    let _lock = files::lock(store.path())?;
    let mut receipts = Receipts::load(store);
    if is_full_pass {
        receipts.add(&digest, report.quarantined.clone());
    } else if report.failed > 0 || !report.partial {
        receipts.revoke(&digest);
    }
    // A failure here must not keep a receipt from being withdrawn. `save` asks again if it needs the commit.
    receipts.anchor_at(head.ok().flatten());
    receipts.save(store, &repo)?;
    Ok(Some(digest))
}
