//! Holds the objects that no remote has, as packs that git itself makes and can read back.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use anyhow::{Context, Result, bail};
use curbs::files;
use curbs::git::{self, Repo};
use curbs::process::{Ending, Stream};
use serde::{Deserialize, Serialize};

use super::objects::Objects;
use crate::undo::deadline::Deadline;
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

/// `packs` hold all that can be reached from `tips` and not from `remote`.
#[derive(Clone, Default, Deserialize, Serialize)]
pub struct History {
    pub packs: Vec<Id>,
    pub is_too_large: bool,
    tips: BTreeSet<String>,
    remote: BTreeSet<String>,
}

impl History {
    /// Adds a pack of what is new.
    pub fn extend(mut self, repo: &Repo, refs: &Refs, objects: &mut Objects, deadline: Deadline) -> Result<Self> {
        // A remote may have lost a branch, so what was left to it is decided again.
        if self.remote != refs.remote || self.packs.len() >= MAX_PACKS {
            self = Self { remote: refs.remote.clone(), ..Self::default() };
        }
        let mut tips = refs.tips();
        tips.extend(named_by_files(repo));
        if self.is_too_large || tips.is_subset(&self.tips) {
            return Ok(self);
        }
        let excluded = self.tips.iter().chain(&self.remote).map(|id| format!("^{id}\n"));
        let revisions: String = tips.iter().map(|id| format!("{id}\n")).chain(excluded).collect();
        let list = repo.git(["rev-list", "--objects", "--no-object-names", "--ignore-missing", "--stdin"]);
        let ids = deadline.output(list.stdin(revisions))?;
        if !ids.is_empty() {
            match pack(repo, ids, deadline)? {
                Some(pack) => self.packs.push(objects.blob(&pack)?),
                None => self.is_too_large = true,
            }
        }
        Ok(Self { tips, ..self })
    }
}

/// A pack of what is staged and not in HEAD, if there is any such thing.
pub fn staged(repo: &Repo, refs: &Refs, objects: &mut Objects, deadline: Deadline) -> Result<Option<Id>> {
    let list = repo.git(["rev-list", "--objects", "--no-object-names", "--single-worktree", "--indexed-objects"]);
    let ids = deadline.output(list.args(refs.commit.iter().map(|commit| format!("^{commit}^{{tree}}"))))?;
    if ids.is_empty() {
        return Ok(None);
    }
    objects.blob(&pack(repo, ids, deadline)?.context("what is staged takes over 256 MB")?).map(Some)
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
