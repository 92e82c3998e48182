//! The project that a command works in: its folders, where its repository's parts lie, and its store.

pub(crate) mod layout;
mod log;
mod store;

use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::files;
use layout::Layout;
pub use log::LogFile;
pub use store::Store;

/// The permit to work in a project. Both paths are free of symlinks.
#[derive(Clone, Debug)]
pub struct Project {
    root: PathBuf,
    dir: PathBuf,
}

impl Project {
    /// The project that holds `dir`. Whether it is in scope is for the policy to decide.
    pub(crate) fn around(dir: &Path) -> Result<Self> {
        let dir = files::resolve(dir)?;
        let root = dir.ancestors().find(|above| above.join(".git").symlink_metadata().is_ok());
        Ok(Self { root: root.unwrap_or(&dir).to_owned(), dir })
    }

    /// Whether `other` is a worktree of this project's repository. The other's own `.git`
    /// must say so: a list of worktrees in ours is the agent's to write.
    pub(crate) fn has_worktree(&self, other: &Self) -> bool {
        let layout = |project: &Self| Layout::read(&project.root).ok().flatten();
        layout(self).zip(layout(other)).is_some_and(|(ours, theirs)| ours.shares_repository_with(&theirs))
    }

    /// The top of the git working tree or, outside one, the working directory.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// The working directory, after `-C`.
    pub fn dir(&self) -> &Path {
        &self.dir
    }
}
