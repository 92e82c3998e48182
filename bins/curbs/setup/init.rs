//! `curbs init`: installs the rules, hooks and skill, or brings them up to date.

use std::path::Path;

use anyhow::{Result, anyhow, ensure};
use curbs::agents::{Agent, Scope};
use curbs::cli::curbs::setup::Init;
use curbs::cli::curbs::switches::Switches;
use curbs::output::Output;
use curbs::policy::{self, Policy};
use curbs::{Error, Exit, files};

use super::edit::Wanted;
use super::layout::{self, Target};
use super::plan::{Change, Plan};
use super::record::{Install, Record};
use super::{Options, doctor, is_distinct, left_alone, offer, recognise, rules, unattended};
use crate::agents::{adapter, adapters};

pub fn run(mut request: Init, mut switches: Switches) -> Result<Exit> {
    let (mut policy, scope) = (Policy::load(None)?, request.scope);
    let root = &policy.project().root().to_owned();
    let usage = Error::usage("the home folder is not a project").hint("run this in a project, or leave out --scope");
    ensure!(is_distinct(scope, root)?, usage);

    super::ensure_lasting_install()?;

    let mut record = Record::load()?;
    let mut install = record.take((scope == Scope::Project).then_some(root));
    recognise::adopt(&mut install, scope, &policy)?;
    let agents = choose_agents(&request.agents, &install);
    let options_of = |install: &Install, agent: Agent| install.agents.get(agent.program()).copied().unwrap_or_default();
    let is_unattended = agents.iter().all(|&agent| options_of(&install, agent).unattended);
    offer::at_terminal(&mut request, &mut switches, is_unattended, &policy)?;
    for agent in &agents {
        install.agents.entry(agent.program().into()).or_default().change(request.extras, switches);
    }

    // The agents' rules follow from the policy as this run leaves it.
    let policy_changes = layout::merge(&policy_targets(&request, switches, &install, &record, root)?, &mut install)?;
    let user_file = policy::user_file()?;
    if let Some(text) =
        policy_changes.iter().find(|change| change.path == user_file).and_then(|change| change.after.as_ref())
    {
        policy = policy.with_user_file(text)?;
    }
    let chosen: Vec<_> = agents.iter().map(|&agent| (agent, options_of(&install, agent))).collect();
    let names: Vec<_> = agents.iter().map(Agent::to_string).collect();
    let mut plan = Plan {
        changes: agents_changes(&agents, scope, &policy, &mut install)?,
        subject: format!("{}, {scope} scope", names.join(" and ")),
        notices: notices(&request, &chosen, &policy)?,
        folders: install.folders.clone(),
        ..Plan::default()
    };
    plan.changes.extend(policy_changes);
    if scope == Scope::Project {
        let of_project = plan.changes.iter().filter(|change| change.path != user_file);
        plan.notices.extend(links_out_of(root, of_project)?);
    }
    if chosen.iter().any(|(_, options)| options.unattended) {
        plan.summary = unattended::summary(&policy);
        plan.new_folders = unattended::missing_caches(&policy)?;
        for folder in &plan.new_folders {
            install.folders.extend(folder.ancestors().take_while(|folder| !folder.exists()).map(Path::to_owned));
        }
    }
    // Of the folders that curbs made, only those that a removed file leaves empty go now.
    plan.folders
        .retain(|folder| plan.changes.iter().any(|change| change.after.is_none() && change.path.starts_with(folder)));
    if !plan.changes.is_empty() || !plan.new_folders.is_empty() {
        plan.next_steps = next_steps(&plan, scope);
        record.installs.push(install);
        plan.record = record.store()?;
        plan.record_comes_first = true;
    }
    plan.carry_out(request.consent, Output::new(request.output, 0))
}

/// What the flags ask of the user's policy and of the project's.
fn policy_targets(
    request: &Init,
    switches: Switches,
    install: &Install,
    record: &Record,
    root: &Path,
) -> Result<Vec<Target>> {
    let mut targets = Vec::new();
    let mut orgs: Vec<_> = request.orgs.iter().map(ToString::to_string).collect();
    if request.scope == Scope::Project && !orgs.is_empty() {
        let wanted = Wanted::Policy { orgs: std::mem::take(&mut orgs), added: Vec::new(), removed: Vec::new() };
        targets.push(Target { path: root.join(policy::PROJECT_FILE), wanted, check: |_| Ok(()) });
    }
    let (mut added, mut removed) = (Vec::new(), Vec::new());
    if switches.unattended || switches.no_unattended || switches.publish || switches.no_publish {
        // One policy serves every agent and project.
        let all_options = record.installs.iter().chain([install]).flat_map(|install| install.agents.values());
        let unattended: Vec<_> = all_options.filter(|options| options.unattended).collect();
        let publishes = unattended.iter().all(|options| !options.no_publish);
        (added, removed) = unattended::policy_keys(!unattended.is_empty(), publishes);
    }
    if !orgs.is_empty() || !added.is_empty() || (!removed.is_empty() && policy::user_file()?.exists()) {
        targets.push(layout::user_policy(Wanted::Policy { orgs, added, removed })?);
    }
    Ok(targets)
}

/// The changes to the files of `agents`, for the options that `install` now holds.
fn agents_changes(agents: &[Agent], scope: Scope, policy: &Policy, install: &mut Install) -> Result<Vec<Change>> {
    let (mut wanted, mut of_others, mut possible) = (Vec::new(), Vec::new(), Vec::new());
    for agent in Agent::ALL {
        let Some(&options) = install.agents.get(agent.program()) else { continue };
        if agents.contains(&agent) {
            wanted.extend(layout::targets(agent, scope, options, policy)?);
            possible.extend(layout::targets(agent, scope, Options::ALL, policy)?);
        } else {
            of_others.extend(layout::targets(agent, scope, options, policy)?);
        }
    }
    let mut changes = layout::merge(&wanted, install)?;
    wanted.extend(of_others);
    changes.extend(layout::withdraw(&possible, &wanted, install)?);
    Ok(changes)
}

fn choose_agents(named: &[Agent], install: &Install) -> Vec<Agent> {
    let found = layout::agents_found();
    let is_chosen = |agent: &Agent| match named {
        [] => found.is_empty() || found.contains(agent) || install.agents.contains_key(agent.program()),
        named => named.contains(agent),
    };
    Agent::ALL.into_iter().filter(is_chosen).collect()
}

fn notices(request: &Init, agents: &[(Agent, Options)], policy: &Policy) -> Result<Vec<String>> {
    let mut notices = Vec::new();
    let root = policy.project().root();
    for &(agent, options) in agents {
        notices.extend(doctor::dropped_files(agent, root)?.into_iter().map(|check| check.message));
        notices.extend(adapter(agent).notices(options, root));
    }
    if agents.iter().any(|(_, options)| options.unattended) && policy.orgs().is_empty() {
        notices.push(
            "your policy has no `orgs`, so nothing can be fetched or pushed: add `--org HOST/ORG` at user scope".into(),
        );
    }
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
fn links_out_of<'a>(root: &Path, changes: impl Iterator<Item = &'a Change>) -> Result<Vec<String>> {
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
