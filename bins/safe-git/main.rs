//! Read-only git, within one organisation.

use std::process::ExitCode;

use clap::Parser;
use curbs::Exit;
use curbs::cli::safe_git::Cli;

fn main() -> ExitCode {
    curbs::run(|| {
        Cli::try_parse()?;
        Ok(Exit::NoAnswer)
    })
}
