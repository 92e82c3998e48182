//! `why lambda`: the function's state and triggers, its error counts, and what its log says.

use anyhow::{Result, bail};
use curbs::output::{Page, Report};
use jiff::Timestamp;
use serde::Serialize;
use serde_json::{Map, Value, json};

use super::changes::{Changes, Settings};
use super::errors::ErrorDigest;
use super::{LOG_LINES, LogEnd, environment_line, render_unmask_hint};
use crate::client::{Service, error_code};
use crate::fields::{Fields, format_time, joined};
use crate::logs::{last_events, newest_streams, parse_time_flag};
use crate::session::{Context, Gaps, Origin, Session};

/// The fields that describe a version, and are not settings of the function.
const NOT_SETTINGS: [&str; 16] = [
    "CodeSize",
    "ConfigSha256",
    "Description",
    "FunctionArn",
    "LastModified",
    "LastUpdateStatus",
    "LastUpdateStatusReason",
    "LastUpdateStatusReasonCode",
    "RevisionId",
    "RuntimeVersionConfig",
    "SigningJobArn",
    "SnapStart",
    "State",
    "StateReason",
    "StateReasonCode",
    "Version",
];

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
    changes: Option<Changes>,
    #[serde(flatten)]
    errors: ErrorDigest,
    log: Option<LogEnd>,
    gaps: Gaps,
    #[serde(skip)]
    has_no_previous_version: bool,
}

#[derive(Serialize)]
struct Counts {
    invocations: f64,
    errors: f64,
    throttles: f64,
}

pub fn diagnose(context: &Context, name: &str, since_text: &str) -> Result<Diagnosis> {
    let since = parse_time_flag("--since", since_text)?;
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
    let errors = log.as_ref().map(|_| ErrorDigest::search(context, &session, &group, None, since, &mut gaps));
    let version = function["Version"].as_str().unwrap_or("$LATEST");
    let changes = gaps.note("the previous version", changes(&session, name, version));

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
        has_no_previous_version: matches!(changes, Some(None)),
        changes: changes.flatten(),
        errors: errors.unwrap_or_default(),
        log,
        gaps,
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

/// Compares `version` with the published one before it. Gives `None` if there is none.
fn changes(session: &Session<'_>, name: &str, version: &str) -> Result<Option<Changes>> {
    let (masked, fingerprints) =
        session.ask_with_fingerprints("lambda", "list-versions-by-function", json!({ "FunctionName": name }))?;
    // `$LATEST` comes after every number.
    let rank = |version: &str| version.parse().unwrap_or(u64::MAX);
    let mut versions: Vec<_> = masked["Versions"].items().iter().zip(fingerprints["Versions"].items()).collect();
    versions.sort_by_key(|(entry, _)| std::cmp::Reverse(rank(entry["Version"].text())));
    let mut newest_first =
        versions.into_iter().skip_while(|(entry, _)| entry["Version"] != version).map(|(entry, fingerprints)| {
            (format!("version {}", entry["Version"].text()), Settings::read(entry, fingerprints, &NOT_SETTINGS))
        });
    let Some((to, current)) = newest_first.next() else { bail!("AWS does not list version {version}") };
    let mut comparisons = newest_first.map(|(from, older)| Changes::between((&from, &older), (&to, &current)));
    Ok(match comparisons.next() {
        // A deployment often publishes `$LATEST` at once, so the version before that is the previous one.
        Some(same) if same.is_empty() && version == "$LATEST" => comparisons.next().or(Some(same)),
        first => first,
    })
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
        render_unmask_hint(self.environment.iter(), page);
        self.changes.iter().for_each(|changes| changes.render(page));
        if self.has_no_previous_version {
            page.line("no earlier version is published, so what changed is not known");
        }
        self.triggers.iter().for_each(|trigger| page.line(format!("trigger {trigger}")));
        if let Some(log) = &self.log {
            self.errors.render(page);
            log.render(&self.errors, page);
        }
    }
}
