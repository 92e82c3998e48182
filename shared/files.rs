//! Reading and replacing the small text files that people edit.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, ErrorKind, Read, Write};
use std::os::fd::AsFd;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use rustix::fs::{AtFlags, Mode, OFlags};

/// The user's home directory, from the trusted environment.
pub fn home() -> Result<PathBuf> {
    std::env::home_dir().context("HOME is not set")
}

/// `path`, with the home directory in place of a first component `~`.
pub fn expand_home(path: impl AsRef<Path>) -> Result<PathBuf> {
    let path = path.as_ref();
    path.strip_prefix("~").map_or_else(|_| Ok(path.to_owned()), |below| Ok(home()?.join(below)))
}

/// The directory in `variable` if that is absolute, or else `default` under the home directory.
pub fn dir_from_env(variable: &str, default: &str) -> Result<PathBuf> {
    match std::env::var_os(variable).map(PathBuf::from) {
        Some(dir) if dir.is_absolute() => Ok(dir),
        _ => Ok(home()?.join(default)),
    }
}

/// Where `path` leads once symlinks are followed, even if its last components do not exist yet.
pub fn resolve(path: &Path) -> Result<PathBuf> {
    const MAX_LINKS: usize = 40;
    let mut pending = std::path::absolute(path)?;
    'links: for _ in 0..MAX_LINKS {
        let mut real = PathBuf::new();
        let mut components = pending.components();
        while let Some(component) = components.next() {
            if component == Component::ParentDir {
                real.pop();
                continue;
            }
            real.push(component);
            if let Ok(target) = fs::read_link(&real) {
                real.pop();
                pending = real.join(target).join(components.as_path());
                continue 'links;
            }
        }
        return Ok(real);
    }
    bail!("{}: too many levels of symbolic links", path.display())
}

/// Drops `.` and `..` by the text alone, following no link.
pub fn without_dots(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for component in path.components() {
        match component {
            Component::ParentDir => drop(plain.pop()),
            Component::CurDir => {}
            _ => plain.push(component),
        }
    }
    plain
}

