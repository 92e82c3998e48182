//! Which hosted repository a command means, and the token that its host gets. Unstable.
//!
//! [`Policy::permit_ci`] decides which hosts are trusted. This module leads from a clone or a
//! `--repo` argument to that permit, and from the permit to a token.

mod origin;
mod pushed;
mod token;

use anyhow::Result;

pub use origin::Origin;
pub use pushed::{Pushed, pushed};
pub use token::{Token, advice};

use crate::git::Repo;
use crate::policy::ci::CiRepository;
use crate::policy::{Policy, Remote};

/// A clone's hosted remotes by name: the one that `branch` is pushed to, then `origin`, then the others.
pub fn remotes(repo: &Repo, policy: &Policy, branch: Option<&str>) -> Vec<(String, Remote)> {
    let setting = |key: &str| repo.config().get(&format!("branch.{}.{key}", branch?));
    let pushed_to = setting("pushremote").or(repo.config().get("remote.pushdefault")).or(setting("remote"));
    let mut remotes = Vec::new();
    for named in repo.remotes() {
        if let Some(remote) = policy.remote_at(&named.url) {
            remotes.push((named.name, web_address(remote, &named.url)));
        }
    }
    remotes.sort_by_key(|(name, _)| (Some(name.as_str()) != pushed_to, name != "origin"));
    remotes
}

/// Decides on a URL, `HOST/OWNER/NAME` or `OWNER/NAME`. The last is on the host of the clone, or
/// else on the first trusted host.
pub fn named_repository(name: &str, policy: &Policy, clone: Option<&Repo>) -> Result<CiRepository> {
    let parts: Vec<_> = name.split('/').collect();
    let starts_with_host = parts.len() > 2 && parts[0].contains(['.', ':']);
    let with_host = Remote::parse(&format!("https://{name}")).filter(|_| starts_with_host);
    if let Some(remote) = with_host.or_else(|| Remote::parse(name)) {
        return policy.permit_ci(&remote);
    }
    let remotes = clone.map(|repo| remotes(repo, policy, None)).unwrap_or_default();
    match remotes.iter().find_map(|(_, remote)| policy.permit_ci(remote).ok()) {
        Some(known) => policy.permit_ci_beside(&known, name),
        None => policy.permit_ci_path(None, name),
    }
}

/// An ssh remote says nothing of the web server's port.
fn web_address(remote: Remote, url: &str) -> Remote {
    if url.to_ascii_lowercase().starts_with("http") { remote } else { Remote { port: None, ..remote } }
}
