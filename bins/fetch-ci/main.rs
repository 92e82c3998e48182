//! Everything needed to diagnose a CI failure, in one call.
//!
//! [`target`] decides what to look at. [`evidence`] gathers what a [`providers::Provider`] knows
//! about that commit, and [`verdict`] judges it. [`triage`] sorts the jobs, [`diagnose`] reads those
//! to blame, and [`assemble`] adds [`history`] and [`sources`] to make a [`bundle::Bundle`], which
//! [`render`] writes.

mod assemble;
mod bundle;
mod checkout;
mod ci_job;
mod diagnose;
mod evidence;
mod excerpt;
mod fetch;
mod heading;
mod history;
mod http;
mod logs;
mod model;
mod out;
mod places;
mod providers;
mod render;
mod reproduce;
mod search;
mod sources;
mod target;
mod triage;
mod verdict;
mod watch;

use std::process::ExitCode;

use anyhow::ensure;
use clap::Parser;
use curbs::Error;
use curbs::cli::fetch_ci::{Action, CommandLine, Fetch};
use curbs::output::{DEFAULT_BUDGET, Output};
use curbs::policy::Policy;

fn main() -> ExitCode {
    curbs::run(|| {
        let line = CommandLine::try_parse()?;
        let cli = &line.cli;
        let unused = Fetch { timeout: cli.fetch.timeout, ..Fetch::default() };
        ensure!(
            cli.action.is_none() || cli.fetch == unused,
            Error::usage("`log` and `excerpt` take no target").hint("fetch first, then run `fetch-ci log`")
        );
        let policy = Policy::load(cli.dir.dir.as_deref())?;
        policy.hide_secret_values(curbs::policy::SecretSearch::Deep);
        let output = Output::new(cli.output, DEFAULT_BUDGET);
        match &cli.action {
            None => fetch::run(line, policy, output),
            Some(Action::Log(request)) => search::run(request, &cli.dir, &policy, output),
            Some(Action::Excerpt(request)) => excerpt::run(request, &policy, output),
        }
    })
}
