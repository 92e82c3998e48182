//! Turns the arguments into a selection for each suite that is to run.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use curbs::Error;
use curbs::cli::quiet_test::Run;
use curbs::policy::Policy;
use curbs::policy::tests::{Runner, Word};

use crate::report::{Report, Verdict};
use crate::runners::{self, Language, Picks, is_go_test};
use crate::selection::{Selection, TestId, plain_name};
use crate::suites::{self, Suite};

pub struct Plan {
    pub steps: Vec<(Suite, Selection)>,
    /// Whether a full run would run more.
    pub partial: bool,
}

/// A suite, and what has been picked from it so far.
struct Step {
    suite: Suite,
    selection: Selection,
    is_picked: bool,
}

pub fn make(policy: &Policy, run: &Run) -> Result<Plan> {
    let options = Selection::from_options(run)?;
    let all = suites::find(policy)?;
    let steps =
        if run.failed { last_failures(policy, &options)? } else { from_arguments(policy, run, &all, &options)? };
    check_options_apply(&options, &steps)?;
    let is_run = |suite: &Suite| {
        steps.iter().any(|(step, _)| step.dir == suite.dir && runners::can_stand_in(step.runner, suite.runner))
    };
    let below_root = all.is_empty() && policy.project().dir() != policy.project().root();
    let partial = below_root || !all.iter().all(is_run) || steps.iter().any(|(_, selection)| selection.is_partial());
    Ok(Plan { steps, partial })
}

fn from_arguments(policy: &Policy, run: &Run, all: &[Suite], options: &Selection) -> Result<Vec<(Suite, Selection)>> {
    let tests: Vec<_> = run.tests.iter().map(|test| parse_test(policy, test)).collect::<Result<_>>()?;
    let here = policy.project().dir().strip_prefix(policy.project().root())?;
    let start = if tests.iter().any(|(path, _)| path.is_some()) { Path::new("") } else { here };
    let suites = with_runner(policy, suites_near(policy, all, start), run.runner, here)?;
    let mut steps: Vec<_> =
        suites.into_iter().map(|suite| Step { suite, selection: options.clone(), is_picked: false }).collect();
    if steps.is_empty() {
        return Ok(Vec::new());
    }
    for (path, name) in &tests {
        pick(&mut steps, path.as_deref(), name.as_deref(), policy.project().root());
    }
    for package in &run.package {
        pick_package(policy, &mut steps, package)?;
    }
    steps.retain(|step| step.is_picked || (tests.is_empty() && run.package.is_empty()));
    let first = steps.first().map(|step| step.suite.runner);
    steps.retain(|step| !step.selection.picks() || runners::definition(step.suite.runner).picks.is_some());
    match first {
        None => bail!(Error::usage("no test suite holds that path").hint("name its runner with --runner")),
        Some(runner) => ensure!(!steps.is_empty(), cannot_pick(runner)),
    }
    Ok(steps.into_iter().map(|step| (step.suite, step.selection)).collect())
}

fn cannot_pick(runner: Runner) -> Error {
    Error::usage(format!("the {runner} runner can only run everything")).hint("run `quiet-test` with no test or filter")
}

/// The suites in or below `dir` or, if there are none, the nearest around it.
fn suites_near(policy: &Policy, all: &[Suite], dir: &Path) -> Vec<Suite> {
    let below: Vec<_> = all.iter().filter(|suite| suite.dir.starts_with(dir)).cloned().collect();
    if !below.is_empty() {
        return below;
    }
    let around = |above: &Path| all.iter().filter(|suite| suite.dir == above).cloned().collect::<Vec<_>>();
    // Detection may have passed over the folder that we are in.
    let own = || suites::detect(policy.project().root(), dir);
    let nearest = dir.ancestors().map(around).find(|suites| !suites.is_empty()).unwrap_or_default();
    let stands_apart = |own: &Suite| {
        let covers = |outer: &Suite| {
            let root = policy.project().root();
            own.language() == Language::Any
                || outer.language() == own.language()
                    && runners::covers(own.language(), &root.join(&outer.dir), &root.join(dir))
        };
        !nearest.iter().any(covers)
    };
    let apart: Vec<_> = own().into_iter().filter(stands_apart).collect();
    if apart.is_empty() { nearest } else { apart }
}

/// Applies `--runner`: the suites of its language or, if there are none, the working directory.
fn with_runner(policy: &Policy, mut suites: Vec<Suite>, runner: Option<Runner>, here: &Path) -> Result<Vec<Suite>> {
    let Some(runner) = runner else { return Ok(suites) };
    if runner == Runner::Custom && policy.custom_test_command().is_none() {
        let message = "the user's policy has no `tests.commands` entry for this project";
        bail!(Error::refused(message).hint("ask the user to add one; no other file can define a command"));
    }
    if suites.iter().any(|suite| suite.runner == runner) {
        suites.retain(|suite| suite.runner == runner);
    }
    suites.retain(|suite| suite.language() == runners::definition(runner).language);
    suites.iter_mut().for_each(|suite| suite.runner = runner);
    Ok(if suites.is_empty() { vec![Suite { runner, dir: here.to_owned() }] } else { suites })
}

