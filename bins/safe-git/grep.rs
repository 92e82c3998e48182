//! `grep`, less what it finds in secret files or behind symbolic links.
//!
//! Git is told to colour file names and nothing else, which marks where each name ends.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use curbs::cli::safe_git::Form;
use curbs::files::without_dots;
use curbs::git::{path_of, quoted};
use curbs::output::words::{rerun_without_budget, some_of};
use curbs::redaction::MASK;
use curbs::{Error, Exit};

use crate::fair_matches::FairMatches;
use crate::job::{Ended, Job};
use crate::patch::Secrets;
use crate::pathspecs;
use crate::relay::{Contents, Filter, Relay};
use crate::revisions::{Folders, Revisions};
use crate::text::unquote;
use crate::whole_file::{Version, WholeFile};

const NAME_START: &[u8] = b"\x1b[35m";
const NAME_END: &[u8] = b"\x1b[m";
/// Room kept for the words of a notice, besides its command.
const NOTICE_ROOM: usize = 100;
const CONTEXT_FLAGS: [&str; 5] = ["-A", "-B", "-C", "-p", "-W"];
const BINARY: &[u8] = b"Binary file ";

pub fn run(job: &Job) -> Result<Exit> {
    let (request, operands, pattern) = (job.request, job.request.operands(), job.request.search());
    ensure!(pattern.is_some() || request.has(&["-e"]), Error::usage("grep needs a pattern"));
    let mut found = Revisions::check(job, &operands, Folders::Opened)?;
    let revisions = &operands[..found.kinds.len()];
    let from_top = request.has(&["--full-name"]) || job.repo.config().is_true("grep.fullName");
    let base = if from_top { PathBuf::new() } else { job.repo.prefix().to_owned() };
    found.bases.extend(found.bases.iter().map(|folder| folder.join(&base)).chain([base.clone()]).collect::<Vec<_>>());

    let lists_files = request.has(&["-l", "-L", "--count"]);
    let is_quiet = request.has(&["--quiet"]);
    let git = job.git(&["--color=always"]).args(request.without(&["-h", "--quiet"]).flag_args());
    let git = git.args(is_quiet.then_some("-l").filter(|_| !lists_files));
    // Git stops reading flags at its first operand.
    let git = git.args(pattern.into_iter().flat_map(|pattern| [OsStr::new("-e"), pattern])).args(&operands);
    let git = git.args(request.paths.iter().flat_map(|paths| ["--".into()].into_iter().chain(paths.clone())));

    let has_budget = request.form() == Form::Text && !request.output.json && job.budget() < usize::MAX;
    let room = job.budget().saturating_sub(NOTICE_ROOM + rerun_without_budget().len());
    let mut filter = Matches {
        job,
        secrets: Secrets::new(job, &found.bases),
        revisions,
        base,
        reads_worktree: revisions.is_empty() && !request.has(&["--cached"]),
        hides_names: request.has(&["-h"]) && !request.has(&["-H", "-l", "-L"]),
        is_quiet,
        line: Vec::new(),
        file: Vec::new(),
        version: None,
        whole: WholeFile::Unread,
        shows_pieces: request.has(&["--only-matching"]) && !lists_files,
        shows_lines: !lists_files,
        masked_piece: false,
        is_withheld: true,
        withheld: BTreeSet::new(),
        any_shown: false,
        fair: has_budget.then(|| FairMatches::new(room)),
        has_context: request.has(&CONTEXT_FLAGS),
        next_joins: false,
        left_out: None,
    };
    let mut relayed = Relay::new(request).run(git, &mut filter)?;
    pathspecs::explain(job, !filter.any_shown && filter.withheld.is_empty(), &mut relayed.ended)?;
    relayed.if_empty("no matches").finish_in(job)
}

struct Matches<'a> {
    job: &'a Job<'a>,
    secrets: Secrets<'a>,
    revisions: &'a [&'a OsStr],
    /// The folder that names are relative to.
    base: PathBuf,
    reads_worktree: bool,
    hides_names: bool,
    is_quiet: bool,
    /// The start of a line that has a NUL in it.
    line: Vec<u8>,
    /// The file that lines are coming from, as git printed it.
    file: Vec<u8>,
    version: Option<Version>,
    whole: WholeFile,
    shows_lines: bool,
    /// `-o` prints only what matched, which may be a piece of a secret.
    shows_pieces: bool,
    masked_piece: bool,
    is_withheld: bool,
    withheld: BTreeSet<PathBuf>,
    any_shown: bool,
    /// `None` when lines are passed on as they come.
    fair: Option<FairMatches>,
    has_context: bool,
    /// The next line belongs with the last one.
    next_joins: bool,
    left_out: Option<String>,
}

