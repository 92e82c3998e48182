//! Gradle, through its JUnit files.

use std::path::Path;

use anyhow::Result;
use curbs::job::{Logged, reason};

use super::jvm::{self, CompileErrors, UNREPORTED};
use super::reports::{Reports, Retries};
use super::{Definition, Language, Picks, read};
use crate::job::{Reader, TestJob};
use crate::selection::plain_name;
use crate::tally::Tally;

pub const DEFINITION: Definition =
    Definition { language: Language::Jvm, detect, picks: Some(Picks::PackagesByName), run };

fn detect(dir: &Path) -> bool {
    ["settings.gradle", "settings.gradle.kts", "build.gradle", "build.gradle.kts"]
        .iter()
        .any(|name| dir.join(name).exists())
}

fn is_report(path: &Path) -> bool {
    path.iter().any(|part| part == "test-results")
}

fn run(job: &mut TestJob<'_, '_>) -> Result<()> {
    let selection = job.selection;
    let script = job.write_scratch("init.gradle", include_str!("reporters/init.gradle"))?;
    let reports = Reports::before_run(job, is_report)?;
    // A daemon would outlive the run, and carry on with a test that we had ended.
    let mut spawn = job
        .command(&job.find_above("gradlew").map_or_else(|| job.find("gradle"), Ok)?)?
        .args(["--no-daemon", "--console=plain", "--init-script", &script])
        .args((!selection.fail_fast).then_some("--continue"));
    let task = |package: &str| Ok(format!(":{}:test", plain_name(package)?.trim_matches(':').replace('/', ":")));
    let tasks: Vec<_> = selection.packages.iter().map(|package| task(package)).collect::<Result<_>>()?;
    for task in if tasks.is_empty() { vec!["test".into()] } else { tasks } {
        let pattern = |(class, method): (String, Option<String>)| {
            method.map_or(class.clone(), |method| format!("{class}.{method}"))
        };
        spawn = spawn
            .args([task])
            .args(jvm::patterns(selection).into_iter().map(|test| format!("--tests={}", pattern(test))));
    }
    let mut output = Output::default();
    let finish = job.run(spawn, &mut output)?;
    // Only its retry plugin tries a test again. Otherwise, parameterised tests often share a name.
    let mut build_files = ["build.gradle", "build.gradle.kts"].iter().map(|name| read(&job.dir.join(name)));
    let retries = if build_files.any(|text| text.contains("maxRetries")) { Retries::Always } else { Retries::Never };
    reports.read_fresh(job, |_| true, retries);
    job.tally.cut_short |= selection.fail_fast && !job.tally.failures.is_empty();
    if finish.status.is_none() {
        // Gradle writes its reports only when a task ends.
        for name in output.failed.into_iter().filter(|_| job.tally.failures.is_empty()).collect::<Vec<_>>() {
            job.tally.error(reason(name, "failed; the log has the details"));
        }
    } else if output.failed_tasks > output.tasks_with_failed_tests {
        let own = finish.tail.lines().take_while(|line| *line != "* Try:").filter(|line| !line.ends_with(" STARTED"));
        output.compile_errors.explain(&own.collect::<Vec<_>>(), &mut job.tally);
    } else if !output.failed.is_empty() && job.tally.failures.is_empty() && job.tally.flaky.is_empty() {
        job.tally.problem(UNREPORTED);
    }
    job.conclude("gradle", &finish, true);
    Ok(())
}

#[derive(Default)]
struct Output {
    failed: Vec<String>,
    failed_tasks: usize,
    tasks_with_failed_tests: usize,
    compile_errors: CompileErrors,
}

impl Reader for Output {
    fn line(&mut self, line: &str, tally: &mut Tally) -> Logged {
        const MAX_NAMES: usize = 1000;
        self.compile_errors.line(line);
        self.failed_tasks += usize::from(line == "* What went wrong:");
        self.tasks_with_failed_tests += usize::from(line.starts_with("> There were failing tests"));
        match line.rsplit_once(' ').filter(|(test, _)| test.contains(" > ")) {
            Some((test, "STARTED")) if tally.running.len() < MAX_NAMES => drop(tally.running.insert(test.to_owned())),
            Some((test, outcome @ ("PASSED" | "SKIPPED" | "FAILED"))) if end_running(tally, test) => {
                self.failed.extend((outcome == "FAILED" && self.failed.len() < MAX_NAMES).then(|| test.to_owned()));
            }
            _ => {}
        }
        Logged::AsItIs
    }
}

/// Notes that a test has ended, and says whether it was running. Either of its two lines may come
/// after a half-written line of the JVM's own.
fn end_running(tally: &mut Tally, test: &str) -> bool {
    if tally.running.remove(test) {
        return true;
    }
    let follows_words = |long: &str, short: &str| long.strip_suffix(short).is_some_and(|start| start.ends_with(' '));
    let started = tally.running.iter().find(|name| follows_words(name, test) || follows_words(test, name)).cloned();
    started.is_some_and(|name| tally.running.remove(&name))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_half_written_warning_before_a_tests_line_leaves_nothing_running() {
        for (before_start, before_end) in [("WARNING: called by ", ""), ("", "WARNING: called by ")] {
            let (mut output, mut tally) = (Output::default(), Tally::default());
            output.line(&format!("{before_start}shop.CartTest > sums STARTED"), &mut tally);
            output.line("shop.CartTest > other STARTED", &mut tally);
            output.line(&format!("{before_end}shop.CartTest > sums FAILED"), &mut tally);
            assert_eq!((tally.running.len(), output.failed.len()), (1, 1));
        }
    }
}
