//! What a plain `curbs init` offers to a person at a terminal.

use anyhow::Result;
use curbs::agents::Scope;
use curbs::cli::curbs::setup::Init;
use curbs::cli::curbs::switches::Switches;
use curbs::git::Repo;
use curbs::output::confirm;
use curbs::policy::{Org, Policy};

/// Asks about what the flags leave open, and adds the answers to them.
pub fn at_terminal(request: &mut Init, switches: &mut Switches, is_unattended: bool, policy: &Policy) -> Result<()> {
    if request.consent.yes || request.consent.dry_run || request.output.json || request.scope != Scope::User {
        return Ok(());
    }
    if !is_unattended && !switches.unattended && !switches.no_unattended {
        let publishing =
            if switches.no_publish { "" } else { ", and it may push working branches and open pull requests" };
        let question = format!("Set up unattended work? The agent's sandbox and undo go on{publishing}.");
        switches.unattended = confirm(&question)? == Some(true);
    }
    if let Some(org) = organisation_here(policy).filter(|_| policy.orgs().is_empty() && request.orgs.is_empty()) {
        let question =
            format!("Set `orgs` to {org}? The wrappers then fetch and push there, and refuse other organisations.");
        if confirm(&question)? == Some(true) {
            request.orgs.push(org);
        }
    }
    Ok(())
}

/// The owner of the repository that the current project is pushed to.
fn organisation_here(policy: &Policy) -> Option<Org> {
    let (_, mut remote) = curbs::hosting::remotes(&Repo::find(policy).ok()??, policy, None).into_iter().next()?;
    remote.path.truncate(remote.path.find('/')?);
    Org::try_from(remote.to_string()).ok()
}
