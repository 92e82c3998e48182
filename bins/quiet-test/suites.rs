//! Finds the project's test suites.

use std::path::{Path, PathBuf};

use anyhow::Result;
use curbs::policy::Policy;
use curbs::policy::tests::Runner;
use serde::{Deserialize, Serialize};

use crate::runners::{self, Language};

/// How far below the root a suite is looked for.
const MAX_DEPTH: usize = 3;
/// Folders of other people's code, of build output, or of projects that are only material for tests.
const NOT_SEARCHED: &str = "node_modules target vendor venv env dist build out site-packages __pycache__ third_party \
    third-party external fixtures __fixtures__ testdata test-data examples example samples templates docs fuzz benches";

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Suite {
    pub runner: Runner,
    /// From the project's root.
    pub dir: PathBuf,
}

impl Suite {
    pub fn language(&self) -> Language {
        runners::definition(self.runner).language
    }

    /// `cargo`, or `jest in web`.
    pub fn label(&self) -> String {
        let is_root = self.dir.as_os_str().is_empty();
        if is_root { self.runner.to_string() } else { format!("{} in {}", self.runner, self.dir.display()) }
    }
}

/// The suites of a full run.
pub fn find(policy: &Policy) -> Result<Vec<Suite>> {
    let root = policy.project().root();
    let mut suites = Vec::new();
    for (runner, dir) in policy.declared_suites()? {
        suites.push(Suite { runner, dir: dir.strip_prefix(root)?.to_owned() });
    }
    if suites.is_empty() {
        search(root, Path::new(""), &mut suites);
        if let Some(runner) = policy.preferred_runner() {
            suites = prefer(suites, runner);
        }
    }
    Ok(suites)
}

/// The project's choice replaces the runners of its language or, failing that, all of them.
fn prefer(mut suites: Vec<Suite>, runner: Runner) -> Vec<Suite> {
    let language = runners::definition(runner).language;
    if suites.iter().all(|suite| suite.language() != language) {
        return vec![Suite { runner, dir: PathBuf::new() }];
    }
    suites.iter_mut().filter(|suite| suite.language() == language).for_each(|suite| suite.runner = runner);
    suites
}

/// The suites that `dir` itself holds: at most one for each language.
pub fn detect(root: &Path, dir: &Path) -> Vec<Suite> {
    let (mut found, absolute): (Vec<Suite>, _) = (Vec::new(), root.join(dir));
    for runner in runners::BY_PRECEDENCE {
        let definition = runners::definition(runner);
        let is_taken = |suite: &Suite| suite.language() == definition.language || definition.language == Language::Any;
        if !found.iter().any(is_taken) && (definition.detect)(&absolute) {
            found.push(Suite { runner, dir: dir.to_owned() });
        }
    }
    found
}

fn search(root: &Path, dir: &Path, suites: &mut Vec<Suite>) {
    for suite in detect(root, dir) {
        let mut above = suites.iter().filter(|outer| dir.starts_with(&outer.dir) && outer.dir != dir);
        let is_covered = above.any(|outer| match suite.language() {
            Language::Any => true,
            language => {
                outer.language() == language && runners::covers(language, &root.join(&outer.dir), &root.join(dir))
            }
        });
        if !is_covered {
            suites.push(suite);
        }
    }
    if dir.iter().count() < MAX_DEPTH {
        let has_suite = suites.iter().any(|suite| suite.dir == dir);
        for folder in folders(&root.join(dir)) {
            // Projects inside a suite's own tests are its fixtures.
            if !(has_suite && matches!(&folder[..], "test" | "tests" | "src")) {
                search(root, &dir.join(folder), suites);
            }
        }
    }
}

/// The names of the folders in `dir` that may hold the project's own code, sorted.
pub fn folders(dir: &Path) -> Vec<String> {
    let entries = dir.read_dir().into_iter().flatten().flatten();
    let mut names: Vec<_> = entries
        .filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_dir()))
        .filter_map(|entry| entry.file_name().into_string().ok())
        .filter(|name| !name.starts_with('.') && !NOT_SEARCHED.split(' ').any(|skipped| skipped == name))
        .filter(|name| !dir.join(name).join(".git").exists() && !dir.join(name).join("pyvenv.cfg").exists())
        .collect();
    names.sort();
    names
}
