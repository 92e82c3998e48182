//! An open folder. Each step is taken from here and follows no link, so that swapping a part of a
//! path for a link cannot lead out of the project.
#![allow(clippy::unnecessary_cast, reason = "the types of a stat's fields differ between systems")]

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{self, Read};
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::path::{Component, Path};

use rustix::fs::{self, AtFlags, Dir, FileType, Mode, OFlags, Stat};

pub struct Folder(OwnedFd);

/// What the file system says about an entry.
#[derive(Clone, Copy)]
pub struct Status(Stat);

impl Status {
    pub fn kind(&self) -> FileType {
        FileType::from_raw_mode(self.0.st_mode)
    }

    pub fn permissions(&self) -> u32 {
        self.0.st_mode as u32 & 0o7777
    }

    pub fn size(&self) -> u64 {
        self.0.st_size as u64
    }

    /// Seconds and nanoseconds.
    pub fn modified(&self) -> (i64, i64) {
        (self.0.st_mtime as i64, self.0.st_mtime_nsec as i64)
    }

    /// When its contents or anything else about it last changed. No program can set this time.
    pub fn changed(&self) -> (i64, i64) {
        (self.0.st_ctime as i64, self.0.st_ctime_nsec as i64)
    }

    pub fn inode(&self) -> u64 {
        self.0.st_ino as u64
    }
}

impl Folder {
    /// Opens an absolute path that is free of links.
    pub fn open(path: &Path) -> io::Result<Self> {
        // Searching a folder takes no right to read it, so the folders above are not opened one by one.
        let folder = Self(fs::open(path, Self::FLAGS, Mode::empty())?);
        let is_direct = path.canonicalize()? == path && folder.status(path)?.inode() == folder.own_status()?.inode();
        if is_direct { Ok(folder) } else { Err(io::Error::other("its path holds a link")) }
    }

    const FLAGS: OFlags = OFlags::DIRECTORY.union(OFlags::NOFOLLOW).union(OFlags::CLOEXEC);

    pub fn child(&self, name: &OsStr) -> io::Result<Self> {
        Ok(Self(fs::openat(&self.0, name, Self::FLAGS, Mode::empty())?))
    }

    /// The folder at a relative path, which may be empty.
    pub fn descend(&self, path: &Path) -> io::Result<Self> {
        path.components().try_fold(Self(self.0.try_clone()?), |folder, component| match component {
            Component::Normal(name) => folder.child(name),
            _ => Err(io::Error::other("the path leaves the project")),
        })
    }

    pub fn names(&self) -> io::Result<Vec<OsString>> {
        let mut names = Vec::new();
        for entry in Dir::read_from(&self.0)? {
            match entry?.file_name().to_bytes() {
                b"." | b".." => {}
                name => names.push(OsStr::from_bytes(name).to_owned()),
            }
        }
        Ok(names)
    }

    pub fn own_status(&self) -> io::Result<Status> {
        Ok(Status(fs::fstat(&self.0)?))
    }

    /// A link is described itself. Given a longer path, this passes through the links in the middle.
    pub fn status(&self, name: impl AsRef<OsStr>) -> io::Result<Status> {
        Ok(Status(fs::statat(&self.0, name.as_ref(), AtFlags::SYMLINK_NOFOLLOW)?))
    }

    /// A regular file's bytes. It is an error if there are more than `limit`.
    pub fn read_file(&self, name: &OsStr, limit: u64) -> io::Result<Vec<u8>> {
        let flags = OFlags::NOFOLLOW | OFlags::NONBLOCK | OFlags::NOCTTY | OFlags::CLOEXEC;
        let file = File::from(fs::openat(&self.0, name, flags, Mode::empty())?);
        let metadata = file.metadata()?;
        if !metadata.is_file() {
            return Err(io::Error::other("it is no regular file"));
        }
        let mut bytes = Vec::with_capacity(metadata.len().min(limit) as usize + 1);
        file.take(limit + 1).read_to_end(&mut bytes)?;
        if bytes.len() as u64 > limit { Err(io::ErrorKind::FileTooLarge.into()) } else { Ok(bytes) }
    }

    pub fn read_link(&self, name: &OsStr) -> io::Result<Vec<u8>> {
        Ok(fs::readlinkat(&self.0, name, Vec::new())?.into_bytes())
    }
}

impl AsFd for Folder {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.0.as_fd()
    }
}
