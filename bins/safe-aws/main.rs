//! Describe and list calls on AWS, secrets masked.

mod client;

use std::process::ExitCode;

use clap::Parser;
use curbs::Exit;
use curbs::cli::safe_aws::Cli;

fn main() -> ExitCode {
    curbs::run(|| {
        Cli::try_parse()?;
        Ok(Exit::NoAnswer)
    })
}
