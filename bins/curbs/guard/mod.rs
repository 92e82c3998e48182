//! The guard: denies the tool calls that the `[guard]` rules match.
//!
//! [`shell`] follows a script and lists its [`step`]s, [`judge`] matches the rules against them, and
//! [`hook`] and [`explain`] tell the agent and the user. [`fallback`] decides when that fails.

mod arguments;
mod discards;
mod examples;
mod explain;
mod fallback;
mod git_discards;
mod hook;
mod judge;
mod losses;
mod pattern;
mod places;
#[cfg(test)]
mod properties;
mod pushes;
mod reach;
mod repair;
mod repository;
mod shell;
mod statements;
mod step;

pub use arguments::Call;
pub use examples::failing_examples;
pub use explain::explain;
pub use hook::pre_tool;
pub use places::Places;
pub use reach::completions;
pub use shell::pieces_of_word;
pub use step::{Access, Effect, Step};

/// The rule that forbids `command`, if one does.
pub fn rule_for(policy: &curbs::policy::Policy, command: &str) -> Option<curbs::policy::guard::Rule> {
    match judge::command(policy, command) {
        judge::Verdict::Matched { rule, .. } => Some(*rule),
        _ => None,
    }
}

/// Whether the guard can follow all of `script`, and passes it if a snapshot holds what it discards.
pub fn passes(policy: &curbs::policy::Policy, script: &str) -> bool {
    matches!(discards::assuming_snapshot(policy, script).0, judge::Verdict::Pass)
        && shell::steps(script, policy.project().dir()).is_ok()
}
