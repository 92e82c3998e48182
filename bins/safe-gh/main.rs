//! gh's reads within one organisation; pull requests and replies if the user allows.
//!
//! The library's `gh::plan` decides on the request. Then [`gh`] runs the installed program for a
//! [`read`], a [`write`] or [`feedback`]. [`secrets`] and [`diff`] take out what must not be shown
//! before [`jq`] or anything else sees it, and [`answer`] prints or saves the rest.

mod answer;
mod diff;
mod feedback;
mod gh;
mod jq;
mod read;
mod secrets;
mod write;

use std::process::ExitCode;

use anyhow::Result;
use curbs::cli::safe_gh::{self, Request};
use curbs::gh::{MissingFile, Plan};
use curbs::policy::Policy;
use curbs::{Error, Exit, invocation};

use gh::Gh;

/// What every part of a call works with.
struct Job<'a> {
    policy: &'a Policy,
    request: &'a Request,
    gh: Gh,
}

fn main() -> ExitCode {
    curbs::run(run)
}

fn run() -> Result<Exit> {
    let arguments = invocation::arguments().iter().map(|word| word.to_str().map(str::to_owned));
    let arguments: Vec<_> = arguments.collect::<Option<_>>().ok_or_else(|| Error::usage("an argument is not UTF-8"))?;
    let request = &safe_gh::parse(arguments)?;
    let policy = &Policy::load(request.dir.as_deref())?;
    let plan = curbs::gh::plan(policy, request, MissingFile::IsAnError)?;
    request.value("--jq").map(jq::check).transpose()?;
    let job = |repository| Gh::find(policy, repository).map(|gh| Job { policy, request, gh });
    match &plan {
        Plan::Read(read) => read::run(&job(&read.repository)?, read),
        Plan::Feedback(subject) => feedback::run(&job(&subject.repository)?, subject),
        Plan::Write(write) => write::run(&job(write.repository())?, write),
    }
}
