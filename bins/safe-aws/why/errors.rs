//! The errors in a log, each kind once.

use anyhow::{Result, ensure};
use curbs::output::Page;
use jiff::Timestamp;
use serde::Serialize;
use serde_json::json;

use super::{LINE_LIMIT, Repeated};
use crate::client::Operation;
use crate::fields::{Fields, format_time};
use crate::logs::Event;
use crate::repeats::without_ids;
use crate::session::{Context, Gaps, Session};

/// What runtimes and common loggers write when something fails.
const ERROR_MARKS: [&str; 16] = [
    "ERROR",
    "Error",
    "Exception",
    "Traceback",
    "FATAL",
    "CRITICAL",
    "panic",
    "fatal",
    "error:",
    "level=error",
    "errorMessage",
    "Task timed out",
    "Runtime exited",
    "Status: error",
    "Status: timeout",
    "\"error\"",
];
const KINDS_SHOWN: usize = 5;
/// The search stops after this many pages.
const MAX_PAGES: usize = 20;

#[derive(Default, Serialize)]
pub struct ErrorDigest {
    /// The newest first.
    errors: Vec<Repeated<Event>>,
    #[serde(skip)]
    since: Option<Timestamp>,
    /// Whether all of that time was searched.
    #[serde(skip)]
    is_whole: bool,
    /// The command that shows the log.
    #[serde(skip)]
    whole_log: String,
}

impl ErrorDigest {
    /// Searches the streams of `group` whose names start with `prefix`. What was found stays even
    /// if the search is cut short.
    pub fn search(
        context: &Context,
        session: &Session<'_>,
        group: &str,
        prefix: Option<&str>,
        since: Timestamp,
        gaps: &mut Gaps,
    ) -> Self {
        let mut errors = Vec::new();
        let is_whole = gaps.note("all of the log", find_errors(session, group, prefix, since, &mut errors)).is_some();
        errors.sort_by_key(|event| std::cmp::Reverse(event.time));
        Self {
            errors: Repeated::group(errors, |event| without_ids(&event.message).into_owned()),
            since: Some(since),
            is_whole,
            whole_log: context.command(&["logs", "tail", group, "--since", &format_time(Some(since))]),
        }
    }

    /// Whether [`render`](Self::render) shows this event, or one like it.
    pub fn shows(&self, event: &Event) -> bool {
        let mut shown = self.errors.iter().take(KINDS_SHOWN);
        shown.any(|error| without_ids(&error.first.message) == without_ids(&event.message))
    }

    pub fn render(&self, page: &mut Page) {
        if !self.errors.is_empty() {
            page.line("errors in the log, newest first:");
        } else if self.is_whole {
            page.line(format!("no errors found in the log since {}", format_time(self.since)));
        }
        for error in self.errors.iter().take(KINDS_SHOWN) {
            page.line(format!("  {}{}", error.first.line(LINE_LIMIT * 2), error.times()));
        }
        let kinds = self.errors.len();
        if kinds > KINDS_SHOWN {
            page.cut(format!("{} of {kinds} kinds of error", kinds - KINDS_SHOWN), &self.whole_log);
        }
    }
}

fn find_errors(
    session: &Session<'_>,
    group: &str,
    prefix: Option<&str>,
    since: Timestamp,
    errors: &mut Vec<Event>,
) -> Result<()> {
    let terms: Vec<_> = ERROR_MARKS.iter().map(|mark| format!("?{}", json!(mark))).collect();
    let mut parameters =
        json!({ "logGroupName": group, "startTime": since.as_millisecond(), "filterPattern": terms.join(" ") });
    if let Some(prefix) = prefix {
        parameters["logStreamNamePrefix"] = prefix.into();
    }
    let mut pages = 0;
    session.for_each_page(&Operation::find("logs", "filter-log-events")?, parameters, |page| {
        let events = page["events"].items().iter().map(|event| Event::read(event, ""));
        errors.extend(events.filter(|event| ERROR_MARKS.iter().any(|mark| event.message.contains(mark))));
        pages += 1;
        pages < MAX_PAGES
    })?;
    ensure!(pages < MAX_PAGES, "the search for errors stopped after {MAX_PAGES} pages; shorten --since");
    Ok(())
}
