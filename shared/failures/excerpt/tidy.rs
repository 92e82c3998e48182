//! Turns a raw log into the text that a person would see, line for line.

use std::borrow::Cow;
use std::io::{self, Read};
use std::ops::RangeInclusive;
use std::sync::LazyLock;

use jiff::Timestamp;
use regex::bytes::Regex;

use super::signals;
use crate::encoding;
use crate::lines::Lines;
use crate::output::{Redactor, clean};

const BLOCK: usize = 32 << 10;
const LONGEST_LINE: usize = 256 << 10;
/// The length of `2026-04-22T16:09:37`.
const TO_THE_SECOND: usize = 19;
/// A day, which is longer than any hosted job.
const MAX_TICKS: usize = 86_400;

/// When each part of a log was written, by the runner's timestamps.
#[derive(Debug, Default)]
pub struct Clock {
    /// Each second that occurs, and its first line.
    ticks: Vec<([u8; TO_THE_SECOND], usize)>,
}

impl Clock {
    /// The lines written from the second of `start` through the second of `end`.
    pub fn lines(&self, start: Timestamp, end: Timestamp) -> Option<RangeInclusive<usize>> {
        let (start, end) = (start.to_string(), end.to_string());
        let (start, end) = (start.as_bytes().get(..TO_THE_SECOND)?, end.as_bytes().get(..TO_THE_SECOND)?);
        let first = self.ticks.iter().find(|(second, _)| &second[..] >= start)?.1;
        let last = self.ticks.iter().find(|(second, _)| &second[..] > end).map_or(usize::MAX, |(_, line)| line - 1);
        (first <= last).then_some(first..=last)
    }

    fn tick(&mut self, stamped: &[u8], line: usize) {
        let Some(second) = stamped.first_chunk() else { return };
        if self.ticks.last().is_none_or(|(last, _)| last < second) && self.ticks.len() < MAX_TICKS {
            self.ticks.push((*second, line));
        }
    }
}

/// Hands `each` the log in blocks of whole lines: redacted, and free of timestamps, escapes,
/// section markers and overwritten progress. Every line keeps its number.
pub fn tidy(raw: impl Read, mut each: impl FnMut(&str)) -> io::Result<Clock> {
    let (mut clock, mut redactor) = (Clock::default(), Redactor::default());
    let (mut block, mut pending, mut number) = (String::new(), PendingLine::default(), 0);
    Lines::new(LONGEST_LINE).read(crate::encoding::reader(raw), |line| {
        number += 1;
        // GitHub repeats the byte order mark every 2 MiB.
        let line = encoding::bytes_without_mark(line);
        let stamp = timestamp_length(line);
        if stamp > 0 {
            clock.tick(line, number);
        }
        let (text, continues) = if stamp > 0 { after_timestamp(&line[stamp..]) } else { (line, false) };
        if !continues || pending.text.len() > LONGEST_LINE {
            pending.write_to(&mut block);
        }
        pending.text.extend_from_slice(text);
        pending.lines += 1;
        if block.len() >= BLOCK {
            each(&redactor.text(&block));
            block.clear();
        }
    })?;
    pending.write_to(&mut block);
    each(&redactor.text(&block));
    Ok(clock)
}

/// A line that the next may continue. Joining them also keeps a split secret recognisable.
#[derive(Default)]
struct PendingLine {
    text: Vec<u8>,
    lines: usize,
}

impl PendingLine {
    fn write_to(&mut self, block: &mut String) {
        let line = self.text.trim_ascii_end();
        match memchr::memchr2(b'\r', b'\x1b', line) {
            None => push_clean(line, block),
            Some(_) => push_overwritten(line, block),
        }
        for _ in 0..self.lines {
            block.push('\n');
        }
        self.text.clear();
        self.lines = 0;
    }
}

/// The length of a leading `2026-04-22T16:09:37.3317193Z`, or 0.
fn timestamp_length(line: &[u8]) -> usize {
    let [b'2', _, _, _, b'-', _, _, b'-', _, _, b'T', _, _, b':', _, _, b':', _, _, b'.', fraction @ ..] = line else {
        return 0;
    };
    match fraction {
        [_, _, _, _, _, _, b'Z', ..] => 27,
        [_, _, _, _, _, _, _, b'Z', ..] => 28,
        _ => 0,
    }
}

/// The text, and whether GitLab's stream mark (`01O+`) says that it continues the line before.
fn after_timestamp(rest: &[u8]) -> (&[u8], bool) {
    match rest {
        [b' ', b'0'..=b'9', b'0'..=b'9' | b'a'..=b'f', b'O' | b'E', tail @ ..] => match tail {
            [] | [b'\r'] => (tail, false),
            [join @ (b' ' | b'+'), text @ ..] => (text, *join == b'+'),
            _ => (&rest[1..], false),
        },
        [b' ', text @ ..] | text => (text, false),
    }
}

/// Of the texts that carriage returns wrote over each other, keeps the last and any that is an error.
fn push_overwritten(line: &[u8], block: &mut String) {
    let (mut last, mut part) = (String::new(), String::new());
    for raw in line.split(|&byte| byte == b'\r') {
        part.clear();
        push_plain(raw, &mut part);
        if !part.trim().is_empty() {
            if signals::is_error(&last) {
                block.push_str(&last);
                block.push(' ');
            }
            std::mem::swap(&mut last, &mut part);
        }
    }
    block.push_str(&last);
}

