//! The time by which a piece of work must be done, and git calls that keep to it.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use curbs::git::stdout_of;
use curbs::output::words;
use curbs::process::Spawn;

#[derive(Clone, Copy)]
pub struct Deadline {
    end: Instant,
    allowed: Duration,
}

impl Deadline {
    pub fn new(start: Instant, allowed: Duration) -> Self {
        Self { end: start + allowed, allowed }
    }

    /// For work that no agent is waiting for.
    pub fn generous() -> Self {
        Self::new(Instant::now(), Duration::from_mins(10))
    }

    pub fn has_passed(self) -> bool {
        Instant::now() >= self.end
    }

    pub fn check(self) -> Result<()> {
        ensure!(!self.has_passed(), "it took longer than {}", words::duration(self.allowed));
        Ok(())
    }

    pub fn left(self) -> Duration {
        self.end.saturating_duration_since(Instant::now())
    }

    /// `program`, to be ended when the time is up.
    pub fn limit(self, program: Spawn) -> Spawn {
        program.deadline(self.left())
    }

    /// What `git` prints. A failure carries its message.
    pub fn output(self, git: Spawn) -> Result<Vec<u8>> {
        stdout_of(self.limit(git).capture()?)
    }

    /// The line that `git` prints, or `None` if it answers no.
    pub fn answer(self, git: Spawn) -> Result<Option<String>> {
        let run = self.limit(git).capture()?;
        if run.status.code() == Some(1) {
            return Ok(None);
        }
        Ok(Some(String::from_utf8(stdout_of(run)?)?.trim_end().to_owned()))
    }
}
