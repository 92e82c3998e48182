//! The checks that turn a survey into findings.

mod allows;
mod dead;
mod hooks;
mod index;
mod modes;

use std::collections::HashSet;
use std::ptr;

use anyhow::Result;
use curbs::agents::Scope;
use curbs::policy::Policy;
use curbs::policy::guard::Rule;

pub use hooks::is_guarded;
pub use modes::bypass_findings;

use super::concern::{Finding, Severity};
use super::survey::{Entry, Survey};
use crate::setup::Source;

pub fn all(survey: &Survey, policy: &Policy, harms: &[Rule]) -> Result<Vec<Finding>> {
    let mut findings: Vec<_> =
        of_rules(survey, policy, harms, false)?.into_iter().map(|(_, finding)| finding).collect();
    findings.extend(hooks::check(survey));
    findings.extend(modes::check(survey));
    Ok(findings)
}

/// The findings about single rules. `to_remove` gives at most one for each rule, as if the dangerous
/// ones were gone already, so that a narrow allow does not go with the wide one that shadows it.
pub fn of_rules<'a>(
    survey: &'a Survey,
    policy: &Policy,
    harms: &[Rule],
    to_remove: bool,
) -> Result<Vec<(&'a Entry, Finding)>> {
    let (mut findings, dead) = (allows::check(survey, policy, harms), dead::dead(survey));
    let mut gone: HashSet<_> = dead.iter().map(|(entry, _)| ptr::from_ref(*entry)).collect();
    if to_remove {
        findings.retain(|(entry, finding)| finding.severity != Severity::Low && gone.insert(ptr::from_ref(*entry)));
    }
    let live: Vec<_> = survey.rules.iter().filter(|entry| !gone.contains(&ptr::from_ref(*entry))).collect();
    let ours = written_by_init(survey, policy)?;
    findings.extend(dead);
    findings.extend(dead::shadowed(&live).into_iter().filter(|(entry, _)| !ours.contains(&entry.matcher.text())));
    Ok(findings)
}

/// The rules that `curbs init` writes. They hold when the user's own change, and doctor would miss them.
fn written_by_init(survey: &Survey, policy: &Policy) -> Result<HashSet<String>> {
    let mut texts = HashSet::new();
    for scope in [Scope::User, Scope::Project] {
        let file = survey.adapter().rules_file(&Source::new(policy, scope)?)?;
        texts.extend(survey.adapter().rules_in(&file).iter().map(|rule| rule.text()));
    }
    Ok(texts)
}
