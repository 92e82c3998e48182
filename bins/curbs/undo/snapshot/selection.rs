//! Which files and folders a snapshot holds.

use std::collections::HashSet;
use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use anyhow::Result;
use curbs::git::{Repo, path_of, records};
use ring::digest::{SHA256, digest};
use rustix::fs::FileType;

use crate::undo::deadline::Deadline;
use crate::undo::folder::Folder;

/// Folders that tools make and can make again. One that holds a tracked file is held all the same.
#[rustfmt::skip]
const GENERATED: &[&str] = &[
    "node_modules", "bower_components", ".pnpm-store", ".next", ".nuxt", ".svelte-kit", ".turbo", ".parcel-cache",
    "__pycache__", ".venv", ".tox", ".nox", ".mypy_cache", ".pytest_cache", ".ruff_cache",
    ".gradle", ".terraform", ".dart_tool", ".stack-work", ".zig-cache",
];
/// Names that people also give to their own folders, and that count only where git ignores them.
#[rustfmt::skip]
const GENERATED_IF_IGNORED: &[&str] = &[
    "target", "build", "_build", ".build", "dist", "out", "obj", "vendor", "deps", "Pods", "venv", "coverage", ".cache",
];
/// The files by which a cache or a Python environment declares itself.
const MARKS_OF_GENERATED: [&str; 2] = ["CACHEDIR.TAG", "pyvenv.cfg"];

pub const MAX_IGNORED_FILE: u64 = 1 << 20;
const MAX_IGNORED_FOLDER: Size = Size { entries: 500, bytes: 16 << 20 };

struct Size {
    entries: usize,
    bytes: u64,
}

/// What git says about one working tree. Outside a repository nothing is tracked or ignored.
#[derive(Default)]
pub struct Listing {
    /// The top of the working tree, from the top of the project.
    top: PathBuf,
    /// In the order of their bytes.
    tracked: Vec<Vec<u8>>,
    /// An ignored folder stands for all that is in it.
    ignored: HashSet<PathBuf>,
    /// A digest of the index's entries.
    pub staged: String,
}

impl Listing {
    pub fn read(repo: &Repo, top: &Path, deadline: Deadline) -> Result<Self> {
        let staged = deadline.output(repo.git(["ls-files", "-z", "--stage", "-v"]))?;
        let ignored = repo.git(["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"]);
        let path_in = |record: &[u8]| Some(record[memchr::memchr(b'\t', record)? + 1..].to_vec());
        Ok(Self {
            top: top.to_owned(),
            tracked: records(&staged).filter_map(path_in).collect(),
            ignored: records(&deadline.output(ignored)?).map(|record| top.join(path_of(record))).collect(),
            staged: hex::encode(digest(&SHA256, &staged)),
        })
    }

    pub fn ignores(&self, path: &Path) -> bool {
        self.ignored.contains(path)
    }

    /// Whether the folder at `path`, whose entries have these names, can be made again.
    pub fn is_generated(&self, path: &Path, is_ignored: bool, names: &[OsString]) -> bool {
        let is_one_of = |list: &[&str], name: &OsStr| list.iter().any(|listed| name == *listed);
        let name = path.file_name().unwrap_or_default();
        let looks_generated = is_one_of(GENERATED, name)
            || (is_ignored && is_one_of(GENERATED_IF_IGNORED, name))
            || names.iter().any(|name| is_one_of(&MARKS_OF_GENERATED, name));
        looks_generated && !self.tracks_anything_in(path)
    }

    fn tracks_anything_in(&self, path: &Path) -> bool {
        let name = path.strip_prefix(&self.top).unwrap_or(path).as_os_str().as_bytes();
        let start = [name, b"/"].concat();
        let first_below = self.tracked.partition_point(|tracked| *tracked < start);
        // A submodule is tracked under the folder's own name.
        self.tracked.binary_search(&name.to_vec()).is_ok()
            || self.tracked.get(first_below).is_some_and(|tracked| tracked.starts_with(&start))
    }
}

/// Whether an ignored folder is small enough to hold, as `.vscode/` or `secrets/` are.
pub fn is_small(folder: &Folder) -> bool {
    let mut room = MAX_IGNORED_FOLDER;
    fits(folder, &mut room).is_some()
}

fn fits(folder: &Folder, room: &mut Size) -> Option<()> {
    let names = folder.names().ok()?;
    room.entries = room.entries.checked_sub(names.len())?;
    for name in names {
        let status = folder.status(&name).ok()?;
        match status.kind() {
            FileType::Directory if name == ".git" || GENERATED.iter().any(|generated| name == *generated) => {}
            FileType::Directory => fits(&folder.child(&name).ok()?, room)?,
            _ if status.size() > MAX_IGNORED_FILE => {}
            _ => room.bytes = room.bytes.checked_sub(status.size())?,
        }
    }
    Some(())
}
