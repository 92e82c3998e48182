//! Turns the arguments into a selection for each suite that is to run.

mod pick;

use std::path::Path;

use anyhow::{Result, bail, ensure};
use curbs::Error;
use curbs::cli::quiet_test::Options;
use curbs::policy::Policy;
use curbs::policy::tests::TestRunner;
use curbs::tasks::{Task, Tool};

use crate::history;
use crate::runners::{self, Language};
use crate::selection::Selection;
use crate::suites::{self, Suite, not_run};

pub struct Plan {
    pub steps: Vec<(Suite, Selection)>,
    /// The suites of a full run.
    pub all: Vec<Suite>,
    /// Whether a full run would run more.
    pub partial: bool,
    /// The tests that even a full run leaves out. A run of picked tests makes no claim about them.
    pub not_run: Vec<String>,
}

pub fn make(policy: &Policy, options: &Options) -> Result<Plan> {
    let (root, selection) = (policy.project().root(), Selection::from_options(options)?);
    let found = suites::find(policy)?;
    let all = found.suites;
    let mut steps = if options.failed {
        history::reruns(policy, &all, &selection)?
    } else {
        pick::from_arguments(policy, options, &all, &selection)?
    };
    keep_where_options_apply(&selection, &mut steps)?;
    let is_run = |suite: &Suite| steps.iter().any(|(step, _)| stands_for(root, step, suite));
    let below_root = all.is_empty() && policy.project().dir() != root;
    let partial = below_root || !all.iter().all(is_run) || steps.iter().any(|(_, selection)| selection.is_partial());
    let mut not_run = Vec::new();
    if !steps.iter().any(|(_, selection)| selection.picks()) {
        not_run = found.not_run;
        // A runner that is named by hand may be the very one that a line asks for.
        not_run.retain(|line| options.runner.is_none_or(|runner| !line.contains(&format!("`--runner {runner}`"))));
        for line in not_run::beside(root, &steps) {
            not_run.extend((!not_run.contains(&line)).then_some(line));
        }
    }
    Ok(Plan { steps, all, partial, not_run })
}

/// Whether running all of `step` runs every test of `suite`.
pub fn stands_for(root: &Path, step: &Suite, suite: &Suite) -> bool {
    let is_its_task =
        |task: &Task| runners::task_tool(step.runner) == Some(task.tool) && task.dir == root.join(&step.dir);
    let runs_its_task = step.source.is_none() && suite.source.as_ref().is_some_and(|(task, _)| is_its_task(task));
    let are_usual_runs = step.task.is_none() && suite.task.is_none() && step.dir == suite.dir;
    step == suite || runs_its_task || (are_usual_runs && runners::can_stand_in(step.runner, suite.runner))
}

/// The suites in or below `dir` or, if there are none, the nearest around it.
fn suites_near(policy: &Policy, all: &[Suite], dir: &Path) -> Vec<Suite> {
    let root = policy.project().root();
    let below: Vec<_> = all.iter().filter(|suite| suite.dir.starts_with(dir)).cloned().collect();
    if !below.is_empty() {
        return below;
    }
    let around = |above: &Path| all.iter().filter(|suite| suite.dir == above).cloned().collect::<Vec<_>>();
    let nearest = dir.ancestors().map(around).find(|suites| !suites.is_empty()).unwrap_or_default();
    // Detection may have passed over the folder that we are in.
    let stands_apart = |own: &Suite| {
        let covers = |outer: &Suite| {
            own.language() == Language::Any
                || outer.language() == own.language()
                    && runners::covers(own.language(), &root.join(&outer.dir), &root.join(dir))
        };
        !nearest.iter().any(covers)
    };
    let apart: Vec<_> = suites::detect(root, dir).into_iter().filter(stands_apart).collect();
    if apart.is_empty() { nearest } else { apart }
}

/// Applies `--runner`: its usual run, in the folders of its language or else in the working directory.
fn with_runner(policy: &Policy, mut suites: Vec<Suite>, runner: Option<TestRunner>, here: &Path) -> Result<Vec<Suite>> {
    let Some(runner) = runner else { return Ok(suites) };
    if runner == TestRunner::Custom && policy.custom_test_command().is_none() {
        let message = "the user's policy has no `tests.commands` entry for this project";
        bail!(Error::refused(message).hint("ask the user to add one; no other file can define a command"));
    }
    let root = policy.project().root();
    if suites.iter().any(|suite| suite.runner == runner) {
        suites.retain(|suite| suite.runner == runner);
    } else if runner == TestRunner::Playwright {
        suites.retain(|suite| runners::has_playwright(&root.join(&suite.dir)));
    }
    let has_task = |suite: &Suite, tool: Tool| Task::find(tool, &root.join(&suite.dir), "test").is_some();
    let fits = |suite: &&Suite| match runners::task_tool(runner) {
        Some(tool) if tool != Tool::Package => has_task(suite, tool),
        _ => suite.language() == runners::definition(runner).language,
    };
    let mut chosen: Vec<Suite> = Vec::new();
    for suite in suites.iter().filter(fits).map(|suite| Suite::new(runner, &suite.dir)) {
        chosen.extend((!chosen.contains(&suite)).then_some(suite));
    }
    // A task in the working directory is likely to call those below it.
    let is_task_here = |tool| tool != Tool::Package && has_task(&Suite::new(runner, here), tool);
    let is_among_scripts = suites.iter().any(|suite| suite.runner == runner);
    if chosen.is_empty() || (!is_among_scripts && runners::task_tool(runner).is_some_and(is_task_here)) {
        chosen = vec![Suite::new(runner, here)];
    }
    Ok(chosen)
}

/// An option that no suite would obey is a mistake, and not something to drop in silence. One that
/// picks tests leaves out the suites that cannot obey it.
fn keep_where_options_apply(selection: &Selection, steps: &mut Vec<(Suite, Selection)>) -> Result<()> {
    if steps.is_empty() {
        return Ok(());
    }
    let build = &selection.build;
    if selection.marker.is_some() {
        steps.retain(|(suite, _)| matches!(suite.runner, TestRunner::Pytest | TestRunner::Tox));
        ensure!(!steps.is_empty(), Error::usage("-m is for pytest, and no pytest suite is run"));
    }
    if !selection.targets.is_empty() {
        steps.retain(|(suite, _)| suite.language() == Language::Rust);
        ensure!(!steps.is_empty(), Error::usage("--lib, --test and --doc are for cargo, and no cargo suite is run"));
    }
    let has = |language| steps.iter().any(|(suite, _)| suite.language() == language);
    let has_features = !build.features.is_empty() || build.all_features || build.no_default_features;
    ensure!(!has_features || has(Language::Rust), Error::usage("features are for cargo, and no cargo suite is run"));
    ensure!(!build.release || has(Language::Rust), Error::usage("--release is for cargo, and no cargo suite is run"));
    let for_go = build.race || selection.short || !build.tags.is_empty();
    ensure!(
        !for_go || has(Language::Go),
        Error::usage("--tags, --race and --short are for Go, and no Go suite is run")
    );
    let runs_directly = steps.iter().any(|(suite, _)| runners::takes_run_options(suite.runner));
    for (is_on, flag) in [(selection.coverage, "--coverage"), (selection.update_snapshots, "--update-snapshots")] {
        ensure!(!is_on || runs_directly, Error::usage(format!("the {} runner has no {flag}", steps[0].0.runner)));
    }
    Ok(())
}
