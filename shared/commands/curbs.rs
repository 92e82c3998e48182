//! The row of curbs itself.

use anyhow::Result;
use clap::{Args, Subcommand};

use super::Row;
use crate::cli;
use crate::policy::Policy;

pub const ROW: Row = Row {
    name: "curbs",
    // A recipe may be a script of the project.
    runs_project_code: true,
    may_leave_sandbox: false,
    is_built: true,
    purpose: "set up and check the agents' rules",
    advice: None,
    instead_of: ("", ""),
    definition,
    is_enabled: super::always,
    check_arguments,
};

/// `curbs completions` offers the names in the table.
fn definition() -> clap::Command {
    let names: Vec<_> = super::all().map(|row| row.name).collect();
    let with_policy = cli::curbs::policy::Command::augment_subcommands(cli::curbs::command());
    cli::curbs::undo::Command::augment_subcommands(with_policy).mut_subcommands(|subcommand| {
        match subcommand.get_name() {
            "completions" => subcommand.mut_arg("program", |program| program.value_parser(names.clone())),
            "init" => cli::curbs::switches::Switches::augment_args(subcommand),
            "audit" => cli::curbs::audit::Fix::augment_args(subcommand),
            "hook" => subcommand.mut_subcommand("stop", cli::curbs::switches::StopChecks::augment_args),
            _ => subcommand,
        }
    })
}

fn check_arguments(_: &Policy, arguments: &[String]) -> Result<()> {
    super::parse(definition(), arguments).map(drop)
}
