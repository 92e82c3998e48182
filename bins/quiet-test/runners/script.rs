//! A project's `test` task when it is run whole, and the user's custom command. They are judged by
//! the JUnit files that they write or, if they write none, by exit status only.

use std::ffi::OsStr;
use std::path::Path;

use anyhow::{Context, Result};
use curbs::job::{Finish, describe, reason};
use curbs::tasks::{Task, Tool, package};

use super::reports::{Reports, Retries};
use super::{Definition, Language};
use crate::job::{JustLog, TestJob};

pub const NPM: Definition = Definition {
    language: Language::JavaScript,
    detect: |dir| has_task(Tool::Package, dir),
    picks: None,
    run: |job| run_task(job, Tool::Package),
};
pub const MAKE: Definition = Definition {
    language: Language::Any,
    detect: |dir| has_task(Tool::Make, dir),
    picks: None,
    run: |job| run_task(job, Tool::Make),
};
pub const JUST: Definition = Definition {
    language: Language::Any,
    detect: |dir| has_task(Tool::Just, dir),
    picks: None,
    run: |job| run_task(job, Tool::Just),
};
pub const MISE: Definition = Definition {
    language: Language::Any,
    detect: |dir| has_task(Tool::Mise, dir),
    picks: None,
    run: |job| run_task(job, Tool::Mise),
};
pub const CUSTOM: Definition = Definition { language: Language::Any, detect: |_| false, picks: None, run: custom };

fn has_task(tool: Tool, dir: &Path) -> bool {
    Task::find(tool, dir, "test").is_some()
}

fn run_task(job: &mut TestJob<'_, '_>, tool: Tool) -> Result<()> {
    let words = Task { tool, dir: job.dir.to_owned(), name: "test".into() }.command();
    run(job, &words.iter().map(String::as_str).collect::<Vec<_>>())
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
    if package::script(job.dir, "test").is_some_and(|script| script.contains("react-scripts test")) {
        spawn = spawn.env("CI", "true");
    }
    let finish = job.run(spawn, &mut JustLog)?;
    let (command, has_succeeded) = (words.join(" "), finish.status.is_some_and(|status| status.success()));
    if reports.read_fresh(job, is_usual_place, Retries::IfStatusAgrees(has_succeeded)) > 0 && finish.status.is_some() {
        // A script ends at its first failing step, and no report says what came after it.
        job.tally.cut_short = !has_succeeded && !job.tally.failures.is_empty();
        job.conclude(&command, &finish, true);
    } else {
        judge_by_status(job, &command, &finish);
    }
    Ok(())
}

/// For a command that has left no report.
pub fn judge_by_status(job: &mut TestJob<'_, '_>, command: &str, finish: &Finish) {
    match finish.status {
        None => job.tally.error(reason(format!("the last words of {command}"), &finish.tail)),
        Some(status) if status.code().is_none() => job.conclude(command, finish, true),
        Some(_) if finish.tail.lines().any(says_nothing_to_do) => job.tally.problem(finish.tail.trim()),
        Some(status) if status.success() => job.tally.by_exit_status = true,
        Some(status) => {
            job.tally.failed_check(reason(format!("{command} {}; by exit status only", describe(status)), &finish.tail))
        }
    }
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
