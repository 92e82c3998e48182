//! `safe-aws why …`: the calls that someone on call would make, in one answer.
//!
//! Only the first call must succeed. What a later one cannot read is reported as a gap.

mod alarm;
mod changes;
mod ecs;
mod errors;
mod lambda;
mod role;
mod stack;

use std::hash::Hash;

use anyhow::Result;
use curbs::Exit;
use curbs::cli::safe_aws::request::Subject;
use curbs::output::Page;
use serde::Serialize;
use serde_json::{Map, Value};

use crate::compact::{Keep, fit};
use crate::fields::joined;
use crate::logs::{Event, group_repeats, repeated_line};
use crate::mask::{MASK, UNMASK_HINT};
use crate::repeats;
use crate::session::Context;
use errors::ErrorDigest;

const LOG_LINES: usize = 20;
const LINE_LIMIT: usize = 500;

pub fn run(context: &Context, subject: &Subject) -> Result<Exit> {
    let printer = &context.printer;
    match subject {
        Subject::Ecs { cluster, service, since } => {
            printer.report("WhyEcs", &ecs::diagnose(context, cluster, service, since)?)
        }
        Subject::Lambda { name, since } => printer.report("WhyLambda", &lambda::diagnose(context, name, since)?),
        Subject::Stack { name } => printer.report("WhyStack", &stack::diagnose(context, name)?),
        Subject::Role { name } => printer.report("WhyRole", &role::diagnose(context, name)?),
        Subject::Alarm { name } => printer.report("WhyAlarm", &alarm::diagnose(context, name)?),
    }
}

/// The end of one log stream.
#[derive(Serialize)]
struct LogEnd {
    group: String,
    stream: String,
    events: Vec<Event>,
    /// The command that shows more of it.
    more: String,
}

impl LogEnd {
    fn new(context: &Context, group: &str, stream: &str, events: Vec<Event>) -> Self {
        let more = context.command(&["logs", "get-log-events", "--log-group-name", group, "--log-stream-name", stream]);
        Self { group: group.to_owned(), stream: stream.to_owned(), events, more }
    }

    /// Leaves out the errors that `digest` has shown.
    fn render(&self, digest: &ErrorDigest, page: &mut Page) {
        page.next_step(format!("more of the log: {}", self.more));
        let others: Vec<_> = self.events.iter().filter(|event| !digest.shows(event)).collect();
        let less = match self.events.len() - others.len() {
            0 => String::new(),
            errors => format!(", less {errors} among the errors above"),
        };
        page.line(format!("last {} log lines of {} {}{less}:", self.events.len(), self.group, self.stream));
        let groups = group_repeats(others.into_iter());
        let lines: Vec<_> = groups.iter().map(|repeats| format!("  {}", repeated_line(repeats, LINE_LIMIT))).collect();
        fit("log lines", Keep::Last, &lines, page);
    }
}

/// A thing and how often it was seen.
#[derive(Serialize)]
struct Repeated<T> {
    #[serde(flatten)]
    first: T,
    count: usize,
}

impl<T> Repeated<T> {
    fn group<K: Eq + Hash>(items: impl IntoIterator<Item = T>, key: impl Fn(&T) -> K) -> Vec<Self> {
        let counted = |mut group: Vec<T>| Self { count: group.len(), first: group.swap_remove(0) };
        repeats::group(items, key).into_iter().map(counted).collect()
    }

    fn times(&self) -> String {
        if self.count > 1 { format!(" (x{})", self.count) } else { String::new() }
    }
}

/// `NAME=value, …`, with only the name where the value is masked.
fn environment_line(variables: &Map<String, Value>) -> Option<String> {
    let variable = |(name, value): (&String, &Value)| match value.as_str() {
        Some(MASK) | None => Some(name.clone()),
        Some(value) => Some(format!("{name}={value}")),
    };
    (!variables.is_empty()).then(|| format!("environment: {}", joined(variables.iter().map(variable), ", ")))
}

/// Says once how to see the variables that are masked, if any is.
fn render_unmask_hint<'a>(mut variables: impl Iterator<Item = (&'a String, &'a Value)>, page: &mut Page) {
    if variables.any(|(_, value)| value == MASK) {
        page.line(UNMASK_HINT);
    }
}
