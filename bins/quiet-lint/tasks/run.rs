//! Runs a task, whole or step by step. Its exit status is the verdict, unless a program of it is missing or crashed.

use std::path::Path;
use std::sync::LazyLock;

use anyhow::Result;
use curbs::job::{Logged, describe, path_with_packages, reason};
use curbs::output::{sanitize, words};
use curbs::process::Spawn;
use curbs::tasks::{Step, Task, Tool};
use regex::Regex;

use super::{OwnTask, checkers_in, reach_of};
use crate::finding::Finding;
use crate::job::{CheckJob, Reader};
use crate::outcome::Outcome;
use crate::text;

/// What a shell, a task runner or a launcher says of a program that is not there.
static MISSING: LazyLock<Regex> = LazyLock::new(|| {
    let by_shell =
        r"^\S*(?:sh|make(?:\[\d+\])?|xargs|env): .*(?:not found|No such file or directory|Permission denied)$";
    let skipped =
        r"(?i:not (?:installed|found)\b.*\bskipping|skipping\b.*\bnot (?:installed|found))|^error: .ecipe .* got 0 ";
    let by_launcher = r"^\S*python[\d.]*: No module named |^error: (?:Failed to spawn|no such command)|is not installed for the toolchain";
    Regex::new(&format!(r"{by_shell}|{by_launcher}|: command not found$|could not determine executable|{skipped}"))
        .expect("the pattern is valid")
});
static CRASHED: LazyLock<Regex> = LazyLock::new(|| {
    let stack = r"^Traceback \(most recent call|^panic: |^thread '.*panicked at|^\s+at .*\(node:internal/|^Oops! Something went wrong";
    let words = r"^FATAL ERROR: |^ruff failed|: error: INTERNAL ERROR|internal compiler error|^The command is terminated due to an error";
    let signal = r"^(?:\S*(?:sh|make)\S*: .*)?(?:Segmentation fault|Killed|Aborted)(?: \(core dumped\))?$";
    Regex::new(&format!("{stack}|{words}|{signal}")).expect("the pattern is valid")
});
/// With a file or folder of the task's name, make does nothing and calls that success.
static DID_NOTHING: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^make: (?:Nothing to be done for .[\w-]+.|.[\w-]+. is up to date)\.$").expect("the pattern is valid")
});

pub fn run(job: &mut CheckJob<'_, '_>, own: &OwnTask) -> Result<Vec<Outcome>> {
    // A task stops at its first failure, which may be in a file that was not asked about. biome also reads our records.
    let may_fail_elsewhere = job.is_narrowed || own.calls_program("biome");
    let apart = || {
        own.task
            .steps()
            .filter(|_| (may_fail_elsewhere && own.has_several_commands()) || own.changes_folder())
            .map(|steps| steps.list)
    };
    let Some(steps) = own.stand_in.clone().or_else(apart) else {
        job.reach = own.reach();
        job.paths_are_uncertain = own.changes_folder() || !own.is_understood();
        judge(job, spawn_whole(job, &own.task)?, job.job.dir, false)?;
        let outcome = &mut job.outcome;
        if outcome.has_errors_elsewhere() && !outcome.has_failed && own.has_several_commands() {
            let problem = format!("{} failed on other files, and may have stopped before these", outcome.label);
            outcome.problem.get_or_insert(problem);
        }
        return Ok(vec![std::mem::take(outcome)]);
    };
    let mut outcomes = Vec::new();
    for step in steps.iter().filter(|step| is_wanted(job.plan, &own.dir, step)) {
        job.outcome = Outcome::new(format!("`{}`", words::clip(&sanitize(&step.text), 60)));
        job.reach = reach_of(&step.words);
        // Older versions of gofmt print the differences and succeed.
        let is_formatter = step.words.iter().any(|word| word == "-d");
        judge(job, spawn_step(job, step)?, &step.dir, is_formatter)?;
        let prepares_the_rest = checkers_in(&step.words).next().is_none() && job.outcome.findings.is_empty();
        let must_stop = job.job.session.stopped.is_some() || (job.outcome.has_failed && prepares_the_rest);
        outcomes.push(std::mem::take(&mut job.outcome));
        if must_stop {
            break;
        }
    }
    Ok(outcomes)
}

