//! The command line of curbs.

pub mod audit;
pub mod context;
pub mod guard;
#[doc(hidden)]
pub mod policy;
pub mod recipes;
pub mod setup;
#[doc(hidden)]
pub mod switches;
#[doc(hidden)]
pub mod undo;

use std::path::PathBuf;

use clap::{CommandFactory, Parser, Subcommand, ValueEnum};

use super::PROGRAMS;

/// The subcommands that are safe with any arguments, and so get an allow rule. Each recipe gets
/// its own besides.
pub const HARMLESS: [&str; 3] = ["explain", "brief", "note"];

/// Generate, install, check and audit the agents' allow and deny rules
#[derive(Parser)]
#[command(name = "curbs", version)]
#[command(after_help = "Examples:
  curbs init --dry-run
  curbs explain 'git push --force'
  curbs audit")]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    #[command(flatten)]
    Setup(setup::Command),
    Explain(guard::Explain),
    #[command(flatten)]
    Audit(audit::Command),
    Run(recipes::Run),
    Trust(recipes::Trust),
    Brief(context::Brief),
    Note(context::Note),
    /// Answer an agent's hook, given its event on stdin
    #[command(subcommand, after_help = "Examples:\n  curbs hook pre-tool < event.json")]
    Hook(Hook),
    /// Print shell completions for every command
    #[command(after_help = "Examples:\n  curbs completions bash\n  curbs completions zsh safe-git")]
    Completions {
        /// The shell that loads them
        shell: Shell,
        /// Print only this command's
        #[arg(value_parser = PROGRAMS)]
        program: Option<String>,
    },
    /// Write man pages for every command
    #[command(after_help = "Examples:\n  curbs man ~/.local/share/man/man1")]
    Man {
        /// The folder to write them to
        dir: PathBuf,
    },
    /// Print every command's help as Markdown
    #[command(after_help = "Examples:\n  curbs reference > reference.md")]
    Reference,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Shell {
    Bash,
    Zsh,
    Fish,
}

#[derive(Subcommand)]
pub enum Hook {
    /// Deny a destructive command or edit before it runs
    #[command(after_help = "Examples:\n  curbs hook pre-tool < event.json")]
    PreTool,
    /// Keep the agent from finishing with changes that no full test pass covers
    #[command(after_help = "Examples:\n  curbs hook stop < event.json")]
    Stop,
}

pub fn command() -> clap::Command {
    Cli::command()
}
