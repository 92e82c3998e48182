//! Shares the budget of `grep` among the files that match, so that no one file or line uses it up.

use std::path::PathBuf;

use curbs::output::redact;
use curbs::output::words::{clip, count};

use crate::priority::Priority;

/// Once the matches are over budget, a longer line is clipped.
const MAX_LINE: usize = 300;
/// A longer run of context may be cut in the middle.
const MAX_GROUP: usize = 2000;
/// How many budgets' worth of lines are kept to choose from. Past that, each file keeps its first group.
const KEPT_BUDGETS: usize = 64;

/// Holds the output back until it is known whether all of it fits.
pub struct FairMatches {
    room: usize,
    /// All the output as it came, while that fits.
    whole: Option<Vec<u8>>,
    files: Vec<FileMatches>,
    kept: usize,
}

#[derive(Default)]
struct FileMatches {
    path: PathBuf,
    groups: Vec<Group>,
    kept: usize,
    lines: usize,
    /// How many of the groups are shown.
    shown: usize,
}

/// Lines that are shown together or not at all: a match, with any heading or context.
#[derive(Default)]
struct Group {
    text: String,
    lines: usize,
    clipped: usize,
}

impl FairMatches {
    pub fn new(room: usize) -> Self {
        Self { room, whole: Some(Vec::new()), files: Vec::new(), kept: 0 }
    }

    /// `path` is relative to the top.
    pub fn start_file(&mut self, path: PathBuf) {
        self.files.push(FileMatches { path, ..FileMatches::default() });
    }

    /// Takes the next line of the current file. With `joins`, it belongs with the line before.
    pub fn push(&mut self, line: &[u8], joins: bool) {
        self.whole.take_if(|whole| whole.len() + line.len() > self.room);
        self.whole.iter_mut().for_each(|whole| whole.extend_from_slice(line));
        let Some(file) = self.files.last_mut() else { return };
        file.lines += 1;
        let joins = joins && file.groups.last().is_some_and(|group| group.text.len() < MAX_GROUP);
        let is_first_group = file.groups.len() == usize::from(joins);
        if file.kept > self.room || self.kept / KEPT_BUDGETS > self.room && !is_first_group {
            // No later line of this file may be kept, or there would be a gap.
            file.kept = usize::MAX;
            return;
        }
        let text = String::from_utf8_lossy(line);
        let text = text.trim_end_matches('\n');
        // The start of a secret matches no pattern, so it is redacted before it is clipped.
        let short = if text.len() > MAX_LINE { clip(&redact(text), MAX_LINE) } else { text.to_owned() };
        file.groups.extend((!joins).then(Group::default));
        let Some(group) = file.groups.last_mut() else { return };
        group.text.extend([&short, "\n"]);
        group.lines += 1;
        group.clipped += usize::from(short.len() < text.len());
        file.kept += short.len() + 1;
        self.kept += short.len() + 1;
    }

    /// Writes what fits, in git's order, and says how much does not.
    pub fn finish(mut self, out: &mut Vec<u8>) -> Option<String> {
        if let Some(whole) = self.whole {
            out.extend(whole);
            return None;
        }
        let mut by_priority: Vec<_> = self.files.iter_mut().map(|file| (Priority::of(&file.path), file)).collect();
        by_priority.sort_by_key(|(priority, _)| *priority);
        let mut room = self.room;
        let mut show_next = |file: &mut FileMatches| {
            let size = file.groups.get(file.shown).map(|group| group.text.len()).filter(|size| *size <= room);
            room -= size.unwrap_or(0);
            file.shown += usize::from(size.is_some());
            size.is_some()
        };
        // Every file gets its first match. Then files of one priority take turns.
        by_priority.retain_mut(|(_, file)| show_next(file));
        for files in by_priority.chunk_by_mut(|one, other| one.0 == other.0) {
            let mut files: Vec<_> = files.iter_mut().collect();
            while !files.is_empty() {
                files.retain_mut(|(_, file)| show_next(file));
            }
        }

        let (mut lines, mut files, mut clipped) = (0, 0, 0);
        for file in &self.files {
            let shown = &file.groups[..file.shown];
            shown.iter().for_each(|group| out.extend_from_slice(group.text.as_bytes()));
            let left = file.lines - shown.iter().map(|group| group.lines).sum::<usize>();
            lines += left;
            files += usize::from(left > 0);
            clipped += shown.iter().map(|group| group.clipped).sum::<usize>();
        }
        let parts = [
            (lines > 0).then(|| format!("{} of {}", count(lines, "line"), count(files, "file"))),
            (clipped > 0).then(|| format!("the end of {}", count(clipped, "long line"))),
        ];
        parts.into_iter().flatten().reduce(|lines, clipped| format!("{lines} and {clipped}"))
    }
}
