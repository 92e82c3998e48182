//! `curbs policy`.

use std::path::PathBuf;

use clap::Subcommand;

use crate::cli::OutputFlags;

#[derive(Subcommand)]
pub enum Command {
    /// Print the policy in force with each value's source, or check a policy file
    #[command(after_help = "Examples:
  curbs policy
  curbs policy --check draft.toml
  curbs policy --check .curbs.toml")]
    Policy {
        /// Only check this file: as a project's if its name ends in .curbs.toml, or else as yours
        #[arg(long, value_name = "FILE")]
        check: Option<PathBuf>,

        #[command(flatten)]
        output: OutputFlags,
    },
}
