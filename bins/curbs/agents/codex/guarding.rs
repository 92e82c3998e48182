//! What Codex tells a hook, and what its static rules stop.

use std::path::Path;

use anyhow::Result;
use curbs::agents::hook::Event;
use curbs::agents::{Decision, codex};
use curbs::policy::Policy;
use curbs::policy::guard::Rule;

use super::matcher::spelled_out;
use super::{Codex, in_force};
use crate::agents::{Guarding, RulesInForce};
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

    fn asks_to_leave_sandbox(&self, event: &Event) -> bool {
        event.call_in_transcript().is_some_and(|(file, id)| in_force::is_escalated(file, id).unwrap_or(false))
    }

    fn rules_in_force(&self, root: &Path) -> Result<Box<dyn RulesInForce>> {
        Ok(Box::new(in_force::InForce::read(root)?))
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
