//! What Codex tells a hook, and what its static rules stop.

use anyhow::Result;
use curbs::agents::hook::Event;
use curbs::agents::{Decision, codex};
use curbs::policy::Policy;
use curbs::policy::guard::Rule;

use super::Codex;
use super::matcher::spelled_out;
use crate::agents::Guarding;
use crate::guard::Step;

impl Guarding for Codex {
    fn sent(&self, event: &Event) -> bool {
        event.is_codex()
    }

    /// It runs the call when a hook answers `ask`.
    fn can_ask(&self) -> bool {
        false
    }

    fn project_variable(&self) -> Option<&'static str> {
        None
    }

    fn static_rule(&self, _: &Policy, rules: &[Rule], command: &str, _: &[Step]) -> Result<Option<String>> {
        let mut forbids = codex::Rules::default();
        for prefix in rules.iter().flat_map(Rule::codex_prefixes) {
            let pattern = prefix.iter().map(|choices| choices.iter().map(ToString::to_string).collect()).collect();
            forbids.prefixes.push(codex::PrefixRule {
                pattern,
                decision: Decision::Deny,
                justification: None,
                line: 0,
            });
        }
        Ok(forbids.decide(command).map(spelled_out))
    }
}
