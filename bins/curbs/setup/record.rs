//! What `curbs init` has done on this machine, so that it can be refreshed and undone.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use curbs::cli::curbs::setup::Extras;
use curbs::{Error, files, policy};
use serde::{Deserialize, Serialize};

use super::edit::Edits;
use super::plan::{self, Change};

const FORMAT: u32 = 1;

#[derive(Default, Serialize, Deserialize)]
pub struct Record {
    format: u32,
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
    pub agents: BTreeMap<String, Extras>,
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
        let record = serde_json::from_str(&text).map_err(damaged)?;
        Ok(Self { stored: Some(text), ..record })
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
        let real = files::resolve(path)?;
        let known = self.files.keys().find(|known| files::resolve(known).is_ok_and(|known| known == real));
        Ok(self.files.entry(known.map_or(path, PathBuf::as_path).to_owned()).or_default())
    }
}

fn path() -> Result<PathBuf> {
    Ok(policy::config_dir()?.join("installed.json"))
}
