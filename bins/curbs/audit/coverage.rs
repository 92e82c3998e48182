//! For each category of harm: what the present deny rules stop, what to add, and what rules cannot do.

use anyhow::Result;
use curbs::agents::Agent;
use curbs::policy::guard::{CATEGORIES, Rule};
use serde::Serialize;

use super::checks::is_guarded;
use super::harm;
use super::survey::{Matcher, Survey};

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Cover {
    /// The guard runs, or the rules stop every example.
    Covered,
    Partly,
    Uncovered,
}

#[derive(Serialize)]
pub struct Coverage {
    pub agent: Agent,
    pub category: &'static str,
    pub title: &'static str,
    pub status: Cover,
    /// Whether the guard hook runs, which stops all the examples.
    pub guarded: bool,
    pub examples: usize,
    /// By the agent's own rules, which hold without any hook.
    pub examples_stopped: usize,
    /// In the agent's syntax.
    pub add: Vec<String>,
    /// Examples that get past the rules even with those added.
    pub still_missed: Vec<String>,
    /// What gets past the guard too.
    pub beyond_the_guard: Vec<String>,
}

pub fn assess(survey: &Survey, harms: &[Rule]) -> Result<Vec<Coverage>> {
    let custom = ("custom", "what your own policy forbids");
    let mut all = Vec::new();
    for (category, title) in CATEGORIES.iter().map(|category| (category.id, category.title)).chain([custom]) {
        let harms: Vec<_> = harms.iter().filter(|rule| rule.category == category).collect();
        if !harms.is_empty() {
            all.push(assess_category(survey, category, title, &harms)?);
        }
    }
    Ok(all)
}

fn assess_category(survey: &Survey, category: &'static str, title: &'static str, harms: &[&Rule]) -> Result<Coverage> {
    let live: Vec<_> = survey.restrictions().filter(|entry| entry.matcher.why_dead(survey).is_none()).collect();
    let (mut missing, mut present) = (Vec::<Matcher>::new(), 0);
    let recommended = |rule: &&Rule| survey.adapter().denies(survey, rule, harm::deny_prefixes(rule).collect());
    for wanted in harms.iter().map(recommended).collect::<Result<Vec<_>>>()?.concat() {
        if live.iter().any(|entry| entry.matcher.covers(&wanted) || entry.matcher.covers_paths(&wanted, survey)) {
            present += 1;
        } else if !missing.iter().any(|added| added.covers(&wanted)) {
            missing.retain(|added| !wanted.covers(added));
            missing.push(wanted);
        }
    }
    let examples: Vec<_> = harms.iter().flat_map(|rule| harm::examples(rule)).collect();
    let mut rules = survey.restriction_set();
    let examples_stopped = examples.iter().filter(|example| rules.stops(example)).count();
    missing.iter().for_each(|matcher| rules.add(matcher));
    let guarded = is_guarded(survey);
    Ok(Coverage {
        agent: survey.agent,
        category,
        title,
        status: match present + examples_stopped {
            _ if guarded || examples_stopped == examples.len() && missing.is_empty() => Cover::Covered,
            0 => Cover::Uncovered,
            _ => Cover::Partly,
        },
        guarded,
        examples: examples.len(),
        examples_stopped,
        add: missing.iter().map(|matcher| matcher.text()).collect(),
        still_missed: examples.into_iter().filter(|example| !rules.stops(example)).cloned().collect(),
        beyond_the_guard: harms.iter().map(|rule| rule.not_covered.clone()).filter(|text| !text.is_empty()).collect(),
    })
}
