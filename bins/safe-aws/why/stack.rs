//! `why stack`: the failure that set off the others, followed down through nested stacks.

use anyhow::Result;
use curbs::output::words::count;
use curbs::output::{Page, Report};
use jiff::Timestamp;
use serde::Serialize;
use serde_json::{Value, json};

use crate::client::{Operation, Service};
use crate::fields::{Fields, format_time, joined};
use crate::session::{Context, Gaps, Origin, Session};

const STACK_TYPE: &str = "AWS::CloudFormation::Stack";
const MAX_NESTING: usize = 20;

#[derive(Serialize)]
pub struct Diagnosis {
    #[serde(flatten)]
    origin: Origin,
    stack: String,
    status: String,
    reason: Option<String>,
    /// When the last create, update, import or delete began.
    started: Option<Timestamp>,
    first_failure: Option<Failure>,
    /// The other real failures, the oldest first. One of them may be what blocks a rollback.
    later_failures: Vec<Failure>,
    /// Resources that failed only because another had.
    cancelled: usize,
    gaps: Gaps,
    #[serde(skip)]
    all_events: String,
}

#[derive(Serialize)]
struct Failure {
    /// The logical IDs of the nested stacks that lead to the resource, then its own.
    path: Vec<String>,
    resource_type: String,
    physical_id: Option<String>,
    status: String,
    time: Option<Timestamp>,
    reason: String,
    /// The stack whose event this is.
    stack_id: String,
}

/// Follows failures down from one stack.
struct Trail<'a> {
    session: &'a Session<'a>,
    failures: Vec<Failure>,
    cancelled: usize,
    visited: Vec<String>,
    gaps: Gaps,
}

pub fn diagnose(context: &Context, name: &str) -> Result<Diagnosis> {
    let session = Session::open(context, &*Service::load("cloudformation")?)?;
    let answer = session.ask("cloudformation", "describe-stacks", json!({ "StackName": name }))?;
    let stack = &answer["Stacks"][0];
    let events = last_operation(&session, name)?;
    let started = events.first().and_then(|event| event["Timestamp"].time());

    let mut trail =
        Trail { session: &session, failures: Vec::new(), cancelled: 0, visited: Vec::new(), gaps: Gaps::default() };
    trail.follow(&events, &[], started);
    let Trail { mut failures, cancelled, gaps, .. } = trail;
    // A nested stack reports to its parent only once it has wound down, so the order there misleads.
    failures.sort_by_key(|failure| failure.time);
    let first_failure = (!failures.is_empty()).then(|| failures.remove(0));
    let culprit = first_failure.as_ref().filter(|first| first.path.len() > 1).map_or(name, |first| &first.stack_id);
    Ok(Diagnosis {
        origin: session.origin(),
        stack: stack["StackName"].as_str().unwrap_or(name).to_owned(),
        status: stack["StackStatus"].text().to_owned(),
        reason: stack["StackStatusReason"].optional_text(),
        started,
        all_events: context.command(&["cloudformation", "describe-stack-events", "--stack-name", culprit]),
        first_failure,
        later_failures: failures,
        cancelled,
        gaps,
    })
}

/// A stack's events, the oldest first, back to the newest one that `is_start`.
fn events_back_to(session: &Session<'_>, stack: &str, is_start: impl Fn(&Value) -> bool) -> Result<Vec<Value>> {
    let mut events = Vec::new();
    session.for_each_page(
        &Operation::find("cloudformation", "describe-stack-events")?,
        json!({ "StackName": stack }),
        |page| {
            let page = page["StackEvents"].items();
            let start = page.iter().position(&is_start);
            events.extend_from_slice(start.map_or(page, |start| &page[..=start]));
            start.is_none()
        },
    )?;
    events.reverse();
    Ok(events)
}

fn last_operation(session: &Session<'_>, stack: &str) -> Result<Vec<Value>> {
    events_back_to(session, stack, |event| {
        is_about_stack(event)
            && match event["ResourceStatus"].text() {
                "CREATE_IN_PROGRESS" | "UPDATE_IN_PROGRESS" | "IMPORT_IN_PROGRESS" => true,
                // Otherwise it is the end of a create that failed.
                "DELETE_IN_PROGRESS" => event["ResourceStatusReason"] == "User Initiated",
                _ => false,
            }
    })
}

