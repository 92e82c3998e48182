//! The verdict on a run, and how it reads.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use curbs::failures::{self, Detail, Failure};
use curbs::output::{self, Page, Store, words};
use curbs::policy::Policy;
use curbs::policy::tests::Quarantined;
use curbs::state::tests::{AREA, Record};
use curbs::{Error, Exit};
use serde::{Deserialize, Serialize};

use crate::selection::TestId;
use crate::suites::Suite;
use crate::tally::Tally;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Pass,
    Fail,
    #[default]
    Error,
}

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
}

#[derive(Serialize, Deserialize)]
pub struct SuiteResult {
    #[serde(flatten)]
    suite: Suite,
    passed: usize,
    failed: usize,
    skipped: usize,
    complete: bool,
    by_exit_status: bool,
    #[serde(default)]
    failed_checks: usize,
}

impl Report {
    pub fn new(partial: bool, repeats: u32, log: PathBuf, own_command: String) -> Self {
        Self { partial, repeats, log, own_command, ..Self::default() }
    }

    /// The last run's report, and its name in the store.
    pub fn load_last(policy: &Policy) -> Result<(Self, (Store, String))> {
        let none = || Error::no_answer("no test run is on record in this project").hint("run `quiet-test` first");
        let store = Store::open(policy.project(), AREA)?.with_context(none)?;
        let name = Record::load(&store)?.with_context(none)?.run;
        Ok((store.load(&format!("{name}.json"))?.with_context(none)?, (store, name)))
    }

    pub fn add(&mut self, suite: &Suite, mut tally: Tally, quarantine: &[Quarantined]) {
        let (complete, failed_before) = (tally.is_complete(), self.failures.len());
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
            self.failures.push(Failed { failure, suite: suite.clone(), id });
        }
        let Tally { passed, skipped, by_exit_status, .. } = tally;
        let (failed, failed_checks) = (self.failures.len() - failed_before, tally.failed_checks.len());
        self.suites.push(SuiteResult {
            suite: suite.clone(),
            passed,
            failed,
            skipped,
            complete,
            by_exit_status,
            failed_checks,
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

    /// `FAIL 3 failed, 200 passed in 0.4s`.
    pub fn headline(&self) -> String {
        let word = format!("{:?}", self.verdict).to_uppercase();
        if let (true, [problem, ..]) = (self.suites.is_empty(), &self.problems[..]) {
            return format!("{word} {problem}");
        }
        let problem = self.problems.first().map(|problem| format!(" {problem};")).unwrap_or_default();
        let mut parts = counts(&[
            (self.failed, "failed"),
            (self.passed, "passed"),
            (self.flaky.len(), "flaky"),
            (self.quarantined.len(), "quarantined"),
            (self.skipped, "skipped"),
        ]);
        let unreported = self.suites.iter().filter(|result| result.by_exit_status);
        parts.extend(unreported.map(|result| format!("{} by exit status only", result.suite.label())));
        parts.extend(failed_checks(self.failed_checks.len()));
        let parts = if parts.is_empty() { "0 passed".into() } else { parts.join(", ") };
        let repeats = if self.repeats > 1 && self.verdict == Verdict::Pass {
            format!(", {} times", self.repeats)
        } else {
            String::new()
        };
        let time = words::duration(Duration::try_from_secs_f64(self.seconds).unwrap_or_default());
        format!("{word}{problem} {parts}{repeats} in {time}{}", if self.partial { " (partial run)" } else { "" })
    }

    /// Each suite's counts. Of many suites, those that passed are only counted.
    fn suites_line(&self) -> String {
        const MAX_CLEAN: usize = 4;
        let clean = self.suites.iter().filter(|result| result.is_clean()).count();
        let named = self.suites.iter().filter(|result| clean <= MAX_CLEAN || !result.is_clean());
        let rest = (clean > MAX_CLEAN).then(|| format!("{clean} other suites passed"));
        named.map(SuiteResult::summary).chain(rest).collect::<Vec<_>>().join("; ")
    }

    /// Everything below the headline.
    pub fn render_body(&self, page: &mut Page, detail: Detail, more: &str) {
        if self.suites.len() > 1 && (self.verdict != Verdict::Pass || self.suites.iter().any(SuiteResult::is_empty)) {
            page.line(self.suites_line());
        }
        page.list("problems", self.problems.iter().skip(1));
        page.list("unfinished tests", self.running.iter().map(|name| format!("was running: {name}")));
        failures::render(page, self.errors.iter().chain(&self.failed_checks), detail, more);
        failures::render(page, self.failures.iter().map(|failed| &failed.failure), detail, more);
        page.list("flaky tests", self.flaky.iter().map(|name| format!("flaky: {name}")));
        let excuse = |entry: &Quarantined| {
            format!("quarantined until {}: {} failed ({})", entry.expires, entry.test, entry.reason)
        };
        page.list("quarantined tests", self.quarantined.iter().map(excuse));
        self.notes.iter().for_each(|note| page.notice(note));
    }
}

impl SuiteResult {
    fn is_empty(&self) -> bool {
        !self.by_exit_status && self.passed + self.failed == 0
    }

    fn is_clean(&self) -> bool {
        self.complete && self.passed > 0 && self.failed + self.failed_checks == 0
    }

    fn summary(&self) -> String {
        let mut parts = counts(&[(self.failed, "failed"), (self.passed, "passed"), (self.skipped, "skipped")]);
        parts.extend(self.by_exit_status.then(|| "passed by exit status only".into()));
        parts.extend(failed_checks(self.failed_checks));
        parts.extend((!self.complete).then(|| "incomplete".into()));
        format!("{}: {}", self.suite.label(), if parts.is_empty() { "no tests".into() } else { parts.join(", ") })
    }
}

fn failed_checks(count: usize) -> Option<String> {
    (count > 0).then(|| format!("{} failed", words::count(count, "check")))
}

fn counts(all: &[(usize, &str)]) -> Vec<String> {
    all.iter().filter(|(count, _)| *count > 0).map(|(count, word)| format!("{count} {word}")).collect()
}

impl output::Report for Report {
    fn render(&self, page: &mut Page) {
        let own_command = &self.own_command;
        if !self.failures.is_empty() {
            let flags: String = self.build_flags.iter().map(|flag| format!(" {flag}")).collect();
            page.next_step(format!(
                "next: `{own_command} --failed{flags}` reruns them, `{own_command} show [TEST]` has more"
            ));
        } else if self.verdict != Verdict::Pass && !self.suites.is_empty() {
            page.next_step(format!("next: `{own_command} show` has the log"));
        }
        page.line(self.headline());
        self.render_body(page, Detail::Brief, &format!("{own_command} show"));
    }

    fn exit(&self) -> Exit {
        match self.verdict {
            Verdict::Pass => Exit::Done,
            Verdict::Fail => Exit::No,
            Verdict::Error => Exit::NoAnswer,
        }
    }

    /// The rest is on record, so seeing it takes no second run.
    fn whole(&self) -> String {
        let json = if curbs::invocation::has_flag("--json") { " --json" } else { "" };
        format!("{} show{json} --budget 0", self.own_command)
    }
}
