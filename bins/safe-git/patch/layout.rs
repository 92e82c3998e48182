//! Fits patches to the budget: first every file's name, then whole files, then hunks, with
//! lockfiles and generated files last.

use std::ffi::OsString;
use std::path::Path;

use curbs::output::Page;
use curbs::output::words::count;
use curbs::policy::git::lists::is_generated;

use super::FileDiff;

/// Room kept for the mark on a file that is not shown whole.
const MARK_ROOM: usize = 24;
/// The most that the command for the rest may spend on naming files.
const MAX_NAMES: usize = 320;
/// Room kept for the words of the notices.
const NOTICE_ROOM: usize = 120;

/// Some lines, such as a commit's message, and then files.
pub struct Section<'a> {
    pub lead: Vec<String>,
    pub files: &'a [FileDiff],
}

impl Section<'_> {
    /// The bytes that it takes without hunks.
    pub fn outline_size(&self) -> usize {
        self.lead
            .iter()
            .map(String::len)
            .chain(self.files.iter().map(|file| file.title().len()))
            .map(|size| size + 1)
            .sum()
    }

    pub fn size(&self) -> usize {
        self.outline_size() + self.files.iter().map(FileDiff::hunk_bytes).sum::<usize>()
    }
}

/// Gives the command that shows some files whole.
type CommandFor<'a> = &'a dyn Fn(&[&Path]) -> String;

/// Writes the sections. Without `command_for`, or for many files, a notice repeats this command
/// with no budget.
pub fn lay_out(page: &mut Page, sections: &[Section], command_for: Option<CommandFor>) {
    let files: Vec<_> = sections.iter().flat_map(|section| section.files).collect();
    let all_fit = sections.iter().map(Section::size).sum::<usize>() <= page.room()
        && files.iter().all(|file| file.hunks_left_out == 0);
    let reserved = if all_fit { 0 } else { NOTICE_ROOM + MAX_NAMES.min(page.room() / 8) };
    let outline = sections.iter().map(Section::outline_size).sum::<usize>();
    let shown = if all_fit {
        files.iter().map(|file| file.hunks.len()).collect()
    } else {
        choose_hunks(&files, page.room().saturating_sub(outline + reserved + files.len() * MARK_ROOM))
    };

    let mut shown_of = shown.iter();
    let mut blocks = Vec::new();
    for section in sections {
        blocks.extend(section.lead.iter().map(|line| (line.clone(), false)));
        blocks.extend(section.files.iter().zip(&mut shown_of).map(|(file, &hunks)| (block(file, hunks), true)));
    }
    // The first line is the verdict, which outlives any budget.
    let written = blocks.iter().enumerate().take_while(|(index, (text, _))| {
        if *index == 0 {
            page.line(text);
        }
        *index == 0 || page.try_line(text)
    });
    let written = written.count();
    let unlisted = blocks[written..].iter().filter(|(_, is_file)| *is_file).count();
    let whole = page.whole().to_owned();
    if written < blocks.len() {
        let lines = blocks.len() - written - unlisted;
        let lost = [
            (lines > 0).then(|| count(lines, "line")),
            (unlisted > 0).then(|| format!("the names of {unlisted} of {}", count(files.len(), "file"))),
        ];
        let patches = if files.is_empty() { "" } else { " and the patches" };
        return page.cut(lost.into_iter().flatten().collect::<Vec<_>>().join(", ") + patches, whole);
    }

    let partial: Vec<_> = files.iter().zip(&shown).filter(|(file, shown)| **shown < all_hunks(file)).collect();
    if !partial.is_empty() {
        let hunks = partial.iter().map(|(file, shown)| all_hunks(file) - **shown).sum();
        let mut paths: Vec<_> = partial.iter().flat_map(|(file, _)| file.paths()).map(|path| path.as_path()).collect();
        paths.sort();
        paths.dedup();
        let names = paths.iter().map(|path| path.as_os_str()).collect::<OsString>();
        let can_name = names.len() + 3 * paths.len() + NOTICE_ROOM <= reserved
            && names.to_str().is_some_and(|names| !names.contains(char::is_control));
        let generated = partial.iter().filter(|(file, _)| is_generated(&file.header.path)).count();
        let which = if generated > 0 { format!(" ({generated} generated)") } else { String::new() };
        let how_much = format!("{} in {}{which}", count(hunks, "hunk"), count(partial.len(), "file"));
        page.cut(how_much, command_for.filter(|_| can_name).map_or(whole, |command_for| command_for(&paths)));
    }
}

fn all_hunks(file: &FileDiff) -> usize {
    file.hunks.len() + file.hunks_left_out
}

/// How many of each file's hunks to show in `room` bytes.
fn choose_hunks(files: &[&FileDiff], mut room: usize) -> Vec<usize> {
    let mut shown = vec![0; files.len()];
    let has_hunks = (0..files.len()).filter(|&index| !files[index].hunks.is_empty());
    let (generated, written): (Vec<_>, Vec<_>) = has_hunks.partition(|&index| is_generated(&files[index].header.path));
    for (indexes, only_whole) in [(&written, true), (&written, false), (&generated, true)] {
        for &index in indexes {
            let file = files[index];
            if only_whole && (file.hunks_left_out > 0 || file.hunk_bytes() > room) {
                continue;
            }
            while let Some(hunk) = file.hunks.get(shown[index]).filter(|hunk| hunk.len() <= room) {
                room -= hunk.len();
                shown[index] += 1;
            }
        }
    }
    shown
}

fn block(file: &FileDiff, hunks: usize) -> String {
    let mark = match (hunks, all_hunks(file)) {
        (shown, all) if shown == all => String::new(),
        (0, _) => " [not shown]".to_owned(),
        (shown, all) => format!(" [{shown} of {all} hunks]"),
    };
    format!("{}{mark}\n{}", file.title(), file.hunks[..hunks].concat())
}
