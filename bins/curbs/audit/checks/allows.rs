//! Allow rules that grant more than they seem to.

use curbs::agents::shell::Line;
use curbs::agents::{Agent, Decision};
use curbs::policy::Policy;
use curbs::policy::guard::Rule;

use super::is_guarded;
use crate::audit::concern::{Finding, Kind, Severity};
use crate::audit::harm::{self, Opening};
use crate::audit::survey::{Entry, Matcher, RuleSet, Survey};

/// The categories whose harm is done for good. The others rank lower.
const IRREVERSIBLE: [&str; 6] = ["settings", "files", "git", "databases", "cloud", "publishing"];

/// A harmful command that no deny or ask rule stops.
struct Probe<'a> {
    rule: &'a Rule,
    text: &'a str,
    words: Vec<String>,
}

pub fn check(survey: &Survey, policy: &Policy, harms: &[Rule]) -> Vec<Finding> {
    let restrictions = survey.restriction_set();
    let (probes, guarded) = (probes(survey.agent, harms, &restrictions), is_guarded(survey));
    let overridden = |entry: &Entry| survey.restrictions().any(|stricter| stricter.matcher.covers(&entry.matcher));
    let judge = |entry: &Entry| {
        let openings = openings(&entry.matcher);
        if openings.iter().any(|opening| opening.runs_anything(survey.agent)) {
            let place = if survey.agent == Agent::Codex { "outside the sandbox" } else { "with no prompt" };
            return Some(finding(Kind::RunsAnything, Severity::High, entry, &format!("runs any code {place}")));
        }
        let reached = probes.iter().filter(|probe| fits(&entry.matcher, probe));
        let worst = reached.min_by_key(|probe| !IRREVERSIBLE.contains(&probe.rule.category));
        let harm = worst.map(|probe| (probe.rule.category, format!("also allows `{}`", probe.text)));
        if let Some((category, what)) = harm.or_else(|| named_harm(entry, policy, &restrictions)) {
            let severity = if IRREVERSIBLE.contains(&category) && !guarded { Severity::High } else { Severity::Medium };
            let what = if guarded { format!("{what}, which only the guard hook stops") } else { what };
            return Some(finding(Kind::ReachesDestructive, severity, entry, &what));
        }
        unsandboxed_code(survey, entry, &openings)
    };
    let allows = survey.rules.iter().filter(|entry| entry.matcher.decision() == Decision::Allow);
    allows.filter(|entry| !overridden(entry)).filter_map(judge).collect()
}

fn finding(kind: Kind, severity: Severity, entry: &Entry, what: &str) -> Finding {
    let when = entry.dormant.map(|when| format!(" ({when})")).unwrap_or_default();
    kind.at(severity, &entry.place, format!("`{}` {what}{when}", entry.shown))
}

fn probes<'a>(agent: Agent, harms: &'a [Rule], restrictions: &RuleSet) -> Vec<Probe<'a>> {
    // An allow gives `cat` or `echo` nothing new, and Claude Code asks about `find -delete` and
    // edits to its own settings whatever the rules say.
    let is_granted = |rule: &Rule, program: &str| match agent {
        _ if !(rule.reads.is_empty() && rule.prints.is_empty()) => false,
        Agent::Claude => program != "find" && (rule.writes.is_empty() || program == "curbs"),
        Agent::Codex => true,
    };
    let probe = |(rule, text): (&'a Rule, &'a String)| {
        let line = Line::parse(text).filter(|line| !line.writes_file && !restrictions.stops(text))?;
        let [command] = <[_; 1]>::try_from(line.commands).ok()?;
        is_granted(rule, command.program()).then_some(Probe { rule, text, words: command.words })
    };
    harms.iter().flat_map(|rule| harm::examples(rule).map(move |text| (rule, text))).filter_map(probe).collect()
}

fn fits(matcher: &Matcher, probe: &Probe) -> bool {
    match matcher {
        Matcher::Claude(rule) => rule.fits(probe.text),
        Matcher::Codex(rule) => rule.fits(&probe.words),
    }
}

/// The category of harm in the very command that a rule spells out, and what to say of it.
fn named_harm(entry: &Entry, policy: &Policy, restrictions: &RuleSet) -> Option<(&'static str, String)> {
    let commands = match &entry.matcher {
        Matcher::Claude(rule) => vec![rule.pattern()?.trim_end_matches(":*").to_owned()],
        Matcher::Codex(rule) => harm::expand(&rule.pattern).iter().map(curbs::output::words::command).collect(),
    };
    let mut open = commands.iter().filter(|command| Line::parse(command).is_some() && !restrictions.stops(command));
    let rule = open.find_map(|command| crate::guard::rule_for(policy, command))?;
    Some((rule.category, format!("allows what the rule {} forbids", rule.id)))
}

fn openings(matcher: &Matcher) -> Vec<Opening<'_>> {
    match matcher {
        Matcher::Codex(rule) => {
            harm::expand(&rule.pattern).into_iter().map(|words| Opening { words, unfinished: false }).collect()
        }
        Matcher::Claude(rule) => {
            let Some((head, rest)) = rule.pattern().and_then(|pattern| pattern.split_once('*')) else {
                return Vec::new();
            };
            let unfinished = !head.ends_with([' ', ':']);
            let head = if rest.is_empty() { head.trim_end_matches(':') } else { head };
            // An opening quote or here-document leaves the code itself open.
            let words = head.split_whitespace().filter(|word| !word.starts_with("<<") && !matches!(*word, "'" | "\""));
            vec![Opening { words: words.collect(), unfinished }]
        }
    }
}

/// In Codex an allow lifts the sandbox, also for a script or a namesake that the agent wrote.
fn unsandboxed_code(survey: &Survey, entry: &Entry, openings: &[Opening]) -> Option<Finding> {
    let Matcher::Codex(rule) = &entry.matcher else { return None };
    if openings.iter().any(Opening::runs_project_code) {
        return Some(finding(Kind::UnsandboxedCode, Severity::Medium, entry, "runs files that the agent can edit"));
    }
    let unpinned = |program: &&String| !program.contains(['/', ' ', '*']) && !survey.executables.contains_key(*program);
    let program =
        rule.pattern[0].iter().find(unpinned).filter(|_| entry.secret.is_none() && entry.dormant.is_none())?;
    let what = format!("also matches ./{program}, unless you add `host_executable(name=\"{program}\", paths=[])`");
    Some(finding(Kind::UnsandboxedCode, Severity::Low, entry, &what))
}
