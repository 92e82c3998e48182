//! Whether a snapshot holds everything that a command would discard.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use curbs::files;
use curbs::git::{Repo, path_of, quoted, records};
use curbs::policy::Policy;
use curbs::process::Spawn;

use super::deadline::Deadline;
use super::node::LeftOut;
use super::snapshot::Taken;

/// What a command would throw away. `dir` is where git runs. An empty list of paths means all of them.
pub enum Discard {
    /// Changes to tracked files, and whatever lies where one of the revisions has a file. Each of
    /// `words` is a revision or a path, and with `everywhere` the paths are no limit.
    Changes {
        dir: PathBuf,
        words: Vec<String>,
        everywhere: bool,
    },
    Untracked {
        dir: PathBuf,
        paths: Vec<String>,
        ignored_too: bool,
        repositories_too: bool,
    },
    /// A branch, a tag or a stash entry.
    Commits {
        dir: PathBuf,
    },
    /// A file or folder that is first moved, perhaps to where it is then discarded.
    Moved(PathBuf),
}

/// Fails, saying why, unless `snapshot` holds all of it.
pub fn check(root: &Path, snapshot: &Taken, discards: &[Discard], deadline: Deadline) -> Result<()> {
    let (left_out, repositories) = (snapshot.left_out(), snapshot.repositories());
    // After `git reset --hard`, a `git clean` may take what is ignored now.
    let mut ignore_rules_change = false;
    for discard in discards {
        let dir = match discard {
            Discard::Changes { dir, .. } | Discard::Untracked { dir, .. } | Discard::Commits { dir } => dir,
            Discard::Moved(path) => {
                let real = files::resolve(path)?;
                let inside = real.strip_prefix(root).ok().context("it first moves a file from outside the project")?;
                Gaps::below(Path::new(""), &left_out, true).check([inside])?;
                continue;
            }
        };
        ensure!(dir.is_dir(), "{} is not there yet", quoted(dir));
        let (policy, _) = Policy::best_effort_at(dir)?;
        let top = policy.project().root().strip_prefix(root).ok().context("it works outside this project")?;
        let held = repositories.iter().find(|held| Path::new(&held.path) == top);
        let held = held.context("it works in a repository that the snapshot leaves out")?;
        let needs_history = matches!(discard, Discard::Commits { .. });
        if let Some(problem) = held.problem.as_ref().filter(|_| needs_history || held.state.is_none()) {
            bail!("the snapshot lacks the repository's state: {problem}");
        }

        let gaps = Gaps::below(top, &left_out, matches!(discard, Discard::Untracked { repositories_too: true, .. }));
        if gaps.paths.is_empty() || needs_history {
            continue;
        }
        let repo = Repo::open(&policy)?;
        let at_risk = match discard {
            Discard::Changes { words, everywhere, .. } => overwritten(&repo, &gaps, words, *everywhere, deadline)?,
            Discard::Untracked { paths, ignored_too, .. } => {
                let which = if *ignored_too || ignore_rules_change { "--directory" } else { "--exclude-standard" };
                listed(ls_files(&repo, &["--others", which], paths), deadline)?
            }
            Discard::Commits { .. } | Discard::Moved(_) => Vec::new(),
        };
        ignore_rules_change |= at_risk.iter().any(|path| path.ends_with(".gitignore"));
        gaps.check(at_risk.iter().map(PathBuf::as_path))?;
    }
    Ok(())
}

/// The paths where a checkout or reset could overwrite something that git has no copy of.
fn overwritten(
    repo: &Repo,
    gaps: &Gaps,
    words: &[String],
    everywhere: bool,
    deadline: Deadline,
) -> Result<Vec<PathBuf>> {
    let (mut trees, mut paths, mut everywhere) = (Vec::new(), Vec::new(), everywhere);
    for word in words.iter().map(String::as_str).chain(["HEAD"]) {
        let revision = if word == "-" { "@{-1}" } else { word };
        let parse = repo.git(["rev-parse", "--quiet", "--verify", "--end-of-options", &format!("{revision}^{{tree}}")]);
        match deadline.answer(parse).ok().flatten() {
            Some(tree) => {
                // A word that names both could be meant as either.
                everywhere |= repo.root().join(repo.prefix()).join(word).exists();
                trees.push(tree);
            }
            None => paths.push(word.to_owned()),
        }
    }
    if everywhere {
        paths.clear();
    }

    let (mut at_risk, mut tracked) = (Vec::new(), HashSet::new());
    let listing = deadline.output(ls_files(repo, &["-v", "--cached", "--modified"], &paths))?;
    for (tag, path) in records(&listing).filter_map(|record| record.split_at_checked(2)) {
        let path = path_of(path);
        // `H` is a file that git watches, and lists once more if it has changed. Git may also enter a submodule.
        if tag != b"H " || gaps.has_large_file_below(path) {
            at_risk.push(path.to_owned());
        }
        tracked.insert(path);
    }
    for tree in trees {
        let with_tree = ls_files(repo, &["--cached", &format!("--with-tree={tree}")], &paths);
        at_risk.extend(listed(with_tree, deadline)?.into_iter().filter(|path| !tracked.contains(path.as_path())));
    }
    Ok(at_risk)
}

/// Lists paths from the top of the working tree.
fn ls_files(repo: &Repo, flags: &[&str], paths: &[String]) -> Spawn {
    let git = if paths.is_empty() { repo.git(["ls-files"]) } else { repo.git_here(["ls-files"]) };
    git.args(["-z", "--full-name"]).args(flags).args(["--"]).args(paths)
}

fn listed(git: Spawn, deadline: Deadline) -> Result<Vec<PathBuf>> {
    Ok(records(&deadline.output(git)?).map(|record| path_of(record).to_owned()).collect())
}

/// What a snapshot leaves out of one working tree.
struct Gaps<'a> {
    paths: HashMap<&'a Path, LeftOut>,
    /// Each folder that holds a gap, with one of them.
    holders: HashMap<&'a Path, &'a Path>,
}

impl<'a> Gaps<'a> {
    /// Git spares repositories and worktrees unless it is forced twice.
    fn below(top: &Path, left_out: &'a [(PathBuf, LeftOut)], repositories_too: bool) -> Self {
        let counts = |reason| repositories_too || !matches!(reason, LeftOut::GitDirectory | LeftOut::Worktree);
        let counted = left_out.iter().filter(|(_, reason)| counts(*reason));
        let paths: HashMap<_, _> =
            counted.filter_map(|(path, reason)| Some((path.strip_prefix(top).ok()?, *reason))).collect();
        let holders =
            paths.keys().flat_map(|&path| path.ancestors().skip(1).map(move |holder| (holder, path))).collect();
        Self { paths, holders }
    }

    fn has_large_file_below(&self, folder: &Path) -> bool {
        let is_below = |(path, reason): (&&Path, &LeftOut)| *reason == LeftOut::TooLarge && path.starts_with(folder);
        self.holders.contains_key(folder) && self.paths.iter().any(is_below)
    }

    /// Fails if one of `at_risk` is a gap, lies in one or holds one.
    fn check<'b>(&self, at_risk: impl IntoIterator<Item = &'b Path>) -> Result<()> {
        for path in at_risk {
            // Git writes the folder that it is in as `./`.
            let path = path.strip_prefix(".").unwrap_or(path);
            let held_gap = self.holders.get(path).copied();
            if let Some((gap, reason)) = path.ancestors().chain(held_gap).find_map(|gap| self.paths.get_key_value(gap))
            {
                bail!("the snapshot leaves out {}, which is {}", quoted(gap), reason.describe());
            }
        }
        Ok(())
    }
}
