//! What Claude Code tells a hook, and what its static rules stop.

use std::path::Path;

use anyhow::Result;
use curbs::agents::hook::Event;
use curbs::agents::{Decision, claude};
use curbs::policy::Policy;
use curbs::policy::guard::{PathPattern, Rule};

use super::{Claude, in_force};
use crate::agents::{Guarding, RulesInForce};
use crate::guard::{Access, Effect, Places, Step};

/// The programs that Claude Code is known to hold to its read denies.
const HELD_TO_READ_DENIES: [&str; 4] = ["cat", "head", "base64", "grep"];

impl Guarding for Claude {
    /// Other agents that load Claude Code's hooks send its form of event too.
    fn sent(&self, event: &Event) -> bool {
        !event.is_codex()
    }

    fn can_ask(&self) -> bool {
        true
    }

    fn project_variable(&self) -> Option<&'static str> {
        Some("CLAUDE_PROJECT_DIR")
    }

    fn asks_to_leave_sandbox(&self, event: &Event) -> bool {
        event.tool_input["dangerouslyDisableSandbox"] == true
    }

    fn rules_in_force(&self, root: &Path) -> Result<Box<dyn RulesInForce>> {
        Ok(Box::new(in_force::InForce::read(root)?))
    }

    fn static_rule(&self, policy: &Policy, rules: &[Rule], command: &str, steps: &[Step]) -> Result<Option<String>> {
        Ok(command_deny(rules, command).or(read_deny(policy, rules, steps)?))
    }
}

fn command_deny(rules: &[Rule], command: &str) -> Option<String> {
    let patterns = rules.iter().flat_map(|rule| &rule.claude);
    let denies: Vec<_> = patterns.map(|text| claude::Rule::new(Decision::Deny, format!("Bash({text})"))).collect();
    claude::decide(&denies, command).map(|rule| rule.text.clone())
}

fn read_deny(policy: &Policy, rules: &[Rule], steps: &[Step]) -> Result<Option<String>> {
    let (places, home) = (Places::new(policy)?, curbs::files::home()?);
    let is_read = |pattern: &&PathPattern| {
        steps.iter().any(|step| {
            matches!(&step.effect, Effect::File(Access::Read, path) if places.covers(pattern, path))
                && step.words.first().is_some_and(|program| HELD_TO_READ_DENIES.contains(&program.as_str()))
        })
    };
    let denies = rules.iter().map(Rule::read_denies).collect::<Result<Vec<_>>>()?.concat();
    Ok(denies.iter().find(is_read).and_then(|pattern| pattern.for_claude(&home)).map(|path| format!("Read({path})")))
}
