//! Puts a repository's objects, refs, stash and index back. Its config and hooks are never written or obeyed.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use curbs::git::{Git, Repo};
use rustix::fs::{self, AtFlags, Timespec, Timestamps};

use super::files;
use crate::undo::deadline::Deadline;
use crate::undo::folder::Folder;
use crate::undo::lfs;
use crate::undo::node::{Id, Node};
use crate::undo::reader::{Reader, Snapshot};
use crate::undo::repository::{self, Moved, Refs, Repository, STASH, State};

/// What the reflog says.
const REASON: &str = "curbs undo";

pub fn restore(root: &Path, reader: &Reader, wanted: &Repository, now: &Snapshot, target: &Snapshot) -> Result<()> {
    let parts = reader.repository_parts(target, &wanted.path)?;
    let (state, parts) = wanted.state.as_ref().zip(parts).context("the snapshot does not hold them")?;
    let current_files = reader.repository_parts(now, &wanted.path)?.map(|parts| parts.files);
    let top = if wanted.path.is_empty() { root.to_owned() } else { root.join(&wanted.path) };
    let (repo, deadline) = (open_or_create(&top, state, now.repository(&wanted.path).is_none())?, Deadline::generous());
    let git_dir = Folder::open(repo.git_dir())?;
    ensure!(git_dir.status("index.lock").is_err(), "git is at work here, or has left its index.lock behind");

    let put_files_back = |current: Option<Node>| -> Result<()> {
        files::apply(&git_dir, reader, &reader.changes(current, Some(parts.files))?)?;
        if let Some(seconds) = state.index_time {
            let time = Timespec { tv_sec: seconds, tv_nsec: 0 };
            let times = Timestamps { last_access: time, last_modification: time };
            fs::utimensat(&git_dir, "index", &times, AtFlags::SYMLINK_NOFOLLOW)?;
        }
        Ok(())
    };
    // Git cannot work in a repository whose HEAD is damaged.
    if Refs::read(&repo, deadline).is_err() {
        put_files_back(current_files)?;
    }
    add_objects(&repo, reader, &parts.packs, state, deadline)?;
    let common_dir = Folder::open(repo.common_dir())?;
    files::apply(&common_dir, reader, &lfs::missing_from(&common_dir, &parts.lfs))?;
    move_refs(&repo, &Refs::read(&repo, deadline)?, &state.refs, deadline)?;
    put_files_back(current_files)
}

/// A repository that is gone can be made anew if the snapshot holds all its history.
fn open_or_create(top: &Path, state: &State, was_gone: bool) -> Result<Repo> {
    let folder = Folder::open(top)?;
    if folder.status(".git").is_ok() {
        let repo = repository::open(top);
        if !was_gone || repo.as_ref().is_ok_and(|repo| repo.git_dir().exists()) {
            return repo;
        }
        // This undo has just restored a submodule's pointer to a repository that a fresh clone lacks,
        // and git would refuse to work in the project around it.
        fs::unlinkat(&folder, ".git", AtFlags::empty())?;
    }
    if state.has_remote {
        bail!("the repository is gone; clone it again (with its submodules), and run this undo there");
    }
    let format = if state.uses_sha256 { "--object-format=sha256" } else { "--object-format=sha1" };
    let init = Git::find(top)?.spawn(top, Duration::MAX, |_| false).args(["init", "--quiet", "--template=", format]);
    Deadline::generous().output(init)?;
    repository::open(top)
}

/// Gives the repository any objects that it has lost, and fails if some are still missing.
fn add_objects(repo: &Repo, reader: &Reader, packs: &[Id], state: &State, deadline: Deadline) -> Result<()> {
    // This writes only the objects that are missing.
    for pack in packs {
        deadline.output(repo.git_writing(&["unpack-objects", "-q"])?.stdin(reader.bytes(*pack)?))?;
    }
    let tips: String = state.refs.tips().iter().map(|id| format!("{id}\n")).collect();
    let check = repo.git(["rev-list", "--objects", "--quiet", "--stdin", "--not", "--remotes"]).stdin(tips);
    deadline.output(check).map(drop).context("commits that a remote had are missing; fetch them, and undo again")
}

fn move_refs(repo: &Repo, current: &Refs, wanted: &Refs, deadline: Deadline) -> Result<()> {
    let (mut deletions, mut updates) = (String::new(), String::new());
    for Moved { name, to, .. } in current.moves_to(wanted) {
        match to {
            Some(id) => updates += &format!("update {name} {id}\n"),
            None => deletions += &format!("delete {name}\n"),
        }
    }
    if current.stash != wanted.stash && !current.stash.is_empty() {
        deletions += &format!("delete {STASH}\n");
    }
    // Apart, because git cannot swap `a` for `a/b` in one go.
    for commands in [deletions, updates].iter().filter(|commands| !commands.is_empty()) {
        repo.update_refs(REASON, commands)?;
    }
    if current.stash != wanted.stash {
        for (id, message) in wanted.stash.iter().rev() {
            let message = if message.is_empty() { REASON } else { message };
            deadline.output(repo.git_writing(&["update-ref", "--create-reflog", "-m", message, STASH, id])?)?;
        }
    }
    match (&wanted.branch, &wanted.commit) {
        _ if current.head() == wanted.head() => Ok(()),
        (Some(branch), _) => {
            deadline.output(repo.git_writing(&["symbolic-ref", "-m", REASON, "HEAD", branch])?).map(drop)
        }
        (None, Some(commit)) => repo.update_refs(REASON, &format!("update HEAD {commit}\n")),
        (None, None) => Ok(()),
    }
}
