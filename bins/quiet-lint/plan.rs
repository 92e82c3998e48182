//! Decides what runs: the project's own tasks, and the checkers that no task stands for.

use std::path::{Path, PathBuf};

use anyhow::Result;
use curbs::cli::quiet_lint::{Checker, Options};
use curbs::git::{Repo, quoted};
use curbs::policy::Policy;
use curbs::tasks::search::{MAX_DEPTH, ci_scripts, folders, in_folder};
use curbs::tasks::{Task, Tool, read};

use crate::checkers::{self, Definition, Folder, Language, Setup, definition};
use crate::files::Files;
use crate::selection::Selection;
use crate::tasks::{self, OwnTask};

/// Checkers that we cannot run, each with how its config's name starts, and its table in pyproject.toml.
const OTHER_CHECKERS: [(&str, &str, &str); 8] = [
    ("flake8", ".flake8", "[tool.flake8"),
    ("pylint", ".pylintrc pylintrc", "[tool.pylint"),
    ("black", ".black", "[tool.black"),
    ("stylelint", ".stylelintrc stylelint.config.", "[tool.stylelint"),
    ("oxlint", ".oxlintrc", "[tool.oxlint"),
    ("rubocop", ".rubocop.yml", "[tool.rubocop"),
    ("phpstan", "phpstan.neon", "[tool.phpstan"),
    ("clang-tidy", ".clang-tidy", "[tool.clang-tidy"),
];

pub struct Plan {
    pub files: Files,
    pub selection: Selection,
    /// The words of each line of the project's CI files and commit hooks.
    pub automation: Vec<Vec<String>>,
    pub tasks: Vec<OwnTask>,
    pub checks: Vec<Check>,
    /// The checkers that a task runs, whose fixers we can still use.
    pub run_by_tasks: Vec<Check>,
    /// The checks that the project has and this run leaves out, in words.
    pub not_run: Vec<String>,
    /// Whether the project has any check, selected or not.
    pub has_any_check: bool,
    pub partial: bool,
}

/// A checker in a folder.
#[derive(Clone)]
pub struct Check {
    pub checker: Checker,
    /// From the project's root.
    pub dir: PathBuf,
    pub is_assumed: bool,
}

impl Check {
    pub fn definition(&self) -> &'static Definition {
        definition(self.checker)
    }

    pub fn label(&self) -> String {
        format!("{}{}", self.definition().name, in_folder(&self.dir))
    }
}

impl Plan {
    pub fn make(policy: &Policy, options: &Options) -> Result<Self> {
        let root = policy.project().root();
        let files = Files::list(root, Repo::find(policy)?.as_ref())?;
        let selection = Selection::new(policy, options, &files)?;
        // A task cannot be given features or tags.
        let uses_tasks = options.checkers.is_empty() && options.cargo_flags().is_empty() && options.tags.is_empty();
        let partial = !uses_tasks || !selection.is_everything();
        let (tasks, checks, run_by_tasks, not_run) = Default::default();
        let automation = automation(root);
        let mut plan =
            Self { files, selection, automation, tasks, checks, run_by_tasks, not_run, has_any_check: false, partial };
        plan.search(Path::new(""), uses_tasks.then(Vec::new).as_mut());
        if !options.checkers.is_empty() {
            plan.keep_only(&options.checkers);
        } else if plan.checks.is_empty() && plan.tasks.is_empty() {
            plan.assume_shellcheck();
        }
        plan.leave_to_tasks();
        plan.has_any_check = !plan.checks.is_empty() || !plan.tasks.is_empty();
        plan.narrow();
        Ok(plan)
    }

    /// Adds the checkers of `dir` and the folders below it. With `taken`, also the tasks that are not among those.
    fn search(&mut self, dir: &Path, mut taken: Option<&mut Vec<Task>>) {
        let root = self.files.root.clone();
        if let Some(taken) = taken.as_deref_mut() {
            for own in tasks::find(&root, dir, taken, &mut self.not_run) {
                // The script at the top of a workspace is there to check its packages.
                let is_same_script = |outer: &OwnTask| {
                    let is_alike = outer.task.name == own.task.name && own.dir.starts_with(&outer.dir);
                    is_alike
                        && [outer.task.tool, own.task.tool] == [Tool::Package; 2]
                        && is_workspace(&outer.task.dir)
                        && (own.task.name == "lint" || !outer.is_understood())
                };
                if !self.tasks.iter().any(is_same_script) {
                    self.tasks.push(own);
                }
            }
        }
        let folder = Folder::new(&self.files, dir, &self.automation);
        for checker in checkers::all() {
            let (setup, covers) = ((definition(checker).detect)(&folder), definition(checker).covers);
            let mut above = self.checks.iter().filter(|outer| outer.checker == checker && dir.starts_with(&outer.dir));
            if setup != Setup::Absent && !above.any(|outer| covers(&root.join(&outer.dir), &root.join(dir))) {
                self.checks.push(Check { checker, dir: dir.to_owned(), is_assumed: setup == Setup::Assumed });
            }
        }
        for (name, configs, table) in OTHER_CHECKERS {
            let may_run_it = |task: &OwnTask| task.calls_program(name) || !task.is_understood();
            if (folder.has(configs) || folder.file_holds("pyproject.toml", table)) && !self.tasks.iter().any(may_run_it)
            {
                self.not_run.push(format!("{name}{}, which needs a `lint` task that calls it", in_folder(dir)));
            }
        }
        let has_check =
            self.checks.iter().any(|check| check.dir == dir) || self.tasks.iter().any(|task| task.dir == dir);
        for name in if dir.iter().count() < MAX_DEPTH { folders(&root.join(dir)) } else { Vec::new() } {
            let below = dir.join(&name);
            // Projects inside another's tests are its fixtures, and a folder that git ignores is not the project's.
            if !(has_check && matches!(&name[..], "test" | "tests" | "src"))
                && self.files.under(&below).next().is_some()
            {
                self.search(&below, taken.as_deref_mut());
            }
        }
    }

