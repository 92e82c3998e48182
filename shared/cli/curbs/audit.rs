//! `curbs audit` and `curbs suggest`.

use std::path::PathBuf;

use clap::{Args, Subcommand, ValueEnum};
use jiff::Timestamp;

use crate::cli::{OutputFlags, since};

#[derive(Subcommand)]
pub enum Command {
    Audit(Audit),
    Suggest(Suggest),
}

/// Show what Claude Code and Codex may do here, and rank what to worry about
#[derive(Args)]
#[command(after_help = "Examples:
  curbs audit
  curbs audit --out ~/agent-audit
  curbs audit --fail-on high")]
pub struct Audit {
    /// Write the full report to DIR/report.md
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,

    /// Exit 1 if there is a concern of this severity or worse
    #[arg(long, value_enum, value_name = "SEVERITY")]
    pub fail_on: Option<Threshold>,

    /// List every concern with all its evidence, not only the ten worst
    #[arg(long)]
    pub all: bool,

    #[command(flatten)]
    pub output: OutputFlags,
}

// The flags that `curbs audit` has besides those of `Audit`.
#[doc(hidden)]
#[derive(Args)]
#[group(skip)]
#[command(mut_arg("dry_run", |flag| flag.requires("fix")), mut_arg("yes", |flag| flag.requires("fix")))]
pub struct Fix {
    /// Remove dead and dangerous rules: show the diff, ask, and keep a copy of each file
    #[arg(long, conflicts_with_all = ["out", "fail_on", "all"])]
    pub fix: bool,

    #[command(flatten)]
    pub consent: super::setup::Consent,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Threshold {
    High,
    Medium,
}

/// Rank the commands that the agents repeated, prompted for or printed most, with their replacements
#[derive(Args)]
#[command(after_help = "Examples:
  curbs suggest
  curbs suggest --since 7d --top 20")]
pub struct Suggest {
    /// How far back to look: an age such as 12h, 30d or 2w, or a date or time in UTC
    #[arg(long, value_name = "WHEN", default_value = "30d", value_parser = since)]
    pub since: Timestamp,

    /// How many commands to list; 0 is all of them
    #[arg(long, value_name = "N", default_value_t = 10)]
    pub top: usize,

    #[command(flatten)]
    pub output: OutputFlags,
}
