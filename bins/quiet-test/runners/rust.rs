//! What cargo and nextest share: choosing packages and targets, and reading the compiler's errors.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use curbs::failures::{Ends, Failure, Frame};
use curbs::policy::tests::Word;
use curbs::process::Spawn;
use serde::Deserialize;

use crate::job::TestJob;
use crate::selection::TestId;
use crate::tally::Tally;

/// One call of cargo.
#[derive(Default)]
pub struct CargoCall {
    packages: Vec<String>,
    /// Flags such as `--lib`. None means every target that has tests.
    pub targets: Vec<String>,
    /// Arguments for the test binaries.
    pub filters: Vec<String>,
    /// Its place among the calls of one job.
    number: usize,
}

impl CargoCall {
    pub fn is_for_doctests(&self) -> bool {
        self.targets.iter().any(|flag| flag == "--doc")
    }

    /// `cargo SUBCOMMAND…` with everything but the arguments for the test binaries.
    pub fn command(&self, job: &TestJob<'_, '_>, subcommand: &[&str]) -> Result<Spawn> {
        let selection = job.selection;
        let packages = self.packages.iter().map(|package| format!("--package={package}"));
        // The project's config could otherwise hide or reshape the lines that we read.
        let spawn =
            job.command(&job.find("cargo")?)?.env("CARGO_TERM_QUIET", "false").env("CARGO_TERM_VERBOSE", "false");
        let mut spawn = spawn.args(&job.call.launcher);
        // cargo-llvm-cov runs the same subcommand, but on a stable toolchain it cannot measure doctests.
        match job.coverage_dir().filter(|_| !self.is_for_doctests()) {
            Some(dir) => {
                job.find("cargo-llvm-cov").context("--coverage needs cargo-llvm-cov")?;
                let report = format!("--output-path={dir}/{}.info", self.number);
                spawn = spawn.args(["llvm-cov", subcommand[0], "--lcov", &report]);
                spawn = spawn.args(subcommand[1..].iter().filter(|word| **word != "run"));
            }
            None => spawn = spawn.args(subcommand),
        }
        if selection.update_snapshots {
            spawn = spawn.env("INSTA_UPDATE", "always").env("UPDATE_EXPECT", "1").env("SNAPSHOTS", "overwrite");
        }
        let names_packages =
            !self.packages.is_empty() || self.targets.iter().any(|flag| flag.starts_with("--package="));
        let switches = [
            (selection.build.all_features, "--all-features"),
            (selection.build.no_default_features, "--no-default-features"),
            (selection.build.release, "--release"),
        ];
        let is_new = |(is_on, flag): &(bool, &str)| *is_on && job.call.arguments.iter().all(|word| word != flag);
        Ok(spawn
            .args(["--color=never"])
            .args(packages.chain((!names_packages).then(|| "--workspace".into())))
            .args(&self.targets)
            .args(&job.call.arguments)
            .args(selection.build.features.iter().map(|feature| format!("--features={feature}")))
            .args(switches.into_iter().filter(is_new).map(|(_, flag)| flag)))
    }

    /// The call for the doctests that this one stands for, if it does and another program must run them.
    pub fn doctests(&self) -> Option<Self> {
        let is_included = self.is_for_doctests() || self.targets.iter().all(|flag| flag.starts_with("--package="));
        let mut targets: Vec<_> = self.targets.iter().filter(|flag| *flag != "--doc").cloned().collect();
        targets.push("--doc".into());
        is_included.then(|| Self {
            packages: self.packages.clone(),
            targets,
            filters: self.filters.clone(),
            number: self.number,
        })
    }
}

/// The calls that together run the job's selection.
pub fn calls(job: &TestJob<'_, '_>) -> Result<Vec<CargoCall>> {
    let selection = job.selection;
    let packages: Vec<_> = selection.packages.iter().map(Word::to_string).collect();
    let filter: Vec<_> = selection.filters.iter().map(|filter| filter_argument(filter)).collect::<Result<_>>()?;
    let call = |targets: &[&str], filters| CargoCall {
        packages: packages.clone(),
        targets: targets.iter().map(|&flag| flag.into()).collect(),
        filters,
        number: 0,
    };
    let (by_path, by_name): (Vec<_>, Vec<_>) = selection.tests.iter().partition(|test| test.path.is_some());
    // A test binary with no harness of its own has no names to pick by.
    if selection.tests.is_empty() || by_name.iter().any(|test| test.name.is_none()) || selection.has_too_many_names() {
        let targets = if selection.says_where() { &selection.targets } else { &job.call.limits };
        let filters = if selection.picks() { filter } else { job.call.operands.clone() };
        return Ok(vec![CargoCall { targets: targets.clone(), ..call(&[], filters) }]);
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
            calls.push(if filter.is_empty() { call } else { CargoCall { filters: filter.clone(), ..call } });
        }
    }
    for (number, call) in calls.iter_mut().enumerate() {
        call.number = number;
        if !selection.targets.is_empty() {
            call.targets.clone_from(&selection.targets);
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
    fn call_for(&self, dir: &Path, test: &TestId) -> Result<CargoCall> {
        let path: PathBuf = dir.join(test.path.as_deref().unwrap_or(".")).components().collect();
        let exact = test.name.as_deref().map(filter_argument).transpose()?;
        let inside = self.packages.iter().filter(|package| package.manifest_path.starts_with(&path));
        let mut call =
            CargoCall { packages: inside.map(|package| package.name.clone()).collect(), ..CargoCall::default() };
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
