//! Runs one suite: once, or with its repeats and retries.

use std::collections::{HashMap, HashSet};

use anyhow::{Result, ensure};
use curbs::cli::quiet_test::Options;
use curbs::job::Session;
use curbs::{Error, Exit};

use crate::job::TestJob;
use crate::runners;
use crate::selection::Selection;
use crate::suites::Suite;
use crate::tally::Tally;

/// With `list_passes`, the tally says which tests passed.
pub fn run_suite(
    session: &mut Session<'_>,
    suite: &Suite,
    selection: &Selection,
    options: &Options,
    list_passes: bool,
) -> Result<Tally> {
    let mut tally = run_once(session, suite, selection, list_passes)?;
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
    let script = runners::script_of(session.policy.project().root(), suite);
    session.job(&suite.dir, &suite.label(), |job| {
        let mut job = TestJob::new(job, selection, &script.call);
        job.tally.passed_ids = list_passes.then(HashSet::new);
        script.before.iter().try_for_each(|step| job.run_step(step))?;
        if !suite.has_only_steps()
            && let Err(error) = run_tests(&mut job, suite)
        {
            let error = Error::flatten(&error);
            ensure!(error.kind == Exit::NoAnswer, error);
            job.tally.problem(error.message);
        }
        script.after.iter().try_for_each(|step| job.run_step(step))?;
        Ok(job.tally)
    })?
}

fn run_tests(job: &mut TestJob<'_, '_>, suite: &Suite) -> Result<()> {
    let coverage_dir = job.coverage_dir();
    coverage_dir.iter().try_for_each(std::fs::create_dir)?;
    (runners::definition(suite.runner).run)(job)?;
    if let Some(dir) = coverage_dir {
        crate::coverage::read_lcov_files(dir.as_ref(), &mut job.tally)?;
        if job.tally.covered.is_empty() {
            job.tally.not_run.push(format!("coverage of {}", suite.label()));
        }
    }
    Ok(())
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
    let mut places: HashMap<_, _> =
        total.failures.iter().enumerate().map(|(index, (id, _))| (id.clone(), index)).collect();
    let may_go_on = |total: &Tally| total.is_complete() && (total.failures.is_empty() || !selection.fail_fast);
    while runs < times && may_go_on(total) && session.stopped.is_none() {
        let mut next = run_once(session, suite, selection, false)?;
        runs += 1;
        for (id, failure) in std::mem::take(&mut next.failures) {
            if let Some(&index) = places.get(&id) {
                counts[index] += 1;
            } else {
                places.insert(id.clone(), counts.len());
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
        let rerun = Selection { coverage: false, ..selection.for_rerun(tests) };
        let mut again = run_once(session, suite, &rerun, true)?;
        let failed: HashSet<_> = again.failures.iter().map(|(id, _)| id).collect();
        let passed = again.passed_ids.take().unwrap_or_default();
        for (id, mut failure) in std::mem::take(&mut total.failures) {
            let failed_again = failed.contains(&id);
            if passed.contains(&id) && !failed_again {
                total.flaky.push(format!("{} (passed on try {attempt})", failure.name));
                total.pass(|| id);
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
