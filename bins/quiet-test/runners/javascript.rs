//! What the JavaScript runners share: finding them, and running them as the test script would.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use curbs::policy::tests::TestRunner;
use curbs::process::Spawn;
use curbs::tasks::{Step, Task, Tool, package};

use super::{Language, definition, events, file_names, path_with_packages};
use crate::call::{Call, Script};
use crate::job::TestJob;
use crate::selection::{Selection, escape_pattern};

/// Flags of a test script that would keep the run from ending, or from being full.
const DROPPED_FLAGS: &str = "--watch --watchAll --ui -b --bail --allowOnly --passWithNoTests --test-only --only --debug \
    -o --onlyChanged -f --onlyFailures --lastCommit --changed --changedSince --shard --only-changed --last-failed";
/// Those of them whose value can be any word. The others' is a number or a truth value.
const DROPPED_WITH_A_WORD: [&str; 4] = ["--only-changed", "--changed", "--changedSince", "--shard"];
/// Flags that are followed by a path which is not a test's.
const PATH_FLAGS: &str = "-c -r --config --require --import --loader --experimental-loader --env-file --dir --root \
    --rootDir --setupFiles --setupFilesAfterEnv --coverageDirectory --testPathIgnorePatterns --exclude --preload --project";

/// The package's test script, if it has one plain call of a JavaScript runner, such as `npm run lint && jest --ci`.
pub fn script(dir: &Path) -> Option<Script> {
    let task = Task::find(Tool::Package, &dir.components().collect::<PathBuf>(), "test")?;
    let mut before = task.steps()?.list;
    let leaves_the_package = |step: &Step| {
        let words: Vec<_> = step.words.iter().map(String::as_str).collect();
        step.dir != task.dir || (package::runs_in_every_package(&words) && words.contains(&"test"))
    };
    let mut calls = before.iter().enumerate().filter_map(|(index, step)| Some((index, Call::parse(step)?)));
    let (Some((index, call)), None) = (calls.next(), calls.next()) else { return None };
    if definition(call.runner?).language != Language::JavaScript || before.iter().any(leaves_the_package) {
        return None;
    }
    let after = before.split_off(index + 1);
    before.pop();
    Some(Script { before, call, after })
}

/// Whether the test script calls `runner` or, with no such script, the project depends on or configures it.
pub fn uses(dir: &Path, runner: TestRunner) -> bool {
    if package::script(dir, "test").is_some() {
        return script(dir).is_some_and(|script| script.call.runner == Some(runner));
    }
    let (manifest, tool) = (package::manifest(dir), &runner.to_string());
    let is_configured = || file_names(dir).iter().any(|name| name.starts_with(&format!("{tool}.config.")));
    let entries = [&manifest["devDependencies"][tool], &manifest["dependencies"][tool], &manifest[tool]];
    let is_package = matches!(runner, TestRunner::Jest | TestRunner::Vitest);
    manifest.is_object() && is_package && (entries.iter().any(|entry| !entry.is_null()) || is_configured())
}

/// `tool` from the project's packages, started as the test script starts it.
pub fn command(job: &TestJob<'_, '_>, tool: &str) -> Result<Spawn> {
    let path = path_with_packages(job.dir)?;
    let name = if job.call.launcher.is_empty() { tool } else { "node" };
    let program = which::which_in(name, Some(&path), job.dir).ok();
    let program =
        program.with_context(|| format!("{name} is not in node_modules or on PATH; install the project's packages"))?;
    Ok(job.command(&program)?.env("PATH", &path).args(&job.call.launcher))
}

/// Runs a tool that has been given one of our reporters.
pub fn run(job: &mut TestJob<'_, '_>, tool: &str, spawn: Spawn) -> Result<()> {
    job.write_scratch("events.cjs", include_str!("reporters/events.cjs"))?;
    let (finish, is_whole) = events::run(job, spawn, false)?;
    job.conclude(tool, &finish, is_whole);
    Ok(())
}

/// The script's arguments with globs expanded, less its tests if ours are named.
pub fn script_arguments(job: &TestJob<'_, '_>) -> Result<Vec<String>> {
    let (words, mut kept) = (&job.call.arguments, Vec::new());
    let replaced: Vec<_> = test_arguments(job.call, job.dir).filter(|_| !job.selection.paths().is_empty()).collect();
    for (index, word) in words.iter().enumerate() {
        let hides_output = job.selection.show_output && word.starts_with("--silent");
        if !is_dropped(word, words[..index].last()) && !replaced.contains(&index) && !hides_output {
            kept.extend(job.expand_glob(word)?);
        }
    }
    Ok(kept)
}

/// Where among a call's arguments the test files, folders and globs are.
pub fn test_arguments(call: &Call, dir: &Path) -> impl Iterator<Item = usize> {
    (0..call.arguments.len()).filter(move |&index| {
        let (word, previous) = (&call.arguments[index], call.arguments[..index].last());
        let is_value = previous.is_some_and(|previous| PATH_FLAGS.split(' ').any(|flag| flag == previous));
        !is_value && !word.starts_with('-') && (word.contains('*') || dir.join(word).exists())
    })
}

/// The picked paths, for a runner that takes regular expressions.
pub fn path_patterns(job: &TestJob<'_, '_>) -> Vec<String> {
    let absolute = |path: &String| job.dir.join(path).components().collect::<PathBuf>();
    job.selection.paths().iter().map(|path| escape_pattern(&absolute(path).to_string_lossy())).collect()
}

/// Left behind, the value of a dropped flag would be taken for a filter on the test files.
fn is_dropped(word: &str, previous: Option<&String>) -> bool {
    let is_listed = |flag: &str| DROPPED_FLAGS.split(' ').any(|listed| listed == flag);
    let is_value_of = |flag: &String| match DROPPED_WITH_A_WORD.contains(&&flag[..]) {
        true => !word.starts_with('-'),
        false => is_listed(flag) && (word.parse::<u32>().is_ok() || word.parse::<bool>().is_ok()),
    };
    is_listed(word.split('=').next().unwrap_or_default()) || previous.is_some_and(is_value_of)
}

/// The pattern for `--testNamePattern`, which also takes in the tests of a named group. Runners
/// differ in how they join the names.
pub fn name_pattern(selection: &Selection) -> Option<String> {
    let pattern = |name: &str| escape_pattern(name).replace(" > ", "(?: >)? ");
    let names: Vec<_> = selection.names().into_iter().map(pattern).collect();
    let exact = (!names.is_empty()).then(|| format!("(?:^| )(?:{})(?: |$)", names.join("|")));
    selection.filter_pattern().map(|filters| filters.replace(" > ", "(?: >)? ")).or(exact)
}
