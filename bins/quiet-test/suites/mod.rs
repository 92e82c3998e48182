//! Finds the project's test suites.

mod from_task;
mod glance;
pub mod not_run;

use std::path::{Path, PathBuf};

use anyhow::Result;
use curbs::policy::Policy;
use curbs::policy::tests::TestRunner;
use curbs::tasks::{Task, Tool};
use serde::{Deserialize, Serialize};

use crate::call::Script;
use crate::runners::{self, Language};
use curbs::tasks::search::MAX_DEPTH;
pub use curbs::tasks::search::{folders, in_folder};
use glance::Glance;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Suite {
    pub runner: TestRunner,
    /// From the project's root.
    pub dir: PathBuf,
    /// The name of the project's task that it is a part of, such as `make test`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub task: Option<String>,
    /// That task, and this part of it. It is never read from a record, which the agent can edit.
    #[serde(skip)]
    pub source: Option<(Task, Script)>,
}

impl PartialEq for Suite {
    fn eq(&self, other: &Self) -> bool {
        (self.runner, &self.dir, &self.task) == (other.runner, &other.dir, &other.task)
    }
}

impl Suite {
    /// A runner's usual run in a folder.
    pub fn new(runner: TestRunner, dir: &Path) -> Self {
        Self { runner, dir: dir.to_owned(), task: None, source: None }
    }

    pub fn language(&self) -> Language {
        runners::definition(self.runner).language
    }

    /// Whether it is a task's other commands, with no runner among them.
    pub fn has_only_steps(&self) -> bool {
        self.source.as_ref().is_some_and(|(_, script)| script.call.runner.is_none())
    }

    /// `cargo`, `jest in web`, or `go (make test)`.
    pub fn label(&self) -> String {
        let task = self.task.as_ref().map(|task| format!(" ({task})")).unwrap_or_default();
        format!("{}{}{task}", self.runner, in_folder(&self.dir))
    }
}

/// What a project has.
#[derive(Default)]
pub struct Found {
    /// The suites of a full run.
    pub suites: Vec<Suite>,
    /// The tests that a full run leaves out, in words.
    pub not_run: Vec<String>,
    /// The tasks whose work is among the suites.
    tasks_taken: Vec<Task>,
}

pub fn find(policy: &Policy) -> Result<Found> {
    let (root, mut found) = (policy.project().root(), Found::default());
    for (runner, dir) in policy.test_suites()? {
        found.suites.push(Suite::new(runner, dir.strip_prefix(root)?));
    }
    if found.suites.is_empty() {
        found.search(root, Path::new(""));
        if let Some(runner) = policy.test_runner() {
            found.prefer(runner);
        }
    }
    Ok(found)
}

/// The suites that `dir` itself holds: at most one for each language.
pub fn detect(root: &Path, dir: &Path) -> Vec<Suite> {
    let (mut found, absolute): (Vec<Suite>, _) = (Vec::new(), root.join(dir));
    for runner in runners::BY_PRECEDENCE {
        let definition = runners::definition(runner);
        let is_taken = |suite: &Suite| suite.language() == definition.language || definition.language == Language::Any;
        if !found.iter().any(is_taken) && (definition.detect)(&absolute) {
            found.push(Suite::new(runner, dir));
        }
    }
    found
}

impl Found {
    /// The project's choice replaces the runners of its language or, failing that, all of them.
    fn prefer(&mut self, runner: TestRunner) {
        let language = runners::definition(runner).language;
        if self.suites.iter().all(|suite| suite.language() != language) {
            self.suites = vec![Suite::new(runner, Path::new(""))];
        }
        for suite in self.suites.iter_mut().filter(|suite| suite.language() == language && suite.runner != runner) {
            *suite = Suite::new(runner, &suite.dir);
        }
        self.suites.dedup();
        let is_named_as_missing = |line: &String| line.contains(&format!("`--runner {runner}`"));
        self.not_run.retain(|line| !is_named_as_missing(line));
        if language == Language::Any {
            self.not_run.clear();
        }
    }

