//! Reads CloudWatch Logs, for `safe-aws logs tail` and for `why`.

mod tail;

use anyhow::Result;
use curbs::Error;
use curbs::output::words::clip;
use jiff::Timestamp;
use serde::Serialize;
use serde_json::{Value, json};

use crate::client::{Operation, times};
use crate::fields::{Fields, format_time};
use crate::repeats::{self, without_ids};
use crate::session::Session;
pub use tail::tail;

#[derive(Clone, Serialize)]
pub struct Event {
    pub time: Option<Timestamp>,
    pub stream: String,
    pub message: String,
}

impl Event {
    pub fn read(event: &Value, stream: &str) -> Self {
        let stream = event["logStreamName"].as_str().unwrap_or(stream).to_owned();
        Self { time: event["timestamp"].time(), stream, message: event["message"].text().trim_end().to_owned() }
    }

    /// The time and the message, whose further lines are indented so that none passes for an event.
    pub fn line(&self, limit: usize) -> String {
        format!("{} {}", format_time(self.time), self.indented_message(limit))
    }

    fn indented_message(&self, limit: usize) -> String {
        clip(&self.message, limit).replace('\n', "\n    ")
    }
}

/// Joins the events that say the same, each group standing where its newest did. All run oldest first.
pub fn group_repeats<'a>(events: impl DoubleEndedIterator<Item = &'a Event>) -> Vec<Vec<&'a Event>> {
    let mut groups = repeats::group(events.rev(), |event| without_ids(&event.message).into_owned());
    groups.iter_mut().for_each(|group| group.reverse());
    groups.reverse();
    groups
}

/// The newest of a group of repeats, with their number and their first and last times.
pub fn repeated_line(repeats: &[&Event], limit: usize) -> String {
    match repeats {
        [] => String::new(),
        [only] => only.line(limit),
        [first, .., last] => {
            let similar = if repeats.iter().all(|event| event.message == last.message) { "" } else { " similar" };
            let times = format!("{} to {}", format_time(first.time), format_time(last.time));
            format!("{times} (x{}{similar}) {}", repeats.len(), last.indented_message(limit))
        }
    }
}

pub fn parse_time_flag(flag: &str, text: &str) -> Result<Timestamp> {
    // A small number is an age without its unit, and not a second of 1970.
    let lacks_unit = text.trim().parse::<f64>().is_ok_and(|number| number < 1e8);
    let time = curbs::cli::since(text).or_else(|advice| times::parse(text).filter(|_| !lacks_unit).ok_or(advice));
    Ok(time.map_err(|advice| Error::usage(format!("{flag}: {text:?} is not a time")).hint(advice))?)
}

/// The names of a group's streams, the most recently written first.
pub fn newest_streams(session: &Session<'_>, group: &str) -> Result<Vec<String>> {
    let parameters = json!({ "logGroupName": group, "orderBy": "LastEventTime", "descending": true, "limit": 50 });
    let answer = session.page(&Operation::find("logs", "describe-log-streams")?, &parameters)?.value;
    Ok(answer["logStreams"].items().iter().filter_map(|stream| stream["logStreamName"].optional_text()).collect())
}

/// A stream's last events, the newest last.
pub fn last_events(session: &Session<'_>, group: &str, stream: &str, limit: usize) -> Result<Vec<Event>> {
    // A page may be empty though older ones are not; the start is where the token repeats.
    const MAX_EMPTY_PAGES: usize = 10;
    let operation = Operation::find("logs", "get-log-events")?;
    let mut parameters =
        json!({ "logGroupName": group, "logStreamName": stream, "limit": limit, "startFromHead": false });
    for _ in 0..MAX_EMPTY_PAGES {
        let page = session.page(&operation, &parameters)?.value;
        let (events, older) = (page["events"].items(), &page["nextBackwardToken"]);
        if !events.is_empty() || older.is_null() || *older == parameters["nextToken"] {
            return Ok(events[events.len().saturating_sub(limit)..].iter().map(|e| Event::read(e, stream)).collect());
        }
        parameters["nextToken"] = older.clone();
    }
    anyhow::bail!("the last {MAX_EMPTY_PAGES} pages of {stream} are empty")
}
