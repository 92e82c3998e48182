//! What one run of one suite came to. Runners fill it in, and judge nothing themselves.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use curbs::failures::{Failure, Frame};
use curbs::files::without_dots;
use curbs::output::{sanitize, words};

use crate::coverage::CoveredLines;
use crate::selection::TestId;

/// How much text of failures is held. Later ones keep only their first line.
const MAX_DETAIL: usize = 3 << 20;
const MAX_ERRORS: usize = 500;
const MAX_SKIP_REASONS: usize = 100;
/// How much of what the tests printed is held.
const MAX_PRINTED: usize = 1 << 20;

#[derive(Default)]
pub struct Tally {
    pub passed: usize,
    pub skipped: usize,
    /// How many tests were skipped for each reason.
    pub skip_reasons: BTreeMap<String, usize>,
    /// Tests that failed, as they were marked to.
    pub expected_failures: usize,
    /// Tests that were marked to fail, and passed. They count as passed too.
    pub unexpected_passes: Vec<String>,
    pub failures: Vec<(TestId, Failure)>,
    /// Tests that failed and then passed. They count as passed too.
    pub flaky: Vec<String>,
    /// Checks other than tests that failed, such as a coverage threshold.
    pub failed_checks: Vec<Failure>,
    /// What would not build or load, and the log of a crash.
    pub errors: Vec<Failure>,
    /// Why the result cannot be trusted.
    pub problems: Vec<String>,
    /// Tests that began and did not end.
    pub running: BTreeSet<String>,
    /// The runner left tests out after a failure.
    pub cut_short: bool,
    /// We ended the runner, at the deadline or on a signal.
    pub was_stopped: bool,
    /// The runner succeeded, and left no report to count tests by.
    pub by_exit_status: bool,
    /// The tests that passed, when the caller needs to know.
    pub passed_ids: Option<HashSet<TestId>>,
    /// Each test that printed something, and what, when the caller wants to see it.
    pub printed: Option<Vec<(String, String)>>,
    pub covered: CoveredLines,
    /// The parts of the suite that the runner passed over.
    pub not_run: Vec<String>,
    printed_bytes: usize,
    root: PathBuf,
    dir: PathBuf,
    detail: usize,
}

impl Tally {
    /// `dir` is the suite's folder, in the project at `root`.
    pub fn new(root: &Path, dir: &Path) -> Self {
        Self { root: root.to_owned(), dir: dir.to_owned(), ..Self::default() }
    }

    pub fn pass(&mut self, id: impl FnOnce() -> TestId) {
        self.passed += 1;
        self.note_pass(id);
    }

    /// Notes a test that passed but is counted some other way.
    pub fn note_pass(&mut self, id: impl FnOnce() -> TestId) {
        if let Some(passed_ids) = &mut self.passed_ids {
            passed_ids.insert(id());
        }
    }

    pub fn skip(&mut self, reason: &str) {
        self.skipped += 1;
        let reason = words::clip(sanitize(reason).trim().lines().next().unwrap_or_default(), 200);
        if !reason.is_empty() && (self.skip_reasons.len() < MAX_SKIP_REASONS || self.skip_reasons.contains_key(&reason))
        {
            *self.skip_reasons.entry(reason).or_default() += 1;
        }
    }

    pub fn expected_failure(&mut self, id: impl FnOnce() -> TestId) {
        self.expected_failures += 1;
        self.note_pass(id);
    }

    /// Keeps what a test printed, if that was asked for.
    pub fn output(&mut self, test: &str, text: &str) {
        let Some(printed) = self.printed.as_mut().filter(|_| !text.trim().is_empty()) else { return };
        if self.printed_bytes < MAX_PRINTED {
            self.printed_bytes += text.len();
            match printed.last_mut() {
                Some((last, so_far)) if last == test => so_far.push_str(text),
                _ => printed.push((test.to_owned(), text.to_owned())),
            }
            if self.printed_bytes >= MAX_PRINTED {
                printed.push(("later tests".into(), "[over 1 MB in all, so not kept]".into()));
            }
        }
    }

