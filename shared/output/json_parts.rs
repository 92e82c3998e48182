//! Prints a JSON object whose long lists arrive in parts.
//!
//! A parsed value takes many times the memory of its text, so each part is sanitized and turned
//! into text as it comes. The result is what printing the whole value with no budget would give.

use std::collections::HashMap;

use anyhow::Result;
use serde_json::{Map, Value};

use super::{json, streams};

pub struct JsonParts {
    indented: bool,
    /// The items of each top-level list, as one text for each part.
    lists: HashMap<String, Vec<String>>,
}

impl JsonParts {
    /// `indented` gives the form of [`Output::print_indented`](super::Output::print_indented), and
    /// otherwise it is that of `--json`.
    pub fn new(indented: bool) -> Self {
        Self { indented, lists: HashMap::new() }
    }

    /// Takes the items out of the top-level lists of `part`.
    pub fn take_items(&mut self, part: &mut Value) -> Result<()> {
        for (key, field) in part.as_object_mut().into_iter().flatten() {
            if let Some(items) = field.as_array_mut().filter(|items| !items.is_empty()) {
                // Inside two lists, the items get the indent that they have in the whole.
                let text = self.inside(&Value::Array(vec![std::mem::take(items).into()]), 2)?;
                self.lists.entry(key.clone()).or_default().push(text);
            }
        }
        Ok(())
    }

    /// Prints `rest`, with the items that were taken in place of its empty lists.
    pub fn print(&self, rest: &Map<String, Value>) -> Result<()> {
        let (line_end, list_end) = if self.indented { ("\n", "\n    ]") } else { ("", "]") };
        let write = |text: &str| streams::out(text.as_bytes()).map(drop);
        write("{")?;
        for (at, (key, field)) in rest.iter().enumerate() {
            let member = self.inside(&[(key.clone(), field.clone())].into_iter().collect(), 1)?;
            write(&format!("{}{line_end}", if at == 0 { "" } else { "," }))?;
            let Some(parts) = self.lists.get(key) else {
                write(&member)?;
                continue;
            };
            write(member.trim_end_matches(']'))?;
            for (at, part) in parts.iter().enumerate() {
                write(&format!("{}{line_end}", if at == 0 { "" } else { "," }))?;
                write(part)?;
            }
            write(list_end)?;
        }
        write(&format!("{}}}\n", if rest.is_empty() { "" } else { line_end }))
    }

    /// The text of `value`, without its outermost `depth` pairs of brackets.
    fn inside(&self, value: &Value, depth: usize) -> Result<String> {
        let whole = if self.indented { json::indented(value)? } else { json::unindented(value)? };
        let mut text = whole.trim_end();
        for _ in 0..depth {
            let bracketed = text.trim_start();
            text = bracketed[1..bracketed.len() - 1].trim_start_matches('\n').trim_end();
        }
        Ok(text.to_owned())
    }
}
