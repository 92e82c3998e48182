//! vitest, through a reporter of ours.

use anyhow::Result;

use super::{Definition, Language, Picks, javascript, monorepo};
use crate::job::TestJob;

pub const DEFINITION: Definition = Definition {
    language: Language::JavaScript,
    detect: |dir| javascript::uses(dir, "vitest"),
    picks: Some(Picks::PackagesAsFolders(monorepo::locate_package)),
    run,
};

fn run(job: &mut TestJob<'_, '_>) -> Result<()> {
    let reporter = job.write_scratch("vitest.mjs", include_str!("reporters/vitest.mjs"))?;
    let selection = job.selection;
    javascript::run(job, "vitest", |spawn, own_arguments| {
        spawn
            .args(["run"])
            .args(selection.paths().iter().filter(|path| *path != "./."))
            .args(own_arguments.iter().filter(|word| !matches!(&word[..], "run" | "--run" | "watch" | "dev")))
            .args(["--reporter=default", &format!("--reporter={reporter}"), "--passWithNoTests", "--allowOnly=false"])
            .args([if selection.fail_fast { "--bail=1" } else { "--bail=0" }])
            .args(javascript::name_pattern(selection).map(|pattern| format!("--testNamePattern={pattern}")))
    })
}
