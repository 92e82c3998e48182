//! `[tests]`: how quiet-test runs a project, and which arguments may reach a runner.

#[path = "../released/test_runner.rs"]
mod first_runners;

use std::fmt;
use std::path::{Component, Path, PathBuf};

use anyhow::{Result, bail, ensure};
use clap::ValueEnum;
use globset::{Glob, GlobBuilder};
use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::{PROJECT_FILE, Policy, ProjectLayer, parse_toml};
use crate::{Error, files};
#[allow(deprecated)]
pub use first_runners::Runner;

/// Variables through which a runner takes more arguments, or another program to run.
const INJECTING_VARIABLES: [&str; 7] =
    ["PYTEST_ADDOPTS", "PYTEST_PLUGINS", "GOFLAGS", "NODE_OPTIONS", "MAVEN_ARGS", "MAKEFLAGS", "MAKEFILES"];

#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum TestRunner {
    Cargo,
    Nextest,
    Pytest,
    Unittest,
    Tox,
    Go,
    Jest,
    Vitest,
    Node,
    Bun,
    Playwright,
    Maven,
    Gradle,
    Npm,
    Make,
    Just,
    Mise,
    Custom,
}

impl fmt::Display for TestRunner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.to_possible_value().ok_or(fmt::Error)?.get_name())
    }
}

/// `[tests]` in the user's policy.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct User {
    confine: bool,
    writable: Vec<UserPath>,
    keep_env: Vec<String>,
    exempt: Option<Vec<Pattern>>,
    commands: Vec<CustomCommand>,
}

/// `[tests]` in a project's policy.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Project {
    confine: bool,
    runner: Option<BuiltIn>,
    suites: Vec<DeclaredSuite>,
    quarantine: Vec<Quarantined>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "TestRunner")]
struct BuiltIn(TestRunner);

impl TryFrom<TestRunner> for BuiltIn {
    type Error = &'static str;

    fn try_from(runner: TestRunner) -> Result<Self, Self::Error> {
        (runner != TestRunner::Custom)
            .then_some(Self(runner))
            .ok_or("only the user's policy can choose a custom command")
    }
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct DeclaredSuite {
    runner: BuiltIn,
    #[serde(default)]
    dir: PathBuf,
}

#[derive(Debug, Deserialize)]
#[serde(try_from = "PathBuf")]
struct UserPath(PathBuf);

impl TryFrom<PathBuf> for UserPath {
    type Error = anyhow::Error;

    fn try_from(path: PathBuf) -> Result<Self> {
        let path = files::expand_home(path)?;
        ensure!(path.is_absolute(), "give an absolute path, or one that starts with ~/");
        files::resolve(&path).map(Self)
    }
}

/// A glob as in `.gitignore`: without a slash it matches at any depth.
#[derive(Debug, Deserialize)]
#[serde(try_from = "String")]
struct Pattern(Glob);

impl TryFrom<String> for Pattern {
    type Error = globset::Error;

    fn try_from(written: String) -> Result<Self, globset::Error> {
        let glob = written.trim_end_matches('/');
        let depth = if glob.contains('/') { "" } else { "**/" };
        let glob = format!("{depth}{}", glob.trim_start_matches("./").trim_start_matches('/'));
        GlobBuilder::new(&glob).literal_separator(true).build().map(Self)
    }
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct CustomCommand {
    project: UserPath,
    run: Words,
}

#[derive(Debug, Deserialize)]
#[serde(try_from = "Vec<String>")]
struct Words(Vec<String>);

impl TryFrom<Vec<String>> for Words {
    type Error = &'static str;

    fn try_from(words: Vec<String>) -> Result<Self, Self::Error> {
        (!words.is_empty()).then_some(Self(words)).ok_or("give the program, then its arguments")
    }
}

/// A flaky test, whose failure does not fail a run up to the day that the entry expires.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Quarantined {
    #[serde(deserialize_with = "not_blank")]
    pub test: String,
    #[serde(deserialize_with = "not_blank")]
    pub reason: String,
    #[serde(deserialize_with = "date")]
    pub expires: Date,
}

impl Quarantined {
    /// Whether its last day, in UTC, is over.
    pub fn has_expired(&self) -> bool {
        self.expires < jiff::tz::Offset::UTC.to_datetime(jiff::Timestamp::now()).date()
    }

