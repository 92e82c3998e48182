//! Commits, comparisons and trees.

use serde::Deserialize;

use super::Message;
use crate::model::{self, first_line};

#[derive(Deserialize)]
pub struct Commit {
    pub sha: String,
    commit: Option<Message>,
}

#[derive(Deserialize)]
pub struct Comparison {
    status: Option<String>,
    total_commits: Option<usize>,
    commits: Vec<Commit>,
    files: Option<Vec<File>>,
}

#[derive(Deserialize)]
struct File {
    filename: String,
    status: Option<String>,
    patch: Option<String>,
}

impl Comparison {
    pub fn into_model(self) -> model::Comparison {
        const MAX_LISTED_FILES: usize = 300;
        let commit = |commit: Commit| model::Commit {
            id: commit.sha,
            title: commit.commit.map(|commit| first_line(&commit.message)).unwrap_or_default(),
        };
        let file = |file: File| model::ChangedFile {
            status: match file.status.as_deref() {
                Some("added" | "copied") => 'A',
                Some("removed") => 'D',
                Some("renamed") => 'R',
                _ => 'M',
            },
            path: file.filename,
            named_in_errors: false,
            patch: file.patch,
        };
        let files: Vec<_> = self.files.into_iter().flatten().map(file).collect();
        model::Comparison {
            total_commits: self.total_commits.unwrap_or(self.commits.len()),
            commits: self.commits.into_iter().rev().map(commit).collect(),
            cut_short: files.len() >= MAX_LISTED_FILES,
            files,
            diverged: matches!(self.status.as_deref(), Some("diverged" | "behind")),
        }
    }
}

#[derive(Deserialize)]
pub struct Tree {
    pub tree: Vec<TreeEntry>,
    #[serde(default)]
    pub truncated: bool,
}

#[derive(Deserialize)]
pub struct TreeEntry {
    pub path: String,
    pub mode: String,
}
