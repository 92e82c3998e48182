//! The only spawner: finds programs, and runs them with a chosen environment, a deadline, their
//! own process group and, if asked, confinement.
#![allow(clippy::disallowed_methods, reason = "this is the one spawner")]

mod confine;
mod signals;
mod strays;
mod supervise;

use std::ffi::OsStr;
use std::io::{Seek, Write};
use std::ops::ControlFlow;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use anyhow::{Context, Result, bail};

pub use confine::Confinement;
#[doc(hidden)]
pub use signals::StopSignals;

use crate::Error;
use crate::text::words;

/// The most that [`Spawn::capture`] holds in memory.
const MAX_CAPTURE: usize = 256 << 20;

/// Finds a program on `PATH`, as a shell would. For programs that run the project's code anyway.
pub fn find(name: &str) -> Option<PathBuf> {
    which::which(name).ok()
}

/// Finds a program that the agent cannot have planted: not through a relative `PATH` entry, and
/// not inside `project`.
pub fn find_trusted(name: &str, project: &Path) -> Result<PathBuf> {
    let path = std::env::var_os("PATH").unwrap_or_default();
    let outside =
        |path: &Path| project == Path::new("/") || path.canonicalize().is_ok_and(|real| !real.starts_with(project));
    std::env::split_paths(&path)
        .filter(|dir| dir.is_absolute())
        .filter_map(|dir| which::which(dir.join(name)).ok())
        .find(|program| outside(program) && program.parent().is_some_and(outside))
        .ok_or_else(|| {
            Error::no_answer(format!("{name} is not on PATH outside the project"))
                .hint(format!("install {name}"))
                .into()
        })
}

/// `PATH` without the entries in which the agent could plant a program, for a child that starts others.
#[doc(hidden)]
pub fn trusted_path(project: &Path) -> std::ffi::OsString {
    let is_trusted = |dir: &PathBuf| {
        dir.is_absolute()
            && dir.canonicalize().is_ok_and(|real| project.parent().is_none() || !real.starts_with(project))
    };
    let path = std::env::var_os("PATH").unwrap_or_default();
    std::env::join_paths(std::env::split_paths(&path).filter(is_trusted)).unwrap_or_default()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stream {
    Stdout,
    Stderr,
}

type Sink<'a> = &'a mut dyn FnMut(Stream, &[u8]) -> ControlFlow<()>;

/// How a run ended. In every case, what the program left running has been ended too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Exited(ExitStatus),
    TimedOut,
    /// We were told to stop, by SIGTERM, SIGINT or SIGHUP.
    Interrupted,
    /// The caller had read enough.
    Stopped,
}

/// Replaces this process with the same program and arguments, less some variables. Returns only if that fails.
#[allow(clippy::disallowed_methods, reason = "this is the one spawner")]
pub(crate) fn restart_without(is_dropped: impl Fn(&str) -> bool) -> anyhow::Error {
    let failure = std::env::current_exe().map(|program| {
        let kept = std::env::vars_os().filter(|(name, _)| !is_dropped(&name.to_string_lossy()));
        Command::new(program).args(crate::invocation::arguments()).env_clear().envs(kept).exec()
    });
    anyhow::Error::from(failure.unwrap_or_else(|error| error)).context("cannot start this command again")
}

/// All that a program printed before it exited.
#[derive(Debug)]
pub struct Captured {
    pub status: ExitStatus,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
}

/// A program to run, with no shell. It starts with an empty environment and nothing on stdin.
pub struct Spawn {
    command: Command,
    deadline: Duration,
    input: Option<Vec<u8>>,
    merged: bool,
    ends_strays: bool,
    interruptible: bool,
    confinement: Option<Confinement>,
    meanwhile: Vec<fn()>,
    is_cancelled: Option<Arc<AtomicBool>>,
}

