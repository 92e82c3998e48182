//! Reads commits, with any patches, from a `git log` or `git show` in our own format.

use anyhow::Result;
use curbs::lines::Lines;
use curbs::output::words::count;
use curbs::process::Spawn;
use serde::Serialize;

use crate::job::{self, Ended, Job};
use crate::patch::{Collector, FileDiff, Section};

const SEPARATORS: usize = 11;

#[derive(Clone, Debug, Default, Serialize)]
pub struct Commit {
    pub id: String,
    pub short_id: String,
    /// Their short ids.
    pub parents: Vec<String>,
    pub date: String,
    pub author: String,
    pub email: String,
    /// The refs that point at it.
    pub refs: String,
    pub subject: String,
    /// The rest of the message, then any notes.
    pub body: String,
    /// Git's lines for `--stat` and the like.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub summary: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub files: Vec<FileDiff>,
}

/// How much of a commit is shown.
#[derive(Clone, Copy, Default)]
pub struct Detail {
    pub body: bool,
    pub refs: bool,
}

impl Commit {
    fn parse(record: &[u8]) -> Self {
        let text = String::from_utf8_lossy(record);
        let mut fields = text.split('\0').skip(1).map(|field| field.trim_end().to_owned());
        let mut next = || fields.next().unwrap_or_default();
        let mut commit = Self {
            id: next(),
            short_id: next(),
            parents: next().split_whitespace().map(Into::into).collect(),
            date: next(),
            author: next(),
            email: next(),
            refs: next(),
            subject: next(),
            body: next(),
            ..Self::default()
        };
        let notes = next();
        if !notes.is_empty() {
            commit.body = format!("{}\nNotes:\n{notes}", commit.body).trim_start().to_owned();
        }
        commit
    }

    /// `1a2b3c4d 2026-06-04 Author: subject`
    pub fn line(&self, detail: Detail) -> String {
        let mut line = format!("{} {} {}: {}", self.short_id, self.date, self.author, self.subject);
        if self.parents.len() > 1 {
            line += &format!(" [merge of {}]", self.parents.join(" "));
        }
        if detail.refs && !self.refs.is_empty() {
            line += &format!(" ({})", self.refs);
        }
        if !detail.body && !self.body.is_empty() {
            line += &format!(" [+{}]", count(self.body.lines().count(), "line"));
        }
        line
    }

    /// The body is indented, so that it cannot pass for another commit or a patch.
    pub fn section(&self, detail: Detail) -> Section<'_> {
        let body = self.body.lines().filter(|_| detail.body);
        let body = body.map(|line| if line.is_empty() { String::new() } else { format!("  {line}") });
        Section {
            lead: [self.line(detail)].into_iter().chain(body).chain(self.summary.clone()).collect(),
            files: &self.files,
        }
    }

    pub fn is_partial(&self) -> bool {
        self.files.iter().any(|file| file.hunks_left_out > 0)
    }
}

/// Git's flags for our format. No message can hold a NUL and no line of a patch starts with one, so it cannot be forged.
///
/// To name a commit's refs, git reads every ref and the object that it points at. So it is asked only if they are shown.
pub fn format(job: &Job, detail: Detail) -> [String; 3] {
    let refs = if detail.refs || job.request.output.json { "%D" } else { "" };
    let format = format!("--format=%x00%H%x00%h%x00%p%x00%ad%x00%aN%x00%aE%x00{refs}%x00%s%x00%b%x00%N%x00");
    [format, "--date=short".into(), "--abbrev=8".into()]
}

/// Runs a git that was given [`format()`]. It is stopped once the commits' `size` is over the budget.
pub fn read(job: &Job, git: Spawn, size: impl Fn(&Commit) -> usize) -> Result<(Vec<Commit>, Ended)> {
    read_with(job, Collector::new(job, &[]), git, size)
}

pub fn read_with(
    job: &Job,
    patches: Collector,
    git: Spawn,
    size: impl Fn(&Commit) -> usize,
) -> Result<(Vec<Commit>, Ended)> {
    let mut reader = Reader { commits: Vec::new(), patches, record: Vec::new(), separators: 0 };
    // A clipped line could lose the separators that end a commit.
    let (mut lines, budget) = (Lines::new(usize::MAX), job.budget());
    let (mut measured, mut total) = (0, 0);
    let ended = job::stream(git, |chunk| {
        lines.feed(chunk, |line| reader.read(line));
        // The last commit may still be getting its patch.
        while measured + 1 < reader.commits.len() {
            total += size(&reader.commits[measured]);
            measured += 1;
        }
        Ok(total <= budget)
    })?;
    if !ended.stopped {
        lines.finish(|line| reader.read(line));
        reader.close_commit();
    }
    Ok((reader.commits, ended))
}

struct Reader<'a> {
    commits: Vec<Commit>,
    patches: Collector<'a>,
    /// The fields of a commit, while more of them are due.
    record: Vec<u8>,
    separators: usize,
}

impl Reader<'_> {
    fn read(&mut self, line: &[u8]) {
        if self.record.is_empty() && !line.starts_with(b"\0") {
            return self.patches.read(line);
        }
        self.record.extend_from_slice(line);
        self.record.push(b'\n');
        self.separators += memchr::memchr_iter(0, line).count();
        if self.separators >= SEPARATORS {
            self.close_commit();
            let commit = Commit::parse(&std::mem::take(&mut self.record));
            self.patches.enter_commit(&commit.id);
            self.commits.push(commit);
            self.separators = 0;
        }
    }

    fn close_commit(&mut self) {
        let (summary, files) = self.patches.take();
        if let Some(commit) = self.commits.last_mut() {
            (commit.summary, commit.files) = (summary, files);
        }
    }
}
