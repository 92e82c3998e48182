//! What the reports of all runs have in common.

use serde::{Deserialize, Serialize};

use crate::{Exit, invocation};

/// From best to worst.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Pass,
    Fail,
    /// There is no trustworthy result.
    #[default]
    Error,
}

impl Verdict {
    pub fn exit(self) -> Exit {
        match self {
            Self::Pass => Exit::Done,
            Self::Fail => Exit::No,
            Self::Error => Exit::NoAnswer,
        }
    }
}

/// The call that shows a whole report. The report is on record, so seeing it takes no second run.
pub fn show_whole(own_command: &str) -> String {
    let json = if invocation::has_flag("--json") { " --json" } else { "" };
    format!("{own_command} show{json} --budget 0")
}
