//! Makes a suite of each call of a known runner in a project's task, so that its tests have names and can be picked.

use std::path::Path;

use curbs::policy::tests::TestRunner;
use curbs::tasks::{Step, Task, package};

use super::{Suite, detect};
use crate::call::{Call, Script};
use crate::runners::{self, Language, workspace_members};

pub struct Parts {
    pub suites: Vec<Suite>,
    /// The task, and those that it calls.
    pub tasks: Vec<Task>,
}

/// `None` if the task cannot be taken apart, or calls no runner that we know.
pub fn suites(root: &Path, task: &Task) -> Option<Parts> {
    let steps = task.steps()?;
    let (mut suites, mut waiting): (Vec<Suite>, Vec<Step>) = Default::default();
    for step in steps.list {
        // A task that leaves the project is not ours to take apart.
        let dir = step.dir.strip_prefix(root).ok()?.to_owned();
        let members = packages_tested_by(root, &step);
        if !members.is_empty() {
            suites.extend(only_steps(root, task, std::mem::take(&mut waiting)));
            suites.extend(members);
        } else if let Some(call) = Call::parse(&step) {
            let suite = Suite::new(call.runner?, &dir);
            let script = Script { before: std::mem::take(&mut waiting), call, after: Vec::new() };
            suites.push(Suite { source: Some((task.clone(), script)), ..suite });
        } else {
            waiting.push(step);
        }
    }
    match &mut suites.last_mut()?.source {
        Some((_, script)) => script.after = waiting,
        None => suites.extend(only_steps(root, task, waiting)),
    }
    let suites = (0..suites.len()).map(|index| named(root, task, &suites, index)).collect();
    Some(Parts { suites, tasks: steps.tasks })
}

/// The suites of a workspace's packages, if the step runs the `test` script of each.
fn packages_tested_by(root: &Path, step: &Step) -> Vec<Suite> {
    let words: Vec<_> = step.words.iter().map(String::as_str).collect();
    let runs_other_scripts = words.iter().any(|word| matches!(*word, "lint" | "build" | "typecheck" | "--"));
    if !package::runs_in_every_package(&words) || !words.contains(&"test") || runs_other_scripts {
        return Vec::new();
    }
    let members = workspace_members(&step.dir).into_iter().filter(|dir| package::script(dir, "test").is_some());
    let suites = members.flat_map(|dir| dir.strip_prefix(root).map(|dir| detect(root, dir)).unwrap_or_default());
    suites.filter(|suite| suite.language() == Language::JavaScript).collect()
}

fn only_steps(root: &Path, task: &Task, steps: Vec<Step>) -> Option<Suite> {
    let suite = Suite::new(runners::task_runner(task.tool), task.dir.strip_prefix(root).ok()?);
    let has_steps = !steps.is_empty();
    has_steps.then(|| Suite { source: Some((task.clone(), Script { before: steps, ..Script::default() })), ..suite })
}

/// Names a suite after its task. One to which the task adds nothing is the folder's usual suite.
fn named(root: &Path, task: &Task, suites: &[Suite], index: usize) -> Suite {
    let suite = &suites[index];
    let Some((_, script)) = &suite.source else { return suite.clone() };
    let is_alike = |other: &&Suite| other.dir == suite.dir && other.language() == suite.language();
    if suites.iter().filter(is_alike).count() > 1 {
        let number = suites[..=index].iter().filter(is_alike).count();
        return Suite { task: Some(format!("{}, part {number}", task.label())), ..suite.clone() };
    } else if !(script.call.is_plain() && script.before.is_empty() && script.after.is_empty()) {
        return Suite { task: Some(task.label()), ..suite.clone() };
    }
    let stands_in =
        |usual: &Suite| usual.runner != TestRunner::Npm && runners::can_stand_in(usual.runner, suite.runner);
    let runner = detect(root, &suite.dir).into_iter().find(stands_in).map_or(suite.runner, |usual| usual.runner);
    Suite { runner, ..suite.clone() }
}
