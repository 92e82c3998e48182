//! The verdict on a run.

mod source;
mod text;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use curbs::Error;
use curbs::failures::Failure;
use curbs::job::SavedLog;
pub use curbs::job::Verdict;
use curbs::output::Store;
use curbs::policy::Policy;
use curbs::policy::tests::Quarantined;
use curbs::state::tests::{AREA, Record};
use serde::{Deserialize, Serialize};

use crate::coverage::Summary;
use crate::plan::Plan;
use crate::selection::{Build, Selection, TestId};
use crate::suites::Suite;
use crate::tally::Tally;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Report {
    pub verdict: Verdict,
    pub passed: usize,
    pub failed: usize,
    pub skipped: usize,
    pub seconds: f64,
    /// Whether a full run would have run more.
    pub partial: bool,
    pub repeats: u32,
    /// Why there is no trustworthy result.
    pub problems: Vec<String>,
    /// Tests that began and did not end.
    pub running: Vec<String>,
    /// What would not build or load.
    pub errors: Vec<Failure>,
    pub failures: Vec<Failed>,
    /// Checks other than tests that failed.
    #[serde(rename = "gates")]
    pub failed_checks: Vec<Failure>,
    pub flaky: Vec<String>,
    /// The entries whose tests failed, and did not fail the run.
    pub quarantined: Vec<Quarantined>,
    pub suites: Vec<SuiteResult>,
    pub notes: Vec<String>,
    pub log: PathBuf,
    /// The tests that even a full run leaves out.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub not_run: Vec<String>,
    #[serde(skip_serializing_if = "is_zero")]
    pub expected_failures: usize,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unexpected_passes: Vec<String>,
    /// How many tests were skipped for each reason.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub skip_reasons: BTreeMap<String, usize>,
    /// The line of source at each failure's place, by `file:line`.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub source: BTreeMap<String, String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub printed: Vec<Printed>,
    /// The log, when output was asked for and the runner gave none by test.
    #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
    pub log_lines: Option<SavedLog>,
    /// The files that changed while snapshots were updated.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub updated: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub coverage: Option<Summary>,
    /// How the reader calls this program.
    #[serde(skip)]
    pub own_command: String,
    /// The options that a rerun needs.
    #[serde(skip)]
    pub build_flags: Vec<String>,
}

#[derive(Serialize, Deserialize)]
pub struct Failed {
    #[serde(flatten)]
    pub failure: Failure,
    pub suite: Suite,
    pub id: TestId,
    #[serde(skip)]
    pub build: Build,
}

/// What one test printed.
#[derive(Serialize, Deserialize)]
pub struct Printed {
    test: String,
    text: String,
}

#[derive(Serialize, Deserialize)]
pub struct SuiteResult {
    #[serde(flatten)]
    pub suite: Suite,
    passed: usize,
    failed: usize,
    skipped: usize,
    complete: bool,
    by_exit_status: bool,
    #[serde(default)]
    failed_checks: usize,
    #[serde(default, skip_serializing_if = "is_zero")]
    expected_failures: usize,
    /// It ran to its end, with every test that it has.
    #[serde(skip)]
    pub is_whole: bool,
}

fn is_zero(count: &usize) -> bool {
    *count == 0
}

impl Report {
    pub fn new(plan: &Plan, repeats: u32, log: PathBuf, own_command: String) -> Self {
        Self { partial: plan.partial, not_run: plan.not_run.clone(), repeats, log, own_command, ..Self::default() }
    }

    /// The last run's report, and its name in the store.
    pub fn load_last(policy: &Policy) -> Result<(Self, (Store, String))> {
        let none = || Error::no_answer("no test run is on record in this project").hint("run `quiet-test` first");
        Record::load_report(policy, AREA)?.with_context(none)
    }

