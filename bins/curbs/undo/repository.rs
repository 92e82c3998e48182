//! The state of a repository, as a snapshot holds it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use curbs::git::Repo;
use curbs::policy::Policy;
use serde::{Deserialize, Serialize};

use super::deadline::Deadline;

pub const STASH: &str = "refs/stash";

/// The project's repository, or one inside it such as a submodule.
#[derive(Clone, Deserialize, Serialize)]
pub struct Repository {
    /// From the top of the project.
    pub path: String,
    pub state: Option<State>,
    /// Why there is no state, or why the unpushed commits are not held.
    pub problem: Option<String>,
}

#[derive(Clone, Deserialize, Serialize)]
pub struct State {
    pub refs: Refs,
    /// A digest of what is staged. The index file also changes when git only refreshes it.
    pub staged: String,
    /// When the index was written, in seconds. Git tells by this which files to read again.
    pub index_time: Option<i64>,
    /// A digest of the files of an unfinished merge, rebase or the like.
    pub operation: String,
    pub uses_sha256: bool,
    /// Whether some history is left to a remote.
    pub has_remote: bool,
}

#[derive(Clone, Default, Deserialize, Serialize)]
pub struct Refs {
    /// The full name of the current branch, or `None` when HEAD is detached.
    pub branch: Option<String>,
    pub commit: Option<String>,
    /// The branches and tags, by full name.
    pub named: BTreeMap<String, String>,
    /// The branches that other worktrees are on.
    pub elsewhere: BTreeSet<String>,
    /// Each entry's commit and message, newest first.
    pub stash: Vec<(String, String)>,
    /// The commits that remotes are known to have.
    #[serde(skip)]
    pub remote: BTreeSet<String>,
}

/// A branch or tag, and where it points before and after.
pub struct Moved<'a> {
    pub name: &'a str,
    pub from: Option<&'a str>,
    pub to: Option<&'a str>,
}

/// The repository whose working tree starts at `top`, if its parts all lie where they may.
pub fn open(top: &Path) -> Result<Repo> {
    let repo = Repo::find(&Policy::best_effort_at(top)?.0)?;
    let repo = repo.with_context(|| format!("{} has no repository", top.display()))?;
    ensure!(repo.root() == top, "{} has no repository of its own", top.display());
    Ok(repo)
}

impl Refs {
    pub fn read(repo: &Repo, deadline: Deadline) -> Result<Self> {
        let mut refs = Self {
            branch: deadline.answer(repo.git(["symbolic-ref", "--quiet", "HEAD"]))?,
            commit: deadline.answer(repo.git(["rev-parse", "--quiet", "--verify", "HEAD"]))?,
            ..Self::default()
        };
        let format = "--format=%(refname) %(objectname) %(if)%(symref)%(then)alias%(else)\
                      %(if)%(worktreepath)%(then)used%(else)free%(end)%(end)";
        let listing = repo.git(["for-each-ref", format, "refs/heads", "refs/tags", "refs/remotes", STASH]);
        let listing = String::from_utf8(deadline.output(listing)?).context("a ref's name is not UTF-8")?;
        for line in listing.lines() {
            match line.split(' ').collect::<Vec<_>>()[..] {
                [_, _, "alias"] => {}
                [STASH, id, _] => refs.stash = stash_entries(repo, id, deadline)?,
                [name, id, _] if name.starts_with("refs/remotes/") => drop(refs.remote.insert(id.into())),
                [name, id, usage] => {
                    if usage == "used" && refs.branch.as_deref() != Some(name) {
                        refs.elsewhere.insert(name.into());
                    }
                    refs.named.insert(name.into(), id.into());
                }
                _ => anyhow::bail!("git listed a ref in an unknown form"),
            }
        }
        Ok(refs)
    }

    /// The objects from which all that these refs hold can be reached.
    pub fn tips(&self) -> BTreeSet<String> {
        self.named.values().chain(&self.commit).chain(self.stash.iter().map(|(id, _)| id)).cloned().collect()
    }

    /// The branches and tags that point elsewhere in `other`. Another worktree's branch is that worktree's affair.
    pub fn moves_to<'a>(&'a self, other: &'a Self) -> Vec<Moved<'a>> {
        let names: BTreeSet<_> = self.named.keys().chain(other.named.keys()).collect();
        let moved = |name: &'a String| {
            let [from, to] = [self, other].map(|refs| refs.named.get(name).map(String::as_str));
            let is_foreign = self.elsewhere.contains(name) || (other.elsewhere.contains(name) && from.is_some());
            (from != to && !is_foreign).then_some(Moved { name, from, to })
        };
        names.into_iter().filter_map(moved).collect()
    }

    /// The current branch, or else the current commit.
    pub fn head(&self) -> Option<&str> {
        self.branch.as_deref().or(self.commit.as_deref())
    }
}

fn stash_entries(repo: &Repo, top: &str, deadline: Deadline) -> Result<Vec<(String, String)>> {
    let log = deadline.output(repo.git(["log", "--walk-reflogs", "--format=%H %gs", STASH, "--"]))?;
    let log = String::from_utf8_lossy(&log);
    let entries = log.lines().filter_map(|line| line.split_once(' '));
    let entries: Vec<_> = entries.map(|(id, message)| (id.to_owned(), message.to_owned())).collect();
    Ok(if entries.is_empty() { vec![(top.to_owned(), String::new())] } else { entries })
}

impl State {
    /// A line for each way in which `other` differs.
    pub fn changes_to(&self, other: &Self) -> Vec<String> {
        let (ours, theirs) = (&self.refs, &other.refs);
        let mut lines = Vec::new();
        if ours.head() != theirs.head() {
            lines.push(format!("HEAD: {} -> {}", short(ours.head()), short(theirs.head())));
        }
        for Moved { name, from, to } in ours.moves_to(theirs) {
            let kind = if name.starts_with("refs/tags/") { "tag" } else { "branch" };
            lines.push(format!("{kind} {}: {} -> {}", short(Some(name)), short(from), short(to)));
        }
        if ours.stash != theirs.stash {
            lines.push(format!("stash entries: {} -> {}", ours.stash.len(), theirs.stash.len()));
        }
        if self.staged != other.staged {
            lines.push("the index".into());
        }
        if self.operation != other.operation {
            lines.push("the state of a merge, rebase or the like".into());
        }
        lines
    }
}

/// A ref's name without its folder, or the start of an object's id.
fn short(name: Option<&str>) -> &str {
    let Some(name) = name else { return "none" };
    match name.strip_prefix("refs/") {
        Some(below) => below.split_once('/').map_or(below, |(_, rest)| rest),
        None => name.get(..7).unwrap_or(name),
    }
}

impl Repository {
    /// `line`, saying which repository it is about unless that is the project's own.
    pub fn label(&self, line: &str) -> String {
        if self.path.is_empty() {
            line.into()
        } else {
            format!("in {}: {line}", curbs::git::quoted(Path::new(&self.path)))
        }
    }
}
