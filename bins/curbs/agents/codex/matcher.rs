//! A rule of Codex, as the audit sees it.

use curbs::agents::Decision;
use curbs::agents::codex::{PrefixRule, Rules};
use curbs::output::words;

use crate::audit::harm::{self, Opening};
use crate::audit::survey::{AgentRule, Entry, Place};
use crate::audit::{Finding, Kind, Matcher, RuleSet, Severity, Survey};

/// A call of `prefix_rule` that is longer than this is left for the user to remove.
const MAX_RULE_LINES: usize = 100;

impl AgentRule for PrefixRule {
    fn decision(&self) -> Decision {
        self.decision
    }

    fn text(&self) -> String {
        self.to_string()
    }

    fn command(&self) -> Option<String> {
        Some(spelled_out(self))
    }

    fn named_commands(&self) -> Vec<String> {
        harm::expand(&self.pattern).iter().map(words::command).collect()
    }

    fn openings(&self) -> Vec<Opening<'_>> {
        harm::expand(&self.pattern).into_iter().map(|words| Opening { words, unfinished: false }).collect()
    }

    fn fits_command(&self, _: &str, words: &[String]) -> bool {
        self.fits(words)
    }

    fn covers(&self, other: &Matcher) -> bool {
        let Some(narrow) = other.downcast::<Self>() else { return false };
        let within = |(all, some): (&Vec<String>, &Vec<String>)| some.iter().all(|word| all.contains(word));
        self.pattern.len() <= narrow.pattern.len() && self.pattern.iter().zip(&narrow.pattern).all(within)
    }

    fn fixed_start(&self) -> String {
        self.pattern.iter().take_while(|any_of| any_of.len() == 1).map(|only| format!("{} ", only[0])).collect()
    }

    /// Only a statement that makes this one rule, from nothing but literals, can go.
    fn removed_from(&self, text: &str, _: &Place) -> Option<String> {
        let lines: Vec<_> = text.split_inclusive('\n').collect();
        let (before, rest) = lines.split_at_checked(self.line.checked_sub(1)?)?;
        if !rest.first()?.starts_with("prefix_rule") {
            return None;
        }
        let is_this_rule = |length: &usize| {
            Rules::parse(&rest[..*length].concat()).is_ok_and(|rules| {
                matches!(&rules.prefixes[..], [only] if only.pattern == self.pattern) && rules.unknown.is_empty()
            })
        };
        let length = (1..=rest.len().min(MAX_RULE_LINES)).find(is_this_rule)?;
        Some(before.concat() + &rest[length..].concat())
    }

    fn covers_paths(&self, _: &Matcher, _: &Survey) -> bool {
        false
    }

    fn action(&self) -> String {
        let place = if self.decision == Decision::Allow { " outside the sandbox" } else { "" };
        format!("run `{}` with any arguments{place}", spelled_out(self))
    }

    fn why_dead(&self, _: &Survey) -> Option<&'static str> {
        why_dead(self)
    }

    /// An allow lifts the sandbox, also for a script or a namesake that the agent wrote.
    fn unsandboxed_code(&self, entry: &Entry, survey: &Survey) -> Option<Finding> {
        if self.openings().iter().any(Opening::runs_project_code) {
            return Some(entry.finding(Kind::UnsandboxedCode, Severity::Medium, "runs files that the agent can edit"));
        }
        if entry.secret.is_some() || entry.dormant.is_some() {
            return None;
        }
        let unpinned =
            |program: &&String| !program.contains(['/', ' ', '*']) && !survey.executables.contains_key(*program);
        let program = self.pattern[0].iter().find(unpinned)?;
        let what = format!("also matches ./{program}, unless you add `host_executable(name=\"{program}\", paths=[])`");
        Some(entry.finding(Kind::UnsandboxedCode, Severity::Low, &what))
    }
}

impl RuleSet for Rules {
    fn add(&mut self, matcher: &Matcher) {
        self.prefixes.extend(matcher.downcast::<PrefixRule>().cloned());
    }

    fn stops(&self, command: &str) -> bool {
        self.decide(command).is_some_and(|rule| rule.decision != Decision::Allow)
    }
}

/// The words of a rule, with `a|b` for alternatives.
pub fn spelled_out(rule: &PrefixRule) -> String {
    rule.pattern.iter().map(|choices| choices.join("|")).collect::<Vec<_>>().join(" ")
}

fn why_dead(rule: &PrefixRule) -> Option<&'static str> {
    let programs = &rule.pattern[0];
    let is_script =
        |at: usize| at > 0 && rule.pattern[at - 1].iter().any(|flag| flag.starts_with('-') && flag.ends_with('c'));
    let mut positions = rule.pattern.iter().enumerate().filter(|(at, _)| !is_script(*at));
    if positions.any(|(_, any_of)| any_of.iter().all(|word| word.contains('*'))) {
        Some("Codex takes `*` literally; list the words, or end the pattern before it")
    } else if programs.iter().all(|program| program.contains(' ') && !program.starts_with('/')) {
        Some("each word of the command must be a string of its own")
    } else {
        None
    }
}