    pub fn add(&mut self, suite: &Suite, selection: &Selection, mut tally: Tally, quarantine: &[Quarantined]) {
        let (complete, failed_before) = (tally.is_complete(), self.failures.len());
        let is_whole = tally.ran_to_the_end() && !selection.is_partial();
        for (id, mut failure) in tally.failures {
            let from_root = id.path.as_ref().map(|_| suite.dir.join(id.qualified()).display().to_string());
            let as_jvm_id = id.unit.as_ref().zip(id.name.as_ref()).map(|(class, method)| format!("{class}#{method}"));
            let names = [Some(failure.name.clone()), Some(id.qualified()), id.name.clone(), from_root, as_jvm_id];
            let entries = quarantine.iter().filter(|entry| names.iter().flatten().any(|name| *name == entry.test));
            match entries.max_by_key(|entry| entry.expires) {
                Some(entry) if entry.has_expired() => {
                    failure.label = Some(format!("quarantine expired {}", entry.expires))
                }
                Some(_) if !complete => failure.label = Some("quarantined, but the run is incomplete".into()),
                Some(entry) => {
                    self.quarantined.push(entry.clone());
                    continue;
                }
                None => {}
            }
            self.failures.push(Failed { failure, suite: suite.clone(), id, build: selection.build.clone() });
        }
        let Tally { passed, skipped, by_exit_status, expected_failures, .. } = tally;
        let (failed, failed_checks) = (self.failures.len() - failed_before, tally.failed_checks.len());
        self.suites.push(SuiteResult {
            suite: suite.clone(),
            passed,
            failed,
            skipped,
            complete,
            by_exit_status,
            failed_checks,
            expected_failures,
            is_whole,
        });
        // With no frame, nothing else says in which folder it went wrong.
        for fault in tally.errors.iter_mut().chain(&mut tally.failed_checks).filter(|fault| fault.frames.is_empty()) {
            fault.label = (!suite.dir.as_os_str().is_empty()).then(|| suite.label());
        }
        (self.passed, self.failed, self.skipped) = (self.passed + passed, self.failed + failed, self.skipped + skipped);
        self.notes.extend(tally.cut_short.then(|| format!("{} stopped early, so more may fail", suite.label())));
        self.problems.extend(tally.problems);
        self.running.extend(tally.running);
        self.errors.extend(tally.errors);
        self.failed_checks.extend(tally.failed_checks);
        self.flaky.extend(tally.flaky);
        self.expected_failures += expected_failures;
        self.unexpected_passes.extend(tally.unexpected_passes);
        self.not_run.extend(tally.not_run);
        self.printed.extend(tally.printed.into_iter().flatten().map(|(test, text)| Printed { test, text }));
        for (reason, count) in tally.skip_reasons {
            *self.skip_reasons.entry(reason).or_default() += count;
        }
    }

    pub fn has_no_fault(&self) -> bool {
        self.failed == 0 && self.failed_checks.is_empty() && self.errors.is_empty() && self.problems.is_empty()
    }

    /// Gives the verdict. `stopped` says why the run was ended, if it was.
    pub fn close(&mut self, stopped: Option<&str>, elapsed: Duration) {
        self.seconds = (elapsed.as_secs_f64() * 1000.0).round() / 1000.0;
        self.problems.splice(0..0, stopped.map(Into::into));
        let has_failed = self.failed > 0 || !self.failed_checks.is_empty();
        if self.problems.is_empty() {
            self.problems.extend(self.why_untrustworthy(has_failed).map(String::from));
        }
        self.verdict = match (self.problems.is_empty(), has_failed) {
            (false, _) => Verdict::Error,
            (true, true) => Verdict::Fail,
            (true, false) => Verdict::Pass,
        };
    }

    /// Why a run that no runner complained of still has no trustworthy result.
    fn why_untrustworthy(&self, has_failed: bool) -> Option<&'static str> {
        let is_empty = !has_failed && self.suites.iter().all(SuiteResult::is_empty);
        let doubts = [
            (self.errors.iter().any(|error| error.name == "build"), "the build failed"),
            (!self.errors.is_empty(), "something broke outside the tests"),
            (!self.running.is_empty(), "a test began and did not end"),
            (self.suites.is_empty(), "no test suite found; name a runner with --runner"),
            (!has_failed && self.suites.iter().any(|suite| !suite.complete), "the runner stopped early"),
            (is_empty && !self.quarantined.is_empty(), "only quarantined tests ran"),
            (is_empty && self.partial, "no tests ran: none matches"),
            (is_empty, "no tests ran"),
        ];
        doubts.into_iter().find(|(applies, _)| *applies).map(|(_, doubt)| doubt)
    }
}

impl SuiteResult {
    fn is_empty(&self) -> bool {
        !self.by_exit_status && self.passed + self.failed + self.expected_failures == 0
    }

    pub fn has_fault(&self) -> bool {
        !self.complete || self.failed + self.failed_checks > 0
    }

    fn is_clean(&self) -> bool {
        self.passed > 0 && !self.has_fault()
    }
}
