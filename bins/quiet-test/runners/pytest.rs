//! pytest, through a plugin of ours.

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
    python::write_reporter(job, "curbs_pytest.py", include_str!("reporters/curbs_pytest.py"))?;
    let inherited = std::env::var_os("PYTHONPATH").filter(|path| !path.is_empty());
    let search_path = inherited.iter().flat_map(std::env::split_paths).chain([job.scratch.to_owned()]);
    let selection = job.selection;
    let spawn = python::interpreter(job, Some("pytest"))?
        .env("PYTHONPATH", std::env::join_paths(search_path)?)
        .args(["-m", "pytest", "-p", "curbs_pytest", "--tb=short", "--color=no", "--continue-on-collection-errors"])
        .args([if selection.fail_fast { "--maxfail=1" } else { "--maxfail=0" }])
        .args(selection.filter.iter().map(|filter| format!("-k={filter}")))
        .args(selection.tests.iter().map(node_id).collect::<Result<Vec<_>>>()?);
    let (mut finish, is_whole) = events::run(job, spawn)?;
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

/// pytest reads flags and `@file` even after `--`, but never in a word that starts with `./`.
fn node_id(test: &TestId) -> Result<String> {
    match (&test.path, &test.name) {
        (Some(path), Some(name)) => Ok(format!("./{path}::{name}")),
        (Some(path), None) => Ok(format!("./{path}")),
        (None, _) => bail!(Error::usage("a pytest id starts with its file").hint("give PATH::NAME, or -k NAME")),
    }
}
