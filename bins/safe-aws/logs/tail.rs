//! `safe-aws logs tail`

use anyhow::{Result, ensure};
use curbs::cli::safe_aws::{Format, LineFormat, Tail};
use curbs::output::words::{clip, count};
use curbs::output::{self, Page, Report, fit};
use curbs::{Error, Exit};
use jiff::Timestamp;
use serde::Serialize;
use serde_json::{Value, json};

use super::{Event, group_repeats, parse_time_flag, repeated_line};
use crate::arguments::rerun_with;
use crate::client::Operation;
use crate::fields::{Fields, format_time, is_blank};
use crate::session::{Context, Origin, Session};

/// One event must not take the room of all the others.
const LINE_LIMIT: usize = 2000;
/// Within a budget, repeats are looked for among this many of the newest events.
const MOST_GROUPED: usize = 100_000;

#[derive(Serialize)]
struct RecentEvents<'a> {
    #[serde(flatten)]
    origin: Origin,
    group: &'a str,
    since: Timestamp,
    #[serde(skip_serializing_if = "Option::is_none")]
    until: Option<Timestamp>,
    /// How many events matched, of which `events` are the newest.
    total: usize,
    events: Vec<Event>,
    /// Why the later events could not be read, and the command that goes on.
    #[serde(skip_serializing_if = "Option::is_none")]
    partial: Option<String>,
    #[serde(skip)]
    line_limit: usize,
    #[serde(skip)]
    has_max_items: bool,
}

pub fn tail(context: &Context, flags: &Tail, until: Option<&str>) -> Result<Exit> {
    let since = parse_time_flag("--since", &flags.since)?;
    let until = until.map(|text| parse_time_flag("--until", text)).transpose()?;
    ensure!(
        until.is_none_or(|until| since < until),
        Error::usage(format!("--until is not after --since, which is {}", format_time(Some(since))))
            .hint("give an earlier --since")
    );
    let operation = Operation::find("logs", "filter-log-events")?;
    let session = Session::open(context, &operation.service)?;

    let printer = &context.printer;
    let budget = if printer.has_query() { usize::MAX } else { printer.output().budget() };
    let (line_limit, most) =
        if budget == usize::MAX { (budget, budget) } else { (LINE_LIMIT.min(budget / 4), MOST_GROUPED) };
    let most = context.paging.max_items.map_or(most, |asked| most.min(asked as usize));
    let (mut events, mut total) = (Vec::new(), 0);
    let read = session.for_each_page(&operation, parameters(flags, since, until), |page| {
        total += page["events"].items().len();
        events.extend(page["events"].items().iter().map(|event| Event::read(event, "")));
        if events.len() / 2 > most {
            keep_newest(&mut events, most);
        }
        true
    });
    keep_newest(&mut events, most);

    let has_max_items = context.paging.max_items.is_some();
    let (origin, group) = (session.origin(), &*flags.group);
    let mut recent =
        RecentEvents { origin, group, since, until, total, events, partial: None, line_limit, has_max_items };
    if let Err(failure) = read {
        let Some(last) = recent.events.last().and_then(|event| event.time) else { return Err(failure) };
        let go_on = recent.rerun(&[("since", last.to_string())]);
        recent.partial =
            Some(format!("partial, the later events are missing: {}; go on with: {go_on}", Error::flatten(&failure)));
    }
    if printer.is_compact() {
        return printer.output().print(&recent);
    }
    // Elsewhere a cut takes from the end, so it is made here first.
    let sizes = recent.events.iter().rev().map(|event| json!(event).to_string().len() + 1);
    let kept = fit::leading(sizes, budget.saturating_sub(1000));
    keep_newest(&mut recent.events, kept);
    if printer.format() == Some(Format::Text) && !printer.has_query() {
        printer.lines(&recent.events.iter().map(|event| cli_line(event, flags.line_format)).collect::<String>())?;
    } else {
        printer.report("Tail", &recent)?;
    }
    if let left @ 1.. = total - recent.events.len() {
        output::warn(&format!("[the oldest {left} of {total} events not shown: {}]", recent.whole()));
    }
    recent.partial.iter().for_each(|partial| output::warn(&format!("[{partial}]")));
    Ok(recent.exit())
}

