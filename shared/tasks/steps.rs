//! Takes a task apart into its commands, following the tasks that it calls.

use std::path::{Path, PathBuf};

use super::{Task, Tool, shell};
use crate::files::without_dots;

/// How deep tasks may call tasks, and how many may be called in all.
const MAX_DEPTH: usize = 6;
const MAX_TASKS: usize = 200;
/// These change the shell, or steer it, in ways that are not followed here.
const SHELL_WORDS: [&str; 16] = [
    "cd", "export", "source", ".", "set", "unset", "pushd", "trap", "ulimit", "umask", "exit", "if", "for", "while",
    "case", "!",
];

/// One plain command.
#[derive(Clone, Debug)]
pub struct Step {
    /// The tool in whose file it stands.
    pub tool: Tool,
    pub dir: PathBuf,
    /// What the task exports to it.
    pub variables: Vec<(String, String)>,
    /// As it is written, for a shell.
    pub text: String,
    pub words: Vec<String>,
}

#[derive(Clone, Debug, Default)]
pub struct Steps {
    pub list: Vec<Step>,
    /// The task itself and every task that it calls, whether taken apart or not.
    pub tasks: Vec<Task>,
}

type Variables = Vec<(String, String)>;

impl Steps {
    pub(super) fn of(task: &Task) -> Option<Self> {
        let mut steps = Self { list: Vec::new(), tasks: vec![task.clone()] };
        steps.add_body(task, &Vec::new(), MAX_DEPTH)?;
        Some(steps)
    }

    fn add_body(&mut self, task: &Task, inherited: &Variables, depth: usize) -> Option<()> {
        let body = task.body().filter(|_| depth > 0 && self.tasks.len() < MAX_TASKS)?;
        for name in &body.before {
            self.add_dependency(Task { name: name.clone(), ..task.clone() }, inherited, depth);
        }
        for script in &body.scripts {
            let (mut dir, mut variables) = (without_dots(&task.dir.join(&body.dir)), inherited.clone());
            variables.extend(body.variables.clone());
            for text in shell::commands(script)? {
                let words = shlex::split(&text)?;
                let step = Step { tool: task.tool, dir: dir.clone(), variables: variables.clone(), text, words };
                match step.words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
                    ["echo" | "printf" | "true", ..] => {}
                    ["set", "-e" | "-eu" | "-ex" | "-eux" | "-euo" | "-euxo" | "-eo" | "-x", ..] => {}
                    ["cd", folder] => dir = without_dots(&dir.join(folder)),
                    ["export", assignment] => {
                        let (name, value) = assignment.split_once('=')?;
                        variables.push((name.to_owned(), value.to_owned()));
                    }
                    [first, ..] if SHELL_WORDS.contains(&first) => return None,
                    [only] if only.contains('=') => return None,
                    ref words => match called_task(&step.dir, words) {
                        Some(called) => self.add_call(called, step.clone(), depth),
                        None => self.list.push(step.clone()),
                    },
                }
            }
        }
        for name in &body.after {
            self.add_dependency(Task { name: name.clone(), ..task.clone() }, inherited, depth);
        }
        Some(())
    }

    /// A task that several others depend on runs once.
    fn add_dependency(&mut self, task: Task, variables: &Variables, depth: usize) {
        if !self.tasks.contains(&task) {
            let words = task.command();
            let text = shlex::try_join(words.iter().map(String::as_str)).unwrap_or_default();
            let step = Step { tool: task.tool, dir: task.dir.clone(), variables: variables.clone(), text, words };
            self.add_call(task, step, depth);
        }
    }

    /// Adds the steps of a task or, if it cannot be taken apart, the step that calls it.
    fn add_call(&mut self, task: Task, call: Step, depth: usize) {
        self.tasks.push(task.clone());
        let (steps_before, tasks_before) = (self.list.len(), self.tasks.len());
        if self.add_body(&task, &call.variables, depth - 1).is_none() {
            self.list.truncate(steps_before);
            self.tasks.truncate(tasks_before);
            self.list.push(Step { tool: task.tool, ..call });
        }
    }
}

/// The task that a command starts, if that is all it does.
fn called_task(dir: &Path, words: &[&str]) -> Option<Task> {
    let (tool, folder, name) = match *words {
        ["make", name] => (Tool::Make, ".", name),
        ["make", "-C", folder, name] => (Tool::Make, folder, name),
        ["just", name] => (Tool::Just, ".", name),
        ["mise", "run" | "r", name] => (Tool::Mise, ".", name),
        ["npm" | "pnpm" | "yarn" | "bun", "run", name] | ["pnpm" | "yarn", name] | ["npm", name @ "test"] => {
            (Tool::Package, ".", name)
        }
        ["npm", "--prefix", folder, name @ "test"] | ["npm", "--prefix", folder, "run", name] => {
            (Tool::Package, folder, name)
        }
        _ => return None,
    };
    Task::find(tool, &without_dots(&dir.join(folder)), name)
}