fn push_plain(line: &[u8], block: &mut String) {
    // What GitLab, Travis, Buildkite and Jenkins write for their own log viewers.
    static MARKER: LazyLock<Regex> = LazyLock::new(|| {
        let markers = r"(?-u)(?:section_(?:start|end):\d+|travis_(?:fold|time):(?:start|end)):\S*$|\x1b_bk;[^\x07]*\x07|\x1b\[8mha:[^\x1b]*";
        Regex::new(markers).expect("the pattern is valid")
    });
    let line = if MARKER.is_match(line) { MARKER.replace_all(line, b"") } else { Cow::Borrowed(line) };
    // Colours are most of what there is to clean, and dropping them here is several times faster.
    let (mut plain, mut rest) = (Vec::with_capacity(line.len()), &line[..]);
    while let Some(escape) = memchr::memchr(b'\x1b', rest) {
        let Some(codes) = rest[escape + 1..].strip_prefix(b"[") else { break };
        let length = codes.iter().take_while(|code| matches!(code, b'0'..=b'9' | b';')).count();
        let [b'm' | b'K', after @ ..] = &codes[length..] else { break };
        plain.extend_from_slice(&rest[..escape]);
        rest = after;
    }
    plain.extend_from_slice(rest);
    push_clean(&plain, block);
}

fn push_clean(line: &[u8], block: &mut String) {
    match str::from_utf8(line) {
        Ok(text) if is_printable_ascii(line) => block.push_str(text),
        _ => block.push_str(&clean(&String::from_utf8_lossy(line))),
    }
}

/// Eight bytes at a time: one below a space borrows, and one above `~` carries, into its top bit.
fn is_printable_ascii(line: &[u8]) -> bool {
    const EACH: u64 = u64::from_ne_bytes([1; 8]);
    let (words, rest) = line.as_chunks();
    let marks = words
        .iter()
        .map(|word| u64::from_ne_bytes(*word))
        .fold(0, |marks, word| marks | word | word.wrapping_sub(EACH * 0x20) | word.wrapping_add(EACH));
    marks & (EACH * 0x80) == 0 && rest.iter().all(|byte| matches!(byte, b' '..=b'~'))
}

/// A tidied line without the runner's `##[tag]`, worded as GitHub's log viewer does.
pub fn readable(line: &str) -> Cow<'_, str> {
    match line.strip_prefix("##[").and_then(|rest| rest.split_once(']')) {
        Some(("error", text)) => format!("Error: {text}").into(),
        Some(("warning", text)) => format!("Warning: {text}").into(),
        Some(("group" | "endgroup" | "section" | "command" | "notice" | "debug", text)) => text.into(),
        _ => line.into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tidied(raw: &str) -> String {
        let mut text = String::new();
        tidy(raw.as_bytes(), |block| text += block).unwrap();
        text
    }

    #[test]
    fn github_lines_lose_their_marks_and_keep_their_numbers() {
        let raw = "\u{feff}2026-04-22T16:09:37.3317193Z \x1b[31mone\x1b[0m\r\nno stamp\n\u{feff}2026-04-22T16:09:38.0000000Z \nend";
        assert_eq!(tidied(raw), "one\nno stamp\n\nend\n");
    }

    #[test]
    fn gitlab_sections_go_and_continued_lines_are_joined() {
        let raw = "section_end:1:a\r\x1b[0Ksection_start:2:b[collapsed=true]\r\x1b[0KReal text\n\
                   2026-10-14T16:59:46.845748Z 01E DB_PASS\n2026-10-14T16:59:46.845749Z 01E+WORD=hunter2\n\
                   no newline section_end:3:b\r\x1b[0K\n";
        assert_eq!(tidied(raw), "Real text\nDB_PASSWORD=[redacted]\n\nno newline \n");
    }

    #[test]
    fn progress_is_overwritten_but_an_error_is_not() {
        assert_eq!(tidied("10%\r50%\r100%\r\nerror: disk full\rall is well\n"), "100%\nerror: disk full all is well\n");
    }

    #[test]
    fn every_byte_is_judged_wherever_it_stands() {
        for (byte, at) in (0..=255).flat_map(|byte| (0..10).map(move |at| (byte, at))) {
            let mut line = *b"~ ~ ~ ~ ~ ";
            line[at] = byte;
            assert_eq!(is_printable_ascii(&line), (b' '..=b'~').contains(&byte));
        }
    }

    #[test]
    fn the_clock_maps_times_to_lines() {
        let raw = ["01.5", "02.1", "02.9", "04.0"].map(|s| format!("2026-01-01T00:00:{s}000000Z x\n")).concat();
        let clock = tidy(raw.as_bytes(), |_| {}).unwrap();
        let at = |second: u8| format!("2026-01-01T00:00:0{second}Z").parse().unwrap();
        assert_eq!(clock.lines(at(2), at(3)), Some(2..=3));
        assert_eq!(clock.lines(at(3), at(3)), None);
    }
}
