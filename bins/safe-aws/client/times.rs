//! The times that a person types: an age such as `1h`, or a date in a form that the AWS CLI takes.

use std::sync::LazyLock;

use jiff::tz::Offset;
use jiff::{Timestamp, civil};
use regex::Regex;

use super::protocol::scalar;

const WEEKDAYS: [&str; 7] = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"];
const MONTHS: [&str; 12] = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

/// A time with no zone is in UTC, and a bare number is seconds since 1970, as in the AWS CLI.
pub fn parse(text: &str) -> Option<Timestamp> {
    scalar::parse_time(&text.into()).or_else(|| age(text)).or_else(|| written_out(&text.to_lowercase()))
}

/// The time that lies `text` back: `90s`, `1h30m`, `2 days ago`, or `now`.
pub fn age(text: &str) -> Option<Timestamp> {
    let text = text.trim();
    // `09:30:00` is a time of day, though it also reads as a duration.
    let is_age = !text.contains(':') && text.parse::<jiff::Span>().is_ok();
    let time = if is_age { curbs::cli::since(text).ok()? } else { (text == "now").then(Timestamp::now)? };
    Timestamp::from_second(time.as_second()).ok()
}

/// `2026/01/31 9:30`, `Jan 31, 2026 9:30 PM`, or what `date` prints.
fn written_out(text: &str) -> Option<Timestamp> {
    static TIME_OF_DAY: LazyLock<Regex> = LazyLock::new(|| {
        let clock = r"(?<hour>\d{1,2}):(?<minute>\d\d)(:(?<second>\d\d)(?<fraction>\.\d{1,9})?)?\s*(?<half>[ap]m)?";
        let zone = r"\s*(z\b|(?<sign>[+-])(?<zone_hours>\d\d):?(?<zone_minutes>\d\d)?)?";
        Regex::new(&format!("{clock}{zone}")).expect("the pattern is valid")
    });
    let Some(found) = TIME_OF_DAY.captures(text) else {
        return Offset::UTC.to_timestamp(date(text)?.at(0, 0, 0, 0)).ok();
    };
    let part = |name: &str| found.name(name).map(|part| part.as_str());
    let number = |name: &str| part(name).and_then(|digits| digits.parse::<i8>().ok()).unwrap_or(0);
    let hour = match part("half") {
        Some("pm") => number("hour") % 12 + 12,
        Some(_) => number("hour") % 12,
        None => number("hour"),
    };
    let nanoseconds = format!("{:0<9}", part("fraction").map_or("", |fraction| &fraction[1..])).parse().ok()?;
    let time = civil::Time::new(hour, number("minute"), number("second"), nanoseconds).ok()?;
    let east = i32::from(number("zone_hours")) * 3600 + i32::from(number("zone_minutes")) * 60;
    let offset = Offset::from_seconds(if part("sign") == Some("-") { -east } else { east }).ok()?;
    let rest = TIME_OF_DAY.replace(text, " ");
    let day = if matches!(rest.trim(), "" | "utc" | "gmt") { today() } else { date(&rest)? };
    offset.to_timestamp(day.to_datetime(time)).ok()
}

/// Where the order is open, the month comes before the day. A zone's name other than UTC is not guessed.
fn date(text: &str) -> Option<civil::Date> {
    let (mut year, mut named_month, mut numbers) = (None, None, Vec::new());
    for word in text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()) {
        // What follows the digits is `th` and the like, or the T before a time.
        let digits = ["st", "nd", "rd", "th", "t"].iter().find_map(|end| word.strip_suffix(end)).unwrap_or(word);
        if let Some(month) = MONTHS.iter().position(|month| word.starts_with(month)) {
            named_month = Some(month as i8 + 1);
        } else if let (4, None, Ok(number)) = (digits.len(), year, digits.parse::<i16>()) {
            year = Some(number);
        } else if let Ok(number) = digits.parse::<i8>() {
            numbers.push(number);
        } else if !(matches!(word, "utc" | "gmt" | "at") || WEEKDAYS.iter().any(|day| word.starts_with(day))) {
            return None;
        }
    }
    let (month, day) = match (named_month, &numbers[..]) {
        (Some(month), &[day]) => (month, day),
        (None, &[day, month]) if day > 12 && year.is_some() => (month, day),
        (None, &[month, day]) if year.is_some() => (month, day),
        _ => return None,
    };
    civil::Date::new(year.unwrap_or(today().year()), month, day).ok()
}

fn today() -> civil::Date {
    Offset::UTC.to_datetime(Timestamp::now()).date()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dates_mean_what_they_do_in_the_aws_cli() {
        for text in [
            "2026-01-31T21:30:00Z",
            "2026-01-31 21:30",
            "2026-01-31 21:30:00 UTC",
            "2026-1-31T21:30",
            "20260131T213000Z",
            "2026/01/31 23:30 +0200",
            "01/31/2026 9:30 PM",
            "31.01.2026 21:30",
            "January 31st, 2026 at 9:30pm",
            "31 Jan 2026 16:30:00 -05:00",
            "Sat Jan 31 21:30:00 UTC 2026",
            "Sat, 31 Jan 2026 21:30:00 GMT",
            "1769895000",
        ] {
            assert_eq!(parse(text).map(|time| time.to_string()).as_deref(), Some("2026-01-31T21:30:00Z"), "{text}");
        }
        assert_eq!(parse("02/03/2026").unwrap().to_string(), "2026-02-03T00:00:00Z");
    }

    #[test]
    fn what_is_no_time_is_not_guessed() {
        for text in ["", "soon", "2026-02-30", "Jan 31 2026 9:30 PST", "2026-01-31 25:00", "1/2/3"] {
            assert_eq!(parse(text), None, "{text}");
        }
    }
}
