//! The command line of safe-git.

use clap::{CommandFactory, Parser};

use super::OutputFlags;

/// Read-only git, within one organisation
#[derive(Parser)]
#[command(name = "safe-git", version)]
pub struct Cli {
    #[command(flatten)]
    pub output: OutputFlags,
}

pub fn command() -> clap::Command {
    Cli::command()
}
