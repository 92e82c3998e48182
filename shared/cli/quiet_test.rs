//! The command line of quiet-test.

use clap::{CommandFactory, Parser};

use super::OutputFlags;

/// Run the tests: one line for a pass, only the failures otherwise
#[derive(Parser)]
#[command(name = "quiet-test", version)]
pub struct Cli {
    #[command(flatten)]
    pub output: OutputFlags,
}

pub fn command() -> clap::Command {
    Cli::command()
}