impl Spawn {
    pub fn new(program: &Path, dir: &Path, deadline: Duration) -> Self {
        let mut command = Command::new(program);
        command.current_dir(dir).env_clear().stdin(Stdio::null()).process_group(0);
        Self {
            command,
            deadline,
            input: None,
            merged: false,
            ends_strays: false,
            interruptible: true,
            confinement: None,
            meanwhile: Vec::new(),
            is_cancelled: None,
        }
    }

    #[must_use]
    pub fn args(mut self, args: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Self {
        self.command.args(args);
        self
    }

    #[must_use]
    pub fn env(mut self, name: impl AsRef<OsStr>, value: impl AsRef<OsStr>) -> Self {
        self.command.env(name, value);
        self
    }

    /// Passes on those of our own variables whose name `keep` accepts.
    #[must_use]
    pub fn inherit_env(mut self, keep: impl Fn(&str) -> bool) -> Self {
        self.command.envs(std::env::vars_os().filter(|(name, _)| keep(&name.to_string_lossy())));
        self
    }

    #[must_use]
    pub fn stdin(mut self, input: impl Into<Vec<u8>>) -> Self {
        self.input = Some(input.into());
        self
    }

    /// Sends stderr to stdout, which keeps the order of the two.
    #[must_use]
    pub fn merge_stderr(mut self) -> Self {
        self.merged = true;
        self
    }

    /// On Linux, also ends descendants that left the process group. No other thread may start a
    /// program meanwhile, or that would be taken for one.
    #[must_use]
    pub fn end_strays(mut self) -> Self {
        self.ends_strays = true;
        self
    }

    /// Runs even after we were told to stop. For a short step that the last report needs.
    #[must_use]
    pub fn despite_interrupt(mut self) -> Self {
        self.interruptible = false;
        self
    }

    /// Confines the program and its children. The run fails if the kernel cannot.
    #[must_use]
    pub fn confine(mut self, confinement: Confinement) -> Self {
        self.confinement = Some(confinement);
        self
    }

    /// Sets the time that the program may take, in place of the one it had.
    #[doc(hidden)]
    #[must_use]
    pub fn deadline(mut self, deadline: Duration) -> Self {
        self.deadline = deadline;
        self
    }

    /// Ends the run as [`Ending::Interrupted`] once `flag` is set. The program gets time to end its own children.
    #[doc(hidden)]
    #[must_use]
    pub fn cancel_by(mut self, flag: Arc<AtomicBool>) -> Self {
        self.is_cancelled = Some(flag);
        self
    }

    /// Does `work` once the program has started, in time that would be spent waiting for it.
    #[must_use]
    pub fn meanwhile(mut self, work: fn()) -> Self {
        self.meanwhile.push(work);
        self
    }

    /// Runs the program, handing its output to `sink` as it comes. During silence `sink` gets an
    /// empty chunk several times a second, so that it can show progress.
    pub fn stream(self, mut sink: impl FnMut(Stream, &[u8]) -> ControlFlow<()>) -> Result<Ending> {
        self.stream_to(&mut sink)
    }

    fn stream_to(mut self, sink: Sink<'_>) -> Result<Ending> {
        if let Some(input) = &self.input {
            // A file, unlike a pipe, cannot fill up while the program waits for us to read.
            let mut file = tempfile::tempfile()?;
            file.write_all(input)?;
            file.rewind()?;
            self.command.stdin(file);
        }
        let (stdout, stdout_end) = std::io::pipe()?;
        let (stderr, stderr_end) = std::io::pipe()?;
        self.command.stderr(if self.merged { stdout_end.try_clone()? } else { stderr_end }).stdout(stdout_end);
        crate::debug::program(&self.command);
        let watch = supervise::Watch::begin(self.interruptible, self.ends_strays)?;
        let child = match &self.confinement {
            Some(confinement) => confinement.spawn(&mut self.command),
            None => self.command.spawn().map_err(Into::into),
        };
        let child = child.with_context(|| format!("cannot start {}", self.name()))?;
        // The command holds the pipes' write ends, which would keep them from ever closing.
        drop(self.command);
        let mut pipes = vec![(Stream::Stdout, stdout)];
        pipes.extend((!self.merged).then_some((Stream::Stderr, stderr)));
        self.meanwhile.iter().for_each(|work| work());
        watch.supervise(child, pipes, self.deadline, self.is_cancelled.as_deref(), sink)
    }

    /// Starts the program and leaves it running, with no deadline. What it prints is dropped.
    #[doc(hidden)]
    pub fn detach(mut self) -> Result<()> {
        crate::debug::program(&self.command);
        let started = self.command.stdout(Stdio::null()).stderr(Stdio::null()).spawn();
        started.map(drop).with_context(|| format!("cannot start {}", self.name()))
    }

    /// Runs the program to its end. Anything but an exit, whatever its status, is an error.
    pub fn capture(self) -> Result<Captured> {
        let (name, deadline) = (self.name(), words::duration(self.deadline));
        let (mut stdout, mut stderr) = (Vec::new(), Vec::new());
        let ending = self.stream(|stream, chunk| {
            match stream {
                Stream::Stdout => stdout.extend_from_slice(chunk),
                Stream::Stderr => stderr.extend_from_slice(chunk),
            }
            if stdout.len() + stderr.len() > MAX_CAPTURE { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })?;
        match ending {
            Ending::Exited(status) => Ok(Captured { status, stdout, stderr }),
            Ending::TimedOut => bail!("{name} did not finish within {deadline}"),
            Ending::Interrupted => bail!("interrupted while {name} was running"),
            Ending::Stopped => bail!("{name} printed more than {} MB", MAX_CAPTURE >> 20),
        }
    }

    fn name(&self) -> String {
        Path::new(self.command.get_program()).file_name().unwrap_or_default().to_string_lossy().into_owned()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shell(script: &str, deadline: Duration) -> Spawn {
        Spawn::new(Path::new("/bin/sh"), Path::new("/"), deadline).args(["-c", script])
    }

    #[test]
    fn the_environment_is_only_what_was_given() {
        let run = shell("read x; echo $x $A $HOME; echo oops >&2; exit 7", Duration::MAX);
        let run = run.env("A", "a").stdin("in\n").capture().unwrap();
        assert_eq!((run.status.code(), &run.stdout[..], &run.stderr[..]), (Some(7), &b"in a\n"[..], &b"oops\n"[..]));
    }

    #[test]
    fn a_deadline_is_an_error() {
        let error = shell("sleep 600", Duration::from_millis(100)).capture().unwrap_err();
        assert_eq!(error.to_string(), "sh did not finish within 0.1s");
    }

    #[test]
    fn a_leaked_child_does_not_hold_the_run_open() {
        let run = shell("sleep 600 & echo done", Duration::from_secs(60)).capture().unwrap();
        assert_eq!(run.stdout, b"done\n");
    }

    #[test]
    fn the_caller_can_stop_a_flood() {
        let stop_at_output =
            |_, chunk: &[u8]| if chunk.is_empty() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) };
        assert_eq!(shell("yes", Duration::from_secs(60)).stream(stop_at_output).unwrap(), Ending::Stopped);
    }

    #[test]
    fn confinement_holds_or_the_run_fails() {
        let scratch = tempfile::tempdir().unwrap();
        let (open, shut) = (scratch.path().join("open"), scratch.path().join("shut"));
        std::fs::create_dir(&open).unwrap();
        let confinement =
            Confinement { execute: vec!["/".into()], write: vec![open.clone()], ..Confinement::default() };
        let script = format!("echo >{}/file; echo >{}", open.display(), shut.display());
        let run = shell(&script, Duration::from_secs(60)).confine(confinement).capture();
        assert_eq!(run.is_ok(), Confinement::available());
        assert_eq!(open.join("file").exists(), Confinement::available());
        assert!(!shut.exists());
        std::fs::write(shut, "we ourselves stay free").unwrap();
    }
}
