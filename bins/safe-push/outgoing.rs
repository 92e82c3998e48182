//! The commits that a push would send, and the files that each one changes.

use std::path::PathBuf;

use anyhow::{Context, Result};
use curbs::git::{path_of, records};

use crate::plan::Plan;
use crate::remote::{self, RemoteRefs};
use crate::scratch::Scratch;

const SUBMODULE_MODE: &str = "160000";

pub struct Commit {
    pub id: String,
    /// Of a merge, only the files that differ from every parent.
    pub changes: Vec<Change>,
}

pub struct Change {
    pub path: PathBuf,
    /// Its paths in the parents, after a rename or in a merge.
    pub old_paths: Vec<PathBuf>,
    /// `None` for a deletion or a submodule.
    pub blob: Option<String>,
    pub old_blobs: Vec<String>,
}

/// The commits that no branch or tag of the remote has, oldest first.
pub fn commits(scratch: &Scratch, plan: &Plan, refs: &RemoteRefs) -> Result<Vec<Commit>> {
    let ids = commit_ids(scratch, plan, refs)?;
    let raw =
        ["--raw", "-z", "-r", "--no-abbrev", "--root", "--always", "--find-renames", "-c", "--combined-all-paths"];
    let commits = parse(&scratch.read(&[&["diff-tree", "--stdin"], &raw[..]].concat(), &ids)?);
    commits.filter(|commits| commits.len() == ids.len()).context("git's list of the outgoing changes cannot be read")
}

/// Only the remote's own tips can show that it has a commit. A tip that has moved since the last
/// fetch is fetched first, or the history behind it would count as outgoing.
fn commit_ids(scratch: &Scratch, plan: &Plan, refs: &RemoteRefs) -> Result<Vec<String>> {
    let tips: Vec<_> = refs.branches.values().chain(refs.tags.values()).map(String::as_str).collect();
    let moved_branches = |known: &[&str]| -> Vec<&str> {
        let known: std::collections::HashSet<_> = known.iter().collect();
        refs.branches.iter().filter(|(_, id)| !known.contains(&id.as_str())).map(|(name, _)| name.as_str()).collect()
    };
    let mut known = scratch.known_commits(&tips)?;
    let mut defaults = moved_branches(&known);
    defaults.retain(|name| refs.default_branches.iter().any(|default| default == name));
    if !defaults.is_empty() {
        remote::fetch(scratch, &defaults)?;
        known = scratch.known_commits(&tips)?;
    }
    let outgoing = scratch.commits_only_in(&plan.commit, &known)?;

    // Other branches are fetched only if their last known tips suggest that it makes a difference.
    let (others, last_tips): (Vec<_>, Vec<_>) =
        moved_branches(&known).into_iter().filter_map(|name| Some((name, scratch.tracked.get(name)?.as_str()))).unzip();
    if others.is_empty() || scratch.commits_only_in(&plan.commit, &[known, last_tips].concat())? == outgoing {
        return Ok(outgoing);
    }
    remote::fetch(scratch, &others)?;
    scratch.commits_only_in(&plan.commit, &scratch.known_commits(&tips)?)
}

/// Reads `diff-tree --raw -z`: a commit's id, then for each file `:MODES IDS STATUS` and its paths.
/// There is one colon for each parent, and one mode and id more than that.
fn parse(output: &[u8]) -> Option<Vec<Commit>> {
    let (mut commits, mut records) = (Vec::new(), records(output));
    while let Some(record) = records.next() {
        let record = str::from_utf8(record).ok()?;
        let parents = record.bytes().take_while(|byte| *byte == b':').count();
        if parents == 0 {
            commits.push(Commit { id: record.to_owned(), changes: Vec::new() });
            continue;
        }
        let fields: Vec<_> = record[parents..].split(' ').collect();
        let (modes, rest) = fields.split_at_checked(parents + 1)?;
        let (status, ids) = rest.split_last()?;
        let blob = |side: usize| {
            let id = ids.get(side).filter(|id| modes[side] != SUBMODULE_MODE && id.bytes().any(|digit| digit != b'0'));
            id.map(|id| (*id).to_owned())
        };
        let old_paths = if parents > 1 { parents } else { usize::from(status.starts_with(['R', 'C'])) };
        let old_paths = records.by_ref().take(old_paths).map(|path| path_of(path).to_owned()).collect();
        commits.last_mut()?.changes.push(Change {
            old_paths,
            path: path_of(records.next()?).to_owned(),
            blob: blob(parents),
            old_blobs: (0..parents).filter_map(blob).collect(),
        });
    }
    Some(commits)
}
