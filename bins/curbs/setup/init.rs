//! `curbs init`: installs the rules, hooks and skill, or brings them up to date.

use std::path::Path;

use anyhow::{Result, anyhow, ensure};
use curbs::agents::{Agent, Scope};
use curbs::cli::curbs::setup::Init;
use curbs::output::Output;
use curbs::policy::{self, Policy};
use curbs::{Error, Exit, files};

use super::edit::Wanted;
use super::layout::{self, Target};
use super::plan::{Change, Plan};
use super::record::{Install, Record};
use super::{doctor, is_distinct, left_alone, rules};
use crate::agents::{adapter, adapters};

pub fn run(request: Init) -> Result<Exit> {
    let (policy, scope) = (Policy::load(None)?, request.scope);
    let root = policy.project().root();
    let usage = Error::usage("the home folder is not a project").hint("run this in a project, or leave out --scope");
    ensure!(is_distinct(scope, root)?, usage);

    let mut record = Record::load()?;
    let mut install = record.take((scope == Scope::Project).then_some(root));
    let agents = choose_agents(&request.agents, &install);
    let mut targets = Vec::new();
    for &agent in &agents {
        let extras = install.agents.entry(agent.program().into()).or_default();
        extras.require_tests |= request.extras.require_tests;
        extras.brief |= request.extras.brief;
        extras.deny_reads |= request.extras.deny_reads;
        targets.extend(layout::targets(agent, scope, *extras, &policy)?);
    }
    if !request.orgs.is_empty() {
        let path = if scope == Scope::User { policy::user_file()? } else { root.join(policy::PROJECT_FILE) };
        let wanted = Wanted::Orgs(request.orgs.iter().map(ToString::to_string).collect());
        targets.push(Target { path, wanted, check: |_| Ok(()) });
    }

    let names: Vec<_> = agents.iter().map(Agent::to_string).collect();
    let mut plan = Plan {
        changes: layout::merge(&targets, &mut install)?,
        subject: format!("{}, {scope} scope", names.join(" and ")),
        notices: notices(&request, &agents, &policy)?,
        ..Plan::default()
    };
    if scope == Scope::Project {
        plan.notices.extend(links_out_of(root, &plan.changes)?);
    }
    if !plan.changes.is_empty() {
        plan.next_steps = next_steps(&plan, scope);
        record.installs.push(install);
        plan.record = record.store()?;
    }
    plan.carry_out(request.consent, Output::new(request.output, 0))
}

fn choose_agents(named: &[Agent], install: &Install) -> Vec<Agent> {
    let found = layout::agents_found();
    let is_chosen = |agent: &Agent| match named {
        [] => found.is_empty() || found.contains(agent) || install.agents.contains_key(agent.program()),
        named => named.contains(agent),
    };
    Agent::ALL.into_iter().filter(is_chosen).collect()
}

fn notices(request: &Init, agents: &[Agent], policy: &Policy) -> Result<Vec<String>> {
    let mut notices = Vec::new();
    for &agent in agents {
        notices.extend(doctor::dropped_files(agent, policy.project().root())?.into_iter().map(|check| check.message));
    }
    notices.extend(agents.iter().flat_map(|&agent| adapter(agent).notices(request.extras)));
    for org in request.orgs.iter().filter(|org| !org.to_string().contains(['.', '/', ':'])) {
        notices.push(format!("--org {org} names a host; for an organisation on GitHub, write github.com/{org}"));
    }
    let covered = rules::Source::new(policy, request.scope)?.recipes;
    for recipe in policy.recipes().iter().filter(|recipe| covered.iter().all(|each| each.name() != recipe.name())) {
        let needs = match (recipe.is_proposed(), request.scope) {
            (false, _) => "it is your own, so it gets one from `curbs init --scope user`",
            (true, Scope::User) => "it is this project's, so it gets one from `curbs init --scope project`",
            (true, _) => "run `curbs trust` first",
        };
        notices.push(format!("recipe {} gets no allow rule here: {needs}", recipe.name()));
    }
    Ok(notices)
}

/// A repository's links are its author's. They may lead to shared settings, but must not have curbs
/// make a file of another name, such as a shell's profile.
fn links_out_of(root: &Path, changes: &[Change]) -> Result<Vec<String>> {
    let mut notices = Vec::new();
    for Change { path, before, .. } in changes {
        let real = files::resolve(path)?;
        if !real.starts_with(root) {
            let leads = format!("leads out of the project, to {}", real.display());
            let is_new = before.as_ref().is_none_or(|text| text.trim().is_empty());
            ensure!(!is_new || real.file_name() == path.file_name(), left_alone(path, &anyhow!("it {leads}")));
            notices.push(format!("{} {leads}", path.display()));
        }
    }
    Ok(notices)
}

fn next_steps(plan: &Plan, scope: Scope) -> Vec<String> {
    let mut steps = Vec::new();
    for change in &plan.changes {
        steps.extend(adapters().filter_map(|adapter| adapter.step_after_init(change, scope)));
    }
    steps.push("restart any running agent, and check with `curbs doctor`".into());
    steps
}
