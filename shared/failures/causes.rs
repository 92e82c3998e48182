//! Groups failures by cause, and writes them on a page.

use std::collections::{BTreeMap, HashMap};

use super::{Failure, Frame};
use crate::output::{Page, sanitize, words};

/// In brief: how many tests of one cause are named, and how many causes at one place are spelled out.
const EXAMPLES: usize = 3;
const BRIEF_FRAMES: usize = 3;
const BRIEF_LINES: usize = 20;
const BRIEF_LINE_BYTES: usize = 400;

/// Failures with the same message.
#[derive(Debug)]
pub struct Cause<'a> {
    pub message: &'a str,
    pub failures: Vec<&'a Failure>,
}

/// How much of each failure [`render`] shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    /// Enough to fix it.
    Brief,
    /// Every name, frame and line, and what the tests printed.
    Full,
}

/// The causes behind `failures`, the most common first.
pub fn group<'a>(failures: impl IntoIterator<Item = &'a Failure>) -> Vec<Cause<'a>> {
    let (mut causes, mut known) = (Vec::new(), HashMap::new());
    for failure in failures {
        let index = *known.entry(&failure.message).or_insert(causes.len());
        if index == causes.len() {
            causes.push(Cause { message: &failure.message, failures: Vec::new() });
        }
        causes[index].failures.push(failure);
    }
    causes.sort_by_key(|cause| std::cmp::Reverse(cause.failures.len()));
    causes
}

/// Writes failures by cause, while they fit. `more` is the command that shows what is left out.
pub fn render<'a>(page: &mut Page, failures: impl IntoIterator<Item = &'a Failure>, detail: Detail, more: &str) {
    render_with_source(page, failures, &BTreeMap::new(), detail, more);
}

/// As [`render`], with the line of source at each failure's place. `source` has them by `file:line`.
#[doc(hidden)]
pub fn render_with_source<'a>(
    page: &mut Page,
    failures: impl IntoIterator<Item = &'a Failure>,
    source: &BTreeMap<String, String>,
    detail: Detail,
    more: &str,
) {
    let causes = group(failures);
    let total: usize = causes.iter().map(|cause| cause.failures.len()).sum();
    let (mut named, mut shortened) = (0, false);
    // One broken line can fail with many values. Those come last, so that they crowd out no other cause.
    let mut seen_at: HashMap<Option<&Frame>, usize> = HashMap::new();
    let mut alike: Vec<(&Frame, usize)> = Vec::new();
    for cause in &causes {
        let seen = seen_at.entry(cause.place()).or_default();
        *seen += 1;
        if let Some(place) = cause.place().filter(|_| detail == Detail::Brief && *seen > 2 * EXAMPLES) {
            match alike.iter_mut().find(|(known, _)| *known == place) {
                Some((_, count)) => *count += cause.failures.len(),
                None => alike.push((place, cause.failures.len())),
            }
            continue;
        }
        let code = cause.place().filter(|_| *seen == 1).and_then(|place| source.get(&place.to_string()));
        let block = cause.block(code, detail);
        if page.try_line(&block.text) {
            named += block.named;
            shortened |= block.shortened;
        } else if named == 0 {
            // The page cuts what does not fit, which beats showing no failure at all.
            page.line(&block.text);
            named += block.named;
        }
    }
    for (place, count) in alike {
        shortened |= !page.try_line(format!("{count} more at {place}, with other messages"));
    }
    if named < total {
        page.cut(format!("{} of {total} failures", total - named), more);
    } else if shortened {
        page.cut("the parts marked …", more);
    }
}

#[derive(Default)]
struct Block {
    text: String,
    named: usize,
    shortened: bool,
}

impl<'a> Cause<'a> {
    /// The innermost frame, if every failure has the same one.
    fn place(&self) -> Option<&'a Frame> {
        let first = self.failures[0].frames.first();
        first.filter(|_| self.failures.iter().all(|failure| failure.frames.first() == first))
    }

    fn block(&self, code: Option<&String>, detail: Detail) -> Block {
        let count = self.failures.len();
        let named = if detail == Detail::Brief && count > 2 * EXAMPLES { EXAMPLES } else { count };
        let code = code.map(|code| format!("  > {code}\n")).unwrap_or_default();
        let mut block = Block { named, ..Block::default() };
        if let [failure] = self.failures[..] {
            block.heading("", failure, 0, detail);
            block.text += &code;
            block.message(self.message, detail);
            block.output(failure, detail);
            return block;
        }
        let place = self.place().map(|place| format!(" at {place}")).unwrap_or_default();
        block.text += &format!("{count} with one message{place}\n{code}");
        block.message(self.message, detail);
        for failure in &self.failures[..named] {
            block.heading("  - ", failure, usize::from(!place.is_empty()), detail);
            block.output(failure, detail);
        }
        block
    }
}

impl Block {
    fn heading(&mut self, bullet: &str, failure: &Failure, frames_shown: usize, detail: Detail) {
        let mut frames = frame_names(&failure.frames, detail).split_off(frames_shown);
        if detail == Detail::Brief && frames.len() > BRIEF_FRAMES + 1 {
            // The outermost frame is the line of the test itself.
            let middle = BRIEF_FRAMES - 1..frames.len() - 1;
            let gap = format!("…{} frames", middle.len());
            frames.splice(middle.start.., [gap, failure.frames[failure.frames.len() - 1].to_string()]);
            self.shortened = true;
        }
        let name = self.clip(&sanitize(&failure.name).replace('\n', " "), detail);
        let label = failure.label.as_ref().map(|label| format!(" ({label})")).unwrap_or_default();
        let at = if frames.is_empty() { "" } else { " at " };
        self.text += &format!("{bullet}{name}{label}{at}{}\n", frames.join(" < "));
    }

