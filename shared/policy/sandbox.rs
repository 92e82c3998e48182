//! The `[sandbox]` table: what the agents' own sandboxes let through after `curbs init --unattended`.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use serde::{Deserialize, Serialize};

use super::Policy;
use super::guard::PathPattern;
use crate::files;

#[derive(Debug, Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct User {
    redirect: bool,
    domains: Vec<Domain>,
    writable: Vec<Folder>,
    hidden_variables: Vec<String>,
    shown_variables: Vec<String>,
}

/// A host name, or `*.` and a name with a dot in it.
#[derive(Debug, Deserialize, Serialize)]
#[serde(try_from = "String")]
struct Domain(String);

impl TryFrom<String> for Domain {
    type Error = anyhow::Error;

    fn try_from(written: String) -> Result<Self> {
        let host = written.strip_prefix("*.").filter(|host| host.contains('.')).unwrap_or(&written);
        let is_label = |label: &str| !label.is_empty() && label.chars().all(|c| c.is_ascii_alphanumeric() || c == '-');
        ensure!(host.split('.').all(is_label), "a domain is a host name such as example.com or *.example.com");
        Ok(Self(written))
    }
}

#[derive(Debug, Deserialize, Serialize)]
#[serde(try_from = "PathBuf")]
struct Folder(PathBuf);

impl TryFrom<PathBuf> for Folder {
    type Error = anyhow::Error;

    fn try_from(written: PathBuf) -> Result<Self> {
        let folder = files::without_dots(&files::expand_home(written)?);
        ensure!(folder.is_absolute(), "a writable folder is an absolute path, or starts with ~/");
        ensure!(!files::home()?.starts_with(&folder), "a writable folder may not take in the whole home directory");
        Ok(Self(folder))
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct BuiltIn {
    hidden_variables: Vec<String>,
    caches: BTreeMap<String, Vec<String>>,
}

/// What commands in an agent's sandbox may reach besides the project.
pub struct Profile {
    pub domains: Vec<String>,
    pub caches: Vec<Cache>,
    /// The user's own additions to the caches.
    pub writable: Vec<PathBuf>,
    pub hidden_variables: Vec<String>,
}

pub struct Cache {
    /// The program that writes to it.
    pub program: String,
    pub folder: PathBuf,
}

impl Profile {
    /// The profile with nothing of the user's, for files that other people share.
    pub fn built_in() -> Result<Self> {
        let built_in: BuiltIn = toml::from_str(include_str!("../../policies/sandbox.toml"))?;
        let mut caches = Vec::new();
        for (program, folders) in built_in.caches {
            for written in folders {
                caches.push(Cache { program: program.clone(), folder: cache_folder(&written)? });
            }
        }
        Ok(Self { domains: Vec::new(), caches, writable: Vec::new(), hidden_variables: built_in.hidden_variables })
    }

    /// Every folder outside the project that commands may write to.
    pub fn folders(&self) -> impl Iterator<Item = &PathBuf> {
        self.caches.iter().map(|cache| &cache.folder).chain(&self.writable)
    }
}

fn cache_folder(written: &str) -> Result<PathBuf> {
    match (written.strip_prefix("cache/"), PathPattern::new(written)?) {
        (Some(below), _) if cfg!(target_os = "macos") => Ok(files::home()?.join("Library/Caches").join(below)),
        (Some(below), _) => Ok(files::dir_from_env("XDG_CACHE_HOME", ".cache")?.join(below)),
        (None, PathPattern::Absolute(folder)) => Ok(folder),
        (None, _) => bail!("`{written}` is not a folder outside the project"),
    }
}

impl Policy {
    /// Whether the guard answers a raw network command with the wrapper calls to run instead.
    #[doc(hidden)]
    pub fn redirects(&self) -> bool {
        self.user.sandbox.redirect
    }

    /// The built-in profile, with the user's changes.
    #[doc(hidden)]
    pub fn sandbox_profile(&self) -> Result<Profile> {
        let (user, mut profile) = (&self.user.sandbox, Profile::built_in()?);
        profile.domains = user.domains.iter().map(|domain| domain.0.clone()).collect();
        profile.writable = user.writable.iter().map(|folder| folder.0.clone()).collect();
        profile.hidden_variables.extend(user.hidden_variables.iter().cloned());
        profile.hidden_variables.retain(|name| !user.shown_variables.contains(name));
        Ok(profile)
    }
}
