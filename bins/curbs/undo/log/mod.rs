//! `curbs log`: what the agents did here.

mod diff;
pub mod files;
mod summary;

use anyhow::Result;
use curbs::cli::curbs::undo::Log;
use curbs::journal::Kind;
use curbs::output::words::{self, count};
use curbs::output::{DEFAULT_BUDGET, Output, Page, Report};
use curbs::policy::{Policy, SecretSearch};
use curbs::{Error, Exit};
use jiff::Timestamp;
use serde::Serialize;

use super::timeline::{self, Effect, Step, Timeline};
use files::ChangedFile;

const DEFAULT_COUNT: usize = 50;
/// How many of a step's changes the list names.
const NAMED: usize = 5;
/// How much of a command the list shows.
const WIDTH: usize = 160;

pub fn run(request: &Log) -> Result<Exit> {
    let policy = Policy::load(request.source.dir.dir.as_deref())?;
    policy.hide_secret_values(SecretSearch::Deep);
    let output = Output::new(request.output, DEFAULT_BUDGET);
    let Some(timeline) = Timeline::open(&policy, &request.source)? else {
        let why = timeline::why_empty(&policy);
        return match &request.id {
            Some(id) => Err(Error::no_answer(format!("there is no step {id}: {why}")).into()),
            None => output.print(&Listing { notices: vec![why.into()], ..Listing::default() }),
        };
    };
    if let Some(id) = &request.id {
        return output.print(&diff::of_step(&timeline, timeline.find(id)?, &policy)?);
    }
    let is_recent = |step: &&Step| request.since.is_none_or(|since| step.entry.time >= since);
    let steps: Vec<_> = timeline.steps.iter().rev().filter(is_recent).collect();
    if request.summary {
        return output.print(&summary::by_day(&timeline, &steps)?);
    }
    output.print(&list(&timeline, &steps, request)?)
}

fn list(timeline: &Timeline, steps: &[&Step], request: &Log) -> Result<Listing> {
    let limit = request.max_count.unwrap_or(if request.since.is_some() { 0 } else { DEFAULT_COUNT });
    let mut listing = Listing { notices: timeline.notices.clone(), ..Listing::default() };
    for (seen, step) in steps.iter().enumerate() {
        if limit > 0 && listing.steps.len() == limit {
            listing.older = steps.len() - seen;
            break;
        }
        let effect = timeline.effect(step)?;
        if step.entry.kind == Kind::Call && effect.as_ref().is_some_and(Effect::is_empty) && !request.all {
            listing.unchanged += 1;
        } else {
            listing.steps.push(ShownStep::new(timeline, step, effect)?);
        }
    }
    listing.next = format!(
        "next: `{}` shows a diff, `{}` goes back",
        timeline.command(&["log", "ID"]),
        timeline.command(&["undo", "ID"])
    );
    Ok(listing)
}

#[derive(Serialize)]
struct ShownStep {
    id: String,
    time: Timestamp,
    kind: Kind,
    agent: Option<String>,
    command: String,
    /// Why it was denied, or why what it changed is not known.
    note: Option<String>,
    files: Vec<ChangedFile>,
    git: Vec<String>,
}

impl ShownStep {
    fn new(timeline: &Timeline, step: &Step, effect: Option<Effect>) -> Result<Self> {
        let entry = step.entry.clone();
        let note = match (&effect, entry.note) {
            (None, Some(why)) => Some(format!("{why}; what it changed shows under the last step with one")),
            (None, None) => Some("no snapshot follows it, so what it changed is not known".into()),
            (Some(_), note) => note,
        };
        let Effect { files, git } = effect.unwrap_or_default();
        let files = files::describe(&timeline.reader, &files)?;
        Ok(Self {
            id: entry.id,
            time: entry.time,
            kind: entry.kind,
            agent: entry.agent,
            command: entry.text,
            note,
            files,
            git,
        })
    }

    fn headline(&self, width: usize) -> String {
        let label = match self.kind {
            Kind::Call | Kind::Undo => "",
            Kind::Snapshot => "SNAPSHOT ",
            Kind::Denied => "DENIED ",
            Kind::Redirected => "REDIRECTED ",
            Kind::Pushed => "PUSHED ",
            Kind::Commented => "POSTED ",
        };
        let agent = self.agent.as_deref().unwrap_or("-");
        let time = self.time.strftime("%Y-%m-%d %H:%M:%S");
        let note = self.note.as_ref().map(|note| format!("\n  ({note})")).unwrap_or_default();
        format!("{} {time} {agent} {label}{}{note}", self.id, words::clip(&self.command, width))
    }

    fn lines(&self) -> String {
        let mut text = self.headline(WIDTH);
        let changes =
            self.files.iter().map(ToString::to_string).take(NAMED).chain(self.git.iter().take(NAMED).cloned());
        changes.for_each(|change| text += &format!("\n  {change}"));
        let more = self.files.len().saturating_sub(NAMED) + self.git.len().saturating_sub(NAMED);
        if more > 0 {
            text += &format!(
                "\n  and {more} more{}",
                files::total_lines(&self.files).map(|lines| format!("; {lines} in all")).unwrap_or_default()
            );
        }
        text
    }
}

#[derive(Default, Serialize)]
struct Listing {
    steps: Vec<ShownStep>,
    /// The calls in between that changed nothing.
    unchanged: usize,
    /// The steps past `--max-count`.
    older: usize,
    notices: Vec<String>,
    #[serde(skip)]
    next: String,
}

impl Report for Listing {
    fn render(&self, page: &mut Page) {
        self.notices.iter().for_each(|notice| page.notice(notice));
        if self.unchanged > 0 {
            page.cut(
                format!("{} that changed nothing", count(self.unchanged, "call")),
                words::rerun_adding(&["--all"]),
            );
        }
        if self.older > 0 {
            page.cut(count(self.older, "older step"), words::rerun_adding(&["--max-count", "0", "--budget", "0"]));
        }
        if self.steps.is_empty() {
            return page.line("No steps");
        }
        page.next_step(&self.next);
        page.line(format!("{}, newest first; times are UTC", count(self.steps.len(), "step")));
        page.list("steps", self.steps.iter().map(ShownStep::lines));
    }
}
