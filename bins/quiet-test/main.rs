//! Run the tests: one line for a pass, only the failures otherwise.
//!
//! `suites` finds what can be run, `plan` turns the arguments into a selection for each suite, and
//! `run` has each suite's runner fill a `tally` through a `job`. The tallies become one `report`.

mod job;
mod plan;
mod report;
mod run;
mod runners;
mod selection;
mod show;
mod suites;
mod tally;

use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::Parser;
use clap::error::ContextKind;
use curbs::cli::quiet_test::{Cli, Command, Run};
use curbs::git::Repo;
use curbs::output::Output;
use curbs::policy::Policy;
use curbs::{Error, Exit, state};

use crate::selection::Selection;

const DEFAULT_BUDGET: usize = 8_000;

fn main() -> ExitCode {
    curbs::run(answer)
}

fn answer() -> Result<Exit> {
    selection::refuse_passthrough(curbs::invocation::arguments().iter().cloned())?;
    let cli = Cli::try_parse().map_err(|mut error| {
        // clap's tip is to put the flag after `--`, which is refused.
        error.remove(ContextKind::Suggested);
        error
    })?;
    let alone = cli.command.is_none() || cli.run == Run::default();
    ensure!(alone, Error::usage("`show` and `check` run no tests, and take none of a run's options"));
    let policy = Policy::load(cli.dir.dir.as_deref())?;
    let output = Output::new(cli.output, DEFAULT_BUDGET);
    let own_command = cli.dir.follow_up("quiet-test");
    match cli.command {
        None => {
            let mut report = run::run(&policy, &cli.run, own_command)?;
            report.build_flags = Selection::from_options(&cli.run)?.build_flags();
            output.print(&report)
        }
        Some(Command::Show { test }) => output.print(&show::last_run(&policy, test, own_command)?),
        Some(Command::Check) => output.print(&state::tests::coverage(&policy, &Repo::open(&policy)?)?),
    }
}
