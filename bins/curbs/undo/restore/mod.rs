//! `curbs undo`: returns the project to its state before a step.

mod files;
mod git;
mod outcome;
mod plan;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use curbs::cli::curbs::undo::Undo;
use curbs::journal::{Entry, Kind};
use curbs::output::words;
use curbs::output::{self, DEFAULT_BUDGET, Output};
use curbs::policy::Policy;
use curbs::{Error, Exit};

use super::folder::Folder;
use super::log::files::describe;
use super::reader::Snapshot;
use super::timeline::{self, Timeline};
use outcome::Outcome;
use plan::Plan;

pub fn run(request: &Undo) -> Result<Exit> {
    let policy = Policy::load(request.source.dir.dir.as_deref())?;
    let output = Output::new(request.output, DEFAULT_BUDGET);
    let nothing = |why: &str| Error::new(Exit::No, format!("there is nothing to undo: {why}"));
    let timeline = Timeline::open(&policy, &request.source)?.ok_or_else(|| nothing(timeline::why_empty(&policy)))?;
    let paths = request
        .paths
        .iter()
        .map(|path| inside_project(path, policy.project().dir(), &timeline.store.root))
        .collect::<Result<Vec<_>>>()?;
    let at = match &request.id {
        Some(id) => timeline.find(id)?,
        None if paths.is_empty() => {
            last_change(&timeline, &paths)?.ok_or_else(|| nothing("no step changed anything"))?
        }
        None => last_change(&timeline, &paths)?.ok_or_else(|| nothing("no step changed those paths"))?,
    };
    let entry = &timeline.steps[at].entry;
    let (now, target) = (timeline.reader.snapshot(&timeline.now)?, snapshot_before(&timeline, at)?);
    let plan = Plan::new(&timeline.reader, &now, &target, &paths)?;

    let mut report = Outcome {
        applied: false,
        before: entry.id.clone(),
        command: entry.text.clone(),
        later_steps: timeline.steps[at + 1..].iter().filter(|step| step.entry.kind == Kind::Call).count(),
        files: describe(&timeline.reader, &plan.files)?,
        git: plan.git.clone(),
        not_restored: plan.blocked.clone(),
        notices: [timeline.notices.clone(), plan.notices.clone(), beyond_reach(&timeline, at)].concat(),
        step: None,
        next: None,
        was_shown: false,
    };
    if request.consent.dry_run || plan.is_empty() {
        return output.print(&report);
    }
    if !request.consent.yes {
        ask(&report, output)?;
        report.was_shown = !output.is_json();
    }
    let step = record(&timeline, &policy, entry, &paths, &now)?;
    let back = request.source.dir.follow_up(&format!("curbs undo {step}"));
    let failures = apply(&timeline, &plan, &now, &target)
        .with_context(|| format!("the undo stopped part-way, and `{back}` reverses it"))?;
    report.not_restored.extend(failures);
    output.print(&Outcome { applied: true, step: Some(step), next: Some(back), ..report })
}

/// From the top of the project. The path need not exist, and a link is meant itself.
fn inside_project(path: &Path, dir: &Path, root: &Path) -> Result<PathBuf> {
    let written = curbs::files::without_dots(&dir.join(path));
    let outside = || Error::usage(format!("{} is outside the project", path.display()));
    let real = if written.starts_with(root) { written } else { curbs::files::resolve(&written)? };
    Ok(real.strip_prefix(root).map_err(|_| outside())?.to_owned())
}

/// The last step that changed anything or, given paths, one of those.
fn last_change(timeline: &Timeline, paths: &[PathBuf]) -> Result<Option<usize>> {
    for (at, step) in timeline.steps.iter().enumerate().rev().filter(|(_, step)| step.entry.snapshot.is_some()) {
        let counts = match timeline.effect(step)? {
            // It is the last step of another project.
            None => true,
            Some(effect) if paths.is_empty() => !effect.is_empty(),
            Some(effect) => effect.files.iter().any(|change| plan::is_chosen(change, paths)),
        };
        if counts {
            return Ok(Some(at));
        }
    }
    Ok(None)
}

