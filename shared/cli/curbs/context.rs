//! `curbs brief` and `curbs note`.

use clap::{Args, Subcommand};

use crate::cli::{DirFlag, OutputFlags};

/// Show the wrappers, the working state, and where logs and notes are, in 2,000 bytes
#[derive(Args)]
#[command(after_help = "Examples:
  curbs brief
  curbs brief --budget 800")]
pub struct Brief {
    #[command(flatten)]
    pub dir: DirFlag,

    #[command(flatten)]
    pub output: OutputFlags,
}

/// Keep one-line facts about the project in AGENT-NOTES.md
#[derive(Args)]
#[command(after_help = "Examples:
  curbs note add 'the build needs make gen first'
  curbs note list")]
pub struct Note {
    #[command(subcommand)]
    pub action: NoteAction,

    #[command(flatten)]
    pub dir: DirFlag,

    #[command(flatten)]
    pub output: OutputFlags,
}

#[derive(Subcommand)]
pub enum NoteAction {
    /// Add a fact, dated today
    #[command(after_help = "Examples:
  curbs note add 'the build needs make gen first'
  curbs note add -- '--release hides overflows'")]
    Add {
        /// The fact, in one line
        #[arg(required = true)]
        text: Vec<String>,
    },
    /// List the notes with their ids
    #[command(after_help = "Examples:\n  curbs note list")]
    List,
    /// Remove a note
    #[command(after_help = "Examples:\n  curbs note remove 3f2a9c")]
    Remove {
        /// As `curbs note list` shows it
        id: String,
    },
}
