//! The profiles of `~/.aws/config` and `~/.aws/credentials`, read as the AWS CLI reads them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use curbs::{encoding, files};
use regex::{Captures, Regex};

use super::ini::{self, Section};

const LARGEST_FILE: u64 = 16 << 20;

#[derive(Default)]
pub struct Profiles {
    /// In the order of the files.
    names: Vec<String>,
    /// What both files say of each profile. The credentials file wins.
    merged: BTreeMap<String, Section>,
    /// Keys are taken from one file alone, and each file has its own place among the sources.
    pub(super) in_config_file: BTreeMap<String, Section>,
    pub(super) in_credentials_file: BTreeMap<String, Section>,
    pub(super) sso_sessions: BTreeMap<String, Section>,
    pub(super) services: BTreeMap<String, Section>,
}

impl Profiles {
    pub fn load() -> Result<Self> {
        let mut profiles = Self::default();
        for (heading, section) in read(&location("AWS_CONFIG_FILE", "~/.aws/config")?)? {
            // A name is quoted as in a shell: `[profile 'My Dev']`. But `#` starts no comment there.
            let name = match shlex::split(&heading.replace('#', "\0")).as_deref() {
                Some([_kind, name]) => name.replace('\0', "#"),
                _ if heading == "default" => heading.clone(),
                _ => continue,
            };
            if heading == "default" || heading.starts_with("profile") {
                profiles.add_name(&name);
                profiles.in_config_file.insert(name, section);
            } else if heading.starts_with("sso-session") {
                profiles.sso_sessions.insert(name, section);
            } else if heading.starts_with("services") {
                profiles.services.insert(name, section);
            }
        }
        profiles.merged = profiles.in_config_file.clone();
        for (name, section) in read(&location("AWS_SHARED_CREDENTIALS_FILE", "~/.aws/credentials")?)? {
            profiles.add_name(&name);
            profiles.merged.entry(name.clone()).or_default().extend(section.clone());
            profiles.in_credentials_file.insert(name, section);
        }
        Ok(profiles)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.names.iter().map(String::as_str)
    }

    pub(super) fn get(&self, name: &str) -> Option<&Section> {
        self.merged.get(name)
    }

    fn add_name(&mut self, name: &str) {
        if !self.names().any(|known| known == name) {
            self.names.push(name.to_owned());
        }
    }
}

/// The path in `variable`, with `~` and `$NAME` expanded, or else the usual one.
pub(super) fn location(variable: &str, usual: &str) -> Result<PathBuf> {
    let mut path = std::env::var(variable).unwrap_or_else(|_| usual.to_owned());
    if path.contains('$') {
        let value = |found: &Captures<'_>| {
            std::env::var(found[1].trim_matches(['{', '}'])).unwrap_or_else(|_| found[0].to_owned())
        };
        path = Regex::new(r"\$(\w+|\{[^}]*\})")?.replace_all(&path, value).into_owned();
    }
    files::expand_home(path)
}

/// What is not a regular file, such as `/dev/null`, has no sections.
pub(super) fn read(path: &Path) -> Result<Vec<(String, Section)>> {
    if !path.is_file() {
        return Ok(Vec::new());
    }
    let text = files::read_text(path, LARGEST_FILE)?.unwrap_or_default();
    let sections = ini::parse(encoding::without_mark(&text));
    sections.map_err(|problem| anyhow::anyhow!("{} {problem}", path.display())).context("cannot read the AWS settings")
}
