//! `[git]`: how git is run, and what safe-git may reach on the network.

#[doc(hidden)]
pub mod lists;

use std::num::NonZeroU64;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use serde::Deserialize;

use super::{Policy, Remote};
use crate::text::quoted;
use crate::{Error, files};

const TIMEOUT_SECONDS: u64 = 60;
const NETWORK_TIMEOUT_SECONDS: u64 = 600;

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct User {
    timeout_seconds: Option<NonZeroU64>,
    network_timeout_seconds: Option<NonZeroU64>,
    landlock: Option<bool>,
}

/// The permit to read from a URL.
#[derive(Debug)]
pub struct PermittedUrl {
    url: String,
    remote: Remote,
}

impl PermittedUrl {
    pub fn url(&self) -> &str {
        &self.url
    }

    pub fn remote(&self) -> &Remote {
        &self.remote
    }
}

/// The permit to clone into a folder that does not exist yet. It is free of symlinks.
#[derive(Debug)]
pub struct CloneTarget(PathBuf);

impl CloneTarget {
    pub fn path(&self) -> &Path {
        &self.0
    }
}

/// Permission to read a repository with git.
#[doc(hidden)]
#[derive(Debug)]
pub struct PermittedRead(());

/// What a read of a repository would reach.
#[doc(hidden)]
#[derive(Debug)]
pub struct GitRead<'a> {
    pub remote_urls: Vec<String>,
    /// Each operand as it was typed, and where it leads: a relative path if that is inside the repository.
    pub operands: Vec<(&'a Path, PathBuf)>,
    /// Files whose contents a flag asks for, relative to the top.
    pub opened_files: Vec<PathBuf>,
}

impl Policy {
    /// Refuses a repository outside `orgs`, an operand outside the repository, and a secret file.
    #[doc(hidden)]
    pub fn permit_git_read(&self, read: &GitRead) -> Result<PermittedRead> {
        if self.limits_orgs() {
            self.check_remotes(read.remote_urls.iter().map(String::as_str))?;
        }
        // Given a path outside the repository, `diff` compares any two files.
        for (typed, located) in &read.operands {
            ensure!(
                located.is_relative(),
                Error::refused(format!("{} is outside the repository", quoted(typed)))
                    .hint("use -C DIR for another repository; `safe-git changes` shows untracked files")
            );
        }
        read.opened_files.iter().try_for_each(|file| self.refuse_secret_file(file))?;
        Ok(PermittedRead(()))
    }

    /// Refuses a secret path, given relative to the top of the repository.
    #[doc(hidden)]
    pub fn refuse_secret_file(&self, path: &Path) -> Result<()> {
        let Some(pattern) = self.secret_paths().matching(path) else { return Ok(()) };
        let message = format!("{} is withheld as a secret path (`secrets.paths`: {pattern})", quoted(path));
        bail!(Error::refused(message).hint("ask the user for what you need from it"))
    }

    /// Whether the value of a git config key may be shown.
    #[doc(hidden)]
    pub fn is_harmless_git_config(&self, key: &str) -> bool {
        lists::is_harmless_config(key)
    }

    /// How long one local run of git may take.
    pub fn git_timeout(&self) -> Duration {
        Duration::from_secs(self.user.git.timeout_seconds.map_or(TIMEOUT_SECONDS, NonZeroU64::get))
    }

    /// How long a fetch or clone may take.
    pub fn git_network_timeout(&self) -> Duration {
        Duration::from_secs(self.user.git.network_timeout_seconds.map_or(NETWORK_TIMEOUT_SECONDS, NonZeroU64::get))
    }

    pub(crate) fn confines_git(&self) -> bool {
        self.user.git.landlock.unwrap_or(true)
    }

    /// Refuses remotes of which none is within `orgs`.
    pub(crate) fn check_remotes<'a>(&self, urls: impl Iterator<Item = &'a str>) -> Result<()> {
        let mut verdicts: Vec<_> = urls.map(|url| self.check_url(url).map(drop)).collect();
        if verdicts.is_empty() || verdicts.iter().any(Result::is_ok) {
            return Ok(());
        }
        verdicts.swap_remove(0).map_err(|error| error.context("no remote of this repository is in scope"))
    }

    /// Refuses every network read unless the user has set `orgs`.
    pub fn check_git_network(&self) -> Result<()> {
        ensure!(
            !self.orgs().is_empty(),
            Error::refused("network reads are limited to `orgs`, which is not set")
                .hint("ask the user to set `orgs = [\"HOST/ORG\"]` in the curbs policy")
        );
        Ok(())
    }

    /// Decides on the URL that git will use, after any `insteadOf`.
    pub fn permit_url(&self, url: &str) -> Result<PermittedUrl> {
        self.check_git_network()?;
        Ok(PermittedUrl { remote: self.check_url(url)?, url: url.to_owned() })
    }

    fn check_url(&self, url: &str) -> Result<Remote> {
        let Some(remote) = self.remote_at(url) else {
            bail!(
                Error::refused(format!("{url} is not an https, ssh or git URL within `orgs`"))
                    .hint("use a remote that is hosted in one of them")
            );
        };
        self.check_org(&remote).map(|()| remote)
    }

    /// Decides where a clone goes: `dir`, or else its own name, in the root named after its owner or the first.
    pub fn permit_clone(&self, source: &PermittedUrl, dir: Option<&Path>) -> Result<CloneTarget> {
        let mut names = source.remote.path.rsplit('/');
        let (name, owner) = (names.next().unwrap_or_default(), names.next().unwrap_or_default());
        let Some(root) = self.roots().find(|root| root.ends_with(owner)).or(self.roots().next()) else {
            bail!(
                Error::refused("a clone goes into one of `roots`, which is not set")
                    .hint("ask the user to set `roots` in the curbs policy")
            );
        };
        let target = files::resolve(&dir.map_or(root.join(name), |dir| self.project.dir().join(dir)))?;
        // A hidden folder, or one inside a project, is where tools look for settings and hooks.
        let fits = |root: &Path| {
            let visible = |below: &Path| below.iter().all(|name| !name.as_encoded_bytes().starts_with(b"."));
            let mut above = target.ancestors().skip(1).take_while(|above| above.starts_with(root));
            target.strip_prefix(root).is_ok_and(visible) && !above.any(|above| above.join(".git").exists())
        };
        ensure!(
            self.roots().any(fits),
            Error::refused(format!("{} is outside `roots`, hidden, or inside a repository", target.display()))
                .hint(format!("name a new folder in {}", root.display()))
        );
        ensure!(!target.exists(), Error::usage(format!("{} already exists", target.display())));
        Ok(CloneTarget(target))
    }
}
