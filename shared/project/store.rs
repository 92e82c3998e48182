//! The project's `.curbs/` folder, where full logs and last results are kept.
//!
//! The agent can write here, and a wrapper may run outside its sandbox. So every step is taken
//! relative to an open directory and follows no link.

use std::fs::File;
use std::io::{Read, Write};
use std::os::fd::OwnedFd;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use rustix::fs::{self, AtFlags, Dir, Mode, OFlags};
use rustix::io::Errno;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{LogFile, Project};
use crate::Error;
use crate::redaction::sanitized;

const FOLDER: &str = ".curbs";
const MAX_RECORD: u64 = 32 << 20;
const MAX_DEPTH: usize = 8;
/// prettier reads no ignore file below the project's root. This config has it pass over every file here.
const PRETTIER_CONFIG: &str = "requirePragma: true\nparser: markdown\n";

/// `.curbs/` or a folder below it.
pub struct Store {
    dir: OwnedFd,
    path: PathBuf,
}

impl Store {
    /// Opens `.curbs/AREA`, creating it owner-only and ignored by git.
    pub fn create(project: &Project, area: &str) -> Result<Self> {
        let top = Self::at(project.root())?.create_folder(FOLDER)?;
        fs::fchmod(&top.dir, Mode::RWXU)?;
        if top.open_file(".gitignore")?.is_none() {
            top.write(".gitignore", "*\n")?;
        }
        if project.root().join("package.json").exists() && top.open_file(".prettierrc")?.is_none() {
            top.write(".prettierrc", PRETTIER_CONFIG)?;
        }
        top.create_folder(area)
    }

