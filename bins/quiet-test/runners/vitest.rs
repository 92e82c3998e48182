//! vitest, through a reporter of ours.

use anyhow::Result;
use curbs::policy::tests::TestRunner;

use super::{Definition, Language, Picks, javascript, monorepo};
use crate::job::TestJob;

pub const DEFINITION: Definition = Definition {
    language: Language::JavaScript,
    detect: |dir| javascript::uses(dir, TestRunner::Vitest),
    picks: Some(Picks::PackagesAsFolders(monorepo::locate_package)),
    run,
};

fn run(job: &mut TestJob<'_, '_>) -> Result<()> {
    let reporter = job.write_scratch("vitest.mjs", include_str!("reporters/vitest.mjs"))?;
    let selection = job.selection;
    let own_arguments = javascript::script_arguments(job)?;
    let mut spawn = javascript::command(job, "vitest")?
        .args(["run"])
        .args(selection.paths().iter().filter(|path| *path != "./."))
        .args(own_arguments.iter().filter(|word| {
            let is_replaced = selection.coverage && *word == "--coverage";
            !matches!(&word[..], "run" | "--run" | "watch" | "dev") && !is_replaced
        }))
        .args(selection.update_snapshots.then_some("--update"))
        .args(["--reporter=default", &format!("--reporter={reporter}"), "--passWithNoTests", "--allowOnly=false"])
        .args([if selection.fail_fast { "--bail=1" } else { "--bail=0" }])
        .args(javascript::name_pattern(selection).map(|pattern| format!("--testNamePattern={pattern}")));
    if let Some(dir) = job.coverage_dir() {
        let settings =
            ["enabled=true", "reporter=lcovonly", "reportOnFailure=true", &format!("reportsDirectory={dir}")];
        spawn = spawn.args(settings.map(|setting| format!("--coverage.{setting}")));
    }
    javascript::run(job, "vitest", spawn)
}
