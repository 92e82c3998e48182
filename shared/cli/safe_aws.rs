//! The command line of safe-aws.

use clap::{CommandFactory, Parser};

use super::OutputFlags;

/// Describe and list calls on AWS, secrets masked
#[derive(Parser)]
#[command(name = "safe-aws", version)]
pub struct Cli {
    #[command(flatten)]
    pub output: OutputFlags,
}

pub fn command() -> clap::Command {
    Cli::command()
}
