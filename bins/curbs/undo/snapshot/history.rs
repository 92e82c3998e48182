//! Holds the objects that no remote has, as packs that git itself makes and can read back.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use anyhow::{Result, bail, ensure};
use curbs::files;
use curbs::git::{self, Repo};
use curbs::process::{Ending, Stream};
use serde::{Deserialize, Serialize};

use super::walk::Walk;
use crate::undo::deadline::Deadline;
use crate::undo::lfs;
use crate::undo::node::Id;
use crate::undo::repository::Refs;

const MAX_PACK: usize = 256 << 20;
pub const TOO_LARGE: &str = "its unpushed commits take over 256 MB";
/// After this many packs they are made anew, which drops what nothing needs any more.
const MAX_PACKS: usize = 200;
/// Files of a git directory that may name a commit which no ref holds.
#[rustfmt::skip]
const NAMING_COMMITS: &[&str] = &[
    "MERGE_HEAD", "MERGE_AUTOSTASH", "CHERRY_PICK_HEAD", "REVERT_HEAD", "REBASE_HEAD", "ORIG_HEAD", "AUTO_MERGE",
    "rebase-merge/autostash", "rebase-merge/orig-head", "rebase-apply/autostash", "rebase-apply/orig-head",
];

/// Git objects in packs, and the files of Git LFS that those point to.
#[derive(Clone, Default, Deserialize, Serialize)]
pub struct Unpushed {
    pub packs: Vec<Id>,
    pub lfs: lfs::Files,
}

/// `held` is all that can be reached from `tips` and not from `remote`.
#[derive(Clone, Default, Deserialize, Serialize)]
pub struct History {
    pub held: Unpushed,
    pub is_too_large: bool,
    tips: BTreeSet<String>,
    remote: BTreeSet<String>,
}

impl Walk<'_> {
    /// Adds a pack of what is new since `last`.
    pub(super) fn history(&mut self, repo: &Repo, refs: &Refs, last: History) -> Result<History> {
        // A remote may have lost a branch, so what was left to it is decided again.
        let can_extend = last.remote == refs.remote && last.held.packs.len() < MAX_PACKS;
        let mut history = if can_extend { last } else { History { remote: refs.remote.clone(), ..History::default() } };
        let mut tips = refs.tips();
        tips.extend(named_by_files(repo));
        if history.is_too_large || tips.is_subset(&history.tips) {
            return Ok(history);
        }
        let excluded = history.tips.iter().chain(&history.remote).map(|id| format!("^{id}\n"));
        let revisions: String = tips.iter().map(|id| format!("{id}\n")).chain(excluded).collect();
        let list = repo.git(["rev-list", "--objects", "--no-object-names", "--ignore-missing", "--stdin"]);
        let ids = self.deadline.output(list.stdin(revisions))?;
        history.is_too_large = !self.add_if_it_fits(repo, ids, &mut history.held)?;
        Ok(History { tips, ..history })
    }

    /// Adds what is staged and not in HEAD.
    pub(super) fn add_staged(&mut self, repo: &Repo, refs: &Refs, held: &mut Unpushed) -> Result<()> {
        let list = repo.git(["rev-list", "--objects", "--no-object-names", "--single-worktree", "--indexed-objects"]);
        let ids = self.deadline.output(list.args(refs.commit.iter().map(|commit| format!("^{commit}^{{tree}}"))))?;
        ensure!(self.add_if_it_fits(repo, ids, held)?, "what is staged takes over 256 MB");
        Ok(())
    }

    /// `ids` has one object's id to a line.
    fn add_if_it_fits(&mut self, repo: &Repo, ids: Vec<u8>, held: &mut Unpushed) -> Result<bool> {
        if ids.is_empty() {
            return Ok(true);
        }
        let lfs_files = lfs::pointed_to(repo, &ids, self.deadline)?;
        let Some(pack) = pack(repo, ids, self.deadline)? else {
            return Ok(false);
        };
        held.packs.push(self.objects.blob(&pack)?);
        for name in lfs_files {
            self.deadline.check()?;
            if let Some(bytes) = lfs::read(repo, &name, self.max_file) {
                held.lfs.insert(name, self.objects.blob(&bytes)?);
            }
        }
        Ok(true)
    }
}

fn named_by_files(repo: &Repo) -> Vec<String> {
    let texts =
        NAMING_COMMITS.iter().filter_map(|name| files::read_text(&repo.git_dir().join(name), 4096).ok().flatten());
    let is_id = |word: &&str| matches!(word.len(), 40 | 64) && word.bytes().all(|byte| byte.is_ascii_hexdigit());
    texts.flat_map(|text| text.lines().filter(is_id).map(String::from).collect::<Vec<_>>()).collect()
}

/// `None` if it is too large.
fn pack(repo: &Repo, ids: Vec<u8>, deadline: Deadline) -> Result<Option<Vec<u8>>> {
    let git = repo.git(["pack-objects", "--quiet", "--stdout", "--window=0", "--compression=1"]).stdin(ids);
    let (mut pack, mut message) = (Vec::new(), Vec::new());
    let ending = deadline.limit(git).stream(|stream, chunk| {
        match stream {
            Stream::Stdout => pack.extend_from_slice(chunk),
            Stream::Stderr => message.extend_from_slice(chunk),
        }
        if pack.len() + message.len() > MAX_PACK { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    })?;
    match ending {
        Ending::Exited(status) if status.success() => Ok(Some(pack)),
        Ending::Exited(status) => bail!(git::failure(status.code(), &message)),
        Ending::Stopped => Ok(None),
        Ending::TimedOut | Ending::Interrupted => bail!("git did not finish packing the unpushed commits"),
    }
}
