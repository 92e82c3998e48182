//! What a runner works with: a job that starts its programs, the selection, and the tally to fill in.

use std::ops::{Deref, DerefMut};
use std::os::unix::process::ExitStatusExt;
use std::path::Path;

use anyhow::Result;
use curbs::job::{Finish, Follower, Job, Logged, describe, reason};
use curbs::process::Spawn;
use curbs::tasks::Step;

use crate::call::Call;
use crate::runners::path_with_packages;
use crate::selection::Selection;
use crate::tally::Tally;

/// One run of one suite.
pub struct TestJob<'a, 'session> {
    pub job: Job<'a, 'session>,
    pub selection: &'a Selection,
    /// How the project's own task calls the runner. It is empty if there is no such task.
    pub call: &'a Call,
    pub tally: Tally,
    /// How many faults the tally had when the last program started.
    earlier_faults: usize,
}

/// Reads a runner's output into the tally.
pub trait Reader {
    fn line(&mut self, line: &str, tally: &mut Tally) -> Logged;

    /// Called after each piece of output, and now and then during silence.
    fn poll(&mut self, _: &mut Tally) {}

    /// Tests that have ended but are not in the tally yet, for the progress line.
    fn uncounted(&self) -> usize {
        0
    }
}

/// Reads nothing into the output.
pub struct JustLog;

impl Reader for JustLog {
    fn line(&mut self, _: &str, _: &mut Tally) -> Logged {
        Logged::AsItIs
    }
}

impl<'a, 'session> TestJob<'a, 'session> {
    pub fn new(job: Job<'a, 'session>, selection: &'a Selection, call: &'a Call) -> Self {
        let mut tally = Tally::new(job.policy().project().root(), job.dir);
        tally.printed = selection.show_output.then(Vec::new);
        Self { job, selection, call, tally, earlier_faults: 0 }
    }

    /// A program to run in the suite's folder, with the variables that the task gives the runner.
    pub fn command(&self, program: &Path) -> Result<Spawn> {
        Ok(with_variables(self.job.command(program)?, &self.call.variables))
    }

    /// Runs one of the task's other commands, which counts as a check.
    pub fn run_step(&mut self, step: &Step) -> Result<()> {
        let mut job = Job { dir: &step.dir, scratch: self.job.scratch, session: &mut *self.job.session };
        let spawn = job.command(Path::new("/bin/sh"))?.env("PATH", path_with_packages(&step.dir)?);
        let spawn = with_variables(spawn, &step.variables).args(["-c", &step.text]);
        let finish = job.run(spawn, &mut Counting { reader: &mut JustLog, tally: &mut self.tally })?;
        if let Some(status) = finish.status.filter(|status| !status.success()) {
            self.tally.failed_check(reason(format!("`{}` {}", step.text, describe(status)), &finish.tail));
        }
        Ok(())
    }

    /// Where the runner is to write its coverage, if that was asked for. Every lcov file there is read.
    pub fn coverage_dir(&self) -> Option<String> {
        self.selection.coverage.then(|| self.scratch.join("coverage").display().to_string())
    }

    /// One of the task's arguments, with a glob expanded as its shell would.
    pub fn expand_glob(&self, word: &str) -> Result<Vec<String>> {
        if !word.contains('*') || self.call.text.split_whitespace().all(|unquoted| unquoted != word) {
            return Ok(vec![word.to_owned()]);
        }
        let found = self.command(Path::new("/bin/sh"))?.args(["-c", r#"printf '%s\0' $0"#, word]).capture()?.stdout;
        Ok(String::from_utf8_lossy(&found).split_terminator('\0').map(String::from).collect())
    }

    /// Runs a program, giving each line of its output to `reader` and to the log.
    pub fn run(&mut self, spawn: Spawn, reader: &mut dyn Reader) -> Result<Finish> {
        self.earlier_faults = self.tally.faults();
        self.job.run(spawn, &mut Counting { reader, tally: &mut self.tally })
    }

    /// Holds the last program's status against its report. Whatever the report does not explain, the log must.
    pub fn conclude(&mut self, runner: &str, finish: &Finish, report_is_whole: bool) {
        let Some(status) = finish.status else { return };
        let is_explained = self.tally.faults() > self.earlier_faults;
        let ended = format!("{runner} {}", describe(status));
        if !report_is_whole || status.signal().is_some() {
            if self.tally.errors.is_empty() {
                self.tally.problem(format!("{ended} before its report was complete"));
                // The name of the test that was running says more than a calm log.
                if self.tally.running.is_empty() || finish.mentions_crash() {
                    self.tally.error(reason("its last words", &finish.tail));
                }
            }
        } else if status.success() || is_explained {
            // The status and the report agree, or the report is the worse of the two.
        } else if self.tally.passed > 0 {
            self.tally.failed_check(reason(format!("no test failed, but {ended}"), &finish.tail));
        } else {
            self.tally.error(reason(ended, &finish.tail));
        }
    }
}

fn with_variables(spawn: Spawn, variables: &[(String, String)]) -> Spawn {
    variables.iter().fold(spawn, |spawn, (name, value)| spawn.env(name, value))
}

impl<'a, 'session> Deref for TestJob<'a, 'session> {
    type Target = Job<'a, 'session>;

    fn deref(&self) -> &Self::Target {
        &self.job
    }
}

impl DerefMut for TestJob<'_, '_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.job
    }
}

/// A reader together with its tally, which also gives the progress line.
struct Counting<'a> {
    reader: &'a mut dyn Reader,
    tally: &'a mut Tally,
}

impl Follower for Counting<'_> {
    fn line(&mut self, line: &str) -> Logged {
        self.reader.line(line, self.tally)
    }

    fn poll(&mut self) -> String {
        self.reader.poll(self.tally);
        let Tally { passed, skipped, failures, running, .. } = &*self.tally;
        let done = passed + skipped + failures.len() + self.reader.uncounted();
        format!("{done} done, {} failed  {}", failures.len(), running.last().map_or("", |name| name))
    }
}
