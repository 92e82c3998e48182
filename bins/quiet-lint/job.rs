//! Runs one checker or task, gathers its findings, and holds its exit status against them.

use std::path::{Path, PathBuf};

use anyhow::Result;
use curbs::cli::quiet_lint::Options;
use curbs::job::{Finish, Follower, Job, Logged, describe, reason};
use curbs::process::Spawn;
use curbs::tasks::search::in_folder;
use serde::de::DeserializeOwned;

use crate::checkers::{Definition, Reach};
use crate::collector::{Collector, Scope};
use crate::files::Files;
use crate::finding::Finding;
use crate::outcome::Outcome;
use crate::plan::Plan;
use crate::text;

/// The largest report that is read.
const MAX_REPORT: u64 = 256 << 20;
/// A checker is given at most this many files at once.
pub const MAX_ARGUMENTS: usize = 1_000;

pub struct CheckJob<'a, 'session> {
    pub job: Job<'a, 'session>,
    pub plan: &'a Plan,
    pub options: &'a Options,
    pub outcome: Outcome,
    /// Whether the project has no config for this checker, which runs because it comes with the toolchain.
    pub is_assumed: bool,
    pub reach: Reach,
    /// Whether only the selected files are of interest. They are not when the checker's config is among them.
    pub is_narrowed: bool,
    /// Whether the program may give its paths from a folder that we do not know.
    pub paths_are_uncertain: bool,
}

/// Turns the lines of a program's output into findings.
pub trait Reader {
    fn line(&mut self, line: &str, found: &mut Vec<Finding>) -> Logged;

    /// Called at the end of the output.
    fn end(&mut self, _found: &mut Vec<Finding>) {}
}

