//! pytest, through a plugin of ours.

use std::ffi::OsString;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::ExitStatus;

use anyhow::{Result, bail};
use curbs::Error;

use super::{Definition, Language, Picks, events, python};
use crate::job::TestJob;
use crate::selection::TestId;

pub const DEFINITION: Definition =
    Definition { language: Language::Python, detect, picks: Some(Picks::TestsOnly), run };

const USAGE_ERROR: i32 = 4;
const NO_TESTS_COLLECTED: i32 = 5;

fn detect(dir: &Path) -> bool {
    python::configures_pytest(dir) || !python::test_files(dir).is_empty()
}

fn run(job: &mut TestJob<'_, '_>) -> Result<()> {
    let (selection, call) = (job.selection, job.call);
    let mut spawn =
        python::interpreter(job, Some("pytest"))?.env("PYTHONPATH", write_plugin(job)?).args(["-m", "pytest"]);
    let own_limits = call.limits.iter().filter(|_| !selection.says_where());
    for word in call.arguments.iter().chain(own_limits) {
        spawn = spawn.args(word.splitn(if word.starts_with("--") { 1 } else { 2 }, '='));
    }
    spawn = spawn.args(own_arguments(job));
    if selection.is_rerun {
        // pytest would run nothing if one of the ids were gone, so our plugin picks among the files' tests.
        spawn = spawn.args(selection.paths());
    } else if selection.tests.is_empty() {
        for path in &call.operands {
            spawn = spawn.args(job.expand_glob(path)?);
        }
    } else {
        spawn = spawn.args(selection.tests.iter().map(node_id).collect::<Result<Vec<_>>>()?);
    }
    if let Some(dir) = job.coverage_dir() {
        spawn = spawn.env("COVERAGE_FILE", format!("{dir}/data"));
    }
    let (mut finish, is_whole) = events::run(job, spawn, selection.is_rerun)?;
    if selection.coverage && finish.tail.contains("unrecognized arguments: --cov") {
        bail!("--coverage needs pytest-cov in the project's environment");
    }
    match finish.status.and_then(|status| status.code()) {
        Some(NO_TESTS_COLLECTED) => finish.status = Some(ExitStatus::from_raw(0)),
        // A test id or a filter that pytest cannot use.
        Some(USAGE_ERROR) if is_whole => {
            let folder = format!("{}/", job.dir.display());
            for complaint in finish.tail.lines().filter_map(|line| line.strip_prefix("ERROR: ")) {
                job.tally.problem(complaint.replace(&folder, ""));
            }
        }
        _ => {}
    }
    job.conclude("pytest", &finish, is_whole);
    Ok(())
}

/// Writes our plugin, and gives the `PYTHONPATH` that leads to it.
pub fn write_plugin(job: &TestJob<'_, '_>) -> Result<OsString> {
    python::write_reporter(job, "curbs_pytest.py", include_str!("reporters/curbs_pytest.py"))?;
    let from_task = job.call.variables.iter().rfind(|(name, _)| name == "PYTHONPATH").map(|(_, path)| path.into());
    let inherited = from_task.or_else(|| std::env::var_os("PYTHONPATH")).filter(|path| !path.is_empty());
    Ok(std::env::join_paths(inherited.iter().flat_map(std::env::split_paths).chain([job.scratch.to_owned()]))?)
}

/// The arguments that load our plugin, and that the selection's options come to.
pub fn own_arguments(job: &TestJob<'_, '_>) -> Vec<String> {
    let selection = job.selection;
    let always = ["-p", "curbs_pytest", "--tb=short", "--color=no", "--continue-on-collection-errors"];
    let mut arguments = Vec::from(always.map(String::from));
    arguments.push(format!("--maxfail={}", u8::from(selection.fail_fast)));
    if let Some(dir) = job.coverage_dir() {
        arguments.extend(["--cov".to_owned(), format!("--cov-report=lcov:{dir}/lcov.info")]);
    }
    arguments.extend(selection.marker.iter().map(|marker| format!("-m={marker}")));
    match &selection.filters[..] {
        [] => {}
        [only] => arguments.push(format!("-k={only}")),
        several => {
            arguments.push(format!("-k={}", Vec::from_iter(several.iter().map(|one| format!("({one})"))).join(" or ")))
        }
    }
    arguments
}

/// pytest reads flags and `@file` even after `--`, but never in a word that starts with `./`.
fn node_id(test: &TestId) -> Result<String> {
    match (&test.path, &test.name) {
        (Some(path), Some(name)) => Ok(format!("./{path}::{name}")),
        (Some(path), None) => Ok(format!("./{path}")),
        (None, _) => bail!(Error::usage("a pytest id starts with its file").hint("give PATH::NAME, or -k NAME")),
    }
}
