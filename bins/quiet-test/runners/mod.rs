//! The runners. Each is one file with a [`Definition`], named in [`definition`].

mod bun;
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
mod playwright;
mod pytest;
mod python;
mod reports;
mod rust;
mod script;
mod tox;
mod unittest;
mod vitest;

use std::path::{Path, PathBuf};

use anyhow::Result;
use curbs::policy::tests::TestRunner;
use curbs::tasks::{Tool, read};

use crate::call::Script;
use crate::job::TestJob;
use crate::suites::Suite;
use curbs::job::path_with;
pub use curbs::job::path_with_packages;
pub use curbs::tasks::search::file_names;
pub use go::{is_test_name as is_go_test, tags_of as go_tags};
pub use monorepo::workspace_members;
pub use playwright::{folder_of as playwright_folder, is_configured as has_playwright};
pub use python::PYTEST_CONFIGS;
pub use tox::does_more as tox_does_more;

/// Of the runners for one language, the first that detects a folder has it.
pub const BY_PRECEDENCE: [TestRunner; 17] = {
    use TestRunner::*;
    [
        Nextest, Cargo, Tox, Unittest, Pytest, Go, Vitest, Jest, Node, Bun, Playwright, Npm, Maven, Gradle, Make, Just,
        Mise,
    ]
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

pub fn definition(runner: TestRunner) -> Definition {
    match runner {
        TestRunner::Cargo => cargo::DEFINITION,
        TestRunner::Nextest => nextest::DEFINITION,
        TestRunner::Pytest => pytest::DEFINITION,
        TestRunner::Unittest => unittest::DEFINITION,
        TestRunner::Tox => tox::DEFINITION,
        TestRunner::Go => go::DEFINITION,
        TestRunner::Jest => jest::DEFINITION,
        TestRunner::Vitest => vitest::DEFINITION,
        TestRunner::Node => node::DEFINITION,
        TestRunner::Bun => bun::DEFINITION,
        TestRunner::Playwright => playwright::DEFINITION,
        TestRunner::Maven => maven::DEFINITION,
        TestRunner::Gradle => gradle::DEFINITION,
        TestRunner::Npm => script::NPM,
        TestRunner::Make => script::MAKE,
        TestRunner::Just => script::JUST,
        TestRunner::Mise => script::MISE,
        TestRunner::Custom => script::CUSTOM,
    }
}

/// The runner that runs a tool's `test` task whole.
pub fn task_runner(tool: Tool) -> TestRunner {
    match tool {
        Tool::Make => TestRunner::Make,
        Tool::Just => TestRunner::Just,
        Tool::Mise => TestRunner::Mise,
        Tool::Package => TestRunner::Npm,
    }
}

pub fn task_tool(runner: TestRunner) -> Option<Tool> {
    [Tool::Make, Tool::Just, Tool::Mise, Tool::Package].into_iter().find(|tool| task_runner(*tool) == runner)
}

/// Whether we give the runner its arguments, and can so ask it for coverage or new snapshots.
pub fn takes_run_options(runner: TestRunner) -> bool {
    let Definition { language, picks, .. } = definition(runner);
    picks.is_some() && language != Language::Jvm
}

/// How the project calls a suite's runner, and what it runs before and after.
pub fn script_of(root: &Path, suite: &Suite) -> Script {
    match &suite.source {
        Some((_, script)) if suite.task.is_some() => script.clone(),
        _ => javascript::script(&root.join(&suite.dir))
            .filter(|script| script.call.runner == Some(suite.runner))
            .unwrap_or_default(),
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
        Language::Rust => curbs::tasks::search::is_cargo_member(outer, inner),
        Language::Python => python::collects_from(outer, inner),
        Language::JavaScript => monorepo::covers(outer, inner),
        Language::Jvm | Language::Any => true,
    }
}

/// Whether `chosen` runs every test that `detected` would. unittest passes over pytest's plain
/// functions, and a script may do anything.
pub fn can_stand_in(chosen: TestRunner, detected: TestRunner) -> bool {
    match detected {
        _ if chosen == detected => true,
        TestRunner::Pytest => chosen == TestRunner::Tox,
        TestRunner::Tox | TestRunner::Npm | TestRunner::Playwright => false,
        _ if chosen == TestRunner::Playwright || definition(detected).language == Language::Any => false,
        _ => definition(chosen).language == definition(detected).language,
    }
}
