//! Reads the events that our reporters, in `reporters/`, append to a file beside themselves.
//!
//! A side file cannot be forged by what a test prints, and holds all that happened up to a crash.

use std::fs::File;
use std::io::Read;

use anyhow::Result;
use curbs::failures::Failure;
use curbs::job::{Finish, Logged};
use curbs::lines::Lines;
use curbs::process::Spawn;
use serde::Deserialize;

use crate::job::{Reader, TestJob};
use crate::selection::TestId;
use crate::tally::Tally;

/// How coverage tools say that a threshold was missed. Beside a failed test, no status would tell.
const THRESHOLD_LINES: [&str; 4] = ["FAIL Required test coverage", "Jest: Coverage", "Jest: \"", "ERROR: Coverage for"];

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq)]
#[serde(rename_all = "snake_case")]
enum Kind {
    Start,
    Pass,
    /// It passed when the runner tried it again.
    Flaky,
    Skip,
    /// It was skipped, or a filter left it out: the runner does not say which.
    Deselect,
    Fail,
    /// A second fault in a test that has failed.
    FailAgain,
    /// A file would not load.
    Error,
    Problem,
    /// Some tests did not run.
    Unfinished,
    /// The final results of a file follow, in place of its early ones.
    Settle,
    /// The test, or all in the file, is no longer running.
    Leave,
    End,
}

#[derive(Debug, Deserialize)]
struct Event {
    event: Kind,
    file: Option<String>,
    name: Option<String>,
    #[serde(default)]
    text: String,
    #[serde(default)]
    output: String,
    /// A result that counts only if its file never settles.
    #[serde(default)]
    early: bool,
}

struct Events {
    file: File,
    lines: Lines,
    state: State,
}

#[derive(Default)]
struct State {
    early: Vec<Event>,
    missed_thresholds: Vec<String>,
    ended: bool,
    fail_fast: bool,
    picks: bool,
}

/// Runs a runner that has been given one of our reporters, and says whether its report is whole.
pub fn run(job: &mut TestJob<'_, '_>, spawn: Spawn) -> Result<(Finish, bool)> {
    let file = File::open(job.write_scratch("events.jsonl", "")?)?;
    let state = State { fail_fast: job.selection.fail_fast, picks: job.selection.picks(), ..State::default() };
    let mut events = Events { file, lines: Lines::new(1 << 20), state };
    let finish = job.run(spawn, &mut events)?;
    let mut state = events.state;
    for event in std::mem::take(&mut state.early) {
        let id = event.id(&job.tally);
        if job.tally.failures.iter().all(|(known, _)| *known != id) {
            state.apply(Event { early: false, ..event }, &mut job.tally);
        }
    }
    // A file says less than a test in it.
    let running = job.tally.running.clone();
    job.tally.running.retain(|file| !running.iter().any(|test| test.starts_with(&format!("{file}::"))));
    if job.tally.cut_short {
        job.tally.running.clear();
    }
    // A few picked tests are bound to miss a threshold, which is no news beside their failures.
    let is_worth_saying = !state.picks || job.tally.faults() == 0;
    let has_missed_threshold = is_worth_saying && !state.missed_thresholds.is_empty();
    match finish.status {
        None if state.ended => {
            job.tally.problem("the tests ended, but the runner did not exit: something is left open")
        }

        Some(status) if !status.success() && has_missed_threshold => {
            job.tally.failed_check(Failure::parse("coverage threshold", &state.missed_thresholds.join("\n")));
        }
        _ => {}
    }
    Ok((finish, state.ended))
}

impl Reader for Events {
    fn line(&mut self, line: &str, _: &mut Tally) -> Logged {
        const MAX_THRESHOLDS: usize = 20;
        let plain = if line.starts_with('\x1b') { curbs::output::clean(line) } else { line.into() };
        if THRESHOLD_LINES.iter().any(|start| plain.starts_with(start))
            && self.state.missed_thresholds.len() < MAX_THRESHOLDS
        {
            self.state.missed_thresholds.push(plain.into_owned());
        }
        Logged::AsItIs
    }

    fn poll(&mut self, tally: &mut Tally) {
        let mut buffer = [0; 8192];
        while let Ok(count @ 1..) = self.file.read(&mut buffer) {
            self.lines.feed(&buffer[..count], |line| match serde_json::from_slice(line) {
                Ok(event) => self.state.apply(event, tally),
                Err(error) => tally.problem(format!("the reporter wrote an event that cannot be read: {error}")),
            });
        }
    }

    fn uncounted(&self) -> usize {
        self.state.early.len()
    }
}

impl Event {
    fn id(&self, tally: &Tally) -> TestId {
        TestId::at(self.file.as_deref().map(|file| tally.in_suite(file)).as_deref(), self.name.as_deref())
    }

    fn failure(&self, id: &TestId) -> Failure {
        let name = id.name.clone().or_else(|| id.path.clone()).unwrap_or_else(|| "outside any test".into());
        Failure { output: self.output.clone(), ..Failure::parse(name, &self.text) }
    }
}

impl State {
    fn apply(&mut self, event: Event, tally: &mut Tally) {
        let id = event.id(tally);
        let label = id.qualified();
        if matches!(event.event, Kind::Pass | Kind::Flaky | Kind::Skip | Kind::Fail) {
            tally.running.remove(&label);
        }
        match event.event {
            _ if event.early => self.early.push(event),
            Kind::Start => drop(tally.running.insert(label)),
            Kind::Pass => tally.pass(|| id),
            Kind::Flaky => {
                tally.flaky.push(label);
                tally.pass(|| id);
            }

            Kind::Deselect => tally.skipped += usize::from(!self.picks),
            Kind::Skip => tally.skipped += 1,
            Kind::Fail => tally.fail(id.clone(), event.failure(&id)),
            Kind::FailAgain => tally.fail_again(id.clone(), event.failure(&id)),
            Kind::Error => tally.error(event.failure(&id)),
            Kind::Unfinished if self.fail_fast && tally.faults() > 0 => tally.cut_short = true,
            Kind::Problem | Kind::Unfinished if label.is_empty() => tally.problem(event.text),
            Kind::Problem | Kind::Unfinished => tally.problem(format!("{label}: {}", event.text)),
            Kind::Settle => self.early.retain(|early| early.file != event.file),
            Kind::Leave => tally.running.retain(|name| *name != label && !name.starts_with(&format!("{label}::"))),
            Kind::End => self.ended = true,
        }
    }
}