    /// The entries in some version of a project's policy file. One that does not load has none.
    pub fn all_in(text: &str) -> Vec<Self> {
        parse_toml::<ProjectLayer>(Path::new(PROJECT_FILE), text).map_or(Vec::new(), |layer| layer.tests.quarantine)
    }
}

fn not_blank<'de, D: serde::Deserializer<'de>>(source: D) -> Result<String, D::Error> {
    let text = String::deserialize(source)?;
    if text.trim().is_empty() { Err(serde::de::Error::custom("it is empty")) } else { Ok(text) }
}

/// A TOML date, with or without quotes.
fn date<'de, D: serde::Deserializer<'de>>(source: D) -> Result<Date, D::Error> {
    let text = match toml::Value::deserialize(source)? {
        toml::Value::String(text) => text,
        other => other.to_string(),
    };
    text.parse().map_err(|_| serde::de::Error::custom("give a date such as 2031-01-31"))
}

/// The permit to hand a word to a runner: no runner reads it as a flag, a toolchain or a file of
/// arguments.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Word(String);

impl TryFrom<String> for Word {
    type Error = Error;

    fn try_from(word: String) -> Result<Self, Error> {
        if word.trim().is_empty() || word.contains('\0') {
            return Err(Error::usage("an argument is empty"));
        } else if word.trim_start().starts_with(['-', '@', '+']) {
            return Err(passthrough(&word));
        }
        Ok(Self(word))
    }
}

impl std::ops::Deref for Word {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Word {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

pub(crate) fn is_markdown(path: &Path) -> bool {
    path.extension().is_some_and(|end| end.eq_ignore_ascii_case("md") || end == "markdown")
}

/// The refusal of an argument that is meant for the runner itself.
pub fn passthrough(argument: &str) -> Error {
    Error::refused(format!("`{argument}`: quiet-test passes nothing through to the runner"))
        .hint("give test paths, -k NAME or -p PACKAGE (quiet-test --help); other settings go in the runner's config")
}

impl Policy {
    /// Decides on a test file or folder, given from the working directory. It must be in the project.
    pub fn permit_test_path(&self, path: &Path) -> Result<PathBuf> {
        let real = files::resolve(&self.project.dir().join(path))?;
        if !real.starts_with(self.project.root()) {
            let message = format!("{} is outside the project", path.display());
            bail!(Error::refused(message).hint("name a path in the project, or use -C DIR for one under `roots`"));
        }
        Ok(self.permit_path(path)?.path().to_owned())
    }

    /// The suites that policy names, which take the place of detection.
    #[doc(hidden)]
    pub fn test_suites(&self) -> Result<Vec<(TestRunner, PathBuf)>> {
        let root = self.project.root();
        if self.custom_test_command().is_some() {
            return Ok(vec![(TestRunner::Custom, root.to_owned())]);
        }
        let locate = |suite: &DeclaredSuite| {
            let dir = files::resolve(&root.join(&suite.dir))?;
            let relative = suite.dir.components().all(|part| part != Component::RootDir);
            let message =
                format!("{PROJECT_FILE}: `tests.suites`: {} is no folder of the project", suite.dir.display());
            ensure!(relative && dir.starts_with(root) && dir.is_dir(), Error::refused(message).hint("fix the file"));
            Ok((suite.runner.0, dir))
        };
        self.local.tests.suites.iter().map(locate).collect()
    }

    /// The runner that the project chooses over the detected one.
    #[doc(hidden)]
    pub fn test_runner(&self) -> Option<TestRunner> {
        self.local.tests.runner.map(|runner| runner.0)
    }

    /// The program and arguments that the user's policy gives for this project.
    pub fn custom_test_command(&self) -> Option<&[String]> {
        let command = self.user.tests.commands.iter().find(|command| command.project.0 == self.project.root());
        command.map(|command| &command.run.0[..])
    }

    pub fn quarantine(&self) -> &[Quarantined] {
        &self.local.tests.quarantine
    }

    /// If tests must be confined, where they may write besides the project.
    pub fn test_confinement(&self) -> Option<Vec<PathBuf>> {
        let writable = || self.user.tests.writable.iter().map(|path| path.0.clone()).collect();
        (self.user.tests.confine || self.local.tests.confine).then(writable)
    }

    /// Whether a runner gets this variable of ours.
    pub fn tests_inherit(&self, name: &str) -> bool {
        let injects =
            INJECTING_VARIABLES.contains(&name) || (name.starts_with("CARGO_TARGET_") && name.ends_with("_RUNNER"));
        !injects || self.user.tests.keep_env.iter().any(|kept| kept == name)
    }

    /// The same policy, less the built-in exemption of Markdown. The user's own exemptions stay.
    #[doc(hidden)]
    #[must_use]
    pub fn counting_markdown(mut self) -> Self {
        self.user.tests.exempt.get_or_insert_default();
        self
    }

    /// Tells whether a change to a path, given from the project's root, needs a test run.
    pub fn needs_test(&self) -> impl Fn(&Path) -> bool + use<> {
        let patterns = self.user.tests.exempt.as_ref();
        let exempt: Option<Vec<_>> = patterns.map(|all| all.iter().map(|one| one.0.compile_matcher()).collect());
        move |path| match &exempt {
            Some(exempt) => !path.ancestors().any(|path| exempt.iter().any(|pattern| pattern.is_match(path))),
            None => !is_markdown(path),
        }
    }
}
