//! The command line of quiet-test.

#[path = "../../released/quiet_test.rs"]
mod first_options;
mod foreign_flags;

use clap::{ArgAction, Args, CommandFactory, Parser, Subcommand, value_parser};

use super::{CargoFeatures, DirFlag, OutputFlags};
use crate::policy::tests::TestRunner;
#[allow(deprecated)]
pub use first_options::{Cli, Run};
#[doc(hidden)]
pub use foreign_flags::check_flags;

/// Run the tests: one line for a pass, only the failures otherwise
///
/// The first word is PASS, FAIL or ERROR (exit 0, 1, 4). ERROR means that there is no trustworthy
/// result: a build error, a crash, a timeout, no tests. Running tests runs the project's code.
#[doc(hidden)]
#[derive(Parser)]
#[command(name = "quiet-test", version, disable_help_subcommand = true)]
#[command(after_help = "Examples:
  quiet-test
  quiet-test tests/test_cart.py::test_total
  quiet-test -p parser -k unicode --repeat 20
  quiet-test --failed
  quiet-test show test_total")]
pub struct CommandLine {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub run: Options,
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
#[doc(hidden)]
#[derive(Args, Default, PartialEq, Eq)]
pub struct Options {
    /// Test files or folders in the project, or ids such as PATH::NAME
    #[arg(value_name = "TEST")]
    pub tests: Vec<String>,

    /// Only tests whose name contains NAME (for pytest, a -k expression); repeat it for any of several
    #[arg(short = 'k', long, value_name = "NAME")]
    pub filter: Vec<String>,

    /// Only pytest's tests that match this marker expression
    #[arg(short, long, value_name = "EXPRESSION")]
    pub marker: Option<String>,

    /// Only this cargo, Go or npm package, Maven module or Gradle project
    #[arg(short, long, value_name = "NAME")]
    pub package: Vec<String>,

    /// Only the tests that have failed, and not passed since
    #[arg(long, conflicts_with_all = ["tests", "filter", "package", "marker", "lib", "test", "doc"])]
    pub failed: bool,

    /// Say what would run, and run nothing
    #[arg(long)]
    pub list: bool,

    /// Also print what the tests printed, even if they pass
    #[arg(short = 's', long)]
    pub show_output: bool,

    /// Rewrite the snapshots that differ, and list the files that changed
    #[arg(short, long)]
    pub update_snapshots: bool,

    /// Measure coverage, and list the uncovered lines of changed files
    #[arg(long, conflicts_with = "repeat")]
    pub coverage: bool,

    /// Use this runner in place of the detected one
    #[arg(long, value_enum)]
    pub runner: Option<TestRunner>,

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

    #[command(flatten)]
    pub cargo: CargoFeatures,

    /// Only the unit tests of cargo's libraries
    #[arg(long)]
    pub lib: bool,

    /// Only this integration test target of cargo
    #[arg(long, value_name = "NAME")]
    pub test: Vec<String>,

    /// Only cargo's doctests
    #[arg(long, conflicts_with_all = ["lib", "test"])]
    pub doc: bool,

    /// Build with cargo's release profile
    #[arg(long)]
    pub release: bool,

    /// Go build tags to turn on
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    pub tags: Vec<String>,

    /// Turn on Go's race detector
    #[arg(long)]
    pub race: bool,

    /// Tell Go's long tests to skip themselves
    #[arg(long)]
    pub short: bool,

    // Agents type these three by habit. They are accepted, and change nothing.
    /// Ignored
    #[arg(short, long, hide = true, action = ArgAction::Count)]
    quiet: u8,
    /// Ignored
    #[arg(short, long, hide = true, action = ArgAction::Count)]
    verbose: u8,
    /// Ignored
    #[arg(long, hide = true)]
    tb: Vec<String>,
}

pub fn command() -> clap::Command {
    CommandLine::command()
}
