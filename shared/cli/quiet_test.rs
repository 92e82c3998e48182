//! The command line of quiet-test.

use clap::{Args, CommandFactory, Parser, Subcommand, value_parser};

use super::{DirFlag, OutputFlags};
use crate::policy::tests::Runner;

/// Run the tests: one line for a pass, only the failures otherwise
///
/// The first word is PASS, FAIL or ERROR (exit 0, 1, 4). ERROR means that there is no trustworthy
/// result: a build error, a crash, a timeout, no tests. Running tests runs the project's code.
#[derive(Parser)]
#[command(name = "quiet-test", version, disable_help_subcommand = true)]
#[command(after_help = "Examples:
  quiet-test
  quiet-test tests/test_cart.py::test_total
  quiet-test -p parser -k unicode --repeat 20
  quiet-test --failed
  quiet-test show test_total")]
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

#[derive(Subcommand)]
pub enum Command {
    /// Print more of the last run: whole failures, what they printed, and the log
    #[command(after_help = "Examples:\n  quiet-test show\n  quiet-test show test_total")]
    Show {
        /// Only tests whose name contains this
        test: Option<String>,
    },
    /// Say whether a full pass covers the working tree (exit 0) or not (exit 1)
    #[command(after_help = "Examples:\n  quiet-test check")]
    Check,
}

// What to run, and how.
#[derive(Args, Default, PartialEq, Eq)]
pub struct Run {
    /// Test files or folders in the project, or ids such as PATH::NAME
    #[arg(value_name = "TEST")]
    pub tests: Vec<String>,

    /// Only tests whose name contains NAME (for pytest, a -k expression)
    #[arg(short = 'k', long, value_name = "NAME")]
    pub filter: Option<String>,

    /// Only this cargo, Go or npm package, Maven module or Gradle project
    #[arg(short, long, value_name = "NAME")]
    pub package: Vec<String>,

    /// Only the tests that failed last time
    #[arg(long, conflicts_with_all = ["tests", "filter", "package"])]
    pub failed: bool,

    /// Use this runner in place of the detected one
    #[arg(long, value_enum)]
    pub runner: Option<Runner>,

    /// Stop at the first failure
    #[arg(short = 'x', long)]
    pub fail_fast: bool,

    /// Run N times, and count how often each test fails
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=10_000))]
    pub repeat: Option<u32>,

    /// Try failed tests up to N more times; one that then passes is flaky
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(0..=100))]
    #[arg(conflicts_with_all = ["repeat", "fail_fast"])]
    pub retry: Option<u32>,

    /// End the whole run after this long [default: 540]
    #[arg(long, value_name = "SECONDS", value_parser = value_parser!(u32).range(1..))]
    pub timeout: Option<u32>,

    /// Cargo features to turn on
    #[arg(short = 'F', long, value_name = "LIST", value_delimiter = ',')]
    pub features: Vec<String>,

    /// Turn on every cargo feature
    #[arg(long)]
    pub all_features: bool,

    /// Turn off cargo's default features
    #[arg(long)]
    pub no_default_features: bool,

    /// Turn on Go's race detector
    #[arg(long)]
    pub race: bool,

    /// Tell Go's long tests to skip themselves
    #[arg(long)]
    pub short: bool,
}

pub fn command() -> clap::Command {
    Cli::command()
}
