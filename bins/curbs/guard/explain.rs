//! `curbs explain`: the verdict on a command, and the layer that enforces it in each agent.

use anyhow::Result;
use curbs::Exit;
use curbs::agents::{Decision, claude, codex};
use curbs::cli::curbs::guard::Explain;
use curbs::output::{DEFAULT_BUDGET, Output, Page, Report};
use curbs::policy::Policy;
use curbs::policy::guard::{Action, Layer, PathPattern, Rule};
use serde::Serialize;

use super::hook::how_to_lift;
use super::judge::{self, Verdict};
use super::places::Places;
use super::shell;
use super::step::{Access, Effect, Step};

/// The programs that Claude Code is known to hold to its read denies.
const HELD_TO_READ_DENIES: [&str; 4] = ["cat", "head", "base64", "grep"];

#[derive(Serialize)]
struct Explanation {
    verdict: Answer,
    /// The command or file that the rule matches.
    matched: Option<String>,
    rule: Option<RuleSummary>,
    /// Why the command could not be checked.
    cause: Option<String>,
    claude: Layers,
    codex: Layers,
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
}

pub fn explain(request: Explain) -> Result<Exit> {
    let policy = Policy::load(None)?;
    let rules = policy.guard_rules();
    let (verdict, matched, rule, cause) = match judge::command(&policy, &request.command) {
        Verdict::Pass => (Answer::Pass, None, None, None),
        Verdict::Matched { rule, part } if rule.action == Action::Ask => (Answer::Ask, Some(part), Some(rule), None),
        Verdict::Matched { rule, part } => (Answer::Deny, Some(part), Some(rule), None),
        Verdict::Unchecked { cause } => (Answer::Deny, None, None, Some(cause)),
    };
    // Text that the guard cannot parse is not safe to parse again.
    let (claude_rule, codex_rule) = match shell::steps(&request.command, policy.project().dir()) {
        Ok(steps) => (
            claude_rule(&rules, &request.command).or(claude_read_deny(&policy, &rules, &steps)?),
            codex_rule(&rules, &request.command),
        ),
        Err(_) => (None, None),
    };
    let in_codex = if verdict == Answer::Ask { Answer::Deny } else { verdict };

    Output::new(request.output, DEFAULT_BUDGET).print(&Explanation {
        verdict,
        matched,
        rule: rule.map(|rule| RuleSummary::of(*rule)),
        cause,
        claude: Layers { hook: verdict, static_rule: claude_rule },
        codex: Layers { hook: in_codex, static_rule: codex_rule },
        failing_examples: super::failing_examples(&policy),
    })
}

/// The static rule that stops a command in Claude Code.
fn claude_rule(rules: &[Rule], command: &str) -> Option<String> {
    let patterns = rules.iter().flat_map(|rule| &rule.claude);
    let denies: Vec<_> = patterns.map(|text| claude::Rule::new(Decision::Deny, format!("Bash({text})"))).collect();
    claude::decide(&denies, command).map(|rule| rule.text.clone())
}

/// The read deny that stops a command in Claude Code.
fn claude_read_deny(policy: &Policy, rules: &[Rule], steps: &[Step]) -> Result<Option<String>> {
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

/// The static rule that stops a command in Codex.
fn codex_rule(rules: &[Rule], command: &str) -> Option<String> {
    let mut forbids = codex::Rules::default();
    for prefix in rules.iter().flat_map(Rule::codex_prefixes) {
        let pattern = prefix.iter().map(|choices| choices.iter().map(ToString::to_string).collect()).collect();
        forbids.prefixes.push(codex::PrefixRule { pattern, decision: Decision::Deny, justification: None, line: 0 });
    }
    let prefix = &forbids.decide(command)?.pattern;
    Some(prefix.iter().map(|choices| choices.join("|")).collect::<Vec<_>>().join(" "))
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
            (Some(matched), _) => format!("{word} {matched}"),
            (_, Some(cause)) => format!("{word} the guard cannot check this: {cause}"),
            _ => format!("{word} no guard rule matches"),
        });
        if let Some(rule) = &self.rule {
            page.line(format!("rule: {} ({})", rule.id, rule.category));
            page.line(format!("why: {}", rule.reason));
            if !rule.not_covered.is_empty() {
                page.line(format!("not covered: {}", rule.not_covered));
            }
        }
        page.line(format!("Claude Code: {}", self.claude.describe()));
        page.line(format!("Codex: {}", self.codex.describe()));
        page.list("failing examples", self.failing_examples.iter().map(|failure| format!("warning: {failure}")));
        if let Some(rule) = &self.rule {
            page.line(format!("instead: {}", rule.alternative));
            page.line(format!("to allow it: {}", rule.to_lift));
        }
    }
}