/// Whether an event is about the stack that has it, and not about a resource.
fn is_about_stack(event: &Value) -> bool {
    let is_itself = match event["PhysicalResourceId"].optional_text() {
        Some(id) if event["StackId"] == id => true,
        Some(id) if id.starts_with("arn:") => false,
        _ => event["LogicalResourceId"] == event["StackName"],
    };
    event["ResourceType"] == STACK_TYPE && is_itself
}

fn is_cancellation(reason: &str) -> bool {
    let reason = reason.trim_end_matches('.').to_lowercase();
    reason.starts_with("resource ")
        && reason.split(' ').count() == 3
        && (reason.ends_with("cancelled") || reason.ends_with("canceled"))
}

impl Trail<'_> {
    /// Adds the failures among one stack's `events`. `path` leads to that stack.
    fn follow(&mut self, events: &[Value], path: &[String], started: Option<Timestamp>) {
        let before = self.failures.len();
        for event in events.iter().filter(|event| !is_about_stack(event)) {
            let failure = Failure::read(event, path);
            if !(failure.status.ends_with("_FAILED") || event["HookStatus"].text().ends_with("_FAILED")) {
                continue;
            } else if is_cancellation(&failure.reason) {
                self.cancelled += 1;
            } else if !self.follow_nested(&failure, started) {
                self.failures.push(failure);
            }
        }
        // A missing export or a bad parameter fails the stack with no resource to blame.
        let gives_cause = |event: &&Value| {
            let (status, reason) = (event["ResourceStatus"].text(), event["ResourceStatusReason"].text());
            let is_failure = status.ends_with("_FAILED") || status.ends_with("ROLLBACK_IN_PROGRESS");
            is_about_stack(event) && is_failure && !reason.is_empty()
        };
        if let Some(event) = events.iter().find(gives_cause).filter(|_| self.failures.len() == before) {
            self.failures.push(Failure::read(event, path));
        }
    }

    /// Looks inside a nested stack that failed, and says whether the cause is known to be there.
    fn follow_nested(&mut self, failure: &Failure, started: Option<Timestamp>) -> bool {
        let is_nested = failure.resource_type == STACK_TYPE && failure.path.len() < MAX_NESTING;
        let Some(id) = failure.physical_id.as_ref().filter(|_| is_nested) else {
            return false;
        };
        if self.visited.contains(id) {
            return self.failures.iter().any(|known| known.path.starts_with(&failure.path));
        }
        self.visited.push(id.clone());
        // The nested stack's own last operation may be the rollback, so time decides what belongs.
        let is_older = |event: &Value| event["Timestamp"].time() < started;
        let events = events_back_to(self.session, id, is_older);
        let mut events =
            self.gaps.note(&format!("nested stack {}", failure.path.join(" > ")), events).unwrap_or_default();
        events.retain(|event| !is_older(event));
        let before = self.failures.len();
        self.follow(&events, &failure.path, started);
        self.failures.len() > before
    }
}

impl Failure {
    fn read(event: &Value, parents: &[String]) -> Self {
        Self {
            path: parents.iter().cloned().chain(event["LogicalResourceId"].optional_text()).collect(),
            resource_type: event["ResourceType"].text().to_owned(),
            physical_id: event["PhysicalResourceId"].optional_text(),
            status: event["ResourceStatus"].text().to_owned(),
            time: event["Timestamp"].time(),
            reason: joined(
                [event["ResourceStatusReason"].optional_text(), event["HookStatusReason"].optional_text()],
                "; ",
            ),
            stack_id: event["StackId"].text().to_owned(),
        }
    }

    fn lines(&self) -> String {
        let Self { resource_type, status, reason, .. } = self;
        format!("  {} {} ({resource_type}) {status}\n    {reason}", format_time(self.time), self.path.join(" > "))
    }
}

impl Report for Diagnosis {
    fn render(&self, page: &mut Page) {
        self.gaps.render(page);
        page.next_step(format!("every event: {}", self.all_events));
        page.line(joined(
            [Some(format!("{}: stack {} is {}", self.origin, self.stack, self.status)), self.reason.clone()],
            ": ",
        ));
        let Some(first) = &self.first_failure else {
            return page.line(format!(
                "no event tells of a failure in its last operation, begun {}",
                format_time(self.started)
            ));
        };
        page.line(format!("first failure:\n{}", first.lines()));
        if self.cancelled > 0 {
            page.line(format!("cancelled as a result: {}", count(self.cancelled, "resource")));
        }
        if !self.later_failures.is_empty() {
            page.line("later failures:");
            page.list("later failures", self.later_failures.iter().map(Failure::lines));
        }
    }
}
