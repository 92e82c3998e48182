//! Pushes one working branch.
//!
//! `plan` settles what goes where, from this machine alone. `remote` asks the host what it has,
//! `history` decides whether the branch may move, and `outgoing` and `inspect` read every commit
//! that would be sent. Only then do `lfs` and `remote` send anything.

mod history;
mod inspect;
mod lfs;
mod outgoing;
mod plan;
mod remote;
mod report;
mod scratch;

use std::process::ExitCode;

use anyhow::Result;
use curbs::cli::safe_push::{self, Cli};
use curbs::git::Repo;
use curbs::output::{DEFAULT_BUDGET, Output};
use curbs::policy::Policy;
use curbs::{Exit, invocation};

use history::Movement;
use plan::Plan;
use remote::RemoteRefs;
use report::Pushed;
use scratch::Scratch;

fn main() -> ExitCode {
    curbs::run(run)
}

fn run() -> Result<Exit> {
    let cli = safe_push::parse(invocation::arguments())?;
    let policy = Policy::load(cli.dir.dir.as_deref())?;
    policy.hide_secret_values(curbs::policy::SecretSearch::Deep);
    policy.check_push()?;
    let repo = Repo::open(&policy)?;
    let plan = Plan::make(&policy, &repo, &cli)?;
    let mut pushed = push(&policy, &repo, &cli, &plan)?;
    if !cli.dry_run {
        record(&repo, &plan, &mut pushed);
        if pushed.movement != Movement::UpToDate {
            curbs::journal::record(&policy, curbs::journal::Kind::Pushed, None, &pushed.summary());
        }
    }
    Output::new(cli.output, DEFAULT_BUDGET).print(&pushed)
}

fn push(policy: &Policy, repo: &Repo, cli: &Cli, plan: &Plan) -> Result<Pushed> {
    let scratch = Scratch::new(policy, repo, plan)?;
    let refs = RemoteRefs::list(&scratch)?;
    let branch = refs.permit(policy, &plan.branch)?;
    let old = refs.branches.get(branch.name()).map(String::as_str);
    let movement = history::judge(&scratch, repo, plan, old, cli.lease(branch.name()))?;
    let mut pushed = Pushed::new(plan, scratch.location(), old, movement, cli.dry_run);
    if movement == Movement::UpToDate {
        return Ok(pushed);
    }

    let commits = outgoing::commits(&scratch, plan, &refs)?;
    let lfs_files = inspect::commits(policy, &scratch, &commits)?;
    let upload = lfs::Upload::prepare(policy, repo, &scratch, plan, &lfs_files)?;
    (pushed.commits, pushed.lfs_objects) = (commits.len(), upload.count());
    if !cli.dry_run {
        // No commit may reach the remote before the files that it points at.
        upload.send(&scratch)?;
        pushed.link = remote::push(&scratch, &branch, old.filter(|_| movement == Movement::Forced))?;
    }
    Ok(pushed)
}

/// Moves the remote-tracking ref, and sets the upstream. The push has happened, so a failure is only a notice.
fn record(repo: &Repo, plan: &Plan, pushed: &mut Pushed) {
    let (remote, branch) = (&plan.remote.name, &plan.branch);
    let update = format!("update refs/remotes/{remote}/{branch} {}\n", plan.commit);
    if let Err(error) = repo.update_refs("update by push", &update) {
        pushed.notices.push(format!("{remote}/{branch} was not updated here: {error:#}"));
    }
    if let Some(local) = plan.local_branch.as_ref().filter(|_| plan.sets_upstream) {
        match repo.set_upstream(local, remote, branch) {
            Ok(()) => pushed.upstream_set = true,
            Err(error) => pushed.notices.push(format!("the upstream was not recorded: {error:#}")),
        }
    }
}
