//! Reads the JUnit files that a build tool writes during a run. Older ones are never believed.

use std::collections::BTreeMap;
use std::fs::File;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use curbs::failures::junit::{self, Case, NotJunit, Outcome};
use curbs::files;

use crate::job::Job;
use crate::selection::{Selection, TestId};
use crate::tally::Tally;

/// We tell a build to succeed in spite of failed tests, so its word for them must agree with its reports.
pub const UNREPORTED: &str = "the build says that tests failed, but no JUnit file in the usual place has them";

const MAX_DEPTH: usize = 8;
const NOT_SEARCHED: [&str; 9] =
    ["node_modules", "src", "classes", "test-classes", "venv", "vendor", "deps", "incremental", "site-packages"];
const JVM_SOURCES: [&str; 4] = ["src/test/java", "src/main/java", "src/test/kotlin", "src/main/kotlin"];

/// The reports that were there before a run.
pub struct Reports {
    is_report: fn(&Path) -> bool,
    stale: BTreeMap<PathBuf, Stamp>,
    /// Two runs of one build would overwrite each other's reports, so they take turns.
    _turn: File,
}

type Stamp = (u64, i64, i64);

impl Reports {
    /// `is_report` picks among the XML files in and below the suite's folder.
    pub fn before_run(job: &mut Job<'_, '_>, is_report: fn(&Path) -> bool) -> Result<Self> {
        let turn = File::open(job.dir)?;
        while let Err(std::fs::TryLockError::WouldBlock) = turn.try_lock() {
            ensure!(
                job.shared.started.elapsed() < job.shared.timeout,
                "timed out waiting for another run of this suite"
            );
            job.shared.progress.set("waiting for another run of this suite");
            std::thread::sleep(Duration::from_millis(50));
        }
        Ok(Self { is_report, stale: find(job.dir, is_report), _turn: turn })
    }

    /// Puts the fresh reports in the tally, and says how many there were. With `others_expected`,
    /// XML of another kind is passed over.
    pub fn read_fresh(self, job: &mut Job<'_, '_>, others_expected: bool) -> usize {
        let mut count = 0;
        for (path, _) in
            find(job.dir, self.is_report).iter().filter(|(path, stamp)| self.stale.get(*path) != Some(stamp))
        {
            let file = files::open(path).and_then(|file| file.context("it is gone"));
            match file.and_then(|file| junit::read(file, |case| record(&case, path, job.dir, &mut job.tally))) {
                Ok(()) => count += 1,
                Err(error) if others_expected && error.is::<NotJunit>() => {}
                Err(error) => job.tally.problem(format!("{}: {error:#}", job.tally.in_suite(&path.to_string_lossy()))),
            }
        }
        count
    }
}

fn find(dir: &Path, is_report: fn(&Path) -> bool) -> BTreeMap<PathBuf, Stamp> {
    let (mut found, mut pending) = (BTreeMap::new(), vec![(dir.to_owned(), 0)]);
    while let Some((dir, depth)) = pending.pop() {
        for entry in dir.read_dir().into_iter().flatten().flatten() {
            let (name, path) = (entry.file_name().to_string_lossy().into_owned(), entry.path());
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
    } else if case.outcome == Outcome::Skipped {
        tally.skipped += 1;
    } else {
        tally.flaky.extend((case.outcome == Outcome::Flaky).then(|| case.full_name()));
        tally.pass(|| id);
    }
}

/// A selection as patterns of a class and perhaps a method, which is how JVM tools pick tests.
pub fn jvm_patterns(selection: &Selection) -> Vec<(String, Option<String>)> {
    let by_filter =
        selection.filter.iter().flat_map(|name| [(format!("*{name}*"), None), ("*".into(), Some(format!("*{name}*")))]);
    let by_id = selection.tests.iter().map(|test| {
        let name = test.name.as_deref().unwrap_or_default();
        let (class, method) = match (&test.unit, &test.path) {
            (Some(class), _) => (class.clone(), name),
            (None, Some(path)) => (class_at(path), name),
            (None, None) => name
                .split_once('#')
                .or_else(|| name.rsplit_once('.').filter(|(_, last)| last.starts_with(char::is_lowercase)))
                .map_or((name.into(), ""), |(class, method)| (class.into(), method)),
        };
        // Parameters and display names are no part of the method's own name.
        let method = method.split(['(', '[']).next().filter(|method| !method.is_empty() && !method.contains(' '));
        (class, method.map(String::from))
    });
    // The launchers are shell scripts, and the tools give meaning to most punctuation.
    let plain = |text: String| text.replace(|c: char| !c.is_alphanumeric() && !"._".contains(c), "*");
    let patterns: Vec<_> = if selection.tests.is_empty() { by_filter.collect() } else { by_id.collect() };
    patterns.into_iter().map(|(class, method)| (plain(class), method.map(plain))).collect()
}

/// `shop.CartTest` for its source file, and `shop.*` for its folder.
fn class_at(path: &str) -> String {
    let below = ["/java", "/kotlin", "/groovy", "/scala"].iter().find_map(|sources| Some(path.split_once(sources)?.1));
    let below = below.unwrap_or_default().trim_start_matches('/');
    match below.rsplit_once('.') {
        Some((class, _)) => class.replace('/', "."),
        None => format!("{}.*", below.replace('/', ".")).trim_start_matches('.').to_owned(),
    }
}
