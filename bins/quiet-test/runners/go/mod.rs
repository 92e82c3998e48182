//! `go test`, through its JSON events.

mod events;
mod failure;
mod profile;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::{Definition, Language, Picks, file_names, read};
use crate::call::Call;
use crate::job::TestJob;
use crate::selection::escape_pattern;
use crate::suites::folders;
use events::Output;

pub const DEFINITION: Definition = Definition {
    language: Language::Go,
    detect: |dir| dir.join("go.mod").exists(),
    picks: Some(Picks::PackagesAsFolders(locate_package)),
    run,
};

fn module_path(dir: &Path) -> String {
    let manifest = read(&dir.join("go.mod"));
    let name = manifest.lines().find_map(|line| line.trim().strip_prefix("module")?.split_whitespace().next());
    name.unwrap_or_default().trim_matches('"').to_owned()
}

fn locate_package(dir: &Path, name: &str) -> Option<PathBuf> {
    Some(dir.join(folder_of(name, &module_path(dir)))).filter(|folder| folder.is_dir())
}

/// A package's folder within its module.
fn folder_of<'a>(package: &'a str, module: &str) -> &'a str {
    match package.strip_prefix(module) {
        Some("") => ".",
        inside => inside.and_then(|inside| inside.strip_prefix('/')).unwrap_or(package),
    }
}

fn run(job: &mut TestJob<'_, '_>) -> Result<()> {
    let (selection, call, module) = (job.selection, job.call, module_path(job.dir));
    let (packages, exact_names) = packages_and_names(job);
    let tags = [tags_of(call), selection.build.tags.clone()].concat();
    let profile = job.coverage_dir().map(|dir| Path::new(&dir).join("go.out"));
    let switches = [(selection.fail_fast, "-failfast"), (selection.build.race, "-race"), (selection.short, "-short")];
    // Of two flags with one name, go takes the last.
    let mut spawn = job
        .command(&job.find("go")?)?
        .args(["test", "-json", "-count=1", "-timeout=0"])
        .args(packages)
        // The race detector would name an inlined function's caller, in place of the line that races.
        .args(selection.build.race.then_some("-gcflags=-l"))
        .args(&call.arguments)
        .args(call.limits.iter().filter(|_| !selection.says_where()))
        .args(switches.iter().filter(|(is_on, _)| *is_on).map(|(_, flag)| flag))
        .args((!selection.build.tags.is_empty()).then(|| format!("-tags={}", tags.join(","))))
        .args(selection.filter_pattern().or(exact_names).map(|pattern| format!("-run={pattern}")));
    if let Some(profile) = &profile {
        spawn = spawn.args([format!("-coverprofile={}", profile.display()), "-coverpkg=./...".into()]);
    }
    if selection.update_snapshots {
        spawn = spawn.env("UPDATE_SNAPS", "true").env("UPDATE_SNAPSHOTS", "true");
        spawn = spawn.args(every_package_takes_update(job).then_some("-update"));
    }
    let mut output = Output::new(module.clone());
    let finish = job.run(spawn, &mut output)?;
    output.close(finish.status.is_some(), &mut job.tally);
    output.never_started.iter().for_each(|folder| count_unstarted_tests(folder, job));
    job.tally.cut_short |= selection.fail_fast && !job.tally.failures.is_empty();
    job.conclude("go test", &finish, true);
    profile.map_or(Ok(()), |profile| profile::read(&profile, &module, &mut job.tally))
}

/// The packages to test and, if every picked test has a name, the pattern for those names.
fn packages_and_names(job: &TestJob<'_, '_>) -> (BTreeSet<String>, Option<String>) {
    let (mut packages, mut names) = (BTreeSet::new(), BTreeSet::new());
    let mut by_name = !job.selection.tests.is_empty() && !job.selection.has_too_many_names();
    for test in &job.selection.tests {
        let path = Path::new(test.path.as_deref().unwrap_or("."));
        let is_file = job.dir.join(path).is_file();
        let folder = if is_file { path.parent().unwrap_or(path) } else { path };
        let is_one_package = is_file || (test.path.is_some() && test.name.is_some());
        packages.insert(format!("./{}{}", folder.display(), if is_one_package { "" } else { "/..." }));
        match &test.name {
            // Running a subtest's whole parent also runs the siblings that its failure kept from running.
            Some(name) => names.extend(name.split('/').next().map(escape_pattern)),
            None if path.to_string_lossy().ends_with("_test.go") => names.extend(tests_in(&read(&job.dir.join(path)))),
            None => by_name = false,
        }
    }
    if packages.is_empty() {
        packages.extend(job.call.operands.iter().cloned());
    }
    packages.extend(packages.is_empty().then(|| "./...".to_owned()));
    (packages, by_name.then(|| format!("^({})$", Vec::from_iter(names).join("|"))))
}

/// The build tags that a task turns on.
pub fn tags_of(call: &Call) -> Vec<String> {
    let list = call.arguments.iter().rev().find_map(|word| word.strip_prefix("-tags=")).unwrap_or_default();
    list.split([',', ' ']).filter(|tag| !tag.is_empty()).map(String::from).collect()
}

/// Golden files are updated by a flag that each package defines, and any other package fails on it.
fn every_package_takes_update(job: &TestJob<'_, '_>) -> bool {
    let takes_it = |path: &String| {
        let path = job.dir.join(path);
        let folder = if path.is_file() { path.parent().unwrap_or(&path) } else { &path };
        let has_packages_below =
            !path.is_file() && folders(folder).iter().any(|name| !test_source(&folder.join(name)).is_empty());
        !has_packages_below && test_source(folder).contains("flag.Bool(\"update\"")
    };
    let paths = job.selection.paths();
    if paths.is_empty() { takes_it(&".".to_owned()) } else { paths.iter().all(takes_it) }
}

/// All of a package's test files.
fn test_source(dir: &Path) -> String {
    file_names(dir).iter().filter(|name| name.ends_with("_test.go")).map(|name| read(&dir.join(name))).collect()
}

fn tests_in(source: &str) -> impl Iterator<Item = String> {
    let functions = source.lines().filter_map(|line| line.strip_prefix("func ")?.split('(').next());
    functions.filter(|name| is_test_name(name)).map(String::from)
}

pub fn is_test_name(name: &str) -> bool {
    ["Test", "Example", "Fuzz"].iter().any(|start| name.starts_with(start))
}

/// A `TestMain` that can run the tests has chosen to skip them. One that cannot has forgotten to.
fn count_unstarted_tests(folder: &str, job: &mut TestJob<'_, '_>) {
    let source = test_source(&job.dir.join(folder));
    let tests = tests_in(&source).filter(|name| name != "TestMain").count();
    if source.contains(".Run()") || source.contains("(m)") || source.contains("(m, ") {
        job.tally.skipped += if job.selection.picks() { 0 } else { tests };
    } else if tests > 0 {
        job.tally.problem(format!("the TestMain of {} never runs its tests", package_label(folder)));
    }
}

fn package_label(folder: &str) -> String {
    if folder == "." { "the root package".into() } else { format!("package {folder}") }
}
