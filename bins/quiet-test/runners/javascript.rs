//! What the JavaScript runners share: finding them, and running them as the test script would.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use curbs::process::Spawn;

use super::package::{Call, Script, manifest, test_script};
use super::{events, file_names};
use crate::job::{Job, JustLog, describe, reason};
use crate::selection::{Selection, escape_pattern};
use crate::suites::folders;

/// Flags of a test script that would keep the run from ending, or from being full.
const DROPPED_FLAGS: [&str; 9] = [
    "--watch",
    "--watchAll",
    "--onlyChanged",
    "--changed",
    "--bail",
    "--ui",
    "--allowOnly",
    "--passWithNoTests",
    "--test-only",
];
/// Flags that are followed by a path which is not a test's.
const PATH_FLAGS: &str =
    "-c -r --config --require --import --loader --experimental-loader --env-file --dir --root --rootDir";

/// Whether the test script calls `tool` or, with no such script, the project depends on or configures it.
pub fn uses(dir: &Path, tool: &str) -> bool {
    if test_script(dir).is_some() {
        return Script::of(dir).is_some_and(|script| script.call.runner == tool);
    }
    let manifest = manifest(dir);
    let is_configured = || file_names(dir).iter().any(|name| name.starts_with(&format!("{tool}.config.")));
    let entries = [&manifest["devDependencies"][tool], &manifest["dependencies"][tool], &manifest[tool]];
    manifest.is_object() && tool != "node" && (entries.iter().any(|entry| !entry.is_null()) || is_configured())
}

/// A runner at the top of a monorepo finds the tests of the packages that use it too. What
/// any other script covers is unknown, so a package with a runner of its own is run besides.
pub fn same_runner(outer: &Path, inner: &Path) -> bool {
    test_script(inner).is_none() || ["jest", "vitest", "node"].iter().any(|tool| uses(outer, tool) && uses(inner, tool))
}

/// The folder of the package called `name`, at most two levels below `dir`.
pub fn locate_package(dir: &Path, name: &str) -> Option<PathBuf> {
    let below = |dir: &Path| folders(dir).into_iter().map(|folder| dir.join(folder)).collect::<Vec<_>>();
    let children = below(dir);
    let grandchildren = children.iter().flat_map(|child| below(child)).collect::<Vec<_>>();
    [dir.to_owned()].into_iter().chain(children).chain(grandchildren).find(|dir| manifest(dir)["name"] == name)
}

/// Runs `tool` as the test script would, between that script's other steps. `complete` gets the
/// script's arguments for the tool, and adds them and its own.
pub fn run(job: &mut Job<'_, '_>, tool: &str, complete: impl FnOnce(Spawn, Vec<String>) -> Spawn) -> Result<()> {
    job.provide("events.cjs", include_str!("reporters/events.cjs"))?;
    let inherited = std::env::var_os("PATH").unwrap_or_default();
    let bins = job.dir.ancestors().map(|dir| dir.join("node_modules/.bin")).filter(|bin| bin.is_dir());
    let path = std::env::join_paths(bins.chain(std::env::split_paths(&inherited)))?;
    let program = which::which_in(tool, Some(&path), job.dir).ok();
    let program =
        program.with_context(|| format!("{tool} is not in node_modules or on PATH; install the project's packages"))?;
    let Script { before, call, after } =
        Script::of(job.dir).filter(|script| script.call.runner == tool).unwrap_or_default();
    before.iter().try_for_each(|step| run_step(job, step, &path))?;
    let spawn = call
        .variables
        .iter()
        .fold(job.command(&program)?.env("PATH", &path), |spawn, (name, value)| spawn.env(name, value));
    let (finish, is_whole) = events::run(job, complete(spawn, script_arguments(job, &call)?))?;
    job.conclude(tool, &finish, is_whole);
    after.iter().try_for_each(|step| run_step(job, step, &path))
}

fn run_step(job: &mut Job<'_, '_>, step: &str, path: &OsStr) -> Result<()> {
    let finish = job.run(job.command(Path::new("/bin/sh"))?.env("PATH", path).args(["-c", step]), &mut JustLog)?;
    if let Some(status) = finish.status.filter(|status| !status.success()) {
        job.tally.gate(reason(format!("`{step}` {}", describe(status)), &finish.tail));
    }
    Ok(())
}

/// The script's arguments with globs expanded as its shell would, less its tests if ours are named.
fn script_arguments(job: &Job<'_, '_>, call: &Call) -> Result<Vec<String>> {
    let (words, mut kept) = (&call.arguments, Vec::new());
    for (index, word) in words.iter().enumerate() {
        let is_value = index > 0 && PATH_FLAGS.split(' ').any(|flag| flag == words[index - 1]);
        let is_test = !is_value && !word.starts_with('-') && (word.contains('*') || job.dir.join(word).exists());
        let is_dropped = DROPPED_FLAGS.contains(&word.split('=').next().unwrap_or_default());
        if is_dropped || (is_test && !job.selection.paths().is_empty()) {
            continue;
        } else if word.contains('*') && call.text.split_whitespace().any(|unquoted| unquoted == word) {
            let shell = Spawn::new(Path::new("/bin/sh"), job.dir, Duration::from_secs(60));
            let found = shell.args(["-c", r#"printf '%s\0' $0"#, word]).capture()?.stdout;
            kept.extend(String::from_utf8_lossy(&found).split_terminator('\0').map(String::from));
        } else {
            kept.push(word.clone());
        }
    }
    Ok(kept)
}

/// The pattern for `--testNamePattern`, which also takes in the tests of a named group. Runners
/// differ in how they join the names.
pub fn name_pattern(selection: &Selection) -> Option<String> {
    let pattern = |name: &str| escape_pattern(name).replace(" > ", "(?: >)? ");
    let names: Vec<_> = selection.names().into_iter().map(pattern).collect();
    let exact = (!names.is_empty()).then(|| format!("(?:^| )(?:{})(?: |$)", names.join("|")));
    selection.filter.as_deref().map(pattern).or(exact)
}
