//! Generates, installs, checks and audits the agents' allow and deny rules.

mod audit;
mod guard;
mod setup;
mod stop;

use std::process::ExitCode;

use clap::Parser;
use curbs::cli::curbs::{Cli, Command, Hook};

fn main() -> ExitCode {
    curbs::run(|| match Cli::try_parse()?.command {
        Command::Setup(command) => setup::run(command),
        Command::Explain(request) => guard::explain(request),
        Command::Audit(command) => audit::run(command),
        Command::Hook(Hook::PreTool) => guard::pre_tool(),
        Command::Hook(Hook::Stop) => stop::run(),
    })
}
