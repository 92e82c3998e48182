//! Adds the failing lines of source to a report.

use curbs::failures::Frame;
use curbs::output::{sanitize, words};
use curbs::policy::Policy;
use curbs::tasks::read;

use super::Report;

/// More places than this do not fit in a report.
const MAX_PLACES: usize = 100;
const MAX_LENGTH: usize = 160;
/// A line of a private key is only known as one by the lines before it.
const LINES_BEFORE: usize = 100;

impl Report {
    pub fn add_source_lines(&mut self, policy: &Policy) {
        let mut tried = Vec::new();
        for failure in self.failures.iter().map(|failed| &failed.failure) {
            let Some(frame) = failure.frames.first().filter(|frame| !tried.contains(frame)) else { continue };
            let is_useful = |code: &String| code.contains(char::is_alphanumeric) && !failure.message.contains(code);
            if let Some(code) = source_line(policy, frame).filter(is_useful) {
                self.source.insert(frame.to_string(), words::clip(&code, MAX_LENGTH));
            }
            tried.push(frame);
            if tried.len() == MAX_PLACES {
                break;
            }
        }
    }
}

/// A test can name any file in its stack, so policy is asked as it is for an argument.
fn source_line(policy: &Policy, frame: &Frame) -> Option<String> {
    let text = read(&policy.permit_test_path(&policy.project().root().join(&frame.file)).ok()?);
    let lines: Vec<_> = text.lines().collect();
    let end = usize::try_from(frame.line).ok()?;
    let window = lines.get(end.saturating_sub(LINES_BEFORE)..end)?.join("\n");
    let code = sanitize(&window).rsplit('\n').next()?.trim().to_owned();
    // A doctest's place is the fence that opens it.
    (!code.starts_with("//")).then_some(code)
}
