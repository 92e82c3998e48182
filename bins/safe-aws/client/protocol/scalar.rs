//! Single values, as text on the wire and as the AWS CLI prints them.

use anyhow::{Context, Result};
use aws_smithy_types::DateTime;
use aws_smithy_types::date_time::Format;
use jiff::tz::Offset;
use jiff::{Timestamp, civil};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::Value;

use crate::client::shape::{Kind, Shape, TimeFormat};

const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');

pub fn url_encode(text: &str) -> String {
    utf8_percent_encode(text, RESERVED).to_string()
}

/// A parameter as text. `usual` is the format of a time in this part of a request.
pub(super) fn write(shape: Shape<'_>, value: &Value, usual: TimeFormat) -> String {
    let value = match shape.kind() {
        Kind::Timestamp => &write_time(shape, value, usual),
        _ => value,
    };
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

pub(super) fn write_time(shape: Shape<'_>, value: &Value, usual: TimeFormat) -> Value {
    let Some(time) = parse_time(value) else { return value.clone() };
    match shape.time_format().unwrap_or(usual) {
        TimeFormat::Iso8601 => time.to_string().into(),
        TimeFormat::Rfc822 => time.strftime("%a, %d %b %Y %H:%M:%S GMT").to_string().into(),
        TimeFormat::UnixTimestamp if time.subsec_nanosecond() == 0 => time.as_second().into(),
        TimeFormat::UnixTimestamp => (time.as_millisecond() as f64 / 1e3).into(),
    }
}

/// Reads epoch seconds, ISO 8601 or an HTTP date. A time with no offset is in UTC.
pub fn parse_time(value: &Value) -> Option<Timestamp> {
    let text = value.as_str().unwrap_or_default().trim();
    if let Some(seconds) = value.as_f64().or_else(|| text.parse().ok()).filter(|seconds| seconds.is_finite()) {
        return Timestamp::from_microsecond((seconds * 1e6).round() as i64).ok();
    }
    let civil = || Offset::UTC.to_timestamp(text.parse::<civil::DateTime>().ok()?).ok();
    let http = || Timestamp::from_millisecond(DateTime::from_str(text, Format::HttpDate).ok()?.to_millis().ok()?).ok();
    text.parse().ok().or_else(civil).or_else(http)
}

/// A time as Python's `isoformat` gives it. What is not a time stays as it came.
pub(super) fn read_time(value: Value) -> Value {
    if let Some(seconds) = value.as_str().and_then(whole_utc_seconds) {
        return format!("{seconds}+00:00").into();
    }
    let Some(time) = parse_time(&value) else { return value };
    let format = match time.subsec_microsecond() {
        0 => "%Y-%m-%dT%H:%M:%S+00:00",
        _ => "%Y-%m-%dT%H:%M:%S%.6f+00:00",
    };
    time.strftime(format).to_string().into()
}

/// The date and time in the form that most answers use, which needs no parsing.
fn whole_utc_seconds(text: &str) -> Option<&str> {
    let seconds = text.strip_suffix(".000Z").or(text.strip_suffix('Z'))?;
    let form = seconds.bytes().map(|byte| if byte.is_ascii_digit() { b'0' } else { byte });
    form.eq(*b"0000-00-00T00:00:00").then_some(seconds)
}

/// The text of an element or a header.
pub(super) fn read(shape: Shape<'_>, text: &str) -> Result<Value> {
    let not_a_number = || format!("{text:?} is not a number");
    Ok(match shape.kind() {
        Kind::Boolean => text.trim().eq_ignore_ascii_case("true").into(),
        Kind::Integer | Kind::Float | Kind::Timestamp if text.trim().is_empty() => Value::Null,
        Kind::Integer => text.trim().parse::<i64>().with_context(not_a_number)?.into(),
        Kind::Float => match text.trim().parse::<f64>().with_context(not_a_number)? {
            number if number.is_finite() => number.into(),
            _ => text.into(),
        },
        Kind::Timestamp => read_time(text.into()),
        Kind::Blob => text.split_whitespace().collect::<String>().into(),
        _ => text.into(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_form_of_a_time_reads_as_python_prints_it() {
        for (sent, shown) in [
            ("2026-01-02T03:04:05Z", "2026-01-02T03:04:05+00:00"),
            ("2026-01-02T03:04:05.000Z", "2026-01-02T03:04:05+00:00"),
            ("2026-01-02T03:04:05.120Z", "2026-01-02T03:04:05.120000+00:00"),
            ("2026-01-02T04:04:05+01:00", "2026-01-02T03:04:05+00:00"),
            ("soonZ", "soonZ"),
        ] {
            assert_eq!(read_time(sent.into()), shown);
        }
    }
}
