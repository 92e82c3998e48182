//! The record of which of a project's recipes a person has read. It is kept beside the user's
//! policy, since the agent can edit anything in the project.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use ring::digest::{SHA256, digest};
use serde::{Deserialize, Serialize};

use super::declaration::{Fields, Piece, pieces};
use super::param::Kind;
use super::{Recipe, Standing};
use crate::files;
use crate::policy::{Policy, config_dir};

const VERSION: u32 = 1;
const MAX_FILE: u64 = 64 << 20;
/// Past this many spellings of one argument, its choices are treated as free text.
const MAX_SPELLINGS: usize = 1000;
/// Stands for a value that is not known in advance.
const ANY: &str = "\0";

/// Files that a program runs without being told their name.
const IMPLIED: [(&[&str], &[&str]); 5] = [
    (&["make", "gmake"], &["GNUmakefile", "makefile", "Makefile"]),
    (&["npm", "pnpm", "yarn", "bun"], &["package.json"]),
    (&["just"], &["justfile", "Justfile", ".justfile"]),
    (&["task"], &["Taskfile.yml", "Taskfile.yaml"]),
    (&["rake"], &["Rakefile"]),
];

/// A recipe and the project files that it names, as they are at one moment.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct Approval {
    recipe: String,
    files: BTreeMap<String, String>,
}

impl Approval {
    /// The files that it covers, relative to the project.
    pub fn files(&self) -> impl Iterator<Item = &str> {
        self.files.keys().map(String::as_str)
    }
}

#[derive(Deserialize, Serialize)]
struct Record {
    version: u32,
    /// By project root, then by recipe name.
    projects: BTreeMap<PathBuf, BTreeMap<String, Approval>>,
}

impl Record {
    fn path() -> Result<PathBuf> {
        Ok(config_dir()?.join("trust.json"))
    }

    fn load() -> Result<Self> {
        let path = Self::path()?;
        let Some(text) = files::read_text(&path, MAX_FILE)? else {
            return Ok(Self { version: VERSION, projects: BTreeMap::new() });
        };
        let record: Self = serde_json::from_str(&text).with_context(|| format!("{} is damaged", path.display()))?;
        ensure!(record.version == VERSION, "{} was written by a newer curbs", path.display());
        Ok(record)
    }
}

impl Policy {
    pub fn standing(&self, recipe: Recipe<'_>) -> Result<Standing> {
        if !recipe.proposed {
            return Ok(Standing::User);
        }
        let record = Record::load()?;
        Ok(match record.projects.get(self.project.root()).and_then(|recipes| recipes.get(recipe.name)) {
            None => Standing::Untrusted,
            Some(approved) if *approved == self.approval(recipe)? => Standing::Trusted,
            Some(_) => Standing::Changed,
        })
    }

    /// What trusting this recipe now would cover.
    pub fn approval(&self, recipe: Recipe<'_>) -> Result<Approval> {
        let fields: &Fields = recipe.declaration;
        let root = self.project.root();
        let mut files = BTreeMap::new();
        for path in named_files(fields, root) {
            let mut contents = Vec::new();
            File::open(root.join(&path))
                .and_then(|file| file.take(MAX_FILE + 1).read_to_end(&mut contents))
                .with_context(|| format!("cannot read {path}"))?;
            ensure!(contents.len() as u64 <= MAX_FILE, "{path} is over the {} MB that trust covers", MAX_FILE >> 20);
            files.insert(path, sha256(&contents));
        }
        Ok(Approval { recipe: sha256(&serde_json::to_vec(fields)?), files })
    }

    /// Changes this project's approvals, by recipe name.
    pub fn update_trust(&self, change: impl FnOnce(&mut BTreeMap<String, Approval>)) -> Result<()> {
        fs::create_dir_all(config_dir()?)?;
        let _lock = files::lock(&config_dir()?)?;
        let mut record = Record::load()?;
        change(record.projects.entry(self.project.root().to_owned()).or_default());
        record.projects.retain(|_, recipes| !recipes.is_empty());
        files::replace(&Record::path()?, &serde_json::to_vec_pretty(&record)?)
    }
}

fn sha256(bytes: &[u8]) -> String {
    hex::encode(digest(&SHA256, bytes))
}

/// The project files that any word of the vector names, for any of its choices.
fn named_files(fields: &Fields, root: &Path) -> BTreeSet<String> {
    let mut paths = Vec::new();
    for argument in fields.run.iter().flat_map(|word| spellings(fields, word)) {
        let words = argument.split(|c: char| c.is_whitespace() || "=,;&|()<>'\"`".contains(c));
        for word in words.chain([argument.as_str()]) {
            match word.split_once(ANY) {
                // `scripts/{name}.sh` could be any file in that folder.
                Some((start, _)) => {
                    let entries = start.rsplit_once('/').and_then(|(dir, _)| root.join(dir).read_dir().ok());
                    paths.extend(entries.into_iter().flatten().flatten().map(|entry| entry.path()));
                }
                None => {
                    let implied = IMPLIED
                        .iter()
                        .filter(|(programs, _)| programs.iter().any(|name| Path::new(word).ends_with(name)));
                    paths.extend(implied.flat_map(|(_, files)| *files).chain([&word]).map(|name| root.join(name)));
                }
            }
        }
    }
    let in_project = paths.iter().filter(|path| path.is_file()).filter_map(|path| path.strip_prefix(root).ok());
    in_project.map(|path| path.to_string_lossy().into_owned()).collect()
}

fn spellings(fields: &Fields, word: &str) -> Vec<String> {
    pieces(word).into_iter().fold(vec![String::new()], |starts, piece| {
        let ends = match piece {
            Piece::Text(text) => vec![text],
            Piece::Param(name) => match &fields.params[name].kind {
                Kind::OneOf(choices) if starts.len() * choices.len() <= MAX_SPELLINGS => {
                    choices.iter().map(String::as_str).collect()
                }
                _ => vec![ANY],
            },
        };
        starts.iter().flat_map(|start| ends.iter().map(move |end| format!("{start}{end}"))).collect()
    })
}
