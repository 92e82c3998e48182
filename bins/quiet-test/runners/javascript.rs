//! What the JavaScript runners share: finding them, and running them as the test script would.

use std::ffi::OsStr;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};
use curbs::job::{describe, reason};
use curbs::process::Spawn;

use super::package::{Call, Script, manifest, test_script};
use super::{events, file_names, path_with};
use crate::job::{JustLog, TestJob};
use crate::selection::{Selection, escape_pattern};

/// Flags of a test script that would keep the run from ending, or from being full.
const DROPPED_FLAGS: &str = "--watch --watchAll --ui -b --bail --allowOnly --passWithNoTests --test-only \
    -o --onlyChanged -f --onlyFailures --lastCommit --changed --changedSince --shard";
/// Those of them whose value can be any word. The others' is a number or a truth value.
const DROPPED_WITH_A_WORD: [&str; 3] = ["--changed", "--changedSince", "--shard"];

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

/// Runs `tool` as the test script would, between that script's other steps. `complete` gets the
/// script's arguments for the tool, and adds them and its own.
pub fn run(job: &mut TestJob<'_, '_>, tool: &str, complete: impl FnOnce(Spawn, Vec<String>) -> Spawn) -> Result<()> {
    job.write_scratch("events.cjs", include_str!("reporters/events.cjs"))?;
    let path = path_with(job.dir.ancestors().map(|dir| dir.join("node_modules/.bin")).filter(|bin| bin.is_dir()))?;
    let Script { before, call, after } =
        Script::of(job.dir).filter(|script| script.call.runner == tool).unwrap_or_default();
    let name = if call.node_arguments.is_empty() { tool } else { "node" };
    let program = which::which_in(name, Some(&path), job.dir).ok();
    let program =
        program.with_context(|| format!("{name} is not in node_modules or on PATH; install the project's packages"))?;
    before.iter().try_for_each(|step| run_step(job, step, &path))?;
    let spawn = job.command(&program)?.env("PATH", &path).args(&call.node_arguments);
    let spawn = call.variables.iter().fold(spawn, |spawn, (name, value)| spawn.env(name, value));
    let (finish, is_whole) = events::run(job, complete(spawn, script_arguments(job, &call)?))?;
    job.conclude(tool, &finish, is_whole);
    after.iter().try_for_each(|step| run_step(job, step, &path))
}

fn run_step(job: &mut TestJob<'_, '_>, step: &str, path: &OsStr) -> Result<()> {
    let finish = job.run(job.command(Path::new("/bin/sh"))?.env("PATH", path).args(["-c", step]), &mut JustLog)?;
    if let Some(status) = finish.status.filter(|status| !status.success()) {
        job.tally.failed_check(reason(format!("`{step}` {}", describe(status)), &finish.tail));
    }
    Ok(())
}

/// The script's arguments with globs expanded as its shell would, less its tests if ours are named.
fn script_arguments(job: &TestJob<'_, '_>, call: &Call) -> Result<Vec<String>> {
    let (words, mut kept) = (&call.arguments, Vec::new());
    let replaced: Vec<_> = call.tests(job.dir).filter(|_| !job.selection.paths().is_empty()).collect();
    for (index, word) in words.iter().enumerate() {
        if is_dropped(word, words[..index].last()) || replaced.contains(&index) {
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
    selection.filter.as_deref().map(pattern).or(exact)
}
