//! A project's own `npm test` or `make test`, and the user's custom command. They are judged by the
//! JUnit files that they write or, if they write none, by exit status only.

use std::ffi::OsStr;
use std::path::Path;

use anyhow::{Context, Result};
use curbs::job::{describe, reason};

use super::reports::Reports;
use super::{Definition, Language, package, read};
use crate::job::{JustLog, TestJob};

pub const NPM: Definition = Definition { language: Language::JavaScript, detect: has_npm_test, picks: None, run: npm };
pub const MAKE: Definition = Definition { language: Language::Any, detect: has_make_test, picks: None, run: make };
pub const CUSTOM: Definition = Definition { language: Language::Any, detect: |_| false, picks: None, run: custom };

/// A script that only calls each package's own is passed over: the packages give fuller reports.
fn has_npm_test(dir: &Path) -> bool {
    let fans_out = ["--workspaces", "-ws", "--recursive", "turbo", "lerna"];
    let delegates = |script: &str| {
        let has = |word: &str| script.split(' ').any(|other| other == word);
        !script.contains(['&', ';']) && (fans_out.into_iter().any(has) || (has("pnpm") && has("-r")))
    };
    package::test_script(dir).is_some_and(|script| !delegates(&script))
}

fn has_make_test(dir: &Path) -> bool {
    let is_rule = |line: &str| {
        let rule = line.split_once(':').filter(|(_, rest)| !rest.starts_with('=') && !line.starts_with(['\t', '#']));
        rule.is_some_and(|(targets, _)| targets.split_whitespace().any(|target| target == "test"))
    };
    ["GNUmakefile", "makefile", "Makefile"].iter().any(|name| read(&dir.join(name)).lines().any(is_rule))
}

fn npm(job: &mut TestJob<'_, '_>) -> Result<()> {
    let managers = [("pnpm-lock.yaml", "pnpm"), ("yarn.lock", "yarn")].into_iter();
    let own = managers.filter(|(lock, _)| job.find_above(lock).is_some()).find(|(_, name)| job.find(name).is_ok());
    run(job, &[own.map_or("npm", |(_, name)| name), "test"])
}

fn make(job: &mut TestJob<'_, '_>) -> Result<()> {
    run(job, &["make", "test"])
}

fn custom(job: &mut TestJob<'_, '_>) -> Result<()> {
    let words = job.policy().custom_test_command().context("the user's policy defines no test command")?;
    run(job, &words.iter().map(String::as_str).collect::<Vec<_>>())
}

fn run(job: &mut TestJob<'_, '_>, words: &[&str]) -> Result<()> {
    let program = if words[0].contains('/') { job.dir.join(words[0]) } else { job.find(words[0])? };
    let reports = Reports::before_run(job, |_| true)?;
    let mut spawn = job.command(&program)?.args(&words[1..]).env("npm_config_update_notifier", "false");
    // Anywhere but in CI, it watches for changes for ever.
    if package::test_script(job.dir).is_some_and(|script| script.contains("react-scripts test")) {
        spawn = spawn.env("CI", "true");
    }
    let finish = job.run(spawn, &mut JustLog)?;
    let (command, has_report) = (words.join(" "), reports.read_fresh(job, is_usual_place) > 0);
    match finish.status {
        None => job.tally.error(reason(format!("the last words of {command}"), &finish.tail)),
        Some(status) if has_report || status.code().is_none() => {
            // A script ends at its first failing step, and no report says what came after it.
            job.tally.cut_short = !status.success() && !job.tally.failures.is_empty();
            job.conclude(&command, &finish, true);
        }
        Some(_) if finish.tail.lines().any(says_nothing_to_do) => job.tally.problem(finish.tail.trim()),
        Some(status) if status.success() => job.tally.by_exit_status = true,
        Some(status) => {
            job.tally.failed_check(reason(format!("{command} {}; by exit status only", describe(status)), &finish.tail))
        }
    }
    Ok(())
}

/// Whether a file has the name of a test report, or lies in a folder of them.
fn is_usual_place(path: &Path) -> bool {
    const FOLDERS: [&str; 5] = ["junit", "testresults", "testreports", "surefirereports", "failsafereports"];
    const NAMES: [&str; 6] = ["report", "results", "xunit", "testresults", "testreport", "testreports"];
    let is_one_of = |names: &[&str], name: Option<&OsStr>| {
        names.contains(&&name.unwrap_or_default().to_string_lossy().to_lowercase().replace(['-', '_'], "")[..])
    };
    is_one_of(&NAMES, path.file_stem()) || is_one_of(&FOLDERS, path.parent().and_then(Path::file_name))
}

/// Beside a folder called `test`, make has nothing to do, and says so with success.
fn says_nothing_to_do(line: &str) -> bool {
    line.starts_with("make: ") && line.replace('`', "'").contains("'test'") && !line.contains("***")
}