/// Opens a regular file, or gives `None` if there is none. A pipe or device is an error, not a hang.
pub fn open(path: &Path) -> Result<Option<File>> {
    let flags = OFlags::RDONLY | OFlags::NONBLOCK | OFlags::CLOEXEC;
    let file = match rustix::fs::open(path, flags, Mode::empty()) {
        Err(errno) if matches!(errno.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => return Ok(None),
        opened => File::from(opened.with_context(|| format!("cannot read {}", path.display()))?),
    };
    ensure!(file.metadata()?.is_file(), "{} is not a regular file", path.display());
    Ok(Some(file))
}

/// Whether this is what an agent's sandbox shows at a protected path that does not exist: the null
/// device, or an empty file that no folder holds. A command can make neither.
#[doc(hidden)]
pub fn is_placeholder(found: &fs::Metadata) -> bool {
    use std::os::unix::fs::{FileTypeExt, MetadataExt};
    found.file_type().is_char_device() || (found.is_file() && found.len() == 0 && found.nlink() == 0)
}

/// Reads a UTF-8 file of at most `limit` bytes exactly as it is, or gives `None` if there is none.
pub fn read_text(path: &Path, limit: u64) -> Result<Option<String>> {
    let text = read_bytes(path, limit)?.map(String::from_utf8).transpose();
    text.with_context(|| format!("{} is not UTF-8 text; save it as UTF-8", path.display()))
}

/// Reads a file of at most `limit` bytes, or gives `None` if there is none.
#[doc(hidden)]
pub fn read_bytes(path: &Path, limit: u64) -> Result<Option<Vec<u8>>> {
    let Some(file) = open(path)? else {
        return Ok(None);
    };
    let mut bytes = Vec::new();
    file.take(limit + 1).read_to_end(&mut bytes).with_context(|| format!("cannot read {}", path.display()))?;
    ensure!(bytes.len() as u64 <= limit, "{} is over the limit of {limit} bytes", path.display());
    Ok(Some(bytes))
}

/// Replaces a file in one step, making its directory if needed. A symlink stays one, and the
/// file keeps its mode.
pub fn replace(path: &Path, contents: &[u8]) -> Result<()> {
    replace_entry(&resolve(path)?, contents)
}

/// Like [`replace`], but never writes through a link: for files that the agent could swap for one.
pub fn replace_entry(path: &Path, contents: &[u8]) -> Result<()> {
    replace_entry_with(path, |file| file.write_all(contents))
}

/// Like [`replace_entry`], for contents that `fill` writes piece by piece.
#[doc(hidden)]
pub fn replace_entry_with(path: &Path, fill: impl FnOnce(&mut File) -> io::Result<()>) -> Result<()> {
    let write = || -> Result<()> {
        let path = std::path::absolute(path)?;
        let (dir, name) = path.parent().zip(path.file_name()).context("it has no directory")?;
        fs::create_dir_all(dir)?;
        let old = fs::metadata(&path).ok();
        replace_in(File::open(dir)?, name, Mode::from_raw_mode(0o666), |draft| {
            if let Some(old) = old {
                draft.set_permissions(old.permissions())?;
            }
            fill(draft)?;
            draft.sync_all()
        })?;
        Ok(())
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// The one atomic writer. `fill` writes a draft in the open directory `dir`, and the draft then takes
/// the place of `name`. No link is followed, and a failure leaves the old file as it was.
#[doc(hidden)]
pub fn replace_in(
    dir: impl AsFd,
    name: impl AsRef<OsStr>,
    mode: Mode,
    fill: impl FnOnce(&mut File) -> io::Result<()>,
) -> io::Result<()> {
    // Random, because processes in different sandboxes can have the same process id.
    let draft = format!(".draft-{:016x}", RandomState::new().hash_one(name.as_ref()));
    let flags = OFlags::RDWR | OFlags::CREATE | OFlags::EXCL | OFlags::CLOEXEC;
    let mut file = File::from(rustix::fs::openat(&dir, &draft, flags, mode)?);
    let replaced = fill(&mut file).and_then(|()| Ok(rustix::fs::renameat(&dir, &draft, &dir, name.as_ref())?));
    if replaced.is_err() {
        // The first error is the one to report.
        let _ = rustix::fs::unlinkat(&dir, &draft, AtFlags::empty());
    }
    replaced
}

/// Keeps other curbs processes from editing a folder's files until the result is dropped. The lock
/// is on the folder because [`replace`] swaps the file itself.
pub fn lock(dir: &Path) -> Result<File> {
    let locked = File::open(dir).and_then(|folder| folder.lock().map(|()| folder));
    locked.with_context(|| format!("cannot lock {}", dir.display()))
}

#[cfg(test)]
mod tests {
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;

    #[test]
    fn resolve_follows_links_whose_target_does_not_exist() {
        let scratch = tempfile::tempdir().unwrap();
        let root = scratch.path().canonicalize().unwrap();
        symlink("../outside/new", root.join("link")).unwrap();
        symlink("loop", root.join("loop")).unwrap();
        let outside = root.parent().unwrap().join("outside/new/file");
        assert_eq!(resolve(&root.join("missing/../link/file")).unwrap(), outside);
        assert!(resolve(&root.join("loop")).is_err());
    }

    #[test]
    fn replace_keeps_the_link_and_the_mode() {
        let scratch = tempfile::tempdir().unwrap();
        let (real, link) = (scratch.path().join("real"), scratch.path().join("link"));
        fs::write(&real, "old").unwrap();
        fs::set_permissions(&real, fs::Permissions::from_mode(0o600)).unwrap();
        symlink(&real, &link).unwrap();
        replace(&link, b"new").unwrap();
        assert!(link.is_symlink());
        assert_eq!(fs::read_to_string(&real).unwrap(), "new");
        assert_eq!(fs::metadata(&real).unwrap().permissions().mode() & 0o777, 0o600);
    }

    #[test]
    fn a_failed_write_leaves_the_old_file_and_no_draft() {
        let scratch = tempfile::tempdir().unwrap();
        let path = scratch.path().join("file");
        fs::write(&path, "old").unwrap();
        let fail_halfway = |draft: &mut File| draft.write_all(b"ne").and(Err(ErrorKind::StorageFull.into()));
        assert!(replace_entry_with(&path, fail_halfway).is_err());
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
        assert_eq!(fs::read_dir(scratch.path()).unwrap().count(), 1);
    }

    #[test]
    fn read_text_names_what_is_wrong() {
        let scratch = tempfile::tempdir().unwrap();
        let path = scratch.path().join("file");
        let failure = |path: &Path| read_text(path, 4).unwrap_err().to_string();
        assert_eq!(read_text(&path, 4).unwrap(), None);
        assert!(failure(scratch.path()).contains("not a regular file"));
        fs::write(&path, "12345").unwrap();
        assert!(failure(&path).contains("limit of 4 bytes"));
        fs::write(&path, b"\xff\xfe").unwrap();
        assert!(failure(&path).contains("not UTF-8"));
    }
}
