//! Answers a command line that cannot work in the agent's sandbox with the lines that do.
//!
//! [`script`] takes the line apart, [`plan`] walks through it, and [`network`] turns each
//! network command into a wrapper's call. Wherever the result would not be exact, there is no
//! redirect, and the line goes on to the agent's own rules.

mod calls;
mod gh;
mod network;
mod plan;
mod script;
mod words;

use std::io::Write;

use anyhow::Result;
use curbs::agents::Agent;
use curbs::agents::hook::Event;
use curbs::agents::shell::Line;
use curbs::commands;
use curbs::journal::{self, Kind};
use curbs::output::{Store, sanitize};
use curbs::policy::Policy;

use crate::agents::{Outcome, adapter, sender_of};
use crate::guard;

/// The folder under `.curbs/` that holds the bodies of pull requests and comments.
const BODIES: &str = "bodies";
const KEPT_BODIES: usize = 50;
/// A longer answer would be cut before the model reads it.
const MAX_BYTES: usize = 8_000;

#[derive(Default)]
pub struct Redirect {
    /// What to run instead, in order, each in a call of its own.
    pub lines: Vec<String>,
    /// How that differs from what was typed.
    pub notes: Vec<String>,
    /// Whether the wrappers are called as MCP tools, since no shell command leaves the sandbox.
    names_tools: bool,
}

/// The redirect of a call that an agent is about to make. A call that asks to leave the sandbox has
/// none, since the user decides on that.
pub fn of_event(event: &Event, script: &str) -> Option<Redirect> {
    calls::may_name_one(script).then_some(())?;
    let (agent, policy) = (sender_of(event)?, Policy::load_at(&event.cwd().ok()?).ok()?);
    (policy.redirects() && !adapter(agent).asks_to_leave_sandbox(event)).then_some(())?;
    let redirect = find(&policy, agent, script)?;
    journal::record(&policy, Kind::Redirected, Some(agent.program()), script);
    Some(redirect)
}

/// The redirect of `script` for an agent, if it has one. The files that its lines name are written.
pub fn find(policy: &Policy, agent: Agent, script: &str) -> Option<Redirect> {
    if !policy.redirects() || !guard::passes(policy, script) || !has_network_command(script) {
        return None;
    }
    let rules = adapter(agent).rules_in_force(policy.project().root()).ok()?;
    if rules.outcome(script) != Outcome::Confined {
        return None;
    }
    let plan = plan::of(policy, script)?;
    // The user's rules name the raw command, and a wrapper must not be a way around them.
    let is_stopped = |line: &String| rules.forbids_or_asks(line);
    if plan.raw_commands.iter().any(is_stopped) {
        return None;
    }
    let mut redirect = Redirect { notes: plan.notes, ..Redirect::default() };
    // Each of these lines passes this function, so the agent is never caught in a loop.
    for plan::Step { line, call } in plan.steps {
        let Some(call) = call else {
            redirect.lines.push(Some(line).filter(|line| !has_network_command(line))?);
            continue;
        };
        commands::accepts(policy, &call).ok()?;
        match rules.outcome(&line) {
            Outcome::Unconfined => redirect.lines.push(line),
            Outcome::Confined => {
                let input = serde_json::json!({ "args": call[1..] });
                redirect.lines.push(format!("call the tool {} with {input}", rules.tool_for(&call[0])?));
                redirect.names_tools = true;
            }
            Outcome::Denied | Outcome::Prompts => return None,
        }
    }
    // Text with a secret is neither shown nor saved, and without it the lines would not be exact.
    let message = redirect.message();
    let is_clean = |text: &String| sanitize(text) == **text;
    if message.len() > MAX_BYTES || !is_clean(&message) || !plan.bodies.iter().all(|(_, text)| is_clean(text)) {
        return None;
    }
    if plan.uses_bodies {
        save(policy, &plan.bodies).ok()?;
    }
    Some(redirect)
}

pub fn has_network_command(script: &str) -> bool {
    Line::parse(script).is_some_and(|line| line.commands.iter().any(|command| calls::needs_network(&command.words)))
        || script::parse(script).is_some_and(|items| items.iter().any(plan::substitutes_network))
}

#[allow(clippy::disallowed_methods, reason = "a body is no log: it must stay exact, and redaction found nothing in it")]
fn save(policy: &Policy, bodies: &[(String, String)]) -> Result<()> {
    let store = Store::create(policy.project(), BODIES)?;
    for (name, text) in bodies {
        store.create_file(name)?.write_all(text.as_bytes())?;
    }
    store.prune("", KEPT_BODIES)
}

impl Redirect {
    /// What the model is told.
    pub fn message(&self) -> String {
        let way_out = if self.names_tools { "curbs' MCP tools leave" } else { "a wrapper that is called alone leaves" };
        let mut text = format!("curbs: nothing ran. The sandbox has no network, and only {way_out} it.\n");
        text += match self.lines.len() {
            1 => "Run exactly this instead:\n",
            _ => "Run exactly these instead, in order, each as a call of its own, and stop if one fails:\n",
        };
        for (number, line) in (1..).zip(&self.lines) {
            let label = if self.lines.len() > 1 { format!("# {number}\n") } else { String::new() };
            text += &format!("{label}{line}\n");
        }
        text + &self.notes.join("\n")
    }
}
