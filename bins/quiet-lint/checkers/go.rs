//! go build, go vet, gofmt and golangci-lint.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Result;
use curbs::job::Logged;
use curbs::process::Spawn;
use serde::Deserialize;

use super::{Definition, Fixer, Language, Reach, Role, Setup, in_batches, never};
use crate::finding::Finding;
use crate::job::{CheckJob, Reader};
use crate::text;

pub const BUILD: Definition = Definition {
    name: "go build",
    language: Language::Go,
    role: Role::Types,
    reach: Reach::WholeBuild,
    extensions: "go",
    configs: "go.mod go.sum go.work",
    calls: &["go build", "go vet"],
    detect: |folder| Setup::configured_if(folder.has("go.mod")),
    covers: never,
    run: build,
    fix: None,
};
pub const VET: Definition = Definition {
    name: "go vet",
    role: Role::Lint,
    reach: Reach::OwnFile,
    calls: &["go vet"],
    detect: |folder| if folder.has("go.mod") { Setup::Assumed } else { Setup::Absent },
    run: vet,
    ..BUILD
};
pub const GOFMT: Definition = Definition {
    name: "gofmt",
    role: Role::Format,
    calls: &["gofmt", "go fmt"],
    run: gofmt,
    fix: Some(Fixer::OfFiles(|job| Ok(job.command(&job.job.find("gofmt")?)?.args(["-w"])))),
    ..VET
};
pub const GOLANGCI_LINT: Definition = Definition {
    name: "golangci-lint",
    configs: ".golangci. go.mod",
    calls: &["golangci-lint"],
    detect: |folder| {
        let config_above = folder.files.under(Path::new("")).any(|path| {
            let is_config = path.file_stem().is_some_and(|stem| stem == ".golangci");
            is_config && path.parent().is_some_and(|dir| folder.dir.starts_with(dir))
        });
        let is_automated = folder.is_automated("golangci-lint") || folder.is_automated("golangci-lint-action");
        Setup::configured_if(folder.has("go.mod") && (config_above || is_automated))
    },
    run: golangci_lint,
    fix: Some(Fixer::OfFolder(|job| Ok(golangci_run(job)?.args(["--fix"])))),
    ..VET
};

fn go(job: &CheckJob<'_, '_>, arguments: &[&str]) -> Result<Spawn> {
    Ok(job.command(&job.job.find("go")?)?.args(arguments).args(tags(job, "-tags")).args(["./..."]))
}

fn tags(job: &CheckJob<'_, '_>, flag: &str) -> Option<String> {
    (!job.options.tags.is_empty()).then(|| format!("{flag}={}", job.options.tags.join(",")))
}

fn build(job: &mut CheckJob<'_, '_>) -> Result<()> {
    // Its JSON form only wraps these lines.
    let finish = job.run_for_text(go(job, &["build", "-o", "/dev/null"])?)?;
    job.conclude(&finish, &[1], true);
    if finish.tail.contains("matched no packages") || finish.tail.contains("no packages to build") {
        job.outcome.skipped = Some("the module has no package".into());
    }
    Ok(())
}

fn vet(job: &mut CheckJob<'_, '_>) -> Result<()> {
    let mut reader = VetReader { text: text::Reader::new(job.files(), job.job.dir), block: None, is_damaged: false };
    let finish = job.run(go(job, &["vet", "-json"])?, &mut reader)?;
    job.conclude(&finish, &[1], reader.block.is_none() && !reader.is_damaged);
    if finish.tail.contains("no packages to vet") {
        job.outcome.skipped = Some("the module has no package".into());
    }
    Ok(())
}

/// Reads a JSON object for each package, and text for what does not compile.
struct VetReader<'a> {
    text: text::Reader<'a>,
    /// The lines so far of an object.
    block: Option<String>,
    is_damaged: bool,
}

#[derive(Deserialize)]
struct VetFinding {
    posn: String,
    message: String,
}

impl Reader for VetReader<'_> {
    fn line(&mut self, line: &str, found: &mut Vec<Finding>) -> Logged {
        if self.block.is_none() && line != "{" {
            return self.text.line(line, found);
        }
        *self.block.get_or_insert_default() += line;
        let Some(block) = self.block.take_if(|_| line == "}") else { return Logged::Nothing };
        // An analyser that fails gives an object in place of its list.
        let Ok(packages) = serde_json::from_str::<BTreeMap<String, BTreeMap<String, Vec<VetFinding>>>>(&block) else {
            self.is_damaged = true;
            return Logged::Instead(block);
        };
        let mut logged = String::new();
        for (analyser, list) in packages.values().flatten() {
            for VetFinding { posn, message } in list {
                let mut parts = posn.rsplitn(3, ':').skip(1);
                let line = parts.next().and_then(|line| line.parse().ok());
                found.push(Finding::new(parts.next().unwrap_or_default(), line, analyser, message));
                logged += &format!("{posn}: {message}\n");
            }
        }
        Logged::Instead(logged)
    }

    fn end(&mut self, found: &mut Vec<Finding>) {
        self.text.end(found);
    }
}

fn gofmt(job: &mut CheckJob<'_, '_>) -> Result<()> {
    let mut files = job.own_files(&GOFMT);
    // Go's own tools pass over these folders, and another module has a check of its own.
    files.retain(|file| {
        let mut folders = file.ancestors().skip(1).filter_map(|folder| Some((folder, folder.file_name()?.to_str()?)));
        !folders.any(|(folder, name)| {
            name == "testdata" || name.starts_with(['.', '_']) || job.job.dir.join(folder).join("go.mod").exists()
        })
    });
    in_batches(job, &files, |job, batch| {
        let finish = job.run_for_text(job.command(&job.job.find("gofmt")?)?.args(["-d"]).args(batch))?;
        job.conclude(&finish, &[1, 2], true);
        Ok(())
    })
}

fn golangci_run(job: &CheckJob<'_, '_>) -> Result<Spawn> {
    let program = job.job.find_above("bin/golangci-lint").map_or_else(|| job.job.find("golangci-lint"), Ok)?;
    Ok(job.command(&program)?.args(["run", "--allow-parallel-runners"]).args(tags(job, "--build-tags")))
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct GolangciReport {
    issues: Option<Vec<Issue>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Issue {
    from_linter: String,
    text: String,
    pos: Position,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Position {
    filename: String,
    line: u32,
}

fn golangci_lint(job: &mut CheckJob<'_, '_>) -> Result<()> {
    // By default it leaves out repeats, and its config can make it edit files.
    let flags = ["--fix=false", "--max-issues-per-linter=0", "--max-same-issues=0", "--issues-exit-code=1"];
    let to_file = format!("--output.json.path={}", job.report_path());
    let mut finish = job.run_for_log(golangci_run(job)?.args(flags).args([to_file]))?;
    if finish.tail.contains("unknown flag: --output.json.path") {
        let as_in_version_1 = format!("--out-format=json:{}", job.report_path());
        finish = job.run_for_log(golangci_run(job)?.args(flags).args([as_in_version_1]))?;
    }
    let report: Option<GolangciReport> = job.read_report()?;
    let is_whole = report.is_some();
    for Issue { from_linter, text, pos } in report.and_then(|report| report.issues).unwrap_or_default() {
        // For a package that does not compile, the text is the compiler's output.
        let mut findings = text::Reader::new(job.files(), job.job.dir).read_all(&text);
        if from_linter != "typecheck" || findings.is_empty() {
            findings = vec![Finding::new(&pos.filename, Some(pos.line), &from_linter, &text)];
        }
        job.add(findings);
    }
    job.conclude(&finish, &[1], is_whole);
    Ok(())
}
