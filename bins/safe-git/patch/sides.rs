//! Finds the whole files on each side of a patch, by which its lines are judged.

use std::path::PathBuf;

use curbs::redaction::FileSecrets;

use super::scan::Header;
use crate::job::Job;
use crate::whole_file::{Version, WholeFile};

pub struct Sides<'a> {
    job: &'a Job<'a>,
    /// The commit whose patch is being read, if that is known. `log -L` names no blobs.
    pub commit: Option<String>,
    /// From the `index` line. A file in the working tree has an id there too, but no blob.
    ids: Vec<String>,
    whole: WholeFile,
    /// A word diff parts every value from its name.
    is_word_diff: bool,
    /// The sides have different secrets, or could not be read. It is known only for a word diff.
    pub may_change_secret: bool,
}

impl<'a> Sides<'a> {
    pub fn new(job: &'a Job<'a>) -> Self {
        let is_word_diff = job.request.has(&["--word-diff", "--word-diff-regex"]);
        Self { job, commit: None, ids: Vec::new(), whole: WholeFile::Unread, is_word_diff, may_change_secret: false }
    }

    pub fn start_file(&mut self) {
        self.ids.clear();
        (self.whole, self.may_change_secret) = (WholeFile::Unread, false);
    }

    /// `index 1a2b..3c4d 100644`, or with commas between the parents of a merge.
    pub fn read_header(&mut self, line: &[u8]) {
        let Some(ids) = line.strip_prefix(b"index ").map(String::from_utf8_lossy) else { return };
        let ids = ids.split(' ').next().unwrap_or_default().split([',', '.']);
        let names_file =
            |id: &&str| id.bytes().all(|digit| digit.is_ascii_hexdigit()) && id.contains(|digit| digit != '0');
        self.ids = ids.filter(names_file).map(Into::into).collect();
    }

    /// Takes a line of `file`, whose path is relative to one of `bases`.
    pub fn cover(&mut self, line: &[u8], file: &Header, bases: &[PathBuf]) {
        let job = self.job;
        let read = || match &self.commit {
            _ if !self.ids.is_empty() => self.ids.iter().map(|id| by_id(job, id, file, bases)).collect(),
            Some(commit) => by_commit(job, commit, file),
            None => None,
        };
        if self.is_word_diff && matches!(self.whole, WholeFile::Unread) {
            let differ = |sides: &[FileSecrets]| sides.windows(2).any(|pair| !pair[0].values().eq(pair[1].values()));
            self.may_change_secret = self.whole.learn(read).is_none_or(differ);
        }
        self.whole.cover(line, read);
    }
}

fn by_id(job: &Job, id: &str, file: &Header, bases: &[PathBuf]) -> Option<FileSecrets> {
    let working = bases.iter().rev().map(|base| Version::Working(base.join(&file.path)));
    [Version::Stored(id.into())].into_iter().chain(working).find_map(|version| version.secrets(job))
}

/// The parent has no such file if this commit added it.
fn by_commit(job: &Job, commit: &str, file: &Header) -> Option<Vec<FileSecrets>> {
    let old = Version::at(format!("{commit}^"), file.from.as_ref().unwrap_or(&file.path)).secrets(job);
    Some([Version::at(commit, &file.path).secrets(job)?].into_iter().chain(old).collect())
}
