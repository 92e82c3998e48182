//! `why lambda`: the function's state and triggers, its error counts, and what its log says.

use anyhow::{Result, bail};
use curbs::output::{Page, Report};
use jiff::Timestamp;
use serde::Serialize;
use serde_json::{Map, Value, json};

use super::{LINE_LIMIT, LOG_LINES, LogEnd, Repeated, environment_line, words_without_ids};
use crate::client::{Operation, Service, error_code};
use crate::fields::{Fields, format_time, joined};
use crate::logs::{Event, last_events, newest_streams, parse_since};
use crate::session::{Context, Gaps, Origin, Session};

/// What the runtimes write when an invocation fails.
const ERROR_MARKS: [&str; 12] = [
    "ERROR",
    "Error",
    "Exception",
    "Traceback",
    "FATAL",
    "panic",
    "errorMessage",
    "Task timed out",
    "Runtime exited",
    "Status: error",
    "Status: timeout",
    "\"error\"",
];
const ERRORS_SHOWN: usize = 5;
/// The search for errors stops after this many pages.
const MAX_PAGES: usize = 20;

#[derive(Serialize)]
pub struct Diagnosis {
    #[serde(flatten)]
    origin: Origin,
    function: String,
    state: String,
    last_update: String,
    configuration: String,
    environment: Map<String, Value>,
    reserved_concurrency: Option<u64>,
    triggers: Vec<String>,
    since: Timestamp,
    counts: Option<Counts>,
    /// The newest first.
    errors: Vec<Repeated<Event>>,
    log: Option<LogEnd>,
    gaps: Gaps,
    #[serde(skip)]
    whole_log: String,
}

#[derive(Serialize)]
struct Counts {
    invocations: f64,
    errors: f64,
    throttles: f64,
}

pub fn diagnose(context: &Context, name: &str, since_text: &str) -> Result<Diagnosis> {
    let since = parse_since(since_text)?;
    let session = Session::open(context, &*Service::load("lambda")?)?;
    let function = session.ask("lambda", "get-function-configuration", json!({ "FunctionName": name }))?;
    // `name` may be an ARN or carry an alias, which the other calls do not take.
    let name = function["FunctionName"].as_str().unwrap_or(name);
    let group = function["LoggingConfig"]["LogGroup"].optional_text().unwrap_or_else(|| format!("/aws/lambda/{name}"));

    let mut gaps = Gaps::default();
    let mut ask = |what, command| {
        gaps.note(what, session.ask("lambda", command, json!({ "FunctionName": name }))).unwrap_or_default()
    };
    let concurrency = ask("the reserved concurrency", "get-function-concurrency");
    let mappings = ask("the triggers", "list-event-source-mappings");
    let counts = gaps.note("the metrics", counts(&session, name, since));
    let log = gaps.note("the log", log_end(context, &session, &group));
    let mut errors = Vec::new();
    if log.is_some() {
        gaps.note("all of the log", search_errors(&session, &group, since, &mut errors));
    }
    errors.sort_by_key(|event| std::cmp::Reverse(event.time));

    let state = |status: &str, reason: &str| {
        joined([status, &format!("{reason}Code"), reason].map(|key| function[key].optional_text()), ": ")
    };
    let trigger = |mapping: &Value| {
        let parts = ["EventSourceArn", "State", "StateTransitionReason", "LastProcessingResult"];
        joined(parts.map(|key| mapping[key].optional_text()), ", ")
    };
    Ok(Diagnosis {
        origin: session.origin(),
        function: name.to_owned(),
        state: state("State", "StateReason"),
        last_update: state("LastUpdateStatus", "LastUpdateStatusReason"),
        configuration: configuration(&function),
        environment: function["Environment"]["Variables"].as_object().cloned().unwrap_or_default(),
        reserved_concurrency: concurrency["ReservedConcurrentExecutions"].as_u64(),
        triggers: mappings["EventSourceMappings"].items().iter().map(trigger).collect(),
        since,
        counts,
        errors: Repeated::group(errors, |event| words_without_ids(&event.message)),
        log,
        gaps,
        whole_log: context.command(&["logs", "tail", &group, "--since", since_text]),
    })
}

fn configuration(function: &Value) -> String {
    let parts = [
        function["Runtime"].optional_text().or(function["PackageType"].optional_text()),
        function["Handler"].optional_text().map(|handler| format!("handler {handler}")),
        function["MemorySize"].as_u64().map(|size| format!("{size} MB")),
        function["Timeout"].as_u64().map(|seconds| format!("timeout {seconds}s")),
        function["Role"].optional_text().map(|role| format!("role {}", crate::fields::short_name(&role))),
        function["VpcConfig"]["VpcId"].optional_text().map(|vpc| format!("in {vpc}")),
        function["LastModified"].time().map(|time| format!("changed {}", format_time(Some(time)))),
        function["Environment"]["Error"]["Message"].optional_text(),
    ];
    joined(parts, ", ")
}

