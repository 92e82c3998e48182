//! Rules that can never match, and rules that another leaves with no effect.

use curbs::agents::Decision;

use crate::audit::concern::{Finding, Kind, Severity};
use crate::audit::survey::{Entry, Survey};

pub fn check(survey: &Survey) -> Vec<Finding> {
    let mut findings = Vec::new();
    let mut live = Vec::new();
    for entry in &survey.rules {
        match entry.matcher.why_dead(survey) {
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
