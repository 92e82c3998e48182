//! Merges what curbs wants into a file's text, in a way that can be undone exactly.

mod container;
mod hook_entries;
mod json;
mod keys;
mod lines;
mod text;

use anyhow::Result;
use curbs::encoding::body_start;
use serde::{Deserialize, Serialize};

pub use json::{List, Setting};
pub use keys::{IfSet, Key};
pub use text::SIGNATURE;

/// What a file should hold.
#[derive(Clone, Debug)]
pub enum Wanted {
    /// These items in the lists of a JSON file, and these settings.
    Json(Vec<List>, Vec<Setting>),
    /// This text and no other: the file is curbs' own.
    Whole(String),
    /// This part of a Markdown file that the user writes too, or none.
    Block(Option<String>),
    /// These keys in a TOML file, and no other of curbs'.
    Keys(Vec<Key>),
    /// These changes to a policy, besides those made before.
    Policy { orgs: Vec<String>, added: Vec<Key>, removed: Vec<&'static str> },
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
            Wanted::Json(lists, settings) => self.json.update(&mut text, lists, settings)?,
            Wanted::Whole(whole) => self.splices.set_whole(&mut text, whole)?,
            Wanted::Block(block) => text = lines::with_block(&text, block.as_deref()),
            Wanted::Keys(wanted) => {
                // Version 1 wrote its keys with no comment, so only the record knows them.
                self.splices
                    .undo(&mut text, |ours| wanted.iter().filter_map(Key::line).all(|line| line != ours.trim_end()));
                text = keys::keep_server_valid(&text, keys::set_only(&text, wanted)?)?;
            }
            Wanted::Policy { orgs, added, removed } => {
                orgs.iter().try_for_each(|org| self.splices.add_org(&mut text, org))?;
                text = keys::add(&keys::remove(&text, |name| removed.contains(&name)), added)?;
            }
        }
        Ok(text)
    }

    /// The text without what curbs added, or `None` if the file should go too.
    pub fn undo(mut self, text: &str) -> Result<Option<String>> {
        let mut text = text.to_owned();
        if self.json != json::Added::default() {
            self.json.update(&mut text, &[], &[])?;
        }
        text = keys::keep_server_valid(&text, keys::remove(&text, |_| true))?;
        text = lines::with_block(&text, None);
        self.splices.undo(&mut text, |_| true);
        Ok(Some(text).filter(|text| !(self.created && text.is_empty())))
    }

    /// Takes for curbs' own what it finds of `wanted` in a text, and says whether it found any.
    pub fn adopt(&mut self, text: &str, wanted: &Wanted) -> bool {
        self.created = match wanted {
            Wanted::Json(lists, settings) => {
                self.json.adopt(text, lists, settings).is_ok() && self.json != json::Added::default()
            }
            Wanted::Whole(_) => self.splices.adopt_whole(text),
            Wanted::Block(_) => lines::with_block(text, None) != text,
            Wanted::Keys(_) | Wanted::Policy { .. } => keys::remove(text, |_| true) != text,
        };
        self.created
    }

    /// Whether someone has changed text that curbs wrote, so that undoing leaves it behind.
    pub fn were_altered(&self, text: &str) -> bool {
        !self.splices.clone().undo(&mut text.to_owned(), |_| true)
    }
}

/// A JSON text without the last copy of `item` in the list at `keys`, or `None` if it has none.
pub fn without_item(text: &str, keys: &[String], item: &str) -> Option<String> {
    let list = container::Container::find(text, keys).ok()??;
    let index = list.values(text).iter().rposition(|value| value == item)?;
    let mut text = text.to_owned();
    list.remove(&mut text, &[index]);
    Some(text)
}

fn line_ending(text: &str) -> &'static str {
    if text.contains("\r\n") { "\r\n" } else { "\n" }
}

/// The white space that starts the line around `offset`.
fn indent_at(text: &str, offset: usize) -> &str {
    let line = &text[text[..offset].rfind('\n').map_or(0, |end| end + 1)..];
    &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
}
