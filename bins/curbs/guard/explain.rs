//! `curbs explain`: the verdict on a command, and the layer that enforces it in each agent.

use std::collections::BTreeMap;

use anyhow::Result;
use curbs::Exit;
use curbs::agents::Agent;
use curbs::cli::curbs::guard::Explain;
use curbs::output::{Colour, DEFAULT_BUDGET, Output, Page, Report};
use curbs::policy::Policy;
use curbs::policy::guard::{Action, Layer, Rule};
use serde::Serialize;

use super::hook::how_to_lift;
use super::judge::Verdict;
use super::{discards, shell};
use crate::agents::{Outcome, adapter};
use crate::redirect::{self, Redirect};

#[derive(Serialize)]
struct Explanation {
    verdict: Answer,
    /// The command or file that the rule matches.
    matched: Option<String>,
    rule: Option<RuleSummary>,
    /// Why the command could not be checked.
    cause: Option<String>,
    /// The rule that would deny it, if a snapshot does not hold all that it would discard.
    #[serde(skip_serializing_if = "Option::is_none")]
    needs_snapshot: Option<String>,
    /// What to run instead, in order, if the hook redirects the command.
    replacement: Vec<String>,
    /// Whether each agent asks the user, under the settings that it has here. `None` if curbs cannot tell.
    prompts: BTreeMap<Agent, Option<bool>>,
    #[serde(skip)]
    notes: Vec<String>,
    #[serde(flatten)]
    agents: BTreeMap<Agent, Layers>,
    /// Examples in the user's and the project's rules that do not hold.
    failing_examples: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
enum Answer {
    Deny,
    Ask,
    Pass,
}

#[derive(Serialize)]
struct RuleSummary {
    id: String,
    category: &'static str,
    layer: Layer,
    reason: String,
    alternative: String,
    not_covered: String,
    to_lift: String,
}

/// What one agent does with the command once `curbs init` has run.
#[derive(Serialize)]
struct Layers {
    hook: Answer,
    static_rule: Option<String>,
    #[serde(skip)]
    is_redirected: bool,
}

pub fn explain(request: Explain) -> Result<Exit> {
    let policy = Policy::load(None)?;
    let rules = policy.guard_rules();
    let (judged, needs_snapshot) = discards::assuming_snapshot(&policy, &request.command);
    let (mut verdict, matched, rule, cause) = match judged {
        Verdict::Pass => (Answer::Pass, None, None, None),
        Verdict::Matched { rule, part } if rule.action == Action::Ask => (Answer::Ask, Some(part), Some(rule), None),
        Verdict::Matched { rule, part } => (Answer::Deny, Some(part), Some(rule), None),
        Verdict::Unchecked { cause } => (Answer::Deny, None, None, Some(cause)),
    };
    // Text that the guard cannot parse is not safe to parse again.
    let steps = shell::steps(&request.command, policy.project().dir()).ok();
    let (root, mut agents, mut redirect) = (policy.project().root(), BTreeMap::new(), None);
    let (mut prompts, mut is_confined) = (BTreeMap::new(), false);
    for agent in Agent::ALL {
        let adapter = adapter(agent);
        let mut hook = if verdict == Answer::Ask && !adapter.can_ask() { Answer::Deny } else { verdict };
        let static_rule = match &steps {
            Some(steps) => adapter.static_rule(&policy, &rules, &request.command, steps)?,
            None => None,
        };
        let own_redirect = redirect::find(&policy, agent, &request.command);
        let is_redirected = own_redirect.is_some();
        if is_redirected {
            hook = Answer::Deny;
        }
        redirect = redirect.or(own_redirect);
        let asks = match hook {
            Answer::Deny => Some(false),
            Answer::Ask => Some(true),
            Answer::Pass => {
                let rules = adapter.rules_in_force(root).ok().filter(|_| steps.is_some());
                let outcome = rules.map(|rules| rules.outcome(&request.command));
                is_confined |= outcome == Some(Outcome::Confined);
                outcome.map(|outcome| outcome == Outcome::Prompts)
            }
        };
        agents.insert(agent, Layers { hook, static_rule, is_redirected });
        prompts.insert(agent, asks);
    }
    if redirect.is_some() {
        verdict = Answer::Deny;
    }
    let Redirect { lines: replacement, mut notes, .. } = redirect.unwrap_or_default();
    if verdict == Answer::Pass && is_confined && crate::redirect::has_network_command(&request.command) {
        notes.push(
            "It needs the network, so it fails in the sandbox. To run it outside, the agent must ask you.".into(),
        );
    }

    Output::new(request.output, DEFAULT_BUDGET).print(&Explanation {
        verdict,
        matched,
        rule: rule.map(|rule| RuleSummary::of(*rule)),
        cause,
        needs_snapshot,
        replacement,
        prompts,
        notes,
        agents,
        failing_examples: super::failing_examples(&policy),
    })
}

impl RuleSummary {
    fn of(rule: Rule) -> Self {
        let to_lift = how_to_lift(&rule);
        let Rule { id, category, layer, reason, alternative, not_covered, .. } = rule;
        Self { id, category, layer, reason, alternative, not_covered, to_lift }
    }
}

impl Layers {
    fn describe(&self) -> String {
        let hook = match self.hook {
            Answer::Deny => "the hook denies it",
            Answer::Ask => "the hook asks the user",
            Answer::Pass => "the hook passes it",
        };
        match (&self.static_rule, self.hook) {
            _ if self.is_redirected => "the hook redirects it".into(),
            (Some(rule), Answer::Pass) => format!("{hook}, but the static rule `{rule}` stops it"),
            (Some(rule), _) => format!("{hook}; the static rule `{rule}` holds without the hook"),
            (None, Answer::Pass) => format!("{hook}, and the agent's own permissions decide"),
            (None, _) => format!("{hook}; no static command rule matches"),
        }
    }
}

impl Report for Explanation {
    fn render(&self, page: &mut Page) {
        let word = match self.verdict {
            Answer::Deny => "DENY",
            Answer::Ask => "ASK",
            Answer::Pass => "PASS",
        };
        page.line(match (&self.matched, &self.cause) {
            _ if !self.replacement.is_empty() => {
                format!("{word} it needs the network, which the sandbox does not have")
            }
            (Some(matched), _) => format!("{word} {matched}"),
            (_, Some(cause)) => format!("{word} the guard cannot check this: {cause}"),
            _ => match &self.needs_snapshot {
                Some(rule) => {
                    format!("{word} if a snapshot holds all that it would discard; otherwise rule {rule} denies it")
                }
                None => format!("{word} no guard rule matches"),
            },
        });
        if let Some(rule) = &self.rule {
            page.line(format!("rule: {} ({})", rule.id, rule.category));
            page.line(format!("why: {}", rule.reason));
            if !rule.not_covered.is_empty() {
                page.line(format!("not covered: {}", rule.not_covered));
            }
        }
        for (agent, layers) in &self.agents {
            page.line(format!("{agent}: {}", layers.describe()));
        }
        if self.verdict == Answer::Pass {
            let answer = |(agent, asks): (&Agent, &Option<bool>)| match asks {
                Some(true) => format!("yes in {agent}"),
                Some(false) => format!("no in {agent}"),
                None => format!("unknown in {agent}"),
            };
            page.line(format!("prompts: {}", self.prompts.iter().map(answer).collect::<Vec<_>>().join(", ")));
        }
        page.list("lines", self.replacement.iter().map(|line| format!("instead: {line}")).chain(self.notes.clone()));
        page.list("failing examples", self.failing_examples.iter().map(|failure| format!("warning: {failure}")));
        if let Some(rule) = &self.rule {
            page.line(format!("instead: {}", rule.alternative));
            page.line(format!("to allow it: {}", rule.to_lift));
        }
    }

    fn verdict_colour(&self) -> Option<Colour> {
        Some(match self.verdict {
            Answer::Pass => Colour::Green,
            Answer::Ask => Colour::Yellow,
            Answer::Deny => Colour::Red,
        })
    }
}
