//! Run the tests: one line for a pass, only the failures otherwise.

use std::process::ExitCode;

use clap::Parser;
use curbs::Exit;
use curbs::cli::quiet_test::Cli;

fn main() -> ExitCode {
    curbs::run(|| {
        Cli::try_parse()?;
        Ok(Exit::NoAnswer)
    })
}