    /// Takes back the failures of a test that the runner is about to try again.
    pub fn withdraw_failure(&mut self, id: &TestId) {
        if let Some(index) = self.failures.iter().rposition(|(known, _)| known == id) {
            self.failures.remove(index);
        }
    }

    pub fn fail(&mut self, id: TestId, failure: Failure) {
        self.output(&failure.name, &failure.output);
        let mut failure = self.trimmed(failure);
        let file =
            id.path.as_ref().and_then(|path| self.in_project(path)).filter(|file| self.root.join(file).is_file());
        if let Some(file) =
            file.filter(|file| *file != failure.name && failure.frames.iter().all(|frame| frame.file != *file))
        {
            failure.name = format!("{file}::{}", failure.name);
        }
        self.failures.push((id, failure));
    }

    /// Adds a second fault, as in a teardown, to a test that has already failed.
    pub fn fail_again(&mut self, id: TestId, failure: Failure) {
        let Some(index) = self.failures.iter().rposition(|(known, _)| *known == id) else {
            return self.fail(id, failure);
        };
        let (again, first) = (self.trimmed(failure), &mut self.failures[index].1);
        first.message = format!("{}\n{}", first.message, again.message);
        first.frames.extend(again.frames.into_iter().filter(|frame| !first.frames.contains(frame)).collect::<Vec<_>>());
    }

    pub fn failed_check(&mut self, failure: Failure) {
        let failure = self.trimmed(failure);
        self.failed_checks.push(failure);
    }

    pub fn error(&mut self, mut failure: Failure) {
        failure.message = failure.message.replace(&format!("{}/", self.root.display()), "");
        let failure = self.trimmed(failure);
        if self.errors.len() < MAX_ERRORS && !self.errors.contains(&failure) {
            self.errors.push(failure);
        }
    }

    pub fn problem(&mut self, problem: impl Into<String>) {
        let problem = problem.into();
        if !self.problems.contains(&problem) {
            self.problems.push(problem);
        }
    }

    /// Takes in what went wrong in another run of the suite, other than its failed tests.
    pub fn absorb_faults(&mut self, other: Self) {
        self.failed_checks
            .extend(other.failed_checks.into_iter().filter(|_| self.failed_checks.is_empty()).collect::<Vec<_>>());
        self.errors.extend(other.errors);
        self.problems.extend(other.problems);
        self.running.extend(other.running);
        self.cut_short |= other.cut_short;
    }

    /// How many things have gone wrong, any of which would explain a runner's failing status.
    pub fn faults(&self) -> usize {
        self.failures.len() + self.failed_checks.len() + self.errors.len() + self.problems.len()
    }

    /// Whether every test that was asked for has a result.
    pub fn is_complete(&self) -> bool {
        self.errors.is_empty() && self.problems.is_empty() && !self.cut_short
    }

    /// Whether the runner got to its end with nothing left over.
    pub fn ran_to_the_end(&self) -> bool {
        self.is_complete() && !self.was_stopped && self.running.is_empty()
    }

    /// A runner's path, from the suite's folder.
    pub fn in_suite(&self, path: &str) -> String {
        Path::new(path).strip_prefix(&self.dir).map_or_else(|_| path.to_owned(), |inside| inside.display().to_string())
    }

    /// A runner's path from the project's root, or `None` if it leads outside.
    pub fn in_project(&self, path: &str) -> Option<String> {
        let plain = without_dots(&self.dir.join(path));
        Some(plain.strip_prefix(&self.root).ok()?.display().to_string())
    }

    /// Keeps only the project's own frames, and only as much text as there is room for.
    fn trimmed(&mut self, mut failure: Failure) -> Failure {
        let own = |Frame { file, line }| Some(Frame { file: self.in_project(&file)?, line });
        failure.frames = failure.frames.into_iter().filter_map(own).collect();
        if self.detail > MAX_DETAIL {
            let first = words::clip(sanitize(&failure.message).lines().next().unwrap_or_default(), 200);
            (failure.message, failure.output) = (format!("{first}\n[the rest is in the log]"), String::new());
            failure.frames.truncate(1);
        }
        self.detail += failure.message.len() + failure.output.len();
        failure
    }
}
