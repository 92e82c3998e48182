//! The project's own `lint`, `typecheck` and `check` tasks: finding them, and what each stands for.

mod editing;
mod run;

use std::path::{Path, PathBuf};

use curbs::tasks::search::in_folder;
use curbs::tasks::{Step, Task, Tool};

use crate::checkers::{self, Definition, Language, Reach, Role, calls};
pub use run::{run, spawn_whole};

/// A broader task comes first, since it often calls the others.
const NAMES: [&str; 5] = ["check", "lint", "typecheck", "type-check", "check-types"];
const FIX_NAMES: [&str; 2] = ["lint:fix", "lint-fix"];
const TOOLS: [Tool; 4] = [Tool::Make, Tool::Just, Tool::Mise, Tool::Package];
/// The commands that run tests, which are quiet-test's work.
const TEST_CALLS: [&str; 13] = [
    "pytest",
    "unittest",
    "jest",
    "vitest",
    "mocha",
    "go test",
    "gotestsum",
    "cargo test",
    "cargo nextest",
    "bun test",
    "playwright test",
    "make test",
    "npm test",
];
/// The programs that only lead to other commands.
const LEADERS: [&str; 10] = ["make", "just", "mise", "npm", "pnpm", "yarn", "run-s", "run-p", "npm-run-all", "cd"];

#[derive(Clone)]
pub struct OwnTask {
    pub task: Task,
    /// From the project's root.
    pub dir: PathBuf,
    /// Roughly, the words of each of its commands.
    outline: Vec<Vec<String>>,
    /// What runs in its place, where the task itself would edit files or run tests.
    pub stand_in: Option<Vec<Step>>,
    /// Whether it edits files when it is run as it is written.
    pub edits: bool,
}

/// The tasks of one folder. Those that are among `taken` are left out, and those that these call are added to it.
pub fn find(root: &Path, dir: &Path, taken: &mut Vec<Task>, not_run: &mut Vec<String>) -> Vec<OwnTask> {
    let absolute: PathBuf = root.join(dir).components().collect();
    let mut found = Vec::new();
    for task in TOOLS.into_iter().flat_map(|tool| NAMES.map(|name| Task::find(tool, &absolute, name))).flatten() {
        // To automake, `check` means the tests.
        if taken.contains(&task) || (task.name == "check" && absolute.join("Makefile.am").exists()) {
            continue;
        }
        let Some(own) = OwnTask::new(task, dir, not_run) else { continue };
        let called = own.task.called();
        found.retain(|earlier: &OwnTask| !called.contains(&earlier.task));
        taken.extend(called);
        found.push(own);
    }
    found
}

impl OwnTask {
    /// `None` if it has nothing to check, or cannot check without editing.
    fn new(task: Task, dir: &Path, not_run: &mut Vec<String>) -> Option<Self> {
        let outline = task.outline();
        let edits = editing::task_edits(&task);
        if is_only_tests(&task) {
            return None;
        }
        let mut own = Self { task, dir: dir.to_owned(), outline, stand_in: None, edits };
        let has_tests = own.task.name == "check" && own.outline.iter().any(|words| runs_tests(words));
        if has_tests && own.outline.iter().all(|words| runs_tests(words) || leads_on(words)) {
            return None;
        } else if !edits && !has_tests {
            return Some(own);
        }
        let Some(steps) = own.task.steps().filter(|steps| !editing::hides_an_edit(steps, edits)) else {
            if edits {
                not_run.push(format!("{}, which edits files", own.label()));
            }
            // Rather than run the tests too, use the folder's narrower task if it has one.
            let has_other = NAMES[1..].iter().any(|name| Task::find(own.task.tool, &own.task.dir, name).is_some());
            return (!edits && !has_other).then_some(own);
        };
        let mut stand_in = Vec::new();
        for step in steps.list.into_iter().filter(|step| !(has_tests && runs_tests(&step.words))) {
            match editing::without_edits(&step) {
                Some(step) => stand_in.push(step),
                None => not_run.push(format!("`{}` of {}, which edits files", step.text, own.label())),
            }
        }
        own.stand_in = Some(stand_in).filter(|steps| !steps.is_empty());
        own.stand_in.is_some().then_some(own)
    }

    /// `make lint`, or `npm run lint in web`.
    pub fn label(&self) -> String {
        format!("{}{}", self.task.label(), in_folder(&self.dir))
    }

    pub fn calls(&self, checker: &Definition) -> bool {
        self.outline.iter().any(|words| checker.is_called_by(words))
    }

