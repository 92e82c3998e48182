//! Rules that can never match, and rules that another leaves with no effect.

use curbs::agents::Decision;

use super::index::Index;
use crate::audit::concern::{Finding, Kind, Severity};
use crate::audit::survey::{Entry, Survey};

/// The rules that can never match.
pub fn dead(survey: &Survey) -> Vec<(&Entry, Finding)> {
    let judge = |entry: &Entry| {
        let why = entry.matcher.why_dead(survey)?;
        // A dead allow costs a prompt; a dead deny is a protection that is not there.
        let severity = if entry.matcher.decision() == Decision::Allow { Severity::Low } else { Severity::Medium };
        Some(Kind::DeadRule.at(severity, &entry.place, format!("`{}`: {why}", entry.shown)))
    };
    survey.rules.iter().filter_map(|entry| Some((entry, judge(entry)?))).collect()
}

/// Those of `rules` that another of them leaves with no effect.
pub fn shadowed<'a>(rules: &[&'a Entry]) -> Vec<(&'a Entry, Finding)> {
    let index = Index::new(rules.iter().copied());
    let mut findings = Vec::new();
    for (at, entry) in rules.iter().enumerate() {
        if let Some((_, other)) = index.covering(entry).find(|(position, other)| shadows(other, entry, *position < at))
        {
            let how = if other.matcher.decision() == entry.matcher.decision() { "adds nothing to" } else { "loses to" };
            let place = if other.place == entry.place { String::new() } else { format!(" in {}", other.place) };
            let detail = format!("`{}` {how} `{}`{place}", entry.shown, other.shown);
            findings.push((*entry, Kind::ShadowedRule.at(Severity::Low, &entry.place, detail)));
        }
    }
    findings
}

/// `other` covers `entry`. A stricter rule wins from any file. An equal one counts only in the same
/// file: a project may well repeat, for its other users, what this user already has.
fn shadows(other: &Entry, entry: &Entry, comes_first: bool) -> bool {
    let (theirs, ours) = (other.matcher.decision(), entry.matcher.decision());
    if theirs != ours {
        return theirs > ours && (other.dormant.is_none() || other.dormant == entry.dormant);
    }
    other.place.file == entry.place.file && (comes_first || !entry.matcher.covers(&other.matcher))
}
