//! Merges what curbs wants into a file's text, in a way that can be undone exactly.

mod container;
mod json;
mod text;

use anyhow::Result;
use curbs::encoding::body_start;
use serde::{Deserialize, Serialize};

pub use json::List;
pub use text::SIGNATURE;

/// What a file should hold.
#[derive(Clone, Debug)]
pub enum Wanted {
    /// These items, in the lists of a JSON file.
    Lists(Vec<List>),
    /// This text and no other: the file is curbs' own.
    Whole(String),
    /// These `key = value` lines, at the top level of a TOML file.
    Keys(Vec<String>),
    /// These entries in a policy's `orgs`, besides those added before.
    Orgs(Vec<String>),
}

/// All that curbs has done to one file.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Edits {
    /// The file did not exist.
    created: bool,
    json: json::Added,
    splices: text::Splices,
}

impl Edits {
    /// The text with `wanted` in it. `None` is a file that does not exist.
    pub fn apply(&mut self, before: Option<&str>, wanted: &Wanted) -> Result<String> {
        if before.is_none() {
            *self = Self { created: true, ..Self::default() };
        }
        let mut text = before.unwrap_or_default().to_owned();
        match wanted {
            Wanted::Lists(lists) => self.json.update(&mut text, lists)?,
            Wanted::Whole(whole) => self.splices.set_whole(&mut text, whole)?,
            Wanted::Keys(lines) => self.splices.set_keys(&mut text, lines)?,
            Wanted::Orgs(orgs) => orgs.iter().try_for_each(|org| self.splices.add_org(&mut text, org))?,
        }
        Ok(text)
    }

    /// The text without what curbs added, or `None` if the file should go too.
    pub fn undo(mut self, text: &str) -> Result<Option<String>> {
        let mut text = text.to_owned();
        if self.json != json::Added::default() {
            self.json.update(&mut text, &[])?;
        }
        self.splices.undo(&mut text, |_| true);
        Ok(Some(text).filter(|text| !(self.created && text.is_empty())))
    }

    /// Whether someone has changed text that curbs wrote, so that undoing leaves it behind.
    pub fn were_altered(&self, text: &str) -> bool {
        !self.splices.clone().undo(&mut text.to_owned(), |_| true)
    }
}

fn line_ending(text: &str) -> &'static str {
    if text.contains("\r\n") { "\r\n" } else { "\n" }
}

/// The white space that starts the line around `offset`.
fn indent_at(text: &str, offset: usize) -> &str {
    let line = &text[text[..offset].rfind('\n').map_or(0, |end| end + 1)..];
    &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
}
