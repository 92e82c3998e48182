//! Judges a fragment by the file that it comes from.
//!
//! A line of a private key, or the `value:` below a secret's `name:`, gives nothing away by itself. When
//! such a line comes by, its whole file is read, and redaction learns the secrets in it.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use curbs::files;
use curbs::git::stdout_of;
use curbs::redaction::FileSecrets;

use crate::job::Job;

const MAX_FILE: u64 = 16 << 20;

/// One version of a file.
#[derive(Clone, PartialEq)]
pub enum Version {
    /// A name for a blob: its id, or `REVISION:PATH`.
    Stored(OsString),
    /// A path from the top of the working tree.
    Working(PathBuf),
}

impl Version {
    pub fn at(revision: impl Into<OsString>, path: &Path) -> Self {
        Self::Stored([revision.into(), ":".into(), path.into()].into_iter().collect())
    }

    /// `None` if it cannot be read.
    pub fn secrets(&self, job: &Job) -> Option<FileSecrets> {
        let bytes = match self {
            Self::Stored(name) => stdout_of(job.repo.git(["cat-file", "blob"]).args([name]).capture().ok()?).ok()?,
            Self::Working(path) => {
                let whole = job.repo.root().join(files::without_dots(path));
                let is_inside = path.is_relative() && !job.is_behind_link(path) && !whole.is_symlink();
                is_inside.then(|| files::read_bytes(&whole, MAX_FILE).ok())???
            }
        };
        Some(FileSecrets::of(bytes))
    }
}

/// The file whose lines are being shown. It is read at most once.
#[derive(Default)]
pub enum WholeFile {
    #[default]
    Unread,
    Read(Vec<FileSecrets>),
    Unreadable,
}

impl WholeFile {
    /// Makes sure that `line` will be redacted if its file makes it a secret. `read` gives the file's versions.
    pub fn cover(&mut self, line: &[u8], read: impl FnOnce() -> Option<Vec<FileSecrets>>) {
        if !matches!(self, Self::Read(_)) && FileSecrets::could_matter_to(line) && self.learn(read).is_none() {
            FileSecrets::presume_in(line);
        }
    }

    /// Reads the file now, and has its secrets redacted. Gives `None` if it cannot be read.
    pub fn learn(&mut self, read: impl FnOnce() -> Option<Vec<FileSecrets>>) -> Option<&[FileSecrets]> {
        if matches!(self, Self::Unread) {
            let versions = read();
            versions.iter().flatten().for_each(FileSecrets::learn);
            *self = versions.map_or(Self::Unreadable, Self::Read);
        }
        match self {
            Self::Read(versions) => Some(versions),
            _ => None,
        }
    }
}
