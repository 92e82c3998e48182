//! Reads snapshots back, and compares them.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use git2::Oid;

use super::lfs;
use super::node::{Id, LeftOut, Node, parse_id};
use super::repository::Repository;
use super::snapshot::{FILES, GIT, LFS, PACKS, REPOSITORIES};
use super::store::Store;

pub struct Reader(git2::Repository);

pub struct Snapshot {
    pub files: Node,
    pub repositories: Vec<Repository>,
    git: Node,
}

pub struct RepositoryParts {
    /// From its git directory.
    pub files: Node,
    pub packs: Vec<Id>,
    pub lfs: lfs::Files,
}

/// A path that differs between two trees. A folder is followed by all that differs in it.
#[derive(Clone)]
pub struct Change {
    pub path: PathBuf,
    pub old: Option<Node>,
    pub new: Option<Node>,
}

impl Change {
    /// Whether a tool has only made one of its own folders.
    pub fn is_noise(&self) -> bool {
        self.old.is_none() && self.new.and_then(Node::why_left_out) == Some(LeftOut::Generated)
    }
}

impl Reader {
    /// Reads from the first store, and from any others too.
    pub fn open(first: &Store, others: &[&Store]) -> Result<Self> {
        let repository = git2::Repository::open_bare(first.folder()).context("cannot open the store of snapshots")?;
        for other in others {
            let objects = other.folder().join("objects");
            repository.odb()?.add_disk_alternate(objects.to_str().context("the store's path is not UTF-8")?)?;
        }
        Ok(Self(repository))
    }

    pub fn snapshot(&self, id: &str) -> Result<Snapshot> {
        let top = Node::tree(parse_id(id)?);
        let repositories = serde_json::from_slice(&self.bytes(self.child(top, REPOSITORIES)?.id)?)?;
        Ok(Snapshot { files: self.child(top, FILES)?, git: self.child(top, GIT)?, repositories })
    }

    /// `None` if the snapshot lacks that repository's state.
    pub fn repository_parts(&self, snapshot: &Snapshot, path: &str) -> Result<Option<RepositoryParts>> {
        let is_it = |repository: &Repository| repository.path == path && repository.state.is_some();
        let Some(number) = snapshot.repositories.iter().position(is_it) else {
            return Ok(None);
        };
        let own = self.child(snapshot.git, &number.to_string())?;
        let entries_of = |name| self.entries(Some(self.child(own, name)?));
        Ok(Some(RepositoryParts {
            files: self.child(own, FILES)?,
            packs: entries_of(PACKS)?.into_values().map(|pack| pack.id).collect(),
            lfs: entries_of(LFS)?.into_iter().map(|(name, file)| (name.to_string_lossy().into(), file.id)).collect(),
        }))
    }

    pub fn bytes(&self, id: Id) -> Result<Vec<u8>> {
        Ok(self.0.find_blob(Oid::from_bytes(&id)?).context("the store of snapshots is damaged")?.content().to_vec())
    }

    pub fn changes(&self, old: Option<Node>, new: Option<Node>) -> Result<Vec<Change>> {
        let mut changes = Vec::new();
        self.compare_entries(Path::new(""), old, new, &mut changes)?;
        Ok(changes)
    }

    fn compare_entries(
        &self,
        path: &Path,
        old: Option<Node>,
        new: Option<Node>,
        changes: &mut Vec<Change>,
    ) -> Result<()> {
        if old == new {
            return Ok(());
        }
        let (old_entries, new_entries) = (self.entries(old)?, self.entries(new)?);
        for name in old_entries.keys().chain(new_entries.keys()).collect::<BTreeSet<_>>() {
            let (old, new) = (old_entries.get(name).copied(), new_entries.get(name).copied());
            if old == new {
                continue;
            }
            let path = path.join(name);
            if !old.zip(new).is_some_and(|(old, new)| old.is_folder() && old.mode == new.mode) {
                changes.push(Change { path: path.clone(), old, new });
            }
            // What one side leaves out cannot be compared with the other.
            if [old, new].into_iter().flatten().all(|node| node.why_left_out().is_none()) {
                self.compare_entries(&path, old, new, changes)?;
            }
        }
        Ok(())
    }

    /// Anything but a folder has none.
    fn entries(&self, node: Option<Node>) -> Result<BTreeMap<OsString, Node>> {
        let mut entries = BTreeMap::new();
        if let Some(folder) = node.filter(|node| node.is_folder()) {
            for entry in &self.0.find_tree(Oid::from_bytes(&folder.id)?).context("the store of snapshots is damaged")? {
                let node = Node { mode: entry.filemode_raw().cast_unsigned(), id: entry.id().as_bytes().try_into()? };
                entries.insert(OsStr::from_bytes(entry.name_bytes()).to_owned(), node);
            }
        }
        Ok(entries)
    }

    fn child(&self, folder: Node, name: &str) -> Result<Node> {
        self.entries(Some(folder))?.remove(OsStr::new(name)).with_context(|| format!("a snapshot lacks its {name}"))
    }
}

impl Snapshot {
    pub fn repository(&self, path: &str) -> Option<&Repository> {
        self.repositories.iter().find(|repository| repository.path == path)
    }

    /// A line for each way in which a repository differs in `other`.
    pub fn git_changes_to(&self, other: &Self) -> Vec<String> {
        let mut lines = Vec::new();
        for ours in &self.repositories {
            let changes = match (&ours.state, other.repository(&ours.path).map(|theirs| &theirs.state)) {
                (Some(ours), Some(Some(theirs))) => ours.changes_to(theirs),
                (Some(_), Some(None)) => vec!["the repository can no longer be read".into()],
                // A repository that comes or goes shows among the files.
                _ => Vec::new(),
            };
            lines.extend(changes.iter().map(|line| ours.label(line)));
        }
        lines
    }
}
