//! `curbs trust`: a person's approval of the recipes that a project proposes.

use anyhow::{Result, ensure};
use curbs::cli::OutputFlags;
use curbs::cli::curbs::recipes::Trust;
use curbs::output::{self, Output, Page, Report, visible, words};
use curbs::policy::recipes::{Approval, Recipe};
use curbs::policy::{PROJECT_FILE, Policy};
use curbs::{Error, Exit};
use serde::Serialize;

pub fn trust(request: &Trust) -> Result<Exit> {
    let policy = Policy::load(None)?;
    let say = |lines: Vec<String>| Output::new(OutputFlags::default(), 0).print(&Lines(lines));
    let is_chosen = |name: &str| request.recipes.is_empty() || request.recipes.iter().any(|chosen| chosen == name);
    if request.revoke {
        let mut revoked = Vec::new();
        policy.update_trust(|trusted| {
            revoked.extend(trusted.extract_if(.., |name, _| is_chosen(name)).map(|(name, _)| name))
        })?;
        ensure!(!revoked.is_empty(), Error::new(Exit::No, "no such recipe is trusted in this project"));
        return say(vec![format!("no longer trusted: {}", revoked.join(", "))]);
    }
    request.recipes.iter().try_for_each(|name| policy.recipe(name).map(drop))?;
    let mut approvals = Vec::new();
    for recipe in policy.recipes().into_iter().filter(|recipe| recipe.is_proposed() && is_chosen(recipe.name())) {
        // Taken before the question, so that an edit made while the person reads is not covered.
        let approval = policy.approval(recipe)?;
        say(describe(recipe, &approval))?;
        approvals.push((recipe.name().to_owned(), approval));
    }
    let none = if request.recipes.is_empty() { "no recipe" } else { "no such recipe" };
    ensure!(!approvals.is_empty(), Error::new(Exit::No, format!("nothing to trust: {PROJECT_FILE} proposes {none}")));
    let count = words::count(approvals.len(), "recipe");
    if !request.yes && output::confirm(&format!("Let agents run {count} with no prompt?"))? == Some(false) {
        return say(vec!["nothing was trusted".into()]).and(Ok(Exit::No));
    }
    policy.update_trust(|trusted| trusted.extend(approvals))?;
    say(vec![format!("trusted {count}; `curbs init --scope project` adds the allow rules")])
}

/// Nothing in the recipe can hide from the reader, or pass for a line of ours.
fn describe(recipe: Recipe<'_>, approval: &Approval) -> Vec<String> {
    let mut lines = vec![
        format!("{}: {}", recipe.name(), recipe.description()),
        format!("  as:     {}", recipe.usage()),
        format!("  runs:   {}", words::command(recipe.template())),
    ];
    lines.extend(approval.files().map(|file| format!("  covers: {file}")));
    lines.iter().map(|line| visible(line).replace('\n', "\\n")).collect()
}

#[derive(Serialize)]
struct Lines(Vec<String>);

impl Report for Lines {
    fn render(&self, page: &mut Page) {
        self.0.iter().for_each(|line| page.line(line));
    }
}
