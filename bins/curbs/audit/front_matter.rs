//! The YAML front matter of a Markdown file: a skill, a subagent, an instruction file or a note.

use std::collections::HashMap;

use serde_json::{Map, Value};
use serde_saphyr::DuplicateKeyPolicy;

const FENCE: &str = "---";

/// The fields of a document's front matter as plain text, and its body. A list becomes its items,
/// and a table its `key: value` pairs, with spaces between them.
pub fn front_matter(text: &str) -> (HashMap<String, String>, &str) {
    let Some((head, body)) = text.strip_prefix(FENCE).and_then(|rest| rest.split_once("\n---")) else {
        return (HashMap::new(), text);
    };
    // An agent may still use front matter that is not valid YAML, such as `description: Use when: x`.
    // So one such field must not hide the others.
    let fields = parse(head).unwrap_or_else(|| top_level_entries(head).iter().flat_map(|it| read_entry(it)).collect());
    let fields = fields.into_iter().map(|(key, value)| (key, plain_text(&value))).collect();
    (fields, body.trim_start_matches('-').trim_start())
}

fn parse(yaml: &str) -> Option<Map<String, Value>> {
    let options = serde_saphyr::options! { duplicate_keys: DuplicateKeyPolicy::LastWins, strict_booleans: true };
    serde_saphyr::from_str_with_options(yaml, options).ok()
}

/// Each line that starts a field, together with the lines that continue it.
fn top_level_entries(head: &str) -> Vec<String> {
    let mut entries: Vec<String> = Vec::new();
    for line in head.split_inclusive('\n') {
        match entries.last_mut() {
            Some(entry) if line.starts_with([' ', '\t', '-', '#', '\r', '\n']) => entry.push_str(line),
            _ => entries.push(line.to_owned()),
        }
    }
    entries
}

/// An entry that is not YAML by itself counts as a key and its text.
fn read_entry(entry: &str) -> Map<String, Value> {
    parse(entry).unwrap_or_else(|| {
        let field = entry.split_once(':').map(|(key, text)| (key.trim().to_owned(), text.trim().into()));
        field.into_iter().collect()
    })
}

fn plain_text(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.trim().to_owned(),
        Value::Array(items) => items.iter().map(plain_text).collect::<Vec<_>>().join(" "),
        Value::Object(fields) => {
            fields.iter().map(|(key, field)| format!("{key}: {}", plain_text(field))).collect::<Vec<_>>().join(" ")
        }
        Value::Bool(_) | Value::Number(_) => value.to_string(),
    }
}
