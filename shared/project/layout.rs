//! Where a repository's parts lie.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::files;

const MAX_POINTER: u64 = 1 << 16;

/// All paths are free of symlinks.
#[derive(Debug)]
pub(crate) struct Layout {
    pub root: PathBuf,
    pub git_dir: PathBuf,
    pub common_dir: PathBuf,
    pub bare: bool,
    /// Object stores borrowed from other repositories.
    pub alternates: Vec<PathBuf>,
}

impl Layout {
    /// Follows `root/.git`, checking nothing. A bare repository is its own root.
    pub fn read(root: &Path) -> Result<Option<Self>> {
        let dot_git = root.join(".git");
        let git_dir = if dot_git.is_dir() {
            files::resolve(&dot_git)?
        } else if let Some(text) = pointer(&dot_git)? {
            let target = text.strip_prefix("gitdir: ").with_context(|| format!("{} is damaged", dot_git.display()))?;
            files::resolve(&root.join(target))?
        } else if ["HEAD", "objects", "refs"].iter().all(|name| root.join(name).exists()) {
            root.to_owned()
        } else {
            return Ok(None);
        };
        let common_dir = match pointer(&git_dir.join("commondir"))? {
            Some(target) => files::resolve(&git_dir.join(target))?,
            None => git_dir.clone(),
        };
        Ok(Some(Self { root: root.to_owned(), bare: git_dir == root, git_dir, common_dir, alternates: Vec::new() }))
    }

    /// Whether this is a linked worktree that its repository acknowledges.
    pub fn is_linked_worktree(&self) -> bool {
        let back = pointer(&self.git_dir.join("gitdir")).ok().flatten();
        self.git_dir.parent() == Some(&self.common_dir.join("worktrees"))
            && back.is_some_and(|back| leads_to(&self.git_dir.join(back), &self.root.join(".git")))
    }

    /// Whether `other` is another worktree of this repository, or a submodule in one.
    pub fn shares_repository_with(&self, other: &Self) -> bool {
        (self.common_dir.starts_with(&self.root) || self.is_linked_worktree())
            && other.common_dir.starts_with(&self.common_dir)
    }
}

/// The text of a file that holds paths, less the line end that git also drops.
pub(crate) fn pointer(file: &Path) -> Result<Option<String>> {
    let text = files::read_text(file, MAX_POINTER)?;
    ensure!(text.as_ref().is_none_or(|text| !text.contains('\0')), "{} is damaged", file.display());
    Ok(text.map(|text| text.trim_end_matches(['\r', '\n']).to_owned()))
}

pub(crate) fn leads_to(path: &Path, real: &Path) -> bool {
    files::resolve(path).is_ok_and(|path| path == real)
}
