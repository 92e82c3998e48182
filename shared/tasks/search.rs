//! Looks through a project's folders for the places where its tests and checks are set up.

use std::path::Path;

use super::read;

/// How far below the root a project is looked for.
pub const MAX_DEPTH: usize = 3;
/// Folders of other people's code, of build output, or of projects that are only material for tests.
const NOT_SEARCHED: &str = "node_modules target vendor venv env dist build out site-packages __pycache__ third_party \
    third-party external fixtures __fixtures__ testdata test-data examples example samples templates docs fuzz benches";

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

/// The names of the files in a folder, sorted.
pub fn file_names(dir: &Path) -> Vec<String> {
    let files = dir
        .read_dir()
        .into_iter()
        .flatten()
        .flatten()
        .filter(|entry| entry.file_type().is_ok_and(|kind| !kind.is_dir()));
    let mut names: Vec<_> = files.filter_map(|entry| entry.file_name().into_string().ok()).collect();
    names.sort();
    names
}

/// Whether the crate in `inner` belongs to a workspace in `outer`. One that it excludes is left alone too.
pub fn is_cargo_member(outer: &Path, inner: &Path) -> bool {
    let is_workspace =
        |dir: &Path| read(&dir.join("Cargo.toml")).lines().any(|line| line.trim_start().starts_with("[workspace"));
    is_workspace(outer) && !is_workspace(inner)
}

/// The project's CI files, less their comments.
pub fn ci_scripts(root: &Path) -> String {
    let workflows = root.join(".github/workflows");
    let workflows = file_names(&workflows).into_iter().map(|name| workflows.join(name));
    let others =
        [".gitlab-ci.yml", ".circleci/config.yml", ".travis.yml", "azure-pipelines.yml", "tox.ini", "noxfile.py"];
    let text: String = workflows.chain(others.map(|name| root.join(name))).map(|path| read(&path) + "\n").collect();
    text.lines().filter(|line| !line.trim_start().starts_with('#')).flat_map(|line| [line, "\n"]).collect()
}

/// ` in web`, or nothing for the project's root.
pub fn in_folder(dir: &Path) -> String {
    if dir.as_os_str().is_empty() { String::new() } else { format!(" in {}", dir.display()) }
}
