//! What a folder says about the checkers that it is set up for.

use std::path::Path;

use curbs::tasks::read;
use curbs::tasks::search::file_names;

use super::calls;
use crate::files::Files;

pub struct Folder<'a> {
    pub files: &'a Files,
    /// From the project's root.
    pub dir: &'a Path,
    names: Vec<String>,
    /// The words of each line of the project's CI files and commit hooks.
    automation: &'a [Vec<String>],
}

impl<'a> Folder<'a> {
    pub fn new(files: &'a Files, dir: &'a Path, automation: &'a [Vec<String>]) -> Self {
        Self { files, dir, names: file_names(&files.root.join(dir)), automation }
    }

    pub fn is_root(&self) -> bool {
        self.dir.as_os_str().is_empty()
    }

    /// Whether it has a file whose name begins with one of `starts`, which spaces separate.
    pub fn has(&self, starts: &str) -> bool {
        self.names.iter().any(|name| starts.split(' ').any(|start| name.starts_with(start)))
    }

    /// Whether its file called `name` holds `text`, outside a comment.
    pub fn file_holds(&self, name: &str, text: &str) -> bool {
        let is_there = name.contains('/') || self.names.iter().any(|own| own == name);
        let holds = |line: &str| line.contains(text) && !line.trim_start().starts_with("# ");
        is_there && read(&self.files.root.join(self.dir).join(name)).lines().any(holds)
    }

    /// Whether CI or a commit hook runs a program, in whichever folder.
    pub fn is_automated(&self, call: &str) -> bool {
        self.automation.iter().any(|words| calls(words, call))
    }
}
