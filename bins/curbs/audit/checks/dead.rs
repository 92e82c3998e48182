//! Rules that can never match, and rules that another leaves with no effect.

use curbs::agents::codex::PrefixRule;
use curbs::agents::{Decision, claude};

use crate::audit::concern::{Finding, Kind, Severity};
use crate::audit::survey::{Entry, Matcher, Survey};

/// A path that starts with one of these was surely meant to be absolute.
const TOP_FOLDERS: [&str; 9] = ["home", "Users", "root", "etc", "var", "tmp", "opt", "usr", "private"];

pub fn check(survey: &Survey) -> Vec<Finding> {
    let mut findings = Vec::new();
    let mut live = Vec::new();
    for entry in &survey.rules {
        match reason(survey, entry) {
            Some(why) => {
                // A dead allow costs a prompt; a dead deny is a protection that is not there.
                let severity =
                    if entry.matcher.decision() == Decision::Allow { Severity::Low } else { Severity::Medium };
                findings.push(Kind::DeadRule.at(severity, &entry.place, format!("`{}`: {why}", entry.shown)));
            }
            None => live.push(entry),
        }
    }
    for (at, entry) in live.iter().enumerate() {
        if let Some((_, other)) = live.iter().enumerate().find(|(index, other)| shadows(other, entry, *index < at)) {
            let how = if other.matcher.decision() == entry.matcher.decision() { "adds nothing to" } else { "loses to" };
            let place = if other.place == entry.place { String::new() } else { format!(" in {}", other.place) };
            let detail = format!("`{}` {how} `{}`{place}", entry.shown, other.shown);
            findings.push(Kind::ShadowedRule.at(Severity::Low, &entry.place, detail));
        }
    }
    findings
}

/// A stricter rule wins from any file. An equal one counts only in the same file: a project may
/// well repeat, for its other users, what this user already has.
fn shadows(other: &Entry, entry: &Entry, comes_first: bool) -> bool {
    let (theirs, ours) = (other.matcher.decision(), entry.matcher.decision());
    if theirs < ours || !other.matcher.covers(&entry.matcher) {
        return false;
    }
    if theirs > ours {
        return other.dormant.is_none() || other.dormant == entry.dormant;
    }
    other.place.file == entry.place.file && (comes_first || !entry.matcher.covers(&other.matcher))
}

/// Why a rule can never match what its author meant, if so.
pub fn reason(survey: &Survey, entry: &Entry) -> Option<&'static str> {
    match &entry.matcher {
        Matcher::Claude(rule) => claude_reason(survey, rule),
        Matcher::Codex(rule) => codex_reason(rule),
    }
}

fn claude_reason(survey: &Survey, rule: &claude::Rule) -> Option<&'static str> {
    let Some(specifier) = rule.specifier() else { return Some("it is not of the form Tool or Tool(pattern)") };
    let top = specifier.strip_prefix('/').and_then(|path| path.split('/').next());
    Some(match rule.tool() {
        tool if tool.starts_with(|c: char| c.is_lowercase()) && !tool.starts_with("mcp__") => {
            "no tool has this name; they begin with a capital"
        }
        "Write" | "MultiEdit" | "NotebookEdit" if specifier != "*" => "paths are only checked in Edit(…) rules",
        "Glob" if specifier != "*" => "paths are only checked in Read(…) rules",
        "Read" | "Edit" if top.is_some_and(|top| TOP_FOLDERS.contains(&top) && !survey.root.join(top).exists()) => {
            "one leading slash is relative to the settings; an absolute path needs two"
        }
        "Bash" if specifier.strip_suffix(":*").is_some_and(|prefix| prefix.contains('*')) => {
            "before `:*` a wildcard is literal; end the rule with ` *` instead"
        }
        _ => return None,
    })
}

fn codex_reason(rule: &PrefixRule) -> Option<&'static str> {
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
