//! cargo-nextest, through its JUnit report, and then the doctests that it does not run.

use std::fs::File;
use std::path::Path;

use anyhow::{Context, Result};
use curbs::failures::junit::{self, Case, Outcome};
use curbs::job::Logged;
use curbs::process;

use super::rust::{self, BuildErrors, CargoCall};
use super::{Definition, Language, Picks, cargo};
use crate::job::{Reader, TestJob};
use crate::selection::TestId;
use crate::tally::Tally;

pub const DEFINITION: Definition =
    Definition { language: Language::Rust, detect, picks: Some(Picks::PackagesByName), run };

/// A profile of our own inherits the project's default one, whose JUnit path would outrank ours.
const PROFILE: &str = "curbs";

fn detect(dir: &Path) -> bool {
    dir.join(".config/nextest.toml").exists()
        && dir.join("Cargo.toml").exists()
        && process::find("cargo-nextest").is_some()
}

fn run(job: &mut TestJob<'_, '_>) -> Result<()> {
    for call in rust::calls(job)? {
        if !call.is_for_doctests() {
            run_binaries(job, &call)?;
        }
        // A task that calls nextest decides for itself whether to run doctests.
        let wants_doctests = job.call.runner.is_none() || call.is_for_doctests();
        if let Some(doctests) = call.doctests().filter(|_| wants_doctests && job.tally.errors.is_empty()) {
            cargo::run(job, &doctests)?;
        }
    }
    Ok(())
}

fn run_binaries(job: &mut TestJob<'_, '_>, call: &CargoCall) -> Result<()> {
    let report = job.write_scratch("junit.xml", "")?;
    let (path, keeps_output) = (serde_json::to_string(&report)?, job.selection.show_output);
    let settings = format!("[profile.{PROFILE}.junit]\npath = {path}\nstore-success-output = {keeps_output}\n");
    let spawn = call
        .command(job, &["nextest", "run", &format!("--profile={PROFILE}"), "--no-tests=pass", "--status-level=pass"])?
        .args([format!("--tool-config-file=curbs:{}", job.write_scratch("nextest.toml", &settings)?)])
        .args(["--failure-output=never", "--success-output=never"])
        .args([if job.selection.fail_fast { "--fail-fast" } else { "--no-fail-fast" }, "--"])
        .args(&job.call.binary_arguments)
        .args(&call.filters);
    let mut output = Output::default();
    let finish = job.run(spawn, &mut output)?;
    output.build_errors.finish(&mut job.tally);
    let (was_stopped, mut listed) = (finish.status.is_none(), 0);
    let read = junit::read(File::open(&report).context("cannot read nextest's report")?, |case| {
        listed += 1;
        // nextest takes minutes to print a flood itself, so the log gets its ends from the report.
        if case.outcome == Outcome::Failed {
            job.session.log.line(&format!("---- {} ----", case.name));
            case.output.lines().for_each(|line| job.session.log.line(line));
        }
        record(&case, was_stopped, &mut job.tally);
    });
    if read.is_err() {
        for (unit, name) in &output.failed {
            job.tally.fail(
                TestId::within(unit, Some(name)),
                rust::failure(name, "failed; nextest was ended before it gave the details"),
            );
        }
    }
    job.tally.skipped += if job.selection.picks() { 0 } else { output.skipped };
    let is_short = output.planned.is_some_and(|planned| listed < planned);
    job.tally.cut_short |= is_short && job.selection.fail_fast;
    job.conclude("nextest", &finish, read.is_ok() && (!is_short || job.selection.fail_fast));
    Ok(())
}

fn record(case: &Case, was_stopped: bool, tally: &mut Tally) {
    let id = TestId::within(&case.class, Some(&case.name));
    match case.outcome {
        Outcome::Passed => {
            let is_harness =
                |line: &&str| line.is_empty() || *line == "running 1 test" || line.starts_with("test result: ");
            let own = case.output.lines().filter(|line| !is_harness(line));
            let text = own.collect::<Vec<_>>().join("\n").replace(&format!("test {} ... ok", case.name), "");
            tally.output(&case.name, &text);
            tally.pass(|| id);
        }
        Outcome::Flaky => {
            tally.flaky.push(case.name.clone());
            tally.pass(|| id);
        }
        Outcome::Skipped => {}
        Outcome::Failed if was_stopped && format!("{} {}", case.kind, case.text).contains("SIGTERM") => {
            tally.running.insert(case.name.clone());
        }
        Outcome::Failed => {
            let mut failure = rust::failure(&case.name, &case.output);
            if case.kind == "test timeout" {
                failure.message = "timed out (nextest's slow-timeout)".into();
            } else if !case.kind.starts_with("test failure") {
                let last_words = case.output.trim().lines().last().filter(|line| !line.starts_with("running "));
                failure.message = [case.text.lines().next().unwrap_or(&case.kind)]
                    .into_iter()
                    .chain(last_words)
                    .collect::<Vec<_>>()
                    .join("\n");
            }
            tally.fail(id, failure);
        }
    }
}

/// nextest's own lines, which hold nothing that a test printed.
#[derive(Default)]
struct Output {
    build_errors: BuildErrors,
    planned: Option<usize>,
    skipped: usize,
    done: usize,
    /// For when nextest is killed before it writes its report.
    failed: Vec<(String, String)>,
}

impl Reader for Output {
    fn line(&mut self, line: &str, tally: &mut Tally) -> Logged {
        let number = |text: &str| text.split(' ').next()?.parse().ok();
        if self.planned.is_none() {
            self.build_errors.line(line, tally);
            if let Some(rest) = line.strip_prefix("    Starting ") {
                self.planned = number(rest);
                self.skipped = rest.split_once('(').and_then(|(_, skipped)| number(skipped)).unwrap_or(0);
            }
        } else if line.starts_with("        PASS [") {
            self.done += 1;
        } else if line.starts_with("        FAIL [") && Some(self.failed.len()) < self.planned {
            let mut words = line.rsplit(' ').map(String::from);
            let test = words.next().zip(words.next()).map(|(name, unit)| (unit, name));
            self.failed.extend(test.filter(|test| !self.failed.contains(test)));
        }
        Logged::AsItIs
    }

    fn uncounted(&self) -> usize {
        self.done + self.failed.len()
    }
}
