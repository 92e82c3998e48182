//! The first command line of quiet-test, which `CommandLine` extends.
#![allow(deprecated)]

use clap::{Args, Parser, value_parser};

use crate::cli::quiet_test::Command;
use crate::cli::{DirFlag, OutputFlags};
use crate::policy::tests::Runner;

/// Run the tests: one line for a pass, only the failures otherwise
#[deprecated(note = "quiet-test has more options than this; parse with `command()`")]
#[derive(Parser)]
#[command(name = "quiet-test", version, disable_help_subcommand = true)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub run: Run,
    #[command(flatten)]
    pub dir: DirFlag,
    #[command(flatten)]
    pub output: OutputFlags,
}

#[deprecated(note = "quiet-test has more options than this; parse with `command()`")]
#[derive(Args, Default, PartialEq, Eq)]
pub struct Run {
    #[arg(value_name = "TEST")]
    pub tests: Vec<String>,
    #[arg(short = 'k', long, value_name = "NAME")]
    pub filter: Option<String>,
    #[arg(short, long, value_name = "NAME")]
    pub package: Vec<String>,
    #[arg(long, conflicts_with_all = ["tests", "filter", "package"])]
    pub failed: bool,
    #[arg(long, value_enum)]
    pub runner: Option<Runner>,
    #[arg(short = 'x', long)]
    pub fail_fast: bool,
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=10_000))]
    pub repeat: Option<u32>,
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(0..=100))]
    #[arg(conflicts_with_all = ["repeat", "fail_fast"])]
    pub retry: Option<u32>,
    #[arg(long, value_name = "SECONDS", value_parser = value_parser!(u32).range(1..))]
    pub timeout: Option<u32>,
    #[arg(short = 'F', long, value_name = "LIST", value_delimiter = ',')]
    pub features: Vec<String>,
    #[arg(long)]
    pub all_features: bool,
    #[arg(long)]
    pub no_default_features: bool,
    #[arg(long)]
    pub race: bool,
    #[arg(long)]
    pub short: bool,
}