    fn message(&mut self, message: &str, detail: Detail) {
        let message = sanitize(message);
        let lines: Vec<_> = message.lines().collect();
        let kept = if detail == Detail::Brief { worth_keeping(&lines) } else { vec![true; lines.len()] };
        let mut start = 0;
        for run in kept.chunk_by(|a, b| a == b) {
            if run[0] || run.len() == 1 {
                for line in &lines[start..start + run.len()] {
                    let line = self.clip(line, detail);
                    self.text += &format!("  {line}\n");
                }
            } else {
                self.text += &format!("  …{} lines\n", run.len());
                self.shortened = true;
            }
            start += run.len();
        }
    }

    fn output(&mut self, failure: &Failure, detail: Detail) {
        if detail == Detail::Full {
            self.text.extend(failure.output.lines().map(|line| format!("  | {line}\n")));
        }
    }

    fn clip(&mut self, line: &str, detail: Detail) -> String {
        let clipped = if detail == Detail::Brief { words::clip(line, BRIEF_LINE_BYTES) } else { line.to_owned() };
        self.shortened |= clipped != line;
        clipped
    }
}

/// In brief, a deep folder such as a JVM package's is not repeated from one frame to the next.
fn frame_names(frames: &[Frame], detail: Detail) -> Vec<String> {
    const DEEP: usize = 5;
    let mut previous = None;
    let mut names = Vec::new();
    for Frame { file, line } in frames {
        let (folder, name) = file.rsplit_once('/').unwrap_or(("", file));
        let is_repeated = previous.replace(folder) == Some(folder) && folder.split('/').count() >= DEEP;
        names.push(format!("{}:{line}", if is_repeated && detail == Detail::Brief { name } else { file }));
    }
    names
}

/// Which lines of a message to show: its start, its end, then a diff's changes, then their context.
fn worth_keeping(lines: &[&str]) -> Vec<bool> {
    let is_change = |index: usize| lines.get(index).is_some_and(|line| line.trim_start().starts_with(['-', '+']));
    let all = || 0..lines.len();
    let ends = all().take(3).chain(all().rev().take(2));
    let changes = all().filter(|&index| is_change(index));
    let context = all().filter(|&index| is_change(index + 1) || is_change(index.wrapping_sub(1)));
    let is_long_diff = lines.len() > BRIEF_LINES && changes.clone().count() > 1;
    let rest = all().zip(all().rev()).flat_map(|(early, late)| [early, late]).filter(|_| !is_long_diff);
    let (mut kept, mut room) = (vec![false; lines.len()], BRIEF_LINES);
    for index in ends.chain(changes).chain(context).chain(rest) {
        if room > 0 && !kept[index] {
            kept[index] = true;
            room -= 1;
        }
    }
    kept
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::output::flags::OutputFlags;
    use crate::output::{Output, Report};

    #[derive(serde::Serialize)]
    struct Failures(Vec<Failure>);

    impl Report for Failures {
        fn render(&self, page: &mut Page) {
            render(page, &self.0, Detail::Brief, "more");
        }
    }

    fn shown(failures: impl Iterator<Item = (String, u32)>) -> String {
        let failure = |(index, (message, line))| Failure {
            name: format!("t{index}"),
            message,
            frames: vec![Frame { file: "a.rs".into(), line }],
            ..Failure::default()
        };
        Output::new(OutputFlags::default(), 8000).text(&Failures(failures.enumerate().map(failure).collect()))
    }

    #[test]
    fn one_cause_is_said_once() {
        let expected = "50 with one message at a.rs:3\n  boom\n  - t0\n  - t1\n  - t2\n\
                        [47 of 50 failures not shown: more]\n";
        assert_eq!(shown((0..50).map(|_| ("boom".into(), 3))), expected);
    }

    #[test]
    fn many_values_at_one_place_do_not_hide_another_cause() {
        let text = shown((0..900).map(|n| (format!("got {n}"), if n == 899 { 9 } else { 3 })));
        assert!(text.contains("t899 at a.rs:9\n  got 899\n893 more at a.rs:3, with other messages\n"), "{text}");
    }

    #[test]
    fn a_deep_folder_is_not_repeated() {
        let files = ["m/j/a/b/c/A.java", "m/j/a/b/c/B.java", "t/j/a/b/c/T.java", "src/a.rs", "src/b.rs"];
        let frames = files.map(|file| Frame { file: file.into(), line: 1 });
        let expected = ["m/j/a/b/c/A.java:1", "B.java:1", "t/j/a/b/c/T.java:1", "src/a.rs:1", "src/b.rs:1"];
        assert_eq!(frame_names(&frames, Detail::Brief), expected);
        assert_eq!(frame_names(&frames, Detail::Full)[1], "m/j/a/b/c/B.java:1");
    }

    #[test]
    fn a_long_diff_keeps_its_changes() {
        let same = "  same\n".repeat(40);
        let text = shown([(format!("differs\n{same}- 1\n+ 2\n{same}"), 1)].into_iter());
        assert!(text.contains("  …37 lines\n    same\n  - 1\n  + 2\n    same\n  …37 lines\n"), "{text}");
    }
}
