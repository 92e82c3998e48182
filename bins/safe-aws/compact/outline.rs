//! Any JSON as indented `key: value` lines, with lists of objects as tables.

use serde_json::{Map, Value};

use super::Grid;
use crate::fields::{is_blank, is_scalar};

/// A nested value up to this long stays on its key's line.
const INLINE: usize = 100;

/// The fields that are not empty.
pub fn of_fields<'a>(fields: impl Iterator<Item = (&'a String, &'a Value)>) -> Vec<String> {
    let mut lines = Vec::new();
    write_fields(&mut lines, fields.filter(|(_, field)| !is_blank(field)), "");
    lines
}

pub fn of_all_fields(fields: &Map<String, Value>) -> Vec<String> {
    let mut lines = Vec::new();
    write_fields(&mut lines, fields.iter(), "");
    lines
}

/// Short values come first, so that one long list does not push them past the budget.
fn write_fields<'a>(lines: &mut Vec<String>, fields: impl Iterator<Item = (&'a String, &'a Value)>, indent: &str) {
    let mut blocks = Vec::new();
    for (key, field) in fields {
        let inline = cell(field);
        let is_text_block = field.as_str().is_some_and(|text| text.trim_end().contains('\n'));
        if !is_text_block && (is_scalar(field) || inline.len() <= INLINE) {
            // The writer would take `nextToken: …` for a secret. Tokens that are secret are masked by now.
            let colon = if key.ends_with("Token") { "" } else { ":" };
            lines.push(format!("{indent}{}{colon} {inline}", escaped(key)));
        } else {
            blocks.push((inline.len(), key, field));
        }
    }
    blocks.sort_by_key(|(size, ..)| *size);
    for (_, key, field) in blocks {
        lines.push(format!("{indent}{}:", escaped(key)));
        write_block(lines, field, &format!("{indent}  "));
    }
}

fn write_block(lines: &mut Vec<String>, value: &Value, indent: &str) {
    let rows = match (value, named_values(value)) {
        (_, Some(pairs)) => pairs,
        (Value::Object(fields), _) => {
            return write_fields(lines, fields.iter().filter(|(_, field)| !is_blank(field)), indent);
        }
        (Value::Array(items), _) if items.len() == 1 => return write_block(lines, &items[0], indent),
        (Value::Array(items), _) if items.iter().all(Value::is_object) => Grid::of_objects(items).lines(),
        (Value::Array(items), _) => items.iter().map(cell).collect(),
        (Value::String(text), _) => text.lines().map(str::to_owned).collect(),
        (scalar, _) => vec![cell(scalar)],
    };
    lines.extend(rows.iter().map(|row| format!("{indent}{row}")));
}

/// A list's items between tabs, or any other value as a cell.
pub fn row(value: &Value) -> String {
    match value {
        Value::Array(items) if items.iter().all(|item| !item.is_object()) => {
            items.iter().map(cell).collect::<Vec<_>>().join("\t")
        }
        other => cell(other),
    }
}

/// A value on one line, with no tab in it.
pub fn cell(value: &Value) -> String {
    match value {
        _ if is_blank(value) => "-".to_owned(),
        Value::String(text) => escaped(text),
        Value::Array(items) => {
            let nested = |item: &Value| if item.is_array() { format!("[{}]", cell(item)) } else { cell(item) };
            named_values(value).unwrap_or_else(|| items.iter().map(nested).collect()).join(", ")
        }
        Value::Object(fields) => {
            let pair = |(key, field): (&String, &Value)| match field {
                Value::Array(items) if items.len() > 1 => format!("{}=[{}]", escaped(key), cell(field)),
                _ => format!("{}={}", escaped(key), cell(field)),
            };
            let pairs: Vec<_> = fields.iter().filter(|(_, field)| !is_blank(field)).map(pair).collect();
            format!("{{{}}}", pairs.join(", "))
        }
        scalar => scalar.to_string(),
    }
}

/// Tags and the like, as `name=value`.
fn named_values(list: &Value) -> Option<Vec<String>> {
    let pair = |item: &Value| {
        let fields = item.as_object().filter(|fields| fields.len() == 2)?;
        let find = |ends: &[&str]| fields.iter().find(|(key, _)| ends.iter().any(|end| key.ends_with(end)));
        Some(format!("{}={}", cell(find(&["Key", "Name", "key", "name"])?.1), cell(find(&["Value", "value"])?.1)))
    };
    list.as_array()?.iter().map(pair).collect()
}

/// Fetched text must not pass for another column or row.
fn escaped(text: &str) -> String {
    if text.contains(['\n', '\t']) { text.trim_end().replace('\n', "\\n").replace('\t', " ") } else { text.to_owned() }
}
