//! The runners. Each is one file with a [`Definition`], named in [`definition`].

mod cargo;
mod events;
mod go;
mod gradle;
mod javascript;
mod jest;
mod jvm;
mod libtest;
mod maven;
mod monorepo;
mod nextest;
mod node;
mod package;
mod pytest;
mod python;
mod reports;
mod rust;
mod script;
mod unittest;
mod vitest;

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::Result;
use curbs::files;
use curbs::policy::tests::Runner;

use crate::job::TestJob;
pub use go::is_test_name as is_go_test;

/// Of the runners for one language, the first that detects a folder has it.
pub const BY_PRECEDENCE: [Runner; 12] = {
    use Runner::*;
    [Nextest, Cargo, Unittest, Pytest, Go, Vitest, Jest, Node, Npm, Maven, Gradle, Make]
};

pub struct Definition {
    pub language: Language,
    /// Whether a folder holds a suite for this runner.
    pub detect: fn(&Path) -> bool,
    /// `None` if it can only run everything.
    pub picks: Option<Picks>,
    /// Runs the job's selection, and fills in its tally.
    pub run: fn(&mut TestJob<'_, '_>) -> Result<()>,
}

/// What a runner can pick, besides tests by path and name.
#[derive(Clone, Copy)]
pub enum Picks {
    TestsOnly,
    PackagesByName,
    /// With the way to find a package's folder from the suite's.
    PackagesAsFolders(fn(&Path, &str) -> Option<PathBuf>),
}

pub fn definition(runner: Runner) -> Definition {
    match runner {
        Runner::Cargo => cargo::DEFINITION,
        Runner::Nextest => nextest::DEFINITION,
        Runner::Pytest => pytest::DEFINITION,
        Runner::Unittest => unittest::DEFINITION,
        Runner::Go => go::DEFINITION,
        Runner::Jest => jest::DEFINITION,
        Runner::Vitest => vitest::DEFINITION,
        Runner::Node => node::DEFINITION,
        Runner::Maven => maven::DEFINITION,
        Runner::Gradle => gradle::DEFINITION,
        Runner::Npm => script::NPM,
        Runner::Make => script::MAKE,
        Runner::Custom => script::CUSTOM,
    }
}

/// Runners of one language are alternatives: they run the same tests.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    Rust,
    Python,
    Go,
    JavaScript,
    Jvm,
    Any,
}

impl Language {
    pub fn has_extension(self, extension: &str) -> bool {
        let own: &[&str] = match self {
            Self::Rust => &["rs"],
            Self::Python => &["py"],
            Self::Go => &["go"],
            Self::JavaScript => &["js", "cjs", "mjs", "jsx", "ts", "cts", "mts", "tsx"],
            Self::Jvm => &["java", "kt", "groovy", "scala"],
            Self::Any => &[],
        };
        own.contains(&extension)
    }
}

/// Whether a suite in `outer` also runs the tests of the one in `inner`, a folder below it.
pub fn covers(language: Language, outer: &Path, inner: &Path) -> bool {
    match language {
        Language::Go => false,
        Language::Rust => rust::is_member(outer, inner),
        Language::Python => python::collects_from(outer, inner),
        Language::JavaScript => monorepo::covers(outer, inner),
        Language::Jvm | Language::Any => true,
    }
}

/// Whether `chosen` runs every test that `detected` would. unittest passes over pytest's plain
/// functions, and a script may do anything.
pub fn can_stand_in(chosen: Runner, detected: Runner) -> bool {
    match detected {
        Runner::Pytest | Runner::Npm | Runner::Custom => chosen == detected,
        _ => definition(chosen).language == definition(detected).language,
    }
}

/// Our `PATH`, with the project's own folders of programs in front.
fn path_with(folders: impl IntoIterator<Item = PathBuf>) -> Result<OsString> {
    let inherited = std::env::var_os("PATH").unwrap_or_default();
    Ok(std::env::join_paths(folders.into_iter().chain(std::env::split_paths(&inherited)))?)
}

/// A project's small text file, or nothing if it cannot be read. The runner will say why.
fn read(path: &Path) -> String {
    files::read_text(path, 4 << 20).ok().flatten().unwrap_or_default()
}

/// The names of the files in a folder, sorted.
fn file_names(dir: &Path) -> Vec<String> {
    let files = dir
        .read_dir()
        .into_iter()
        .flatten()
        .flatten()
        .filter(|entry| entry.file_type().is_ok_and(|kind| !kind.is_dir()));
    let mut names: Vec<_> = files.filter_map(|entry| entry.file_name().into_string().ok()).collect();
    names.sort();
    names
}
