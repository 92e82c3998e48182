//! Everything needed to diagnose a CI failure, in one call.

use std::process::ExitCode;

use clap::Parser;
use curbs::Exit;
use curbs::cli::fetch_ci::Cli;

fn main() -> ExitCode {
    curbs::run(|| {
        Cli::try_parse()?;
        Ok(Exit::NoAnswer)
    })
}
