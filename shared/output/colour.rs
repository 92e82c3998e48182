//! Colour, for a person at a terminal. It is added last, to text that is already sanitized.

use std::sync::LazyLock;

use super::streams::is_terminal;
use crate::Exit;

/// Whether stdout is a terminal that shows colour, and the user has not set `NO_COLOR`.
static IS_WANTED: LazyLock<bool> = LazyLock::new(|| {
    let is_unwanted = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
    is_terminal() && !is_unwanted && std::env::var_os("TERM").is_none_or(|name| name != "dumb")
});

#[derive(Clone, Copy)]
pub enum Colour {
    Bold = 1,
    Red = 31,
    Green = 32,
    Yellow = 33,
    Cyan = 36,
}

impl Colour {
    /// The colour of a line of a diff, in git's layout or in ours.
    pub fn of_diff_line(line: &str) -> Option<Self> {
        const HEADERS: [&str; 7] = ["== ", "===", "diff --", "--- a/", "+++ b/", "--- /dev/null", "+++ /dev/null"];
        match line.as_bytes() {
            _ if HEADERS.iter().any(|start| line.starts_with(start)) => Some(Self::Bold),
            [b'@', b'@', ..] => Some(Self::Cyan),
            [b'+', ..] => Some(Self::Green),
            [b'-', ..] => Some(Self::Red),
            _ => None,
        }
    }

    /// The colour of a verdict: green for yes, red for no, and yellow when there is no answer yet.
    pub fn of_exit(exit: Exit) -> Self {
        match exit {
            Exit::Done => Self::Green,
            Exit::Running => Self::Yellow,
            _ => Self::Red,
        }
    }
}

/// Colours each line as `choose` says, if colour is wanted.
pub(super) fn paint(text: &mut Vec<u8>, mut choose: impl FnMut(&str) -> Option<Colour>) {
    if !*IS_WANTED {
        return;
    }
    for whole_line in std::mem::take(text).split_inclusive(|byte| *byte == b'\n') {
        let line = whole_line.strip_suffix(b"\n").unwrap_or(whole_line);
        match choose(&String::from_utf8_lossy(line)) {
            Some(colour) => {
                let start = format!("\x1b[{}m", colour as u8);
                text.extend([start.as_bytes(), line, b"\x1b[m", &whole_line[line.len()..]].concat());
            }
            None => text.extend_from_slice(whole_line),
        }
    }
}

/// Finds the patches in git's own output, where a message's lines may also start with `-`.
#[derive(Default)]
pub(super) struct GitPatches {
    is_inside: bool,
}

impl GitPatches {
    /// The colour of the next line. No line of a patch is empty.
    pub fn colour(&mut self, line: &str) -> Option<Colour> {
        self.is_inside = line.starts_with("diff --") || (self.is_inside && !line.is_empty());
        Colour::of_diff_line(line).filter(|_| self.is_inside)
    }
}
