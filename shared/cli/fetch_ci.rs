//! The command line of fetch-ci.

use clap::{CommandFactory, Parser};

use super::OutputFlags;

/// Everything needed to diagnose a CI failure, in one call
#[derive(Parser)]
#[command(name = "fetch-ci", version)]
pub struct Cli {
    #[command(flatten)]
    pub output: OutputFlags,
}

pub fn command() -> clap::Command {
    Cli::command()
}