    /// Whether any of its commands is this program.
    pub fn calls_program(&self, program: &str) -> bool {
        self.outline.iter().any(|words| calls(words, program))
    }

    /// Whether we know all that it runs.
    pub fn is_understood(&self) -> bool {
        let is_known =
            |words: &Vec<String>| leads_on(words) || runs_tests(words) || checkers_in(words).next().is_some();
        self.outline.iter().all(is_known) && self.outline.iter().any(|words| checkers_in(words).next().is_some())
    }

    /// Whether the project's task takes the place of a checker in `dir`.
    ///
    /// `lint` stands for the linters and formatters of its languages, and `typecheck` for the type checkers.
    pub fn stands_for(&self, checker: &Definition, dir: &Path) -> bool {
        let has_role = match self.task.name.as_str() {
            "check" => checker.role != Role::Types && !self.is_understood(),
            "lint" => checker.role != Role::Types,
            _ => checker.role == Role::Types,
        };
        let has_language = match self.task.tool {
            _ if self.is_understood() => {
                self.outline.iter().flat_map(|words| checkers_in(words)).any(|own| own.language == checker.language)
            }
            Tool::Package => checker.language == Language::JavaScript,
            _ => true,
        };
        // A type checker reads one project. It reaches another only if it is told to.
        let below = dir.strip_prefix(&self.dir).unwrap_or(dir).to_string_lossy();
        let names_it = |word: &String| word.contains(&*below) || matches!(&word[..], "-b" | "--build");
        let reaches =
            checker.role != Role::Types || !self.is_understood() || self.outline.iter().flatten().any(names_it);
        dir.starts_with(&self.dir) && reaches && (self.calls(checker) || (has_role && has_language))
    }

    /// Whether it may check a file.
    pub fn may_read(&self, reads: impl Fn(&Definition) -> bool) -> bool {
        !self.is_understood() || self.outline.iter().flat_map(|words| checkers_in(words)).any(reads)
    }

    /// The task that fixes what this one finds.
    pub fn fixer(&self) -> Option<Task> {
        let named = || FIX_NAMES.iter().find_map(|name| Task::find(self.task.tool, &self.task.dir, name));
        let has_tests = self.outline.iter().any(|words| runs_tests(words));
        if self.edits && !has_tests { Some(self.task.clone()) } else { named() }
    }

    fn reach(&self) -> Reach {
        let usual = if self.task.name.contains("type") { Reach::Importers } else { Reach::OwnFile };
        self.outline.iter().map(|words| reach_of(words)).fold(usual, Reach::max)
    }

    /// Whether a command of it runs in another folder, from which it then gives its paths.
    fn changes_folder(&self) -> bool {
        self.outline.iter().any(|words| words[0].trim_start_matches('(') == "cd")
    }

    /// Whether it may have stopped before its last check.
    fn has_several_commands(&self) -> bool {
        self.outline.iter().filter(|words| !leads_on(words)).count() != 1
    }
}

fn checkers_in(words: &[String]) -> impl Iterator<Item = &'static Definition> {
    checkers::all().map(checkers::definition).filter(|checker| checker.is_called_by(words))
}

fn reach_of(words: &[String]) -> Reach {
    checkers_in(words).map(|checker| checker.reach).max().unwrap_or(Reach::OwnFile)
}

/// Whether a task is another name for the tests, as `check` is by GNU's custom.
fn is_only_tests(task: &Task) -> bool {
    let work = |task: &Task| task.outline().into_iter().filter(|words| !leads_on(words)).collect::<Vec<_>>();
    task.called().iter().any(|called| called.name.starts_with("test") && work(called) == work(task))
}

fn runs_tests(words: &[String]) -> bool {
    TEST_CALLS.iter().any(|call| calls(words, call)) && checkers_in(words).next().is_none()
}

/// Whether a command only starts another task of the same folder, whose commands are in the outline too.
fn leads_on(words: &[String]) -> bool {
    let is_leader = words.first().is_some_and(|first| LEADERS.contains(&&checkers::program_name(first)[..]));
    let goes_elsewhere = words.iter().any(|word| matches!(&word[..], "-C" | "--prefix" | "--filter" | "exec" | "dlx"))
        || curbs::tasks::package::runs_in_every_package(&words.iter().map(String::as_str).collect::<Vec<_>>());
    is_leader && !goes_elsewhere && checkers_in(words).next().is_none()
}
