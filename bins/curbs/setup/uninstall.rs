//! `curbs uninstall`: takes out what `curbs init` put in.

use std::path::Path;

use anyhow::Result;
use curbs::Exit;
use curbs::agents::Scope;
use curbs::cli::curbs::setup::Uninstall;
use curbs::output::Output;
use curbs::policy::Policy;

use super::edit::Edits;
use super::plan::{self, Change, Plan};
use super::record::Record;
use super::{is_distinct, left_alone, recognise};
use crate::agents::adapters;
use crate::hooks;

pub fn run(request: Uninstall) -> Result<Exit> {
    // A policy that does not load must not keep anyone from leaving.
    let policy = Policy::load(None).or_else(|_| Policy::built_in_at(curbs::invocation::dir()?))?;
    let mut record = Record::load()?;
    let (mut plan, mut scopes) = (Plan::default(), Vec::new());
    for (scope, project) in [(Scope::Project, Some(policy.project().root())), (Scope::User, None)] {
        if request.scope.is_some_and(|chosen| chosen != scope) {
            continue;
        }
        let mut install = record.take(project);
        if is_distinct(scope, policy.project().root())? {
            recognise::adopt(&mut install, scope, &policy)?;
        }
        scopes.extend((!install.files.is_empty()).then(|| scope.to_string()));
        for (path, edits) in install.files {
            undo(&path, edits, &mut plan).map_err(|error| left_alone(&path, &error))?;
        }
        plan.folders.extend(install.folders);
    }
    plan.subject = match scopes[..] {
        [] => "`curbs init` has installed nothing here".into(),
        _ => format!("{} scope", scopes.join(" and ")),
    };
    // The project's own folder may be gone, and with it all that there was to undo.
    record.installs.retain(|install| install.project.as_ref().is_none_or(|root| root.exists()));
    for root in record.installs.iter().filter_map(|install| install.project.as_ref()) {
        plan.notices.push(format!("curbs stays installed in {}: run `curbs uninstall` there", root.display()));
    }
    plan.folders.extend(record.folders.iter().cloned());
    plan.record = record.store()?;
    plan.carry_out(request.consent, Output::new(request.output, 0))
}

fn undo(path: &Path, edits: Edits, plan: &mut Plan) -> Result<()> {
    // Two scopes may have a part in one file: the user's policy.
    let earlier = plan.changes.iter().position(|change| change.path == path).map(|at| plan.changes.remove(at));
    let Some(before) = plan::read(path)? else {
        return Ok(());
    };
    let text = earlier.map_or(before.clone(), |change| change.after.unwrap_or_default());
    let was_removed = text.is_empty() && !before.is_empty();
    let altered = edits.were_altered(&text);
    let after = edits.undo(&text)?.filter(|_| !was_removed);
    let left = after.as_deref().unwrap_or_default();
    if altered || hooks::are_named_in(left) {
        plan.notices.push(format!("{} keeps curbs entries that are not as init wrote them", path.display()));
    }
    if after.as_ref() != Some(&before) {
        let change = Change { path: path.into(), before: Some(before), after };
        plan.next_steps.extend(adapters().filter_map(|adapter| adapter.step_after_uninstall(&change)));
        plan.changes.push(change);
    }
    Ok(())
}
