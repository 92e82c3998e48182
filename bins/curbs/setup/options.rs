//! What the user has chosen for one agent. A choice stays until a flag changes it.

use curbs::cli::curbs::setup::Extras;
use curbs::cli::curbs::switches::Switches;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Options {
    pub require_tests: bool,
    pub brief: bool,
    pub deny_reads: bool,
    pub unattended: bool,
    pub no_publish: bool,
    pub require_lint: bool,
    pub mcp: bool,
}

impl Options {
    /// Every option that writes something, for finding all that curbs may have written.
    pub const ALL: Self = Self {
        require_tests: true,
        brief: true,
        deny_reads: true,
        unattended: true,
        no_publish: false,
        require_lint: true,
        mcp: true,
    };

    pub fn change(&mut self, extras: Extras, switches: Switches) {
        for (option, on, off) in [
            (&mut self.require_tests, extras.require_tests, switches.no_require_tests),
            (&mut self.brief, extras.brief, switches.no_brief),
            (&mut self.deny_reads, extras.deny_reads, switches.no_deny_reads),
            (&mut self.unattended, switches.unattended, switches.no_unattended),
            (&mut self.no_publish, switches.no_publish, switches.publish),
            (&mut self.require_lint, switches.require_lint, switches.no_require_lint),
            (&mut self.mcp, switches.mcp, switches.no_mcp),
        ] {
            *option = (*option || on) && !off;
        }
    }
}
