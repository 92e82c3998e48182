//! Picks the lines that explain a failure out of any build log.
//!
//! [`tidy`] streams a raw log as clean, redacted text. A [`Log`] keeps a bounded part of that.
//! [`Log::rank`] finds the failing step and orders the lines by worth, and [`Ranking::excerpt`]
//! takes as many as fit.

mod log;
mod rank;
mod signals;
mod steps;
mod tidy;

use std::fmt;

use serde::Serialize;

pub use log::Log;
pub use rank::{Baseline, Clues, Ranking};
pub use tidy::{Clock, readable, tidy};

/// A line of a log. Numbers start at 1 and are those of the raw log.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Line {
    pub number: usize,
    pub text: String,
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.number, self.text)
    }
}

/// Chosen lines, in the log's order. It is displayed one numbered line after another.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Excerpt {
    pub lines: Vec<Line>,
    pub total_lines: usize,
    /// Whether every line that has any text is there in full.
    pub complete: bool,
}

impl fmt::Display for Excerpt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.lines.iter().try_for_each(|line| writeln!(f, "{line}"))
    }
}
