//! Generates, installs, checks and audits the agents' allow and deny rules.

mod agents;
mod audit;
mod context;
mod guard;
mod hooks;
mod manual;
mod recipes;
#[cfg(test)]
#[path = "../../tests/support/seeded.rs"]
mod seeded;
mod setup;
mod stop;

use std::process::ExitCode;

use clap::FromArgMatches;
use curbs::cli::curbs::{Cli, Command, Hook};
use curbs::commands;

fn main() -> ExitCode {
    curbs::run(|| match command()? {
        Command::Setup(command) => setup::run(command),
        Command::Explain(request) => guard::explain(request),
        Command::Audit(command) => audit::run(command),
        Command::Run(request) => recipes::run(request),
        Command::Trust(request) => recipes::trust(&request),
        Command::Note(request) => context::note(request),
        Command::Brief(request) => context::brief(&request),
        Command::Completions { shell, program } => manual::completions(shell, program.as_deref()),
        Command::Man { dir } => manual::man_pages(&dir),
        Command::Reference => manual::reference(),
        Command::Hook(Hook::PreTool) => guard::pre_tool(),
        Command::Hook(Hook::Stop) => stop::run(),
    })
}

fn command() -> Result<Command, clap::Error> {
    // The guard runs before every tool call, and building the whole parser would be a fifth of its time.
    if std::env::args_os().skip(1).eq(["hook", "pre-tool"]) {
        return Ok(Command::Hook(Hook::PreTool));
    }
    Cli::from_arg_matches(&commands::CURBS.definition().try_get_matches()?).map(|cli| cli.command)
}
