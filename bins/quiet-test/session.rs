//! One run from start to end: every suite, with its repeats and retries, then the records.

use std::collections::HashSet;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use curbs::cli::quiet_test::Run;
use curbs::git::{Repo, quoted};
use curbs::output::{Progress, Store};
use curbs::policy::Policy;
use curbs::process::Confinement;
use curbs::state::tests::{AREA, Receipts, Record, Tree};
use curbs::{Error, Exit, files};
use jiff::Timestamp;

use crate::job::{Job, Shared};
use crate::log::Log;
use crate::report::{Report, Verdict};
use crate::selection::Selection;
use crate::suites::Suite;
use crate::tally::Tally;
use crate::{plan, runners};

/// Under the ten minutes that an agent allows a command at most.
const DEFAULT_TIMEOUT: u32 = 540;
/// A log and a report each.
const KEPT_FILES: usize = 2 * 10;

/// Runs the tests. `us` is how the reader calls this program.
pub fn run(policy: &Policy, options: &Run, us: String) -> Result<Report> {
    let (plan, before) = both(|| plan::make(policy, options), || snapshot(policy));
    let plan = plan?;
    let unconfined = Error::refused("`tests.confine` is set, and this system has no Landlock to confine tests with");
    ensure!(
        policy.test_confinement().is_none() || Confinement::available(),
        unconfined.hint("ask the user to run them")
    );
    let store = Store::create(policy.project(), AREA)?;
    let name = format!("run-{}-{}", Timestamp::now().as_second(), std::process::id());
    let mut shared = Shared {
        policy,
        log: Log::new(store.create_file(&format!("{name}.log"))?),
        progress: Progress::start("starting"),
        started: Instant::now(),
        timeout: Duration::from_secs(options.timeout.unwrap_or(DEFAULT_TIMEOUT).into()),
        stopped: None,
    };
    let log = store.path().strip_prefix(policy.project().root())?.join(format!("{name}.log"));
    let mut report = Report::new(plan.partial, options.repeat.unwrap_or(1), log, us);
    for (suite, selection) in &plan.steps {
        if shared.stopped.is_some() || (options.fail_fast && !report.failures.is_empty()) {
            report.notes.push(format!("not run: {}", suite.label()));
        } else {
            report.add(suite, run_suite(&mut shared, suite, selection, options)?, policy.quarantine());
        }
    }
    report.close(shared.stopped.as_deref(), shared.started.elapsed());
    if report.verdict != Verdict::Pass {
        report.notes.extend(withheld_variables(policy));
    }
    if let Err(error) = shared.log.finish() {
        report.notes.push(format!("the log is incomplete: {error}"));
    }
    // Once we are told to stop, git would not be given the time either.
    let tree = if shared.stopped.is_some() { Ok(None) } else { settle_receipt(policy, &store, before, &report) };
    let tree = tree.unwrap_or_else(|error| {
        report.notes.push(format!("no receipt for the stop hook: {error:#}"));
        None
    });
    store.save(&format!("{name}.json"), &report)?;
    Record { run: name, line: report.headline(), finished: Timestamp::now(), partial: report.partial, tree }
        .save(&store)?;
    store.prune("run-", KEPT_FILES)?;
    // What the tests printed is for `show`.
    report.failures.iter_mut().for_each(|failed| failed.failure.output.clear());
    Ok(report)
}

fn run_suite(shared: &mut Shared<'_>, suite: &Suite, selection: &Selection, options: &Run) -> Result<Tally> {
    let mut tally = run_once(shared, suite, selection, false)?;
    if let Some(times @ 2..) = options.repeat {
        repeat(shared, suite, selection, times, &mut tally)?;
    }
    // Only a complete run lists all of its failures, and only then can their passing clear it.
    if let (Some(tries @ 1..), true) = (options.retry, tally.is_complete() && shared.stopped.is_none()) {
        retry(shared, suite, selection, tries, &mut tally)?;
    }
    Ok(tally)
}

fn run_once(shared: &mut Shared<'_>, suite: &Suite, selection: &Selection, witness: bool) -> Result<Tally> {
    let root = shared.policy.project().root();
    let dir = &root.join(&suite.dir).components().collect::<PathBuf>();
    let scratch = tempfile::Builder::new().prefix("curbs-").tempdir().context("cannot make a temporary folder")?;
    let mut tally = Tally::new(root, dir);
    tally.witnessed = witness.then(HashSet::new);
    shared.log.line(&format!("== {}", suite.label()));
    let mut job = Job { dir, selection, scratch: &scratch.path().canonicalize()?, tally, shared };
    if let Err(error) = (runners::definition(suite.runner).run)(&mut job) {
        let error = Error::flatten(&error);
        ensure!(error.kind == Exit::NoAnswer, error);
        job.tally.problem(error.message);
    }
    Ok(job.tally)
}

/// Runs the suite `times` in all, and labels each failure with how often it came.
fn repeat(shared: &mut Shared<'_>, suite: &Suite, selection: &Selection, times: u32, total: &mut Tally) -> Result<()> {
    let (mut runs, mut counts) = (1, vec![1; total.failures.len()]);
    let may_go_on = |total: &Tally| total.is_complete() && (total.failures.is_empty() || !selection.fail_fast);
    while runs < times && may_go_on(total) && shared.stopped.is_none() {
        let mut next = run_once(shared, suite, selection, false)?;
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
fn retry(shared: &mut Shared<'_>, suite: &Suite, selection: &Selection, tries: u32, total: &mut Tally) -> Result<()> {
    for attempt in 2..=tries + 1 {
        if total.failures.is_empty() || !total.is_complete() || shared.stopped.is_some() {
            break;
        }
        let tests = total.failures.iter().map(|(id, _)| id.clone()).collect();
        let mut again = run_once(shared, suite, &Selection { tests, filter: None, ..selection.clone() }, true)?;
        let passed = again.witnessed.take().unwrap_or_default();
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
        again.gates.clear();
        total.absorb_faults(again);
    }
    Ok(())
}

fn withheld_variables(policy: &Policy) -> Option<String> {
    let names = std::env::vars_os().map(|(name, _)| name.to_string_lossy().into_owned());
    let withheld: Vec<_> = names.filter(|name| !policy.tests_inherit(name)).collect();
    (!withheld.is_empty()).then(|| format!("withheld from the runner (`tests.keep_env`): {}", withheld.join(", ")))
}

/// Runs two steps side by side, since the second mostly waits for git.
fn both<A, B: Send>(first: impl FnOnce() -> A, second: impl FnOnce() -> B + Send) -> (A, B) {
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
fn settle_receipt(
    policy: &Policy,
    store: &Store,
    before: Result<Option<(Repo, Tree)>>,
    report: &Report,
) -> Result<Option<String>> {
    let Some((repo, before)) = before? else { return Ok(None) };
    let (after, head) = both(|| Tree::working(&repo, policy), || repo.head());
    let after = after?;
    let is_full_pass = report.verdict == Verdict::Pass && !report.partial;
    let edit = after.first_edit_since(&before);
    if let (Some(path), true) = (edit, is_full_pass) {
        anyhow::bail!("{} changed during the run", quoted(path));
    }
    let digest = if edit.is_some() { before.digest() } else { after.digest() };
    // Another run may be finishing too.
    let _turn = files::lock(store.path())?;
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