fn parameters(flags: &Tail, since: Timestamp, until: Option<Timestamp>) -> Value {
    let group_key = if flags.group.starts_with("arn:") { "logGroupIdentifier" } else { "logGroupName" };
    let all = [
        (group_key, json!(flags.group)),
        ("startTime", json!(since.as_millisecond())),
        ("endTime", json!(until.map(|until| until.as_millisecond()))),
        ("filterPattern", json!(flags.filter_pattern)),
        ("logStreamNames", json!(flags.log_stream_names)),
        ("logStreamNamePrefix", json!(flags.log_stream_name_prefix)),
    ];
    all.into_iter().filter(|(_, value)| !is_blank(value)).collect()
}

fn keep_newest(events: &mut Vec<Event>, most: usize) {
    events.sort_by_key(|event| event.time);
    events.drain(..events.len().saturating_sub(most));
}

fn cli_line(Event { time, stream, message }: &Event, format: LineFormat) -> String {
    let time = time.unwrap_or_default();
    match format {
        LineFormat::Detailed => format!("{}+00:00 {stream} {message}\n", time.strftime("%FT%T%.6f")),
        LineFormat::Short => format!("{} {message}\n", time.strftime("%FT%T")),
    }
}

/// What stands above a group of repeats, unless the one before has the same.
fn stream_heading(repeats: &[&Event]) -> String {
    let mut streams: Vec<_> = repeats.iter().map(|event| &event.stream).collect();
    streams.sort();
    streams.dedup();
    match streams[..] {
        [only] => format!("stream {only}:\n"),
        _ => format!("in {} streams:\n", streams.len()),
    }
}

impl RecentEvents<'_> {
    /// This command with its times fixed, since `--since 10m` would mean a later time by then.
    fn rerun(&self, changes: &[(&str, String)]) -> String {
        let mut flags = vec![("since", format_time(Some(self.since)))];
        flags.extend(self.until.map(|until| ("until", until.to_string())));
        flags.extend_from_slice(changes);
        rerun_with(&flags)
    }
}

impl Report for RecentEvents<'_> {
    fn render(&self, page: &mut Page) {
        let Self { origin, group, total, .. } = self;
        self.partial.iter().for_each(|partial| page.notice(partial));
        let until = self.until.map(|until| format!(" until {}", format_time(Some(until)))).unwrap_or_default();
        page.line(format!(
            "{origin}: {} in {group} since {}{until}",
            count(*total, "event"),
            format_time(Some(self.since))
        ));
        let groups = group_repeats(self.events.iter());
        if *total == 0 {
            page.next_step("none matched in that time; --since looks further back");
        } else if groups.len() < self.events.len() {
            page.next_step(format!("each repeat on its own line: {}", self.rerun(&[("output", "text".to_owned())])));
        }

        let headings: Vec<_> = groups.iter().map(|repeats| stream_heading(repeats)).collect();
        let needs_heading = |at: usize| at == 0 || headings[at - 1] != headings[at];
        let lines: Vec<_> = groups.iter().map(|repeats| repeated_line(repeats, self.line_limit)).collect();
        let size = |at: usize| lines[at].len() + 1 + if needs_heading(at) { headings[at].len() } else { 0 };
        let longest_heading = headings.iter().map(String::len).max().unwrap_or(0);
        let room = page.room().saturating_sub(longest_heading + 100 + page.whole().len());
        let first = groups.len() - fit::leading((0..groups.len()).rev().map(size), room);
        for at in first..groups.len() {
            let heading = if at == first || needs_heading(at) { headings[at].as_str() } else { "" };
            page.line(format!("{heading}{}", lines[at]));
        }

        let shown = &groups[first..];
        if let left @ 1.. = total - shown.iter().map(Vec::len).sum::<usize>() {
            page.cut(format!("the oldest {left} of {total} events"), self.whole());
        }
        let newest = shown.iter().filter_map(|repeats| repeats.last());
        if let clipped @ 1.. = newest.filter(|event| clip(&event.message, self.line_limit) != event.message).count() {
            page.cut(format!("the end of {}", count(clipped, "long event")), self.whole());
        }
    }

    fn exit(&self) -> Exit {
        if self.partial.is_some() { Exit::NoAnswer } else { Exit::Done }
    }

    fn whole(&self) -> String {
        let mut flags = vec![("budget", "0".to_owned())];
        if self.has_max_items {
            flags.push(("max-items", self.total.to_string()));
        }
        self.rerun(&flags)
    }
}
