//! `bun test`, through its JUnit report.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::path::Path;
use std::sync::LazyLock;

use anyhow::Result;
use curbs::failures::junit::{self, Case, Outcome};
use curbs::failures::{Ends, Failure, Frame};
use curbs::job::Logged;
use curbs::policy::tests::TestRunner;
use curbs::tasks::package;
use regex::Regex;

use super::{Definition, Language, Picks, javascript, monorepo, read};
use crate::job::{Reader, TestJob};
use crate::selection::TestId;
use crate::tally::Tally;

pub const DEFINITION: Definition = Definition {
    language: Language::JavaScript,
    detect,
    picks: Some(Picks::PackagesAsFolders(monorepo::locate_package)),
    run,
};

/// bun leaves the tests beside a `.only` out of its report, so only the source tells.
static FOCUSED: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?m)(?:^|[{;])[ \t]*(?:test|it|describe)(?:\.\w+)?\.only[.(]").expect("the pattern is valid")
});

fn detect(dir: &Path) -> bool {
    let is_buns = || ["bun.lock", "bun.lockb", "bunfig.toml"].iter().any(|name| dir.join(name).exists());
    if package::script(dir, "test").is_some() { javascript::uses(dir, TestRunner::Bun) } else { is_buns() }
}

fn run(job: &mut TestJob<'_, '_>) -> Result<()> {
    let (report, selection) = (job.write_scratch("junit.xml", "")?, job.selection);
    let coverage = job
        .coverage_dir()
        .map(|dir| ["--coverage".into(), "--coverage-reporter=lcov".into(), format!("--coverage-dir={dir}")]);
    let spawn = javascript::command(job, "bun")?
        .args(["test"])
        .args(selection.paths().iter().filter(|path| *path != "./."))
        .args(javascript::script_arguments(job)?)
        .args(["--reporter=junit", &format!("--reporter-outfile={report}")])
        .args(selection.fail_fast.then_some("--bail=1"))
        .args(selection.update_snapshots.then_some("--update-snapshots"))
        .args(coverage.into_iter().flatten())
        .args(javascript::name_pattern(selection).map(|pattern| format!("--test-name-pattern={pattern}")));
    let mut output = Output::default();
    let finish = job.run(spawn, &mut output)?;
    let found_nothing = ["matched 0 tests", "No tests found", "did not match any test files", "0 test files matching"];
    if output.failed.is_empty() && found_nothing.iter().any(|words| finish.tail.contains(words)) {
        return Ok(());
    }
    let mut files = BTreeSet::new();
    let read_whole = junit::read(File::open(&report)?, |case| {
        files.extend(case.file.clone());
        record(&case, &mut output.failed, selection.picks(), &mut job.tally);
    });
    if read_whole.is_err() {
        // bun writes its report last, so after a crash or a hang its text is all that there is.
        job.tally.running.extend(output.file.filter(|_| !selection.fail_fast || output.failed.is_empty()));
        for ((file, name), text) in output.failed {
            job.tally.fail(TestId::at(Some(&file), Some(&name)), Failure::parse(name, &text));
        }
    }
    for file in files.iter().filter(|file| FOCUSED.is_match(&read(&job.job.dir.join(file)))) {
        job.tally.problem(format!("{file}: a forgotten .only skips the other tests"));
    }
    job.tally.cut_short |= selection.fail_fast && !job.tally.failures.is_empty();
    job.conclude("bun test", &finish, read_whole.is_ok() || job.tally.cut_short);
    Ok(())
}

fn record(case: &Case, said: &mut BTreeMap<(String, String), String>, is_picking: bool, tally: &mut Tally) {
    // The outermost suite is the file.
    let name = case.suites.iter().skip(1).chain([&case.name]).cloned().collect::<Vec<_>>().join(" > ");
    let file = case.file.clone().or_else(|| case.suites.first().cloned()).unwrap_or_default();
    let id = TestId::at(Some(&file), Some(&name));
    match case.outcome {
        Outcome::Passed => tally.pass(|| id),
        Outcome::Flaky => {
            tally.flaky.push(name);
            tally.pass(|| id);
        }
        // The tests that a filter leaves out are listed as skipped too.
        Outcome::Skipped if is_picking => {}
        Outcome::Skipped => tally.skip(""),
        Outcome::Failed if case.name == "(unhandled error)" => tally.error(Failure::parse(file, &case.text)),
        Outcome::Failed => {
            // An older bun gives the reason in its text only.
            let in_text = said.remove(&(file.clone(), name.clone())).filter(|_| case.text.trim().is_empty());
            let mut failure = Failure::parse(name, in_text.as_ref().unwrap_or(&case.text));
            if failure.frames.is_empty() {
                failure.frames.extend(case.line().map(|line| Frame { file, line }));
            }
            tally.fail(id, failure);
        }
    }
}

#[derive(Default)]
struct Output {
    /// The file whose tests are running.
    file: Option<String>,
    since_last_result: Ends,
    /// What came before each `(fail)` line, by file and test.
    failed: BTreeMap<(String, String), String>,
    done: usize,
}

impl Reader for Output {
    fn line(&mut self, line: &str, _: &mut Tally) -> Logged {
        const MAX_FAILED: usize = 500;
        let is_test_file =
            |file: &&str| file.rsplit_once('.').is_some_and(|(_, end)| Language::JavaScript.has_extension(end));
        let is_source = line.split_once(" | ").is_some_and(|(number, _)| number.trim().parse::<u32>().is_ok());
        if let Some(file) = line.trim_start_matches("::group::").strip_suffix(':').filter(is_test_file) {
            (self.file, self.since_last_result) = (Some(file.to_owned()), Ends::default());
        } else if ["(pass) ", "(fail) ", "(skip) ", "(todo) "].iter().any(|mark| line.starts_with(mark)) {
            let text = std::mem::take(&mut self.since_last_result).text();
            self.done += 1;
            if let Some(test) = line.strip_prefix("(fail) ").filter(|_| self.failed.len() < MAX_FAILED) {
                let name =
                    test.rsplit_once(" [").filter(|(_, time)| time.ends_with("s]")).map_or(test, |(name, _)| name);
                self.failed.insert((self.file.clone().unwrap_or_default(), name.to_owned()), text);
            }
        } else if !is_source && line.trim() != "^" {
            self.since_last_result.push_line(line);
        }
        Logged::AsItIs
    }

    fn uncounted(&self) -> usize {
        self.done
    }
}
