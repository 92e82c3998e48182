//! A permission rule of either agent, and where it stands.

use curbs::agents::codex::PrefixRule;
use curbs::agents::{Agent, Decision, claude, codex};

use super::{Place, Survey};
use crate::audit::secrets;

#[derive(Clone)]
pub enum Matcher {
    Claude(claude::Rule),
    Codex(PrefixRule),
}

pub struct Entry {
    pub place: Place,
    pub matcher: Matcher,
    /// The rule as written, unless it holds a credential.
    pub shown: String,
    pub secret: Option<&'static str>,
    /// When it applies, if not always.
    pub dormant: Option<&'static str>,
}

/// Rules that are consulted together.
#[derive(Clone, Default)]
pub struct RuleSet {
    claude: Vec<claude::Rule>,
    codex: codex::Rules,
}

impl Matcher {
    pub fn decision(&self) -> Decision {
        match self {
            Self::Claude(rule) => rule.decision,
            Self::Codex(rule) => rule.decision,
        }
    }

    /// The rule in its agent's syntax.
    pub fn text(&self) -> String {
        match self {
            Self::Claude(rule) => rule.text.clone(),
            Self::Codex(rule) => rule.to_string(),
        }
    }

    /// The command that it names, with `a|b` for alternatives. `None` for another tool's rule.
    pub fn command(&self) -> Option<String> {
        match self {
            Self::Claude(rule) => rule.pattern().map(String::from),
            Self::Codex(rule) => Some(rule.pattern.iter().map(|any_of| any_of.join("|")).collect::<Vec<_>>().join(" ")),
        }
    }

    /// Whether it matches every call that `other` does.
    pub fn covers(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Claude(wide), Self::Claude(narrow)) => wide.covers(narrow),
            (Self::Codex(wide), Self::Codex(narrow)) => {
                let within = |(all, some): (&Vec<String>, &Vec<String>)| some.iter().all(|word| all.contains(word));
                wide.pattern.len() <= narrow.pattern.len() && wide.pattern.iter().zip(&narrow.pattern).all(within)
            }
            _ => false,
        }
    }

    /// A rule of `agent` that denies commands starting with `prefix`, each position a list of alternatives.
    pub fn denying(agent: Agent, prefix: Vec<Vec<String>>) -> Vec<Self> {
        let decision = Decision::Deny;
        match agent {
            Agent::Codex => vec![Self::Codex(PrefixRule { pattern: prefix, decision, justification: None, line: 0 })],
            Agent::Claude => {
                let rule = |words: Vec<&str>| claude::Rule::new(decision, format!("Bash({} *)", words.join(" ")));
                crate::audit::harm::expand(&prefix).into_iter().map(rule).map(Self::Claude).collect()
            }
        }
    }
}

impl RuleSet {
    pub fn add(&mut self, matcher: &Matcher) {
        match matcher {
            Matcher::Claude(rule) => self.claude.push(rule.clone()),
            Matcher::Codex(rule) => self.codex.prefixes.push(rule.clone()),
        }
    }

    /// Whether a deny or ask rule keeps the command from running unseen.
    pub fn stops(&self, command: &str) -> bool {
        let claude = claude::decide(&self.claude, command).map(|rule| rule.decision);
        claude.or_else(|| self.codex.decide(command).map(|rule| rule.decision)).is_some_and(|it| it != Decision::Allow)
    }
}

impl Survey {
    pub(super) fn add_rule(&mut self, place: Place, matcher: Matcher, dormant: Option<&'static str>) {
        let text = matcher.text();
        let secret = matcher.command().and_then(|command| secrets::kind(&command)).or_else(|| secrets::kind(&text));
        let shown = secret.map_or(text, |kind| format!("[a rule, withheld: {kind}]"));
        self.rules.push(Entry { place, matcher, shown, secret, dormant });
    }

    /// The deny and ask rules that hold at present.
    pub fn restrictions(&self) -> impl Iterator<Item = &Entry> {
        self.rules.iter().filter(|entry| entry.dormant.is_none() && entry.matcher.decision() != Decision::Allow)
    }

    pub fn restriction_set(&self) -> RuleSet {
        let mut set = RuleSet::default();
        set.codex.executables = self.executables.clone();
        self.restrictions().for_each(|entry| set.add(&entry.matcher));
        set
    }
}
