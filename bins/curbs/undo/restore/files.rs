//! Puts files, links and folders back. Nothing is written through a link.

use std::ffi::OsStr;
use std::io::{self, Write};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use anyhow::{Context, Result};
use curbs::files;
use curbs::git::quoted;
use rustix::fs::{self, AtFlags, Mode, RawMode};
use rustix::io::Errno;

use crate::undo::folder::Folder;
use crate::undo::node::Node;
use crate::undo::reader::{Change, Reader};

/// Turns each path from its old state into its new one.
pub fn apply(top: &Folder, reader: &Reader, changes: &[Change]) -> Result<()> {
    // Removals come first, and from the inside out: a name may be needed again, perhaps in another letter case.
    for change in changes.iter().rev() {
        let is_replaced_in_place = change
            .old
            .zip(change.new)
            .is_some_and(|(old, new)| (old.is_folder() && new.is_folder()) || (!old.is_folder() && new.is_file()));
        if let Some(old) = change.old.filter(|_| !is_replaced_in_place) {
            in_parent(top, &change.path, |parent, name| Ok(remove(parent, name, old)?))?;
        }
    }
    for change in changes {
        if let Some(new) = change.new {
            in_parent(top, &change.path, |parent, name| create(parent, name, new, reader))?;
        }
    }
    // A folder gets its permissions last, since they may forbid filling it.
    for change in changes.iter().rev() {
        if let Some(folder) = change.new.filter(|new| new.is_folder()) {
            in_parent(top, &change.path, |parent, name| {
                Ok(fs::fchmod(parent.child(name)?, mode(folder.permissions()))?)
            })?;
        }
    }
    Ok(())
}

/// Does `work` on the last name of `path`, in its folder, which is made writable for that long.
fn in_parent(top: &Folder, path: &Path, work: impl FnOnce(&Folder, &OsStr) -> Result<()>) -> Result<()> {
    let done = || {
        let (above, name) = path.parent().zip(path.file_name()).context("it is no path in the project")?;
        let parent = top.descend(above)?;
        let permissions = parent.own_status()?.permissions();
        if permissions & 0o200 != 0 {
            return work(&parent, name);
        }
        fs::fchmod(&parent, mode(permissions | 0o200))?;
        let done = work(&parent, name);
        fs::fchmod(&parent, mode(permissions))?;
        done
    };
    done().with_context(|| format!("cannot restore {}", quoted(path)))
}

fn remove(parent: &Folder, name: &OsStr, old: Node) -> io::Result<()> {
    match fs::unlinkat(parent, name, if old.is_folder() { AtFlags::REMOVEDIR } else { AtFlags::empty() }) {
        // What is still in a folder is a socket or the like, and stays.
        Err(Errno::NOENT | Errno::NOTEMPTY) => Ok(()),
        removed => Ok(removed?),
    }
}

fn create(parent: &Folder, name: &OsStr, new: Node, reader: &Reader) -> Result<()> {
    if new.is_folder() {
        return match fs::mkdirat(parent, name, Mode::RWXU) {
            Err(Errno::EXIST) => Ok(()),
            made => Ok(made?),
        };
    }
    let bytes = reader.bytes(new.id)?;
    if new.is_link() {
        return Ok(fs::symlinkat(OsStr::from_bytes(&bytes), parent, name)?);
    }
    // A new file takes the old one's place, so a hard link to a file elsewhere is not written through.
    Ok(files::replace_in(parent, name, Mode::RUSR | Mode::WUSR, |file| {
        file.write_all(&bytes)?;
        Ok(fs::fchmod(file, mode(new.permissions()))?)
    })?)
}

#[allow(clippy::unnecessary_cast, reason = "a mode has 16 bits on macOS")]
fn mode(permissions: u32) -> Mode {
    Mode::from_raw_mode(permissions as RawMode)
}
