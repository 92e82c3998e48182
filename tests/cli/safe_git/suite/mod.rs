//! Checks that hold for every supported git. Both test tiers run them, each with its own gits.

pub mod guards;
pub mod layouts;
pub mod network;
pub mod parity;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::support::Sandbox;

/// The git to test with, or `None` for the one on `PATH`.
pub type Git<'a> = Option<&'a Path>;

pub fn sandbox(git: Git) -> Sandbox {
    let sandbox = Sandbox::new();
    git.iter().for_each(|git| std::os::unix::fs::symlink(git, sandbox.stubs.join("git")).unwrap());
    sandbox
}

/// Every file and link below `dir`, with its bytes.
pub fn contents(dir: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let mut found = BTreeMap::new();
    for entry in dir.read_dir().unwrap().map(Result::unwrap) {
        match entry.file_type().unwrap() {
            kind if kind.is_dir() => found.extend(contents(&entry.path())),
            kind if kind.is_symlink() => drop(found.insert(entry.path(), Vec::new())),
            _ => drop(found.insert(entry.path(), std::fs::read(entry.path()).unwrap())),
        }
    }
    found
}
