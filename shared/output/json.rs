//! The JSON form of a report: sanitized, and still valid when the budget cuts it.

use anyhow::Result;
use serde::Serialize;
use serde_json::Value;
use serde_json::ser::PrettyFormatter;

use super::json_pruned::Dropped;
use super::page::cut_notice;
use super::streams::IN_ACTIONS;
use crate::redaction::{sanitize, sanitized};
use crate::text::fit;

/// Strings up to this many bytes are names and verdicts, and are never shortened.
const SHORT_STRING: usize = 200;

/// One shortened array or string, listed under the report's `omitted` key.
#[derive(Serialize)]
struct Omission {
    /// A JSON pointer to it.
    path: String,
    count: usize,
    unit: &'static str,
}

/// One line of JSON, and a notice if it is not the whole value. `dropped` is what `value` already lacks.
pub(super) fn render(value: &Value, dropped: &Dropped, budget: usize, whole: &str) -> Result<(String, Vec<String>)> {
    let value = serde_json::to_value(sanitized(value))?;
    let text = line(&value);
    let size = text.len() + dropped.bytes;
    if size <= budget {
        return Ok((text, Vec::new()));
    }
    // One allowance applies to every array and string, so the largest give way first.
    let fits = |allowance| shortened(&value, dropped, allowance, whole).is_some_and(|short| short.len() <= budget);
    Ok(match shortened(&value, dropped, fit::largest(budget, &fits), whole) {
        Some(short) if short.len() < size || dropped.bytes > 0 => {
            let how_much = format!("{} bytes of JSON", size.saturating_sub(short.len()));
            (short, vec![format!("[{}]", cut_notice(&how_much, whole))])
        }
        _ => (text, Vec::new()),
    })
}

pub(super) fn unindented(value: &Value) -> Result<String> {
    Ok(finish(serde_json::to_string(&sanitized(value))?))
}

pub(super) fn indented(value: &Value) -> Result<String> {
    let mut writer = serde_json::Serializer::with_formatter(Vec::new(), PrettyFormatter::with_indent(b"    "));
    sanitized(value).serialize(&mut writer)?;
    Ok(finish(String::from_utf8(writer.into_inner())?))
}

fn shortened(value: &Value, dropped: &Dropped, allowance: usize, whole: &str) -> Option<String> {
    let mut omitted = Vec::new();
    let mut short = shorten(value, dropped, allowance, "", &mut omitted);
    if omitted.is_empty() {
        return None;
    }
    if let Value::Object(report) = &mut short {
        report.insert("omitted".into(), serde_json::json!({ "parts": omitted, "command": sanitize(whole) }));
    }
    Some(line(&short))
}

/// Keeps about `allowance` bytes of each array and string in `value`.
fn shorten(value: &Value, dropped: &Dropped, allowance: usize, path: &str, omitted: &mut Vec<Omission>) -> Value {
    match value {
        Value::String(text) if text.len() > allowance.max(SHORT_STRING) => {
            let end = text.floor_char_boundary(allowance.max(SHORT_STRING));
            omitted.push(Omission { path: path.into(), count: text.len() - end, unit: "bytes" });
            text[..end].into()
        }
        Value::Array(items) => {
            let (mut kept, mut left) = (Vec::new(), allowance);
            while left > 0 && kept.len() < items.len() {
                let item = shorten(&items[kept.len()], dropped, allowance, &format!("{path}/{}", kept.len()), omitted);
                left = left.saturating_sub(item.to_string().len() + 1);
                kept.push(item);
            }
            let count = items.len() - kept.len() + dropped.items.get(path).unwrap_or(&0);
            if count > 0 {
                omitted.push(Omission { path: path.into(), count, unit: "items" });
            }
            kept.into()
        }
        Value::Object(fields) => fields
            .iter()
            .map(|(key, field)| {
                let path = format!("{path}{}", pointer_step(key));
                (key.clone(), shorten(field, dropped, allowance, &path, omitted))
            })
            .collect(),
        other => other.clone(),
    }
}

/// What a JSON pointer gains by going into the field `key`.
pub(super) fn pointer_step(key: &str) -> String {
    format!("/{}", key.replace('~', "~0").replace('/', "~1"))
}

fn line(value: &Value) -> String {
    finish(value.to_string())
}

fn finish(json: String) -> String {
    let text = json + "\n";
    // `##[` occurs only inside strings, where an escape means the same to a JSON reader.
    if *IN_ACTIONS { text.replace("##[", "##\\u005b") } else { text }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_cut_report_is_valid_and_says_what_is_missing() {
        let rows: Vec<_> = (0..500).map(|n| json!({ "id": n })).collect();
        let report = json!({ "verdict": "fail", "log": "é".repeat(5000), "rows": rows });
        let (text, notices) = render(&report, &Dropped::default(), 2000, "tool --budget 0").unwrap();
        assert!((1800..=2000).contains(&text.len()), "{}", text.len());
        let cut: Value = serde_json::from_str(&text).unwrap();
        let left = |n: usize| cut["omitted"]["parts"][n]["count"].as_u64().unwrap() as usize;
        assert_eq!(cut["verdict"], "fail");
        assert_eq!(cut["log"].as_str().unwrap().len() + left(0), 10_000);
        assert_eq!(cut["rows"].as_array().unwrap().len() + left(1), 500);
        assert_eq!(cut["omitted"]["command"], "tool --budget 0");
        assert!(notices[0].ends_with("not shown: tool --budget 0]"));
    }

    #[test]
    fn keys_and_strings_are_sanitized() {
        let report = json!({ "a\u{200b}": ["\x1b[2Jhttps://me:hunter2@host/"] });
        let (text, _) = render(&report, &Dropped::default(), usize::MAX, "").unwrap();
        assert_eq!(text, "{\"a\":[\"https://me:[redacted]@host/\"]}\n");
    }
}
