//! The files that Git LFS keeps for unpushed commits. Git itself has only a pointer to each.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use anyhow::Result;
use curbs::git::Repo;

use super::deadline::Deadline;
use super::folder::Folder;
use super::node::{Id, Node};
use super::reader::Change;

const OBJECTS: &str = "lfs/objects";
/// The sizes that a pointer can have, by its specification.
const POINTER_SIZE: std::ops::Range<usize> = 100..1024;

/// The store's id for each file, by the name that LFS gives it.
pub type Files = BTreeMap<String, Id>;

/// The names of the files to which any of the git objects in `ids`, one to a line, points.
pub fn pointed_to(repo: &Repo, ids: &[u8], deadline: Deadline) -> Result<BTreeSet<String>> {
    if ids.is_empty() || !repo.common_dir().join(OBJECTS).exists() {
        return Ok(BTreeSet::new());
    }
    let sizes = deadline.output(repo.git(["cat-file", "--batch-check"]).stdin(ids))?;
    let could_be_pointer = |line: &str| match line.split(' ').collect::<Vec<_>>()[..] {
        [id, "blob", size] if size.parse().is_ok_and(|size| POINTER_SIZE.contains(&size)) => Some(format!("{id}\n")),
        _ => None,
    };
    let candidates: String = String::from_utf8_lossy(&sizes).lines().filter_map(could_be_pointer).collect();
    let contents = deadline.output(repo.git(["cat-file", "--batch"]).stdin(candidates))?;
    let contents = String::from_utf8_lossy(&contents);
    let names = contents.lines().filter_map(|line| line.strip_prefix("oid sha256:"));
    Ok(names.filter(|name| is_name(name)).map(String::from).collect())
}

/// A file's bytes, if it has been downloaded or made here and has at most `limit` of them.
pub fn read(repo: &Repo, name: &str, limit: u64) -> Option<Vec<u8>> {
    let folder = Folder::open(repo.common_dir()).ok()?.descend(&folder_of(name)).ok()?;
    folder.read_file(OsStr::new(name), limit).ok()
}

/// The changes to a git directory that put back those of `files` which it lacks.
pub fn missing_from(git_dir: &Folder, files: &Files) -> Vec<Change> {
    let mut missing = BTreeMap::new();
    for (name, id) in files.iter().filter(|(name, _)| is_name(name)) {
        let folder = folder_of(name);
        missing.extend(folder.ancestors().map(|above| (above.to_owned(), Node::tree(Id::default()))));
        missing.insert(folder.join(name), Node::blob(*id));
    }
    missing.retain(|path, _| path != Path::new("") && git_dir.status(path).is_err());
    missing.into_iter().map(|(path, node)| Change { path, old: None, new: Some(node) }).collect()
}

fn is_name(text: &str) -> bool {
    text.len() == 64 && text.bytes().all(|byte| byte.is_ascii_hexdigit())
}

fn folder_of(name: &str) -> PathBuf {
    [OBJECTS, &name[..2], &name[2..4]].iter().collect()
}
