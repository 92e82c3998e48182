//! jest, through a reporter of ours.

use anyhow::Result;
use curbs::policy::tests::TestRunner;

use super::{Definition, Language, Picks, javascript, monorepo};
use crate::job::TestJob;

pub const DEFINITION: Definition = Definition {
    language: Language::JavaScript,
    detect: |dir| javascript::uses(dir, TestRunner::Jest),
    picks: Some(Picks::PackagesAsFolders(monorepo::locate_package)),
    run,
};

fn run(job: &mut TestJob<'_, '_>) -> Result<()> {
    let reporter = job.write_scratch("jest.cjs", include_str!("reporters/jest.cjs"))?;
    let selection = job.selection;
    // Paths come first, or a flag that takes a list would swallow them.
    let mut spawn = javascript::command(job, "jest")?
        .args(javascript::path_patterns(job))
        .args(javascript::script_arguments(job)?.iter().filter(|word| *word != "--ci" || !selection.update_snapshots))
        .args(["--reporters=default", &format!("--reporters={reporter}"), "--passWithNoTests", "--no-color"])
        .args(["--all", if selection.fail_fast { "--bail=1" } else { "--bail=0" }])
        .args(selection.update_snapshots.then_some("--updateSnapshot"))
        .args(javascript::name_pattern(selection).map(|pattern| format!("--testNamePattern={pattern}")));
    if selection.show_output {
        // A verbose jest prints at once, and keeps nothing for a reporter.
        spawn = spawn.args(["--verbose=false", "--silent=false"]);
    }
    if let Some(dir) = job.coverage_dir() {
        spawn = spawn.args(["--coverage", "--coverageReporters=lcovonly", &format!("--coverageDirectory={dir}")]);
    }
    javascript::run(job, "jest", spawn)
}
