//! `curbs log ID`: one step's diff, with secrets withheld.

use std::collections::HashSet;

use anyhow::Result;
use curbs::output::{Colour, Page, Report, sanitize};
use curbs::policy::Policy;
use serde::Serialize;

use super::ShownStep;
use super::files::{self, ChangedFile};
use crate::undo::node::{Id, Node};
use crate::undo::timeline::{Step, Timeline};

#[derive(Serialize)]
pub struct StepDiff {
    #[serde(flatten)]
    step: ShownStep,
    #[serde(skip)]
    next: Option<String>,
}

pub fn of_step(timeline: &Timeline, at: usize, policy: &Policy) -> Result<StepDiff> {
    let step = &timeline.steps[at];
    let mut shown = ShownStep::new(timeline, step, timeline.effect(step)?)?;
    let secrets = if shown.files.is_empty() { HashSet::new() } else { secret_contents(timeline, step, policy)? };
    for file in shown.files.iter_mut().filter(|file| file.remark.as_deref() != Some("binary")) {
        let [old, new] = files::contents(&timeline.reader, &file.source)?;
        let is_secret = |(node, bytes): (Option<Node>, &Vec<u8>)| {
            !bytes.is_empty() && node.is_some_and(|node| secrets.contains(&node.id))
        };
        if [(file.source.old, &old), (file.source.new, &new)].into_iter().any(is_secret) {
            file.remark = Some("a secret, withheld".into());
        } else if !files::is_binary(&old) && !files::is_binary(&new) && old != new {
            file.diff = Some(hunks(&old, &new)?);
        }
    }
    let next = step.entry.snapshot.as_ref().map(|_| timeline.command(&["undo", &step.entry.id]));
    Ok(StepDiff { step: shown, next })
}

/// The contents of every file at a secret path, so that a copy under another name is withheld too.
fn secret_contents(timeline: &Timeline, step: &Step, policy: &Policy) -> Result<HashSet<Id>> {
    let mut secrets = HashSet::new();
    for id in step.entry.snapshot.iter().chain(&step.after) {
        let everything = timeline.reader.changes(None, Some(timeline.reader.snapshot(id)?.files))?;
        let secret = everything.iter().filter(|file| policy.secret_paths().is_secret(&file.path));
        secrets.extend(secret.filter_map(|file| Some(file.new?.id)));
    }
    Ok(secrets)
}

/// Both sides are redacted whole: a secret that spans lines could not be recognised in the few that a hunk shows.
fn hunks(old: &[u8], new: &[u8]) -> Result<String> {
    let [old, new] = [old, new].map(|bytes| sanitize(&String::from_utf8_lossy(bytes)).into_owned());
    let patch = files::patch(old.as_bytes(), new.as_bytes())?.to_buf()?;
    let text = String::from_utf8_lossy(&patch);
    let hunks: String = text.split_inclusive('\n').skip_while(|line| !line.starts_with("@@")).collect();
    Ok(if hunks.is_empty() { "(only a secret, line ends or invisible characters changed)\n".into() } else { hunks })
}

impl Report for StepDiff {
    fn render(&self, page: &mut Page) {
        if let Some(next) = &self.next {
            page.next_step(format!("next: `{next}` returns to the state before it"));
        }
        page.line(self.step.headline(usize::MAX));
        self.step.git.iter().for_each(|line| page.line(format!("  {line}")));
        if self.next.is_some() && self.step.note.is_none() && self.step.files.is_empty() && self.step.git.is_empty() {
            page.line("  it changed nothing");
        }
        let section = |file: &ChangedFile| format!("\n=== {file}\n{}", file.diff.as_deref().unwrap_or_default());
        self.step.files.iter().for_each(|file| page.line(section(file)));
    }

    fn colour(&self, line: &str) -> Option<Colour> {
        Colour::of_diff_line(line)
    }
}
