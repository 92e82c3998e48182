//! jest, through a reporter of ours.

use std::path::PathBuf;

use anyhow::Result;

use super::{Definition, Language, Picks, javascript, monorepo};
use crate::job::TestJob;
use crate::selection::escape_pattern;

pub const DEFINITION: Definition = Definition {
    language: Language::JavaScript,
    detect: |dir| javascript::uses(dir, "jest"),
    picks: Some(Picks::PackagesAsFolders(monorepo::locate_package)),
    run,
};

fn run(job: &mut TestJob<'_, '_>) -> Result<()> {
    let reporter = job.write_scratch("jest.cjs", include_str!("reporters/jest.cjs"))?;
    let (dir, selection) = (job.dir, job.selection);
    let pattern = |path: &String| escape_pattern(&dir.join(path).components().collect::<PathBuf>().to_string_lossy());
    // Paths come first, or a flag that takes a list would swallow them.
    javascript::run(job, "jest", |spawn, own_arguments| {
        spawn
            .args(selection.paths().iter().map(pattern))
            .args(own_arguments)
            .args(["--reporters=default", &format!("--reporters={reporter}"), "--passWithNoTests", "--no-color"])
            .args(["--all", if selection.fail_fast { "--bail=1" } else { "--bail=0" }])
            .args(javascript::name_pattern(selection).map(|pattern| format!("--testNamePattern={pattern}")))
    })
}
