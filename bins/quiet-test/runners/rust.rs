//! What cargo and nextest share: choosing packages and targets, and reading the compiler's errors.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use curbs::failures::{Ends, Failure, Frame};
use curbs::policy::tests::Word;
use curbs::process::Spawn;
use serde::Deserialize;

use super::read;
use crate::job::TestJob;
use crate::selection::TestId;
use crate::tally::Tally;

/// Whether the crate in `inner` belongs to a workspace in `outer`. One that it excludes is left alone too.
pub fn is_member(outer: &Path, inner: &Path) -> bool {
    let is_workspace =
        |dir: &Path| read(&dir.join("Cargo.toml")).lines().any(|line| line.trim_start().starts_with("[workspace"));
    is_workspace(outer) && !is_workspace(inner)
}

/// One call of cargo.
#[derive(Default)]
pub struct Call {
    packages: Vec<String>,
    /// Flags such as `--lib`. None means every target that has tests.
    pub targets: Vec<String>,
    /// Arguments for the test binaries.
    pub filters: Vec<String>,
}

impl Call {
    pub fn is_for_doctests(&self) -> bool {
        self.targets == ["--doc"]
    }

    /// `cargo SUBCOMMAND…` with everything but the arguments for the test binaries.
    pub fn command(&self, job: &TestJob<'_, '_>, subcommand: &[&str]) -> Result<Spawn> {
        let selection = job.selection;
        let packages = self.packages.iter().map(|package| format!("--package={package}"));
        // The project's config could otherwise hide or reshape the lines that we read.
        let spawn =
            job.command(&job.find("cargo")?)?.env("CARGO_TERM_QUIET", "false").env("CARGO_TERM_VERBOSE", "false");
        Ok(spawn
            .args(subcommand)
            .args(["--color=never"])
            .args(packages.chain(self.packages.is_empty().then(|| "--workspace".into())))
            .args(&self.targets)
            .args(selection.features.iter().map(|feature| format!("--features={feature}")))
            .args(selection.all_features.then_some("--all-features"))
            .args(selection.no_default_features.then_some("--no-default-features")))
    }
}

/// The calls that together run the job's selection.
pub fn calls(job: &TestJob<'_, '_>) -> Result<Vec<Call>> {
    let selection = job.selection;
    let packages: Vec<_> = selection.packages.iter().map(Word::to_string).collect();
    let filter: Vec<_> = selection.filter.iter().map(|filter| filter_argument(filter)).collect::<Result<_>>()?;
    let call = |targets: &[&str], filters| Call {
        packages: packages.clone(),
        targets: targets.iter().map(|&flag| flag.into()).collect(),
        filters,
    };
    let (by_path, by_name): (Vec<_>, Vec<_>) = selection.tests.iter().partition(|test| test.path.is_some());
    // A test binary with no harness of its own has no names to pick by.
    if selection.tests.is_empty() || by_name.iter().any(|test| test.name.is_none()) {
        return Ok(vec![call(&[], filter)]);
    }
    let (mut names, mut doctests) = (Vec::new(), Vec::new());
    for name in by_name.iter().filter_map(|test| test.name.as_deref()) {
        match name.split_once(" - ") {
            // rustdoc splits its arguments at spaces, so a doctest goes by its item, or by its file.
            Some((file, rest)) => {
                doctests.push(filter_argument(rest.split(' ').next().filter(|item| *item != "(line").unwrap_or(file))?)
            }
            None => names.push(filter_argument(name)?),
        }
    }
    let mut calls = Vec::new();
    calls.extend((!names.is_empty()).then(|| call(&["--tests"], [vec!["--exact".into()], names].concat())));
    calls.extend((!doctests.is_empty()).then(|| call(&["--doc"], doctests)));
    if !by_path.is_empty() {
        let workspace = Workspace::read(job)?;
        for test in by_path {
            let call = workspace.call_for(job.dir, test)?;
            calls.push(if filter.is_empty() { call } else { Call { filters: filter.clone(), ..call } });
        }
    }
    Ok(calls)
}

/// A name that a test binary will not take for a flag, even after rustdoc has split it.
fn filter_argument(name: &str) -> Result<String> {
    name.split_whitespace().try_for_each(|part| Word::try_from(part.to_owned()).map(drop))?;
    Ok(name.to_owned())
}

#[derive(Deserialize)]
struct Workspace {
    packages: Vec<Package>,
}

#[derive(Deserialize)]
struct Package {
    name: String,
    manifest_path: PathBuf,
    targets: Vec<Target>,
}

#[derive(Deserialize)]
struct Target {
    name: String,
    kind: Vec<String>,
    src_path: PathBuf,
}

impl Workspace {
    fn read(job: &TestJob<'_, '_>) -> Result<Self> {
        let run = job.command(&job.find("cargo")?)?.args(["metadata", "--no-deps", "--format-version=1"]).capture()?;
        ensure!(run.status.success(), "{}", String::from_utf8_lossy(&run.stderr).trim());
        serde_json::from_slice(&run.stdout).context("cannot read what cargo metadata printed")
    }

