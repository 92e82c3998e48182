//! The checkers. Each has a [`Definition`] in the file of its language, named in [`definition`].

mod cargo;
mod folder;
mod go;
mod javascript;
mod python;
mod shell;

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::ValueEnum;
use curbs::cli::quiet_lint::Checker;
use curbs::process::Spawn;

use crate::files::Files;
use crate::job::CheckJob;
pub use folder::Folder;

pub struct Definition {
    /// As the report calls it.
    pub name: &'static str,
    pub language: Language,
    pub role: Role,
    pub reach: Reach,
    /// The extensions of the files that it reads, separated by spaces.
    pub extensions: &'static str,
    /// How the names start of the files that change what it finds in the others.
    pub configs: &'static str,
    /// The programs, each with its subcommand if it has one, through which a task runs it.
    pub calls: &'static [&'static str],
    pub detect: fn(&Folder<'_>) -> Setup,
    /// Whether its run in the first folder also checks the second, which lies below.
    pub covers: fn(&Path, &Path) -> bool,
    pub run: fn(&mut CheckJob<'_, '_>) -> Result<()>,
    pub fix: Option<Fixer>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Language {
    Rust,
    Go,
    JavaScript,
    Python,
    Shell,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    /// A compiler or a type checker.
    Types,
    Lint,
    Format,
}

/// Which files an error in one file has to do with.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reach {
    OwnFile,
    /// A change to another file may be its cause.
    Importers,
    /// It may also keep other files from being checked.
    WholeBuild,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Setup {
    Absent,
    /// The folder has the language, and the checker needs no config.
    Assumed,
    Configured,
}

impl Setup {
    fn configured_if(is_configured: bool) -> Self {
        if is_configured { Self::Configured } else { Self::Absent }
    }
}

/// The command that fixes what a checker finds.
#[derive(Clone, Copy)]
pub enum Fixer {
    /// The files to fix are added to it.
    OfFiles(fn(&CheckJob<'_, '_>) -> Result<Spawn>),
    /// It edits any file in its folder.
    OfFolder(fn(&CheckJob<'_, '_>) -> Result<Spawn>),
}

pub fn all() -> impl Iterator<Item = Checker> {
    Checker::value_variants().iter().copied()
}

pub fn definition(checker: Checker) -> &'static Definition {
    match checker {
        Checker::CargoCheck => &cargo::CHECK,
        Checker::Clippy => &cargo::CLIPPY,
        Checker::CargoFmt => &cargo::FMT,
        Checker::GoBuild => &go::BUILD,
        Checker::GoVet => &go::VET,
        Checker::GolangciLint => &go::GOLANGCI_LINT,
        Checker::Gofmt => &go::GOFMT,
        Checker::Tsc => &javascript::TSC,
        Checker::Eslint => &javascript::ESLINT,
        Checker::Biome => &javascript::BIOME,
        Checker::Prettier => &javascript::PRETTIER,
        Checker::Ruff => &python::RUFF,
        Checker::RuffFormat => &python::RUFF_FORMAT,
        Checker::Mypy => &python::MYPY,
        Checker::Pyright => &python::PYRIGHT,
        Checker::Shellcheck => &shell::SHELLCHECK,
    }
}

impl Definition {
    /// Whether it checks a file, which is given from the project's root.
    pub fn reads(&self, files: &Files, path: &Path) -> bool {
        match path.extension() {
            Some(extension) => self.extensions.split(' ').any(|own| extension == own),
            None => self.language == Language::Shell && shell::has_shell_line(&files.root.join(path)),
        }
    }

    pub fn is_configured_by(&self, path: &Path) -> bool {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        self.configs.split(' ').any(|start| name.starts_with(start))
    }

    /// Whether one of a task's commands runs it.
    pub fn is_called_by(&self, words: &[String]) -> bool {
        self.calls.iter().any(|call| calls(words, call))
    }
}

/// Whether a command runs `call`: a program, and perhaps its subcommand. Whatever launches the program does not matter.
pub fn calls(words: &[String], call: &str) -> bool {
    let (program, subcommand) = call.split_once(' ').map_or((call, None), |(program, rest)| (program, Some(rest)));
    let Some(at) = words.iter().position(|word| program_name(word) == program) else { return false };
    let next = words[at + 1..].iter().find(|word| !word.starts_with(['-', '+']));
    subcommand.is_none_or(|wanted| next.is_some_and(|next| next == wanted))
}

/// `golangci-lint` from `bin/golangci-lint`, `$(GOLANGCI_LINT)` or `example.com/golangci-lint@v2`.
pub fn program_name(word: &str) -> String {
    let name = word.rsplit('/').next().unwrap_or_default().split('@').next().unwrap_or_default();
    name.trim_matches(['$', '(', ')', '{', '}']).to_lowercase().replace('_', "-")
}

/// Runs a program on each batch of files. A command line has no room for a large project's.
fn in_batches(
    job: &mut CheckJob<'_, '_>,
    files: &[PathBuf],
    run: impl Fn(&mut CheckJob<'_, '_>, &[PathBuf]) -> Result<()>,
) -> Result<()> {
    if files.is_empty() {
        job.outcome.skipped = Some("it has no file to read".into());
    }
    files.chunks(crate::job::MAX_ARGUMENTS).try_for_each(|batch| run(job, batch))
}

fn always(_: &Path, _: &Path) -> bool {
    true
}

fn never(_: &Path, _: &Path) -> bool {
    false
}
