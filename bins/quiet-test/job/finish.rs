//! How a program ended, and what its log says of a failure that no report explains.

use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;

use curbs::failures::Failure;

use super::Job;

/// How many of a log's last lines are searched for the reason of a failure, and by which words.
const SEARCHED: usize = 80;
const ALARMS: [&str; 8] = ["error", "fatal", "panic", "exception", "fail", "threshold", "not ok", "cannot "];

/// How a program ended.
pub struct Finish {
    /// `None` if it was stopped, or never started because the run was.
    pub status: Option<ExitStatus>,
    /// The end of what it printed.
    pub tail: String,
    pub(super) faults_before: usize,
}

impl Job<'_, '_> {
    /// Holds a runner's status against its report. Whatever the report does not explain, the log must.
    pub fn conclude(&mut self, runner: &str, finish: &Finish, report_is_whole: bool) {
        let Some(status) = finish.status else { return };
        let is_explained = self.tally.faults() > finish.faults_before;
        let ended = format!("{runner} {}", describe(status));
        if !report_is_whole || status.signal().is_some() {
            if self.tally.errors.is_empty() {
                self.tally.problem(format!("{ended} before its report was complete"));
                // The name of the test that was running says more than a calm log.
                if self.tally.running.is_empty() || finish.tail.lines().rev().take(SEARCHED).any(is_crash) {
                    self.tally.error(reason("its last words", &finish.tail));
                }
            }
        } else if status.success() || is_explained {
            // The status and the report agree, or the report is the worse of the two.
        } else if self.tally.passed > 0 {
            self.tally.gate(reason(format!("no test failed, but {ended}"), &finish.tail));
        } else {
            self.tally.error(reason(ended, &finish.tail));
        }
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

fn is_crash(line: &str) -> bool {
    ALARMS[..4].iter().any(|alarm| line.to_lowercase().contains(alarm))
}

/// The part of a log's end that says what went wrong: from the first alarming line on.
pub fn reason(name: impl Into<String>, tail: &str) -> Failure {
    const LAST: usize = 8;
    let mut failure = Failure::parse(name, tail);
    let lines: Vec<_> = failure.message.lines().collect();
    let is_alarming = |index: &usize| ALARMS.iter().any(|alarm| lines[*index].to_lowercase().contains(alarm));
    let start = (lines.len().saturating_sub(SEARCHED)..lines.len()).find(is_alarming);
    failure.message = lines[start.unwrap_or(lines.len().saturating_sub(LAST))..].join("\n");
    if failure.message.is_empty() {
        failure.message = "(it printed nothing)".into();
    }
    failure
}
