//! Writes patches within the budget: all of them if they fit, and otherwise one page of them.

use std::ffi::OsString;
use std::path::Path;

use curbs::git::quoted;
use curbs::output::Page;
use curbs::output::words::{clip, count};

use super::FileDiff;
use super::pages::{PagedFile, Pages};
use crate::job::Job;
use crate::priority::Priority;

/// The most that the command for the rest may spend on naming files.
const MAX_NAMES: usize = 320;
/// The most that a notice spends on naming a folder.
const MAX_FOLDER: usize = 40;
/// Room kept for the words of the notice, and for a page's number.
const NOTICE_ROOM: usize = 120;

/// Some lines, such as a commit's message, and then files.
pub struct Section<'a> {
    pub lead: Vec<String>,
    pub files: &'a [FileDiff],
}

impl Section<'_> {
    fn lead_size(&self) -> usize {
        self.lead.iter().map(|line| line.len() + 1).sum()
    }

    /// The bytes that it takes without hunks.
    pub fn outline_size(&self) -> usize {
        self.lead_size() + self.files.iter().map(|file| file.title().len() + 1).sum::<usize>()
    }

    pub fn size(&self) -> usize {
        self.outline_size() + self.files.iter().map(FileDiff::hunk_bytes).sum::<usize>()
    }

    /// What a later page repeats of the lead.
    fn heading(&self) -> &[String] {
        &self.lead[..self.lead.len().min(1)]
    }
}

/// Gives the command that shows some files whole.
type CommandFor<'a> = &'a dyn Fn(&[&Path]) -> String;

/// Writes the page of `sections` that the job asks for. `command_for` serves for hunks that fit on
/// no page; without it, a notice repeats this command with no budget.
pub fn lay_out(job: &Job, page: &mut Page, sections: &[Section], command_for: Option<CommandFor>) {
    let wanted = job.page();
    let files: Vec<_> = sections
        .iter()
        .flat_map(|section| {
            let heading_size = section.heading().iter().map(|line| line.len() + 1).sum::<usize>();
            section.files.iter().map(move |file| (file, heading_size))
        })
        .collect();
    let all_fit = sections.iter().map(Section::size).sum::<usize>() <= page.room()
        && files.iter().all(|(file, _)| file.hunks_left_out == 0);
    if all_fit && wanted > 1 {
        return page.line(no_such_page(wanted, 1));
    }
    if all_fit {
        return write_whole(page, sections);
    }

    let names_room = MAX_NAMES.min(page.room() / 8);
    let room = page.room().saturating_sub(NOTICE_ROOM + names_room);
    let leads: usize = sections.iter().map(Section::lead_size).sum();
    if leads > page.room() {
        return write_leads_that_fit(page, sections, files.len());
    }
    let mut pages = Pages::new(&files, room.saturating_sub(leads), room);
    while pages.number < wanted && pages.has_next() {
        pages.turn();
    }
    if pages.number < wanted {
        return page.line(no_such_page(wanted, pages.number));
    }
    write_page(page, sections, &pages);

    let is_unfinished = |file: &&PagedFile| !file.was_listed || hunks_left(file) > 0;
    let unfinished: Vec<_> = pages.files.iter().filter(is_unfinished).collect();
    if unfinished.is_empty() {
        return;
    }
    let command = if pages.has_next() {
        job.page_command(wanted + 1)
    } else {
        let named = command_for.zip(paths_within(&unfinished, names_room));
        named.map_or_else(|| page.whole().to_owned(), |(command_for, paths)| command_for(&paths))
    };
    page.cut(describe(&unfinished), command);
}

fn no_such_page(wanted: usize, last: usize) -> String {
    format!("there is no page {wanted}: this answer has {}", count(last, "page"))
}

fn write_whole(page: &mut Page, sections: &[Section]) {
    for section in sections {
        section.lead.iter().for_each(|line| page.line(line));
        section.files.iter().for_each(|file| page.line(format!("{}\n{}", file.title(), file.hunks.concat())));
    }
}

