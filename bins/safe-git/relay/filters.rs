//! The filters for each kind of output: names, files, messages, URLs and patches.

use std::collections::BTreeSet;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use curbs::cli::safe_git::{Form, Verb};
use curbs::git::{path_of, quoted};
use curbs::output::words::some_of;
use curbs::redaction::FileSecrets;
use curbs::{Error, Exit};

use super::Filter;
use crate::job::{Ended, Job};
use crate::patch::{Part, Scanner};
use crate::text::{defused, push_message, visible_text};

const WITHHELD: &[u8] = b"[withheld: secret path]\n";

/// Paths and ids, which git has already quoted.
pub struct Names;

impl Filter for Names {
    fn apply(&mut self, record: &[u8], out: &mut Vec<u8>) -> Result<()> {
        out.extend_from_slice(record);
        Ok(())
    }

    fn changes_nothing(&self) -> bool {
        true
    }
}

/// A file's contents: exact, or with what cannot be seen spelled out.
pub struct Contents(pub Form);

impl Filter for Contents {
    fn apply(&mut self, record: &[u8], out: &mut Vec<u8>) -> Result<()> {
        match self.0 {
            Form::Exact => out.extend_from_slice(record),
            _ => out.extend_from_slice(defused(visible_text(record).into()).as_bytes()),
        }
        Ok(())
    }

    fn is_original(&self) -> bool {
        self.0 == Form::Exact
    }

    fn changes_nothing(&self) -> bool {
        self.0 == Form::Exact
    }
}

/// Text that people wrote into commits, tags and ref names.
#[derive(Default)]
pub struct Messages {
    cleaned: bool,
}

impl Filter for Messages {
    fn apply(&mut self, record: &[u8], out: &mut Vec<u8>) -> Result<()> {
        self.cleaned |= push_message(record, out);
        Ok(())
    }

    fn report_changes(&self, ended: &mut Ended) {
        ended.notices.extend(self.cleaned.then(|| "terminal codes or invisible characters were removed".to_owned()));
    }
}

/// Config, in which the user name of an HTTP URL is often a token.
#[derive(Default)]
pub struct Urls {
    masked: bool,
    messages: Messages,
}

impl Filter for Urls {
    fn apply(&mut self, mut record: &[u8], out: &mut Vec<u8>) -> Result<()> {
        let mut masked = Vec::new();
        while let Some(scheme_end) = memchr::memmem::find(record, b"://") {
            let (before, rest) = record.split_at(scheme_end + 3);
            let word = rest.split(|byte| byte.is_ascii_whitespace() || *byte == b'/').next().unwrap_or_default();
            let user = &word[..memchr::memrchr(b'@', word).unwrap_or(0)];
            let is_secret = !user.is_empty() && (user.contains(&b':') || !before.ends_with(b"ssh://"));
            masked.extend_from_slice(before);
            masked.extend_from_slice(if is_secret { b"[redacted]" } else { user });
            self.masked |= is_secret;
            record = &rest[user.len()..];
        }
        self.messages.apply(&[&masked, record].concat(), out)
    }

    fn report_changes(&self, ended: &mut Ended) {
        ended.notices.extend(self.masked.then(|| "credentials in URLs were replaced by [redacted]".to_owned()));
        self.messages.report_changes(ended);
    }
}

/// Patches, with any messages between them. Secret files keep their headers and lose their hunks.
pub struct Patches<'a> {
    scanner: Scanner<'a>,
    contents: Contents,
    /// `None` when what is not a patch is only names and counts.
    messages: Option<Messages>,
    withheld: BTreeSet<PathBuf>,
    has_graph: bool,
    is_check: bool,
    splits_words: bool,
    /// `--check` has just named a secret file, and will quote its line.
    quote_is_secret: bool,
    /// The last record was a line of a hunk up to a NUL in it.
    in_line: bool,
    saw_patch: bool,
}

impl<'a> Patches<'a> {
    pub fn new(job: &'a Job<'a>, bases: &[PathBuf]) -> Self {
        let request = job.request;
        let only_names = request.form() == Form::Exact
            && matches!(request.verb(), Verb::Diff | Verb::DiffFiles | Verb::DiffIndex | Verb::StashShow);
        Self {
            scanner: Scanner::new(job, bases),
            contents: Contents(request.form()),
            messages: (!only_names).then(Messages::default),
            withheld: BTreeSet::new(),
            has_graph: request.has(&["--graph"]),
            is_check: request.has(&["--check"]),
            splits_words: request.has(&["--word-diff-regex"]),
            quote_is_secret: false,
            in_line: false,
            saw_patch: false,
        }
    }

    /// `--check` prints `PATH:LINE: PROBLEM`, and then the line.
    fn is_secret_quote(&mut self, line: &[u8]) -> bool {
        let is_secret = self.quote_is_secret && line.starts_with(b"+");
        let mut paths = memchr::memchr_iter(b':', line).map(|colon| path_of(&line[..colon]));
        let secret = paths.find(|path| !is_secret && self.scanner.secrets.contains(path));
        self.quote_is_secret = secret.is_some();
        self.withheld.extend(secret.map(PathBuf::from));
        is_secret
    }
}

impl Filter for Patches<'_> {
    fn apply(&mut self, record: &[u8], out: &mut Vec<u8>) -> Result<()> {
        let mut line = record.strip_suffix(b"\n").unwrap_or(record);
        if self.has_graph {
            line = &line[line.iter().take_while(|byte| b" |/\\_*".contains(byte)).count()..];
        }
        if self.is_check && self.is_secret_quote(line) {
            return Ok(());
        } else if self.is_check && line.starts_with(b"+") {
            FileSecrets::presume_in(line);
        }
        let part = if self.in_line && !line.starts_with(b"diff --") { Part::Context } else { self.scanner.read(line) };
        self.in_line = part.is_contents() && record.ends_with(b"\0");
        self.saw_patch |= part == Part::FileStart;
        let file = &self.scanner.file;
        if part.is_contents() && file.withheld {
            ensure!(
                self.scanner.has_marks(),
                Error::refused(format!(
                    "stopped at {}, a secret path that this layout cannot withhold",
                    quoted(&file.path)
                ))
                .hint("leave out --graph and --word-diff, or exclude it with the pathspec ':!PATH'")
            );
            if part == Part::HunkStart && !out.ends_with(WITHHELD) {
                out.extend_from_slice(WITHHELD);
            }
            self.withheld.insert(file.path.clone());
            return Ok(());
        }
        ensure!(
            !(self.splits_words && self.scanner.sides.may_change_secret),
            Error::refused(format!(
                "stopped at {}, where this layout could show a secret in pieces",
                quoted(&file.path)
            ))
            .hint("leave out --word-diff-regex")
        );
        // Without marks, a message cannot be told from the patch before it.
        let is_message = part == Part::Other || !self.scanner.has_marks();
        match &mut self.messages {
            Some(messages) if is_message => messages.apply(record, out),
            _ => self.contents.apply(record, out),
        }
    }

    fn report_changes(&self, ended: &mut Ended) {
        self.messages.iter().for_each(|messages| messages.report_changes(ended));
        if !self.withheld.is_empty() {
            ended
                .notices
                .push(format!("withheld as secret paths: {}", some_of(self.withheld.iter().map(|path| quoted(path)))));
            if self.is_original() {
                ended.exit = Exit::Refused;
            }
        }
    }

    fn is_original(&self) -> bool {
        self.saw_patch && self.contents.0 == Form::Exact
    }

    fn has_patches(&self) -> bool {
        self.scanner.has_marks()
    }
}