/// Splits `PATH`, `PATH::NAME` or a test's id into a path from the project's root, and a name.
fn parse_test(policy: &Policy, argument: &str) -> Result<(Option<PathBuf>, Option<String>)> {
    Word::try_from(argument.to_owned())?;
    let (path, name) = argument.split_once("::").map_or((argument, None), |(path, name)| (path, Some(name.to_owned())));
    let real = policy.permit_test_path(Path::new(path.strip_suffix("/...").unwrap_or(path)))?;
    // In `parser::tests::empty`, the first part is a module even if a folder has its name.
    if real.is_file() || (real.is_dir() && name.as_deref().is_none_or(|name| is_go_test(name) || path.contains('/'))) {
        return Ok((Some(real.strip_prefix(policy.project().root())?.to_owned()), name));
    }
    let is_rust = name.is_some() && !path.contains(['/', '.']);
    let is_dotted = !argument.contains('/') && path.split('.').skip(1).any(|part| part.starts_with(char::is_uppercase));
    if is_rust || is_dotted || is_go_test(argument) && !path.contains('.') || argument.contains('#') {
        return Ok((None, Some(argument.to_owned())));
    }
    bail!(Error::usage(format!("{path}: no such test file or folder")).hint("pick tests by name with -k NAME"))
}

/// Gives a test to the suites that could hold it.
fn pick(steps: &mut [Step], path: Option<&Path>, name: Option<&str>, root: &Path) {
    let Some(path) = path else {
        steps.iter_mut().for_each(|step| step.pick(TestId::at(None, name)));
        return;
    };
    let extension = path.extension().filter(|_| root.join(path).is_file()).and_then(|end| end.to_str());
    let holds = |step: &Step| path.starts_with(&step.suite.dir);
    let fit = |step: &Step| {
        (extension.is_some_and(|end| step.suite.language().has_extension(end)), step.suite.dir.iter().count())
    };
    let best = steps.iter().filter(|step| holds(step)).map(fit).max();
    for step in steps {
        if name.is_none() && step.suite.dir.starts_with(path) {
            step.is_picked = true;
        } else if let (Ok(inside), true) = (path.strip_prefix(&step.suite.dir), Some(fit(step)) == best) {
            let inside = inside.to_string_lossy();
            step.pick(TestId::at(Some(if inside.is_empty() { "." } else { &inside }), name));
        }
    }
}

impl Step {
    fn pick(&mut self, test: TestId) {
        self.is_picked = true;
        self.selection.tests.push(test);
    }
}

fn pick_package(policy: &Policy, steps: &mut [Step], package: &str) -> Result<()> {
    let package = package.strip_suffix("/...").unwrap_or(package);
    // An npm scope starts with `@`. Such a name is only looked up, and reaches no runner.
    plain_name(package.strip_prefix('@').filter(|scoped| scoped.contains('/')).unwrap_or(package))?;
    let root = policy.project().root();
    for step in steps.iter_mut() {
        let dir = root.join(&step.suite.dir);
        if let Some(Picks::PackagesAsFolders(locate)) = runners::definition(step.suite.runner).picks
            && let Some(folder) = locate(&dir, package)
        {
            let folder = policy.permit_test_path(&folder)?;
            let inside = folder.strip_prefix(&dir).context("the package is outside its suite")?.to_string_lossy();
            step.pick(TestId::at(Some(if inside.is_empty() { "." } else { &inside }), None));
            return Ok(());
        }
    }
    let takes_names =
        |step: &&mut Step| matches!(runners::definition(step.suite.runner).picks, Some(Picks::PackagesByName));
    let mut candidates: Vec<_> = steps.iter_mut().filter(takes_names).collect();
    candidates.sort_by_key(|step| !step.suite.dir.ends_with(package));
    let Some(step) = candidates.into_iter().next() else {
        bail!(Error::usage(format!("no suite has a package called {package}")).hint("give its folder as a test path"));
    };
    step.is_picked = true;
    step.selection.packages.push(plain_name(package)?);
    Ok(())
}

/// The failures of the last run. The agent can edit that record, so it is checked as arguments are.
fn last_failures(policy: &Policy, options: &Selection) -> Result<Vec<(Suite, Selection)>> {
    let (report, _) = Report::load_last(policy)?;
    let mut steps: Vec<(Suite, Selection)> = Vec::new();
    for failed in report.failures {
        let dir = policy.permit_test_path(&policy.project().root().join(&failed.suite.dir))?;
        if let Some(path) = &failed.id.path {
            policy.permit_test_path(&dir.join(format!("./{path}")))?;
        }
        let index = steps.iter().position(|(suite, _)| *suite == failed.suite).unwrap_or_else(|| {
            steps.push((failed.suite, options.clone()));
            steps.len() - 1
        });
        steps[index].1.tests.push(failed.id);
    }
    let ending = if report.verdict == Verdict::Pass { "" } else { ", which went wrong outside its tests" };
    let none = Error::no_answer(format!("no test failed in the last run{ending}"));
    ensure!(!steps.is_empty(), none.hint("run `quiet-test` to run them all"));
    Ok(steps)
}

/// An option that no suite would obey is a mistake, and not something to drop in silence.
fn check_options_apply(options: &Selection, steps: &[(Suite, Selection)]) -> Result<()> {
    let lacks = |language| !steps.is_empty() && steps.iter().all(|(suite, _)| suite.language() != language);
    let for_cargo = !options.features.is_empty() || options.all_features || options.no_default_features;
    ensure!(!(for_cargo && lacks(Language::Rust)), Error::usage("features are for cargo, and no cargo suite is run"));
    let for_go = options.race || options.short;
    ensure!(!(for_go && lacks(Language::Go)), Error::usage("--race and --short are for Go, and no Go suite is run"));
    Ok(())
}