fn write_leads_that_fit(page: &mut Page, sections: &[Section], files: usize) {
    let mut lines = sections.iter().flat_map(|section| &section.lead).peekable();
    // The first line is the verdict, which outlives any budget.
    lines.next().into_iter().for_each(|line| page.line(line));
    while lines.next_if(|line| page.try_line(line)).is_some() {}
    let left = [(lines.count(), "line"), (files, "file")].into_iter().filter(|(number, _)| *number > 0);
    let left: Vec<_> = left.map(|(number, noun)| count(number, noun)).collect();
    if !left.is_empty() {
        let whole = page.whole().to_owned();
        page.cut(left.join(" and "), whole);
    }
}

fn write_page(page: &mut Page, sections: &[Section], pages: &Pages) {
    if pages.number > 1 {
        page.line(format!("page {}", pages.number));
    }
    let mut files = pages.files.iter();
    for section in sections {
        let blocks: Vec<_> = files.by_ref().take(section.files.len()).filter_map(block).collect();
        let lead = match pages.number {
            1 => &section.lead,
            _ if blocks.is_empty() => continue,
            _ => section.heading(),
        };
        lead.iter().chain(&blocks).for_each(|text| page.line(text));
    }
}

/// A file's title and its hunks on the current page, if it is on that page.
fn block(file: &PagedFile) -> Option<String> {
    let (range, all) = (file.on_page.clone()?, file.hunks.len() + file.too_large);
    let mark = match range.len() {
        shown if shown == all => String::new(),
        0 => " [not shown]".to_owned(),
        shown if range.start == 0 => format!(" [{shown} of {all} hunks]"),
        1 => format!(" [hunk {} of {all}]", range.end),
        _ => format!(" [hunks {}-{} of {all}]", range.start + 1, range.end),
    };
    Some(format!("{}{mark}\n{}", file.diff.title(), file.hunks[range].concat()))
}

fn hunks_left(file: &PagedFile) -> usize {
    file.hunks.len() - file.shown + file.too_large
}

/// `412 hunks in 403 files (2 generated, 400 unlisted under site/)`
fn describe(files: &[&PagedFile]) -> String {
    let generated = files.iter().filter(|file| file.priority == Priority::Generated).count();
    let unlisted: Vec<_> = files.iter().filter(|file| !file.was_listed).map(|file| &file.diff.header.path).collect();
    let mut details = Vec::from_iter((generated > 0).then(|| format!("{generated} generated")));
    if let Some(first) = unlisted.first() {
        let shared = first.ancestors().skip(1).find(|folder| unlisted.iter().all(|path| path.starts_with(folder)));
        let shared = shared.filter(|folder| !folder.as_os_str().is_empty());
        let place = shared.map(|folder| format!(" under {}/", clip(&quoted(folder), MAX_FOLDER))).unwrap_or_default();
        details.push(format!("{} unlisted{place}", unlisted.len()));
    }
    let details = if details.is_empty() { String::new() } else { format!(" ({})", details.join(", ")) };
    let hunks = files.iter().map(|file| hunks_left(file)).sum();
    format!("{} in {}{details}", count(hunks, "hunk"), count(files.len(), "file"))
}

/// The files' paths, if a command can name them all in `room` bytes.
fn paths_within<'a>(files: &[&'a PagedFile], room: usize) -> Option<Vec<&'a Path>> {
    let mut paths: Vec<_> = files.iter().flat_map(|file| file.diff.paths()).map(|path| path.as_path()).collect();
    paths.sort();
    paths.dedup();
    let names: OsString = paths.iter().map(|path| path.as_os_str()).collect();
    let is_printable = names.to_str().is_some_and(|names| !names.contains(char::is_control));
    (is_printable && names.len() + 3 * paths.len() <= room).then_some(paths)
}
