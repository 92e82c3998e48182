//! Decides whether the remote's branch may move from where it is to the commit being pushed.

use anyhow::{Result, bail, ensure};
use curbs::cli::safe_push::Lease;
use curbs::git::Repo;
use curbs::output::words::count;
use curbs::{Error, Exit};
use serde::Serialize;

use crate::plan::Plan;
use crate::report::short;
use crate::scratch::Scratch;

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Movement {
    UpToDate,
    Created,
    FastForward,
    Forced,
}

/// `old` is where the remote's branch is, if it exists.
pub fn judge(scratch: &Scratch, repo: &Repo, plan: &Plan, old: Option<&str>, lease: Option<Lease>) -> Result<Movement> {
    let (remote, branch) = (&plan.remote.name, &plan.branch);
    if old == Some(&plan.commit) {
        return Ok(Movement::UpToDate);
    }
    if let Some(Lease { expected: Some(expected) }) = lease {
        let is_as_expected = match expected {
            "" => old.is_none(),
            _ => {
                old.is_some()
                    && repo.ask(["rev-parse", "-q", "--verify", "--end-of-options", expected])?.as_deref() == old
            }
        };
        let message = format!("{remote}/{branch} is not where --force-with-lease expects it");
        ensure!(is_as_expected, Error::new(Exit::No, message).hint(format!("run `safe-git fetch {remote} {branch}`")));
    }
    let Some(old) = old else { return Ok(Movement::Created) };

    let catch_up = format!("run `safe-git fetch {remote} {branch}`, then rebase onto {remote}/{branch} or merge it");
    if scratch.known_commits(&[old])?.is_empty() {
        let kind = if lease.is_some() { Exit::Refused } else { Exit::No };
        bail!(Error::new(kind, format!("{remote}/{branch} has commits that were never fetched")).hint(catch_up));
    }
    let dropped = scratch.commits_only_in(old, &[&plan.commit])?;
    if dropped.is_empty() {
        return Ok(Movement::FastForward);
    }
    if lease.is_none() {
        let message = format!("{remote}/{branch} has {} that this branch lacks", count(dropped.len(), "commit"));
        bail!(Error::new(Exit::No, message).hint(format!("{catch_up}; after a rewrite, add --force-with-lease")));
    }

    // Git's own lease compares with the remote-tracking ref, which any fetch moves.
    let reflog = match &plan.local_branch {
        Some(local) => repo.read(["rev-list", "--walk-reflogs", &format!("refs/heads/{local}"), "--"])?,
        None => Vec::new(),
    };
    let reflog = String::from_utf8_lossy(&reflog);
    let former_tips: Vec<_> = reflog.lines().chain([&*plan.commit]).collect();
    let foreign = scratch.commits_only_in(old, &former_tips)?;
    if let Some(newest) = foreign.last() {
        let (how_many, newest) = (count(foreign.len(), "commit"), short(newest));
        let message = format!("the push would drop {how_many} that this local branch never had, up to {newest}");
        bail!(Error::refused(message).hint(catch_up));
    }
    Ok(Movement::Forced)
}
