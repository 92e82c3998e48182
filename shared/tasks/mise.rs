//! Reads mise's tasks, from its config and from its folders of scripts.

use std::path::{Path, PathBuf};

use toml::{Table, Value};

use super::{Body, read};

const FILES: [&str; 6] = [
    "mise.toml",
    ".mise.toml",
    "mise/config.toml",
    ".mise/config.toml",
    ".config/mise.toml",
    ".config/mise/config.toml",
];
const FOLDERS: [&str; 5] = ["mise-tasks", ".mise-tasks", "mise/tasks", ".mise/tasks", ".config/mise/tasks"];
/// Keys of a task that do not change what it runs.
const HARMLESS_KEYS: [&str; 9] =
    ["description", "alias", "hide", "quiet", "silent", "sources", "outputs", "run_windows", "wait_for"];

pub(super) fn has(dir: &Path, name: &str) -> bool {
    definition(&configs(dir), name).is_some() || script_file(dir, name).is_some()
}

/// The scripts of a task and the names of those that it depends on, whatever else its definition holds.
pub(super) fn written(dir: &Path, name: &str) -> (Vec<String>, Vec<String>) {
    let listed = |value: Option<&Value>| value.and_then(strings).unwrap_or_default();
    match definition(&configs(dir), name) {
        Some(Value::Table(task)) => (listed(task.get("run")), listed(task.get("depends"))),
        Some(run) => (listed(Some(run)), Vec::new()),
        None => (script_file(dir, name).iter().map(|file| read(file)).collect(), Vec::new()),
    }
}

pub(super) fn body(dir: &Path, name: &str) -> Option<Body> {
    let (configs, mut body) = (configs(dir), Body::default());
    for environment in configs.iter().rev().filter_map(|config| config.get("env")) {
        body.variables.extend(variables(environment)?);
    }
    match definition(&configs, name) {
        Some(Value::Table(task)) => {
            for (key, value) in task {
                match key.as_str() {
                    "run" => body.scripts = strings(value)?,
                    "depends" => body.before = strings(value)?,
                    "depends_post" => body.after = strings(value)?,
                    "env" => body.variables.extend(variables(value)?),
                    "dir" => body.dir = plain_text(value)?.into(),
                    key if HARMLESS_KEYS.contains(&key) => {}
                    _ => return None,
                }
            }
        }
        Some(run) => body.scripts = strings(run)?,
        None => body.scripts.push(read(&script_file(dir, name)?)),
    }
    body.scripts.iter().all(|script| is_plain_shell(script)).then_some(body)
}

fn configs(dir: &Path) -> Vec<Table> {
    FILES.iter().filter_map(|name| read(&dir.join(name)).parse().ok()).collect()
}

fn definition<'a>(configs: &'a [Table], name: &str) -> Option<&'a Value> {
    configs.iter().find_map(|config| config.get("tasks")?.get(name))
}

fn script_file(dir: &Path, name: &str) -> Option<PathBuf> {
    let path = name.replace(':', "/");
    let names = [path.clone(), format!("{path}.sh"), format!("{path}/_default")];
    let mut candidates = FOLDERS.iter().flat_map(|folder| names.iter().map(move |name| dir.join(folder).join(name)));
    candidates.find(|candidate| candidate.is_file())
}

/// Whether a script is for a shell, and its comments give mise nothing to do.
fn is_plain_shell(script: &str) -> bool {
    script.lines().all(|line| match line.trim().strip_prefix('#').map(str::trim_start) {
        Some(interpreter) if interpreter.starts_with('!') => interpreter.ends_with("sh"),
        Some(comment) if comment.to_lowercase().trim_start_matches('[').starts_with("mise") => {
            HARMLESS_KEYS.iter().any(|key| comment.contains(&format!(" {key}")))
        }
        _ => true,
    })
}

/// A value that is no template.
fn plain_text(value: &Value) -> Option<String> {
    match value {
        Value::String(text) if !text.contains("{{") && !text.contains("{%") => Some(text.clone()),
        Value::Integer(number) => Some(number.to_string()),
        _ => None,
    }
}

fn strings(value: &Value) -> Option<Vec<String>> {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice).iter().map(plain_text).collect()
}

fn variables(table: &Value) -> Option<Vec<(String, String)>> {
    let plain =
        |(name, value): (&String, _)| Some((name.clone(), plain_text(value).filter(|text| !text.contains('$'))?));
    table.as_table()?.iter().map(plain).collect()
}