    /// The packages, targets and module that a path stands for.
    fn call_for(&self, dir: &Path, test: &TestId) -> Result<Call> {
        let path: PathBuf = dir.join(test.path.as_deref().unwrap_or(".")).components().collect();
        let exact = test.name.as_deref().map(filter_argument).transpose()?;
        let inside = self.packages.iter().filter(|package| package.manifest_path.starts_with(&path));
        let mut call = Call { packages: inside.map(|package| package.name.clone()).collect(), ..Call::default() };
        let mut module = String::new();
        if call.packages.is_empty() {
            let holds = |package: &&Package| package.manifest_path.parent().is_some_and(|dir| path.starts_with(dir));
            let package = self.packages.iter().filter(holds).max_by_key(|package| package.manifest_path.iter().count());
            let package = package.with_context(|| format!("{} is in no package of the workspace", path.display()))?;
            call.packages.push(package.name.clone());
            (call.targets, module) = package.targets_at(&path);
        }
        call.filters = match exact {
            Some(name) if module.is_empty() => vec!["--exact".into(), name],
            Some(name) => vec![name],
            None if module.is_empty() => Vec::new(),
            None => vec![filter_argument(&module)?],
        };
        Ok(call)
    }
}

impl Package {
    /// The flags for the targets that start at or below `path`. If there is none, the flags for
    /// those around it, and the module that it is.
    fn targets_at(&self, path: &Path) -> (Vec<String>, String) {
        let targets = || self.targets.iter().filter(|target| target.kind != ["custom-build"]);
        let below: Vec<_> = targets().filter(|target| target.src_path.starts_with(path)).map(Target::flag).collect();
        let folders = targets().filter_map(|target| target.src_path.parent()).filter(|folder| path.starts_with(folder));
        let Some(folder) = folders.max_by_key(|folder| folder.iter().count()).filter(|_| below.is_empty()) else {
            return (below, String::new());
        };
        let parts = path.strip_prefix(folder).unwrap_or(path).with_extension("");
        let module = parts.iter().filter(|part| *part != "mod").map(|part| format!("{}::", part.display())).collect();
        (targets().filter(|target| target.src_path.parent() == Some(folder)).map(Target::flag).collect(), module)
    }
}

impl Target {
    fn flag(&self) -> String {
        match self.kind.first().map(String::as_str) {
            Some(kind @ ("bin" | "test" | "example" | "bench")) => format!("--{kind}={}", self.name),
            _ => "--lib".into(),
        }
    }
}

/// Picks the errors out of a build's output, however many warnings surround them.
#[derive(Default)]
pub struct BuildErrors {
    open: Option<Ends>,
    seen: bool,
}

impl BuildErrors {
    pub fn line(&mut self, line: &str, tally: &mut Tally) {
        let is_summary = ["error: could not compile", "error: aborting due to", "error: command `"];
        let starts_other = ["warning", "Some errors have", "For more information", "   Compiling"];
        let starts_error = line.starts_with("error:") || line.starts_with("error[");
        if starts_error || starts_other.iter().any(|start| line.starts_with(start)) {
            self.finish(tally);
        }
        if starts_error && !(self.seen && is_summary.iter().any(|start| line.starts_with(start))) {
            (self.open, self.seen) = (Some(Ends::default()), true);
        }
        // A bare gutter says nothing.
        if let Some(text) = self.open.as_mut().filter(|_| line.trim() != "|") {
            text.push_line(line);
        }
    }

    pub fn finish(&mut self, tally: &mut Tally) {
        let Some(text) = self.open.take().map(|text| text.text()) else { return };
        let place = text.lines().find(|line| line.trim_start().starts_with("--> ")).unwrap_or_default();
        let mut parts = place.trim_start().trim_start_matches("--> ").rsplitn(3, ':').skip(1);
        let frame = parts.next().and_then(|line| line.parse().ok()).zip(parts.next());
        let rest: Vec<_> = text.lines().filter(|line| *line != place).collect();
        let mut failure = Failure::parse("build", &rest.join("\n"));
        failure.frames.splice(0..0, frame.map(|(line, file)| Frame { file: file.into(), line }));
        tally.error(failure);
    }
}

/// The failure in what a Rust test printed: its panics, or else its last lines.
pub fn failure(name: &str, output: &str) -> Failure {
    const LAST_LINES: usize = 15;
    let lines: Vec<_> = output.trim().lines().collect();
    let is_panic = |line: &&str| line.starts_with("thread '") && line.contains(" panicked at ");
    let is_verdict = |line: &&str| line.starts_with("Error: ") || line.starts_with("note: test did not panic");
    let start = lines.iter().position(is_panic).or_else(|| lines.iter().rposition(is_verdict));
    let (printed, said) = lines.split_at(start.unwrap_or(lines.len().saturating_sub(LAST_LINES)));
    let mut failure = Failure { output: printed.join("\n").trim().into(), ..Failure::parse(name, &said.join("\n")) };
    // `src/lib.rs - twice (line 4)`. rustdoc builds a file of its own, perhaps under that file's
    // name, so the lines in a doctest's frames are not the project's.
    if let Some((file, rest)) = name.split_once(" - ")
        && let Some(Ok(line)) = rest.split_once("(line ").map(|(_, line)| line.trim_end_matches(')').parse())
    {
        failure.frames.retain(|frame| frame.file != file && !frame.file.contains("doctest_bundle"));
        failure.frames.push(Frame { file: file.into(), line });
    }
    failure
}
