//! The flags of `curbs init` that switch an option on or off.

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
}
