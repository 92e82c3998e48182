//! Reads files for a survey, and keeps the record of what became of each.

use std::fmt;
use std::io::Read;
use std::path::Path;

use curbs::agents::{Loaded, MAX_FILE};
use curbs::{encoding, files};
use serde::Serialize;
use serde_json::Value;

use super::Survey;
use crate::audit::concern::{Finding, Kind, Severity};
use crate::audit::secrets;

/// Where something is written.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Place {
    /// Relative to the project, or from `~`, where it can be.
    pub file: String,
    /// A key or a line number. Empty for the whole file.
    pub key: String,
}

#[derive(Serialize)]
pub struct File {
    pub file: String,
    pub status: Status,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Read,
    Absent,
    Dropped,
    Unreadable,
}

impl Survey {
    pub fn show(&self, path: &Path) -> String {
        match (path.strip_prefix(&self.root), path.strip_prefix(&self.home)) {
            (Ok(inside), _) if !self.home.starts_with(&self.root) => inside.display().to_string(),
            (_, Ok(below)) => format!("~/{}", below.display()),
            _ => path.display().to_string(),
        }
    }

    pub fn place(&self, path: &Path, key: impl Into<String>) -> Place {
        Place { file: self.show(path), key: key.into() }
    }

    /// Reads a file that the agent parses. A second visit, as when the project is the home, gives nothing.
    pub fn read<T>(&mut self, path: &Path, parse: impl FnOnce(&str) -> Result<T, String>) -> Option<T> {
        let place = self.first_visit(path)?;
        let (status, contents) = match Loaded::from_file(path, parse) {
            Loaded::Absent => (Status::Absent, None),
            Loaded::Read(contents) => (Status::Read, Some(contents)),
            Loaded::Dropped(why) => {
                let loss = if place.file.ends_with(".rules") { "the rules of every file" } else { "all of it" };
                let detail = format!("{}; {} ignores {loss}", secrets::withhold(&why), self.agent);
                self.findings.push(Kind::FileDropped.at(Severity::High, &place, detail));
                self.note_secret_lines(path, &read_lossy(path).ok().flatten().unwrap_or_default(), Severity::High);
                (Status::Dropped, None)
            }
            Loaded::Unreadable(why) => {
                self.findings.push(Kind::Unknown.at(Severity::High, &place, why));
                (Status::Unreadable, None)
            }
        };
        self.inventory.files.push(File { file: place.file, status });
        contents
    }

    /// Reads a file that the agent takes as it comes.
    pub fn read_prose(&mut self, path: &Path) -> Option<String> {
        let text = self.read_unparsed(path)?;
        self.note_secret_lines(path, &text, Severity::Medium);
        Some(text)
    }

    pub fn read_unparsed(&mut self, path: &Path) -> Option<String> {
        let place = self.first_visit(path)?;
        let read = read_lossy(path);
        let status = match &read {
            Ok(None) => Status::Absent,
            Ok(Some(_)) => Status::Read,
            Err(error) => {
                self.findings.push(Kind::Unknown.at(Severity::Medium, &place, format!("{error:#}")));
                Status::Unreadable
            }
        };
        self.inventory.files.push(File { file: place.file, status });
        read.ok().flatten()
    }

    /// Looks for credentials in the part of a file that stands at `key`.
    pub fn note_secrets(&mut self, path: &Path, key: &str, values: &Value) {
        for (key, kind) in secrets::in_settings(key, values) {
            self.note_secret(self.place(path, key), kind, Severity::High);
        }
    }

    /// `if_generic` is the severity of one known only by its field, which in a manual is often an example.
    pub fn note_secret_lines(&mut self, path: &Path, text: &str, if_generic: Severity) {
        for (number, line) in (1..).zip(text.lines()) {
            if let Some(kind) = secrets::kind(line).or(line.contains("PRIVATE KEY-----").then_some("private key")) {
                let severity = if secrets::is_generic(kind) { if_generic } else { Severity::High };
                self.note_secret(self.place(path, format!("line {number}")), kind, severity);
            }
        }
    }

    pub fn note_secret(&mut self, place: Place, kind: &str, severity: Severity) {
        let same = |found: &Finding| found.kind == Kind::Secret && found.evidence.place == place;
        if !self.findings.iter().any(same) {
            self.findings.push(Kind::Secret.at(severity, &place, format!("{kind} (not shown)")));
        }
    }

    fn first_visit(&self, path: &Path) -> Option<Place> {
        let place = self.place(path, "");
        self.inventory.files.iter().all(|seen| seen.file != place.file).then_some(place)
    }
}

fn read_lossy(path: &Path) -> anyhow::Result<Option<String>> {
    let Some(file) = files::open(path)? else { return Ok(None) };
    let mut bytes = Vec::new();
    file.take(MAX_FILE + 1).read_to_end(&mut bytes)?;
    anyhow::ensure!(bytes.len() as u64 <= MAX_FILE, "it is over the limit of {MAX_FILE} bytes");
    Ok(Some(encoding::decode(&bytes).into_owned()))
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.key.is_empty() { f.write_str(&self.file) } else { write!(f, "{} ({})", self.file, self.key) }
    }
}
