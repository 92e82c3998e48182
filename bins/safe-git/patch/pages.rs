//! Deals the hunks of a patch out to pages. Nothing is stored between calls: a later page is found
//! by dealing the earlier ones again.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::HashMap;
use std::ops::Range;
use std::path::Path;

use curbs::output::redact;

use super::FileDiff;
use crate::priority::Priority;

/// Room kept for the mark on a file that is not shown whole.
const MARK_ROOM: usize = 28;
/// More untracked files than this in one folder are not the user's own work.
const MANY_UNTRACKED: usize = 50;

/// A file, and how much of it the pages so far have shown.
pub struct PagedFile<'a> {
    pub diff: &'a FileDiff,
    pub priority: Priority,
    /// Each fits on a page.
    pub hunks: Vec<Cow<'a, str>>,
    /// Hunks that fit on no page.
    pub too_large: usize,
    /// The hunks on the current page. `None` if the file is not on it at all.
    pub on_page: Option<Range<usize>>,
    pub was_listed: bool,
    /// The hunks on this page and those before it.
    pub shown: usize,
    title_size: usize,
    /// The line that a later page repeats above it, such as its commit.
    heading_size: usize,
}

pub struct Pages<'a> {
    pub files: Vec<PagedFile<'a>>,
    /// The bytes that a later page has for files.
    room: usize,
    /// The number of the current page.
    pub number: usize,
}

impl PagedFile<'_> {
    /// Whether a page of `room` bytes could show more of it.
    fn is_pending(&self, room: usize) -> bool {
        (!self.was_listed || self.shown < self.hunks.len()) && self.title_size + self.heading_size <= room
    }

    fn pending_size(&self) -> usize {
        self.hunks[self.shown..].iter().map(|hunk| hunk.len()).sum()
    }

    /// What it would cost to put its title on the current page.
    fn title_cost(&self, is_first_page: bool) -> usize {
        match (&self.on_page, is_first_page) {
            (Some(_), _) => 0,
            (None, true) => self.title_size,
            (None, false) => self.title_size + self.heading_size,
        }
    }

    /// Puts the rest of the file on the page if it fits in `room`, and gives the bytes used.
    fn take_whole(&mut self, room: usize, is_first_page: bool) -> usize {
        let fits = self.title_cost(is_first_page) + self.pending_size() <= room;
        if fits { self.take_hunks(room, is_first_page) } else { 0 }
    }

    /// Puts as many hunks on the page as fit in `room`, and gives the bytes used.
    fn take_hunks(&mut self, room: usize, is_first_page: bool) -> usize {
        let (start, mut used) = (self.shown, self.title_cost(is_first_page));
        while let Some(hunk) = self.hunks.get(self.shown).filter(|hunk| used + hunk.len() <= room) {
            used += hunk.len();
            self.shown += 1;
        }
        let is_only_a_title = self.hunks.is_empty() && !self.was_listed && used <= room;
        if self.shown == start && !is_only_a_title {
            return 0;
        }
        self.on_page.get_or_insert(start..start).end = self.shown;
        self.was_listed = true;
        used
    }
}