impl Matches<'_> {
    fn enter(&mut self, printed: &[u8]) {
        if printed == self.file {
            return;
        }
        let read = |name: &[u8]| if self.job.request.has(&["-z"]) { path_of(name).to_owned() } else { unquote(name) };
        // `REV:` stands before the path, and outside any quotes around it.
        let after = |revision: &&OsStr| printed.strip_prefix(revision.as_encoded_bytes())?.strip_prefix(b":");
        let mut paths: Vec<_> = self.revisions.iter().filter_map(after).map(read).collect();
        paths.extend(paths.is_empty().then(|| read(printed)));
        let from_top = without_dots(&self.base.join(&paths[0]));
        let is_linked = self.reads_worktree && self.job.is_behind_link(&from_top);
        if let Some(fair) = &mut self.fair {
            fair.start_file(from_top.clone());
        }
        self.is_withheld = is_linked || paths.iter().any(|path| self.secrets.contains(path));
        self.version = Some(match self.revisions.iter().find(|revision| after(revision).is_some()) {
            // `REV:FOLDER` names a tree, and paths start from there.
            Some(tree) if tree.as_encoded_bytes().contains(&b':') && !tree.as_encoded_bytes().ends_with(b":") => {
                Version::Stored(Path::new(tree).join(&from_top).into())
            }
            Some(revision) => Version::at(revision, &from_top),
            None if self.reads_worktree => Version::Working(from_top),
            None => Version::at(":0", &from_top),
        });
        self.whole = WholeFile::Unread;
        self.withheld.extend(self.is_withheld.then(|| paths.swap_remove(0)));
        self.file = printed.to_vec();
    }

    /// Judges a line of output by its file. The file's own text is within its last `length` bytes.
    fn judge(&mut self, line: &mut Vec<u8>, length: usize) {
        let read = || Some(vec![self.version.as_ref()?.secrets(self.job)?]);
        let text = without_numbers(&line[line.len() - length..]);
        let (start, text) = (line.len() - text.len(), text.strip_suffix(b"\n").unwrap_or(text));
        if !self.shows_pieces {
            self.whole.cover(text, read);
        } else if !text.is_empty() && self.whole.learn(read).is_none_or(|file| file[0].overlap(text)) {
            line.splice(start..start + text.len(), MASK.bytes());
            self.masked_piece = true;
        }
    }
}

/// A line less the line number and the column that git may put first.
fn without_numbers(mut line: &[u8]) -> &[u8] {
    for _ in 0..2 {
        let digits = line.iter().take_while(|byte| byte.is_ascii_digit()).count();
        if digits > 0 && line.get(digits).is_some_and(|byte| b":-=\0".contains(byte)) {
            line = &line[digits + 1..];
        }
    }
    line
}

impl Filter for Matches<'_> {
    fn apply(&mut self, record: &[u8], out: &mut Vec<u8>) -> Result<()> {
        self.line.extend_from_slice(record);
        let request = self.job.request;
        // With -z a name may hold a newline, and only a list of names ends its records in NUL.
        let in_name = self.line.starts_with(NAME_START) && memchr::memmem::find(&self.line, NAME_END).is_none();
        if in_name
            || record.ends_with(b"\0") && !(request.has(&["-l", "-L"]) || self.is_quiet && !request.has(&["--count"]))
        {
            return Ok(());
        }
        let line = std::mem::take(&mut self.line);
        let (lead, named) = line.split_at(if line.starts_with(BINARY) { BINARY.len() } else { 0 });
        let name =
            named.strip_prefix(NAME_START).and_then(|rest| Some(rest.split_at(memchr::memmem::find(rest, NAME_END)?)));
        let is_heading = name.is_some_and(|(_, rest)| rest[NAME_END.len()..] == *b"\n") && lead.is_empty();
        let is_separator = line == b"--\n" || line == b"\n";
        let text_length = name.map_or(line.len(), |(_, rest)| rest.len().saturating_sub(NAME_END.len() + 1));
        let mut shown = match name {
            Some((name, rest)) => {
                self.enter(name);
                let rest = &rest[NAME_END.len()..];
                if self.hides_names && lead.is_empty() {
                    rest.get(1..).unwrap_or_default().to_vec()
                } else {
                    [lead, name, rest].concat()
                }
            }
            // A separator, or a line under a heading.
            None => line,
        };
        self.any_shown |= !self.is_withheld;
        if self.is_withheld || self.is_quiet {
            return Ok(());
        }
        if self.shows_lines {
            self.judge(&mut shown, text_length);
        }
        let start = out.len();
        Contents(request.form().max(Form::Text)).apply(&shown, out)?;
        if let Some(fair) = &mut self.fair {
            fair.push(&out.split_off(start), self.next_joins || is_separator);
            self.next_joins = is_heading || self.has_context && !is_separator;
        }
        Ok(())
    }

    fn finish(&mut self, out: &mut Vec<u8>) {
        self.left_out = self.fair.take().and_then(|fair| fair.finish(out));
    }

    fn report_changes(&self, ended: &mut Ended) {
        if let Some(how_much) = &self.left_out {
            ended.notices.push(format!("{how_much} not shown: {}", rerun_without_budget()));
            ended.is_cut = true;
        }
        ended
            .notices
            .extend(self.masked_piece.then(|| format!("matches that may be part of a secret were replaced by {MASK}")));
        if !self.withheld.is_empty() {
            let names = some_of(self.withheld.iter().map(|path| quoted(path)));
            ended.notices.push(format!("withheld as secret paths, or behind links: {names}"));
            if !self.any_shown {
                ended.exit = Exit::Refused;
            }
        }
    }
}
