//! Run the tests: one line for a pass, only the failures otherwise.
//!
//! `suites` finds what can be run, `plan` turns the arguments into a selection for each suite, and
//! `run` has each suite's runner fill a `tally` through a `job`. The tallies become one `report`.

mod call;
mod coverage;
mod history;
mod job;
mod list;
mod plan;
mod receipt;
mod report;
mod run;
mod runners;
mod selection;
mod show;
mod suites;
mod tally;
mod tries;

use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::Parser;
use clap::error::{ContextKind, ContextValue};
use curbs::cli::quiet_test::{Command, CommandLine, Options, check_flags};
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
    check_flags(curbs::invocation::arguments().iter().filter_map(|argument| argument.to_str()))?;
    let cli = CommandLine::try_parse().map_err(without_bad_tips)?;
    let alone = cli.command.is_none() || cli.run == Options::default();
    ensure!(alone, Error::usage("`show` and `check` run no tests, and take none of a run's options"));
    let policy = Policy::load(cli.dir.dir.as_deref())?;
    let output = Output::new(cli.output, DEFAULT_BUDGET);
    let own_command = cli.dir.follow_up("quiet-test");
    match cli.command {
        None if cli.run.list => output.print(&list::list(&policy, &cli.run)?),
        None => {
            let mut report = run::run(&policy, &cli.run, own_command)?;
            report.build_flags = Selection::from_options(&cli.run)?.build.flags();
            output.print(&report)
        }
        Some(Command::Show { test }) => output.print(&show::last_run(&policy, test, own_command)?),
        Some(Command::Check) => output.print(&state::tests::coverage(&policy, &Repo::open(&policy)?)?),
    }
}

fn without_bad_tips(mut error: clap::Error) -> clap::Error {
    // This tip is to put the flag after `--`, which is refused.
    error.remove(ContextKind::Suggested);
    let name = |kind| match error.get(kind) {
        Some(ContextValue::String(flag)) => flag.trim_start_matches('-'),
        _ => "",
    };
    // An unknown flag is more often a runner's than a slip, and then a distant likeness misleads.
    if curbs::error::nearest(name(ContextKind::InvalidArg), [name(ContextKind::SuggestedArg)]).is_none() {
        error.remove(ContextKind::SuggestedArg);
    }
    error
}
