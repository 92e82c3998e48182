//! Reads the project's secret files, so that their values are hidden wherever else they turn up.

use std::collections::VecDeque;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use super::Policy;
use super::secrets::Layers;
use crate::project::Project;
use crate::redaction::{self, KnownValue};
use crate::{encoding, files};

const MAX_FILE: u64 = 256 << 10;
/// Large, and filled by tools.
const SKIPPED_FOLDERS: [&str; 12] = [
    ".git",
    ".curbs",
    "node_modules",
    "target",
    ".venv",
    "venv",
    "vendor",
    "dist",
    "build",
    "__pycache__",
    ".tox",
    ".next",
];

/// The working directory from which the deep search has been made.
static SEARCHED_WHOLE: OnceLock<PathBuf> = OnceLock::new();

/// How far to look for secret files. Looking takes time, which the quickest commands do not have.
#[derive(Clone, Copy, Debug)]
pub enum SecretSearch {
    /// The folders from the project's root down to the working directory.
    Nearby,
    /// Those, and then the folders below them, nearest first, for about a millisecond.
    Shallow,
    /// All but the very largest project.
    Deep,
}

impl SecretSearch {
    /// How many names are looked at below the nearby folders.
    fn names(self) -> usize {
        match self {
            Self::Nearby => 0,
            Self::Shallow => 1_000,
            Self::Deep => 50_000,
        }
    }
}

impl Policy {
    pub(super) fn hiding_nearby_values(self) -> Self {
        self.hide_secret_values(SecretSearch::Nearby);
        self
    }

    /// Has the values in the project's secret files hidden from now on. They are read when first needed.
    #[doc(hidden)]
    pub fn hide_secret_values(&self, search: SecretSearch) {
        if SEARCHED_WHOLE.get().is_some_and(|dir| dir == self.project.dir()) {
            return;
        }
        let (project, layers) = (self.project.clone(), self.secret_layers());
        redaction::learn_when_needed(move || {
            secret_files(&project, &layers, search).iter().flat_map(|file| values_in(&project, file)).collect()
        });
    }

    /// Makes the deep search now, for a command that has time to spare. Later calls then have nothing to add.
    #[doc(hidden)]
    pub fn hide_all_secret_values_now(&self) {
        self.hide_secret_values(SecretSearch::Deep);
        redaction::learn_now();
        SEARCHED_WHOLE.get_or_init(|| self.project.dir().to_owned());
    }
}

/// Relative to the root. No link to a folder is followed.
fn secret_files(project: &Project, layers: &Layers, search: SecretSearch) -> Vec<PathBuf> {
    let here = project.dir().strip_prefix(project.root()).unwrap_or(Path::new(""));
    let mut folders: VecDeque<_> = here.ancestors().map(Path::to_owned).collect();
    let (mut found, mut names_left) = (Vec::new(), search.names());
    while let Some(folder) = folders.pop_front() {
        let is_nearby = here.starts_with(&folder);
        let entries = fs::read_dir(project.root().join(&folder)).into_iter().flatten().flatten();
        for entry in entries.take(if is_nearby { SecretSearch::Deep.names() } else { names_left }) {
            names_left -= usize::from(!is_nearby);
            let path = folder.join(entry.file_name());
            if !entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                found.extend(layers.is_secret(&path).then_some(path));
            } else if !here.starts_with(&path) && !SKIPPED_FOLDERS.iter().any(|name| entry.file_name() == *name) {
                folders.push_back(path);
            }
        }
        if names_left == 0 && folders.front().is_some_and(|next| !here.starts_with(next)) {
            break;
        }
    }
    found
}

/// A file that is binary, large, unreadable or a link out of the project has none.
fn values_in(project: &Project, file: &Path) -> Vec<KnownValue> {
    let real = files::resolve(&project.root().join(file)).ok().filter(|real| real.starts_with(project.root()));
    let bytes = real.and_then(|real| files::read_bytes(&real, MAX_FILE).ok().flatten()).unwrap_or_default();
    redaction::in_secret_file(&file.file_name().unwrap_or_default().to_string_lossy(), &encoding::decode(&bytes))
}
