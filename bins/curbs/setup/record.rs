//! What `curbs init` has done on this machine, so that it can be refreshed and undone.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use curbs::{Error, files, policy};
use serde::{Deserialize, Serialize};

use super::Options;
use super::edit::Edits;
use super::plan::{self, Change};

const FORMAT: u32 = 1;

#[derive(Default, Serialize, Deserialize)]
pub struct Record {
    format: u32,
    /// The home directory that the paths start from. It may have been renamed or copied since.
    #[serde(default)]
    home: Option<PathBuf>,
    pub installs: Vec<Install>,
    /// Made to hold this record.
    pub folders: Vec<PathBuf>,
    #[serde(skip)]
    stored: Option<String>,
}

/// What was installed for the user, or in one project.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Install {
    pub project: Option<PathBuf>,
    /// By the name of the agent's program.
    pub agents: BTreeMap<String, Options>,
    pub files: BTreeMap<PathBuf, Edits>,
    /// Made to hold the files.
    pub folders: Vec<PathBuf>,
}

impl Record {
    pub fn load() -> Result<Self> {
        #[derive(Deserialize)]
        struct Header {
            format: u32,
        }
        let path = path()?;
        let Some(text) = plan::read(&path)? else {
            return Ok(Self { format: FORMAT, ..Self::default() });
        };
        let damaged = |error| {
            Error::no_answer(format!("{} is damaged: {error}", path.display()))
                .hint("restore it, or delete it and take curbs' entries out of the agents' settings yourself")
        };
        let Header { format } = serde_json::from_str(&text).map_err(damaged)?;
        let newer = Error::no_answer(format!("{} has format {format}, and this curbs reads {FORMAT}", path.display()));
        ensure!(format == FORMAT, newer.hint("upgrade curbs"));
        let mut record: Self = serde_json::from_str(&text).map_err(damaged)?;
        record.follow_home(&files::home()?);
        Ok(Self { stored: Some(text), ..record })
    }

    /// Moves every path from the recorded home directory to the present one.
    fn follow_home(&mut self, home: &Path) {
        let Some(old_home) = self.home.take() else { return };
        let moved = |path: PathBuf| path.strip_prefix(&old_home).map_or(path.clone(), |below| home.join(below));
        self.folders = self.folders.drain(..).map(moved).collect();
        for install in &mut self.installs {
            install.project = install.project.take().map(moved);
            install.folders = install.folders.drain(..).map(moved).collect();
            install.files =
                std::mem::take(&mut install.files).into_iter().map(|(path, edits)| (moved(path), edits)).collect();
        }
    }

    /// Takes out the install in `project`, or the user's.
    pub fn take(&mut self, project: Option<&Path>) -> Install {
        match self.installs.iter().position(|install| install.project.as_deref() == project) {
            Some(index) => self.installs.remove(index),
            None => Install { project: project.map(Path::to_owned), ..Install::default() },
        }
    }

    /// The change that stores this record, or removes it once nothing is installed.
    pub fn store(mut self) -> Result<Option<Change>> {
        let mut change = Change { path: path()?, before: self.stored.take(), after: None };
        if !self.installs.is_empty() {
            self.home = Some(files::home()?);
            self.folders.extend(change.new_folders()?);
            self.installs.sort_by(|a, b| a.project.cmp(&b.project));
            change.after = Some(serde_json::to_string_pretty(&self)? + "\n");
        }
        Ok(Some(change).filter(|change| change.before != change.after))
    }
}

impl Install {
    /// The edits to a file, by whichever link it was reached.
    pub fn edits(&mut self, path: &Path) -> Result<&mut Edits> {
        let key = self.key_of(path)?.unwrap_or(path.to_owned());
        Ok(self.files.entry(key).or_default())
    }

    pub fn knows(&self, path: &Path) -> Result<bool> {
        Ok(self.key_of(path)?.is_some())
    }

    /// Drops what is known of a file that curbs no longer has a part in.
    pub fn forget(&mut self, path: &Path) -> Result<Option<Edits>> {
        Ok(self.key_of(path)?.and_then(|key| self.files.remove(&key)))
    }

    fn key_of(&self, path: &Path) -> Result<Option<PathBuf>> {
        let real = files::resolve(path)?;
        Ok(self.files.keys().find(|known| files::resolve(known).is_ok_and(|known| known == real)).cloned())
    }
}

fn path() -> Result<PathBuf> {
    Ok(policy::config_dir()?.join("installed.json"))
}
