//! `pr diff`: file by file, so that secret files are withheld and a cut falls between files.

use anyhow::Result;
use curbs::Exit;
use curbs::output::{Colour, Page, Report, sanitize, words};
use serde::Serialize;

use crate::secrets::{Secrets, WITHHELD};
use crate::{Job, answer};

const FILE_START: &str = "diff --git ";

/// One file's changes, or the text between such, like a commit's message.
#[derive(Serialize)]
pub struct Section {
    path: Option<String>,
    added: usize,
    removed: usize,
    pub text: String,
}

/// Splits any text at the lines that start a file's changes or a commit, and takes out its secrets.
pub fn sections(text: &str, secrets: &mut Secrets) -> Vec<Section> {
    let mut starts = vec![0];
    let mut offset = 0;
    for line in text.split_inclusive('\n') {
        let starts_commit = line.starts_with("From ") && line.trim_end().ends_with("Mon Sep 17 00:00:00 2001");
        if offset > 0 && (line.starts_with(FILE_START) || starts_commit) {
            starts.push(offset);
        }
        offset += line.len();
    }
    starts.push(text.len());
    let pieces = starts.windows(2).map(|ends| &text[ends[0]..ends[1]]);
    pieces.filter(|piece| !piece.is_empty()).map(|piece| section(piece, secrets)).collect()
}

fn section(text: &str, secrets: &mut Secrets) -> Section {
    let header = text.lines().next().unwrap_or_default();
    let readings = header.strip_prefix(FILE_START).map(paths_in).unwrap_or_default();
    let hunks = || text.lines().skip_while(|line| !line.starts_with("@@")).filter(|line| *line != "-- ");
    let (added, removed) =
        (hunks().filter(|line| line.starts_with('+')).count(), hunks().filter(|line| line.starts_with('-')).count());
    hunks().for_each(crate::secrets::presume_key);
    let is_secret = readings.iter().any(|(old, new)| secrets.withholds(old) || secrets.withholds(new));
    let likeliest = readings.iter().find(|(old, new)| old == new).or(readings.first());
    let text = if is_secret { &format!("{header}\n{WITHHELD}\n") } else { text };
    Section { path: likeliest.map(|(_, new)| new.clone()), added, removed, text: sanitize(text).into_owned() }
}

/// Each way to read `a/OLD b/NEW`. There are several if a name holds ` b/`.
fn paths_in(names: &str) -> Vec<(String, String)> {
    let splits = names.match_indices(" b/").chain(names.match_indices(" \"b/"));
    splits.map(|(at, _)| (unquote(&names[..at]), unquote(&names[at + 1..]))).collect()
}

/// Undoes git's quoting of unusual names, and drops the leading `a/` or `b/`.
fn unquote(name: &str) -> String {
    let mut rest = name.trim_matches('"').get(2..).unwrap_or_default().as_bytes();
    let mut bytes = Vec::new();
    while let Some(&byte) = rest.split_off_first() {
        let octal = rest.get(..3).and_then(|digits| u8::from_str_radix(str::from_utf8(digits).ok()?, 8).ok());
        match (byte, octal) {
            (b'\\', Some(value)) => {
                bytes.push(value);
                rest = &rest[3..];
            }
            (b'\\', None) => bytes.extend(rest.split_off_first()),
            _ => bytes.push(byte),
        }
    }
    String::from_utf8_lossy(&bytes).into_owned()
}

pub fn deliver(job: &Job, printed: &str, paths: &[String]) -> Result<Exit> {
    let mut secrets = Secrets::new(job.policy);
    let mut files = sections(printed, &mut secrets);
    let is_chosen =
        |path: &str| paths.iter().any(|chosen| chosen == "." || std::path::Path::new(path).starts_with(chosen));
    files.retain(|section| paths.is_empty() || section.path.as_deref().is_some_and(is_chosen));
    let (only_names, only_counts) = (job.request.has("--name-only"), job.request.has("--stat"));
    if only_names || only_counts {
        files.retain(|section| section.path.is_some());
        for file in &mut files {
            let counts = if only_names { String::new() } else { format!(" +{} -{}", file.added, file.removed) };
            file.text = format!("{}{counts}\n", words::one_line(file.path.as_deref().unwrap_or_default(), usize::MAX));
        }
    }
    let mut rerun = words::arguments_without_budget();
    rerun.truncate(rerun.iter().position(|word| word == "--").unwrap_or(rerun.len()));
    answer::deliver(job, &Diff { files, has_paths: !paths.is_empty(), is_listing: only_names || only_counts, rerun })
}

#[derive(Serialize)]
struct Diff {
    files: Vec<Section>,
    #[serde(skip)]
    has_paths: bool,
    #[serde(skip)]
    is_listing: bool,
    /// This command, up to its paths.
    #[serde(skip)]
    rerun: Vec<String>,
}

impl Report for Diff {
    fn render(&self, page: &mut Page) {
        const NAMED: usize = 8;
        if self.files.is_empty() {
            return page.line(if self.has_paths {
                "the pull request changes nothing at those paths"
            } else {
                "the pull request changes nothing"
            });
        }
        if self.is_listing {
            page.list("files", self.files.iter().map(|file| &file.text));
            return;
        }
        // The notice names files, and needs more room than the page keeps for one.
        let whole: usize = self.files.iter().map(|file| file.text.len()).sum();
        let kept_for_notice = if whole > page.room() { 1000 } else { 0 };
        let mut left = Vec::new();
        for file in &self.files {
            if file.text.len() + kept_for_notice > page.room() || !page.try_line(&file.text) {
                left.push(file);
            }
        }
        // Where no file fits whole, the start of the first is better than nothing.
        if left.len() == self.files.len() {
            page.line(&left.remove(0).text);
        }
        let names: Vec<_> = left.iter().filter_map(|file| file.path.clone()).collect();
        if names.len() == left.len() && (1..=NAMED).contains(&names.len()) {
            let command = words::command([&self.rerun[..], &["--".to_owned()], &names].concat());
            page.cut(format!("{} of {} files", left.len(), self.files.len()), command);
        } else if !left.is_empty() {
            let whole = page.whole().to_owned();
            page.cut(format!("{} of {} files", left.len(), self.files.len()), whole);
            page.notice("--stat lists the files, and `-- PATH` shows one");
        }
    }

    fn colour(&self, line: &str) -> Option<Colour> {
        Colour::of_diff_line(line).filter(|_| !self.is_listing)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_reading_of_a_header_is_found() {
        let pair = |old: &str, new: &str| (old.to_owned(), new.to_owned());
        assert_eq!(paths_in("a/x y b/z"), [pair("x y", "z")]);
        assert_eq!(paths_in(r#""a/\303\251/.env" "b/\"q""#), [pair("é/.env", "\"q")]);
        assert!(paths_in("a/c b/.env b/c b/.env").contains(&pair("c b/.env", "c b/.env")));
    }
}
