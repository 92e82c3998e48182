//! Which files each agent gets, and what they should hold.

use std::path::{Path, PathBuf};

use anyhow::Result;
use curbs::agents::{Agent, Scope};
use curbs::cli::curbs::setup::Extras;
use curbs::policy::Policy;
use curbs::{files, process};

use super::edit::Wanted;
use super::plan::{self, Change};
use super::record::Install;
use super::{Source, installed_as, left_alone, skill};
use crate::agents::adapter;
use crate::hooks;

/// A file, and what curbs wants in it.
pub struct Target {
    pub path: PathBuf,
    pub wanted: Wanted,
    /// Says why the file's reader would not accept a text.
    pub check: fn(&str) -> Result<()>,
}

/// The agents whose program or settings folder exists.
pub fn agents_found() -> Vec<Agent> {
    let is_here =
        |agent: &Agent| process::find(agent.program()).is_some() || agent.home().is_ok_and(|dir| dir.is_dir());
    Agent::ALL.into_iter().filter(is_here).collect()
}

pub fn skill_file(agent: Agent, scope: Scope, root: &Path) -> Result<PathBuf> {
    Ok(agent.skill_dirs(scope, root)?[0].join("curbs/SKILL.md"))
}

pub fn targets(agent: Agent, scope: Scope, extras: Extras, policy: &Policy) -> Result<Vec<Target>> {
    let (source, root) = (Source::new(policy, scope)?, policy.project().root());
    let program = installed_as(scope)?;
    let hooks = hooks::chosen(extras).map(|hook| hook.list(&program));
    let mut targets = adapter(agent).targets(&source, extras, hooks.collect())?;
    let wanted = Wanted::Whole(skill::text(&source.wrappers, &source.recipes));
    targets.push(Target { path: skill_file(agent, scope, root)?, wanted, check: |_| Ok(()) });
    Ok(targets)
}

/// The changes that bring the files in line, which are also noted in `install`.
pub fn merge(targets: &[Target], install: &mut Install) -> Result<Vec<Change>> {
    let (mut changes, mut seen) = (Vec::new(), Vec::new());
    for Target { path, wanted, check } in targets {
        // Two agents may share one skills folder through a link.
        let real = files::resolve(path)?;
        if seen.contains(&real) {
            continue;
        }
        seen.push(real);
        let before = plan::read(path)?;
        let merged = install.edits(path)?.apply(before.as_deref(), wanted).and_then(|text| check(&text).map(|()| text));
        let change = Change { path: path.clone(), before, after: Some(merged.map_err(|why| left_alone(path, &why))?) };
        if change.before != change.after {
            install.folders.extend(change.new_folders()?);
            changes.push(change);
        }
    }
    Ok(changes)
}
