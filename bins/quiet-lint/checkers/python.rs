//! ruff, its formatter, mypy and pyright.

use std::path::Path;

use anyhow::Result;
use curbs::Error;
use curbs::job::{Logged, path_with};
use curbs::process::{self, Spawn};
use curbs::tasks::read;
use serde::Deserialize;

use super::{Definition, Fixer, Folder, Language, Reach, Role, Setup, always, never};
use crate::finding::Finding;
use crate::job::{CheckJob, Reader};
use crate::text;

pub const RUFF: Definition = Definition {
    name: "ruff",
    language: Language::Python,
    role: Role::Lint,
    reach: Reach::OwnFile,
    extensions: "py pyi ipynb",
    configs: "pyproject.toml ruff.toml .ruff.toml",
    calls: &["ruff check", "ruff ."],
    detect: |folder| Setup::configured_if(has_ruff(folder)),
    covers: always,
    run: ruff,
    fix: Some(Fixer::OfFiles(|job| Ok(installed(job, "ruff")?.args(["check", "--fix", "--force-exclude"])))),
};
pub const RUFF_FORMAT: Definition = Definition {
    name: "ruff format",
    role: Role::Format,
    calls: &["ruff format"],
    detect: |folder| {
        let has_table = folder.file_holds("pyproject.toml", "[tool.ruff.format]")
            || ["ruff.toml", ".ruff.toml"].iter().any(|name| folder.file_holds(name, "[format]"));
        let is_automated = folder.is_automated("ruff format") || folder.is_automated("ruff-format");
        Setup::configured_if(has_table || (is_automated && has_ruff(folder)))
    },
    run: ruff_format,
    fix: Some(Fixer::OfFiles(|job| Ok(installed(job, "ruff")?.args(["format", "--force-exclude"])))),
    ..RUFF
};
pub const MYPY: Definition = Definition {
    name: "mypy",
    role: Role::Types,
    reach: Reach::Importers,
    extensions: "py pyi",
    configs: "mypy.ini .mypy.ini pyproject.toml setup.cfg",
    calls: &["mypy", "dmypy"],
    detect: |folder| {
        let has_table = folder.file_holds("pyproject.toml", "[tool.mypy") || folder.file_holds("setup.cfg", "[mypy");
        Setup::configured_if(has_table || folder.has("mypy.ini .mypy.ini"))
    },
    covers: never,
    run: mypy,
    fix: None,
    ..RUFF
};
pub const PYRIGHT: Definition = Definition {
    name: "pyright",
    configs: "pyrightconfig.json pyproject.toml",
    calls: &["pyright", "basedpyright"],
    detect: |folder| {
        Setup::configured_if(folder.has("pyrightconfig.json") || folder.file_holds("pyproject.toml", "[tool.pyright"))
    },
    run: pyright,
    ..MYPY
};

fn has_ruff(folder: &Folder<'_>) -> bool {
    let is_automated = ["ruff", "ruff-check", "ruff-action"].iter().any(|name| folder.is_automated(name));
    let has_python = || folder.files.under(folder.dir).any(|path| RUFF.reads(folder.files, path));
    folder.has("ruff.toml .ruff.toml")
        || folder.file_holds("pyproject.toml", "[tool.ruff")
        || (folder.is_root() && is_automated && has_python())
}

