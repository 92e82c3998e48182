//! Gathers a patch into files and hunks, in memory that is bounded by the budget.

use std::path::PathBuf;

use anyhow::Result;
use curbs::git::quoted;
use curbs::lines::Lines;
use curbs::policy::git::lists;
use curbs::process::Spawn;
use serde::Serialize;

use super::scan::{Header, Part, Scanner};
use crate::job::{self, Ended, Job};
use crate::text::visible_text;

/// How many budgets' worth of hunks are kept to make pages from, and how many of those may be generated.
const KEPT_BUDGETS: usize = 128;
const KEPT_BUDGETS_GENERATED: usize = 16;
/// Likewise for one file.
const KEPT_BUDGETS_PER_FILE: usize = 16;
const PLAIN_MODE: &str = "100644";

#[derive(Clone, Debug, Default, Serialize)]
pub struct FileDiff {
    #[serde(flatten)]
    pub header: Header,
    pub added: usize,
    pub removed: usize,
    /// Each starts with its `@@` line.
    pub hunks: Vec<String>,
    /// Hunks after those, which were not kept.
    pub hunks_left_out: usize,
}

impl FileDiff {
    /// A file that git does not know yet.
    pub fn untracked(path: PathBuf) -> Self {
        Self { header: Header { status: '?', path, ..Header::default() }, ..Self::default() }
    }

    /// `== M path +3 -1`
    pub fn title(&self) -> String {
        let Header { status, path, from, old_mode, new_mode, binary, withheld } = &self.header;
        let from = from.as_ref().map(|from| format!("{} -> ", quoted(from))).unwrap_or_default();
        let mut title = format!("== {status} {from}{}", quoted(path));
        if *binary {
            title += " binary";
        } else if *status != '?' || self.added > 0 {
            title += &format!(" +{} -{}", self.added, self.removed);
        }
        match (old_mode, new_mode) {
            (Some(old), Some(new)) => title += &format!(" mode {old} -> {new}"),
            (Some(mode), None) | (None, Some(mode)) if mode != PLAIN_MODE => title += &format!(" mode {mode}"),
            _ => {}
        }
        title + if *withheld { " [withheld: secret path]" } else { "" }
    }

    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.header.from.iter().chain([&self.header.path])
    }

    pub fn hunk_bytes(&self) -> usize {
        self.hunks.iter().map(String::len).sum()
    }
}

pub struct Collector<'a> {
    scanner: Scanner<'a>,
    budget: usize,
    most_for_file: usize,
    files: Vec<FileDiff>,
    /// Lines that are not part of a patch, such as those of `--stat`.
    summary: Vec<String>,
    /// Bytes of hunks held in all, and for the current file.
    held: usize,
    held_for_file: usize,
    is_generated: bool,
    /// When set, a hunk keeps only its lines that hold this.
    sought: Option<String>,
}

impl<'a> Collector<'a> {
    pub fn new(job: &'a Job<'a>, bases: &[PathBuf]) -> Self {
        let (files, summary) = Default::default();
        Self {
            scanner: Scanner::new(job, bases),
            budget: job.budget(),
            // JSON has no pages.
            most_for_file: job.budget().saturating_mul(if job.request.output.json { 1 } else { KEPT_BUDGETS_PER_FILE }),
            files,
            summary,
            held: 0,
            held_for_file: 0,
            is_generated: false,
            sought: None,
        }
    }

    pub fn only_lines_with(self, sought: String) -> Self {
        Self { sought: Some(sought), ..self }
    }

    /// Says which commit the next patches belong to.
    pub fn enter_commit(&mut self, id: &str) {
        self.scanner.sides.commit = Some(id.to_owned());
    }

    /// Runs a git that prints one patch.
    pub fn run(&mut self, git: Spawn) -> Result<Ended> {
        // A line that is clipped here is too long to be shown anyway.
        let mut lines = Lines::new(self.budget.saturating_add(1 << 16));
        let ended = job::stream(git, |chunk| {
            lines.feed(chunk, |line| self.read(line));
            Ok(true)
        })?;
        lines.finish(|line| self.read(line));
        Ok(ended)
    }

    pub fn read(&mut self, line: &[u8]) {
        let part = self.scanner.read(line);
        if part == Part::FileStart {
            self.files.push(FileDiff::default());
            self.held_for_file = 0;
            self.is_generated = self.held > self.budget && lists::is_generated(&self.scanner.file.path);
        }
        let Some(file) = self.files.last_mut().filter(|_| part != Part::Other) else {
            self.summary.extend((!line.is_empty() && line != b"---").then(|| visible_text(line)));
            return;
        };
        match part {
            Part::Added => file.added += 1,
            Part::Removed => file.removed += 1,
            Part::Context => {}
            _ => file.header = self.scanner.file.clone(),
        }
        if !part.is_contents() || file.header.withheld {
            return;
        }
        if file.hunks_left_out > 0 {
            file.hunks_left_out += usize::from(part == Part::HunkStart);
            return;
        }
        let text = visible_text(line) + "\n";
        if let Some(sought) = &self.sought {
            match part {
                Part::HunkStart => drop(file.hunks.pop_if(|hunk| hunk.lines().count() == 1)),
                Part::Added | Part::Removed if text[1..].contains(sought) => {}
                _ => return,
            }
        }
        file.hunks.extend((part == Part::HunkStart).then(String::new));
        let Some(hunk) = file.hunks.last_mut() else { return };
        *hunk += &text;
        (self.held, self.held_for_file) = (self.held + text.len(), self.held_for_file + text.len());
        let budgets = if self.is_generated { KEPT_BUDGETS_GENERATED } else { KEPT_BUDGETS };
        if self.held_for_file > self.most_for_file || self.held / budgets > self.budget {
            self.held -= hunk.len();
            file.hunks.pop();
            file.hunks_left_out = 1;
        }
    }

    /// The summary lines and the files read since the last call.
    pub fn take(&mut self) -> (Vec<String>, Vec<FileDiff>) {
        (std::mem::take(&mut self.summary), std::mem::take(&mut self.files))
    }
}