impl<'a> CheckJob<'a, '_> {
    pub fn files(&self) -> &'a Files {
        &self.plan.files
    }

    /// The job's folder, from the project's root.
    pub fn folder(&self) -> &'a Path {
        self.job.dir.strip_prefix(&self.files().root).unwrap_or(Path::new(""))
    }

    /// For when the checker that runs is not the one that was planned.
    pub fn rename(&mut self, name: &str) {
        self.outcome.label = format!("{name}{}", in_folder(self.folder()));
    }

    /// A program with its colours off.
    pub fn command(&self, program: &Path) -> Result<Spawn> {
        Ok(self.job.command(program)?.env("NO_COLOR", "1").env("npm_config_update_notifier", "false"))
    }

    /// The selected files that a checker reads, as arguments. None of them can be taken for a flag.
    pub fn own_files(&self, checker: &Definition) -> Vec<PathBuf> {
        let candidates: Vec<&Path> = match &self.plan.selection.files {
            Some(selected) if self.is_narrowed => selected.iter().map(PathBuf::as_path).collect(),
            _ => self.files().under(self.folder()).collect(),
        };
        self.as_arguments(candidates.into_iter().filter(|path| checker.reads(self.files(), path)))
    }

    pub fn as_arguments<'p>(&self, paths: impl Iterator<Item = &'p Path>) -> Vec<PathBuf> {
        let present = paths.filter(|path| self.files().is_plain(path));
        present.filter_map(|path| Some(Path::new(".").join(path.strip_prefix(self.folder()).ok()?))).collect()
    }

    /// What to give a checker that can find its own files: the selected ones or else its folder.
    pub fn targets(&self, checker: &Definition) -> Vec<PathBuf> {
        let files = if self.is_narrowed { self.own_files(checker) } else { Vec::new() };
        if (1..=MAX_ARGUMENTS).contains(&files.len()) { files } else { vec![".".into()] }
    }

    /// Runs a program, and adds what `reader` finds in its output.
    pub fn run(&mut self, spawn: Spawn, reader: &mut dyn Reader) -> Result<Finish> {
        let collector = Collector { scope: self.scope(), outcome: &mut self.outcome };
        let mut following = Following { reader, collector, found: Vec::new() };
        let finish = self.job.run(spawn, &mut following)?;
        following.reader.end(&mut following.found);
        following.collect();
        Ok(finish)
    }

    /// Runs a program whose output is text in one of the usual forms.
    pub fn run_for_text(&mut self, spawn: Spawn) -> Result<Finish> {
        self.run(spawn, &mut text::Reader::new(self.files(), self.job.dir))
    }

    /// Runs a program that reports through a file, or only edits.
    pub fn run_for_log(&mut self, spawn: Spawn) -> Result<Finish> {
        self.run(spawn, &mut JustLog)
    }

    /// Where a checker is to write its report.
    pub fn report_path(&self) -> String {
        self.job.scratch.join("report.json").display().to_string()
    }

    /// That report, or `None` if it is missing or damaged.
    pub fn read_report<T: DeserializeOwned>(&self) -> Result<Option<T>> {
        let bytes = curbs::files::read_bytes(Path::new(&self.report_path()), MAX_REPORT)?;
        Ok(bytes.and_then(|bytes| serde_json::from_slice(&bytes).ok()))
    }

    /// Adds the findings of a report, and writes them to the log.
    pub fn add(&mut self, findings: impl IntoIterator<Item = Finding>) {
        let mut collector = Collector { scope: self.scope(), outcome: &mut self.outcome };
        for finding in findings {
            finding.text().lines().for_each(|line| self.job.session.log.line(line));
            collector.add(finding);
        }
    }

    fn scope(&self) -> Scope<'a> {
        let Self { plan, reach, is_narrowed, paths_are_uncertain, .. } = *self;
        Scope { dir: self.job.dir, plan, reach, is_narrowed, paths_are_uncertain }
    }

    /// Forgets a run, so that the checker can be called in another way.
    pub fn start_again(&mut self) {
        self.outcome = Outcome::new(self.outcome.label.clone());
    }

    /// Holds a checker's status against its report. `found_codes` are those with which it says that it found something.
    pub fn conclude(&mut self, finish: &Finish, found_codes: &[i32], report_is_whole: bool) {
        let Some(status) = finish.status else { return self.stopped() };
        let has_findings =
            self.outcome.counts.total() + self.outcome.elsewhere.total() > 0 || self.outcome.blames_our_records;
        let says_found = status.code().is_some_and(|code| found_codes.contains(&code));
        if says_found && has_findings && report_is_whole {
            self.outcome.fail_if_selected();
        } else if !status.success() {
            self.no_result(&describe(status), finish);
        } else if !report_is_whole {
            self.no_result("ended without a report that can be read", finish);
        } else {
            self.outcome.has_failed |= self.outcome.counts.errors > 0;
        }
    }

    pub fn no_result(&mut self, what_happened: &str, finish: &Finish) {
        self.outcome.problem = Some(format!("{} {what_happened}", self.outcome.label));
        self.outcome.last_words = Some(reason(format!("the last words of {}", self.outcome.label), &finish.tail));
    }

    pub fn stopped(&mut self) {
        let why = self.job.session.stopped.as_deref().unwrap_or("was stopped");
        self.outcome.problem = Some(format!("{} {why}", self.outcome.label));
    }
}

struct Following<'a> {
    reader: &'a mut dyn Reader,
    collector: Collector<'a>,
    found: Vec<Finding>,
}

impl Following<'_> {
    fn collect(&mut self) {
        self.found.drain(..).for_each(|finding| self.collector.add(finding));
    }
}

impl Follower for Following<'_> {
    fn line(&mut self, line: &str) -> Logged {
        let logged = self.reader.line(line, &mut self.found);
        self.collect();
        logged
    }

    fn poll(&mut self) -> String {
        format!("{}: {} found", self.collector.outcome.label, self.collector.outcome.counts.total())
    }
}

struct JustLog;

impl Reader for JustLog {
    fn line(&mut self, _: &str, _: &mut Vec<Finding>) -> Logged {
        Logged::AsItIs
    }
}
