//! Which files a reader wants first, when not all of them fit.

use std::path::Path;

use curbs::policy::git::lists::is_generated;

const TEST_WORDS: [&str; 7] = ["test", "tests", "spec", "specs", "testdata", "fixtures", "e2e"];
const PROSE_EXTENSIONS: [&str; 5] = ["md", "mdx", "rst", "adoc", "txt"];

/// The first comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Priority {
    Source,
    Test,
    /// Dotfiles and prose.
    Other,
    Untracked,
    Generated,
    /// One of very many untracked files in a folder, such as a build's output.
    Bulk,
}

impl Priority {
    /// By the path alone, which is relative to the top.
    pub fn of(path: &Path) -> Self {
        let is_hidden = path.iter().any(|name| name.as_encoded_bytes().starts_with(b"."));
        let is_prose = path.extension().is_some_and(|found| PROSE_EXTENSIONS.iter().any(|prose| found == *prose));
        if is_generated(path) {
            Self::Generated
        } else if is_hidden || is_prose {
            Self::Other
        } else if path.to_string_lossy().split(['/', '.', '_', '-']).any(|word| TEST_WORDS.contains(&word)) {
            Self::Test
        } else {
            Self::Source
        }
    }
}
