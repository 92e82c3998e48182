//! `safe-aws why …`: the calls that someone on call would make, in one answer.
//!
//! Only the first call must succeed. What a later one cannot read is reported as a gap.

mod ecs;
mod lambda;
mod stack;

use anyhow::Result;
use curbs::Exit;
use curbs::cli::safe_aws::Why;
use curbs::output::Page;
use serde::Serialize;

use crate::compact::{Keep, fit};
use crate::fields::joined;
use crate::logs::Event;
use crate::session::Context;

const LOG_LINES: usize = 20;
const LINE_LIMIT: usize = 500;

pub fn run(context: &Context, subject: &Why) -> Result<Exit> {
    match subject {
        Why::Ecs { cluster, service } => context.printer.report("WhyEcs", &ecs::diagnose(context, cluster, service)?),
        Why::Lambda { name, since } => context.printer.report("WhyLambda", &lambda::diagnose(context, name, since)?),
        Why::Stack { name } => context.printer.report("WhyStack", &stack::diagnose(context, name)?),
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

    fn render(&self, page: &mut Page) {
        page.next_step(format!("more of the log: {}", self.more));
        page.line(format!("last {} log lines of {} {}:", self.events.len(), self.group, self.stream));
        let lines: Vec<_> = self.events.iter().map(|event| format!("  {}", event.line(LINE_LIMIT))).collect();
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
    /// Joins the items that have the same key, each group standing where its first item did.
    fn group<K: PartialEq>(items: impl IntoIterator<Item = T>, key: impl Fn(&T) -> K) -> Vec<Self> {
        let (mut keys, mut groups) = (Vec::new(), Vec::<Self>::new());
        for item in items {
            let key = key(&item);
            match keys.iter().position(|known| *known == key) {
                Some(at) => groups[at].count += 1,
                None => {
                    keys.push(key);
                    groups.push(Self { first: item, count: 1 });
                }
            }
        }
        groups
    }

    fn times(&self) -> String {
        if self.count > 1 { format!(" (x{})", self.count) } else { String::new() }
    }
}

/// A message without the IDs and times that differ between its repeats. Short numbers, such as an
/// exit code or a port, stay.
fn words_without_ids(message: &str) -> Vec<String> {
    let varies = |word: &&str| word.len() > 7 && word.contains(|c: char| c.is_ascii_digit());
    message.split_whitespace().filter(|word| !varies(word)).map(str::to_owned).collect()
}

/// `NAME=value, …`, where a value is masked unless the user's policy shows it.
fn environment_line(variables: &serde_json::Map<String, serde_json::Value>) -> Option<String> {
    let variable = |(name, value): (&String, &serde_json::Value)| match value.as_str() {
        Some(crate::mask::MASK) | None => Some(name.clone()),
        Some(value) => Some(format!("{name}={value}")),
    };
    (!variables.is_empty()).then(|| format!("environment: {}", joined(variables.iter().map(variable), ", ")))
}
