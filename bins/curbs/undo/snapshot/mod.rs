//! Takes a snapshot, if anything has changed since the last one.
//!
//! A snapshot is a git tree:
//! - `files/` is the working tree;
//! - `repositories.json` lists the repositories in it, with their refs;
//! - `git/N/` belongs to the Nth of those: `files/` from its git directory, `packs/` of the objects
//!   that no remote has, and the files of `lfs/` that those point to.

mod cache;
mod history;
mod objects;
mod repositories;
mod selection;
mod walk;

use std::fs::File;
use std::path::PathBuf;

use anyhow::{Context, Result};
use curbs::policy::undo::Settings;

use super::deadline::Deadline;
use super::folder::Folder;
use super::node::{LeftOut, Node};
use super::repository::Repository;
use super::store::{Lock, Store};
use cache::Cache;
use walk::Walk;

pub const FILES: &str = "files";
pub const GIT: &str = "git";
pub const LFS: &str = "lfs";
pub const PACKS: &str = "packs";
pub const REPOSITORIES: &str = "repositories.json";

/// A snapshot of the project as it is. No other is taken while this lives, so that the journal gets
/// them in order.
pub struct Taken {
    pub id: String,
    /// Whether it added to the store.
    pub is_new: bool,
    cache: Cache,
    _lock: File,
}

impl Taken {
    /// What it does not hold, by path from the top of the project.
    pub fn left_out(&self) -> Vec<(PathBuf, LeftOut)> {
        self.cache.records().filter_map(|record| Some((record.path.into(), record.node.why_left_out()?))).collect()
    }

    pub fn repositories(&self) -> Vec<Repository> {
        self.cache.repositories().into_iter().map(|held| held.repository).collect()
    }
}

pub fn take(store: &Store, settings: Settings, deadline: Deadline) -> Result<Taken> {
    store.create()?;
    let lock = store.lock(Lock::Snapshot, deadline)?;
    let top = Folder::open(&store.root).with_context(|| format!("cannot open {}", store.root.display()))?;
    let last = Cache::load(store);
    if let Some(id) = last.snapshot_if_unchanged(&top, settings) {
        return Ok(Taken { id, is_new: false, cache: last, _lock: lock });
    }

    let mut walk = Walk::new(store, settings, deadline, &last);
    let files = walk.project(&top)?;
    let Walk { mut objects, records, mut repositories, .. } = walk;
    repositories.sort_by(|a, b| a.repository.path.cmp(&b.repository.path));
    let listed: Vec<_> = repositories.iter().map(|held| &held.repository).collect();
    let list = objects.blob(&serde_json::to_vec_pretty(&listed)?)?;
    let trees = repositories.iter().enumerate();
    let trees = trees.filter_map(|(number, held)| Some((number.to_string().into(), Node::tree(held.tree?))));
    let git = objects.tree(trees.collect())?;
    let parts = [(FILES, Node::tree(files)), (GIT, Node::tree(git)), (REPOSITORIES, Node::blob(list))];
    let id = hex::encode(objects.tree(parts.map(|(name, node)| (name.into(), node)).into())?);

    let is_new = last.snapshot().as_ref() != Some(&id);
    if is_new {
        objects.flush()?;
    }
    // The cache comes last, so it never names an object that a killed process failed to store.
    let cache = Cache::save(store, &id, settings, &repositories, records)?;
    Ok(Taken { id, is_new, cache, _lock: lock })
}

/// The id of the latest snapshot. The next one shares objects with it, so it is never pruned.
pub fn latest(store: &Store) -> Option<String> {
    Cache::load(store).snapshot()
}
