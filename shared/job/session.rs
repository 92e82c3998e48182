//! What all the jobs of one run share: the deadline, the log and the progress line.

use std::collections::HashMap;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use jiff::Timestamp;
use serde::Serialize;

use super::Job;
use crate::Error;
use crate::output::Progress;
use crate::policy::Policy;
use crate::process::Confinement;
use crate::project::{LogFile, Store};

/// In seconds. It is under the ten minutes that an agent allows a command at most.
const DEFAULT_TIMEOUT: u32 = 540;
/// Beyond these two ends, the middle of a log is counted and not kept.
const LOG_HEAD: usize = 8 << 20;
const LOG_TAIL: usize = 2 << 20;
const PREFIX: &str = "run-";
/// A log and a report for each run.
const KEPT_FILES: usize = 2 * 10;

pub struct Session<'a> {
    pub policy: &'a Policy,
    pub log: LogFile,
    pub progress: Progress,
    /// Why nothing more may start.
    pub stopped: Option<String>,
    pub(super) timeout: Duration,
    started: Instant,
    store: Store,
    name: String,
    in_use: File,
}

/// What is left of a session once its programs have run.
pub struct SessionEnd {
    pub store: Store,
    /// The name, less its extension, of the run's `.log` and `.json` files.
    pub name: String,
    /// What went wrong with the log, for the report.
    pub note: Option<String>,
    /// A lock on the log, which tells other runs not to remove it.
    _in_use: File,
}

impl<'a> Session<'a> {
    /// Starts the clock, and a log in `.curbs/AREA`. `timeout` is in seconds.
    pub fn begin(policy: &'a Policy, area: &str, timeout: Option<u32>) -> Result<Self> {
        policy.hide_secret_values(crate::policy::SecretSearch::Deep);
        let unconfined =
            Error::refused("`tests.confine` is set, and this system has no Landlock to confine tests with");
        ensure!(
            policy.test_confinement().is_none() || Confinement::available(),
            unconfined.hint("ask the user to run them")
        );
        let store = Store::create(policy.project(), area)?;
        // Runs in separate sandboxes can have the same process id.
        let name = format!("{PREFIX}{}-{}", Timestamp::now().as_microsecond(), std::process::id());
        let log = store.create_log(&format!("{name}.log"))?.keep_ends(LOG_HEAD, LOG_TAIL);
        let in_use = store.open_file(&format!("{name}.log"))?.context("the log is gone")?;
        // Where files cannot be locked, the tests still run.
        let _ = in_use.lock();
        Ok(Self {
            policy,
            log,
            in_use,
            progress: Progress::start("starting"),
            stopped: None,
            timeout: Duration::from_secs(timeout.unwrap_or(DEFAULT_TIMEOUT).into()),
            started: Instant::now(),
            store,
            name,
        })
    }

    pub fn store(&self) -> &Store {
        &self.store
    }

    /// The log's path from the project's root.
    pub fn log_path(&self) -> Result<PathBuf> {
        Ok(self.store.path().strip_prefix(self.policy.project().root())?.join(format!("{}.log", self.name)))
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    pub fn time_left(&self) -> Duration {
        self.timeout.saturating_sub(self.elapsed())
    }

    /// Does `work` in `dir`, which is given from the project's root, under a heading in the log.
    pub fn job<T>(&mut self, dir: &Path, heading: &str, work: impl FnOnce(Job<'_, 'a>) -> T) -> Result<T> {
        let dir: PathBuf = self.policy.project().root().join(dir).components().collect();
        let scratch = tempfile::Builder::new().prefix("curbs-").tempdir().context("cannot make a temporary folder")?;
        self.log.line(&format!("== {heading}"));
        Ok(work(Job { dir: &dir, scratch: &scratch.path().canonicalize()?, session: self }))
    }

    /// Closes the log.
    pub fn end(self) -> SessionEnd {
        let note = self.log.finish().err().map(|error| format!("the log is incomplete: {error}"));
        SessionEnd { store: self.store, name: self.name, note, _in_use: self.in_use }
    }
}

impl SessionEnd {
    /// Saves the run's report beside its log, and removes the files of old runs.
    pub fn save(&self, report: &impl Serialize) -> Result<()> {
        self.store.save(&format!("{}.json", self.name), report)?;
        let mut is_kept = HashMap::new();
        for (index, file) in self.store.entries()?.iter().filter(|file| file.starts_with(PREFIX)).enumerate() {
            // A run's newest file decides for all of them, since a long run's log is older than its report.
            let run = file.split('.').next().unwrap_or_default().to_owned();
            if !*is_kept.entry(run).or_insert_with_key(|run| index < KEPT_FILES || self.is_running(run)) {
                self.store.remove(file)?;
            }
        }
        Ok(())
    }

    fn is_running(&self, run: &str) -> bool {
        let log = self.store.open_file(&format!("{run}.log")).ok().flatten();
        log.is_some_and(|log| matches!(log.try_lock_shared(), Err(std::fs::TryLockError::WouldBlock)))
    }
}

/// Names the variables that policy keeps from the project's tools, if any of them is set.
pub fn withheld_variables(policy: &Policy) -> Option<String> {
    let names = std::env::vars_os().map(|(name, _)| name.to_string_lossy().into_owned());
    let withheld: Vec<_> = names.filter(|name| !policy.tests_inherit(name)).collect();
    (!withheld.is_empty()).then(|| format!("withheld from the runner (`tests.keep_env`): {}", withheld.join(", ")))
}
