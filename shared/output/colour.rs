//! Colour, for a person at a terminal. It is added last, to text that is already sanitized.

use std::io::{self, IsTerminal};

#[derive(Clone, Copy)]
pub enum Colour {
    Bold = 1,
    Red = 31,
    Green = 32,
    Cyan = 36,
}

impl Colour {
    /// The colour of a line of a unified diff.
    pub fn of_diff_line(line: &str) -> Option<Self> {
        match line.as_bytes() {
            [b'=', b'=', b'=', ..] => Some(Self::Bold),
            [b'@', b'@', ..] => Some(Self::Cyan),
            [b'+', ..] => Some(Self::Green),
            [b'-', ..] => Some(Self::Red),
            _ => None,
        }
    }
}

/// Colours each line as `choose` says, if stdout is a terminal and the user has not set `NO_COLOR`.
#[allow(clippy::disallowed_methods, reason = "this is part of the one writer")]
pub(super) fn paint(text: String, choose: impl Fn(&str) -> Option<Colour>) -> String {
    let is_unwanted = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
    if !io::stdout().is_terminal() || is_unwanted || std::env::var_os("TERM").is_some_and(|name| name == "dumb") {
        return text;
    }
    let paint_line = |line: &str| match choose(line) {
        Some(colour) => format!("\x1b[{}m{line}\x1b[m\n", colour as u8),
        None => format!("{line}\n"),
    };
    text.lines().map(paint_line).collect()
}
