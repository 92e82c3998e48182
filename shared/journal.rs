//! The record of what the agents did in a project, which `curbs log` shows.
//!
//! It lies outside the project, beside that project's snapshots, where no agent may write.

use std::fs::{DirBuilder, File};
use std::hash::{BuildHasher, RandomState};
use std::io::Write;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{DirBuilderExt, FileExt, OpenOptionsExt};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use jiff::Timestamp;
use ring::digest::{SHA256, digest};
use rustix::fs::Mode;
use serde::{Deserialize, Serialize};

use crate::files;
use crate::output::words::one_line;
use crate::policy::Policy;

/// One JSON object to a line, oldest first.
pub const FILE: &str = "journal.jsonl";
/// The most bytes kept of a command.
const MAX_TEXT: usize = 600;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    /// A shell command or file edit that the hook let through.
    Call,
    Undo,
    /// A snapshot that belongs to no call.
    Snapshot,
    Denied,
    Redirected,
    Pushed,
    /// A comment, a pull request or any other write to the code host.
    Commented,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Entry {
    pub id: String,
    pub time: Timestamp,
    pub kind: Kind,
    pub agent: Option<String>,
    /// The command, or what was done. It is redacted.
    pub text: String,
    /// The id of the snapshot taken just before.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub snapshot: Option<String>,
    /// Why it was denied, or why it has no snapshot.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
}

impl Entry {
    pub fn new(kind: Kind, agent: Option<&str>, text: &str) -> Self {
        let id = format!("{:08x}", RandomState::new().hash_one(text) >> 32);
        let (agent, text) = (agent.map(String::from), one_line(text, MAX_TEXT));
        Self { id, time: Timestamp::now(), kind, agent, text, snapshot: None, note: None }
    }

    #[must_use]
    pub fn with_note(self, note: &str) -> Self {
        Self { note: Some(one_line(note, MAX_TEXT)), ..self }
    }

    /// Adds this to the project's journal, if undo is on. What it records has happened either way,
    /// so a journal that cannot be written is no reason to fail.
    pub fn record(&self, policy: &Policy) {
        if policy.undo().enabled {
            let _ = Journal::of(policy.project().root()).and_then(|journal| journal.append(self));
        }
    }
}

/// Records an event for `curbs log`, if undo is on.
pub fn record(policy: &Policy, kind: Kind, agent: Option<&str>, text: &str) {
    if policy.undo().enabled {
        Entry::new(kind, agent, text).record(policy);
    }
}

/// The folder that holds one folder for each project.
pub fn all_projects() -> Result<PathBuf> {
    Ok(files::dir_from_env("XDG_STATE_HOME", ".local/state")?.join("curbs/undo"))
}

/// One project's journal.
#[derive(Clone)]
pub struct Journal {
    folder: PathBuf,
}

impl Journal {
    /// The journal of the project at `root`, which need not exist any more.
    pub fn of(root: &Path) -> Result<Self> {
        let all = files::resolve(&all_projects()?)?;
        ensure!(!all.starts_with(root), "{} would hold its own snapshots, so it gets none", root.display());
        let name = root.file_name().unwrap_or_default().to_string_lossy();
        let name: String = name.chars().filter(char::is_ascii_alphanumeric).take(40).collect();
        let hash = hex::encode(&digest(&SHA256, root.as_os_str().as_bytes()).as_ref()[..8]);
        Ok(Self { folder: all.join(format!("{name}-{hash}")) })
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Makes the folder, for its owner alone.
    pub fn create_folder(&self) -> Result<()> {
        let created = DirBuilder::new().recursive(true).mode(0o700).create(&self.folder);
        created.with_context(|| format!("cannot create {}", self.folder.display()))
    }

    pub fn append(&self, entry: &Entry) -> Result<()> {
        self.create_folder()?;
        let _lock = files::lock(&self.folder)?;
        let mut file = File::options().read(true).append(true).create(true).mode(0o600).open(self.folder.join(FILE))?;
        // A full disk can leave half a line, which must not take this one with it.
        let mut last = *b"\n";
        file.read_at(&mut last, file.metadata()?.len().saturating_sub(1))?;
        let start = if last == *b"\n" { "" } else { "\n" };
        Ok(file.write_all(format!("{start}{}\n", serde_json::to_string(entry)?).as_bytes())?)
    }

    /// The entries, oldest first, and the number of lines that are damaged.
    pub fn read(&self) -> Result<(Vec<Entry>, usize)> {
        let Some(mut file) = files::open(&self.folder.join(FILE))? else {
            return Ok((Vec::new(), 0));
        };
        let mut bytes = Vec::new();
        std::io::copy(&mut file, &mut bytes)?;
        let lines = bytes.split_inclusive(|&byte| byte == b'\n');
        let entries: Vec<Entry> = lines.clone().filter_map(|line| serde_json::from_slice(line).ok()).collect();
        let damaged = lines.count() - entries.len();
        Ok((entries, damaged))
    }

    /// Removes the entries up to and including the time given, and gives those that are left.
    pub fn forget_until(&self, time: Timestamp) -> Result<Vec<Entry>> {
        let folder = files::lock(&self.folder)?;
        let (mut entries, _) = self.read()?;
        entries.retain(|entry| entry.time > time);
        let mut text = String::new();
        for entry in &entries {
            text += &serde_json::to_string(entry)?;
            text.push('\n');
        }
        files::replace_in(&folder, FILE, Mode::RUSR | Mode::WUSR, |file| {
            file.write_all(text.as_bytes())?;
            file.sync_all()
        })?;
        Ok(entries)
    }
}
