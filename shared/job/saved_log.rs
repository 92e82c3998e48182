//! Reads the log of an earlier session, and shows as much of its end as fits.

use std::io::Read;
use std::path::Path;

use anyhow::Result;
use serde::Serialize;

use crate::output::Page;
use crate::project::Store;
use crate::redaction::sanitize;
use crate::text::words;

/// Above the size of any log that a session writes.
const MAX_LOG: u64 = 12 << 20;
/// How many lines are kept after one that was searched for.
const CONTEXT: usize = 5;
/// Brief lines leave room for more of them.
const MAX_LINE: usize = 500;

/// The lines of a log.
#[derive(Serialize)]
pub struct SavedLog(Vec<String>);

impl SavedLog {
    /// The log of the session called `name`. One that is gone is empty.
    pub fn read(store: &Store, name: &str) -> Result<Self> {
        let mut log = Vec::new();
        if let Some(file) = store.open_file(&format!("{name}.log"))? {
            file.take(MAX_LOG).read_to_end(&mut log)?;
        }
        Ok(Self(sanitize(&String::from_utf8_lossy(&log)).lines().map(String::from).collect()))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Keeps only the lines that hold `text`, and a few after each.
    pub fn keep_around(&mut self, text: &str) {
        let mut left_to_keep: usize = 0;
        self.0.retain(|line| {
            left_to_keep = if line.contains(text) { CONTEXT + 1 } else { left_to_keep.saturating_sub(1) };
            left_to_keep > 0
        });
    }

    /// The end of a log says the most, so that is the part that is shown.
    pub fn render(&self, page: &mut Page, path: &Path) {
        let whole = page.whole().to_owned();
        if !self.is_empty() && !page.try_line(format!("log: {}", path.display())) {
            return page.cut("the log", whole);
        }
        let has_budget = page.room() <= usize::MAX / 2;
        let (mut shown, mut room) = (Vec::new(), page.room());
        for line in self.0.iter().rev() {
            let line = if has_budget { words::clip(line, MAX_LINE) } else { line.clone() };
            let Some(left) = room.checked_sub(line.len() + 1) else { break };
            room = left;
            shown.push(line);
        }
        shown.reverse();
        shown.iter().for_each(|line| page.line(line));
        match self.0.len() - shown.len() {
            0 if shown == self.0 => {}
            0 => page.cut("the ends of long lines", whole),
            left => page.cut(words::count(left, "earlier line"), whole),
        }
    }
}
