//! Finds the token for a trusted host.

use std::path::Path;
use std::time::Duration;

use anyhow::{Result, ensure};

use crate::Error;
use crate::policy::Project;
use crate::policy::ci::{CiRepository, Service};
use crate::process::{self, Spawn};

/// A credential for one host. It has no `Debug` or `Display`, so it cannot be printed by mistake.
pub struct Token {
    secret: String,
    header: (&'static str, String),
}

impl Token {
    /// From the host's variables or else, for GitHub, from `gh`.
    pub fn find(permit: &CiRepository, project: &Project) -> Result<Option<Self>> {
        let set = |name: &String| Some((name.clone(), std::env::var(name).ok().filter(|v| !v.trim().is_empty())?));
        let stored = || (permit.service() == Service::GitHub).then(|| from_gh(permit.host(), project)).flatten();
        let Some((source, secret)) = permit.token_variables().iter().find_map(set).or_else(stored) else {
            return Ok(None);
        };
        let secret = secret.trim().to_owned();
        ensure!(
            secret.bytes().all(|byte| byte.is_ascii_graphic()),
            Error::no_answer(format!("the token from {source} has a space or a character that no token has"))
        );
        let header = match permit.service() {
            Service::GitHub => ("authorization", format!("Bearer {secret}")),
            Service::GitLab => ("private-token", secret.clone()),
        };
        Ok(Some(Self { secret, header }))
    }

    /// The token itself, for the environment of a program that talks to the same host.
    pub fn secret(&self) -> &str {
        &self.secret
    }

    /// The name and value of the header that carries it.
    pub fn header(&self) -> (&str, &str) {
        (self.header.0, &self.header.1)
    }

    /// For a server that quotes what it was sent.
    pub fn hide_in(&self, text: &str) -> String {
        text.replace(&self.secret, "[redacted]")
    }
}

/// The login that `gh` stored for this very host. It runs outside the project, and sees no token
/// variable, which it would hand back whatever the host.
fn from_gh(host: &str, project: &Project) -> Option<(String, String)> {
    const KEPT: [&str; 5] = ["HOME", "PATH", "USER", "GH_CONFIG_DIR", "DBUS_SESSION_BUS_ADDRESS"];
    let gh = process::find_trusted("gh", project.root()).ok()?;
    let answer = Spawn::new(&gh, Path::new("/"), Duration::from_secs(15))
        .args(["auth", "token", "--hostname", host])
        .inherit_env(|name| KEPT.contains(&name) || name.starts_with("XDG_"))
        .capture()
        .ok()?;
    let token = String::from_utf8(answer.stdout).ok().filter(|token| !token.trim().is_empty())?;
    answer.status.success().then(|| ("gh".to_owned(), token))
}

/// What to try when the API will not show a repository.
pub fn advice(permit: &CiRepository, has_token: bool) -> String {
    let (path, variable) = (permit.path(), &permit.token_variables()[0]);
    match (permit.service(), has_token) {
        (Service::GitHub, true) => format!("check the target, and that the token has `actions: read` on {path}"),
        (Service::GitHub, false) => format!("no token was found: set {variable}, or run `gh auth login`"),
        (Service::GitLab, true) => format!("check the target, and that the token has `read_api` on {path}"),
        (Service::GitLab, false) => {
            format!("no token was found: set {variable} to one with `read_api`; CI_JOB_TOKEN cannot read pipelines")
        }
    }
}
