//! `curbs note add`, `list` and `remove`.

use anyhow::{Result, bail, ensure};
use curbs::cli::curbs::context::{self, NoteAction};
use curbs::output::{DEFAULT_BUDGET, Output, Page, Report, clean, secret_kind, words};
use curbs::policy::{Policy, Project};
use curbs::{Error, Exit, files};
use jiff::Timestamp;
use jiff::tz::Offset;
use serde::Serialize;

use super::notes_file::{NAME, Note, NotesFile};

const MAX_NOTE: usize = 300;
const MAX_FILE: usize = 8000;

pub fn note(request: context::Note) -> Result<Exit> {
    let policy = Policy::load(request.dir.dir.as_deref())?;
    let project = policy.project();
    let report = match request.action {
        NoteAction::Add { text } => Answer::Added(add(project, &text.join(" "))?),
        NoteAction::List => Answer::Notes(NotesFile::read(project)?.notes()),
        NoteAction::Remove { id } => Answer::Removed(remove(project, &id)?),
    };
    Output::new(request.output, DEFAULT_BUDGET).print(&report)
}

fn add(project: &Project, text: &str) -> Result<Note> {
    if let Some(kind) = secret_kind(&clean(text)) {
        bail!(
            Error::refused(format!("the note holds a secret ({kind})")).hint("note where it is kept, not what it is")
        );
    }
    let note = Note::new(Some(Offset::UTC.to_datetime(Timestamp::now()).date()), text);
    ensure!(!note.text.is_empty(), Error::usage("the note is empty"));
    let length = note.text.chars().count();
    let too_long = Error::refused(format!("the note has {length} characters, over the limit of {MAX_NOTE}"));
    ensure!(length <= MAX_NOTE, too_long.hint("keep it to one fact, and put the rest in the project's docs"));

    let _lock = files::lock(project.root())?;
    let mut file = NotesFile::read(project)?;
    if let Some(duplicate) = file.notes().iter().find(|old| old.id == note.id) {
        let message = format!("duplicate: that is already note {} ({})", duplicate.id, duplicate.dated());
        bail!(Error::refused(message).hint("`curbs note list` shows what is known"));
    }
    file.append(&note);
    let full = Error::refused(format!("{NAME} is full: this note would take it over {MAX_FILE} bytes"));
    ensure!(file.size() <= MAX_FILE, full.hint("prune it first: `curbs note list`, then `curbs note remove ID`"));
    file.save()?;
    Ok(note)
}

fn remove(project: &Project, id: &str) -> Result<Note> {
    let _lock = files::lock(project.root())?;
    let mut file = NotesFile::read(project)?;
    let Some(note) = file.notes().into_iter().find(|note| note.id == id) else {
        bail!(Error::new(Exit::No, format!("no note has the id {id}")).hint("`curbs note list` shows the ids"));
    };
    file.remove(&note);
    file.save()?;
    Ok(note)
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
enum Answer {
    Added(Note),
    Removed(Note),
    Notes(Vec<Note>),
}

impl Report for Answer {
    fn render(&self, page: &mut Page) {
        match self {
            Self::Added(note) => page.line(format!("added {} to {NAME}", note.id)),
            Self::Removed(note) => page.line(format!("removed {}: {}", note.id, note.text)),
            Self::Notes(notes) if notes.is_empty() => {
                page.line(format!("no notes in {NAME}; `curbs note add TEXT` adds one"))
            }
            Self::Notes(notes) => {
                page.list("notes", notes.iter().map(|note| format!("{} {} {}", note.id, note.dated(), note.text)));
            }
        }
    }

    fn whole(&self) -> String {
        match self {
            Self::Notes(_) => words::rerun_without_budget(),
            Self::Added(_) | Self::Removed(_) => "curbs note list --budget 0".into(),
        }
    }
}
