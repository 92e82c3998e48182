//! `[publish]`: what an agent may send to a git host.

use std::path::Path;

use anyhow::{Result, bail, ensure};
use serde::Deserialize;

use super::Policy;
use super::git::lists;
use crate::Error;
use crate::text::{quoted, wildcard};

const ALWAYS_PROTECTED: [&str; 2] = ["main", "master"];

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct User {
    push: bool,
    pull_requests: bool,
    protected: Vec<String>,
    ci_definitions: bool,
    skip_pre_push_hook: bool,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Project {
    protected: Vec<String>,
}

/// Permission to move one branch on a remote.
#[derive(Debug)]
pub struct PermittedBranch(String);

impl PermittedBranch {
    /// Without `refs/heads/`.
    pub fn name(&self) -> &str {
        &self.0
    }
}

#[doc(hidden)]
impl Policy {
    pub fn may_push(&self) -> bool {
        self.user.publish.push
    }

    pub fn may_open_pull_requests(&self) -> bool {
        self.user.publish.pull_requests
    }

    /// `main`, `master` and `publish.protected` of both layers. In a pattern, `*` stands for any text.
    pub fn protected_patterns(&self) -> impl Iterator<Item = &str> {
        let written = self.user.publish.protected.iter().chain(&self.local.publish.protected);
        ALWAYS_PROTECTED.into_iter().chain(written.map(|pattern| without_prefix(pattern)))
    }

    /// The pattern that protects `branch`, if one does. Letter case is ignored, as some servers ignore it.
    pub fn protected_pattern(&self, branch: &str) -> Option<&str> {
        let branch = without_prefix(branch).to_lowercase();
        self.protected_patterns().find(|pattern| wildcard::matches(&pattern.to_lowercase(), &branch))
    }

    /// Refuses every push unless the user has turned pushing on and set `orgs`.
    pub fn check_push(&self) -> Result<()> {
        ensure!(
            self.may_push(),
            Error::refused("pushing is off (`publish.push`)")
                .hint("ask the user to push, or to set `push = true` under [publish] in the curbs policy")
        );
        ensure!(
            !self.orgs().is_empty(),
            Error::refused("pushes are limited to `orgs`, which is not set")
                .hint("ask the user to set `orgs = [\"HOST/ORG\"]` in the curbs policy")
        );
        Ok(())
    }

    /// Refuses a branch that is protected on every remote.
    pub fn check_push_to(&self, branch: &str) -> Result<()> {
        self.check_push()?;
        match self.protected_pattern(branch) {
            Some(pattern) if ALWAYS_PROTECTED.contains(&pattern) => bail!(protected(branch, "is always protected")),
            Some(pattern) => bail!(protected(branch, &format!("is protected (`publish.protected`: {pattern})"))),
            None => Ok(()),
        }
    }

    /// Decides on a branch, given each name that the remote's default branch may have.
    pub fn permit_push(&self, branch: &str, default_branches: &[String]) -> Result<PermittedBranch> {
        self.check_push_to(branch)?;
        let is_default = default_branches.iter().any(|default| default.eq_ignore_ascii_case(branch));
        ensure!(!is_default, protected(branch, "is the remote's default branch"));
        Ok(PermittedBranch(branch.to_owned()))
    }

    /// Refuses a push in which `commit` changes a CI definition, unless the user allows that.
    pub fn check_pushed_change(&self, commit: &str, path: &Path) -> Result<()> {
        ensure!(
            self.user.publish.ci_definitions || !lists::is_ci_definition(path),
            Error::refused(format!("commit {commit} changes {}, which defines what CI runs", quoted(path)))
                .hint("ask the user to push it, or to set `publish.ci_definitions = true` in the curbs policy")
        );
        Ok(())
    }

    /// Refuses to push past a pre-push hook, unless the user allows that.
    pub fn check_skipping_hook(&self, hook: &str) -> Result<()> {
        ensure!(
            self.user.publish.skip_pre_push_hook,
            Error::refused(format!("safe-push runs none of the project's code, and {hook} is a pre-push hook"))
                .hint("ask the user to push, or to set `publish.skip_pre_push_hook = true` in the curbs policy")
        );
        Ok(())
    }
}

fn without_prefix(branch: &str) -> &str {
    branch.strip_prefix("refs/heads/").unwrap_or(branch)
}

fn protected(branch: &str, reason: &str) -> Error {
    Error::refused(format!("{branch} {reason}"))
        .hint("push a working branch (`git switch -c NAME`, then `safe-push -u`), or ask the user to push")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn policy(user: &str, project: &str) -> Policy {
        let (user, local) = (toml::from_str(user).unwrap(), toml::from_str(project).unwrap());
        Policy { user, local, ..Policy::built_in_at(Path::new("/")).unwrap() }
    }

    #[test]
    fn both_layers_add_to_the_protected_branches() {
        let policy = policy("publish.protected = ['refs/heads/Release/*']", "publish.protected = ['stable']");
        for branch in ["main", "MASTER", "refs/heads/main", "release/1/fix", "stable"] {
            assert!(policy.protected_pattern(branch).is_some(), "{branch}");
        }
        for branch in ["maintenance", "topic/main", "release", "unstable"] {
            assert_eq!(policy.protected_pattern(branch), None);
        }
    }

    #[test]
    fn only_the_user_turns_publishing_on() {
        assert!(!policy("", "").may_push() && !policy("publish.push = true", "").may_open_pull_requests());
        for key in ["push", "pull_requests", "ci_definitions", "skip_pre_push_hook"] {
            assert!(toml::from_str::<Project>(&format!("{key} = true")).is_err(), "{key}");
        }
    }
}
