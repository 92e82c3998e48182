//! Reads the working tree into the store. A file whose status is as last time is not read again.

use std::collections::HashMap;
use std::ffi::{OsStr, OsString};
use std::io::ErrorKind;
use std::path::Path;

use anyhow::{Result, ensure};
use curbs::policy::undo::Settings;
use rustix::fs::FileType;

use super::cache::{Cache, Record, Records, Signature};
use super::objects::Objects;
use super::repositories::Held;
use super::selection::{self, Listing, MAX_IGNORED_FILE};
use crate::undo::deadline::Deadline;
use crate::undo::folder::{Folder, Status};
use crate::undo::node::{Id, LeftOut, Node};
use crate::undo::store::Store;

const MAX_ENTRIES: usize = 500_000;
const MAX_DEPTH: usize = 100;
/// curbs' own logs, which change with every test run and are safe to delete.
const OWN_FOLDER: &str = ".curbs";

pub struct Walk<'a> {
    pub root: &'a Path,
    pub deadline: Deadline,
    pub max_file: u64,
    pub last: HashMap<&'a OsStr, Record<'a>>,
    pub last_repositories: Vec<Held>,
    pub objects: Objects<'a>,
    pub records: Records,
    pub repositories: Vec<Held>,
}

/// An entry, and what is known of its surroundings.
#[derive(Clone, Copy)]
struct Entry<'a> {
    parent: &'a Folder,
    name: &'a OsStr,
    /// From the top of the project.
    path: &'a Path,
    status: &'a Status,
    listing: &'a Listing,
    in_ignored_folder: bool,
}

impl Entry<'_> {
    fn is_ignored(&self) -> bool {
        self.in_ignored_folder || self.listing.ignores(self.path)
    }
}

impl<'a> Walk<'a> {
    pub fn new(store: &'a Store, settings: Settings, deadline: Deadline, last: &'a Cache) -> Self {
        let stored = last.records().map(|record| record.node.id).collect();
        Self {
            root: &store.root,
            deadline,
            max_file: settings.max_file(),
            last: last.records().map(|record| (record.path, record)).collect(),
            last_repositories: last.repositories(),
            objects: Objects::new(store, deadline, stored, settings.max_store()),
            records: Records::new(),
            repositories: Vec::new(),
        }
    }

    /// Stores the whole project, and gives its tree.
    pub fn project(&mut self, top: &Folder) -> Result<Id> {
        let signature = self.records.signature(&top.own_status()?);
        let (names, path) = (top.names()?, Path::new(""));
        let listing = if has_repository(&names) { self.repository(top, path)? } else { None };
        let id = self.entries(top, names, path, &listing.unwrap_or_default(), false)?;
        self.records.push(Path::new("."), signature, Node::tree(id));
        Ok(id)
    }

    fn entries(
        &mut self,
        folder: &Folder,
        names: Vec<OsString>,
        path: &Path,
        listing: &Listing,
        is_ignored: bool,
    ) -> Result<Id> {
        ensure!(self.records.count + names.len() <= MAX_ENTRIES, "the project has over {MAX_ENTRIES} files");
        let mut entries = Vec::new();
        for name in names {
            self.deadline.check()?;
            let path = path.join(&name);
            let node = match folder.status(&name) {
                Err(error) if error.kind() == ErrorKind::NotFound => None,
                Err(_) => Some(self.leave_out(&path, Signature::UNKNOWN, LeftOut::Unreadable)),
                Ok(status) => {
                    let (parent, in_ignored_folder) = (folder, is_ignored);
                    self.entry(Entry { parent, name: &name, path: &path, status: &status, listing, in_ignored_folder })?
                }
            };
            entries.extend(node.map(|node| (name, node)));
        }
        self.objects.tree(entries)
    }

    fn entry(&mut self, entry: Entry) -> Result<Option<Node>> {
        match entry.status.kind() {
            FileType::Directory if entry.path == Path::new(OWN_FOLDER) => Ok(None),
            FileType::Directory if entry.name == ".git" => {
                Ok(Some(self.leave_out(entry.path, Signature::ANY, LeftOut::GitDirectory)))
            }
            FileType::Directory => self.folder(entry).map(Some),
            FileType::RegularFile | FileType::Symlink => self.file(entry).map(Some),
            // Sockets, pipes and devices have no contents to lose.
            _ => Ok(None),
        }
    }

    fn folder(&mut self, entry: Entry) -> Result<Node> {
        let Entry { path, status, listing, .. } = entry;
        let (signature, is_ignored) = (self.records.signature(status), entry.is_ignored());
        if path.components().count() > MAX_DEPTH {
            return Ok(self.leave_out(path, Signature::ANY, LeftOut::TooDeep));
        }
        let Ok((names, folder)) = entry.parent.child(entry.name).and_then(|folder| Ok((folder.names()?, folder)))
        else {
            return Ok(self.leave_out(path, signature, LeftOut::Unreadable));
        };
        if listing.is_generated(path, is_ignored, &names) {
            return Ok(self.leave_out(path, Signature::ANY, LeftOut::Generated));
        } else if is_ignored && !entry.in_ignored_folder && !selection::is_small(&folder) {
            return Ok(self.leave_out(path, signature, LeftOut::LargeIgnored));
        }
        let id = if has_repository(&names) {
            if self.is_linked_worktree(path) {
                return Ok(self.leave_out(path, signature, LeftOut::Worktree));
            }
            let own_listing = self.repository(&folder, path)?.unwrap_or_default();
            self.entries(&folder, names, path, &own_listing, false)?
        } else {
            self.entries(&folder, names, path, listing, is_ignored)?
        };
        let node = Node::folder(status.permissions(), id);
        self.records.push(path, signature, node);
        Ok(node)
    }

    fn file(&mut self, entry: Entry) -> Result<Node> {
        let Entry { parent, name, path, status, .. } = entry;
        let signature = self.records.signature(status);
        if status.size() > MAX_IGNORED_FILE && entry.is_ignored() {
            return Ok(self.leave_out(path, signature, LeftOut::LargeIgnored));
        } else if status.size() > self.max_file {
            let (seconds, nanoseconds) = status.modified();
            let version = status.size() ^ ((seconds << 30) | nanoseconds).cast_unsigned();
            let node = Node::left_out(LeftOut::TooLarge, version);
            self.records.push(path, signature, node);
            return Ok(node);
        }
        let is_same = |last: &&Record| last.signature == Signature::of(status) && last.node.why_left_out().is_none();
        let node = match self.last.get(path.as_os_str()).filter(is_same) {
            Some(last) => last.node,
            None => {
                let is_link = status.kind() == FileType::Symlink;
                let read = if is_link { parent.read_link(name) } else { parent.read_file(name, self.max_file) };
                let id = match read {
                    Ok(bytes) => self.objects.blob(&bytes)?,
                    // Only a change of permissions helps with that. Any other failure may pass.
                    Err(error) if error.kind() == ErrorKind::PermissionDenied => {
                        return Ok(self.leave_out(path, signature, LeftOut::Unreadable));
                    }
                    Err(_) => return Ok(self.leave_out(path, Signature::UNKNOWN, LeftOut::Unreadable)),
                };
                if is_link { Node::link(id) } else { Node::file(status.permissions(), id) }
            }
        };
        self.records.push(path, signature, node);
        Ok(node)
    }

    fn leave_out(&mut self, path: &Path, signature: Signature, reason: LeftOut) -> Node {
        let node = Node::left_out(reason, 0);
        self.records.push(path, signature, node);
        node
    }
}

fn has_repository(names: &[OsString]) -> bool {
    names.iter().any(|name| name == ".git")
}
