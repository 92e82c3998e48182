//! The notes file: a Markdown list that people edit too. Everything else in it is left as it is.

use std::ops::Range;
use std::os::unix::fs::MetadataExt;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use curbs::output::sanitize;
use curbs::policy::Project;
use curbs::{Error, encoding, files};
use jiff::civil::Date;
use ring::digest::{SHA256, digest};
use serde::Serialize;

use super::markdown;

pub const NAME: &str = "AGENT-NOTES.md";
const HEADING: &str = "# Agent notes\n\nOne dated fact to a line. Edit freely, or use `curbs note`.\n\n";
/// Far above the size that `add` allows, so that an overgrown file can still be pruned.
const MAX_READ: u64 = 1 << 20;

#[derive(Clone, Serialize)]
pub struct Note {
    /// Made from the text, so it holds while other notes come and go, and equal notes share it.
    pub id: String,
    pub date: Option<Date>,
    pub text: String,
    #[serde(skip)]
    span: Range<usize>,
}

impl Note {
    pub fn new(date: Option<Date>, text: &str) -> Self {
        let text = sanitize(text).split_whitespace().collect::<Vec<_>>().join(" ");
        let id = hex::encode(&digest(&SHA256, text.to_lowercase().trim_end_matches('.').as_bytes()).as_ref()[..3]);
        Self { id, date, text, span: 0..0 }
    }

    pub fn dated(&self) -> String {
        self.date.map_or("undated".into(), |date| date.to_string())
    }

    fn parse(item: &str, span: Range<usize>) -> Self {
        let dated = item.split_at_checked(10).and_then(|(date, rest)| Some((date.parse().ok()?, rest)));
        let (date, text) =
            dated.map_or((None, item), |(date, rest)| (Some(date), rest.strip_prefix(':').unwrap_or(rest)));
        Self { span, ..Self::new(date, &markdown::unescape(text)) }
    }
}

pub struct NotesFile {
    path: PathBuf,
    text: String,
}

impl NotesFile {
    pub fn read(project: &Project) -> Result<Self> {
        let path = project.root().join(NAME);
        let linked =
            path.symlink_metadata().is_ok_and(|file| file.is_symlink() || (file.is_file() && file.nlink() > 1));
        ensure!(!linked, Error::refused(format!("{NAME} is a link")).hint("make it a plain file"));
        Ok(Self { text: files::read_text(&path, MAX_READ)?.unwrap_or_default(), path })
    }

    pub fn size(&self) -> usize {
        self.text.len()
    }

    /// Each list item, with the indented lines that continue it.
    pub fn notes(&self) -> Vec<Note> {
        let mut items: Vec<(String, Range<usize>)> = Vec::new();
        let body = encoding::without_mark(&self.text);
        let mut start = self.text.len() - body.len();
        for line in markdown::lines(body) {
            let end = start + line.len();
            match (list_item(line), items.last_mut()) {
                (Some(item), _) => items.push((item.to_owned(), start..end)),
                (None, Some((item, span))) if span.end == start && line.starts_with([' ', '\t']) => {
                    *item += line;
                    span.end = end;
                }
                _ => {}
            }
            start = end;
        }
        items.into_iter().map(|(item, span)| Note::parse(&item, span)).filter(|note| !note.text.is_empty()).collect()
    }

    pub fn append(&mut self, note: &Note) {
        let newline = ["\r\n", "\n", "\r"].into_iter().find(|end| self.text.contains(end)).unwrap_or("\n");
        if self.text.is_empty() {
            self.text += HEADING;
        } else if !self.text.ends_with(['\n', '\r']) {
            self.text += newline;
        }
        self.text += &format!("- {}: {}{newline}", note.dated(), markdown::escape(&note.text));
    }

    /// `note` is one of [`notes`](Self::notes), with no change to the file since.
    pub fn remove(&mut self, note: &Note) {
        self.text.replace_range(note.span.clone(), "");
    }

    pub fn save(&self) -> Result<()> {
        files::replace_entry(&self.path, self.text.as_bytes())
    }
}

fn list_item(line: &str) -> Option<&str> {
    let (marker, item) = line.trim_start().split_once(char::is_whitespace)?;
    let numbered = marker.strip_suffix(['.', ')']).is_some_and(|number| number.parse::<u32>().is_ok());
    (numbered || matches!(marker, "-" | "*" | "+")).then(|| item.trim_start())
}