/// A program from the project's virtualenv, from uv or Poetry if there is none, or else from `PATH`.
fn installed(job: &CheckJob<'_, '_>, name: &str) -> Result<Spawn> {
    let python = [".venv", "venv", "env"].iter().find_map(|venv| job.job.find_above(&format!("{venv}/bin/python")));
    let bin = python.as_deref().and_then(Path::parent);
    for (lock, manager) in [("uv.lock", "uv"), ("poetry.lock", "poetry")].into_iter().filter(|_| bin.is_none()) {
        if let Some(manager) = job.job.find_above(lock).and_then(|_| process::find(manager)) {
            return Ok(job.command(&manager)?.args(["run", name]));
        }
    }
    let own = bin.map(|bin| bin.join(name)).filter(|program| program.exists());
    let program =
        own.or_else(|| job.job.find_above(&format!("node_modules/.bin/{name}"))).or_else(|| process::find(name));
    let missing = || Error::no_answer(format!("{name} is not in the project's virtualenv or on PATH"));
    let spawn = job.command(&program.ok_or_else(missing)?)?;
    // A type checker finds the project's packages through the environment that is active.
    let Some(bin) = bin else { return Ok(spawn) };
    Ok(spawn.env("PATH", path_with([bin.to_owned()])?).env("VIRTUAL_ENV", bin.parent().unwrap_or(bin)))
}

#[derive(Deserialize)]
struct RuffFinding {
    filename: String,
    location: Option<Row>,
    code: Option<String>,
    message: String,
    #[serde(default)]
    severity: String,
}

#[derive(Deserialize)]
struct Row {
    row: u32,
}

fn ruff(job: &mut CheckJob<'_, '_>) -> Result<()> {
    // Its config can make it edit files.
    let flags = ["check", "--no-fix", "--no-fix-only", "--force-exclude", "--output-format=json", "--output-file"];
    let finish =
        job.run_for_log(installed(job, "ruff")?.args(flags).args([job.report_path()]).args(job.targets(&RUFF)))?;
    let report: Option<Vec<RuffFinding>> = job.read_report()?;
    job.add(report.iter().flatten().map(|found| {
        let (line, rule) = (found.location.as_ref().map(|at| at.row), found.code.as_deref().unwrap_or("syntax"));
        Finding::new(&found.filename, line, rule, &found.message).with_severity(&found.severity)
    }));
    job.conclude(&finish, &[1], report.is_some());
    skip_if_nothing_was_read(job, &finish.tail);
    Ok(())
}

fn ruff_format(job: &mut CheckJob<'_, '_>) -> Result<()> {
    let spawn = installed(job, "ruff")?.args(["format", "--check", "--force-exclude"]).args(job.targets(&RUFF));
    let finish = job.run_for_text(spawn.env("RUFF_OUTPUT_FORMAT", "concise"))?;
    // It exits with 2 for a file that it cannot parse, as it does when it breaks.
    let has_parse_error = job.outcome.findings.iter().any(|finding| finding.rule.contains("syntax"));
    job.conclude(&finish, if has_parse_error { &[1, 2] } else { &[1] }, true);
    skip_if_nothing_was_read(job, &finish.tail);
    Ok(())
}

fn skip_if_nothing_was_read(job: &mut CheckJob<'_, '_>, printed: &str) {
    if printed.contains("No Python files found") {
        job.outcome.skipped = Some("its config leaves it no file to read".into());
    }
}

fn mypy(job: &mut CheckJob<'_, '_>) -> Result<()> {
    let targets = mypy_targets(job);
    let mut reader = MypyReader(text::Reader::new(job.files(), job.job.dir));
    let mut finish = job.run(installed(job, "mypy")?.args(["--output=json"]).args(&targets), &mut reader)?;
    // Its JSON form came with version 1.11.
    if finish.tail.contains("unrecognized arguments: --output") {
        finish =
            job.run(installed(job, "mypy")?.args(["--no-pretty", "--show-error-codes"]).args(&targets), &mut reader)?;
    }
    // It exits with 2 for a file that it cannot parse, as it does when it breaks.
    let has_parse_error = job.outcome.findings.iter().any(Finding::is_syntax_error);
    job.conclude(
        &finish,
        if has_parse_error { &[1, 2] } else { &[1] },
        !finish.tail.contains("Traceback (most recent"),
    );
    Ok(())
}

