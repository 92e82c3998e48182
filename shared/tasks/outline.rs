//! A rough reading of any task: which words its commands have, with no variable expanded.

use super::{Task, Tool, just, make, mise, package, read_first};
use crate::text::wildcard;

const MAX_TASKS: usize = 200;
/// The words after which a command names other tasks.
const CALLERS: [(&str, Tool); 11] = [
    ("make", Tool::Make),
    ("$(MAKE)", Tool::Make),
    ("just", Tool::Just),
    ("mise", Tool::Mise),
    ("npm", Tool::Package),
    ("pnpm", Tool::Package),
    ("yarn", Tool::Package),
    ("bun", Tool::Package),
    ("run-s", Tool::Package),
    ("run-p", Tool::Package),
    ("npm-run-all", Tool::Package),
];

/// The tasks that it reaches, and their commands.
pub(super) fn of(task: &Task) -> (Vec<Task>, Vec<Vec<String>>) {
    let (mut tasks, mut commands, mut next) = (vec![task.clone()], Vec::new(), 0);
    while let Some(task) = tasks.get(next).filter(|_| next < MAX_TASKS).cloned() {
        next += 1;
        let (scripts, dependencies) = written(&task);
        let mut called: Vec<_> = dependencies.into_iter().map(|name| (task.tool, name)).collect();
        for words in scripts.iter().flat_map(|script| split(script)) {
            called.extend(calls_in(&task, &words));
            commands.push(words);
        }
        for found in called.into_iter().filter_map(|(tool, name)| Task::find(tool, &task.dir, &name)) {
            if !tasks.contains(&found) {
                tasks.push(found);
            }
        }
    }
    (tasks, commands)
}

/// A task's scripts, and the names of the tasks that it depends on.
fn written(task: &Task) -> (Vec<String>, Vec<String>) {
    match task.tool {
        Tool::Make => under_header(&read_first(&task.dir, &make::FILES), &task.name),
        Tool::Just => under_header(&read_first(&task.dir, &just::FILES), &task.name),
        Tool::Mise => mise::written(&task.dir, &task.name),
        Tool::Package => (package::body(&task.dir, &task.name).unwrap_or_default().scripts, Vec::new()),
    }
}

/// Both make and just write `NAME: DEPENDENCIES`, and indent the commands below it.
fn under_header(text: &str, name: &str) -> (Vec<String>, Vec<String>) {
    let (mut scripts, mut dependencies, mut is_inside) = (Vec::new(), Vec::new(), false);
    for line in text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        if line.starts_with([' ', '\t']) {
            scripts.extend(is_inside.then(|| line.to_owned()));
        } else if let Some((names, rest)) = line.split_once(':') {
            is_inside = names.split_whitespace().any(|word| word.trim_start_matches('@') == name);
            let rest = rest.split('#').next().unwrap_or_default();
            let (needed, script) = rest.split_once(';').unwrap_or((rest, ""));
            if is_inside {
                dependencies.extend(needed.split_whitespace().map(String::from));
                scripts.push(script.to_owned());
            }
        }
    }
    (scripts, dependencies)
}

/// The commands of a script, less those that only print.
fn split(script: &str) -> impl Iterator<Item = Vec<String>> {
    let lines = script.lines().filter(|line| !line.trim_start_matches(['@', ' ', '\t']).starts_with('#'));
    let commands = lines.flat_map(|line| line.split([';', '&', '|'])).map(|command| {
        let words = command.trim_start_matches(['@', '-', '+', ' ', '\t']).split_whitespace();
        words.map(|word| word.trim_matches(['"', '\'']).to_owned()).collect::<Vec<_>>()
    });
    commands.filter(|words| words.first().is_some_and(|first| first != "echo" && first != "printf"))
}

fn calls_in(task: &Task, words: &[String]) -> Vec<(Tool, String)> {
    let caller = |word: &String| CALLERS.iter().find(|(name, _)| name == word);
    let Some((at, &(program, tool))) = words.iter().enumerate().find_map(|(at, word)| Some((at, caller(word)?))) else {
        return Vec::new();
    };
    let names = words[at + 1..].iter().filter(|word| !word.starts_with('-') && *word != "run");
    // What follows the first name is that task's arguments, unless the caller takes a list.
    let takes_list = tool == Tool::Make || program.contains("run");
    let names: Vec<_> = names.take(if takes_list { usize::MAX } else { 1 }).collect();
    if tool != Tool::Package {
        return names.into_iter().map(|name| (tool, name.clone())).collect();
    }
    let manifest = package::manifest(&task.dir);
    let scripts = manifest["scripts"].as_object().into_iter().flat_map(|scripts| scripts.keys());
    let called = scripts.filter(|script| names.iter().any(|pattern| wildcard::matches(pattern, script)));
    called.map(|script| (tool, script.clone())).collect()
}
