//! The notes that the agents keep: which still hold, which clash, and which are worth keeping.

mod label;
mod likeness;
mod notes;

use std::cmp::Reverse;
use std::collections::HashSet;
use std::path::PathBuf;

use curbs::agents::Agent;
use jiff::civil::Date;
use serde::Serialize;

pub use label::Label;

use self::likeness::Gist;
use super::concern::{Finding, Kind, Severity};
use super::survey::{Place, Survey};

#[derive(Serialize)]
pub struct Note {
    pub agent: Agent,
    #[serde(flatten)]
    pub place: Place,
    /// The date that the note gives, or else the day its file last changed.
    pub date: Option<Date>,
    /// Its start, or nothing of it if it is sensitive.
    pub excerpt: String,
    pub label: Label,
    pub evidence: String,
    /// Whether it is in the smaller set that the audit proposes.
    pub keep: bool,
    #[serde(skip)]
    text: String,
    /// The folder that its relative paths start from, if that is known.
    #[serde(skip)]
    base: Option<PathBuf>,
}

#[derive(Serialize)]
pub struct Conflict {
    #[serde(skip)]
    agent: Agent,
    pub between: [Place; 2],
    pub evidence: &'static str,
}

#[derive(Serialize)]
pub struct Review {
    pub notes: Vec<Note>,
    pub conflicts: Vec<Conflict>,
}

impl Review {
    pub fn new(surveys: &[Survey]) -> Self {
        let mut notes: Vec<_> = surveys.iter().flat_map(notes::of).collect();
        // Both agents read the shared notes.
        let mut seen = HashSet::new();
        notes.retain(|note| seen.insert(note.place.to_string()));
        notes.iter_mut().for_each(label::judge);
        let conflicts = compare(&mut notes);
        for note in &mut notes {
            note.keep = matches!(note.label, Label::Current | Label::Unknown);
        }
        Self { notes, conflicts }
    }

    /// Secrets are left out: the survey has already found those, line by line.
    pub fn findings(&self) -> impl Iterator<Item = (Agent, Finding)> {
        let notes = self.notes.iter().filter_map(|note| {
            let (kind, severity) = match note.label {
                Label::TooBroad => (Kind::BroadMemory, Severity::Medium),
                Label::Stale | Label::Duplicate => (Kind::UntidyMemory, Severity::Low),
                _ => return None,
            };
            Some((note.agent, kind.at(severity, &note.place, format!("{}: {}", note.label, note.evidence))))
        });
        notes.chain(self.conflicts.iter().map(|Conflict { agent, between: [one, other], evidence }| {
            (*agent, Kind::UntidyMemory.at(Severity::Low, one, format!("conflicts with {other}: {evidence}")))
        }))
    }
}

/// Labels the older of two like notes a duplicate, and gives the pairs that disagree. Only one
/// agent's notes repeat each other, since neither reads the other's; but any two can disagree.
fn compare(notes: &mut [Note]) -> Vec<Conflict> {
    let mut order: Vec<_> = (0..notes.len()).filter(|at| notes[*at].label != Label::Sensitive).collect();
    order.sort_by_key(|at| Reverse(notes[*at].date));
    let (mut kept, mut conflicts) = (Vec::<(usize, Gist)>::new(), Vec::new());
    for at in order {
        let gist = Gist::of(&notes[at].text);
        if let Some((original, _)) =
            kept.iter().find(|(other, it)| notes[*other].agent == notes[at].agent && gist.repeats(it))
        {
            (notes[at].label, notes[at].evidence) =
                (Label::Duplicate, format!("says the same as {}", notes[*original].place));
            continue;
        }
        conflicts.extend(kept.iter().find_map(|(other, it)| {
            let between = [notes[at].place.clone(), notes[*other].place.clone()];
            Some(Conflict { agent: notes[at].agent, evidence: gist.contradiction(it)?, between })
        }));
        kept.push((at, gist));
    }
    conflicts
}
