//! Playwright's test runner, through a reporter of ours.

use std::path::Path;
use std::sync::LazyLock;

use anyhow::Result;
use curbs::files::without_dots;
use curbs::policy::tests::TestRunner;
use curbs::tasks::package;
use regex::Regex;

use super::{Definition, Language, Picks, file_names, javascript, monorepo, read};
use crate::job::TestJob;

pub const DEFINITION: Definition = Definition {
    language: Language::JavaScript,
    detect,
    picks: Some(Picks::PackagesAsFolders(monorepo::locate_package)),
    run,
};

static TEST_DIR: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"\btestDir\s*:\s*["'`]([^"'`]+)"#).expect("the pattern is valid"));

fn detect(dir: &Path) -> bool {
    if package::script(dir, "test").is_some() {
        javascript::uses(dir, TestRunner::Playwright)
    } else {
        is_configured(dir)
    }
}

pub fn is_configured(dir: &Path) -> bool {
    config(dir).is_some()
}

fn config(dir: &Path) -> Option<String> {
    file_names(dir).into_iter().find(|name| name.starts_with("playwright.config.")).map(|name| read(&dir.join(name)))
}

/// The folder of the Playwright project that `path` is a test of. Both are from the project's root.
pub fn folder_of<'a>(root: &Path, path: &'a Path) -> Option<&'a Path> {
    let (dir, config) = path.ancestors().skip(1).find_map(|dir| Some((dir, config(&root.join(dir))?)))?;
    let is_in_test_dir = TEST_DIR.captures_iter(&config).any(|setting| {
        let tests = without_dots(&root.join(dir).join(&setting[1]));
        tests != root.join(dir) && root.join(path).starts_with(tests)
    });
    (is_in_test_dir || read(&root.join(path)).contains("@playwright/test")).then_some(dir)
}

fn run(job: &mut TestJob<'_, '_>) -> Result<()> {
    let reporter = job.write_scratch("playwright.cjs", include_str!("reporters/playwright.cjs"))?;
    let selection = job.selection;
    // Paths come first, or a flag that takes a list would swallow them.
    let spawn = javascript::command(job, "playwright")?
        .args(["test"])
        .args(javascript::path_patterns(job))
        .args(javascript::script_arguments(job)?)
        .args(selection.update_snapshots.then_some("--update-snapshots"))
        .args([&format!("--reporter=list,{reporter}"), "--forbid-only", "--pass-with-no-tests"])
        .args([if selection.fail_fast { "--max-failures=1" } else { "--max-failures=0" }])
        .args(javascript::name_pattern(selection).map(|pattern| format!("--grep={pattern}")));
    javascript::run(job, "playwright", spawn)
}
