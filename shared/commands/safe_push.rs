//! The row of safe-push.

use anyhow::Result;

use super::Row;
use crate::cli::safe_push;
use crate::git::Repo;
use crate::git::push::{PushRemote, pre_push_hook};
use crate::policy::Policy;

pub const ROW: Row = Row {
    name: "safe-push",
    runs_project_code: false,
    may_leave_sandbox: true,
    is_built: true,
    purpose: "push a working branch",
    advice: None,
    instead_of: ("git push", "`safe-push`"),
    definition: safe_push::command,
    is_enabled: Policy::may_push,
    check_arguments,
};

fn check_arguments(policy: &Policy, arguments: &[String]) -> Result<()> {
    let cli = safe_push::parse(arguments)?;
    super::check_dir(policy, cli.dir.dir.as_deref())?;
    policy.check_push()?;
    let refspec = cli.refspec()?;
    let named = refspec.destination.as_ref().or(refspec.source.as_ref());
    if let Some(branch) = named {
        policy.check_push_to(branch)?;
    }
    // With `-C`, the repository may be one that this policy is not about.
    let is_here = |dir| policy.permit_dir(dir).is_ok_and(|project| project.root() == policy.project().root());
    if !cli.dir.dir.as_deref().is_none_or(is_here) {
        return Ok(());
    }
    let repo = Repo::open(policy)?;
    let current = repo.branch()?;
    if let (None, Some(branch)) = (named, &current) {
        policy.check_push_to(branch)?;
    }
    PushRemote::choose(policy, &repo, cli.remote.as_deref(), current.as_deref())?;
    pre_push_hook(&repo)?.map_or(Ok(()), |hook| policy.check_skipping_hook(&hook))
}
