//! `curbs explain`.

use crate::cli::OutputFlags;

/// Say whether agents may run a command, by which rule, and which layer stops it
#[derive(clap::Args)]
#[command(after_help = "Examples:
  curbs explain 'git push --force'
  curbs explain --json 'cd .. && rm -rf other'")]
pub struct Explain {
    /// The shell command, as one argument; it is never run
    #[arg(value_parser = clap::builder::NonEmptyStringValueParser::new())]
    pub command: String,

    #[command(flatten)]
    pub output: OutputFlags,
}
