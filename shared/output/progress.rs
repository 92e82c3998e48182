//! A status line for a person who is watching.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::words::one_line;

/// A spinner on stderr. It draws only on a terminal, and clears itself when dropped.
pub struct Progress(ProgressBar);

impl Progress {
    pub fn start(status: &str) -> Self {
        let style = ProgressStyle::with_template("{spinner} {elapsed} {wide_msg}").expect("the template is valid");
        let progress = Self(ProgressBar::new_spinner().with_style(style).with_finish(ProgressFinish::AndClear));
        if !progress.0.is_hidden() {
            progress.0.enable_steady_tick(Duration::from_millis(120));
        }
        progress.set(status);
        progress
    }

    pub fn set(&self, status: &str) {
        if !self.0.is_hidden() {
            self.0.set_message(one_line(status, usize::MAX));
        }
    }
}