    /// Applies `--checker`. One that nothing configures runs at the root, with its defaults.
    fn keep_only(&mut self, chosen: &[Checker]) {
        self.not_run.clear();
        self.checks.retain(|check| chosen.contains(&check.checker));
        self.checks.iter_mut().for_each(|check| check.is_assumed = false);
        for &checker in chosen {
            if self.checks.iter().all(|check| check.checker != checker) {
                self.checks.push(Check { checker, dir: PathBuf::new(), is_assumed: false });
            }
        }
    }

    /// shellcheck needs no config, so a project of scripts and no other checks gets it.
    fn assume_shellcheck(&mut self) {
        let check = Check { checker: Checker::Shellcheck, dir: PathBuf::new(), is_assumed: true };
        let is_code = |path: &Path| {
            [Checker::Tsc, Checker::Mypy, Checker::GoBuild]
                .iter()
                .any(|other| definition(*other).reads(&self.files, path))
        };
        let all: Vec<_> = self.files.under(&check.dir).collect();
        let scripts = all.iter().filter(|path| check.definition().reads(&self.files, path)).count();
        if scripts > all.iter().filter(|path| is_code(path)).count() {
            self.checks.push(check);
        }
    }

    fn leave_to_tasks(&mut self) {
        for check in std::mem::take(&mut self.checks) {
            let checker = check.definition();
            let standing: Vec<_> = self.tasks.iter().filter(|task| task.stands_for(checker, &check.dir)).collect();
            let is_understood = standing.iter().all(|task| task.is_understood());
            match standing.first() {
                None => self.checks.push(check),
                Some(_) if standing.iter().any(|task| task.calls(checker)) => self.run_by_tasks.push(check),
                Some(_) if check.is_assumed => {}
                Some(task) if is_understood => {
                    self.not_run.push(format!("{}, which {} does not call", check.label(), task.label()));
                }
                // `check` can mean anything.
                Some(task) if standing.iter().all(|task| task.task.name == "check") => {
                    self.not_run.push(format!("{}, unless {} calls it", check.label(), task.label()));
                }
                Some(_) => self.run_by_tasks.push(check),
            }
        }
        // clippy does all that cargo check does.
        let with_clippy: Vec<_> = self.checks.iter().filter(|it| it.checker == Checker::Clippy).cloned().collect();
        self.checks
            .retain(|it| it.checker != Checker::CargoCheck || with_clippy.iter().all(|other| other.dir != it.dir));
    }

    /// Drops what has no selected file to read, and names the files that nothing reads.
    fn narrow(&mut self) {
        let (mut checks, mut tasks) = (std::mem::take(&mut self.checks), std::mem::take(&mut self.tasks));
        checks.retain(|check| self.has_work_for(check.definition(), &check.dir));
        tasks.retain(|task| {
            self.selection.has_any(&task.dir, |_| true)
                && task.may_read(|checker| self.has_work_for(checker, &task.dir))
        });
        for path in self.selection.named_files() {
            let concerns = |checker: &Definition| checker.reads(&self.files, path) || checker.is_configured_by(path);
            let is_read = checks.iter().any(|check| path.starts_with(&check.dir) && concerns(check.definition()))
                || tasks.iter().any(|task| path.starts_with(&task.dir) && task.may_read(concerns));
            if !is_read {
                self.not_run.push(format!("{}, which no configured checker reads", quoted(path)));
            }
        }
        // With --changed, source code that nothing checks must not look as if it had passed.
        let has_language = |language| {
            checks.iter().any(|check| check.definition().language == language)
                || tasks.iter().any(|task| task.may_read(|checker| checker.language == language))
        };
        for (language, checker, name) in
            [(Language::Python, Checker::Mypy, "Python"), (Language::JavaScript, Checker::Tsc, "JavaScript")]
        {
            let is_source = |path: &Path| definition(checker).reads(&self.files, path);
            if self.selection.is_about_changes
                && !has_language(language)
                && self.selection.has_any(Path::new(""), is_source)
            {
                self.not_run.push(format!("the changed {name} files, which no configured checker reads"));
            }
        }
        (self.checks, self.tasks) = (checks, tasks);
    }

    /// Whether a checker in `dir` has anything to say about the selected files.
    pub fn has_work_for(&self, checker: &Definition, dir: &Path) -> bool {
        self.selection.has_any(dir, |path| checker.reads(&self.files, path) || checker.is_configured_by(path))
    }

    /// Whether a checker's findings in other files than the selected ones are left out. A change
    /// to its config concerns every file.
    pub fn is_narrowed(&self, checker: &Definition, dir: &Path) -> bool {
        let is_changed_config = |path: &Path| self.selection.is_about_changes && checker.is_configured_by(path);
        !self.selection.has_any(dir, is_changed_config)
    }
}

fn is_workspace(dir: &Path) -> bool {
    dir.join("pnpm-workspace.yaml").exists() || !curbs::tasks::package::manifest(dir)["workspaces"].is_null()
}

fn automation(root: &Path) -> Vec<Vec<String>> {
    let text = ci_scripts(root) + &read(&root.join(".pre-commit-config.yaml"));
    let lines = text.lines().filter(|line| !line.trim_start().starts_with('#'));
    lines.map(|line| line.split_whitespace().map(|word| word.trim_matches(['"', '\'']).to_owned()).collect()).collect()
}
