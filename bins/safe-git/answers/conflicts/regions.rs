//! Reads the regions between conflict markers, with their base and the lines around them.

use std::ffi::OsString;
use std::path::Path;

use anyhow::Result;
use curbs::git::{Entry, stdout_of};
use curbs::output::Redactor;
use curbs::redaction::FileSecrets;
use git2::{MergeFileInput, MergeFileOptions};
use serde::Serialize;

use crate::job::Job;
use crate::text::visible_text;

const MARKER_SIZE: usize = 7;
const CONTEXT_LINES: usize = 3;

#[derive(Default, Serialize)]
pub struct Region {
    /// The lines of its first and last markers in the working tree.
    first_line: usize,
    last_line: usize,
    ours: String,
    /// `None` when the region was edited, so that its base cannot be found.
    base: Option<String>,
    /// The base also covers lines next to the region, which both sides changed alike.
    base_is_wider: bool,
    theirs: String,
    /// The lines just outside its markers.
    before: String,
    after: String,
}

impl Region {
    pub fn text(&self) -> String {
        let wider = if self.base_is_wider { ", with nearby lines that merged cleanly" } else { "" };
        let base = self.base.as_ref().map_or("||| base unknown\n".into(), |base| format!("||| base{wider}\n{base}"));
        let context =
            |title: &str, lines: &str| if lines.is_empty() { String::new() } else { format!("{title}\n{lines}") };
        let (before, after) = (context("--- before", &self.before), context("--- after", &self.after));
        let Self { first_line, last_line, ours, theirs, .. } = self;
        format!("{before}<<< ours, lines {first_line}-{last_line}\n{ours}{base}>>> theirs\n{theirs}{after}")
    }
}

/// The regions of `text`, which is a version of the file `entry`.
pub fn read(job: &Job, entry: &Entry, text: &[u8]) -> Result<Vec<Region>> {
    FileSecrets::of(text.to_vec()).learn();
    let mut regions = parse_regions(text);
    // Once a file is added, the index no longer has the base.
    if entry.is_conflicted() && regions.iter().any(|region| region.base.is_none()) {
        add_bases(&mut regions, &remerge(job, entry)?);
    }
    // The lines around a region may be the middle of a key, which only the whole file shows.
    add_context(&mut regions, &Redactor::default().bytes(text));
    Ok(regions)
}

/// A file as the index has it: stage 0 when it is merged, and otherwise 1 for the base, 2 for ours and 3 for theirs.
pub fn staged(job: &Job, stage: u8, path: &Path) -> Result<Vec<u8>> {
    let name: OsString = [format!(":{stage}:").as_ref(), path.as_os_str()].into_iter().collect();
    stdout_of(job.repo.git(["cat-file", "blob"]).args([name]).capture()?)
}

/// No line is given twice, and none that lies in another region.
fn add_context(regions: &mut [Region], text: &[u8]) {
    let lines: Vec<_> = text.split_inclusive(|byte| *byte == b'\n').collect();
    let join = |start: usize, end: usize| visible_text(&lines.get(start..end).unwrap_or_default().concat());
    let next_starts: Vec<_> = regions.iter().skip(1).map(|region| region.first_line - 1).chain([lines.len()]).collect();
    let mut shown_until = 0;
    for (region, next_start) in regions.iter_mut().zip(next_starts) {
        let start = region.first_line - 1;
        region.before = join(start.saturating_sub(CONTEXT_LINES).max(shown_until), start);
        shown_until = (region.last_line + CONTEXT_LINES).min(next_start);
        region.after = join(region.last_line, shown_until);
    }
}

/// The regions that merging the index's three stages gives, this time with their base.
fn remerge(job: &Job, entry: &Entry) -> Result<Vec<Region>> {
    let base = if entry.xy == "AA" { Vec::new() } else { staged(job, 1, &entry.path)? };
    let texts = [base, staged(job, 2, &entry.path)?, staged(job, 3, &entry.path)?];
    texts.iter().for_each(|text| FileSecrets::of(text.clone()).learn());
    let [base, ours, theirs] = texts.each_ref().map(|text| {
        let mut input = MergeFileInput::new();
        input.content(text);
        input
    });
    Ok(parse_regions(
        git2::merge_file(&base, &ours, &theirs, Some(MergeFileOptions::new().style_diff3(true)))?.content(),
    ))
}

/// Git's plain style trims what both sides share and joins close regions, so one of its regions
/// may lie within one of these, or span several.
fn add_bases(regions: &mut [Region], with_base: &[Region]) {
    let holds =
        |outer: &Region, inner: &Region| outer.ours.contains(&inner.ours) && outer.theirs.contains(&inner.theirs);
    let mut rest = with_base;
    for region in regions.iter_mut().filter(|region| region.base.is_none()) {
        let Some(first) = rest.iter().position(|other| holds(other, region) || holds(region, other)) else { continue };
        rest = &rest[first..];
        if rest[0].ours.len() > region.ours.len() && holds(&rest[0], region) {
            region.base.clone_from(&rest[0].base);
            region.base_is_wider = true;
            continue;
        }
        // Between joined regions stand lines that neither side changed.
        let (mut base, mut ours, mut theirs) = (String::new(), &*region.ours, &*region.theirs);
        while let Some(next) = rest.first() {
            let fits = |at: &usize| {
                ours.get(..*at) == theirs.get(..*at)
                    && ours.get(*at..).is_some_and(|end| end.starts_with(&next.ours))
                    && theirs[*at..].starts_with(&next.theirs)
            };
            let Some(at) =
                (0..=ours.len().min(theirs.len())).filter(|at| *at == 0 || ours.as_bytes()[at - 1] == b'\n').find(fits)
            else {
                break;
            };
            base.extend([&ours[..at], next.base.as_deref().unwrap_or_default()]);
            (ours, theirs, rest) = (&ours[at + next.ours.len()..], &theirs[at + next.theirs.len()..], &rest[1..]);
        }
        region.base = match rest.first() {
            _ if ours.is_empty() && theirs.is_empty() => Some(base),
            next => next.filter(|next| holds(next, region)).and_then(|next| next.base.clone()),
        };
    }
}

fn parse_regions(text: &[u8]) -> Vec<Region> {
    let (mut regions, mut open) = (Vec::new(), None::<(Region, u8, usize)>);
    for (index, line) in text.split_inclusive(|byte| *byte == b'\n').enumerate() {
        let size = line.iter().take_while(|byte| **byte == line[0]).count();
        let is_marker = size >= MARKER_SIZE && line.get(size).is_none_or(u8::is_ascii_whitespace);
        let Some((region, part, marker_size)) = &mut open else {
            open = (is_marker && line[0] == b'<')
                .then(|| (Region { first_line: index + 1, ..Region::default() }, b'<', size));
            continue;
        };
        match (*part, line[0], is_marker && size == *marker_size) {
            (b'<', b'|', true) => (*part, region.base) = (b'|', Some(String::new())),
            (b'<' | b'|', b'=', true) => *part = b'=',
            (b'=', b'>', true) => {
                regions.extend(open.take().map(|(region, ..)| Region { last_line: index + 1, ..region }))
            }
            (b'<', ..) => region.ours += &visible_text(line),
            (b'|', ..) => *region.base.get_or_insert_default() += &visible_text(line),
            _ => region.theirs += &visible_text(line),
        }
    }
    regions
}
