//! Which commit goes to which branch of which remote. Nothing here uses the network.

use anyhow::{Result, bail, ensure};
use curbs::Error;
use curbs::cli::safe_push::{Cli, branch_name};
use curbs::git::Repo;
use curbs::git::push::{PushRemote, pre_push_hook};
use curbs::output::words::count;
use curbs::policy::Policy;

pub struct Plan {
    /// The full id. It is read once, so the commit that is checked is the one that is sent.
    pub commit: String,
    /// `None` when HEAD is detached.
    pub local_branch: Option<String>,
    pub remote: PushRemote,
    /// The name on the remote.
    pub branch: String,
    pub sets_upstream: bool,
    /// What `git push` would have done besides.
    pub notices: Vec<String>,
}

impl Plan {
    pub fn make(policy: &Policy, repo: &Repo, cli: &Cli) -> Result<Self> {
        let refspec = cli.refspec()?;
        let local_branch = match &refspec.source {
            Some(name) => Some(name.clone()),
            None => repo.branch()?,
        };
        let Some(branch) = refspec.destination.as_ref().or(local_branch.as_ref()) else {
            bail!(Error::usage("HEAD is detached").hint("name a branch: safe-push REMOTE HEAD:BRANCH"));
        };
        let branch = branch_name(branch)?;
        policy.check_push_to(&branch)?;
        let remote = PushRemote::choose(policy, repo, cli.remote.as_deref(), local_branch.as_deref())?;
        let commit = commit_of(repo, refspec.source.as_deref())?;

        let mut notices = Vec::new();
        if let Some(hook) = pre_push_hook(repo)? {
            policy.check_skipping_hook(&hook)?;
            notices.push(format!("the pre-push hook {hook} was not run (`publish.skip_pre_push_hook`)"));
        }
        if remote.skipped_urls > 0 {
            notices.push(format!("not pushed to: {} of {}", count(remote.skipped_urls, "more URL"), remote.name));
        }
        if cli.set_upstream && local_branch.is_none() {
            notices.push("HEAD is detached, so there is no branch to record an upstream for".into());
        }
        let config = repo.config();
        let has_upstream =
            local_branch.as_ref().is_some_and(|name| config.get(&format!("branch.{name}.merge")).is_some());
        let sets_upstream = cli.set_upstream || config.is_true("push.autoSetupRemote") && !has_upstream;
        Ok(Self { commit, local_branch, remote, branch, sets_upstream, notices })
    }
}

/// The commit at a local branch, or else at HEAD.
fn commit_of(repo: &Repo, branch: Option<&str>) -> Result<String> {
    let find = |name: &str| repo.ask(["rev-parse", "--quiet", "--verify", &format!("{name}^{{commit}}")]);
    let Some(branch) = branch else {
        return find("HEAD")?.ok_or_else(|| Error::no_answer("there are no commits yet").into());
    };
    if let Some(commit) = find(&format!("refs/heads/{branch}"))? {
        return Ok(commit);
    }
    ensure!(
        find(&format!("refs/tags/{branch}"))?.is_none(),
        Error::refused(format!("{branch} is a tag, and a tag can start a release")).hint("ask the user to push it")
    );
    bail!(Error::no_answer(format!("there is no local branch called {branch}")).hint("`safe-git branch` lists them"))
}
