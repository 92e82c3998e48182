//! A permission rule of any agent, and where it stands.

use std::any::Any;
use std::ops::Deref;
use std::rc::Rc;

use curbs::agents::Decision;

use super::{Place, Survey};
use crate::audit::harm::Opening;
use crate::audit::{Finding, Kind, Severity, secrets};

/// A rule in one agent's own language.
pub trait AgentRule: Any {
    fn decision(&self) -> Decision;

    /// The rule in its agent's syntax.
    fn text(&self) -> String;

    /// The command that it names, with `a|b` for alternatives. `None` for another tool's rule.
    fn command(&self) -> Option<String>;

    /// Each command line that it spells out.
    fn named_commands(&self) -> Vec<String>;

    /// The fixed words after which it lets anything follow.
    fn openings(&self) -> Vec<Opening<'_>>;

    /// Whether it matches a simple command, which is given both as text and as words.
    fn fits_command(&self, text: &str, words: &[String]) -> bool;

    /// Whether it matches every call that `other` does.
    fn covers(&self, other: &Matcher) -> bool;

    /// A text that starts the `fixed_start` of every rule that it covers.
    fn fixed_start(&self) -> String;

    /// The text of its file without it, or `None` if it cannot be taken out by itself.
    fn removed_from(&self, text: &str, place: &Place) -> Option<String>;

    /// Whether it is about files, and takes in every file that `other` does, however the two are written.
    fn covers_paths(&self, other: &Matcher, survey: &Survey) -> bool;

    /// What it is about, to follow "May" or "May not".
    fn action(&self) -> String;

    /// Why it can never match what its author meant, if so.
    fn why_dead(&self, survey: &Survey) -> Option<&'static str>;

    /// As an allow rule: the finding if it lets code that the agent wrote out of the sandbox.
    fn unsandboxed_code(&self, entry: &Entry, survey: &Survey) -> Option<Finding>;
}

#[derive(Clone)]
pub struct Matcher(Rc<dyn AgentRule>);

impl Matcher {
    pub fn new(rule: impl AgentRule) -> Self {
        Self(Rc::new(rule))
    }

    /// The rule itself, if it is in the language `R`.
    pub fn downcast<R: AgentRule>(&self) -> Option<&R> {
        let rule: &dyn Any = &*self.0;
        rule.downcast_ref()
    }
}

impl Deref for Matcher {
    type Target = dyn AgentRule;

    fn deref(&self) -> &Self::Target {
        &*self.0
    }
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

impl Entry {
    /// A finding about this rule. `what` says what the rule does.
    pub fn finding(&self, kind: Kind, severity: Severity, what: &str) -> Finding {
        let when = self.dormant.map(|when| format!(" ({when})")).unwrap_or_default();
        kind.at(severity, &self.place, format!("`{}` {what}{when}", self.shown))
    }
}

/// Rules of one agent that are consulted together.
pub trait RuleSet {
    fn add(&mut self, matcher: &Matcher);

    /// Whether a deny or ask rule keeps the command from running unseen.
    fn stops(&self, command: &str) -> bool;
}

impl Survey {
    pub fn add_rule(&mut self, place: Place, matcher: Matcher, dormant: Option<&'static str>) {
        let text = matcher.text();
        let secret = matcher.command().and_then(|command| secrets::kind(&command)).or_else(|| secrets::kind(&text));
        let shown = secret.map_or(text, |kind| format!("[a rule, withheld: {kind}]"));
        self.rules.push(Entry { place, matcher, shown, secret, dormant });
    }

    /// The deny and ask rules that hold at present.
    pub fn restrictions(&self) -> impl Iterator<Item = &Entry> {
        self.rules.iter().filter(|entry| entry.dormant.is_none() && entry.matcher.decision() != Decision::Allow)
    }

    pub fn restriction_set(&self) -> Box<dyn RuleSet> {
        let mut set = self.adapter().rule_set(self);
        self.restrictions().for_each(|entry| set.add(&entry.matcher));
        set
    }
}
