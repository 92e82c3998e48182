//! Read-only git, within one organisation.
//!
//! A request is checked (`checks`, `revisions`), then answered in one of two ways: git's output is
//! parsed into a compact report, or it is relayed (`relay`) with only secrets taken out.

mod answers;
mod blame;
mod checks;
mod config;
mod diff;
mod grep;
mod history;
mod job;
mod lists;
mod log;
mod network;
mod patch;
mod pathspecs;
mod plumbing;
mod relay;
mod revisions;
mod status;
mod text;

use std::ffi::OsString;
use std::process::ExitCode;

use anyhow::Result;
use curbs::Exit;
use curbs::cli::safe_git::{self, Request};
use curbs::git::Repo;
use curbs::policy::Policy;

use job::Job;

fn main() -> ExitCode {
    curbs::run(|| {
        let request = safe_git::parse(std::env::args_os().skip(1))?;
        let policy = Policy::load(request.dir.as_deref())?;
        // These also work outside a repository.
        match request.name() {
            "clone" => network::clone(&policy, &request),
            "config" => config::run(&policy, &request),
            "ls-remote" => network::ls_remote(&policy, &request),
            _ => in_repository(&policy, request),
        }
    })
}

fn in_repository(policy: &Policy, mut request: Request) -> Result<Exit> {
    let repo = Repo::open(policy)?;
    repo.check_orgs(policy)?;
    // A search string is the one operand that is neither a revision nor a path.
    let searches = request.name() == "when" || request.name() == "grep" && !request.has(&["-e"]);
    let sought = searches.then(|| request.take_operand()).flatten();
    let job = &Job::new(policy, &repo, &request);
    checks::all(job)?;
    answer(job, sought).map_err(|error| job.explain(error))
}

fn answer(job: &Job, sought: Option<OsString>) -> Result<Exit> {
    match job.request.name() {
        "changes" => answers::changes(job),
        "conflicts" => answers::conflicts(job),
        "review" => answers::review(job),
        "when" => answers::when(job, sought),
        "why" => answers::why(job),
        "blame" => blame::run(job),
        "cat-file" => plumbing::cat_file(job),
        "describe" => plumbing::describe(job),
        "diff" => diff::run(job),
        "diff-files" | "diff-index" | "diff-tree" => diff::plumbing(job),
        "fetch" => network::fetch(job),
        "grep" => grep::run(job, sought),
        "log" => log::log(job),
        "show" => log::show(job),
        "reflog show" | "stash list" | "stash show" => log::stash_or_reflog(job),
        "status" => status::run(job),
        _ => plumbing::run(job),
    }
}
