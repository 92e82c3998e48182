//! Tells from the names in a folder whether it may hold a suite.
//!
//! Asking every runner about a folder takes over a hundred system calls, and most folders hold only source files.
//! A debug build still asks them, and fails if a sign is missing here.

use std::path::Path;

use super::not_run::OTHER_LANGUAGES;

/// How the names of projects' files, and of folders of tests or tasks, start and end. Letter case does not count,
/// since on macOS it does not.
const STARTS: [&str; 11] = [
    "package.json",
    "go.mod",
    "pom.xml",
    "bun.lock",
    "playwright.config.",
    "setup.",
    "requirements",
    "mise",
    ".mise",
    ".config",
    "test",
];
const ENDS: [&str; 7] = [".toml", ".ini", ".gradle", ".gradle.kts", "makefile", "justfile", "_test.py"];

#[derive(Default)]
pub struct Glance {
    pub may_have_tests: bool,
    pub has_folders: bool,
}

impl Glance {
    pub fn at(dir: &Path) -> Self {
        let Ok(entries) = dir.read_dir() else { return Self { may_have_tests: true, has_folders: false } };
        let mut glance = Self::default();
        for entry in entries.flatten() {
            let is_folder = entry.file_type().is_ok_and(|kind| kind.is_dir());
            glance.has_folders |= is_folder;
            // The tests in a Python package belong to the folder above it.
            glance.may_have_tests = glance.may_have_tests
                || is_sign(entry.file_name().as_encoded_bytes())
                || (is_folder && entry.path().join("__init__.py").exists());
        }
        glance
    }
}

fn is_sign(name: &[u8]) -> bool {
    let is_same = |part: Option<&[u8]>, sign: &str| part.is_some_and(|part| part.eq_ignore_ascii_case(sign.as_bytes()));
    let starts_with = |sign: &str| is_same(name.get(..sign.len()), sign);
    let ends_with = |sign: &str| is_same(name.len().checked_sub(sign.len()).map(|at| &name[at..]), sign);
    STARTS.into_iter().any(starts_with)
        || ENDS.into_iter().any(ends_with)
        || OTHER_LANGUAGES.iter().any(|(_, ending, _)| ends_with(ending))
}
