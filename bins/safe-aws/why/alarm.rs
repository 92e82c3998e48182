//! `why alarm`: a CloudWatch alarm's reason, its threshold, the recent data and its history.

use anyhow::{Result, bail};
use curbs::Error;
use curbs::output::{Page, Report};
use jiff::Timestamp;
use serde::Serialize;
use serde_json::{Value, json};

use crate::client::Operation;
use crate::compact::cell;
use crate::fields::{Fields, format_time, joined};
use crate::session::{Context, Gaps, Origin, Session};

/// The data goes this many periods further back than the alarm looks.
const EARLIER_PERIODS: i64 = 10;
const MOST_PERIODS: i64 = 60;
const HISTORY_SHOWN: usize = 10;
const STATISTICS: [&str; 5] = ["SampleCount", "Average", "Sum", "Minimum", "Maximum"];

#[derive(Serialize)]
pub struct Diagnosis {
    #[serde(flatten)]
    origin: Origin,
    alarm: String,
    state: String,
    since: Option<Timestamp>,
    reason: Option<String>,
    description: Option<String>,
    condition: String,
    actions: Vec<String>,
    actions_enabled: bool,
    /// The alarms in a composite alarm's rule, each with its state.
    children: Vec<String>,
    data: Vec<Series>,
    /// The newest first.
    history: Option<Vec<HistoryItem>>,
    gaps: Gaps,
    /// The command that shows the older history, if there is some.
    #[serde(skip)]
    older_history: Option<String>,
}

#[derive(Serialize)]
struct Series {
    metric: String,
    since: Timestamp,
    /// The oldest first.
    points: Vec<Point>,
}

#[derive(Serialize)]
struct Point {
    time: Option<Timestamp>,
    value: Option<f64>,
}

#[derive(Serialize)]
struct HistoryItem {
    time: Option<Timestamp>,
    summary: String,
}

pub fn diagnose(context: &Context, name: &str) -> Result<Diagnosis> {
    let name = name.split_once(":alarm:").filter(|_| name.starts_with("arn:")).map_or(name, |(_, name)| name);
    let describe = Operation::find("cloudwatch", "describe-alarms")?;
    let session = Session::open(context, &describe.service)?;
    // Unless the types are named, AWS leaves out all but metric alarms.
    let types = json!(["MetricAlarm", "CompositeAlarm", "LogAlarm"]);
    let answer = session.ask("cloudwatch", "describe-alarms", json!({ "AlarmNames": [name], "AlarmTypes": types }))?;
    let Some(alarm) = alarms(&answer).find(|alarm| alarm["AlarmName"] == name) else {
        let hint = context.command(&["cloudwatch", "describe-alarms"]);
        bail!(Error::no_answer(format!("{}: there is no alarm {name}", session.origin())).hint(hint));
    };

    let mut gaps = Gaps::default();
    let mut children = Value::Null;
    if alarm["AlarmRule"].is_string() {
        let asked = session.ask("cloudwatch", "describe-alarms", json!({ "ChildrenOfAlarmName": name }));
        children = gaps.note("the alarms in its rule", asked).unwrap_or_default();
    }
    let periods = (alarm["EvaluationPeriods"].as_i64().unwrap_or(1) + EARLIER_PERIODS).min(MOST_PERIODS);
    let data =
        metrics(alarm).iter().filter_map(|metric| gaps.note("the data", series(&session, metric, periods))).collect();
    let parameters =
        json!({ "AlarmName": name, "AlarmTypes": types, "MaxRecords": HISTORY_SHOWN, "ScanBy": "TimestampDescending" });
    let history = session.page(&Operation::find("cloudwatch", "describe-alarm-history")?, &parameters);
    let history = gaps.note("the history", history);
    let has_older = history.as_ref().is_some_and(|history| !history.next.is_empty());
    let item = |item: &Value| HistoryItem { time: item["Timestamp"].time(), summary: cell(&item["HistorySummary"]) };

    Ok(Diagnosis {
        origin: session.origin(),
        alarm: name.to_owned(),
        state: alarm["StateValue"].text().to_owned(),
        since: alarm["StateTransitionedTimestamp"].time().or(alarm["StateUpdatedTimestamp"].time()),
        reason: alarm["StateReason"].optional_text(),
        description: alarm["AlarmDescription"].optional_text(),
        condition: condition(alarm),
        actions: alarm["AlarmActions"].items().iter().map(cell).collect(),
        actions_enabled: alarm["ActionsEnabled"] != false,
        children: alarms(&children)
            .map(|child| format!("{} is {}", cell(&child["AlarmName"]), cell(&child["StateValue"])))
            .collect(),
        data,
        history: history.map(|history| history.value["AlarmHistoryItems"].items().iter().map(item).collect()),
        gaps,
        older_history: has_older
            .then(|| context.command(&["cloudwatch", "describe-alarm-history", "--alarm-name", name])),
    })
}

fn alarms(answer: &Value) -> impl Iterator<Item = &Value> {
    ["MetricAlarms", "CompositeAlarms", "LogAlarms"].into_iter().flat_map(|kind| answer[kind].items())
}

