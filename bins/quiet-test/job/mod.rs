//! What a runner works with: it starts programs through a job, which logs them and keeps the time.

mod finish;

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use curbs::failures::Ends;
use curbs::lines::Lines;
use curbs::output::{Progress, words};
use curbs::policy::Policy;
use curbs::process::{self, Confinement, Ending, Spawn};
use curbs::{Error, files};

use crate::log::Log;
use crate::selection::Selection;
use crate::tally::Tally;
pub use finish::{Finish, describe, reason};

pub const MAX_LINE: usize = 256 << 10;
/// Devices that ordinary programs write to.
const DEVICES: [&str; 6] = ["/dev/null", "/dev/zero", "/dev/shm", "/dev/ptmx", "/dev/pts", "/dev/tty"];

/// What all the jobs of one run share.
pub struct Shared<'a> {
    pub policy: &'a Policy,
    pub log: Log,
    pub progress: Progress,
    pub started: Instant,
    pub timeout: Duration,
    /// Why nothing more may start.
    pub stopped: Option<String>,
}

/// One run of one suite.
pub struct Job<'a, 'run> {
    /// The suite's folder.
    pub dir: &'a Path,
    pub selection: &'a Selection,
    /// A private folder for reporters and their reports, removed afterwards.
    pub scratch: &'a Path,
    pub tally: Tally,
    pub shared: &'a mut Shared<'run>,
}

/// Follows a runner's output.
pub trait Reader {
    fn line(&mut self, line: &str, tally: &mut Tally) -> Logged;

    /// Called after each piece of output, and now and then during silence.
    fn poll(&mut self, _: &mut Tally) {}

    /// Tests that have ended but are not in the tally yet, for the progress line.
    fn uncounted(&self) -> usize {
        0
    }
}

/// Reads nothing into the output.
pub struct JustLog;

impl Reader for JustLog {
    fn line(&mut self, _: &str, _: &mut Tally) -> Logged {
        Logged::AsItIs
    }
}

/// What the log gets for a line of output.
pub enum Logged {
    AsItIs,
    Instead(String),
    Nothing,
}

impl Job<'_, '_> {
    pub fn policy(&self) -> &Policy {
        self.shared.policy
    }

    /// A program on `PATH`.
    pub fn find(&self, name: &str) -> Result<PathBuf> {
        process::find(name).ok_or_else(|| Error::no_answer(format!("{name} is not on PATH")).into())
    }

    /// The nearest file called `name`, from the suite's folder up.
    pub fn find_above(&self, name: &str) -> Option<PathBuf> {
        let dirs = self.dir.ancestors().take_while(|dir| dir.starts_with(self.policy().project().root()));
        dirs.map(|dir| dir.join(name)).find(|path| path.exists())
    }

    /// Writes a file into the scratch folder.
    pub fn provide(&self, name: &str, contents: &str) -> Result<String> {
        let path = self.scratch.join(name);
        std::fs::write(&path, contents).with_context(|| format!("cannot write {}", path.display()))?;
        Ok(path.display().to_string())
    }

    /// A program to run in the suite's folder, within the time that is left.
    pub fn command(&self, program: &Path) -> Result<Spawn> {
        self.command_for(program, self.shared.timeout.saturating_sub(self.shared.started.elapsed()))
    }

    pub fn command_for(&self, program: &Path, deadline: Duration) -> Result<Spawn> {
        let policy = self.policy();
        let spawn = Spawn::new(program, self.dir, deadline).inherit_env(|name| policy.tests_inherit(name));
        let spawn = spawn.env("PWD", self.dir).end_strays();
        let Some(mut write) = policy.test_confinement() else { return Ok(spawn) };
        let go_cache = files::dir_from_env("XDG_CACHE_HOME", ".cache")?.join("go-build");
        if self.dir.join("go.mod").exists() {
            std::fs::create_dir_all(&go_cache)?;
        }
        write.extend([policy.project().root().to_owned(), self.scratch.to_owned(), go_cache]);
        write.extend(DEVICES.map(PathBuf::from));
        Ok(spawn.env("TMPDIR", self.scratch).confine(Confinement {
            execute: vec!["/".into()],
            write,
            read: Vec::new(),
        }))
    }

    /// Runs a program, giving each line of its output to `reader` and to the log.
    pub fn run(&mut self, spawn: Spawn, reader: &mut dyn Reader) -> Result<Finish> {
        let faults_before = self.tally.faults();
        if self.shared.stopped.is_some() {
            return Ok(Finish { status: None, tail: String::new(), faults_before });
        }
        let Self { tally, shared, .. } = self;
        let (mut lines, mut tail) = (Lines::new(MAX_LINE), Ends::new(0, 16 << 10));
        let mut take = |line: &[u8], reader: &mut dyn Reader, tally: &mut Tally, log: &mut Log| {
            let line = String::from_utf8_lossy(line);
            let mut keep = |line: &str| {
                log.line(line);
                tail.push_line(line);
            };
            match reader.line(line.trim_end_matches('\r'), tally) {
                Logged::AsItIs => keep(&line),
                Logged::Instead(text) => text.lines().for_each(keep),
                Logged::Nothing => {}
            }
        };
        let ending = spawn.merge_stderr().stream(|_, chunk| {
            lines.feed(chunk, |line| take(line, reader, tally, &mut shared.log));
            reader.poll(tally);
            shared.progress.set(&status_line(tally, reader.uncounted()));
            if chunk.is_empty() {
                shared.log.flush();
            }
            ControlFlow::Continue(())
        })?;
        lines.finish(|line| take(line, reader, tally, &mut shared.log));
        reader.poll(tally);
        shared.stopped = match ending {
            Ending::Exited(_) => None,
            Ending::TimedOut => Some(format!("timed out after {}", words::duration(shared.timeout))),
            Ending::Interrupted | Ending::Stopped => Some("interrupted".into()),
        };
        let status = if let Ending::Exited(status) = ending { Some(status) } else { None };
        Ok(Finish { status, tail: tail.text(), faults_before })
    }
}

fn status_line(tally: &Tally, uncounted: usize) -> String {
    let done = tally.passed + tally.skipped + tally.failures.len() + uncounted;
    format!("{done} done, {} failed  {}", tally.failures.len(), tally.running.last().map_or("", |name| name))
}
