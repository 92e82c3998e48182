//! Finds the steps that failed, by what each CI system writes around a step.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use regex::bytes::{RegexSet, RegexSetBuilder};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    /// A step begins.
    Start,
    /// The step has failed, and may say more.
    Error,
    /// The step ends here, failed.
    Failed,
    /// The job's own script is over, with no word yet on how it went.
    Cleanup,
    /// The job has failed.
    Verdict,
}

const MARKS: [(Mark, &str); 5] = [
    (
        Mark::Start,
        r#"^(?:##\[group\]Run |##\[section\]Starting: |Post job cleanup\.$|Executing "\w+_script" stage|The command .* exited with 0\.$|\[[^\]]+\] \$ )"#,
    ),
    (Mark::Error, r"^##\[error\]"),
    (
        Mark::Failed,
        concat!(
            r#"^(?:##\[error\]Process completed with exit code|(?:The command ".*)?" (?:failed and )?exited with [1-9]"#,
            r"|Build step '.*' marked build as failure|Exited with code (?:exit status )?[1-9]|.{0,5}Error: The command exited with status",
            r"|No output has been received in|The job exceeded the maximum)",
        ),
    ),
    (
        Mark::Cleanup,
        r"^(?:Running after.script|Uploading artifacts for failed job|Saving cache for failed job|Cleaning up (?:project directory and )?file based|\[Pipeline\] \{ \(Declarative: Post)",
    ),
    (
        Mark::Verdict,
        r"^(?:ERROR: Job failed|ERROR: script returned exit code|Finished: (?:FAILURE|UNSTABLE|ABORTED)|Done\. Your build exited with [1-9])",
    ),
];

static PATTERNS: LazyLock<RegexSet> = LazyLock::new(|| {
    RegexSetBuilder::new(MARKS.map(|(_, pattern)| pattern)).unicode(false).build().expect("the patterns are valid")
});

/// A step that failed, as indexes into the lines.
#[derive(Clone, Copy, Debug)]
pub(super) struct Step {
    pub start: usize,
    pub end: usize,
    /// The line that gives the exit status, which may come after the cleanup.
    pub verdict: usize,
}

/// The steps that failed or, if the log marks none, the whole of it. `window` holds the numbers of
/// the lines written while the failing step ran, which tells it from one that was allowed to fail.
pub(super) fn failed(lines: &[(usize, &str)], window: Option<&RangeInclusive<usize>>) -> Vec<Step> {
    let mut steps: Vec<Step> = Vec::new();
    let (mut start, mut cleanup) = (0, None);
    for (index, (_, text)) in lines.iter().enumerate() {
        if !PATTERNS.is_match(text.as_bytes()) {
            continue;
        }
        // The last pattern that matches is the most specific.
        match PATTERNS.matches(text.as_bytes()).iter().next_back().map(|found| MARKS[found].0) {
            Some(Mark::Start) => (start, cleanup) = (index, None),
            Some(mark @ (Mark::Error | Mark::Failed)) => {
                steps.pop_if(|step| step.start == start);
                steps.push(Step { start: echo_of(text, lines, start..=index), end: index, verdict: index });
                if mark == Mark::Failed {
                    start = index + 1;
                }
            }
            Some(Mark::Cleanup) => cleanup = cleanup.or(Some(index.saturating_sub(1).max(start))),
            Some(Mark::Verdict) if steps.is_empty() => {
                steps.push(Step { start, end: cleanup.unwrap_or(index), verdict: index });
            }
            _ => {}
        }
    }
    let during = |index: usize| window.is_some_and(|window| window.contains(&lines[index].0));
    if let Some(step) = steps.iter().rfind(|step| during(step.end)) {
        return vec![*step];
    }
    if let (Some(start), Some(end)) = ((0..lines.len()).find(|&i| during(i)), (0..lines.len()).rfind(|&i| during(i)))
        && steps.is_empty()
    {
        return vec![Step { start, end, verdict: end }];
    }
    if steps.is_empty() && !lines.is_empty() {
        let end = cleanup.unwrap_or(lines.len() - 1);
        steps.push(Step { start: 0, end, verdict: end });
    }
    steps
}

/// Where the command that a Travis verdict quotes was echoed, or else the start of `range`.
fn echo_of(verdict: &str, lines: &[(usize, &str)], range: RangeInclusive<usize>) -> usize {
    let start = *range.start();
    let Some(quoted) = verdict.strip_prefix("The command \"") else { return start };
    // The quote has the command's escapes expanded, so only their starts are compared.
    let starts_alike = |command: &str| command.bytes().zip(quoted.bytes()).take(40).all(|(a, b)| a == b);
    let echoes = |text: &str| text.strip_prefix("$ ").is_some_and(starts_alike);
    range.rev().find(|&index| echoes(lines[index].1)).unwrap_or(start)
}

/// The command that a step ran, if the log echoes it.
pub(super) fn command(lines: &[(usize, &str)], step: Step) -> Option<String> {
    let mut texts = lines[step.start..=step.end].iter().map(|(_, text)| *text);
    let Some(first) = lines[step.start].1.strip_prefix("##[group]Run ") else {
        return texts.rev().find_map(|text| text.strip_prefix("$ ")).map(str::to_owned);
    };
    // A script is echoed whole, up to its settings. An action has only its name.
    let echoes_script = texts.nth(1) == Some(first);
    let script = texts.take_while(|text| echoes_script && !text.starts_with("shell: ") && !text.starts_with("##["));
    Some([first].into_iter().chain(script).collect::<Vec<_>>().join("\n"))
}
