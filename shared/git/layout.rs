//! Whether each part of a repository is in scope.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::{Config, Git};
pub(super) use crate::project::layout::Layout;
use crate::project::layout::{leads_to, pointer};
use crate::{Error, files};

/// Git's own limit on alternates of alternates.
const MAX_ALTERNATE_DEPTH: usize = 6;
/// The folders whose files git opens by a fixed name, or quotes in its errors.
const INNER_FOLDERS: [&str; 7] = ["", "info", "refs", "logs", "reftable", "rebase-merge", "rebase-apply"];

impl Layout {
    /// Refuses a repository with any part outside `scope`, and gives its config. A git directory
    /// may lie outside if it points back here, which the agent cannot arrange.
    pub(super) fn check(&mut self, git: &Git, scope: &[PathBuf]) -> Result<Config> {
        let in_scope = |path: &Path| scope.iter().any(|top| path.starts_with(top));
        let config = Config::read(git, self)?;
        let is_main = self.git_dir == self.common_dir;
        let worktree = config.all("core.worktree").filter(|set| is_main || set.file.starts_with(&self.git_dir)).last();
        let is_submodule =
            worktree.is_some_and(|set| set.local && leads_to(&self.git_dir.join(&set.value), &self.root));
        ensure!(
            is_submodule || worktree.is_none_or(|set| !set.local),
            Error::refused("`core.worktree` puts this repository's working tree somewhere else")
                .hint("work from that folder, or ask the user to unset it")
        );
        if !(self.is_linked_worktree() || is_main && is_submodule) {
            for dir in [&self.git_dir, &self.common_dir] {
                ensure!(in_scope(dir), outside("git directory", dir));
            }
        }
        self.bare |= is_main && config.is_true("core.bare");

        let own = |path: &Path| in_scope(path) || path.starts_with(&self.common_dir);
        for setting in config.settings().iter().filter(|setting| setting.local) {
            let known = setting.file.parent() == Some(&self.common_dir) && !setting.file.is_symlink();
            ensure!(known || own(&files::resolve(&setting.file)?), outside("included config", &setting.file));
        }
        let mut alternates = Vec::new();
        find_alternates(&self.common_dir.join("objects"), &own, MAX_ALTERNATE_DEPTH, &mut alternates)?;
        let git_dirs = [&self.common_dir].into_iter().chain((!is_main).then_some(&self.git_dir));
        for folder in git_dirs.flat_map(|dir| INNER_FOLDERS.map(|name| dir.join(name))) {
            check_links(&folder, &own)?;
        }
        self.alternates = alternates;
        Ok(config)
    }

    /// Refuses any symlink that a write to a ref or its log could go through.
    pub(super) fn check_ref_links(&self) -> Result<()> {
        let mut pending = ["refs", "logs", "reftable", "packed-refs"].map(|name| self.common_dir.join(name)).to_vec();
        while let Some(path) = pending.pop() {
            ensure!(!path.is_symlink(), Error::refused(format!("{} is a symbolic link", path.display())));
            pending.extend(fs::read_dir(&path).into_iter().flatten().flatten().map(|entry| entry.path()));
        }
        Ok(())
    }
}

fn find_alternates(store: &Path, own: &impl Fn(&Path) -> bool, depth: usize, found: &mut Vec<PathBuf>) -> Result<()> {
    for name in ["", "info", "pack"] {
        check_links(&store.join(name), own)?;
    }
    let list = store.join("info/alternates");
    let text = pointer(&list)?.unwrap_or_default();
    for line in text.split('\n').filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let other = files::resolve(&store.join(line))?;
        ensure!(own(&other) && !line.starts_with('"') && depth > 0, outside("borrowed object store", &other));
        if !found.contains(&other) {
            found.push(other.clone());
            find_alternates(&other, own, depth - 1, found)?;
        }
    }
    Ok(())
}

/// A link in a git directory may lead only to another git directory in scope. Hooks are never read.
fn check_links(folder: &Path, own: &impl Fn(&Path) -> bool) -> Result<()> {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_type()?.is_symlink() && entry.file_name() != "hooks" {
            let target = files::resolve(&entry.path())?;
            let in_git_dir = target.iter().any(|name| name.as_encoded_bytes().ends_with(b".git"));
            ensure!(
                in_git_dir && own(&target),
                Error::refused(format!("{} is a link that leaves the repository", entry.path().display()))
                    .hint("ask the user to replace it, or to add the repository it leads to to `roots`")
            );
        }
    }
    Ok(())
}

fn outside(what: &str, path: &Path) -> Error {
    Error::refused(format!("this repository's {what}, {}, is outside the project and `roots`", path.display()))
        .hint("ask the user to add its folder to `roots` in the curbs policy")
}
