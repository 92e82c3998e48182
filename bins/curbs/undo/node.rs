//! One entry of a snapshot's tree: a file, a link, a folder, or the mark of something left out.

use anyhow::{Context, Result};

/// The id of an object in the store.
pub type Id = [u8; 20];

pub fn parse_id(text: &str) -> Result<Id> {
    hex::decode(text).ok().and_then(|bytes| bytes.try_into().ok()).with_context(|| format!("{text} is no object id"))
}

const TYPE: u32 = 0o170_000;
const FILE: u32 = 0o100_000;
const LINK: u32 = 0o120_000;
const FOLDER: u32 = 0o040_000;
/// Git's mode for an entry whose contents are kept somewhere else.
const ELSEWHERE: u32 = 0o160_000;
const PERMISSIONS: u32 = 0o7777;

/// The mode is git's, but keeps every permission bit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Node {
    pub mode: u32,
    pub id: Id,
}

/// Why a snapshot does not hold something. The numbers are stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LeftOut {
    Generated = 1,
    TooLarge = 2,
    LargeIgnored = 3,
    Unreadable = 4,
    TooDeep = 5,
    /// A `.git` folder, whose state is held in another form.
    GitDirectory = 6,
    Worktree = 7,
}

impl LeftOut {
    const ALL: [Self; 7] = [
        Self::Generated,
        Self::TooLarge,
        Self::LargeIgnored,
        Self::Unreadable,
        Self::TooDeep,
        Self::GitDirectory,
        Self::Worktree,
    ];

    pub fn describe(self) -> &'static str {
        match self {
            Self::Generated => "a dependency or build folder",
            Self::TooLarge => "over `undo.max_file_mb`",
            Self::LargeIgnored => "ignored and large",
            Self::Unreadable => "unreadable",
            Self::TooDeep => "nested too deeply",
            Self::GitDirectory => "a repository",
            Self::Worktree => "another worktree",
        }
    }
}

impl Node {
    pub fn file(permissions: u32, id: Id) -> Self {
        Self { mode: FILE | (permissions & PERMISSIONS), id }
    }

    /// A file that only the store has.
    pub fn blob(id: Id) -> Self {
        Self::file(0o644, id)
    }

    pub fn link(id: Id) -> Self {
        Self { mode: LINK, id }
    }

    pub fn folder(permissions: u32, id: Id) -> Self {
        Self { mode: FOLDER | swap_usual(permissions & PERMISSIONS), id }
    }

    /// A folder that only the store has.
    pub fn tree(id: Id) -> Self {
        Self { mode: FOLDER, id }
    }

    /// `version` changes when the thing does, where that is worth reporting.
    pub fn left_out(reason: LeftOut, version: u64) -> Self {
        let mut id = Id::default();
        id[0] = reason as u8;
        id[1..9].copy_from_slice(&version.to_be_bytes());
        Self { mode: ELSEWHERE, id }
    }

    pub fn is_file(self) -> bool {
        self.mode & TYPE == FILE
    }

    pub fn is_link(self) -> bool {
        self.mode & TYPE == LINK
    }

    pub fn is_folder(self) -> bool {
        self.mode & TYPE == FOLDER
    }

    pub fn why_left_out(self) -> Option<LeftOut> {
        let reason = || LeftOut::ALL.into_iter().find(|reason| *reason as u8 == self.id[0]);
        (self.mode == ELSEWHERE).then(|| reason().unwrap_or(LeftOut::Unreadable))
    }

    pub fn permissions(self) -> u32 {
        if self.is_folder() { swap_usual(self.mode & PERMISSIONS) } else { self.mode & PERMISSIONS }
    }
}

/// Git writes a folder with no permission bits, so those stand for the usual ones, and the other way round.
fn swap_usual(permissions: u32) -> u32 {
    match permissions {
        0 => 0o755,
        0o755 => 0,
        other => other,
    }
}