/// mypy has no default, so where its config names no files, they are the usual ones.
fn mypy_targets(job: &mut CheckJob<'_, '_>) -> Vec<String> {
    let names_files = MYPY.configs.split(' ').any(|name| {
        let config = format!("\n{}", read(&job.job.dir.join(name)));
        let mut tables =
            config.split("\n[").filter(|table| table.starts_with("mypy]") || table.starts_with("tool.mypy]"));
        let is_target =
            |line: &str| matches!(line.split('=').next().map(str::trim), Some("files" | "packages" | "modules"));
        tables.any(|table| table.lines().any(is_target))
    });
    let in_src = job.folder().join("src");
    let is_outside_src = |path: &Path| MYPY.reads(job.files(), path) && !path.starts_with(&in_src);
    let asks_for_more = job.plan.selection.named_files().any(is_outside_src);
    let named = job.as_arguments(job.plan.selection.named_files().filter(|path| MYPY.reads(job.files(), path)));
    if names_files && !named.is_empty() && job.plan.selection.files.as_ref().is_some_and(|all| all.len() == named.len())
    {
        named.iter().map(|path| path.display().to_string()).collect()
    } else if names_files {
        Vec::new()
    } else if !asks_for_more && job.files().under(&in_src).any(|path| MYPY.reads(job.files(), path)) {
        job.rename("mypy src");
        vec!["src".into()]
    } else {
        vec![".".into(), "--exclude=^(build|dist|venv|env)/".into()]
    }
}

/// Reads JSON lines, and text for what mypy cannot say in those.
struct MypyReader<'a>(text::Reader<'a>);

#[derive(Deserialize)]
struct MypyFinding {
    file: String,
    line: i64,
    message: String,
    hint: Option<String>,
    code: Option<String>,
    severity: String,
}

impl Reader for MypyReader<'_> {
    fn line(&mut self, line: &str, found: &mut Vec<Finding>) -> Logged {
        let Ok(it) = serde_json::from_str::<MypyFinding>(line) else { return self.0.line(line, found) };
        let text = format!("{}\n{}", it.message, it.hint.unwrap_or_default());
        let finding = Finding::new(&it.file, it.line.try_into().ok(), &it.code.unwrap_or_default(), &text);
        let finding = finding.with_severity(&it.severity);
        let logged = Logged::Instead(finding.text());
        found.push(finding);
        logged
    }

    fn end(&mut self, found: &mut Vec<Finding>) {
        self.0.end(found);
    }
}

/// Gathers the one JSON object that pyright prints over many lines.
#[derive(Default)]
struct PyrightOutput(String);

impl Reader for PyrightOutput {
    fn line(&mut self, line: &str, _: &mut Vec<Finding>) -> Logged {
        if line != "{" && (self.0.is_empty() || self.0.ends_with("\n}")) {
            return Logged::AsItIs;
        }
        self.0.extend(["\n", line]);
        Logged::Nothing
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct PyrightReport {
    general_diagnostics: Vec<PyrightFinding>,
    summary: serde_json::Value,
}

#[derive(Deserialize)]
struct PyrightFinding {
    file: String,
    severity: String,
    message: String,
    #[serde(default)]
    range: serde_json::Value,
    #[serde(default)]
    rule: String,
}

fn pyright(job: &mut CheckJob<'_, '_>) -> Result<()> {
    let mut output = PyrightOutput::default();
    let finish = job.run(installed(job, "pyright")?.args(["--outputjson"]), &mut output)?;
    let report = serde_json::from_str::<PyrightReport>(&output.0).ok();
    job.add(report.iter().flat_map(|report| &report.general_diagnostics).map(|found| {
        // It counts lines from 0.
        let line = found.range["start"]["line"].as_u64().and_then(|line| (line + 1).try_into().ok());
        Finding::new(&found.file, line, &found.rule, &found.message).with_severity(&found.severity)
    }));
    job.conclude(&finish, &[1], report.is_some_and(|report| report.summary["filesAnalyzed"] != 0));
    Ok(())
}
