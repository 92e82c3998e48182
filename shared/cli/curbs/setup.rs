//! `curbs rules`, `init`, `uninstall` and `doctor`.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Subcommand, ValueEnum};
use serde::{Deserialize, Serialize};

use crate::agents::{Agent, Scope};
use crate::cli::OutputFlags;
use crate::policy::Org;

#[derive(Subcommand)]
pub enum Command {
    Init(Init),
    Uninstall(Uninstall),
    Doctor(Doctor),
    Rules(Rules),
}

/// Install the rules, the guard and a skill, keeping your own settings as they are
#[derive(Args)]
#[command(after_help = "Examples:
  curbs init --dry-run
  curbs init --unattended --org github.com/acme
  curbs init --agent claude --scope project --require-tests --yes")]
pub struct Init {
    /// The agents to set up [default: those found, or else all]
    #[arg(long = "agent", value_name = "AGENT", value_delimiter = ',', num_args = 1..)]
    pub agents: Vec<Agent>,

    /// Whose settings to change
    #[arg(long, default_value = "user", value_parser = install_scope())]
    pub scope: Scope,

    /// Add an organisation to `orgs`: in your policy or, at project scope, in .curbs.toml
    #[arg(long = "org", value_name = "HOST/ORG", value_parser = |written: &str| Org::try_from(written.to_owned()))]
    pub orgs: Vec<Org>,

    #[command(flatten)]
    pub extras: Extras,

    #[command(flatten)]
    pub consent: Consent,

    #[command(flatten)]
    pub output: OutputFlags,
}

// Once chosen, each of these stays until its `--no-` flag or `curbs uninstall`.
#[derive(Args, Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Extras {
    /// Also keep the agent from finishing with changes that no full test pass covers
    #[arg(long)]
    pub require_tests: bool,

    /// Also show the agent `curbs brief` when a session starts, and after compaction
    #[arg(long)]
    pub brief: bool,

    /// Also have Codex's sandbox deny reads of credentials. There the wrappers then need --mcp
    #[arg(long)]
    pub deny_reads: bool,
}

#[derive(Args, Clone, Copy)]
pub struct Consent {
    /// Show the changes and make none
    #[arg(long)]
    pub dry_run: bool,

    /// Do not ask; needed when there is no terminal
    #[arg(long, short)]
    pub yes: bool,
}

/// Remove exactly what init added, for you and in this project
#[derive(Args)]
#[command(after_help = "Examples:
  curbs uninstall
  curbs uninstall --scope project --yes")]
pub struct Uninstall {
    /// Remove it from this scope only
    #[arg(long, value_parser = install_scope())]
    pub scope: Option<Scope>,

    #[command(flatten)]
    pub consent: Consent,

    #[command(flatten)]
    pub output: OutputFlags,
}

/// Check that the commands, rules and hooks are in place and will be obeyed
#[derive(Args)]
#[command(after_help = "Examples:
  curbs doctor
  curbs doctor --agent codex --json")]
pub struct Doctor {
    /// The agents to check [default: those that curbs is installed for, or else those found]
    #[arg(long = "agent", value_name = "AGENT", value_delimiter = ',', num_args = 1..)]
    pub agents: Vec<Agent>,

    #[command(flatten)]
    pub output: OutputFlags,
}

/// Print an agent's allow and deny rules, as a file that it can load
#[derive(Args)]
#[command(after_help = "Examples:
  curbs rules claude
  curbs rules codex --scope managed")]
pub struct Rules {
    /// The agent whose rules to print
    pub agent: Agent,

    /// Whose settings the file is for
    #[arg(long, default_value = "user")]
    pub scope: Scope,

    /// Print instead the config.toml lines that deny Codex reads of credentials, and their cost
    #[arg(long)]
    pub deny_reads: bool,
}

/// The managed files are an administrator's to install.
fn install_scope() -> impl TypedValueParser<Value = Scope> {
    let scopes = [Scope::User, Scope::Project].into_iter().filter_map(|scope| scope.to_possible_value());
    PossibleValuesParser::new(scopes).try_map(|name| Scope::from_str(&name, false))
}
