//! Reads the events that our reporters, in `reporters/`, append to a file beside themselves.
//!
//! A side file cannot be forged by what a test prints, and holds all that happened up to a crash.

use std::collections::HashSet;
use std::fs::File;
use std::io::Read;

use anyhow::Result;
use curbs::failures::Failure;
use curbs::job::{Finish, Logged};
use curbs::lines::Lines;
use curbs::process::Spawn;
use serde::Deserialize;

use crate::job::{Reader, TestJob};
use crate::selection::{TestId, WILDCARD};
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
    /// It failed, as it was marked to.
    ExpectedFailure,
    /// It was marked to fail, and passed.
    UnexpectedPass,
    /// A test that holds others passed. Only those others are counted.
    GroupPass,
    /// The runner is about to try it again, so its failures so far do not count.
    Retry,
    /// It printed something.
    Output,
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
    /// Some tests did not run because another failed.
    CutShort,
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
    /// The project or environment that it ran in, where a runner has several.
    project: Option<String>,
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
/// With `reporter_picks`, it is for the reporter to leave out the tests that were not asked for.
pub fn run(job: &mut TestJob<'_, '_>, spawn: Spawn, reporter_picks: bool) -> Result<(Finish, bool)> {
    let selection = job.selection;
    let request = serde_json::json!({
        "folder": job.dir.to_string_lossy(),
        "tests": if reporter_picks { &selection.tests[..] } else { &[] },
        "wildcard": WILDCARD,
        "filters": Vec::from_iter(selection.filters.iter().map(|filter| &**filter)),
        "fail_fast": selection.fail_fast,
        "show_output": selection.show_output,
        "update_snapshots": selection.update_snapshots,
        "coverage": job.coverage_dir(),
    });
    job.write_scratch("request.json", &request.to_string())?;
    let file = File::open(job.write_scratch("events.jsonl", "")?)?;
    let state = State { fail_fast: job.selection.fail_fast, picks: job.selection.picks(), ..State::default() };
    let mut events = Events { file, lines: Lines::new(1 << 20), state };
    let finish = job.run(spawn, &mut events)?;
    let mut state = events.state;
    let failed: HashSet<_> = job.tally.failures.iter().map(|(id, _)| id.clone()).collect();
    for event in std::mem::take(&mut state.early) {
        if !failed.contains(&event.id(&job.tally)) {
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
        TestId {
            path: self.file.as_deref().map(|file| tally.in_suite(file)),
            unit: self.project.clone(),
            name: self.name.clone(),
        }
    }

    /// `text`, followed by the event's project.
    fn with_project(&self, text: &str) -> String {
        self.project.as_ref().map_or_else(|| text.to_owned(), |project| format!("{text} [{project}]"))
    }

    fn title(&self, id: &TestId) -> String {
        self.with_project(id.name.as_ref().or(id.path.as_ref()).map_or("outside any test", String::as_str))
    }

    fn failure(&self, id: &TestId) -> Failure {
        Failure { output: self.output.clone(), ..Failure::parse(self.title(id), &self.text) }
    }
}

impl State {
    fn apply(&mut self, event: Event, tally: &mut Tally) {
        let id = event.id(tally);
        let label = if id.path.is_none() && id.name.is_none() { String::new() } else { id.qualified() };
        let has_passed = matches!(event.event, Kind::Pass | Kind::Flaky | Kind::ExpectedFailure | Kind::UnexpectedPass);
        if has_passed || matches!(event.event, Kind::Skip | Kind::Fail) {
            tally.running.remove(&label);
        }
        if (has_passed || event.event == Kind::Output) && !event.early && !event.output.is_empty() {
            tally.output(&event.title(&id), &event.output);
        }
        match event.event {
            _ if event.early => self.early.push(event),
            Kind::Start => drop(tally.running.insert(label)),
            Kind::Pass => tally.pass(|| id),
            Kind::Flaky => {
                tally.flaky.push(event.with_project(&label));
                tally.pass(|| id);
            }
            Kind::ExpectedFailure => tally.expected_failure(|| id),
            Kind::UnexpectedPass => {
                let reason = if event.text.is_empty() { String::new() } else { format!(" ({})", event.text) };
                tally.unexpected_passes.push(event.with_project(&label) + &reason);
                tally.pass(|| id);
            }
            Kind::GroupPass => tally.note_pass(|| id),
            Kind::Retry => tally.withdraw_failure(&id),
            Kind::Output => {}
            Kind::Deselect => tally.skipped += usize::from(!self.picks),
            Kind::Skip => tally.skip(&event.text),
            Kind::Fail => tally.fail(id.clone(), event.failure(&id)),
            Kind::FailAgain => tally.fail_again(id.clone(), event.failure(&id)),
            Kind::Error => tally.error(event.failure(&id)),
            Kind::CutShort => tally.cut_short = true,
            Kind::Unfinished if self.fail_fast && tally.faults() > 0 => tally.cut_short = true,
            Kind::Problem | Kind::Unfinished if label.is_empty() => tally.problem(event.text),
            Kind::Problem | Kind::Unfinished => tally.problem(format!("{label}: {}", event.text)),
            Kind::Settle => self.early.retain(|early| (&early.file, &early.project) != (&event.file, &event.project)),
            Kind::Leave => tally.running.retain(|name| *name != label && !name.starts_with(&format!("{label}::"))),
            Kind::End => self.ended = true,
        }
    }
}
