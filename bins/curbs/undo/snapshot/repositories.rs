//! Reads a repository's state into the store: its refs, its index, and any unfinished merge or rebase.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use curbs::git::Repo;
use rustix::fs::FileType;
use serde::{Deserialize, Serialize};

use super::cache::Signature;
use super::history::{self, History};
use super::selection::Listing;
use super::walk::Walk;
use super::{FILES, LFS, PACKS};
use crate::undo::folder::Folder;
use crate::undo::node::{Id, Node};
use crate::undo::repository::{self, Refs, Repository, State};

/// The files of a git directory that say what is under way.
#[rustfmt::skip]
const OPERATION: &[&str] = &[
    "MERGE_HEAD", "MERGE_MSG", "MERGE_MODE", "MERGE_AUTOSTASH", "SQUASH_MSG", "CHERRY_PICK_HEAD", "REVERT_HEAD",
    "REBASE_HEAD", "rebase-merge", "rebase-apply", "sequencer",
];
/// Held too, but a change to these alone is none that a person cares about.
const BESIDES: [&str; 4] = ["HEAD", "index", "ORIG_HEAD", "AUTO_MERGE"];
/// The other part of a split index.
const SHARED_INDEX: &[u8] = b"sharedindex.";
/// The files, shared by all worktrees, from which git answers our questions.
const SHARED: [&str; 6] = ["config", "info/exclude", "packed-refs", "refs", "reftable", "logs/refs/stash"];
const MAX_FILE: u64 = 256 << 20;
const MAX_DEPTH: usize = 30;

/// A repository's part of a snapshot, with what the next snapshot can reuse.
#[derive(Clone, Deserialize, Serialize)]
pub struct Held {
    pub repository: Repository,
    pub tree: Option<Id>,
    history: History,
}

