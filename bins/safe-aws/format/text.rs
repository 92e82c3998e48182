//! `--output text`: a tab-separated line for each object, led by the key that it stands under.

use std::slice;

use serde_json::Value;

use super::{as_python_prints, keys_holding};
use crate::fields::is_scalar;

pub fn render(value: &Value) -> String {
    let mut lines = String::new();
    write(&mut lines, value, None, &keys_holding(slice::from_ref(value), true));
    lines
}

/// The objects of one list share their `columns`.
fn write(lines: &mut String, value: &Value, label: Option<&str>, columns: &[&str]) {
    match value {
        Value::Object(fields) => {
            let cells = columns.iter().map(|key| fields.get(*key).map(as_python_prints).unwrap_or_default());
            row(lines, label, cells.collect());
            let mut nested: Vec<_> = fields.iter().filter(|(key, _)| !columns.contains(&key.as_str())).collect();
            nested.sort_by_key(|(key, _)| *key);
            for (key, field) in nested {
                write(lines, field, Some(key), &keys_holding(slice::from_ref(field), true));
            }
        }
        Value::Array(items) if items.iter().any(Value::is_object) => {
            let columns = keys_holding(items, true);
            items.iter().for_each(|item| write(lines, item, label, &columns));
        }
        Value::Array(items) => {
            let scalars = items.iter().filter(|item| is_scalar(item)).map(as_python_prints);
            match label {
                Some(_) => scalars.for_each(|cell| row(lines, label, vec![cell])),
                None => row(lines, None, scalars.collect()),
            }
            items.iter().filter(|item| item.is_array()).for_each(|item| write(lines, item, label, &[]));
        }
        scalar => row(lines, None, vec![as_python_prints(scalar)]),
    }
}

fn row(lines: &mut String, label: Option<&str>, cells: Vec<std::borrow::Cow<'_, str>>) {
    if !cells.is_empty() {
        lines.extend(label.map(|label| label.to_uppercase() + "\t"));
        *lines += &cells.join("\t");
        lines.push('\n');
    }
}
