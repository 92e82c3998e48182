//! The contents of a working tree, named as git would name them, so that a commit changes nothing.

use std::collections::{BTreeMap, HashSet};
use std::ffi::{OsStr, OsString};
use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::Result;
use ring::digest::{self, Algorithm, Context};
use serde::{Deserialize, Serialize};

use super::listing::{LIST, Listing, entry};
use super::products::is_product;
use crate::files::is_placeholder;
use crate::git::{Repo, path_of, records};
use crate::policy::Policy;

/// What runners leave behind in a project that does not ignore it.
const LEFT_BY_TOOLS: [&str; 8] =
    [".curbs", "__pycache__", "node_modules", ".pytest_cache", ".coverage", ".gradle", ".venv", ".DS_Store"];
/// A larger file is known by its size and time.
const MAX_HASHED: u64 = 8 << 20;
/// The most uncommitted paths that a receipt lists.
const MAX_LISTED: usize = 5000;

/// The files that git does not ignore and that need a test.
pub struct Tree {
    /// In the order of their paths' bytes, which is git's.
    files: Vec<File>,
    untracked: HashSet<PathBuf>,
    /// The paths that git lists as changed or untracked, each with what the index has for it.
    uncommitted: BTreeMap<OsString, Option<String>>,
    /// Those of them that a sandbox has covered with a placeholder.
    hidden: Vec<OsString>,
    root: PathBuf,
    algorithm: &'static Algorithm,
    digest: OnceLock<String>,
}

/// How a tree was read. Reading a later tree the same way gives the same digest for the same files,
/// even after a commit, and on the other side of a sandbox.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Reading {
    /// Git's name for such a file can differ from ours: it may convert line ends, filter, or ignore modes.
    from_disk: Vec<String>,
    hidden: Vec<String>,
}

/// A path, and its mode and object id.
type File = (OsString, String);

impl Tree {
    /// The working tree. Only the files that differ from the index are read.
    pub fn working(repo: &Repo, policy: &Policy) -> Result<Self> {
        Ok(Self::of(Listing::parse(&repo.read(LIST.iter().chain(&["--modified"]))?), repo, policy))
    }

    /// The working tree again, as [`working`](Self::working) gives it. This is quicker while few files have changed.
    ///
    /// `ls-files --modified` looks at one file after another. `diff-files` looks on several threads, but also
    /// names the files that were only touched. What this tree knows usually tells the two kinds apart.
    #[doc(hidden)]
    pub fn read_again(&self, repo: &Repo, policy: &Policy) -> Result<Self> {
        let (listed, touched) = std::thread::scope(|scope| {
            let touched = scope.spawn(|| repo.read(["diff-files", "-z", "--name-only"]));
            (repo.read(LIST), touched.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        });
        let (listed, touched) = (listed?, touched?);
        let mut listing = Listing::parse(&listed);
        let needs_test = policy.needs_test();
        for path in records(&touched).map(path_of).filter(|path| needs_test(path)) {
            if self.uncommitted.contains_key(path.as_os_str()) {
                listing.stale.push(path);
            } else if mode_and_id(&self.root.join(path), self.algorithm).as_deref() != Some(listing.in_index(path)) {
                // Only git knows whether a change of line ends or of mode counts here.
                return Self::working(repo, policy);
            }
        }
        Ok(Self::of(listing, repo, policy))
    }

    fn of(Listing { indexed, stale, untracked }: Listing, repo: &Repo, policy: &Policy) -> Self {
        let counts = path_filter(stale.iter().copied().chain(indexed.iter().map(|(path, _)| *path)), policy);
        let uses_sha256 = indexed.first().is_some_and(|(_, entry)| entry.len() > 64);
        let algorithm = if uses_sha256 { &digest::SHA256 } else { &digest::SHA1_FOR_LEGACY_USE_ONLY };
        let stale = stale.into_iter().filter(|path| counts(path));
        let mut uncommitted: BTreeMap<OsString, Option<String>> = stale.map(|path| (path.into(), None)).collect();
        let (mut files, mut hidden) = (Vec::with_capacity(indexed.len()), Vec::new());
        for (path, entry) in indexed.into_iter().filter(|(path, _)| counts(path)) {
            match uncommitted.get_mut(path.as_os_str()) {
                Some(in_index) => *in_index = Some(entry.into()),
                None => files.push((path.into(), entry.into())),
            }
        }
        for (path, in_index) in &uncommitted {
            let full_path = repo.root().join(path);
            // A sandbox covers the files that it guards, and some that do not exist.
            let is_hidden = full_path.symlink_metadata().is_ok_and(|file| is_placeholder(&file));
            hidden.extend(is_hidden.then(|| path.clone()));
            let entry = if is_hidden { in_index.clone() } else { mode_and_id(&full_path, algorithm) };
            files.extend(entry.map(|entry| (path.clone(), entry)));
        }
        files.sort();
        Self { files, untracked, uncommitted, hidden, root: repo.root().to_owned(), algorithm, digest: OnceLock::new() }
    }

    /// The tree of a commit, or an empty one.
    #[doc(hidden)]
    pub fn committed(repo: &Repo, policy: &Policy, commit: Option<&str>) -> Result<Self> {
        let listing = commit.map(|commit| repo.read(["ls-tree", "-r", "-z", commit])).transpose()?.unwrap_or_default();
        let entries: Vec<_> = records(&listing).filter_map(entry).collect();
        let counts = path_filter(entries.iter().map(|(_, path)| *path), policy);
        let counted = entries.into_iter().filter(|(_, path)| counts(path));
        // MODE TYPE ID
        let files = counted.map(|(fields, path)| (path.into(), fields.replace(" blob", "").replace(" commit", "")));
        let mut files: Vec<File> = files.collect();
        files.sort();
        let (untracked, uncommitted, hidden, root, digest) = Default::default();
        Ok(Self { files, untracked, uncommitted, hidden, root, algorithm: &digest::SHA256, digest })
    }

    pub fn digest(&self) -> String {
        self.digest.get_or_init(|| digest_of(self.files.iter().map(|(path, entry)| (path.as_os_str(), entry)))).clone()
    }

    pub(super) fn reading(&self) -> Reading {
        let name = |path: &OsString| path.to_string_lossy().into_owned();
        let from_disk = self.uncommitted.keys().filter(|path| !self.hidden.contains(path)).take(MAX_LISTED);
        Reading { from_disk: from_disk.map(name).collect(), hidden: self.hidden.iter().map(name).collect() }
    }

    /// The digest that this tree would have, had it been read in that way.
    pub(super) fn digest_by(&self, reading: &Reading) -> String {
        let mut replaced: BTreeMap<&OsStr, Option<String>> = BTreeMap::new();
        for path in reading.from_disk.iter().map(OsStr::new) {
            if self.entry(path).is_some() && !self.uncommitted.contains_key(path) {
                replaced.insert(path, mode_and_id(&self.root.join(path), self.algorithm));
            }
        }
        for path in reading.hidden.iter().map(OsStr::new) {
            replaced.extend(self.uncommitted.get(path).map(|in_index| (path, in_index.clone())));
        }
        digest_of(self.files.iter().filter_map(|(path, entry)| match replaced.get(path.as_os_str()) {
            Some(other) => Some((path.as_os_str(), other.as_ref()?)),
            None => Some((path.as_os_str(), entry)),
        }))
    }

    /// The paths that differ between two trees.
    #[doc(hidden)]
    pub fn changes<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = &'a Path> {
        let same = self.files.iter().zip(&other.files).take_while(|(ours, theirs)| ours == theirs).count();
        let changed = self.files[same..].iter().filter(|(path, entry)| other.entry(path) != Some(entry));
        let missing = other.files[same..].iter().filter(|(path, _)| self.entry(path).is_none());
        changed.chain(missing).map(|(path, _)| Path::new(path))
    }

