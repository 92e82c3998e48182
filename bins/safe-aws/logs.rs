//! Reads CloudWatch Logs, for `safe-aws logs tail` and for `why`.

use std::collections::{BTreeSet, VecDeque};

use anyhow::Result;
use curbs::cli::safe_aws::{Format, LineFormat, Tail};
use curbs::output::words::{clip, count};
use curbs::output::{self, Page, Report, fit};
use curbs::{Error, Exit};
use jiff::Timestamp;
use serde::Serialize;
use serde_json::{Value, json};

use crate::arguments::rerun_with;
use crate::client::Operation;
use crate::fields::{Fields, format_time};
use crate::session::{Context, Origin, Session};

/// One event must not take the room of all the others.
const LINE_LIMIT: usize = 2000;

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
        format!("{} {}", format_time(self.time), clip(&self.message, limit).replace('\n', "\n    "))
    }
}

pub fn parse_since(text: &str) -> Result<Timestamp> {
    let mistake = |advice| Error::usage(format!("--since: {text:?} is not a time")).hint(advice);
    Ok(curbs::cli::since(text).map_err(mistake)?)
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

#[derive(Serialize)]
struct RecentEvents<'a> {
    #[serde(flatten)]
    origin: Origin,
    group: &'a str,
    since: Timestamp,
    /// How many events matched, of which `events` are the newest.
    total: usize,
    events: VecDeque<Event>,
    #[serde(skip)]
    line_limit: usize,
    #[serde(skip)]
    has_max_items: bool,
}

pub fn tail(context: &Context, flags: &Tail) -> Result<Exit> {
    let since = parse_since(&flags.since)?;
    let group_key = if flags.group.starts_with("arn:") { "logGroupIdentifier" } else { "logGroupName" };
    let mut parameters = json!({
        group_key: flags.group,
        "startTime": since.as_millisecond(),
        "filterPattern": flags.filter_pattern,
        "logStreamNames": flags.log_stream_names,
        "logStreamNamePrefix": flags.log_stream_name_prefix,
    });
    if let Some(fields) = parameters.as_object_mut() {
        fields.retain(|_, field| !crate::fields::is_blank(field));
    }
    let operation = Operation::find("logs", "filter-log-events")?;
    let session = Session::open(context, &operation.service)?;

    let printer = &context.printer;
    let budget = if printer.has_query() { usize::MAX } else { printer.output().budget() };
    let line_limit = if budget == usize::MAX { budget } else { LINE_LIMIT.min(budget / 4) };
    // No line is shorter than its time, so more than this many could never be shown.
    let most = context.paging.max_items.map_or(usize::MAX, |most| most as usize).min(budget / 20);
    let (mut events, mut total) = (VecDeque::new(), 0);
    session.for_each_page(&operation, parameters, |page| {
        total += page["events"].items().len();
        events.extend(page["events"].items().iter().map(|event| Event::read(event, "")));
        if events.len() > most {
            events.make_contiguous().sort_by_key(|event: &Event| event.time);
            events.drain(..events.len() - most);
        }
        true
    })?;
    events.make_contiguous().sort_by_key(|event| event.time);

    let has_max_items = context.paging.max_items.is_some();
    let mut recent =
        RecentEvents { origin: session.origin(), group: &flags.group, since, total, events, line_limit, has_max_items };
    if printer.is_compact() {
        return printer.output().print(&recent);
    }
    // Elsewhere a cut takes from the end, so it is made here first.
    let sizes = recent.events.iter().rev().map(|event| json!(event).to_string().len() + 1);
    let kept = fit::leading(sizes, budget.saturating_sub(1000));
    recent.events.drain(..recent.events.len() - kept);
    if printer.format() == Some(Format::Text) && !printer.has_query() {
        printer.lines(&recent.events.iter().map(|event| cli_line(event, flags.line_format)).collect::<String>())?;
    } else {
        printer.report("Tail", &recent)?;
    }
    if let left @ 1.. = total - recent.events.len() {
        output::warn(&format!("[the oldest {left} of {total} events not shown: {}]", recent.whole()));
    }
    Ok(Exit::Done)
}

fn cli_line(Event { time, stream, message }: &Event, format: LineFormat) -> String {
    let time = time.unwrap_or_default();
    match format {
        LineFormat::Detailed => format!("{}+00:00 {stream} {message}\n", time.strftime("%FT%T%.6f")),
        LineFormat::Short => format!("{} {message}\n", time.strftime("%FT%T")),
    }
}

impl Report for RecentEvents<'_> {
    fn render(&self, page: &mut Page) {
        let Self { origin, group, total, events, .. } = self;
        page.line(format!("{origin}: {} in {group} since {}", count(*total, "event"), format_time(Some(self.since))));
        if *total == 0 {
            page.next_step("none matched in that time; --since looks further back");
        }
        // A stream is named above each run of its events.
        let names_stream = |at: usize| at == 0 || events[at - 1].stream != events[at].stream;
        let heading = |event: &Event| format!("stream {}:\n", event.stream);
        let lines: Vec<_> = events.iter().map(|event| event.line(self.line_limit)).collect();
        let size = |at: usize| lines[at].len() + 1 + if names_stream(at) { heading(&events[at]).len() } else { 0 };
        let longest_heading =
            events.iter().map(|event| &event.stream).collect::<BTreeSet<_>>().into_iter().map(String::len).max();
        let room = page.room().saturating_sub(longest_heading.unwrap_or(0) + 100 + page.whole().len());
        let first = events.len() - fit::leading((0..events.len()).rev().map(size), room);
        for at in first..events.len() {
            let heading = if at == first || names_stream(at) { heading(&events[at]) } else { String::new() };
            page.line(heading + &lines[at]);
        }
        if let left @ 1.. = total - (events.len() - first) {
            page.cut(format!("the oldest {left} of {total} events"), self.whole());
        }
        if let clipped @ 1.. = events.range(first..).filter(|e| clip(&e.message, self.line_limit) != e.message).count()
        {
            page.cut(format!("the end of {}", count(clipped, "long event")), self.whole());
        }
    }

    /// `--since 10m` would mean a later time by then.
    fn whole(&self) -> String {
        let mut flags = vec![("since", format_time(Some(self.since))), ("budget", "0".to_owned())];
        if self.has_max_items {
            flags.push(("max-items", self.total.to_string()));
        }
        rerun_with(&flags)
    }
}
