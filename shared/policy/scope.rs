//! Which directories and files a wrapper may reach: the current project, its worktrees and the user's `roots`.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use serde::Deserialize;

use super::Policy;
use crate::project::Project;
use crate::{Error, files};

/// An entry of `roots`.
#[derive(Debug, Deserialize)]
#[serde(try_from = "PathBuf")]
pub(super) struct Root(PathBuf);

impl TryFrom<PathBuf> for Root {
    type Error = anyhow::Error;

    fn try_from(path: PathBuf) -> Result<Self> {
        let path = files::expand_home(path)?;
        ensure!(path.is_absolute(), "a root is an absolute path, or starts with ~/");
        files::resolve(&path).map(Self)
    }
}

/// The permit to read or write a path that an argument named. It is free of symlinks.
#[derive(Debug)]
pub struct PermittedPath(PathBuf);

impl PermittedPath {
    pub fn path(&self) -> &Path {
        &self.0
    }
}

impl Policy {
    /// The user's `roots`, free of symlinks.
    pub fn roots(&self) -> impl Iterator<Item = &Path> {
        self.user.roots.iter().map(|root| root.0.as_path())
    }

    /// Whether a path that is free of symlinks lies in the project or a root.
    pub fn in_scope(&self, real: &Path) -> bool {
        real.starts_with(self.project.root()) || self.roots().any(|root| real.starts_with(root))
    }

    /// Decides on a file or folder named by an argument: it must be in scope, and not a secret.
    pub fn permit_path(&self, path: &Path) -> Result<PermittedPath> {
        let real = files::resolve(&self.project.dir().join(path))?;
        ensure!(self.in_scope(&real), out_of_scope(path));
        let secrets = self.secret_paths();
        let below = self.roots().chain([self.project.root()]).filter_map(|top| real.strip_prefix(top).ok());
        if let Some(pattern) = below.chain([path]).find_map(|path| secrets.matching(path)) {
            let message = format!("{} is a secret path (`secrets.paths`: {pattern})", path.display());
            return Err(Error::refused(message).hint("ask the user for what you need from it").into());
        }
        Ok(PermittedPath(real))
    }

    /// Decides on `-C DIR`.
    pub(crate) fn permit_dir(&self, dir: &Path) -> Result<Project> {
        let project = Project::around(&self.project.dir().join(dir))?;
        ensure!(self.in_scope(project.root()) || self.project.has_worktree(&project), out_of_scope(dir));
        ensure!(project.dir().is_dir(), Error::usage(format!("-C {}: no such directory", dir.display())));
        Ok(project)
    }
}

fn out_of_scope(path: &Path) -> Error {
    Error::refused(format!("{} is outside the project and `roots`", path.display()))
        .hint("ask the user to add its folder to `roots` in the curbs policy")
}
