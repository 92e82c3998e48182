//! One project's store: a bare git repository of our own, which also holds the journal.

use std::fs::{self, DirBuilder, File, TryLockError};
use std::io::Write;
use std::os::unix::fs::{DirBuilderExt, OpenOptionsExt};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use curbs::files;
use curbs::git::Git;
use curbs::journal::Journal;
use curbs::process::Spawn;
use rustix::fs::Mode;

use super::deadline::Deadline;

const CONFIG: &str = "\
[core]
repositoryformatversion = 0
bare = true
sharedRepository = 0600
[pack]
writeReverseIndex = false
threads = 1
[gc]
auto = 0
";

/// The kinds of work that only one process may do at a time.
#[derive(Clone, Copy)]
pub enum Lock {
    Snapshot,
    /// A snapshot that goes on in the background.
    CatchUp,
    Upkeep,
}

pub fn has_repository(folder: &Path) -> bool {
    folder.join(".git").symlink_metadata().is_ok()
}

#[derive(Clone)]
pub struct Store {
    /// The top of the project.
    pub root: PathBuf,
    pub journal: Journal,
}

impl Store {
    pub fn of(root: &Path) -> Result<Self> {
        let home = files::resolve(&files::home()?)?;
        let temporary = ["/tmp".into(), "/var/tmp".into(), std::env::temp_dir()];
        let is_temporary = temporary.iter().any(|folder| folder.canonicalize().is_ok_and(|folder| folder == root));
        ensure!(!home.starts_with(root) && !is_temporary, "{} is no project, so it gets no snapshots", root.display());
        Ok(Self { root: root.to_owned(), journal: Journal::of(root)? })
    }

    pub fn folder(&self) -> &Path {
        self.journal.folder()
    }

    pub fn packs(&self) -> PathBuf {
        self.folder().join("objects/pack")
    }

    /// Makes the repository, unless it is there.
    pub fn create(&self) -> Result<()> {
        if self.folder().join("HEAD").exists() {
            return Ok(());
        }
        self.journal.create_folder()?;
        for folder in [self.packs(), self.folder().join("refs")] {
            DirBuilder::new().recursive(true).mode(0o700).create(folder)?;
        }
        self.write("config", CONFIG.as_bytes())?;
        self.write("description", format!("curbs' snapshots of {}\n", self.root.display()).as_bytes())?;
        self.write("HEAD", b"ref: refs/heads/none\n")
    }

    /// Replaces one of the store's own files in one step.
    pub fn write(&self, name: &str, bytes: &[u8]) -> Result<()> {
        let fill = |file: &mut File| file.write_all(bytes).and_then(|()| file.sync_data());
        let written =
            File::open(self.folder()).and_then(|folder| files::replace_in(folder, name, Mode::RUSR | Mode::WUSR, fill));
        written.with_context(|| format!("cannot write in {}", self.folder().display()))
    }

    /// How long ago one of the store's files was written, if it is there.
    pub fn age_of(&self, name: &str) -> Option<Duration> {
        let modified = fs::metadata(self.folder().join(name)).ok()?.modified().ok()?;
        Some(modified.elapsed().unwrap_or_default())
    }

    /// Git in the store, under no config but the store's.
    pub fn git(&self, args: &[&str]) -> Result<Spawn> {
        let git = Git::find(&self.root)?.spawn(self.folder(), Duration::MAX, |_| false);
        let git = git.env("GIT_CONFIG_NOSYSTEM", "1").env("GIT_CONFIG_GLOBAL", "/dev/null");
        Ok(git.env("GIT_DIR", self.folder()).args(args))
    }

    /// Takes a lock if it is free. It holds until the file is dropped or the process ends, however it ends.
    pub fn try_lock(&self, lock: Lock) -> Result<Option<File>> {
        let file = self.lock_file(lock)?;
        match file.try_lock() {
            Ok(()) => Ok(Some(file)),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(error)) => bail!("cannot lock {}: {error}", self.folder().display()),
        }
    }

    pub fn lock(&self, lock: Lock, deadline: Deadline) -> Result<File> {
        loop {
            if let Some(held) = self.try_lock(lock)? {
                return Ok(held);
            }
            deadline.check().context("another one was still being taken")?;
            std::thread::sleep(Duration::from_millis(5));
        }
    }

    fn lock_file(&self, lock: Lock) -> Result<File> {
        let path = self.folder().join(match lock {
            Lock::Snapshot => "snapshot.lock",
            Lock::CatchUp => "catch-up.lock",
            Lock::Upkeep => "upkeep.lock",
        });
        let opened = File::options().read(true).append(true).create(true).mode(0o600).open(&path);
        opened.with_context(|| format!("cannot open {}", path.display()))
    }
}
