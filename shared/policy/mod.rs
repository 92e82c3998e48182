//! Typed policy, its layers, and the decisions made from them.
//!
//! The layers are the built-in files under `policies/`, then the user's `policy.toml`, then the
//! project's `.curbs.toml`. The agent can edit the last, so it has its own type, with no key that
//! loosens anything. An operation takes a permit, whose private fields only this module can fill.

pub mod aws;
pub mod ci;
mod file;
pub mod git;
pub mod guard;
mod orgs;
#[doc(hidden)]
pub mod publish;
pub mod recipes;
#[doc(hidden)]
pub mod sandbox;
mod scope;
mod secret_values;
mod secrets;
#[doc(hidden)]
pub mod sources;
mod ssh_config;
pub mod tests;
#[doc(hidden)]
pub mod undo;

use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::Deserialize;

pub use file::parse_toml;
pub use orgs::{Org, Remote};
pub use scope::PermittedPath;
#[doc(hidden)]
pub use secret_values::SecretSearch;
pub use secrets::SecretPaths;
pub(crate) use secrets::gather_secret_patterns;

pub use crate::project::Project;
use crate::{files, invocation, redaction};

/// The project's policy file, in its root.
pub const PROJECT_FILE: &str = ".curbs.toml";

/// What the user's `policy.toml` can say.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct UserLayer {
    orgs: Vec<Org>,
    roots: Vec<scope::Root>,
    secrets: secrets::User,
    git: git::User,
    aws: aws::User,
    ci: ci::User,
    tests: tests::User,
    guard: guard::User,
    publish: publish::User,
    recipes: recipes::User,
    sandbox: sandbox::User,
    undo: undo::Settings,
}

/// What a project's `.curbs.toml` can say.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct ProjectLayer {
    orgs: Vec<Org>,
    secrets: secrets::Project,
    aws: aws::Project,
    tests: tests::Project,
    guard: guard::Project,
    publish: publish::Project,
    recipes: recipes::Project,
}

/// The layers in force for one project. Each submodule adds the decisions of its subject.
#[derive(Debug)]
pub struct Policy {
    user: UserLayer,
    local: ProjectLayer,
    project: Project,
}

impl Policy {
    /// The policy for the current directory or, given `-C DIR`, for that one if it is in scope.
    pub fn load(change_to: Option<&Path>) -> Result<Self> {
        let here = Self::load_at(invocation::dir()?)?;
        let Some(dir) = change_to else {
            return Ok(here);
        };
        let project = here.permit_dir(dir)?;
        let local = if project.root() == here.project.root() { here.local } else { file::read_project(&project)? };
        Ok(Self { user: here.user, local, project }.hiding_nearby_values())
    }

    /// The policy for an agent working in `dir`, as its hooks are told.
    pub fn load_at(dir: &Path) -> Result<Self> {
        let user: UserLayer = file::read(&user_file()?)?;
        // For a program that uses the library without `run`.
        redaction::also_redact(user.secrets.patterns());
        let project = Project::around(dir)?;
        Ok(Self { user, local: file::read_project(&project)?, project }.hiding_nearby_values())
    }

    /// The built-in layer alone, for a hook that must still guard when a policy file is broken.
    pub fn built_in_at(dir: &Path) -> Result<Self> {
        Ok(Self { user: UserLayer::default(), local: ProjectLayer::default(), project: Project::around(dir)? }
            .hiding_nearby_values())
    }

    /// The policy as it will be once the user's file holds `text`.
    #[doc(hidden)]
    pub fn with_user_file(self, text: &str) -> Result<Self> {
        Ok(Self { user: parse_toml(&user_file()?, text)?, ..self })
    }

    /// The permit to work in this project.
    pub fn project(&self) -> &Project {
        &self.project
    }
}

/// The folder of the user's policy. Agents are denied edits to it, so records that they must not
/// forge are kept here too.
pub fn config_dir() -> Result<PathBuf> {
    Ok(files::dir_from_env("XDG_CONFIG_HOME", ".config")?.join("curbs"))
}

/// The user's policy file.
pub fn user_file() -> Result<PathBuf> {
    Ok(config_dir()?.join("policy.toml"))
}