fn counts(session: &Session<'_>, name: &str, since: Timestamp) -> Result<Counts> {
    const HOUR: i64 = 3600;
    let now = Timestamp::now();
    // One period covers it all. CloudWatch keeps old data by the hour, so it is a multiple of that.
    let period = ((now.as_second() - since.as_second()).max(0) / HOUR + 1) * HOUR;
    let sum = |metric: &str| -> Result<f64> {
        let parameters = json!({
            "Namespace": "AWS/Lambda",
            "MetricName": metric,
            "Dimensions": [{ "Name": "FunctionName", "Value": name }],
            "StartTime": format_time(Some(since)),
            "EndTime": format_time(Some(now)),
            "Period": period,
            "Statistics": ["Sum"],
        });
        let answer = session.ask("cloudwatch", "get-metric-statistics", parameters)?;
        Ok(answer["Datapoints"].items().iter().filter_map(|point| point["Sum"].as_f64()).fold(0.0, |sum, n| sum + n))
    };
    Ok(Counts { invocations: sum("Invocations")?, errors: sum("Errors")?, throttles: sum("Throttles")? })
}

fn log_end(context: &Context, session: &Session<'_>, group: &str) -> Result<LogEnd> {
    let streams = match newest_streams(session, group) {
        Err(error) if error_code(&error) == Some("ResourceNotFoundException") => Vec::new(),
        streams => streams?,
    };
    let Some(stream) = streams.first() else {
        bail!("nothing is in {group}: the function has not run, or its role may not write logs");
    };
    Ok(LogEnd::new(context, group, stream, last_events(session, group, stream, LOG_LINES)?))
}

/// Adds the events that look like errors. Those found stay even if the search is cut short.
fn search_errors(session: &Session<'_>, group: &str, since: Timestamp, errors: &mut Vec<Event>) -> Result<()> {
    let terms: Vec<_> = ERROR_MARKS.iter().map(|mark| format!("?{}", json!(mark))).collect();
    let parameters =
        json!({ "logGroupName": group, "startTime": since.as_millisecond(), "filterPattern": terms.join(" ") });
    let mut pages = 0;
    session.for_each_page(&Operation::find("logs", "filter-log-events")?, parameters, |page| {
        let events = page["events"].items().iter().map(|event| Event::read(event, ""));
        errors.extend(events.filter(|event| ERROR_MARKS.iter().any(|mark| event.message.contains(mark))));
        pages += 1;
        pages < MAX_PAGES
    })?;
    anyhow::ensure!(pages < MAX_PAGES, "the search for errors stopped after {MAX_PAGES} pages; shorten --since");
    Ok(())
}

impl Report for Diagnosis {
    fn render(&self, page: &mut Page) {
        self.gaps.render(page);
        let since = format_time(Some(self.since));
        let state = Some(format!("function {} {}", self.function, self.state).trim_end().to_owned());
        let update = (!self.last_update.is_empty()).then(|| format!("last update {}", self.last_update));
        page.line(format!("{}: {}", self.origin, joined([state, update], ", ")));
        if let Some(Counts { invocations, errors, throttles }) = self.counts {
            page.line(format!("since {since}: {invocations} invocations, {errors} errors, {throttles} throttles"));
        }
        match self.reserved_concurrency {
            Some(0) => page.line("reserved concurrency is 0, so every invocation is throttled"),
            Some(limit) => page.line(format!("reserved concurrency {limit}")),
            None => {}
        }
        page.line(&self.configuration);
        environment_line(&self.environment).iter().for_each(|line| page.line(line));
        self.triggers.iter().for_each(|trigger| page.line(format!("trigger {trigger}")));
        let Some(log) = &self.log else { return };
        page.line(match self.errors[..] {
            [] => format!("no errors found in the log since {since}"),
            _ => "errors in the log, newest first:".to_owned(),
        });
        for error in self.errors.iter().take(ERRORS_SHOWN) {
            page.line(format!("  {}{}", error.first.line(LINE_LIMIT * 2), error.times()));
        }
        if self.errors.len() > ERRORS_SHOWN {
            page.cut(
                format!("{} of {} kinds of error", self.errors.len() - ERRORS_SHOWN, self.errors.len()),
                &self.whole_log,
            );
        }
        log.render(page);
    }
}
