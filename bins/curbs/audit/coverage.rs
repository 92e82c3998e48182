//! For each category of harm: what the present deny rules stop, what to add, and what rules cannot do.

use anyhow::Result;
use curbs::agents::{Agent, Decision, claude};
use curbs::policy::guard::{CATEGORIES, Rule};
use serde::Serialize;

use super::checks::{dead_reason, is_guarded};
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
    let live: Vec<_> = survey.restrictions().filter(|entry| dead_reason(survey, entry).is_none()).collect();
    let (mut missing, mut present) = (Vec::<Matcher>::new(), 0);
    for wanted in harms.iter().map(|rule| recommended(survey, rule)).collect::<Result<Vec<_>>>()?.concat() {
        if live.iter().any(|entry| covers(survey, &entry.matcher, &wanted)) {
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
        add: missing.iter().map(Matcher::text).collect(),
        still_missed: examples.into_iter().filter(|example| !rules.stops(example)).cloned().collect(),
        beyond_the_guard: harms.iter().map(|rule| rule.not_covered.clone()).filter(|text| !text.is_empty()).collect(),
    })
}

fn recommended(survey: &Survey, rule: &Rule) -> Result<Vec<Matcher>> {
    let deny = |text| Matcher::Claude(claude::Rule::new(Decision::Deny, text));
    let mut matchers = Vec::new();
    let mut prefixes: Vec<_> = harm::deny_prefixes(rule).collect();
    if survey.agent == Agent::Claude {
        matchers.extend(rule.claude.iter().map(|command| deny(format!("Bash({command})"))));
        for (tool, patterns) in [("Read", rule.read_denies()?), ("Edit", rule.edit_denies()?)] {
            let paths = patterns.iter().filter_map(|pattern| pattern.for_claude(&survey.home));
            matchers.extend(paths.map(|path| deny(format!("{tool}({path})"))));
        }
    } else {
        let owned =
            |prefix: &Vec<Vec<&str>>| prefix.iter().map(|any| any.iter().map(|it| it.to_string()).collect()).collect();
        prefixes.extend(rule.codex_prefixes().iter().map(owned));
    }
    matchers.extend(prefixes.into_iter().flat_map(|prefix| Matcher::denying(survey.agent, prefix)));
    Ok(matchers)
}

/// Like [`Matcher::covers`], but it also knows the several ways to write one path.
fn covers(survey: &Survey, present: &Matcher, wanted: &Matcher) -> bool {
    let path = |matcher: &Matcher| {
        let Matcher::Claude(rule) = matcher else { return None };
        let path = rule.specifier().filter(|_| matches!(rule.tool(), "Read" | "Edit"))?.trim_end_matches("/**");
        let path = match path.strip_prefix("//") {
            Some(absolute) => format!("/{absolute}"),
            None if path.starts_with('~') => survey.expand(&survey.root, path).display().to_string(),
            None => format!("./{}", path.trim_start_matches("**/").trim_start_matches("./").trim_start_matches('/')),
        };
        Some(format!("{} {path}", rule.tool()))
    };
    let within = |(wide, narrow): (String, String)| {
        claude::wildcard(&wide, &narrow) || claude::wildcard(&format!("{}/*", wide.trim_end_matches('/')), &narrow)
    };
    present.covers(wanted) || path(present).zip(path(wanted)).is_some_and(within)
}
