//! Run the linters, type checkers and build: one line for a pass, grouped findings otherwise.
//!
//! `plan` finds the project's `tasks` and `checkers`, and `run` has each fill an `outcome` through a
//! `job`. A checker is read in its machine format, and a task through `text`. The outcomes become one `report`.

mod checkers;
mod collector;
mod files;
mod finding;
mod fix;
mod job;
mod list;
mod outcome;
mod plan;
mod receipt;
mod report;
mod run;
mod selection;
mod show;
mod tasks;
mod text;

use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::Parser;
use clap::error::ContextKind;
use curbs::cli::quiet_lint::{Command, CommandLine, Options, check_flags};
use curbs::git::Repo;
use curbs::output::Output;
use curbs::policy::Policy;
use curbs::{Error, Exit, state};

const DEFAULT_BUDGET: usize = 8_000;

fn main() -> ExitCode {
    curbs::run(answer)
}

fn answer() -> Result<Exit> {
    check_flags(curbs::invocation::arguments().iter().filter_map(|argument| argument.to_str()))?;
    let cli = CommandLine::try_parse().map_err(|mut error| {
        // This tip is to put the flag after `--`, which is refused.
        error.remove(ContextKind::Suggested);
        error
    })?;
    let alone = cli.command.is_none() || cli.run == Options::default();
    ensure!(alone, Error::usage("`show` and `check` run no checks, and take none of a run's options"));
    cli.run.check_names()?;
    let policy = Policy::load(cli.dir.dir.as_deref())?.counting_markdown();
    let output = Output::new(cli.output, DEFAULT_BUDGET);
    let own_command = cli.dir.follow_up("quiet-lint");
    match cli.command {
        None if cli.run.list => output.print(&list::list(&policy, &cli.run)?),
        None => output.print(&run::run(&policy, &cli.run, own_command)?),
        Some(Command::Show { text }) => output.print(&show::last_run(&policy, text, own_command)?),
        Some(Command::Check) => output.print(&state::lint::coverage(&policy, &Repo::open(&policy)?)?),
    }
}
