//! The contents of a working tree, named as git would name them, so that a commit changes nothing.

use std::collections::HashSet;
use std::ffi::OsString;
use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use anyhow::Result;
use ring::digest::{self, Algorithm, Context};

use crate::git::{Repo, path_of, records};
use crate::policy::Policy;

/// What runners leave behind in a project that does not ignore it.
const LEFT_BY_TOOLS: [&str; 8] =
    [".curbs", "__pycache__", "node_modules", ".pytest_cache", ".coverage", ".gradle", ".venv", ".DS_Store"];
/// Untracked files of these kinds are someone's edits. Others may be what a test run wrote.
const SOURCE_EXTENSIONS: [&str; 17] =
    ["rs", "py", "go", "js", "cjs", "mjs", "jsx", "ts", "mts", "tsx", "java", "kt", "c", "h", "cpp", "rb", "sh"];
const OUTPUT_FOLDERS: [&str; 5] = ["build", "coverage", "dist", "htmlcov", "target"];
/// A larger file is known by its size and time.
const MAX_HASHED: u64 = 8 << 20;

/// The files that git does not ignore and that need a test.
pub struct Tree {
    /// In the order of their paths' bytes, which is git's.
    files: Vec<File>,
    untracked: HashSet<PathBuf>,
}

/// A path, and its mode and object id.
type File = (OsString, String);

impl Tree {
    /// The working tree. Only the files that differ from the index are read.
    pub fn working(repo: &Repo, policy: &Policy) -> Result<Self> {
        let listing = repo.read(["ls-files", "-z", "-t", "--stage", "--modified", "--others", "--exclude-standard"])?;
        let (mut indexed, mut stale, mut untracked) = (Vec::new(), Vec::new(), HashSet::new());
        for record in records(&listing) {
            if let Some(path) = record.strip_prefix(b"? ").map(path_of) {
                untracked.insert(path.to_owned());
                stale.push(path);
            } else if let Some((fields, path)) = entry(record) {
                // TAG MODE ID STAGE
                indexed.push((path, fields.get(2..fields.len() - 2).unwrap_or_default()));
                stale.extend((!fields.starts_with(['H', 'S'])).then_some(path));
            }
        }
        let counts = path_filter(stale.iter().copied().chain(indexed.iter().map(|(path, _)| *path)), policy);
        let uses_sha256 = indexed.first().is_some_and(|(_, entry)| entry.len() > 64);
        let algorithm = if uses_sha256 { &digest::SHA256 } else { &digest::SHA1_FOR_LEGACY_USE_ONLY };
        let stale: HashSet<_> = stale.into_iter().map(Path::as_os_str).collect();
        let fresh = indexed.into_iter().filter(|(path, _)| !stale.contains(path.as_os_str()) && counts(path));
        let mut files: Vec<File> = fresh.map(|(path, entry)| (path.into(), entry.into())).collect();
        for path in stale.into_iter().filter(|path| counts(Path::new(path))) {
            files.extend(mode_and_id(&repo.root().join(path), algorithm).map(|entry| (path.into(), entry)));
        }
        Ok(Self::sorted(files, untracked))
    }

    /// The tree of a commit, or an empty one.
    pub(super) fn committed(repo: &Repo, policy: &Policy, commit: Option<&str>) -> Result<Self> {
        let listing = commit.map(|commit| repo.read(["ls-tree", "-r", "-z", commit])).transpose()?.unwrap_or_default();
        let entries: Vec<_> = records(&listing).filter_map(entry).collect();
        let counts = path_filter(entries.iter().map(|(_, path)| *path), policy);
        let counted = entries.into_iter().filter(|(_, path)| counts(path));
        // MODE TYPE ID
        let files = counted.map(|(fields, path)| (path.into(), fields.replace(" blob", "").replace(" commit", "")));
        Ok(Self::sorted(files.collect(), HashSet::new()))
    }

    fn sorted(mut files: Vec<File>, untracked: HashSet<PathBuf>) -> Self {
        files.sort();
        Self { files, untracked }
    }

    pub fn digest(&self) -> String {
        let mut listing = Vec::new();
        for (path, entry) in &self.files {
            [entry.as_bytes(), b"\t", path.as_bytes(), b"\0"].iter().for_each(|part| listing.extend_from_slice(part));
        }
        hex::encode(digest::digest(&digest::SHA256, &listing))
    }

    /// The paths that differ between two trees.
    pub(super) fn changes<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = &'a Path> {
        let same = self.files.iter().zip(&other.files).take_while(|(ours, theirs)| ours == theirs).count();
        let changed = self.files[same..].iter().filter(|(path, entry)| other.entry(path) != Some(entry));
        let missing = other.files[same..].iter().filter(|(path, _)| self.entry(path).is_none());
        changed.chain(missing).map(|(path, _)| Path::new(path))
    }

    fn entry(&self, path: &OsString) -> Option<&String> {
        self.files.binary_search_by(|(known, _)| known.cmp(path)).ok().map(|at| &self.files[at].1)
    }

    /// A path that was edited since `before`, other than by a test run's leaving its products.
    pub fn first_edit_since<'a>(&'a self, before: &'a Self) -> Option<&'a Path> {
        let is_product = |path: &Path| {
            let is_source = path.extension().is_some_and(|end| SOURCE_EXTENSIONS.iter().any(|source| end == *source));
            let is_output = path.iter().any(|part| OUTPUT_FOLDERS.iter().any(|folder| part == *folder));
            (self.untracked.contains(path) || before.untracked.contains(path)) && (is_output || !is_source)
        };
        self.changes(before).find(|path| !is_product(path))
    }
}

/// The fields and the path of one of git's `FIELD FIELD…\tPATH` records.
fn entry(record: &[u8]) -> Option<(&str, &Path)> {
    let tab = memchr::memchr(b'\t', record)?;
    Some((str::from_utf8(&record[..tab]).ok()?, path_of(&record[tab + 1..])))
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