impl<'a> Pages<'a> {
    /// Deals the first page, which has `first_room` bytes. Each file comes with the size of its heading.
    pub fn new(files: &[(&'a FileDiff, usize)], first_room: usize, room: usize) -> Self {
        let crowded = crowded_folders(files.iter().map(|(diff, _)| *diff));
        let paged = |&(diff, heading_size): &(&'a FileDiff, usize)| {
            let path = &diff.header.path;
            let priority = match diff.header.status {
                '?' if crowded.iter().any(|folder| path.starts_with(folder)) => Priority::Bulk,
                '?' => Priority::of(path).max(Priority::Untracked),
                _ => Priority::of(path),
            };
            let title_size = diff.title().len() + MARK_ROOM;
            let largest = (room / 4 * 3).min(room.saturating_sub(title_size + heading_size));
            let pieces: Vec<_> = diff.hunks.iter().map(|hunk| split_hunk(hunk, largest)).collect();
            let too_large = diff.hunks_left_out + pieces.iter().filter(|pieces| pieces.is_empty()).count();
            let hunks = pieces.into_iter().flatten().collect();
            PagedFile {
                diff,
                priority,
                hunks,
                too_large,
                on_page: None,
                was_listed: false,
                shown: 0,
                title_size,
                heading_size,
            }
        };
        let mut pages = Self { files: files.iter().map(paged).collect(), room, number: 1 };
        let names = pages.list_names(first_room);
        pages.deal(first_room - names);
        pages
    }

    /// Whether a further page would show anything.
    pub fn has_next(&self) -> bool {
        self.files.iter().any(|file| file.is_pending(self.room))
    }

    pub fn turn(&mut self) {
        self.files.iter_mut().for_each(|file| file.on_page = None);
        self.number += 1;
        self.deal(self.room);
    }

    /// The first page names every file, unless that would crowd the patches out.
    fn list_names(&mut self, room: usize) -> usize {
        let mut files: Vec<_> = self.files.iter_mut().filter(|file| file.priority != Priority::Bulk).collect();
        files.sort_by_key(|file| file.priority);
        let names: usize = files.iter().map(|file| file.title_size).sum();
        let limit = if names <= room / 2 { names } else { room / 4 };
        let mut used = 0;
        for file in files {
            if used + file.title_size > limit {
                break;
            }
            used += file.title_size;
            (file.on_page, file.was_listed) = (Some(0..0), true);
        }
        used
    }

    fn deal(&mut self, mut room: usize) {
        let is_first_page = self.number == 1;
        let mut pending: Vec<_> = self.files.iter_mut().filter(|file| file.is_pending(self.room)).collect();
        pending.sort_by_cached_key(|file| (file.priority, file.pending_size()));
        let only_noise_is_left = pending.first().is_some_and(|file| file.priority >= Priority::Generated);
        // Noise fills only a later page, which the reader has asked for.
        let shows_noise = only_noise_is_left && !is_first_page;
        for group in pending.chunk_by_mut(|one, other| one.priority == other.priority) {
            match group[0].priority {
                Priority::Bulk if !shows_noise => {}
                Priority::Generated if !shows_noise => {
                    group.iter_mut().for_each(|file| room -= file.take_whole(room, is_first_page));
                }
                _ => room -= share(group, room, is_first_page),
            }
        }
    }
}

/// Shares `room` among files that are sorted from the smallest, and gives the bytes used. A file is
/// easier to read whole, so only a large one is split over pages.
fn share(files: &mut [&mut PagedFile], room: usize, is_first_page: bool) -> usize {
    let (mut left, count) = (room, files.len());
    // The smallest files get a quarter of the room, and any file gets what fits in an equal share.
    for (index, file) in files.iter_mut().enumerate() {
        let rest_of_quarter = (room / 4).saturating_sub(room - left);
        left -= file.take_whole(rest_of_quarter.max(left / (count - index)), is_first_page);
    }
    // Then come the files that were begun, and the largest, which are the heart of a change.
    files.sort_by_cached_key(|file| (file.shown == 0, Reverse(file.pending_size())));
    let half = left / 2;
    for file in files.iter_mut() {
        let may_split = file.pending_size() > half && left >= half / 2;
        left -= if may_split {
            file.take_hunks(half.min(left), is_first_page)
        } else {
            file.take_whole(left, is_first_page)
        };
    }
    // A file's next hunk may be larger than half.
    for file in files {
        if file.shown > 0 || left >= half {
            left -= file.take_hunks(left, is_first_page);
        }
    }
    room - left
}

/// The hunk whole if it is at most `largest` bytes, or else in pieces. None if one of its lines is too long.
fn split_hunk(hunk: &str, largest: usize) -> Vec<Cow<'_, str>> {
    if hunk.len() <= largest {
        return vec![hunk.into()];
    }
    // A secret that spans lines is only recognised whole.
    let hunk = redact(hunk);
    let mut lines = hunk.split_inclusive('\n');
    let header = lines.next().unwrap_or_default();
    let new_range = header.split(' ').find_map(|word| word.strip_prefix('+')).unwrap_or_default();
    let mut line_number: usize = new_range.split(',').next().and_then(|start| start.parse().ok()).unwrap_or(0);
    let (mut pieces, mut piece, mut has_lines) = (Vec::new(), header.to_owned(), false);
    for line in lines {
        if has_lines && piece.len() + line.len() > largest / 3 {
            pieces.push(std::mem::replace(&mut piece, format!("@@ continued at line {line_number} @@\n")));
        }
        piece += line;
        has_lines = true;
        line_number += usize::from(line.starts_with(['+', ' ']));
    }
    pieces.push(piece);
    if pieces.iter().any(|piece| piece.len() > largest) {
        Vec::new()
    } else {
        pieces.into_iter().map(Into::into).collect()
    }
}

/// The deepest folders that hold very many untracked files. The top of the repository is never one.
fn crowded_folders<'a>(files: impl Iterator<Item = &'a FileDiff>) -> Vec<&'a Path> {
    let mut counts = HashMap::new();
    for file in files.filter(|file| file.header.status == '?') {
        for folder in file.header.path.ancestors().skip(1).filter(|folder| !folder.as_os_str().is_empty()) {
            *counts.entry(folder).or_insert(0) += 1;
        }
    }
    let crowded: Vec<_> =
        counts.into_iter().filter(|(_, count)| *count > MANY_UNTRACKED).map(|(folder, _)| folder).collect();
    let is_deepest = |folder: &&Path| !crowded.iter().any(|other| other != folder && other.starts_with(folder));
    crowded.iter().copied().filter(is_deepest).collect()
}