    /// Opens `.curbs/AREA` if it exists.
    pub fn open(project: &Project, area: &str) -> Result<Option<Self>> {
        Self::at(project.root())?.open_folder(FOLDER)?.map_or(Ok(None), |top| top.open_folder(area))
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn create_folder(&self, name: &str) -> Result<Self> {
        match fs::mkdirat(&self.dir, plain(name)?, Mode::RWXU) {
            Ok(()) | Err(Errno::EXIST) => self.open_folder(name)?.with_context(|| self.cannot("create", name)),
            Err(errno) => Err(errno).with_context(|| self.cannot("create", name)),
        }
    }

    pub fn open_folder(&self, name: &str) -> Result<Option<Self>> {
        let dir = self.open_entry(name, OFlags::DIRECTORY)?;
        Ok(dir.map(|dir| Self { dir, path: self.path.join(name) }))
    }

    /// Starts a new log in place of any old file.
    #[doc(hidden)]
    pub fn create_log(&self, name: &str) -> Result<LogFile> {
        self.new_file(name).map(LogFile::new)
    }

    /// Puts a finished file in place of any old one, in one step.
    #[doc(hidden)]
    pub fn rename(&self, from: &str, to: &str) -> Result<()> {
        fs::renameat(&self.dir, plain(from)?, &self.dir, plain(to)?).with_context(|| self.cannot("replace", to))
    }

    /// Starts a new file in place of any old one. Write only sanitized text to it.
    pub fn create_file(&self, name: &str) -> Result<File> {
        self.new_file(name)
    }

    fn new_file(&self, name: &str) -> Result<File> {
        self.remove(name)?;
        let flags = OFlags::RDWR | OFlags::CREATE | OFlags::EXCL | OFlags::CLOEXEC;
        let file = fs::openat(&self.dir, name, flags, Mode::RUSR | Mode::WUSR);
        Ok(file.with_context(|| self.cannot("create", name))?.into())
    }

    /// Opens a file to read. The agent may have changed it, so sanitize what it holds again.
    pub fn open_file(&self, name: &str) -> Result<Option<File>> {
        let Some(file) = self.open_entry(name, OFlags::NONBLOCK)?.map(File::from) else {
            return Ok(None);
        };
        let metadata = file.metadata()?;
        ensure!(metadata.is_file() && metadata.nlink() <= 1, self.not_ours(name));
        Ok(Some(file))
    }

    /// Saves a value as sanitized JSON, in one step.
    pub fn save(&self, name: &str, value: &impl Serialize) -> Result<()> {
        let json = serde_json::to_string(&sanitized(&serde_json::to_value(value)?))?;
        self.write(name, &(json + "\n"))
    }

    pub fn load<T: DeserializeOwned>(&self, name: &str) -> Result<Option<T>> {
        let Some(file) = self.open_file(name)? else {
            return Ok(None);
        };
        let mut bytes = Vec::new();
        file.take(MAX_RECORD).read_to_end(&mut bytes)?;
        serde_json::from_slice(&bytes).with_context(|| self.cannot("read", name))
    }

    /// The names in this folder, the most recently changed first.
    pub fn entries(&self) -> Result<Vec<String>> {
        let mut entries = Vec::new();
        for entry in Dir::read_from(&self.dir)? {
            let name = entry?.file_name().to_string_lossy().into_owned();
            if let (Ok(_), Ok(stat)) = (plain(&name), fs::statat(&self.dir, &name, AtFlags::SYMLINK_NOFOLLOW)) {
                entries.push((stat.st_mtime, stat.st_mtime_nsec, name));
            }
        }
        entries.sort();
        Ok(entries.into_iter().rev().map(|(_, _, name)| name).collect())
    }

    /// Removes all but the newest `keep` entries whose names start with `prefix`.
    pub fn prune(&self, prefix: &str, keep: usize) -> Result<()> {
        let entries = self.entries()?;
        entries.iter().filter(|name| name.starts_with(prefix)).skip(keep).try_for_each(|name| self.remove(name))
    }

    /// Removes a file, or a folder and what is in it.
    pub fn remove(&self, name: &str) -> Result<()> {
        self.remove_within(name, MAX_DEPTH)
    }

    fn remove_within(&self, name: &str, depth: usize) -> Result<()> {
        let mut flags = AtFlags::empty();
        if let (1.., Ok(Some(folder))) = (depth, self.open_folder(name)) {
            folder.entries()?.iter().try_for_each(|entry| folder.remove_within(entry, depth - 1))?;
            flags = AtFlags::REMOVEDIR;
        }
        match fs::unlinkat(&self.dir, plain(name)?, flags) {
            Err(Errno::NOENT) => Ok(()),
            removed => removed.with_context(|| self.cannot("remove", name)),
        }
    }

    fn at(root: &Path) -> Result<Self> {
        let dir = File::open(root).with_context(|| format!("cannot open {}", root.display()))?;
        Ok(Self { dir: dir.into(), path: root.to_owned() })
    }

    fn write(&self, name: &str, text: &str) -> Result<()> {
        crate::files::replace_in(&self.dir, plain(name)?, Mode::RUSR | Mode::WUSR, |file| {
            file.write_all(text.as_bytes())
        })
        .with_context(|| self.cannot("write", name))
    }

    fn open_entry(&self, name: &str, flags: OFlags) -> Result<Option<OwnedFd>> {
        match fs::openat(&self.dir, plain(name)?, flags | OFlags::NOFOLLOW | OFlags::CLOEXEC, Mode::empty()) {
            Ok(entry) => Ok(Some(entry)),
            Err(Errno::NOENT) => Ok(None),
            Err(Errno::LOOP | Errno::NOTDIR) => Err(self.not_ours(name).into()),
            Err(errno) => Err(errno).with_context(|| self.cannot("open", name)),
        }
    }

    fn not_ours(&self, name: &str) -> Error {
        Error::refused(format!("{} is a link or the wrong kind of file", self.path.join(name).display()))
            .hint("remove it; curbs keeps only its own plain files and folders there")
    }

    fn cannot(&self, verb: &str, name: &str) -> String {
        format!("cannot {verb} {}", self.path.join(name).display())
    }
}

fn plain(name: &str) -> Result<&str> {
    ensure!(!name.contains('/') && !matches!(name, "" | "." | ".."), "{name:?} is not a plain file name");
    Ok(name)
}

#[cfg(test)]
mod tests {
    use std::os::unix::fs::symlink;

    use super::*;

    #[test]
    fn no_link_is_followed() {
        let (inside, outside) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
        let victim = outside.path().join("victim");
        std::fs::write(&victim, "\"mine\"").unwrap();
        symlink(outside.path(), inside.path().join("folder")).unwrap();
        symlink(&victim, inside.path().join("soft")).unwrap();
        std::fs::hard_link(&victim, inside.path().join("hard")).unwrap();
        let store = Store::at(inside.path()).unwrap();

        assert!(store.create_folder("folder").is_err());
        assert!(store.create_log("../escape").is_err());
        for name in ["soft", "hard"] {
            assert!(store.load::<String>(name).is_err());
            let mut log = store.create_log(name).unwrap();
            log.line("log");
            log.finish().unwrap();
        }
        store.prune("", 0).unwrap();
        assert_eq!(store.entries().unwrap(), [""; 0]);
        assert_eq!(std::fs::read_to_string(victim).unwrap(), "\"mine\"");
    }

    #[test]
    fn saved_values_are_redacted_and_owner_only() {
        let scratch = tempfile::tempdir().unwrap();
        let store = Store::at(scratch.path()).unwrap();
        store.save("last.json", &"DB_PASSWORD=hunter2").unwrap();
        assert_eq!(store.load::<String>("last.json").unwrap().unwrap(), "DB_PASSWORD=[redacted]");
        assert_eq!(std::fs::metadata(scratch.path().join("last.json")).unwrap().mode() & 0o777, 0o600);
    }
}
