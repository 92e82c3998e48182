//! `--fix`: has the linters and then the formatters edit the files in which something was found.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::Result;
use curbs::git::quoted;
use curbs::job::describe;
use ring::digest::{SHA256, digest};

use crate::checkers::{Fixer, Role};
use crate::job::{CheckJob, MAX_ARGUMENTS};
use crate::outcome::Outcome;
use crate::plan::{Check, Plan};
use crate::run::Run;
use crate::tasks;

#[derive(Default)]
pub struct Fixes {
    /// Each file that a fixer was meant for, with the digest that it had before.
    before: BTreeMap<PathBuf, Vec<u8>>,
    /// The findings that fixers have had their chance at, by file and rule.
    tried: BTreeSet<(String, String)>,
    has_run_tasks: bool,
    pub notes: Vec<String>,
}

impl Fixes {
    /// Runs the fixers, and says whether any ran.
    pub fn apply(&mut self, run: &mut Run<'_>, outcomes: &[Outcome]) -> Result<bool> {
        let (plan, tried_before) = (run.plan, self.tried.len());
        let outcomes: Vec<_> = outcomes.iter().filter(|outcome| outcome.skipped.is_none()).collect();
        let mut files = BTreeSet::new();
        for finding in outcomes.iter().flat_map(|outcome| &outcome.findings) {
            let path = Path::new(&finding.file);
            if path.is_relative() && plan.files.is_plain(path) && plan.selection.includes(path) {
                self.tried.insert((finding.file.clone(), finding.rule.clone()));
                self.before.entry(path.into()).or_insert_with(|| contents_digest(plan, path));
                files.insert(path);
            }
        }
        let has_failure = outcomes.iter().any(|outcome| outcome.has_failed);
        let mut has_run = (has_failure || !files.is_empty()) && self.run_tasks(run)?;
        if self.tried.len() == tried_before {
            return Ok(has_run);
        }
        // A checker that was skipped is not the project's choice.
        let has_outcome = |check: &&Check| outcomes.iter().any(|outcome| outcome.label == check.label());
        let mut checks: Vec<_> = plan.checks.iter().filter(has_outcome).chain(&plan.run_by_tasks).collect();
        checks.sort_by_key(|check| check.definition().role == Role::Format);
        for check in checks {
            // A newer version of a checker may read kinds of file that we do not know of.
            let findings = outcomes.iter().filter(|outcome| outcome.label == check.label()).flat_map(|it| &it.findings);
            let faulted: BTreeSet<_> = findings.map(|finding| Path::new(&finding.file)).collect();
            let is_own = |path: &&Path| {
                path.starts_with(&check.dir) && (faulted.contains(path) || check.definition().reads(&plan.files, path))
            };
            let own: Vec<_> = files.iter().copied().filter(is_own).collect();
            let Some(fixer) = check.definition().fix.filter(|_| !own.is_empty()) else { continue };
            let is_its_own = |outcome: &&&Outcome| outcome.label == check.label();
            // A task's findings do not say which checker made them.
            let found_elsewhere = outcomes.iter().find(is_its_own).map_or(!plan.selection.is_everything(), |outcome| {
                outcome.elsewhere.total() > 0
                    || outcome.findings.iter().any(|it| !plan.selection.includes(Path::new(&it.file)))
            });
            if matches!(fixer, Fixer::OfFolder(_)) && found_elsewhere {
                self.note(format!(
                    "{} cannot fix only some files: run `quiet-lint --fix` with no selection",
                    check.label()
                ));
                continue;
            }
            let label = format!("fixing with {}", check.label());
            self.keep_problems(run.job(&check.dir, label, |job| run_fixer(job, fixer, &own))?);
            has_run = true;
        }
        Ok(has_run)
    }

    /// The project's own fixing tasks edit any file, so they run only when no files were selected.
    fn run_tasks(&mut self, run: &mut Run<'_>) -> Result<bool> {
        let (plan, mut has_run) = (run.plan, false);
        if std::mem::replace(&mut self.has_run_tasks, true) || !plan.selection.is_everything() {
            return Ok(false);
        }
        for (own, task) in plan.tasks.iter().filter_map(|own| Some((own, own.fixer()?))) {
            let work =
                |job: &mut CheckJob<'_, '_>| job.run_for_log(tasks::spawn_whole(job, &task)?).map(|_| Vec::new());
            self.keep_problems(run.job(&own.dir, format!("fixing with {}", task.label()), work)?);
            has_run = true;
        }
        Ok(has_run)
    }

    fn keep_problems(&mut self, outcomes: Vec<Outcome>) {
        outcomes.into_iter().filter_map(|outcome| outcome.problem).for_each(|problem| self.note(problem));
    }

    fn note(&mut self, note: String) {
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    /// The files that differ now. `seen_by_git` leaves out those that policy exempts, and is empty outside a repository.
    pub fn changed_files(&self, plan: &Plan, seen_by_git: Vec<&Path>) -> Vec<String> {
        let differing = self.before.iter().filter(|(path, before)| contents_digest(plan, path) != **before);
        let paths: BTreeSet<_> = differing.map(|(path, _)| path.as_path()).chain(seen_by_git).collect();
        paths.into_iter().map(quoted).collect()
    }
}

/// What a fixer could not fix is found by the check that follows, so only its death is reported here.
fn run_fixer(job: &mut CheckJob<'_, '_>, fixer: Fixer, files: &[&Path]) -> Result<Vec<Outcome>> {
    let spawns = match fixer {
        Fixer::OfFolder(command) => vec![command(job)?],
        Fixer::OfFiles(command) => {
            let arguments = job.as_arguments(files.iter().copied());
            arguments.chunks(MAX_ARGUMENTS).map(|batch| Ok(command(job)?.args(batch))).collect::<Result<_>>()?
        }
    };
    for spawn in spawns {
        let finish = job.run_for_log(spawn)?;
        if let Some(status) = finish.status.filter(|status| status.code().is_none()) {
            job.no_result(&describe(status), &finish);
        }
    }
    Ok(vec![std::mem::take(&mut job.outcome)])
}

fn contents_digest(plan: &Plan, path: &Path) -> Vec<u8> {
    digest(&SHA256, &std::fs::read(plan.files.root.join(path)).unwrap_or_default()).as_ref().to_vec()
}
