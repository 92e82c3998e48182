//! `curbs log` and `curbs undo`.

use std::path::PathBuf;

use clap::{Args, Subcommand};
use jiff::Timestamp;

use super::setup::Consent;
use crate::cli::{DirFlag, OutputFlags, since};

#[derive(Subcommand)]
pub enum Command {
    Log(Log),
    Undo(Undo),
    /// Compact and prune this project's snapshots. The hook starts this in the background
    #[command(hide = true)]
    UndoUpkeep {
        /// First take the snapshot for which the hook had no time
        #[arg(long)]
        catch_up: bool,
    },
}

/// List what the agents did in this project, newest first
#[derive(Args)]
#[command(after_help = "Examples:
  curbs log --since 2h
  curbs log 3f2a9c1b
  curbs log --summary")]
pub struct Log {
    /// Show this step's diff
    #[arg(conflicts_with_all = ["summary", "since", "all", "max_count"])]
    pub id: Option<String>,

    /// Only steps since an age (10m, 12h, 30d, 2w), date or time
    #[arg(long, value_name = "WHEN", value_parser = since)]
    pub since: Option<Timestamp>,

    /// Count the steps by day
    #[arg(long, conflicts_with_all = ["all", "max_count"])]
    pub summary: bool,

    /// Also list the calls that changed nothing
    #[arg(long)]
    pub all: bool,

    /// The most steps to list; 0 is no limit [default: 50, or 0 with --since]
    #[arg(long, short = 'n', value_name = "N", overrides_with = "max_count")]
    pub max_count: Option<usize>,

    #[command(flatten)]
    pub source: Source,

    #[command(flatten)]
    pub output: OutputFlags,
}

/// Return the project to its state before a step
#[derive(Args)]
#[command(after_help = "Examples:
  curbs undo
  curbs undo 3f2a9c1b --dry-run
  curbs undo 3f2a9c1b -- src/main.py")]
pub struct Undo {
    /// As `curbs log` shows it [default: the last step that changed anything]
    pub id: Option<String>,

    /// Restore only these files and folders, and leave the repository alone
    #[arg(last = true, value_name = "PATH")]
    pub paths: Vec<PathBuf>,

    #[command(flatten)]
    pub consent: Consent,

    #[command(flatten)]
    pub source: Source,

    #[command(flatten)]
    pub output: OutputFlags,
}

// Which project to work in, and whose steps to use.
#[derive(Args)]
pub struct Source {
    /// Use the steps of the project that is or was in FOLDER, such as the one that this clone replaces
    #[arg(long, value_name = "FOLDER")]
    pub from: Option<PathBuf>,

    #[command(flatten)]
    pub dir: DirFlag,
}
