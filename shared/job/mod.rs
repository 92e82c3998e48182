//! Runs the project's own tools, for the commands that do so.
//!
//! A [`Session`] is one run of such a command: it has a deadline, a saved log and a progress line.
//! A [`Job`] is its work in one folder, and starts programs with the environment and the
//! confinement that policy asks for.

mod finish;
mod path;
mod saved_log;
mod session;
mod verdict;

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};

use crate::lines::Lines;
use crate::policy::Policy;
use crate::process::{self, Confinement, Ending, Spawn};
use crate::project::LogFile;
use crate::text::{Ends, words};
use crate::{Error, files};
pub use finish::{Finish, describe, reason};
pub use path::{path_with, path_with_packages};
pub use saved_log::SavedLog;
pub use session::{Session, SessionEnd, withheld_variables};
pub use verdict::{Verdict, show_whole};

/// A longer line of output is clipped.
pub const MAX_LINE: usize = 256 << 10;
/// How much of the end of a program's output is held, to explain its failure.
const TAIL: usize = 16 << 10;
/// Devices that ordinary programs write to.
const DEVICES: [&str; 6] = ["/dev/null", "/dev/zero", "/dev/shm", "/dev/ptmx", "/dev/pts", "/dev/tty"];

/// A session's work in one folder.
pub struct Job<'a, 'session> {
    /// Where its programs run.
    pub dir: &'a Path,
    /// A private folder for reporters and their reports, removed afterwards.
    pub scratch: &'a Path,
    pub session: &'a mut Session<'session>,
}

/// Follows a program's output.
pub trait Follower {
    fn line(&mut self, line: &str) -> Logged;

    /// Called after each piece of output, and now and then during silence. Gives the progress line.
    fn poll(&mut self) -> String;
}

/// What the log gets for a line of output.
pub enum Logged {
    AsItIs,
    Instead(String),
    Nothing,
}

impl<'session> Job<'_, 'session> {
    pub fn policy(&self) -> &'session Policy {
        self.session.policy
    }

    /// A program on `PATH`.
    pub fn find(&self, name: &str) -> Result<PathBuf> {
        process::find(name).ok_or_else(|| Error::no_answer(format!("{name} is not on PATH")).into())
    }

    /// The nearest file called `name`, from the job's folder up to the project's root.
    pub fn find_above(&self, name: &str) -> Option<PathBuf> {
        let dirs = self.dir.ancestors().take_while(|dir| dir.starts_with(self.policy().project().root()));
        dirs.map(|dir| dir.join(name)).find(|path| path.exists())
    }

    /// Writes a file into the scratch folder, and gives its path.
    pub fn write_scratch(&self, name: &str, contents: &str) -> Result<String> {
        let path = self.scratch.join(name);
        std::fs::write(&path, contents).with_context(|| format!("cannot write {}", path.display()))?;
        Ok(path.display().to_string())
    }

    /// A program to run in the job's folder, within the time that is left.
    pub fn command(&self, program: &Path) -> Result<Spawn> {
        self.command_for(program, self.session.time_left())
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
        let confinement = Confinement { execute: vec!["/".into()], write, read: Vec::new() };
        Ok(spawn.env("TMPDIR", self.scratch).confine(confinement))
    }

    /// Runs a program, giving each line of its stdout and stderr to `follower` and to the log.
    pub fn run(&mut self, spawn: Spawn, follower: &mut dyn Follower) -> Result<Finish> {
        let session = &mut *self.session;
        if session.stopped.is_some() {
            return Ok(Finish { status: None, tail: String::new() });
        }
        let (mut lines, mut tail) = (Lines::new(MAX_LINE), Ends::new(0, TAIL));
        let ending = spawn.merge_stderr().stream(|_, chunk| {
            lines.feed(chunk, |line| pass_on(line, follower, &mut session.log, &mut tail));
            session.progress.set(&follower.poll());
            if chunk.is_empty() {
                session.log.flush();
            }
            ControlFlow::Continue(())
        })?;
        lines.finish(|line| pass_on(line, follower, &mut session.log, &mut tail));
        follower.poll();
        session.stopped = match ending {
            Ending::Exited(status) => return Ok(Finish { status: Some(status), tail: tail.text() }),
            Ending::TimedOut => Some(format!("timed out after {}", words::duration(session.timeout))),
            Ending::Interrupted | Ending::Stopped => Some("interrupted".into()),
        };
        Ok(Finish { status: None, tail: tail.text() })
    }
}

fn pass_on(line: &[u8], follower: &mut dyn Follower, log: &mut LogFile, tail: &mut Ends) {
    let line = String::from_utf8_lossy(line);
    let mut keep = |line: &str| {
        log.line(line);
        tail.push_line(line);
    };
    match follower.line(line.trim_end_matches('\r')) {
        Logged::AsItIs => keep(&line),
        Logged::Instead(text) => text.lines().for_each(keep),
        Logged::Nothing => {}
    }
}
