//! How a program ended, and what its log says of a failure that no report explains.

use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;

use crate::failures::Failure;

/// How many of a log's last lines are searched for the reason of a failure.
const SEARCHED_LINES: usize = 80;
/// How many are shown when none of them has one of the words below.
const LAST_LINES: usize = 8;
const CRASH_WORDS: [&str; 4] = ["error", "fatal", "panic", "exception"];
const FAILURE_WORDS: [&str; 4] = ["fail", "threshold", "not ok", "cannot "];

/// How a program ended.
pub struct Finish {
    /// `None` if it was stopped, or never started because the session was.
    pub status: Option<ExitStatus>,
    /// The end of what it printed.
    pub tail: String,
}

impl Finish {
    /// Whether its last lines speak of a crash.
    pub fn mentions_crash(&self) -> bool {
        self.tail.lines().rev().take(SEARCHED_LINES).any(|line| has_any(line, &CRASH_WORDS))
    }
}

/// `exited with status 2`, or `was killed by SIGSEGV (segmentation fault)`.
pub fn describe(status: ExitStatus) -> String {
    let signal = match status.signal() {
        None => return format!("exited with status {}", status.code().unwrap_or_default()),
        Some(4) => "SIGILL (illegal instruction)",
        Some(6) => "SIGABRT (aborted)",
        Some(9) => "SIGKILL",
        Some(11) => "SIGSEGV (segmentation fault)",
        Some(15) => "SIGTERM",
        Some(number) => &format!("signal {number}"),
    };
    format!("was killed by {signal}")
}

/// The part of a log's end that says what went wrong: from the first line that speaks of a fault.
pub fn reason(name: impl Into<String>, tail: &str) -> Failure {
    let mut failure = Failure::parse(name, tail);
    let lines: Vec<_> = failure.message.lines().collect();
    let speaks_of_fault = |&index: &usize| has_any(lines[index], &CRASH_WORDS) || has_any(lines[index], &FAILURE_WORDS);
    let start = (lines.len().saturating_sub(SEARCHED_LINES)..lines.len()).find(speaks_of_fault);
    failure.message = lines[start.unwrap_or(lines.len().saturating_sub(LAST_LINES))..].join("\n");
    if failure.message.is_empty() {
        failure.message = "(it printed nothing)".into();
    }
    failure
}

fn has_any(line: &str, words: &[&str]) -> bool {
    let line = line.to_lowercase();
    words.iter().any(|word| line.contains(word))
}
