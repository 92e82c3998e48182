//! Reads a justfile's recipes, and those of its variables that are plain text.

use std::collections::HashMap;
use std::path::Path;

use super::{Body, read_first};

pub(super) const FILES: [&str; 4] = ["justfile", "Justfile", ".justfile", "JUSTFILE"];
/// Settings and attributes that do not change what a recipe runs.
const HARMLESS_SETTINGS: [&str; 7] =
    ["shell", "windows-shell", "windows-powershell", "quiet", "positional-arguments", "ignore-comments", "unstable"];
const HARMLESS_ATTRIBUTES: [&str; 6] =
    ["group", "doc", "private", "no-exit-message", "positional-arguments", "default"];

pub(super) fn has(dir: &Path, name: &str) -> bool {
    read_first(dir, &FILES).lines().any(|line| split_header(line, name).is_some())
}

pub(super) fn body(dir: &Path, name: &str) -> Option<Body> {
    let text = read_first(dir, &FILES);
    let lines: Vec<_> = text.lines().collect();
    let (mut body, mut values) = (Body::default(), HashMap::new());
    for line in lines.iter().filter(|line| !line.starts_with([' ', '\t'])) {
        let (left, right) = line.split_once(":=").unwrap_or((line, ""));
        match left.split_whitespace().collect::<Vec<_>>()[..] {
            ["set", setting] if !HARMLESS_SETTINGS.contains(&setting) => return None,
            ["export", variable] => {
                body.variables.push((variable.to_owned(), unquote(right)?));
                values.insert(variable.to_owned(), unquote(right)?);
            }
            [variable] => values.extend(unquote(right).map(|value| (variable.to_owned(), value))),
            _ => {}
        }
    }
    let at = lines.iter().position(|line| split_header(line, name).is_some())?;
    let mut attributes = lines[..at].iter().rev().map_while(|line| line.strip_prefix('['));
    if !attributes.all(|attribute| HARMLESS_ATTRIBUTES.iter().any(|harmless| attribute.starts_with(harmless))) {
        return None;
    }
    let (parameters, dependencies) = split_header(lines[at], name)?;
    for parameter in shlex::split(parameters)? {
        let (parameter, default) = parameter.split_once('=').or(parameter.strip_prefix('*').zip(Some("")))?;
        // A parameter that starts with `$` is exported, and a default in brackets is computed.
        let is_plain = !parameter.contains('$') && !default.starts_with(['(', '`']);
        values.insert(parameter.trim_start_matches(['*', '+']).to_owned(), is_plain.then(|| default.to_owned())?);
    }
    let dependencies = Some(dependencies.split('#').next()?).filter(|names| !names.contains('('))?;
    let (before, after) = dependencies.split_once("&&").unwrap_or((dependencies, ""));
    [body.before, body.after] = [before, after].map(|names| names.split_whitespace().map(String::from).collect());
    for line in lines[at + 1..].iter().take_while(|line| line.is_empty() || line.starts_with([' ', '\t'])) {
        let line = line.trim_start().trim_start_matches('@');
        if line.starts_with("#!") || line.starts_with('-') {
            return None;
        }
        body.scripts.push(interpolate(line, &values)?);
    }
    Some(body)
}

/// The parameters and dependencies in the first line of the recipe called `name`.
fn split_header<'a>(line: &'a str, name: &str) -> Option<(&'a str, &'a str)> {
    let rest = line.trim_start_matches('@').strip_prefix(name).filter(|rest| rest.starts_with([' ', ':']))?;
    rest.split_once(':').filter(|(_, dependencies)| !dependencies.starts_with('='))
}

/// The value of an expression that is one string.
fn unquote(expression: &str) -> Option<String> {
    let mut words = shlex::split(expression).filter(|_| expression.trim_start().starts_with(['"', '\'']))?;
    words.pop().filter(|_| words.is_empty())
}

fn interpolate(line: &str, values: &HashMap<String, String>) -> Option<String> {
    let (mut filled, mut rest) = (String::new(), line);
    while let Some((before, reference)) = rest.split_once("{{") {
        let (name, after) = reference.split_once("}}")?;
        filled = filled + before + values.get(name.trim())?;
        rest = after;
    }
    Some(filled + rest)
}
