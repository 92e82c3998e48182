//! One adapter for each agent. No other part of the commands knows which agents there are.
//!
//! The traits have no default methods, so a new agent has to answer every question itself, and
//! takes on no other agent's behaviour.

mod claude;
mod codex;
mod traits;

use curbs::Error;
use curbs::agents::Agent;
use curbs::agents::hook::Event;

pub use curbs::agents::codex::{NetworkRule, Trust as HookTrust};
pub use traits::{Auditing, Guarding, Installing, Meaning, Outcome, RulesInForce};

/// Everything that curbs knows about one agent.
pub trait Adapter: Installing + Guarding + Auditing {}

pub fn adapter(agent: Agent) -> &'static dyn Adapter {
    match agent {
        Agent::Claude => &claude::Claude,
        Agent::Codex => &codex::Codex,
    }
}

pub fn adapters() -> impl Iterator<Item = &'static dyn Adapter> {
    Agent::ALL.into_iter().map(adapter)
}

/// The agent that sent a hook's event.
pub fn sender_of(event: &Event) -> Option<Agent> {
    Agent::ALL.into_iter().find(|&agent| adapter(agent).sent(event))
}

/// The error for `curbs rules --deny-reads`, where there are no such settings to print.
pub fn read_denies_do_not_apply() -> Error {
    Error::usage("--deny-reads is for Codex, at user or project scope")
        .hint("Claude Code's rules always deny these reads")
}

#[cfg(test)]
mod tests {
    use std::path::{Path, PathBuf};

    use super::*;

    fn sources(folder: &Path) -> Vec<PathBuf> {
        let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
        paths.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] }).collect()
    }

    #[test]
    fn only_the_adapters_name_an_agent() {
        let bins = Path::new(env!("CARGO_MANIFEST_DIR")).join("bins");
        let mut naming = sources(&bins);
        naming.retain(|path| {
            let text = std::fs::read_to_string(path).unwrap_or_default().to_lowercase();
            !path.starts_with(bins.join("curbs/agents"))
                && Agent::ALL.iter().any(|agent| text.contains(agent.program()))
        });
        assert_eq!(naming, [] as [PathBuf; 0], "ask the adapter instead");
    }
}
