//! Everything needed to diagnose a CI failure, in one call.
//!
//! [`target`] decides what to look at, and a [`providers::Provider`] fetches it. [`triage`] sorts
//! the jobs, [`diagnose`] reads those to blame, and [`assemble`] adds [`history`], [`sources`] and the
//! [`verdict`] to make a [`bundle::Bundle`], which [`render`] writes.

mod assemble;
mod bundle;
mod checkout;
mod diagnose;
mod excerpt;
mod history;
mod http;
mod logs;
mod model;
mod out;
mod places;
mod providers;
mod render;
mod search;
mod sources;
mod target;
mod triage;
mod verdict;
mod watch;

use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::Parser;
use curbs::cli::fetch_ci::{Action, Cli, Fetch};
use curbs::output::{DEFAULT_BUDGET, Output, Progress};
use curbs::policy::Policy;
use curbs::{Error, Exit};

use crate::checkout::Checkout;
use crate::logs::SavedLogs;

fn main() -> ExitCode {
    curbs::run(|| {
        let cli = Cli::try_parse()?;
        let unused = Fetch { timeout: cli.fetch.timeout, ..Fetch::default() };
        ensure!(
            cli.action.is_none() || cli.fetch == unused,
            Error::usage("`log` and `excerpt` take no target").hint("fetch first, then run `fetch-ci log`")
        );
        let policy = Policy::load(cli.dir.dir.as_deref())?;
        policy.hide_secret_values(curbs::policy::SecretSearch::Deep);
        let output = Output::new(cli.output, DEFAULT_BUDGET);
        match &cli.action {
            None => fetch(&cli, &policy, output),
            Some(Action::Log(request)) => search::run(request, &cli.dir, &policy, output),
            Some(Action::Excerpt(request)) => excerpt::run(request, &policy, output),
        }
    })
}

fn fetch(cli: &Cli, policy: &Policy, output: Output) -> Result<Exit> {
    let request = &cli.fetch;
    let folder = request.out.as_deref().map(|dir| out::Folder::permit(policy, dir)).transpose()?;
    let checkout = Checkout::find(policy);
    let targets = target::resolve(request, policy, &checkout)?;
    let checkout = checkout.ok().flatten();

    let progress = Progress::start("looking for the run");
    let wait = request.timeout.filter(|_| request.wait).map(|seconds| Duration::from_secs(seconds.into()));
    let found = watch::find(policy, targets, checkout.as_ref(), wait, &progress)?;
    progress.set("reading the logs");
    let mut saved_logs = SavedLogs::new(policy.project());
    let mut bundle = assemble::bundle(&found, policy, checkout.as_ref(), &mut saved_logs, &cli.dir);
    saved_logs.close(&mut bundle);
    drop(progress);

    if let Some(folder) = folder {
        folder.write(&bundle, policy, output.budget())?;
    }
    output.print(&bundle.fitted(output.budget(), &|bundle| output.size(bundle)))
}