/// A step that runs a checker of other kinds of file than the selected ones is left out.
fn is_wanted(plan: &crate::plan::Plan, dir: &Path, step: &Step) -> bool {
    let mut called = checkers_in(&step.words).peekable();
    called.peek().is_none() || called.any(|checker| plan.has_work_for(checker, dir))
}

pub fn spawn_whole(job: &CheckJob<'_, '_>, task: &Task) -> Result<Spawn> {
    let words = task.command();
    Ok(job.command(&job.job.find(&words[0])?)?.args(&words[1..]))
}

fn spawn_step(job: &CheckJob<'_, '_>, step: &Step) -> Result<Spawn> {
    let spawn = match step.tool {
        Tool::Mise => job.command(&job.job.find("mise")?)?.args(["exec", "--", "/bin/sh"]),
        _ => job.command(Path::new("/bin/sh"))?,
    };
    let spawn = spawn.env("PATH", path_with_packages(&step.dir)?);
    let spawn = step.variables.iter().fold(spawn, |spawn, (name, value)| spawn.env(name, value));
    Ok(spawn.args(["-c", &format!("cd \"$1\" && {}", step.text), "sh"]).args([&step.dir]))
}

/// Reads findings, and the signs of a run that cannot be trusted.
struct TaskReader<'a> {
    text: text::Reader<'a>,
    missing: Option<String>,
    has_crashed: bool,
}

impl Reader for TaskReader<'_> {
    fn line(&mut self, line: &str, found: &mut Vec<Finding>) -> Logged {
        // make shows a command before it runs it.
        let is_command = line.contains("echo ");
        if self.missing.is_none() && !is_command && (MISSING.is_match(line) || DID_NOTHING.is_match(line)) {
            self.missing = Some(line.to_owned());
        }
        self.has_crashed = self.has_crashed || CRASHED.is_match(line);
        self.text.line(line, found)
    }

    fn end(&mut self, found: &mut Vec<Finding>) {
        self.text.end(found);
    }
}

fn judge(job: &mut CheckJob<'_, '_>, spawn: Spawn, dir: &Path, findings_fail: bool) -> Result<()> {
    let mut reader = TaskReader { text: text::Reader::new(job.files(), dir), missing: None, has_crashed: false };
    let finish = job.run(spawn, &mut reader)?;
    let Some(status) = finish.status else {
        job.stopped();
        return Ok(());
    };
    let outcome = &mut job.outcome;
    let errors = outcome.counts.errors + outcome.elsewhere.errors;
    if let Some(line) = reader.missing {
        let line = words::clip(&sanitize(&line), 200);
        outcome.problem = Some(format!("{} may not have run its checks ({line})", outcome.label));
    } else if reader.has_crashed || status.code().is_none_or(|code| code >= 126) {
        job.no_result(&if status.success() { "crashed, and hid that".into() } else { describe(status) }, &finish);
    } else if status.success() && !(findings_fail && errors > 0) {
        outcome.turn_errors_into_warnings();
        outcome.blames_our_records = false;
        outcome.elsewhere.warnings += std::mem::take(&mut outcome.elsewhere.errors);
    } else if errors > 0 || outcome.blames_our_records {
        outcome.fail_if_selected();
    } else if outcome.counts.warnings == 0 && outcome.elsewhere.warnings > 0 {
        job.no_result("failed with warnings in other files, and may have failed for more", &finish);
    } else {
        // Warnings may be the cause, or a later command that printed something else.
        outcome.has_failed = true;
        let rest = reader.text.rest.text();
        let rest: Vec<_> = rest.lines().filter(|line| !is_runners_own(line)).collect();
        if outcome.counts.warnings == 0 || !rest.is_empty() {
            outcome.last_words = Some(reason(format!("{} {}", outcome.label, describe(status)), &rest.join("\n")));
        }
    }
    Ok(())
}

/// Whether a line is a task runner's or a checker's sign-off, which says nothing about the cause.
fn is_runners_own(line: &str) -> bool {
    const STARTS: [&str; 10] = [
        "make: ***",
        "make[",
        "npm error",
        "npm ERR!",
        "error: Recipe",
        "error Command failed",
        "ELIFECYCLE",
        "> ",
        "For more information",
        "https://www.shellcheck.net",
    ];
    line.trim().is_empty() || STARTS.iter().any(|start| line.trim_start().starts_with(start))
}