impl Walk<'_> {
    /// Holds the state of the repository at `path`, and gives what git says of its files. One that
    /// cannot be read costs the snapshot its state, and none of its files.
    pub(super) fn repository(&mut self, folder: &Folder, path: &Path) -> Result<Option<Listing>> {
        let (held, listing) = match self.read_repository(folder, path) {
            Ok((held, listing)) => (held, Some(listing)),
            Err(error) => {
                self.deadline.check()?;
                self.objects.check()?;
                self.records.look_again();
                let (path, problem) = (path.to_string_lossy().into(), Some(format!("{error:#}")));
                let repository = Repository { path, state: None, problem };
                (Held { repository, tree: None, history: History::default() }, None)
            }
        };
        self.repositories.push(held);
        Ok(listing)
    }

    /// Such a folder is a project of its own, where another agent may be working.
    pub(super) fn is_linked_worktree(&self, path: &Path) -> bool {
        repository::open(&self.root.join(path)).is_ok_and(|repo| repo.git_dir() != repo.common_dir())
    }

    fn read_repository(&mut self, folder: &Folder, path: &Path) -> Result<(Held, Listing)> {
        let name = path.to_str().context("its path is not UTF-8")?;
        let repo = repository::open(&self.root.join(path))?;
        // Statuses are noted before git reads the files, so that a change in between is seen next time.
        let is_unchanged = self.watch_git_files(folder, &repo);
        let listing = Listing::read(&repo, path, self.deadline)?;
        let last = self.last_repositories.iter().find(|last| last.repository.path == name && last.tree.is_some());
        let held = match last.cloned() {
            Some(last) if is_unchanged => last,
            last => self.hold(&repo, name, &listing, last.map(|last| last.history).unwrap_or_default())?,
        };
        Ok((held, listing))
    }

    /// Says whether all of them are as they were at the last snapshot.
    fn watch_git_files(&mut self, folder: &Folder, repo: &Repo) -> bool {
        let own =
            OPERATION.iter().chain(&BESIDES).chain(&["commondir", "reftable"]).map(|name| repo.git_dir().join(name));
        let mut pending: Vec<PathBuf> = own.chain(SHARED.map(|name| repo.common_dir().join(name))).collect();
        let mut is_unchanged = true;
        while let Some(path) = pending.pop().filter(|_| !self.deadline.has_passed()) {
            let status = folder.status(&path);
            if status.as_ref().is_ok_and(|status| status.kind() == FileType::Directory) {
                pending.extend(fs::read_dir(&path).into_iter().flatten().flatten().map(|entry| entry.path()));
            }
            let signature = self.records.watch(&path, &status);
            let last = self.last.get(path.as_os_str()).map(|last| last.signature);
            is_unchanged &= signature != Signature::UNKNOWN && last == Some(signature);
        }
        is_unchanged
    }

    fn hold(&mut self, repo: &Repo, path: &str, listing: &Listing, last: History) -> Result<Held> {
        let git_dir = Folder::open(repo.git_dir())?;
        let index_time = git_dir.status("index").ok().map(|status| status.modified().0);
        let (operation, besides): (Vec<_>, Vec<_>) =
            self.copy(&git_dir, is_held, 0)?.into_iter().partition(|(name, _)| is_operation(name));
        let operation_id = self.objects.tree(operation.clone())?;
        let files = self.objects.tree([operation, besides].concat())?;

        let refs = Refs::read(repo, self.deadline)?;
        let history = self.history(repo, &refs, last)?;
        let mut unpushed = history.held.clone();
        self.add_staged(repo, &refs, &mut unpushed)?;
        let packs =
            unpushed.packs.iter().enumerate().map(|(number, id)| (format!("{number:03}.pack").into(), Node::blob(*id)));
        let packs = self.objects.tree(packs.collect())?;
        let lfs = self.objects.tree(unpushed.lfs.iter().map(|(name, id)| (name.into(), Node::blob(*id))).collect())?;
        let parts = [(FILES, files), (PACKS, packs), (LFS, lfs)].map(|(name, id)| (name.into(), Node::tree(id)));
        let tree = self.objects.tree(parts.into())?;

        let state = State {
            has_remote: !refs.remote.is_empty(),
            uses_sha256: repo.config().all("extensions.objectFormat").any(|setting| setting.value == "sha256"),
            staged: listing.staged.clone(),
            operation: hex::encode(operation_id),
            index_time,
            refs,
        };
        let problem = history.is_too_large.then(|| history::TOO_LARGE.into());
        Ok(Held {
            repository: Repository { path: path.into(), state: Some(state), problem },
            tree: Some(tree),
            history,
        })
    }

    /// Stores the entries of `folder` that `is_wanted` picks, whole.
    fn copy(&mut self, folder: &Folder, is_wanted: fn(&OsStr) -> bool, depth: usize) -> Result<Vec<(OsString, Node)>> {
        ensure!(depth <= MAX_DEPTH, "its git directory is nested too deeply");
        let mut entries = Vec::new();
        for name in folder.names()?.into_iter().filter(|name| is_wanted(name)) {
            self.deadline.check()?;
            let status = folder.status(&name)?;
            let node = if status.kind() == FileType::Directory {
                let inner = self.copy(&folder.child(&name)?, |_| true, depth + 1)?;
                Node::folder(status.permissions(), self.objects.tree(inner)?)
            } else {
                let bytes =
                    folder.read_file(&name, MAX_FILE).with_context(|| format!("cannot read {}", name.display()))?;
                Node::file(status.permissions(), self.objects.blob(&bytes)?)
            };
            entries.push((name, node));
        }
        Ok(entries)
    }
}

fn is_operation(name: &OsStr) -> bool {
    OPERATION.iter().any(|listed| name == *listed)
}

fn is_held(name: &OsStr) -> bool {
    is_operation(name) || BESIDES.iter().any(|listed| name == *listed) || name.as_bytes().starts_with(SHARED_INDEX)
}