    fn entry(&self, path: &OsStr) -> Option<&String> {
        self.files.binary_search_by(|(known, _)| known.as_os_str().cmp(path)).ok().map(|at| &self.files[at].1)
    }

    /// A path that was edited since `before`, other than by a test run's leaving its products.
    pub fn first_edit_since<'a>(&'a self, before: &'a Self) -> Option<&'a Path> {
        self.edits_since(before).next()
    }

    /// Every such path.
    #[doc(hidden)]
    pub fn edits_since<'a>(&'a self, before: &'a Self) -> impl Iterator<Item = &'a Path> {
        self.changes(before).filter(|path| {
            let is_untracked = self.untracked.contains(*path) || before.untracked.contains(*path);
            !(is_untracked && is_product(path, before.entry(path.as_os_str()).is_none()))
        })
    }
}

fn digest_of<'a>(files: impl Iterator<Item = (&'a OsStr, &'a String)>) -> String {
    let (mut digest, mut line) = (Context::new(&digest::SHA256), Vec::new());
    for (path, entry) in files {
        line.clear();
        [entry.as_bytes(), b"\t", path.as_bytes(), b"\0"].iter().for_each(|part| line.extend_from_slice(part));
        digest.update(&line);
    }
    hex::encode(digest.finish())
}

/// Tells which of `paths` count: those that need a test and are no cache.
fn path_filter<'a>(paths: impl Iterator<Item = &'a Path>, policy: &Policy) -> Box<dyn Fn(&Path) -> bool> {
    let tags = paths.filter(|path| path.as_os_str().as_bytes().ends_with(b"/CACHEDIR.TAG"));
    let caches: Vec<_> = tags.filter_map(Path::parent).map(Path::to_owned).collect();
    let needs_test = policy.needs_test();
    Box::new(move |path| {
        let mut parts = path.as_os_str().as_bytes().split(|&byte| byte == b'/');
        needs_test(path)
            && !parts.any(|part| LEFT_BY_TOOLS.iter().any(|name| part == name.as_bytes()))
            && !caches.iter().any(|cache| path.starts_with(cache))
    })
}

/// The mode and id that a file would have in git, or `None` if it is gone.
fn mode_and_id(path: &Path, algorithm: &'static Algorithm) -> Option<String> {
    let metadata = path.symlink_metadata().ok()?;
    let (mode, contents) = if metadata.is_symlink() {
        ("120000", fs::read_link(path).ok().map(|target| target.as_os_str().as_bytes().to_vec()))
    } else {
        let mode = if metadata.mode() & 0o100 == 0 { "100644" } else { "100755" };
        (mode, (metadata.is_file() && metadata.len() <= MAX_HASHED).then(|| fs::read(path).ok()).flatten())
    };
    let Some(contents) = contents else {
        return Some(format!("{mode} {}@{}.{}", metadata.len(), metadata.mtime(), metadata.mtime_nsec()));
    };
    let mut id = Context::new(algorithm);
    id.update(format!("blob {}\0", contents.len()).as_bytes());
    id.update(&contents);
    Some(format!("{mode} {}", hex::encode(id.finish())))
}
