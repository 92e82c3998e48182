//! Generates, installs, checks and audits the agents' allow and deny rules.

mod agents;
mod audit;
mod context;
mod guard;
mod hooks;
mod manual;
mod policy;
mod recipes;
mod redirect;
#[cfg(test)]
#[path = "../../tests/support/seeded.rs"]
mod seeded;
mod setup;
mod stop;
mod undo;

use std::process::ExitCode;

use anyhow::Result;
use clap::{FromArgMatches, Subcommand};
use curbs::cli::curbs::audit::Fix;
use curbs::cli::curbs::policy::Command as PolicyCommand;
use curbs::cli::curbs::switches::{StopChecks, Switches};
use curbs::cli::curbs::undo::Command as UndoCommand;
use curbs::cli::curbs::{Cli, Command, Hook};
use curbs::{Exit, commands};

fn main() -> ExitCode {
    curbs::run(run)
}

fn run() -> Result<Exit> {
    // The guard runs before every tool call, and building the whole parser would be a fifth of its time.
    if curbs::invocation::arguments() == ["hook", "pre-tool"] {
        return guard::pre_tool();
    }
    let matches = commands::CURBS.definition().try_get_matches()?;
    // The released list of subcommands cannot grow, so later ones have a list of their own.
    if matches.subcommand_name().is_some_and(UndoCommand::has_subcommand) {
        return undo::run(UndoCommand::from_arg_matches(&matches)?);
    }
    if matches.subcommand_name().is_some_and(PolicyCommand::has_subcommand) {
        return policy::run(PolicyCommand::from_arg_matches(&matches)?);
    }
    match Cli::from_arg_matches(&matches)?.command {
        Command::Setup(command) => {
            let switches = matches.subcommand_matches("init").map(Switches::from_arg_matches).transpose()?;
            setup::run(command, switches.unwrap_or_default())
        }
        Command::Explain(request) => guard::explain(request),
        Command::Audit(command) => {
            audit::run(command, matches.subcommand_matches("audit").map(Fix::from_arg_matches).transpose()?)
        }
        Command::Run(request) => recipes::run(request),
        Command::Trust(request) => recipes::trust(&request),
        Command::Note(request) => context::note(request),
        Command::Brief(request) => context::brief(&request),
        Command::Completions { shell, program } => manual::completions(shell, program.as_deref()),
        Command::Man { dir } => manual::man_pages(&dir),
        Command::Reference => manual::reference(),
        Command::Hook(Hook::PreTool) => guard::pre_tool(),
        Command::Hook(Hook::Stop) => {
            let flags = matches.subcommand_matches("hook").and_then(|hook| hook.subcommand_matches("stop"));
            stop::run(flags.map(StopChecks::from_arg_matches).transpose()?.unwrap_or_default())
        }
    }
}
