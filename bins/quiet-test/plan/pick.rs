//! Gives the tests and packages among the arguments to the suites that hold them.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use curbs::Error;
use curbs::cli::quiet_test::Options;
use curbs::policy::Policy;
use curbs::policy::tests::{TestRunner, Word};

use super::{suites_near, with_runner};
use crate::runners::{self, Picks, is_go_test};
use crate::selection::{Selection, TestId, plain_name};
use crate::suites::{self, Suite};

/// A suite, and what has been picked from it so far.
struct Step {
    suite: Suite,
    selection: Selection,
    is_picked: bool,
}

pub fn from_arguments(
    policy: &Policy,
    options: &Options,
    all: &[Suite],
    selection: &Selection,
) -> Result<Vec<(Suite, Selection)>> {
    let root = policy.project().root();
    let tests: Vec<_> = options.tests.iter().map(|test| parse_test(policy, test)).collect::<Result<_>>()?;
    let here = policy.project().dir().strip_prefix(root)?;
    let paths = || tests.iter().filter_map(|(path, _)| path.as_deref());
    let mut suites = suites_near(policy, all, if paths().next().is_some() { Path::new("") } else { here });
    for path in paths() {
        suites.extend(suite_apart(root, &suites, path));
    }
    let step = |suite| Step { suite, selection: selection.clone(), is_picked: false };
    let mut steps: Vec<_> = with_runner(policy, suites, options.runner, here)?.into_iter().map(step).collect();
    if steps.is_empty() {
        return Ok(Vec::new());
    }
    for (path, name) in &tests {
        pick(&mut steps, path.as_deref(), name.as_deref(), root);
    }
    for package in &options.package {
        pick_package(policy, &mut steps, package)?;
    }
    steps.retain(|step| step.is_picked || (tests.is_empty() && options.package.is_empty()));
    let first = steps.first().map(|step| step.suite.runner);
    steps.retain(|step| !step.selection.picks() || can_pick(&step.suite));
    match first {
        None => bail!(Error::usage("no test suite holds that path").hint("name its runner with --runner")),
        Some(runner) => ensure!(!steps.is_empty(), cannot_pick(runner)),
    }
    Ok(steps.into_iter().map(|step| (step.suite, step.selection)).collect())
}

fn can_pick(suite: &Suite) -> bool {
    runners::definition(suite.runner).picks.is_some()
}

/// A suite that is no part of a full run, but is the way to run `path`: Playwright's, or that of a
/// package which is otherwise run by a script above it.
fn suite_apart(root: &Path, known: &[Suite], path: &Path) -> Option<Suite> {
    let suite = match runners::playwright_folder(root, path) {
        Some(dir) => Suite::new(TestRunner::Playwright, dir),
        None if known
            .iter()
            .any(|suite| suite.dir.starts_with(path) || (path.starts_with(&suite.dir) && can_pick(suite))) =>
        {
            return None;
        }
        None => path.ancestors().flat_map(|dir| suites::detect(root, dir)).find(can_pick)?,
    };
    known.iter().all(|other| (other.runner, &other.dir) != (suite.runner, &suite.dir)).then_some(suite)
}

fn cannot_pick(runner: TestRunner) -> Error {
    Error::usage(format!("the {runner} runner can only run everything")).hint("run `quiet-test` with no test or filter")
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
    let is_for_playwright = runners::playwright_folder(root, path).is_some();
    let fit = |step: &Step| {
        let has_language = extension.is_some_and(|end| step.suite.language().has_extension(end));
        let has_runner = (step.suite.runner == TestRunner::Playwright) == is_for_playwright;
        (has_language, has_runner, step.suite.dir.iter().count())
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
            step.is_picked = true;
            step.selection.tests.extend((!inside.is_empty()).then(|| TestId::at(Some(&inside), None)));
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
