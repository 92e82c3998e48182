//! Which files a run is about: the paths that were named, the changed ones, or all.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use curbs::Error;
use curbs::cli::quiet_lint::Options;
use curbs::policy::Policy;

use crate::files::Files;

pub struct Selection {
    /// From the project's root. `None` is the whole project.
    pub files: Option<BTreeSet<PathBuf>>,
    /// The files and folders that were named.
    named: Vec<PathBuf>,
    /// Whether the question is what a change has broken, which may show in a file that did not change.
    pub is_about_changes: bool,
}

impl Selection {
    pub fn new(policy: &Policy, options: &Options, files: &Files) -> Result<Self> {
        let mut named = Vec::new();
        for path in &options.paths {
            // Go's habit.
            let path = if path.ends_with("...") { path.parent().unwrap_or(path) } else { path };
            let real = policy.permit_test_path(path)?;
            ensure!(real.exists(), Error::usage(format!("{} does not exist", path.display())));
            named.push(real.strip_prefix(&files.root)?.to_owned());
        }
        // Below the project's root, a bare run is about the working directory.
        let here = policy.project().dir().strip_prefix(&files.root)?;
        if named.is_empty() && !options.changed {
            named.push(here.to_owned());
        }
        if named.iter().any(|path| path.as_os_str().is_empty()) {
            named.clear();
        }
        let mut selection = Self { files: None, named, is_about_changes: options.changed };
        if options.changed {
            let changed = files.changed.as_ref().ok_or_else(|| Error::no_answer("--changed needs a git repository"))?;
            let is_wanted = |path: &&PathBuf| selection.named.is_empty() || selection.is_named(path);
            selection.files = Some(changed.iter().filter(is_wanted).cloned().collect());
        } else if !selection.named.is_empty() {
            let listed = selection.named.iter().flat_map(|path| files.under(path)).map(Path::to_owned);
            // A file that git ignores counts if it is named.
            let own = selection.named.iter().filter(|path| files.is_plain(path)).cloned();
            selection.files = Some(listed.chain(own).collect());
        }
        Ok(selection)
    }

    pub fn is_everything(&self) -> bool {
        self.files.is_none()
    }

    pub fn includes(&self, path: &Path) -> bool {
        self.files.as_ref().is_none_or(|files| files.contains(path))
    }

    /// Whether any selected file in or below `dir` is `wanted`. The whole project always has one.
    pub fn has_any(&self, dir: &Path, wanted: impl Fn(&Path) -> bool) -> bool {
        self.files.as_ref().is_none_or(|files| files.iter().any(|path| path.starts_with(dir) && wanted(path)))
    }

    /// The files that were named one by one.
    pub fn named_files(&self) -> impl Iterator<Item = &Path> {
        self.named.iter().map(PathBuf::as_path).filter(|path| self.includes(path))
    }

    fn is_named(&self, path: &Path) -> bool {
        self.named.iter().any(|named| path.starts_with(named))
    }
}
