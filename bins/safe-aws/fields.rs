//! Reads the parts of an answer, any of which may be absent.

use jiff::Timestamp;
use serde_json::Value;

pub trait Fields {
    /// A string, or an empty one.
    fn text(&self) -> &str;

    /// A string that is not empty.
    fn optional_text(&self) -> Option<String>;

    /// An array's items, or none.
    fn items(&self) -> &[Value];

    /// A time in ISO 8601, or in the epoch milliseconds of CloudWatch Logs.
    fn time(&self) -> Option<Timestamp>;
}

impl Fields for Value {
    fn text(&self) -> &str {
        self.as_str().unwrap_or_default()
    }

    fn optional_text(&self) -> Option<String> {
        Some(self.text().to_owned()).filter(|text| !text.is_empty())
    }

    fn items(&self) -> &[Value] {
        self.as_array().map_or(&[], Vec::as_slice)
    }

    fn time(&self) -> Option<Timestamp> {
        self.as_i64().map_or_else(|| self.text().parse().ok(), |millis| Timestamp::from_millisecond(millis).ok())
    }
}

/// Null, or an empty string, array or object.
pub fn is_blank(value: &Value) -> bool {
    match value {
        Value::Null => true,
        Value::String(text) => text.is_empty(),
        Value::Array(items) => items.is_empty(),
        Value::Object(fields) => fields.is_empty(),
        _ => false,
    }
}

pub fn is_scalar(value: &Value) -> bool {
    !(value.is_array() || value.is_object())
}

/// `2026-01-02T03:04:05Z`, or `?` for a time that AWS left out.
pub fn format_time(time: Option<Timestamp>) -> String {
    time.map_or_else(|| "?".to_owned(), |time| format!("{time:.0}"))
}

/// The last part of an ARN or URL: `api:7` for a task definition.
pub fn short_name(arn: &str) -> &str {
    arn.rsplit('/').next().unwrap_or(arn)
}

/// The value of a resource's `Name` tag.
pub fn name_tag(resource: &Value) -> Option<String> {
    resource["Tags"].items().iter().find(|tag| tag["Key"] == "Name")?["Value"].optional_text()
}

/// Joins the parts that are there, on one line.
pub fn joined(parts: impl IntoIterator<Item = Option<String>>, separator: &str) -> String {
    parts.into_iter().flatten().collect::<Vec<_>>().join(separator).replace('\n', " ")
}
