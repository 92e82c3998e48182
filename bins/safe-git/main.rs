//! Read-only git, within one organisation.
//!
//! A request is checked (`ReadOnly`, `Job::permit`, `revisions`), then answered in one of two ways: git's output is
//! parsed into a compact report, or it is relayed (`relay`) with only secrets taken out.

mod answers;
mod blame;
mod config;
mod diff;
mod fair_matches;
mod grep;
mod history;
mod job;
mod log;
mod network;
mod patch;
mod pathspecs;
mod plumbing;
mod priority;
mod relay;
mod revisions;
mod status;
mod text;
mod whole_file;

use std::process::ExitCode;

use anyhow::Result;
use curbs::Exit;
use curbs::cli::safe_git::{self, ReadOnly, Verb};
use curbs::git::Repo;
use curbs::policy::{Policy, SecretSearch};

use job::Job;

fn main() -> ExitCode {
    curbs::run(|| {
        let request = safe_git::parse(curbs::invocation::arguments().iter().cloned())?;
        let policy = Policy::load(request.dir.as_deref())?;
        answer(&policy, &ReadOnly::check(&policy, request)?)
    })
}

/// There is no default arm: a new subcommand must say how its output is kept free of secrets.
fn answer(policy: &Policy, request: &ReadOnly) -> Result<Exit> {
    use Verb::*;
    let run: fn(&Job) -> Result<Exit> = match request.verb() {
        // These three also work outside a repository.
        Clone => return network::clone(policy, request),
        Config => return config::run(policy, request),
        LsRemote => return network::ls_remote(policy, request),
        Changes => answers::changes,
        Conflicts => answers::conflicts,
        Review => answers::review,
        When => answers::when,
        Why => answers::why,
        Blame => blame::run,
        CatFile => plumbing::cat_file,
        Describe => plumbing::describe,
        Diff => diff::run,
        DiffFiles | DiffIndex | DiffTree => diff::plumbing,
        Fetch => network::fetch,
        Grep => grep::run,
        Log => log::log,
        Show => log::show,
        ReflogShow | StashList | StashShow => log::stash_or_reflog,
        Status => status::run,
        CheckAttr | CheckIgnore | LsFiles | LsTree | RevParse => plumbing::names,
        Remote | RemoteGetUrl => plumbing::urls,
        Branch | Cherry | CountObjects | ForEachRef | MergeBase | NameRev | RevList | Shortlog | ShowRef
        | SymbolicRef | Tag | WorktreeList => plumbing::messages,
    };
    if !matches!(request.verb(), Status | RevParse | LsFiles | LsTree | Branch) {
        policy.hide_secret_values(SecretSearch::Shallow);
    }
    let repo = Repo::open(policy)?;
    let job = Job::permit(policy, &repo, request)?;
    run(&job).map_err(|error| job.explain(error))
}