    fn search(&mut self, root: &Path, dir: &Path) {
        let glance = Glance::at(&root.join(dir));
        if glance.may_have_tests || dir.as_os_str().is_empty() {
            self.examine(root, dir);
        } else {
            debug_assert!(Self::finds_nothing_in(root, dir), "glance.rs has no sign for {}", dir.display());
        }
        if glance.has_folders && dir.iter().count() < MAX_DEPTH {
            let has_suite = self.suites.iter().any(|suite| suite.dir == dir);
            for folder in folders(&root.join(dir)) {
                // Projects inside a suite's own tests are its fixtures.
                if !(has_suite && matches!(&folder[..], "test" | "tests" | "src")) {
                    self.search(root, &dir.join(folder));
                }
            }
        }
    }

    fn finds_nothing_in(root: &Path, dir: &Path) -> bool {
        let mut found = Self::default();
        found.examine(root, dir);
        found.suites.is_empty() && found.not_run.is_empty()
    }

    /// Adds the suites that `dir` itself holds, and the tests there that cannot be run.
    fn examine(&mut self, root: &Path, dir: &Path) {
        let mut own = detect(root, dir);
        own.retain(|suite| !self.is_covered(root, suite));
        let task = [Tool::Make, Tool::Just, Tool::Mise].into_iter().find_map(|tool| self.new_task(tool, root, dir));
        match task {
            Some(task) if !own.is_empty() => self.take_task(root, &task, &mut own),
            Some(task) if !self.has_script_around(dir) => self.not_run.extend(not_run::task(root, &task)),
            _ => {}
        }
        if let Some(task) = self.new_task(Tool::Package, root, dir)
            && own.iter().any(|suite| suite.runner == TestRunner::Npm)
        {
            self.take_task(root, &task, &mut own);
        }
        self.suites.extend(own);
        if !self.has_script_around(dir) {
            self.not_run.extend(not_run::other_languages(root, dir));
        }
    }

    /// The folder's `test` task, unless another task calls it.
    fn new_task(&self, tool: Tool, root: &Path, dir: &Path) -> Option<Task> {
        let absolute: PathBuf = root.join(dir).components().collect();
        Task::find(tool, &absolute, "test").filter(|task| !self.tasks_taken.contains(task))
    }

    /// Puts the parts of a task in place of the folder's `own` suites that they stand for. A task
    /// with no runner in it stays a suite if it is one, and otherwise is named as not run.
    fn take_task(&mut self, root: &Path, task: &Task, own: &mut Vec<Suite>) {
        let is_the_task = |suite: &Suite| runners::task_tool(suite.runner) == Some(task.tool);
        match from_task::suites(root, task) {
            Some(parts) => {
                self.not_run.extend(not_run::left_out_by(task, &parts.suites));
                self.tasks_taken.extend(parts.tasks);
                self.suites.extend(parts.suites);
                own.retain(|suite| !is_the_task(suite) && !self.is_covered(root, suite));
            }
            None if own.iter().any(is_the_task) => {}
            None => self.not_run.extend(not_run::task(root, task)),
        }
    }

    /// Whether the suites found so far run the tests of this one.
    fn is_covered(&self, root: &Path, suite: &Suite) -> bool {
        let (language, dir) = (suite.language(), root.join(&suite.dir));
        let is_script_taken = |task: &Task| task.tool == Tool::Package && task.name == "test" && task.dir == dir;
        let covers = |outer: &Suite| match language {
            Language::Any => true,
            _ if outer.language() != language || outer.has_only_steps() => false,
            _ if (outer.runner == TestRunner::Playwright) != (suite.runner == TestRunner::Playwright) => false,
            _ => outer.dir == suite.dir || runners::covers(language, &root.join(&outer.dir), &dir),
        };
        self.suites.iter().filter(|outer| suite.dir.starts_with(&outer.dir)).any(covers)
            || (language == Language::JavaScript && self.tasks_taken.iter().any(is_script_taken))
            || (language == Language::Any && self.tasks_taken.iter().any(|task| task.dir == dir))
    }

    /// Whether a task that is run whole, and so may run anything, is in or above `dir`.
    fn has_script_around(&self, dir: &Path) -> bool {
        self.suites.iter().any(|suite| suite.language() == Language::Any && dir.starts_with(&suite.dir))
    }
}