fn snapshot_before(timeline: &Timeline, at: usize) -> Result<Snapshot> {
    let entry = &timeline.steps[at].entry;
    let why = match (&entry.snapshot, entry.kind) {
        (Some(id), _) => return timeline.reader.snapshot(id),
        (None, Kind::Pushed) => "it is a push, which curbs cannot take back",
        (None, Kind::Commented) => "it posted to the code host, which curbs cannot take back",
        (None, Kind::Denied | Kind::Redirected) => "that call never ran",
        (None, Kind::Call | Kind::Undo | Kind::Snapshot) => entry.note.as_deref().unwrap_or("it has no snapshot"),
    };
    let hint = match timeline.steps[..at].iter().rfind(|step| step.entry.snapshot.is_some()) {
        Some(earlier) => {
            format!("`{}` goes back to the last snapshot before it", timeline.command(&["undo", &earlier.entry.id]))
        }
        None => format!("pick a later step from `{}`", timeline.command(&["log"])),
    };
    bail!(Error::new(Exit::No, format!("step {} cannot be undone: {why}", entry.id)).hint(hint))
}

/// What the steps from `at` on did outside this machine.
fn beyond_reach(timeline: &Timeline, at: usize) -> Vec<String> {
    let pushes = |text: &str| {
        let words = || text.split(|c: char| c.is_whitespace() || ";&|()".contains(c));
        words().any(|word| word == "git") && words().any(|word| word == "push") && !text.contains("stash push")
    };
    let entries = timeline.steps[at..].iter().map(|step| &step.entry);
    let lines = entries.filter_map(|entry| match entry.kind {
        Kind::Pushed => Some(format!("cannot take back a push: {}", entry.text)),
        Kind::Commented => Some(format!("cannot take back what was posted: {}", entry.text)),
        Kind::Call if pushes(&entry.text) => {
            Some(format!("cannot take back any push by `{}`", words::clip(&entry.text, 100)))
        }
        _ => None,
    });
    lines.collect()
}

fn ask(preview: &Outcome, output: Output) -> Result<()> {
    if output.is_json() {
        output::warn(&output.text(preview));
    } else {
        output.print(preview)?;
    }
    match output::confirm("Restore this?")? {
        Some(true) => Ok(()),
        Some(false) => bail!(Error::new(Exit::No, "declined; nothing was changed")),
        None => bail!(Error::usage("nothing was changed: there is no terminal to ask at").hint("add --yes to agree")),
    }
}

/// Makes the undo a step, before it changes anything. Gives its id.
fn record(timeline: &Timeline, policy: &Policy, undone: &Entry, paths: &[PathBuf], shown: &Snapshot) -> Result<String> {
    // The question may have waited for long, and an agent may still be working.
    let taken = timeline::take_now(&timeline.store, policy)?;
    let now = timeline.reader.snapshot(&taken.id)?;
    ensure!(
        timeline.reader.changes(Some(shown.files), Some(now.files))?.iter().all(|change| change.is_noise())
            && shown.git_changes_to(&now).is_empty(),
        Error::no_answer("the project changed meanwhile; nothing was restored").hint("stop the agent, and try again")
    );
    let paths = paths.iter().map(|path| path.display().to_string());
    let mut command = vec!["curbs".into(), "undo".into(), undone.id.clone()];
    command.extend((paths.len() > 0).then(|| "--".to_owned()).into_iter().chain(paths));
    let entry = Entry { snapshot: Some(taken.id.clone()), ..Entry::new(Kind::Undo, None, &words::command(command)) };
    timeline.store.journal.append(&entry)?;
    Ok(entry.id)
}

/// Gives a line for each repository that could not be restored.
fn apply(timeline: &Timeline, plan: &Plan, now: &Snapshot, target: &Snapshot) -> Result<Vec<String>> {
    let root = &timeline.store.root;
    files::apply(&Folder::open(root)?, &timeline.reader, &plan.files)?;
    let mut failures = Vec::new();
    for repository in target.repositories.iter().filter(|repository| plan.repositories.contains(&repository.path)) {
        if let Err(error) = git::restore(root, &timeline.reader, repository, now, target) {
            failures.push(repository.label(&format!("HEAD, branches, stash and index: {error:#}")));
        }
    }
    Ok(failures)
}