/// Each metric that the alarm reads, in the form that metric math gives them.
fn metrics(alarm: &Value) -> Vec<Value> {
    if alarm["MetricName"].is_string() {
        let metric = json!({ "Namespace": alarm["Namespace"], "MetricName": alarm["MetricName"], "Dimensions": alarm["Dimensions"] });
        let statistic = alarm["Statistic"].as_str().unwrap_or(alarm["ExtendedStatistic"].text());
        return vec![
            json!({ "MetricStat": { "Metric": metric, "Stat": statistic, "Period": alarm["Period"], "Unit": alarm["Unit"] } }),
        ];
    }
    alarm["Metrics"].items().iter().filter(|query| query["MetricStat"].is_object()).cloned().collect()
}

fn describe_metric(query: &Value) -> String {
    let (stat, metric) = (&query["MetricStat"], &query["MetricStat"]["Metric"]);
    let id = query["Id"].optional_text().map(|id| format!("{id} ="));
    let name = format!("{} of {} {}", stat["Stat"].text(), metric["Namespace"].text(), metric["MetricName"].text());
    let dimensions = metric["Dimensions"].get(0).map(|_| format!("({})", cell(&metric["Dimensions"])));
    joined([id, Some(name), dimensions, stat["Period"].as_i64().map(|period| format!("per {period}s"))], " ")
}

fn condition(alarm: &Value) -> String {
    if let Some(rule) = alarm["AlarmRule"].optional_text() {
        return rule;
    }
    let expression = |query: &Value| Some(format!("{} = {}", query["Id"].text(), query["Expression"].optional_text()?));
    let mut subject: Vec<_> = alarm["Metrics"].items().iter().filter_map(expression).collect();
    subject.extend(metrics(alarm).iter().map(describe_metric));
    subject.extend(
        ["EvaluationCriteria", "ScheduledQueryConfiguration"].iter().filter_map(|key| alarm.get(key)).map(cell),
    );
    let threshold =
        alarm["Threshold"].as_f64().map(|limit| limit.to_string()).or(alarm["ThresholdMetricId"].optional_text());
    let periods = alarm["EvaluationPeriods"]
        .as_i64()
        .map(|all| format!("in {} of {all} periods", alarm["DatapointsToAlarm"].as_i64().unwrap_or(all)));
    let test = joined([alarm["ComparisonOperator"].optional_text(), threshold, periods], " ");
    let missing =
        alarm["TreatMissingData"].optional_text().map(|treatment| format!("missing data counts as {treatment}"));
    joined(
        [subject.join(", "), test].map(|part| Some(part).filter(|part| !part.is_empty())).into_iter().chain([missing]),
        "; ",
    )
}

/// GetMetricStatistics has a free tier, which GetMetricData lacks, but it does no metric math.
fn series(session: &Session<'_>, query: &Value, periods: i64) -> Result<Series> {
    if let Some(account) = query["AccountId"].as_str() {
        bail!("{} is in account {account}", describe_metric(query));
    }
    let stat = &query["MetricStat"];
    let (statistic, period) = (stat["Stat"].text(), stat["Period"].as_i64().unwrap_or(60));
    let now = Timestamp::now().as_second();
    let since = Timestamp::from_second(now.saturating_sub(period.saturating_mul(periods)))?;
    let list = if STATISTICS.contains(&statistic) { "Statistics" } else { "ExtendedStatistics" };
    let parameters = json!({
        "Namespace": stat["Metric"]["Namespace"],
        "MetricName": stat["Metric"]["MetricName"],
        "Dimensions": stat["Metric"]["Dimensions"],
        "StartTime": since.as_second(),
        "EndTime": now,
        "Period": period,
        "Unit": stat["Unit"],
        list: [statistic],
    });
    let answer = session.ask("cloudwatch", "get-metric-statistics", parameters)?;
    let point = |point: &Value| Point {
        time: point["Timestamp"].time(),
        value: point[statistic].as_f64().or(point["ExtendedStatistics"][statistic].as_f64()),
    };
    let mut points: Vec<_> = answer["Datapoints"].items().iter().map(point).collect();
    points.sort_by_key(|point| point.time);
    Ok(Series { metric: describe_metric(query), since, points })
}

impl Report for Diagnosis {
    fn render(&self, page: &mut Page) {
        self.gaps.render(page);
        let line = |page: &mut Page, label: &str, text: &str| page.line(format!("{label}: {}", cell(&text.into())));
        page.line(format!("{}: alarm {} is {} since {}", self.origin, self.alarm, self.state, format_time(self.since)));
        self.reason.iter().for_each(|reason| line(page, "reason", reason));
        line(page, "condition", &self.condition);
        self.description.iter().for_each(|description| line(page, "description", description));
        let actions = if self.actions.is_empty() { "none".to_owned() } else { self.actions.join(", ") };
        line(page, if self.actions_enabled { "actions" } else { "actions, which are disabled" }, &actions);
        self.children.iter().for_each(|child| page.line(format!("alarm {child}")));
        for Series { metric, since, points } in &self.data {
            let none = if points.is_empty() { " no data" } else { "" };
            page.line(format!("{metric} since {}:{none}", format_time(Some(*since))));
            for Point { time, value } in points {
                page.line(format!("  {} {}", format_time(*time), cell(&json!(value))));
            }
        }
        let Some(history) = &self.history else { return };
        page.line(if history.is_empty() {
            "no history (CloudWatch keeps it for 30 days)"
        } else {
            "history, newest first:"
        });
        history.iter().for_each(|item| page.line(format!("  {} {}", format_time(item.time), item.summary)));
        self.older_history.iter().for_each(|command| page.cut("older history", command));
    }
}
