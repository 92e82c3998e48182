//! `go test`, through its JSON events.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::Result;
use curbs::failures::{Ends, Failure, Frame};
use curbs::job::{Logged, reason};
use serde::Deserialize;

use super::{Definition, Language, Picks, file_names, read};
use crate::job::{Reader, TestJob};
use crate::selection::{TestId, escape_pattern};
use crate::tally::Tally;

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
    let selection = job.selection;
    let (mut packages, mut names) = (BTreeSet::new(), BTreeSet::new());
    let mut by_name = !selection.tests.is_empty();
    for test in &selection.tests {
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
    let exact = by_name.then(|| format!("^({})$", names.into_iter().collect::<Vec<_>>().join("|")));
    let flags = [(selection.fail_fast, "-failfast"), (selection.race, "-race"), (selection.short, "-short")];
    let spawn = job
        .command(&job.find("go")?)?
        .args(["test", "-json", "-count=1", "-timeout=0"])
        .args(flags.iter().filter(|(is_on, _)| *is_on).map(|(_, flag)| flag))
        .args(selection.filter.as_deref().map(escape_pattern).or(exact).map(|pattern| format!("-run={pattern}")))
        .args(if packages.is_empty() { BTreeSet::from(["./...".into()]) } else { packages });
    let mut output = Output { module: module_path(job.dir), ..Output::default() };
    let finish = job.run(spawn, &mut output)?;
    for package in std::mem::take(&mut output.packages).into_values() {
        package.close(if finish.status.is_some() { "" } else { "stopped" }, &mut job.tally);
    }
    output.never_started.iter().for_each(|folder| count_unstarted_tests(folder, job));
    job.tally.cut_short |= selection.fail_fast && !job.tally.failures.is_empty();
    // Before 1.24, go prints build errors as plain text.
    if output.has_unexplained_build_failure {
        build_errors(&output.plain.text(), &mut job.tally);
    }
    job.conclude("go test", &finish, true);
    Ok(())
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
    let dir = job.dir.join(folder);
    let files = file_names(&dir).into_iter().filter(|name| name.ends_with("_test.go"));
    let source: String = files.map(|name| read(&dir.join(name))).collect();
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

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Event {
    action: String,
    package: Option<String>,
    import_path: Option<String>,
    test: Option<String>,
    output: Option<String>,
    failed_build: Option<String>,
}

#[derive(Default)]
struct Output {
    module: String,
    packages: BTreeMap<String, Package>,
    builds: BTreeMap<String, Ends>,
    plain: Ends,
    /// The folders of packages that passed without ever starting on their tests.
    never_started: Vec<String>,
    has_unexplained_build_failure: bool,
}

#[derive(Default)]
struct Package {
    folder: String,
    open: BTreeMap<String, Test>,
    last_begun: Option<String>,
    /// What it printed outside any test.
    output: Ends,
    has_failed_test: bool,
    has_panicked: bool,
}

#[derive(Default)]
struct Test {
    output: Ends,
    has_subtests: bool,
    has_failed_subtest: bool,
}

impl Reader for Output {
    fn line(&mut self, line: &str, tally: &mut Tally) -> Logged {
        let Ok(event) = serde_json::from_str::<Event>(line) else {
            self.has_unexplained_build_failure |= line.ends_with(" failed]");
            self.plain.push_line(line);
            return Logged::AsItIs;
        };
        let text = event.output.as_deref().unwrap_or_default();
        match (event.action.as_str(), event.import_path, event.package) {
            ("build-output", Some(build), _) => self.builds.entry(build).or_default().push(text.as_bytes()),
            ("build-fail", Some(build), _) => {
                build_errors(&self.builds.remove(&build).unwrap_or_default().text(), tally)
            }
            ("pass" | "fail" | "skip", _, Some(name)) if event.test.is_none() => {
                let package = self.packages.remove(&name).unwrap_or_default();
                let printed = package.output.text();
                if event.action == "pass" && package.last_begun.is_none() && !printed.contains("PASS\n") {
                    self.never_started.push(package.folder.clone());
                }
                if printed.contains(" failed]") {
                    self.has_unexplained_build_failure |= event.failed_build.is_none();
                } else if event.failed_build.is_none() {
                    package.close(&event.action, tally);
                }
            }
            (action, _, Some(name)) => {
                let folder = folder_of(&name, &self.module).to_owned();
                let package = self.packages.entry(name).or_insert_with(|| Package { folder, ..Package::default() });
                package.event(action, event.test, text, tally);
            }
            _ => {}
        }
        event.output.map_or(Logged::Nothing, Logged::Instead)
    }
}

impl Package {
    fn event(&mut self, action: &str, test: Option<String>, text: &str, tally: &mut Tally) {
        let Some(name) = test else { return self.output.push(text.as_bytes()) };
        let parent = self
            .open
            .iter_mut()
            .rev()
            .find(|(parent, _)| name.strip_prefix(*parent).is_some_and(|rest| rest.starts_with('/')));
        match action {
            "run" => {
                parent.into_iter().for_each(|(_, parent)| parent.has_subtests = true);
                self.last_begun = Some(name.clone());
                self.open.insert(name, Test::default());
            }
            "output"
                if ["=== ", "--- "].iter().any(|start| text.trim_start().starts_with(start))
                    && text.contains(&name) => {}
            "output" => {
                self.open.get_mut(&name).map_or(&mut self.output, |test| &mut test.output).push(text.as_bytes())
            }
            "pass" | "skip" | "fail" => {
                parent.into_iter().for_each(|(_, parent)| parent.has_failed_subtest |= action == "fail");
                let test = self.open.remove(&name).unwrap_or_default();
                self.record(action, &name, &test, tally);
            }
            _ => {}
        }
    }

    /// Only tests without subtests are counted, so that one fault is one failure.
    fn record(&mut self, action: &str, name: &str, test: &Test, tally: &mut Tally) {
        let id = || TestId::at(Some(&self.folder), Some(name));
        match action {
            "pass" if test.has_subtests => tally.note_pass(id),
            "pass" => tally.pass(id),
            "skip" => tally.skipped += 1,
            _ => {
                let output = test.output.text();
                let has_panicked = output.lines().any(|line| line.starts_with("panic: "));
                if output.contains("subtest may have called FailNow on a parent") {
                    tally.problem(format!("{name} ended its parent, whose later subtests did not run"));
                }
                let failure = self.failure(name, &output);
                if !test.has_failed_subtest || !failure.frames.is_empty() {
                    tally.fail(id(), failure);
                }
                (self.has_failed_test, self.has_panicked) = (true, self.has_panicked || has_panicked);
            }
        }
    }

    /// What `t.Error` and a panic said. For an example, which has neither, all that it printed.
    fn failure(&self, name: &str, output: &str) -> Failure {
        let (mut said, mut printed, mut frames, mut is_in_message) = (String::new(), String::new(), Vec::new(), false);
        let (before, panic) = output
            .split_at(output.find("\npanic: ").or(output.starts_with("panic: ").then_some(0)).unwrap_or(output.len()));
        for line in before.lines() {
            let logged = split_place(line.trim_start()).filter(|_| line.starts_with("    "));
            is_in_message = logged.is_some() || (is_in_message && line.starts_with("        "));
            if is_in_message {
                let text = logged.as_ref().map_or(line.strip_prefix("      ").unwrap_or(line), |(_, text)| text);
                said += &format!("{text}\n");
            } else {
                printed += &format!("{line}\n");
            }
            frames.extend(logged.filter(|(frame, _)| frame.file != "testing.go").map(|(frame, _)| frame));
        }
        if said.is_empty() && panic.is_empty() {
            return Failure::parse(name, &printed);
        }
        let mut failure = Failure { output: printed, ..Failure::parse(name, &(said + panic)) };
        for Frame { file, line } in frames.into_iter().rev() {
            let frame = Frame { file: Path::new(&self.folder).join(file).display().to_string(), line };
            failure.frames.extend((!failure.frames.contains(&frame)).then_some(frame));
        }
        failure
    }

    /// `action` is the package's last event: none if its binary exited early, `stopped` if we ended it.
    fn close(self, action: &str, tally: &mut Tally) {
        let innermost = || {
            self.open.iter().filter(|(name, _)| !self.open.keys().any(|other| other.starts_with(&format!("{name}/"))))
        };
        tally.running.extend(innermost().map(|(name, _)| name.clone()));
        let package = package_label(&self.folder);
        let output = self.output.text();
        if action == "stopped" {
            // The run's own ending says why.
        } else if self.has_panicked {
            tally.problem(format!("a panic ended {package}, whose later tests did not run"));
        } else if !self.open.is_empty() || action.is_empty() {
            tally.problem(format!("{package} exited before its tests had ended"));
            tally.running.extend(self.last_begun.clone().filter(|_| self.open.is_empty()));
            for (name, test) in innermost().filter(|(_, test)| !test.output.text().is_empty()) {
                tally.error(self.failure(name, &test.output.text()));
            }
        } else if action == "fail" && !self.has_failed_test {
            let own: Vec<_> = output.lines().filter(|line| *line != "PASS" && !line.starts_with("FAIL\t")).collect();
            let failure = reason(format!("no test failed, but {package} did"), &own.join("\n"));
            if output.lines().any(|line| line == "PASS") { tally.failed_check(failure) } else { tally.error(failure) }
        }
    }
}

/// Splits `file.go:12: text` or `file.go:12:5: text`.
fn split_place(line: &str) -> Option<(Frame, &str)> {
    let (file, rest) = line.split_once(".go:").filter(|(file, _)| !file.contains(' '))?;
    let (number, rest) = rest.split_once(':')?;
    let text = rest.split_once(':').filter(|(column, _)| column.parse::<u32>().is_ok()).map_or(rest, |(_, text)| text);
    Some((Frame { file: format!("{file}.go"), line: number.parse().ok()? }, text.trim_start()))
}

fn build_errors(text: &str, tally: &mut Tally) {
    let mut errors: Vec<Failure> = Vec::new();
    for line in text.lines().filter(|line| !line.starts_with(['#']) && !line.starts_with("FAIL\t")) {
        match (split_place(line), errors.last_mut()) {
            (Some((frame, message)), _) => {
                errors.push(Failure { frames: vec![frame], ..Failure::parse("build", message) })
            }
            (None, Some(last)) => last.message += &format!("\n{line}"),
            (None, None) => errors.push(Failure::parse("build", line)),
        }
    }
    if errors.is_empty() {
        tally.problem("a package would not build");
    }
    errors.into_iter().for_each(|error| tally.error(error));
}
