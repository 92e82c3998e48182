//! Reads the JUnit files that a build tool writes during a run. Older ones are never believed.

use std::collections::{BTreeMap, HashMap};
use std::fs::File;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use curbs::failures::junit::{self, Case, Outcome};
use curbs::files;

use crate::job::TestJob;
use crate::selection::TestId;
use crate::tally::Tally;

const MAX_DEPTH: usize = 8;
const NOT_SEARCHED: [&str; 9] =
    ["node_modules", "src", "classes", "test-classes", "venv", "vendor", "deps", "incremental", "site-packages"];
/// The root elements of coverage and lint reports, and of test reports that we do not read.
const OTHER_FORMATS: &str = "coverage CoverageSession report checkstyle pmd results phpunit \
    test-run test-results assemblies TestRun testng-results robot Site Catch2TestRun";
const JVM_SOURCES: [&str; 4] = ["src/test/java", "src/main/java", "src/test/kotlin", "src/main/kotlin"];

/// The reports that were there before a run.
pub struct Reports {
    is_report: fn(&Path) -> bool,
    stale: BTreeMap<PathBuf, Stamp>,
    /// Two runs of one build would overwrite each other's reports, so they take turns.
    _lock: File,
}

type Stamp = (u64, i64, i64);

/// What it means when a report has a failed case, and later a passed one of the same name.
/// Tools that retry write that, but so do two tests that only share a name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Retries {
    Never,
    Always,
    /// With whether the command succeeded. If it failed, some failure must be left to explain that.
    IfStatusAgrees(bool),
}

/// The failed cases of the reports so far.
#[derive(Default)]
struct Tries {
    /// For each case that has not passed since, its places among the tally's failures.
    failed: HashMap<String, Vec<usize>>,
    /// The name and the failures of each case that has.
    passed_later: Vec<(String, Vec<usize>)>,
}

impl Reports {
    /// `is_report` picks among the XML files in and below the suite's folder.
    pub fn before_run(job: &mut TestJob<'_, '_>, is_report: fn(&Path) -> bool) -> Result<Self> {
        let lock = File::open(job.dir)?;
        while let Err(std::fs::TryLockError::WouldBlock) = lock.try_lock() {
            ensure!(!job.session.time_left().is_zero(), "timed out waiting for another run of this suite");
            job.session.progress.set("waiting for another run of this suite");
            std::thread::sleep(Duration::from_millis(50));
        }
        Ok(Self { is_report, stale: find(job.dir, is_report), _lock: lock })
    }

    /// Puts the fresh reports in the tally, and says how many there were, damaged ones included.
    /// A file that is not JUnit is a problem where `is_expected` says that a report belongs.
    pub fn read_fresh(self, job: &mut TestJob<'_, '_>, is_expected: fn(&Path) -> bool, retries: Retries) -> usize {
        let mut tries = Tries::default();
        let mut fresh = find(job.dir, self.is_report);
        fresh.retain(|name, stamp| {
            self.stale.get(name) != Some(stamp) && should_be_junit(&job.dir.join(name), is_expected(name))
        });
        for name in fresh.keys() {
            let path = job.dir.join(name);
            let file = files::open(&path).and_then(|file| file.context("it is gone"));
            let each = |case: Case| {
                tries.note(&case, job.tally.failures.len());
                record(&case, &path, job.job.dir, &mut job.tally);
            };
            let read = file.and_then(|file| junit::read(file, each));
            tries.failed.clear();
            if let Err(error) = read {
                job.tally.problem(format!("{}: {error:#}", name.display()));
            }
        }
        tries.clear_flaky(retries, &mut job.tally);
        fresh.len()
    }
}

impl Tries {
    /// `index` is the place that the case gets among the failures, if it has failed.
    fn note(&mut self, case: &Case, index: usize) {
        let key = || format!("{:?}", (&case.suites, &case.class, &case.name, &case.file, case.line()));
        match case.outcome {
            Outcome::Failed => self.failed.entry(key()).or_default().push(index),
            Outcome::Passed if !self.failed.is_empty() => {
                self.passed_later.extend(self.failed.remove(&key()).map(|failures| (case.full_name(), failures)));
            }
            _ => {}
        }
    }

    fn clear_flaky(self, retries: Retries, tally: &mut Tally) {
        let mut is_cleared = vec![false; tally.failures.len()];
        self.passed_later.iter().flat_map(|(_, failures)| failures).for_each(|&index| is_cleared[index] = true);
        if retries == Retries::Never || (retries == Retries::IfStatusAgrees(false) && !is_cleared.contains(&false)) {
            return;
        }
        let mut is_cleared = is_cleared.into_iter();
        tally.failures.retain(|_| is_cleared.next() != Some(true));
        let describe =
            |(name, failures): (String, Vec<usize>)| format!("{name} (passed on try {})", failures.len() + 1);
        tally.flaky.extend(self.passed_later.into_iter().map(describe));
    }
}

fn should_be_junit(path: &Path, is_expected: bool) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let is_named_so = name.starts_with("TEST-") || name.to_lowercase().contains("junit");
    match files::open(path).ok().flatten().and_then(junit::root_element).as_deref() {
        Some("testsuite" | "testsuites") => true,
        Some(root) if OTHER_FORMATS.split(' ').any(|other| other == root) => is_named_so,
        _ => is_named_so || is_expected,
    }
}

/// The files that `is_report` picks, by their paths from `suite`.
fn find(suite: &Path, is_report: fn(&Path) -> bool) -> BTreeMap<PathBuf, Stamp> {
    let (mut found, mut pending) = (BTreeMap::new(), vec![(PathBuf::new(), 0)]);
    while let Some((dir, depth)) = pending.pop() {
        for entry in suite.join(&dir).read_dir().into_iter().flatten().flatten() {
            let (name, path) = (entry.file_name().to_string_lossy().into_owned(), dir.join(entry.file_name()));
            let Ok(kind) = entry.file_type() else { continue };
            if kind.is_dir() && depth < MAX_DEPTH && !name.starts_with('.') && !NOT_SEARCHED.contains(&&name[..]) {
                pending.push((path, depth + 1));
            } else if kind.is_file() && name.ends_with(".xml") && is_report(&path) {
                found.extend(entry.metadata().ok().map(|file| (path, (file.ino(), file.ctime(), file.ctime_nsec()))));
            }
        }
    }
    found
}

fn record(case: &Case, report: &Path, suite: &Path, tally: &mut Tally) {
    let id = TestId::within(&case.class, Some(&case.name));
    if let Some(mut failure) = case.failure() {
        // A JVM frame names a package's folder. Which module's sources hold it, only the disk can say.
        let modules: Vec<_> = report.ancestors().skip(1).take_while(|dir| dir.starts_with(suite)).collect();
        let mut found = failure.frames.clone();
        found.retain_mut(|frame| {
            let mut places =
                modules.iter().flat_map(|module| JVM_SOURCES.map(|sources| module.join(sources).join(&frame.file)));
            places.find(|place| place.exists()).map(|place| frame.file = place.display().to_string()).is_some()
        });
        if !found.is_empty() {
            failure.frames = found;
        }
        tally.fail(id, failure);
    } else if case.is_expected_failure {
        tally.expected_failure(|| id);
    } else if case.outcome == Outcome::Skipped {
        tally.skip(&case.skip_reason);
    } else {
        tally.output(&case.full_name(), &case.output);
        tally.flaky.extend((case.outcome == Outcome::Flaky).then(|| case.full_name()));
        tally.pass(|| id);
    }
}
