//! What the JavaScript runners share: package.json, its test script, and node_modules.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use curbs::process::{self, Spawn};
use serde_json::Value;

use super::{file_names, read};
use crate::job::{Job, JustLog};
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

pub fn manifest(dir: &Path) -> Value {
    serde_json::from_str(read(&dir.join("package.json")).trim_start_matches('\u{feff}')).unwrap_or_default()
}

/// The project's `npm test`, unless that is npm's placeholder.
pub fn test_script(dir: &Path) -> Option<String> {
    manifest(dir)["scripts"]["test"].as_str().filter(|script| !script.contains("no test specified")).map(String::from)
}

/// A test script that is one plain call of a runner.
#[derive(Default)]
struct Call {
    variables: Vec<(String, String)>,
    program: String,
    arguments: Vec<String>,
}

impl Call {
    fn of(dir: &Path) -> Option<Self> {
        let script = test_script(dir).filter(|script| !script.contains([';', '&', '|', '<', '>', '$', '`', '\n']))?;
        let mut words =
            shlex::split(&script)?.into_iter().filter(|word| word != "cross-env" && word != "npx").peekable();
        let mut variables = Vec::new();
        while let Some(assignment) = words.next_if(|word| word.contains('=')) {
            variables.extend(assignment.split_once('=').map(|(name, value)| (name.to_owned(), value.to_owned())));
        }
        Some(Self { variables, program: words.next()?, arguments: words.collect() })
    }

    fn runs(&self, tool: &str) -> bool {
        self.program == tool && (tool != "node" || self.arguments.iter().any(|word| word == "--test"))
    }
}

/// Whether the test script calls `tool` or, with no such script, the project depends on or configures it.
pub fn uses(dir: &Path, tool: &str) -> bool {
    if test_script(dir).is_some() {
        return Call::of(dir).is_some_and(|call| call.runs(tool));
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

/// `tool` as the test script would start it, after any `pretest`, and that script's arguments.
pub fn command(job: &mut Job<'_, '_>, tool: &str) -> Result<(Spawn, Vec<String>)> {
    job.provide("events.cjs", include_str!("reporters/events.cjs"))?;
    let bins: Vec<_> =
        job.dir.ancestors().map(|dir| dir.join("node_modules/.bin")).filter(|bin| bin.is_dir()).collect();
    let program =
        bins.iter().map(|bin| bin.join(tool)).find(|program| program.exists()).or_else(|| process::find(tool));
    let program =
        program.with_context(|| format!("{tool} is not in node_modules or on PATH; install the project's packages"))?;
    let call = Call::of(job.dir).filter(|call| call.runs(tool)).unwrap_or_default();
    if manifest(job.dir)["scripts"]["pretest"].is_string() {
        let finish = job.run(job.command(&job.find("npm")?)?.args(["run", "pretest"]), &mut JustLog)?;
        job.conclude("npm run pretest", &finish, true);
    }
    let arguments = script_arguments(job, &call.arguments)?;
    let path = std::env::var_os("PATH").unwrap_or_default();
    let spawn =
        job.command(&program)?.env("PATH", std::env::join_paths(bins.into_iter().chain(std::env::split_paths(&path)))?);
    Ok((call.variables.iter().fold(spawn, |spawn, (name, value)| spawn.env(name, value)), arguments))
}

/// The script's arguments with globs expanded as its shell would, less its tests if ours are named.
fn script_arguments(job: &Job<'_, '_>, words: &[String]) -> Result<Vec<String>> {
    let (script, mut kept) = (test_script(job.dir).unwrap_or_default(), Vec::new());
    for (index, word) in words.iter().enumerate() {
        let is_value = index > 0 && PATH_FLAGS.split(' ').any(|flag| flag == words[index - 1]);
        let is_test = !is_value && !word.starts_with('-') && (word.contains('*') || job.dir.join(word).exists());
        let is_dropped = DROPPED_FLAGS.contains(&word.split('=').next().unwrap_or_default());
        if is_dropped || (is_test && !job.selection.paths().is_empty()) {
            continue;
        } else if word.contains('*') && script.split_whitespace().any(|unquoted| unquoted == word) {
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
