//! Node's own test runner, through a reporter of ours.

use std::path::{Path, PathBuf};

use anyhow::Result;
use curbs::policy::tests::TestRunner;
use curbs::tasks::package;

use super::{Definition, Language, Picks, file_names, javascript, monorepo, read};
use crate::job::TestJob;
use crate::selection::escape_pattern;
use crate::suites::folders;

pub const DEFINITION: Definition = Definition {
    language: Language::JavaScript,
    detect,
    picks: Some(Picks::PackagesAsFolders(monorepo::locate_package)),
    run,
};

fn detect(dir: &Path) -> bool {
    let imports_it = || {
        let files =
            [dir.to_owned(), dir.join("test"), dir.join("tests")].into_iter().flat_map(|dir| test_files(&dir, 0));
        files.take(5).any(|file| read(&file).contains("node:test"))
    };
    let has_no_script = || dir.join("package.json").exists() && package::script(dir, "test").is_none();
    javascript::uses(dir, TestRunner::Node) || (has_no_script() && imports_it())
}

/// The files that node takes for tests. Only some of its versions accept a folder.
fn test_files(dir: &Path, depth: usize) -> Vec<PathBuf> {
    let is_test = |name: &String| {
        let (stem, extension) = name.rsplit_once('.').unwrap_or_default();
        let is_named = stem.starts_with("test-") || stem.rsplit(['.', '-', '_']).next() == Some("test");
        Language::JavaScript.has_extension(extension) && (is_named || dir.ends_with("test"))
    };
    let own = file_names(dir).into_iter().filter(is_test).map(|name| dir.join(name));
    let below = if depth > 0 { folders(dir) } else { Vec::new() };
    own.chain(below.iter().flat_map(|folder| test_files(&dir.join(folder), depth - 1))).collect()
}

fn run(job: &mut TestJob<'_, '_>) -> Result<()> {
    const MAX_DEPTH: usize = 10;
    let reporter = job.write_scratch("node.mjs", include_str!("reporters/node.mjs"))?;
    let preload = job.write_scratch("node-watch.cjs", include_str!("reporters/node-watch.cjs"))?;
    let selection = job.selection;
    let paths = selection.paths().into_iter().map(|path| job.dir.join(path).components().collect::<PathBuf>());
    let files: Vec<_> =
        paths.flat_map(|path| if path.is_dir() { test_files(&path, MAX_DEPTH) } else { vec![path] }).collect();
    if files.is_empty() && !selection.paths().is_empty() {
        return Ok(());
    }
    // A subtest runs only if its parent does.
    let outermost = |name: &str| format!("^{}$", escape_pattern(name.split(" > ").next().unwrap_or(name)));
    let patterns = selection.filter_pattern().into_iter().chain(selection.names().into_iter().map(outermost));
    let mut spawn = javascript::command(job, "node")?
        .args(["--test", &format!("--require={preload}")])
        .args(["spec", &reporter].map(|name| format!("--test-reporter={name}")))
        .args(["--test-reporter-destination=stdout"; 2])
        .args(selection.update_snapshots.then_some("--test-update-snapshots"))
        .args(patterns.map(|pattern| format!("--test-name-pattern={pattern}")));
    if let Some(dir) = job.coverage_dir() {
        let destination = format!("--test-reporter-destination={dir}/lcov.info");
        spawn = spawn.args(["--experimental-test-coverage", "--test-reporter=lcov", &destination]);
    }
    let spawn = spawn.args(without_reporters(javascript::script_arguments(job)?)).args(files);
    javascript::run(job, "node", spawn)
}

/// Node wants as many destinations as reporters, which a script that names one alone would upset.
fn without_reporters(arguments: Vec<String>) -> Vec<String> {
    let (mut words, mut kept) = (arguments.into_iter(), Vec::new());
    while let Some(word) = words.next() {
        match word.starts_with("--test-reporter") {
            true if !word.contains('=') => drop(words.next()),
            true => {}
            false => kept.push(word),
        }
    }
    kept
}
