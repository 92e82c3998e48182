//! The command line of curbs-mcp.

use clap::{CommandFactory, Parser};

/// Serve safe-git, safe-gh, safe-push, fetch-ci and safe-aws as MCP tools, over stdio
///
/// An agent starts it in the project. Each tool runs the command of its name, under the same policy.
#[derive(Parser)]
#[command(name = "curbs-mcp", version)]
#[command(after_help = "Examples:
  curbs init --mcp
  claude mcp add curbs curbs-mcp")]
pub struct CommandLine {}

pub fn command() -> clap::Command {
    CommandLine::command()
}
