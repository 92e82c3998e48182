//! The library's modules import only what lies below them.

use std::fs;
use std::path::{Path, PathBuf};

use regex::Regex;

/// Every top-level module of `shared/`, from the bottom up. Each may use only those before it.
const LAYERS: &[&str] = &[
    "seeded",
    "error",
    "invocation",
    "encoding",
    "text",
    "lines",
    "files",
    "redaction",
    "debug",
    "project",
    "process",
    "policy",
    "git",
    "hosting",
    "output",
    "journal",
    "failures",
    "job",
    "tasks",
    "state",
    "agents",
    "cli",
    "gh",
    "commands",
    "released",
    "run",
];

/// What is wrong with the file at `path`, which is relative to `shared/`.
fn faults(path: &Path, source: &str) -> Vec<String> {
    let rank = |module: &str| LAYERS.iter().position(|layer| *layer == module);
    let module = path.with_extension("").iter().next().unwrap().to_string_lossy().into_owned();
    let Some(own_rank) = rank(&module) else {
        return vec![format!("{}: give `{module}` its place in LAYERS", path.display())];
    };
    let above = imports(path, source).into_iter().filter(|used| rank(used).is_none_or(|rank| rank > own_rank));
    above.map(|used| format!("{}: `{module}` may not use `{used}`", path.display())).collect()
}

/// The top-level modules that `source` names, through `crate::` or enough of `super::`.
fn imports(path: &Path, source: &str) -> Vec<String> {
    let code: String = source.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
    let depth = path.iter().count() - usize::from(path.ends_with("mod.rs"));
    let from_top = Regex::new(&format!(r"\b(?:crate::|(?:super::){{{depth}}})")).unwrap();
    let unit_tests = code.find("#[cfg(test)]mod tests {").unwrap_or(code.len());
    // Unit tests are one module deeper, so there the same `super::` stops short of the top.
    let starts = from_top.find_iter(&code).filter(|found| found.start() < unit_tests || found.as_str() == "crate::");
    let names = starts.flat_map(|found| first_segments(&code[found.end()..]));
    names.map(|name| if name == "Error" || name == "Exit" { "error".to_owned() } else { name }).collect()
}

/// `a` from `a::b`, and `a` and `c` from `{a::{x, y}, c}`.
fn first_segments(path: &str) -> Vec<String> {
    let name =
        |text: &str| text.trim_start().chars().take_while(|c| c.is_alphanumeric() || "_*".contains(*c)).collect();
    if !path.starts_with('{') {
        return vec![name(path)];
    }
    let (mut names, mut nesting) = (Vec::<String>::new(), 0);
    for (at, c) in path.char_indices() {
        match c {
            '{' => nesting += 1,
            '}' if nesting == 1 => break,
            '}' => nesting -= 1,
            _ => {}
        }
        if nesting == 1 && (at == 0 || c == ',') {
            names.push(name(&path[at + 1..]));
        }
    }
    names.retain(|name| !name.is_empty());
    names
}

fn rust_files(dir: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(dir).unwrap().map(|entry| entry.unwrap().path());
    let files = entries.flat_map(|path| if path.is_dir() { rust_files(&path) } else { vec![path] });
    files.filter(|path| path.extension().is_some_and(|extension| extension == "rs")).collect()
}

#[test]
fn each_module_uses_only_those_below_it() {
    let shared = Path::new(env!("CARGO_MANIFEST_DIR")).join("shared");
    let files = rust_files(&shared).into_iter().filter(|file| *file != shared.join("lib.rs"));
    let check = |file: PathBuf| faults(file.strip_prefix(&shared).unwrap(), &fs::read_to_string(&file).unwrap());
    let found: Vec<_> = files.flat_map(check).collect();
    assert!(found.is_empty(), "{}", found.join("\n"));
}

#[test]
fn an_upward_import_or_an_unknown_module_is_caught() {
    for (path, source) in [
        ("policy/git.rs", "use crate::git::Repo;"),
        ("policy/git.rs", "use crate::{Error, files::{self, open},\n output};"),
        ("policy/git.rs", "let page = super::super::output::page();"),
        ("policy/mod.rs", "use super::cli;"),
        ("policy/mod.rs", "use crate::*;"),
        ("brand_new.rs", ""),
    ] {
        assert_eq!(faults(Path::new(path), source).len(), 1, "{path}: {source}");
    }
}
