//! Describes changed files: how each changed, and by how many lines.

use std::fmt;
use std::path::PathBuf;

use anyhow::Result;
use curbs::git::quoted;
use serde::Serialize;

use crate::undo::node::Node;
use crate::undo::reader::{Change, Reader};

/// With more changes than this, reading them all would take too long.
const MAX_COUNTED: usize = 2000;

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum How {
    Added,
    Deleted,
    Modified,
}

#[derive(Serialize)]
pub struct ChangedFile {
    /// A folder's ends in a slash.
    pub path: String,
    pub change: How,
    /// `None` where lines were not counted.
    pub added: Option<usize>,
    pub removed: Option<usize>,
    /// Such as `binary`, or a change of mode.
    pub remark: Option<String>,
    /// The unified diff, where one was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub diff: Option<String>,
    #[serde(skip)]
    pub source: Change,
}

/// A folder that comes or goes is named only if it is empty.
pub fn describe(reader: &Reader, changes: &[Change]) -> Result<Vec<ChangedFile>> {
    let mut files = Vec::new();
    for (at, change) in changes.iter().enumerate() {
        let Change { path, old, new } = change;
        let sides = || [*old, *new].into_iter().flatten();
        let is_folder = sides().all(Node::is_folder);
        let how = match (old, new) {
            (None, _) => How::Added,
            (_, None) => How::Deleted,
            _ => How::Modified,
        };
        if is_folder && how != How::Modified && changes.get(at + 1).is_some_and(|next| next.path.starts_with(path)) {
            continue;
        }
        let shown: PathBuf = if is_folder { path.join("") } else { path.clone() };
        let mut file = ChangedFile {
            path: quoted(&shown),
            change: how,
            added: None,
            removed: None,
            remark: remark(*old, *new),
            diff: None,
            source: change.clone(),
        };
        if !is_folder && changes.len() <= MAX_COUNTED && sides().all(|node| node.why_left_out().is_none()) {
            let [old, new] = contents(reader, change)?;
            if is_binary(&old) || is_binary(&new) {
                file.remark.get_or_insert("binary".into());
            } else {
                let (_, added, removed) = patch(&old, &new)?.line_stats()?;
                (file.added, file.removed) = (Some(added), Some(removed));
            }
        }
        files.push(file);
    }
    Ok(files)
}

fn remark(old: Option<Node>, new: Option<Node>) -> Option<String> {
    if let Some(reason) = [old, new].into_iter().flatten().find_map(Node::why_left_out) {
        return Some(reason.describe().into());
    }
    let kind = |node: Node| match node {
        _ if node.is_link() => "a link",
        _ if node.is_folder() => "a folder",
        _ => "a file",
    };
    match old.zip(new)? {
        (old, new) if kind(old) != kind(new) => Some(format!("{} becomes {}", kind(old), kind(new))),
        (old, new) if old.mode != new.mode => Some(format!("mode {:o} -> {:o}", old.permissions(), new.permissions())),
        _ => None,
    }
}

/// The bytes before and after. Only files and links have any.
pub fn contents(reader: &Reader, change: &Change) -> Result<[Vec<u8>; 2]> {
    let read = |node: Option<Node>| match node {
        Some(node) if node.is_file() || node.is_link() => reader.bytes(node.id),
        _ => Ok(Vec::new()),
    };
    Ok([read(change.old)?, read(change.new)?])
}

/// As git decides it.
pub fn is_binary(bytes: &[u8]) -> bool {
    bytes.iter().take(8000).any(|&byte| byte == 0)
}

pub fn patch<'a>(old: &'a [u8], new: &'a [u8]) -> Result<git2::Patch<'a>> {
    Ok(git2::Patch::from_buffers(old, None, new, None, Some(git2::DiffOptions::new().force_text(true)))?)
}

/// `+12 -3`, if any lines changed.
pub fn total_lines(files: &[ChangedFile]) -> Option<String> {
    let counts = files.iter().filter_map(|file| file.added.zip(file.removed));
    let (added, removed) = counts.reduce(|sum, next| (sum.0 + next.0, sum.1 + next.1))?;
    (added + removed > 0).then(|| format!("+{added} -{removed}"))
}

impl fmt::Display for ChangedFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = match self.change {
            How::Added => 'A',
            How::Deleted => 'D',
            How::Modified => 'M',
        };
        write!(f, "{letter} {}", self.path)?;
        if let Some((added, removed)) = self.added.zip(self.removed).filter(|counts| *counts != (0, 0)) {
            write!(f, " +{added} -{removed}")?;
        }
        self.remark.iter().try_for_each(|remark| write!(f, " ({remark})"))
    }
}
