//! The flags of `curbs init` that switch an option on or off, and those that it gives to the stop hook.

use clap::Args;

// An option stays as it is through later runs, so each has a flag that switches it off.
#[derive(Args, Clone, Copy, Default)]
pub struct Switches {
    /// Let the agent work alone: turn on its sandbox, undo, pushes and pull requests
    #[arg(long, conflicts_with = "no_unattended")]
    pub unattended: bool,

    /// With --unattended, leave out pushes, pull requests and comments
    #[arg(long, conflicts_with = "publish")]
    pub no_publish: bool,

    /// Also keep the agent from finishing with changes that no full pass of quiet-lint covers
    #[arg(long, conflicts_with = "no_require_lint")]
    pub require_lint: bool,

    /// Also serve the wrappers that need the network as MCP tools, and allow those
    #[arg(long, conflicts_with = "no_mcp")]
    pub mcp: bool,

    /// Switch off what --no-publish chose
    #[arg(long)]
    pub publish: bool,

    /// Switch off --unattended
    #[arg(long)]
    pub no_unattended: bool,

    /// Switch off --require-tests
    #[arg(long, conflicts_with = "require_tests")]
    pub no_require_tests: bool,

    /// Switch off --brief
    #[arg(long, conflicts_with = "brief")]
    pub no_brief: bool,

    /// Switch off --deny-reads
    #[arg(long, conflicts_with = "deny_reads")]
    pub no_deny_reads: bool,

    /// Switch off --require-lint
    #[arg(long)]
    pub no_require_lint: bool,

    /// Switch off --mcp
    #[arg(long)]
    pub no_mcp: bool,
}

// What the stop hook asks for. With no flag, that is a full pass of the tests.
#[derive(Args, Clone, Copy, Default)]
pub struct StopChecks {
    /// Also ask for a full pass of quiet-lint
    #[arg(long)]
    pub lint: bool,

    /// Do not ask for a pass of the tests
    #[arg(long, requires = "lint")]
    pub no_tests: bool,
}
