//! The last test verdict, and which working trees a full pass covers.

mod coverage;
mod listing;
mod products;
mod receipts;
mod tree;

use std::path::PathBuf;

use anyhow::Result;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

pub use coverage::{Coverage, changed_paths, coverage};
pub(super) use coverage::{fork_point, whole_project_command};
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

    /// Forgets the last run, for when a later one cannot take its place.
    #[doc(hidden)]
    pub fn remove(store: &Store) -> Result<()> {
        store.remove(LAST)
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
