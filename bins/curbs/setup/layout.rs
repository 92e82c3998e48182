//! Which files each agent gets, and what they should hold.

use std::path::{Path, PathBuf};

use anyhow::Result;
use curbs::agents::{Agent, Scope};
use curbs::policy::{self, Policy};
use curbs::{files, process};

use super::edit::Wanted;
use super::plan::{self, Change};
use super::record::Install;
use super::{Options, Source, left_alone, skill, unattended};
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

pub fn targets(agent: Agent, scope: Scope, options: Options, policy: &Policy) -> Result<Vec<Target>> {
    let (source, root) = (Source::new(policy, scope)?, policy.project().root());
    let hooks = hooks::chosen(options).map(|hook| hook.list(scope, options)).collect::<Result<_>>()?;
    let mut targets = adapter(agent).targets(&source, options, hooks)?;
    let wanted = Wanted::Whole(skill::text(&source.wrappers, &source.recipes));
    targets.push(Target { path: skill_file(agent, scope, root)?, wanted, check: |_| Ok(()) });
    if options.unattended && scope == Scope::User {
        targets.push(unattended::ignore_target(&source)?);
    }
    Ok(targets)
}

pub fn user_policy(wanted: Wanted) -> Result<Target> {
    Ok(Target { path: policy::user_file()?, wanted, check: |_| Ok(()) })
}

/// The changes that take curbs out of those of `unwanted` that are not among `wanted` too.
pub fn withdraw(unwanted: &[Target], wanted: &[Target], install: &mut Install) -> Result<Vec<Change>> {
    let mut changes = Vec::new();
    for Target { path, .. } in unwanted.iter().filter(|old| wanted.iter().all(|kept| kept.path != old.path)) {
        if let (Some(edits), Some(before)) = (install.forget(path)?, plan::read(path).ok().flatten()) {
            let after = edits.undo(&before).map_err(|why| left_alone(path, &why))?;
            changes.extend((after.as_ref() != Some(&before)).then(|| Change {
                path: path.clone(),
                before: Some(before),
                after,
            }));
        }
    }
    Ok(changes)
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
