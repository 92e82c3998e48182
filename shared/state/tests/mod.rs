//! The last test verdict, and which working trees a full pass covers.

mod coverage;
mod listing;
mod products;
mod receipts;
mod tree;

use std::path::PathBuf;

use anyhow::Result;
use jiff::Timestamp;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub use coverage::{Coverage, changed_paths, coverage, start_of_work};
pub(super) use coverage::{whole_project_command, why_no_receipt};
pub use receipts::Receipts;
pub use tree::Tree;

use crate::git::Repo;
use crate::output::Store;
use crate::policy::Policy;

/// The folder under `.curbs/`.
pub const AREA: &str = "tests";
const LAST: &str = "last.json";

/// What a finished run leaves for later commands.
#[derive(Debug, Serialize, Deserialize)]
pub struct Record {
    /// The name, less its extension, of the run's `.log` and `.json` files.
    pub run: String,
    /// The first line of its report.
    pub line: String,
    pub finished: Timestamp,
    pub partial: bool,
    /// The digest of the working tree that it tested, if that is known.
    pub tree: Option<String>,
}

impl Record {
    pub fn save(&self, store: &Store) -> Result<()> {
        store.save(LAST, self)
    }

    /// Forgets the last run, whose verdict must not pass for that of a later one which could not be
    /// saved. Gives the note for the later run's report.
    #[doc(hidden)]
    pub fn forget(store: &Store, why_not_saved: &anyhow::Error) -> String {
        let earlier = if store.remove(LAST).is_ok() { "" } else { ", and an earlier one still is" };
        format!("this run is not on record{earlier}: {why_not_saved:#}")
    }

    /// The report of the last run in `.curbs/AREA`, with its store and its name there.
    #[doc(hidden)]
    pub fn load_report<T: DeserializeOwned>(policy: &Policy, area: &str) -> Result<Option<(T, (Store, String))>> {
        let Some(store) = Store::open(policy.project(), area)? else { return Ok(None) };
        let Some(Self { run, .. }) = Self::load(&store)? else { return Ok(None) };
        Ok(store.load(&format!("{run}.json"))?.map(|report| (report, (store, run))))
    }

    pub fn load(store: &Store) -> Result<Option<Self>> {
        store.load(LAST)
    }
}

/// The last run, as it stands now.
#[derive(Debug, Serialize)]
pub struct Last {
    /// The verdict line, such as `FAIL 3 failed, 200 passed in 0.4s`.
    pub line: String,
    pub finished: Timestamp,
    pub partial: bool,
    /// Whether a path that needs a test has changed since. `None` outside a repository.
    pub changed: Option<bool>,
    /// From the project's root.
    pub log: PathBuf,
}

/// The last run in this project. It starts git once, and not at all if there was no run.
pub fn last(policy: &Policy) -> Result<Option<Last>> {
    last_in(policy, AREA)
}

pub(super) fn last_in(policy: &Policy, area: &str) -> Result<Option<Last>> {
    let Some(store) = Store::open(policy.project(), area)? else {
        return Ok(None);
    };
    let Some(Record { run, line, finished, partial, tree }) = Record::load(&store)? else {
        return Ok(None);
    };
    let now = Repo::find(policy)?.map(|repo| Tree::working(&repo, policy)).transpose()?;
    let log = store.path().strip_prefix(policy.project().root())?.join(format!("{run}.log"));
    let is_same = |now: Tree| {
        // A receipt knows its tree even after a commit that changed git's names for the files.
        tree == Some(now.digest())
            || Receipts::load(&store).find(&now).is_some_and(|pass| tree.as_ref() == Some(&pass.tree))
    };
    Ok(Some(Last { line, finished, partial, changed: now.map(|now| !is_same(now)), log }))
}
