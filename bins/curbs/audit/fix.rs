//! `curbs audit --fix`: removes the dead and dangerous rules, and keeps a copy of each file as it was.

use std::collections::BTreeMap;
use std::fs::{self, DirBuilder};
use std::os::unix::fs::DirBuilderExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use curbs::agents::{Decision, MAX_FILE, Scope};
use curbs::cli::curbs::setup::Consent;
use curbs::output::{Output, words};
use curbs::policy::Policy;
use curbs::{Exit, files};

use super::checks;
use super::concern::{Finding, Kind};
use super::survey::{Entry, Survey};
use crate::setup::{Change, Plan};

pub fn run(policy: &Policy, surveys: &[Survey], consent: Consent, output: Output) -> Result<Exit> {
    let mut plan = Plan { subject: "dead and dangerous rules".into(), ..Plan::default() };
    let harms = policy.guard_rules();
    for survey in surveys {
        let mut by_file: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for (entry, finding) in checks::of_rules(survey, policy, &harms, true)? {
            // A deny or ask rule that can match always stays.
            if finding.kind == Kind::DeadRule || entry.matcher.decision() == Decision::Allow {
                by_file.entry(survey.expand(&survey.root, &entry.place.file)).or_default().push((entry, finding));
            }
        }
        for (path, rules) in by_file {
            add_change(&mut plan, survey, path, rules)?;
        }
    }
    if consent.dry_run || plan.changes.is_empty() {
        return plan.carry_out(consent, output);
    }

    let folder = back_up(&mut plan)?;
    let originals: Vec<_> = plan.changes.iter().map(|change| (change.path.clone(), change.before.clone())).collect();
    plan.carry_out(consent, output).inspect_err(|_| {
        if originals.iter().all(|(path, before)| files::read_text(path, MAX_FILE).is_ok_and(|now| now == *before)) {
            // Nothing was changed, so a copy that cannot be removed is only untidy.
            let _ = fs::remove_dir_all(&folder);
        }
    })
}

fn add_change(plan: &mut Plan, survey: &Survey, path: PathBuf, mut rules: Vec<(&Entry, Finding)>) -> Result<()> {
    let before = files::read_text(&path, MAX_FILE)?;
    let is_managed = path.starts_with(survey.agent.dir(Scope::Managed, &survey.root)?);
    let mut text = before.clone().unwrap_or_default();
    // From the file's end, so that the line numbers of the other rules stay true.
    rules.sort_by_key(|(entry, _)| std::cmp::Reverse(std::ptr::from_ref(*entry)));
    for (entry, finding) in rules {
        let detail = &finding.evidence.detail;
        match entry.matcher.removed_from(&text, &entry.place).filter(|_| !is_managed) {
            Some(shorter) => {
                text = shorter;
                if entry.matcher.decision() != Decision::Allow {
                    plan.notices.push(format!("write it anew if you want this protection: {detail}"));
                }
            }
            None => plan.notices.push(format!("remove by hand, in {}: {detail}", entry.place)),
        }
    }
    if before.as_ref().is_some_and(|before| *before != text) {
        plan.changes.push(Change { path, before, after: Some(text) });
    }
    Ok(())
}

/// Copies the files that are about to change into a new folder, and adds the way back to the plan.
fn back_up(plan: &mut Plan) -> Result<PathBuf> {
    let backups = files::dir_from_env("XDG_STATE_HOME", ".local/state")?.join("curbs/backups");
    let folder = backups.join(jiff::Timestamp::now().strftime("%Y%m%dT%H%M%S%.3fZ").to_string());
    // Settings can hold secrets.
    let made = DirBuilder::new().recursive(true).mode(0o700).create(&folder);
    made.with_context(|| format!("cannot make {}", folder.display()))?;
    for (number, Change { path, before, .. }) in (1..).zip(&plan.changes) {
        let copy = folder.join(format!("{number}-{}", path.file_name().unwrap_or_default().display()));
        files::replace_entry(&copy, before.as_deref().unwrap_or_default().as_bytes())?;
        let restore = words::command([Path::new("cp"), &copy, path].map(Path::to_string_lossy));
        plan.next_steps.push(format!("to go back: {restore}"));
    }
    Ok(folder)
}
