//! The command line of fetch-ci.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::{ArgGroup, Args, CommandFactory, Parser, Subcommand};

use super::{DirFlag, OutputFlags};

/// Everything needed to diagnose a CI failure, in one call
///
/// With no target: the current branch's pull request or latest run or, inside CI, the run in
/// question. Exits 0 for any finished run, red or green, 5 for one that has not finished, and 4 if
/// nothing is red but the evidence for a pass is incomplete.
#[derive(Parser)]
#[command(
    name = "fetch-ci",
    version,
    after_help = "\
Examples:
  fetch-ci
  fetch-ci --pr 42 --wait
  fetch-ci https://github.com/acme/shop/actions/runs/123
  fetch-ci log --grep 'panicked at'"
)]
pub struct Cli {
    #[command(subcommand)]
    pub action: Option<Action>,

    #[command(flatten)]
    pub fetch: Fetch,

    #[command(flatten)]
    pub output: OutputFlags,

    #[command(flatten)]
    pub dir: DirFlag,
}

// The whole command line. `Cli` is released, so it cannot gain fields.
#[doc(hidden)]
#[derive(Parser)]
#[command(name = "fetch-ci")]
pub struct CommandLine {
    #[command(flatten)]
    pub cli: Cli,

    /// Stop waiting as soon as a job or check has failed
    #[arg(long, requires = "wait")]
    pub fail_fast: bool,
}

#[derive(Args, Debug, Default, PartialEq)]
#[command(group(ArgGroup::new("subject").args(["target", "run", "job", "pr", "branch", "commit"])))]
pub struct Fetch {
    /// The URL of a run, job, pull request, merge request, pipeline or commit
    pub target: Option<String>,

    /// A workflow run or a pipeline
    #[arg(long, visible_alias = "pipeline", value_name = "ID")]
    pub run: Option<u64>,

    /// One job
    #[arg(long, value_name = "ID")]
    pub job: Option<u64>,

    /// A pull request or merge request
    #[arg(long, visible_alias = "mr", value_name = "NUMBER")]
    pub pr: Option<u64>,

    /// A branch's pull request, or else its latest runs
    #[arg(long, value_name = "NAME")]
    pub branch: Option<String>,

    /// The runs of a commit
    #[arg(long, value_name = "REVISION")]
    pub commit: Option<String>,

    /// The repository, if it is not the current one
    #[arg(long, short = 'R', value_name = "[HOST/]OWNER/NAME", conflicts_with = "target")]
    pub repo: Option<String>,

    /// Poll until the run has finished
    #[arg(long)]
    pub wait: bool,

    /// Stop waiting after this long
    #[arg(long, value_name = "SECONDS", default_value = "1800", requires = "wait")]
    pub timeout: Option<u32>,

    /// Also write bundle.md, bundle.json and the logs to DIR
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
}

#[derive(Subcommand)]
pub enum Action {
    Log(Log),
    Excerpt(Excerpt),
}

/// Read a log that the last fetch saved, with no network
#[derive(Args)]
#[command(after_help = "\
Examples:
  fetch-ci log --lines 200-260
  fetch-ci log 'test (ubuntu)' --grep 'error|FAILED' --context 3")]
pub struct Log {
    /// The job's id, its name or a part of that; the first failed job if absent
    pub job: Option<String>,

    /// Only these lines: A-B, A- or A
    #[arg(long, value_name = "A-B", value_parser = line_range)]
    pub lines: Option<RangeInclusive<usize>>,

    /// Only lines that match this regular expression
    #[arg(long, value_name = "PATTERN", allow_hyphen_values = true)]
    pub grep: Option<String>,

    /// Also this many lines around each match
    #[arg(long, value_name = "LINES", default_value_t = 0, requires = "grep")]
    pub context: u8,
}

/// Pick the lines that explain a failure out of any CI system's log
#[derive(Args)]
#[command(after_help = "\
Examples:
  fetch-ci excerpt build.log --budget 4096
  fetch-ci excerpt red.log --green green.log")]
pub struct Excerpt {
    /// A log in the project, or - for standard input
    pub file: PathBuf,

    /// The log of the last run that passed; lines that it has too count for less
    #[arg(long, value_name = "FILE")]
    pub green: Option<PathBuf>,
}

fn line_range(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    match (first.parse(), if last.is_empty() { Ok(usize::MAX) } else { last.parse() }) {
        (Ok(first @ 1..), Ok(last)) if first <= last => Ok(first..=last),
        _ => Err("give line numbers from 1 up, the lower first, such as 200-260"),
    }
}

pub fn command() -> clap::Command {
    CommandLine::command()
}
