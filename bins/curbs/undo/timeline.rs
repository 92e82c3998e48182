//! The journal's entries, each with the snapshots from before and after it.

use std::path::Path;

use anyhow::{Result, bail, ensure};
use curbs::cli::curbs::undo::Source;
use curbs::journal::{Entry, Kind};
use curbs::output::words;
use curbs::policy::Policy;
use curbs::{Error, files};

use super::deadline::Deadline;
use super::reader::{Change, Reader};
use super::snapshot::{self, Taken};
use super::store::{self, Store};
use super::upkeep;

/// The fewest characters by which a step can be named.
const MIN_ID: usize = 4;

pub struct Timeline {
    /// Oldest first.
    pub steps: Vec<Step>,
    /// What the reader should know about the record as a whole.
    pub notices: Vec<String>,
    /// The current project's store, whichever project the steps are from.
    pub store: Store,
    pub reader: Reader,
    /// A snapshot of the current project as it is.
    pub now: String,
    /// The flags that pick the same project and steps again.
    flags: Vec<String>,
}

pub struct Step {
    pub entry: Entry,
    /// The next snapshot, which shows what the step did.
    pub after: Option<String>,
}

/// What a step changed.
#[derive(Default)]
pub struct Effect {
    pub files: Vec<Change>,
    pub git: Vec<String>,
}

impl Effect {
    pub fn is_empty(&self) -> bool {
        self.files.is_empty() && self.git.is_empty()
    }
}

impl Timeline {
    /// `None` if nothing has been recorded.
    pub fn open(policy: &Policy, source: &Source) -> Result<Option<Self>> {
        let store = nearest_store(policy.project().root())?;
        let from = source.from.as_ref().map(|from| files::resolve(&policy.project().dir().join(from))).transpose()?;
        let other = from.as_deref().filter(|from| *from != store.root).map(Store::of).transpose()?;
        if other.as_ref().unwrap_or(&store).journal.read()?.0.is_empty() {
            return Ok(None);
        }
        // The journal is read again under the snapshot's lock, so that no step is newer than `now`.
        let taken = take_now(&store, policy)?;
        let (entries, damaged) = other.as_ref().unwrap_or(&store).journal.read()?;
        let now = taken.id.clone();
        drop(taken);

        // Another project's last step has no snapshot after it.
        let mut after = other.is_none().then(|| now.clone());
        let mut steps = Vec::new();
        for entry in entries.into_iter().rev() {
            let before = entry.snapshot.clone();
            steps.push(Step { entry, after: after.clone() });
            after = before.or(after);
        }
        steps.reverse();

        let mut notices = Vec::new();
        if damaged > 0 {
            notices.push(format!("{} of the journal cannot be read", words::count(damaged, "line")));
        }
        if !policy.undo().enabled {
            notices.push("undo is off, so nothing new is recorded".into());
        }
        let named = [("-C", source.dir.dir.as_ref()), ("--from", from.as_ref())];
        let flags = named.into_iter().filter_map(|(flag, path)| Some([flag.into(), path?.display().to_string()]));
        let reader = Reader::open(&store, &Vec::from_iter(&other))?;
        Ok(Some(Self { steps, notices, store, reader, now, flags: flags.flatten().collect() }))
    }

    /// The position of the step whose id starts so.
    pub fn find(&self, id: &str) -> Result<usize> {
        let hint = format!("`{}` lists the steps", self.command(&["log"]));
        ensure!(
            id.len() >= MIN_ID,
            Error::usage(format!("give at least {MIN_ID} characters of a step's id")).hint(hint)
        );
        let mut found = (0..self.steps.len()).filter(|&at| self.steps[at].entry.id.starts_with(id));
        match (found.next(), found.next()) {
            (Some(at), None) => Ok(at),
            (Some(_), Some(_)) => bail!(Error::usage(format!("more than one step's id starts with {id}")).hint(hint)),
            (None, _) => {
                bail!(Error::no_answer(format!("there is no step {id} here; it may have been pruned")).hint(hint))
            }
        }
    }

    /// `None` for a call or an undo that lacks a snapshot on either side.
    pub fn effect(&self, step: &Step) -> Result<Option<Effect>> {
        let (before, after) = match (&step.entry.snapshot, &step.after) {
            _ if !matches!(step.entry.kind, Kind::Call | Kind::Undo | Kind::Snapshot) => {
                return Ok(Some(Effect::default()));
            }
            (Some(before), Some(after)) if before == after => return Ok(Some(Effect::default())),
            (Some(before), Some(after)) => (self.reader.snapshot(before)?, self.reader.snapshot(after)?),
            _ => return Ok(None),
        };
        let mut files = self.reader.changes(Some(before.files), Some(after.files))?;
        files.retain(|change| !change.is_noise());
        Ok(Some(Effect { files, git: before.git_changes_to(&after) }))
    }

    /// A `curbs` command for these same steps.
    pub fn command(&self, arguments: &[&str]) -> String {
        words::command(["curbs"].iter().chain(arguments).copied().chain(self.flags.iter().map(String::as_str)))
    }
}

/// With no repository to mark the top of the project, as when `.git` is gone, its store marks it.
fn nearest_store(root: &Path) -> Result<Store> {
    let candidates = root.ancestors().filter(|_| !store::has_repository(root));
    let mut stores = candidates.map_while(|folder| Store::of(folder).ok());
    stores.find(|store| store.packs().exists()).map_or_else(|| Store::of(root), Ok)
}

/// A snapshot for which a person is willing to wait.
pub fn take_now(store: &Store, policy: &Policy) -> Result<Taken> {
    let taken = snapshot::take(store, policy.undo(), Deadline::generous())?;
    upkeep::resume(store);
    Ok(taken)
}

/// Why there is no record, and what to do about it.
pub fn why_empty(policy: &Policy) -> &'static str {
    if policy.undo().enabled {
        "no agent's call has been recorded in this folder; if the project was elsewhere, add --from FOLDER"
    } else {
        "undo is off; set `enabled = true` under [undo] in your curbs policy, and run `curbs init`"
    }
}
