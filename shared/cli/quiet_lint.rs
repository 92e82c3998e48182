//! The command line of quiet-lint.

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use clap::{ArgAction, Args, CommandFactory, Parser, Subcommand, ValueEnum, value_parser};

use super::{CargoFeatures, DirFlag, OutputFlags};
use crate::Error;

/// Run the linters, type checkers and build: one line for a pass, grouped findings otherwise
///
/// The first word is PASS, FAIL or ERROR (exit 0, 1, 4). ERROR means that there is no trustworthy
/// result: a checker is missing, crashed or timed out. Running checks runs the project's code.
#[derive(Parser)]
#[command(name = "quiet-lint", version, disable_help_subcommand = true)]
#[command(after_help = "Examples:
  quiet-lint
  quiet-lint --changed --fix
  quiet-lint src/cart.py --checker mypy
  quiet-lint show F401")]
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
    /// Print more of the last run: every finding, and the log
    #[command(after_help = "Examples:\n  quiet-lint show\n  quiet-lint show src/cart.py")]
    Show {
        /// Only findings whose file, rule or message contains this
        text: Option<String>,
    },
    /// Say whether a full pass covers the working tree (exit 0) or not (exit 1)
    #[command(after_help = "Examples:\n  quiet-lint check")]
    Check,
}

// What to check, and how.
#[derive(Args, Default, PartialEq, Eq)]
pub struct Options {
    /// Only these files or folders of the project
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,

    /// Only the files that this branch has changed, committed or not
    #[arg(long)]
    pub changed: bool,

    /// Let the linters and formatters fix what they can, and list the files that changed
    #[arg(long)]
    pub fix: bool,

    /// Say what would run, and run nothing
    #[arg(long)]
    pub list: bool,

    /// Run only this checker, in place of the project's tasks; repeat it for several
    #[arg(long = "checker", value_enum, value_name = "NAME", value_delimiter = ',')]
    pub checkers: Vec<Checker>,

    /// End the whole run after this long [default: 540]
    #[arg(long, value_name = "SECONDS", value_parser = value_parser!(u32).range(1..))]
    pub timeout: Option<u32>,

    #[command(flatten)]
    pub cargo: CargoFeatures,

    /// Go build tags to turn on
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    pub tags: Vec<String>,

    // Agents type these by habit. They are accepted, and change nothing.
    /// Ignored
    #[arg(short, long, hide = true, action = ArgAction::Count)]
    quiet: u8,
    /// Ignored
    #[arg(short, long, hide = true, action = ArgAction::Count)]
    verbose: u8,
}

/// In the order in which they run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, ValueEnum)]
pub enum Checker {
    CargoCheck,
    Clippy,
    CargoFmt,
    GoBuild,
    GoVet,
    GolangciLint,
    Gofmt,
    Tsc,
    Eslint,
    Biome,
    Prettier,
    Ruff,
    RuffFormat,
    Mypy,
    Pyright,
    Shellcheck,
}

/// Checkers' flags, and what to do in their place.
const SPELLINGS: [(&str, &str); 7] = [
    ("--write -w --apply", "use --fix"),
    ("--check --noEmit --no-fix -l", "leave it out: nothing is edited without --fix"),
    ("--workspace --all --all-targets --tests --keep-going", "leave it out: a bare `quiet-lint` checks everything"),
    ("-p --package --project", "give its folder"),
    ("-tags --build-tags", "use --tags LIST"),
    ("--staged --new --new-from-rev --since", "use --changed"),
    ("--format --output-format --message-format --pretty --color", "leave it out, or use --json"),
];
/// Checkers' own flags that load code or overwrite a path.
const REFUSED: &str = "-- -c --config --config-file --plugin --rulesdir -o --output-file --outDir --cache-dir \
    --cache-location --manifest-path --target-dir -vettool -toolexec --python-executable --pythonpath";

/// Fails at `--`, and at a flag that only makes sense to a checker.
pub fn check_flags<'a>(arguments: impl IntoIterator<Item = &'a str>) -> Result<()> {
    for flag in arguments.into_iter().filter_map(|argument| argument.split('=').next()) {
        let is_among = |list: &str| list.split_whitespace().any(|known| known == flag);
        ensure!(!is_among(REFUSED), passthrough(flag));
        if let Some((_, ours)) = SPELLINGS.iter().find(|(theirs, _)| is_among(theirs)) {
            bail!(Error::usage(format!("`{flag}` is a checker's flag, not quiet-lint's")).hint(*ours));
        }
    }
    Ok(())
}

fn passthrough(argument: &str) -> Error {
    Error::refused(format!("`{argument}`: quiet-lint passes nothing through to a checker"))
        .hint("give paths, --changed or --checker NAME; other settings go in the checker's config")
}

impl Options {
    /// Fails unless each feature and tag is a plain name, which no checker can take for a flag.
    pub fn check_names(&self) -> Result<()> {
        let is_name = |name: &&String| {
            name.starts_with(|c: char| c.is_alphanumeric() || c == '_')
                && name.chars().all(|c| c.is_alphanumeric() || "_-./+".contains(c))
        };
        match self.cargo.features.iter().chain(&self.tags).find(|name| !is_name(name)) {
            Some(other) => bail!(passthrough(other)),
            None => Ok(()),
        }
    }

    /// The flags that choose cargo's features.
    pub fn cargo_flags(&self) -> Vec<String> {
        let mut flags: Vec<_> = self.cargo.features.iter().map(|feature| format!("--features={feature}")).collect();
        flags.extend(self.cargo.all_features.then(|| "--all-features".into()));
        flags.extend(self.cargo.no_default_features.then(|| "--no-default-features".into()));
        flags
    }
}

pub fn command() -> clap::Command {
    CommandLine::command()
}
