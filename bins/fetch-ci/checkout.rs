//! What the local clone knows, which saves requests.

use anyhow::Result;
use curbs::git::{self, Repo};
use curbs::policy::Policy;

use crate::model::{ChangedFile, Commit, Comparison, is_commit_id};
use crate::providers::MAX_SOURCE_BYTES;

const MAX_COMMITS: &str = "--max-count=250";

pub struct Checkout(Repo);

impl Checkout {
    pub fn find(policy: &Policy) -> Result<Option<Self>> {
        Ok(Repo::find(policy)?.map(Self))
    }

    pub fn head(&self) -> Option<String> {
        self.0.head().ok()?
    }

    pub fn branch(&self) -> Result<Option<String>> {
        self.0.branch()
    }

    pub fn repo(&self) -> &Repo {
        &self.0
    }

    /// Whether a remote leads to a repository of this path, such as `acme/shop`.
    pub fn has_remote(&self, path: &str) -> bool {
        self.0
            .remotes()
            .iter()
            .filter_map(|named| named.remote.as_ref())
            .any(|remote| remote.path.eq_ignore_ascii_case(path))
    }

    /// The full id of a revision, if the clone has that commit.
    pub fn commit(&self, revision: &str) -> Option<String> {
        let peeled = format!("{revision}^{{commit}}");
        self.0.ask(["rev-parse", "--verify", "--quiet", "--end-of-options", &peeled]).ok()?
    }

    pub fn has(&self, commit: &str) -> bool {
        is_commit_id(commit) && self.commit(commit).is_some()
    }

    pub fn is_ancestor(&self, older: &str, newer: &str) -> bool {
        self.0.ask(["merge-base", "--is-ancestor", older, newer]).is_ok_and(|answer| answer.is_some())
    }

    /// Whether a remote's branch of this name is at HEAD, as far as the clone knows.
    pub fn head_is_pushed_to(&self, branch: &str) -> bool {
        let names = self.0.ask(["for-each-ref", "--format=%(refname:lstrip=3)", "--points-at=HEAD", "refs/remotes"]);
        names.ok().flatten().is_some_and(|names| names.lines().any(|name| name == branch))
    }

    /// The paths of a commit's regular files. Links and submodules are left out.
    pub fn tree(&self, commit: &str) -> Option<Vec<String>> {
        let listing = self.has(commit).then(|| self.0.read(["ls-tree", "-r", "-z", commit]).ok())??;
        let files = git::records(&listing).filter(|record| record.starts_with(b"100"));
        Some(files.filter_map(|record| Some(str::from_utf8(record).ok()?.split_once('\t')?.1.to_owned())).collect())
    }

    /// Whether `path` is a symbolic link in the working tree.
    pub fn is_link(&self, path: &str) -> bool {
        self.0.root().join(path).is_symlink()
    }

    pub fn file(&self, commit: &str, path: &str) -> Option<Vec<u8>> {
        let object = is_commit_id(commit).then(|| format!("{commit}:{path}"))?;
        let size: u64 = self.0.ask(["cat-file", "-s", &object]).ok()??.parse().ok()?;
        (size <= MAX_SOURCE_BYTES).then(|| self.0.read(["cat-file", "blob", &object]).ok())?
    }

    /// `None` unless the clone has both commits and all that lies between. Only the file
    /// `patch_of` gets a patch.
    pub fn compare(&self, base: &str, head: &str, patch_of: Option<&str>) -> Option<Comparison> {
        let common = (self.has(base) && self.has(head)).then(|| self.0.ask(["merge-base", base, head]).ok())???;
        let range = format!("{base}..{head}");
        let text = |args: &[&str]| Some(String::from_utf8_lossy(&self.0.read(args).ok()?).into_owned());
        let commit = |line: &str| line.split_once(' ').map(|(id, title)| Commit { id: id.into(), title: title.into() });
        let diff = |path: &str| text(&["diff-tree", "-p", "--no-ext-diff", "--no-textconv", &common, head, "--", path]);
        let names = text(&["diff-tree", "-r", "-z", "--name-status", "--no-renames", &common, head])?;
        let fields: Vec<_> = names.split('\0').collect();
        let file = |pair: &[&str]| ChangedFile {
            status: pair[0].chars().next().filter(|status| "AD".contains(*status)).unwrap_or('M'),
            path: pair[1].to_owned(),
            named_in_errors: false,
            patch: patch_of.filter(|path| *path == pair[1]).and_then(diff),
        };
        let commits = text(&["rev-list", MAX_COMMITS, "--format=%H %s", "--no-commit-header", &range])?;
        Some(Comparison {
            commits: commits.lines().filter_map(commit).collect(),
            total_commits: self.0.ask(["rev-list", "--count", &range]).ok()??.parse().ok()?,
            files: fields.chunks_exact(2).map(file).collect(),
            cut_short: false,
            diverged: common != base,
        })
    }
}
