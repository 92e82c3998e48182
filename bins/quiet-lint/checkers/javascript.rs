//! tsc, eslint, biome and prettier.

use anyhow::Result;
use curbs::Error;
use curbs::job::path_with_packages;
use curbs::process::{self, Spawn};
use curbs::tasks::{package, read};
use serde::Deserialize;

use super::{Definition, Fixer, Folder, Language, Reach, Role, Setup, always};
use crate::finding::Finding;
use crate::job::CheckJob;

pub const TSC: Definition = Definition {
    name: "tsc",
    language: Language::JavaScript,
    role: Role::Types,
    reach: Reach::Importers,
    extensions: "ts tsx mts cts js jsx mjs cjs vue",
    configs: "tsconfig package.json",
    calls: &["tsc", "vue-tsc", "tsgo", "svelte-check"],
    detect: |folder| Setup::configured_if(folder.has("tsconfig.json") && !is_only_a_base(folder)),
    covers: |outer, inner| {
        let below = inner.strip_prefix(outer).unwrap_or(inner).to_string_lossy();
        read(&outer.join("tsconfig.json")).split_once("\"references\"").is_some_and(|(_, list)| list.contains(&*below))
    },
    run: tsc,
    fix: None,
};
pub const ESLINT: Definition = Definition {
    name: "eslint",
    role: Role::Lint,
    reach: Reach::OwnFile,
    extensions: "ts tsx mts cts js jsx mjs cjs vue svelte astro",
    configs: "eslint.config. .eslintrc",
    calls: &["eslint", "next lint"],
    detect: |folder| Setup::configured_if(folder.has(ESLINT.configs) || has_key(folder, "eslintConfig")),
    // A flat config below is read by an eslint above only from version 10.
    covers: |_, inner| !curbs::tasks::search::file_names(inner).iter().any(|name| name.starts_with("eslint.config.")),
    run: eslint,
    fix: Some(Fixer::OfFiles(|job| Ok(installed(job, "eslint")?.args(["--fix"])))),
    ..TSC
};
pub const BIOME: Definition = Definition {
    name: "biome",
    extensions: "ts tsx mts cts js jsx mjs cjs vue svelte astro json jsonc css graphql",
    configs: "biome.json .biome.json",
    calls: &["biome"],
    detect: |folder| Setup::configured_if(folder.has(BIOME.configs)),
    covers: always,
    run: biome,
    fix: Some(Fixer::OfFiles(|job| Ok(installed(job, "biome")?.args(["check", "--write"])))),
    ..ESLINT
};
pub const PRETTIER: Definition = Definition {
    name: "prettier",
    role: Role::Format,
    extensions: "ts tsx mts cts js jsx mjs cjs vue svelte astro json jsonc css scss less html graphql md mdx yml yaml",
    configs: ".prettierrc prettier.config.",
    calls: &["prettier"],
    detect: |folder| Setup::configured_if(folder.has(PRETTIER.configs) || has_key(folder, "prettier")),
    covers: always,
    run: prettier,
    fix: Some(Fixer::OfFiles(|job| Ok(installed(job, "prettier")?.args(["--write", "--ignore-unknown"])))),
    ..ESLINT
};

fn has_key(folder: &Folder<'_>, key: &str) -> bool {
    folder.has("package.json") && !package::manifest(&folder.files.root.join(folder.dir))[key].is_null()
}

/// Whether a tsconfig.json names no files, and is only there for those below it to extend.
fn is_only_a_base(folder: &Folder<'_>) -> bool {
    let names_files =
        ["\"include\"", "\"files\"", "\"references\""].iter().any(|key| folder.file_holds("tsconfig.json", key));
    let extends_it = |path: &std::path::Path| {
        path.ends_with("tsconfig.json") && read(&folder.files.root.join(path)).contains("../tsconfig")
    };
    let has_packages = folder.has("pnpm-workspace.yaml") || has_key(folder, "workspaces");
    !names_files && has_packages && folder.files.under(folder.dir).any(extends_it)
}

/// The project's own copy of a program, or else the one on `PATH`. Nothing is downloaded.
fn installed(job: &CheckJob<'_, '_>, name: &str) -> Result<Spawn> {
    let own = job.job.find_above(&format!("node_modules/.bin/{name}"));
    if own.is_none() && job.job.find_above(".pnp.cjs").is_some() {
        return Ok(job.command(&job.job.find("yarn")?)?.args(["run", "--binaries-only", name]));
    }
    let missing =
        || Error::no_answer(format!("{name} is not in node_modules or on PATH; install the project's packages"));
    let program = own.or_else(|| process::find(name)).ok_or_else(missing)?;
    Ok(job.command(&program)?.env("PATH", path_with_packages(job.job.dir)?))
}

fn tsc(job: &mut CheckJob<'_, '_>) -> Result<()> {
    // tsc itself cannot read Vue's files.
    let program =
        if package::manifest(job.job.dir)["devDependencies"]["vue-tsc"].is_null() { "tsc" } else { "vue-tsc" };
    let has_references = read(&job.job.dir.join("tsconfig.json")).contains("\"references\"");
    let tsc = |job: &CheckJob<'_, '_>| {
        Ok::<_, anyhow::Error>(
            installed(job, program)?.args(has_references.then_some("--build")).args(["--pretty", "false"]),
        )
    };
    let mut finish = job.run_for_text(tsc(job)?.args(["--noEmit"]))?;
    // A project that another refers to must write its declarations, and before 5.6 every build must.
    if has_references && ["TS6310", "TS5094"].iter().any(|code| finish.tail.contains(code)) {
        job.start_again();
        finish = job.run_for_text(tsc(job)?)?;
    }
    // An error with no file is about the call or the config, such as there being nothing to check.
    let has_checked = job.outcome.findings.iter().all(|finding| !finding.file.is_empty());
    job.conclude(&finish, &[1, 2], has_checked);
    Ok(())
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct LintedFile {
    file_path: String,
    messages: Vec<Message>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Message {
    rule_id: Option<String>,
    severity: u8,
    message: String,
    line: Option<u32>,
}

fn eslint(job: &mut CheckJob<'_, '_>) -> Result<()> {
    let flags = ["--format=json".into(), format!("--output-file={}", job.report_path())];
    let finish = job.run_for_log(installed(job, "eslint")?.args(flags).args(job.targets(&ESLINT)))?;
    let report: Option<Vec<LintedFile>> = job.read_report()?;
    // It warns, with no line, about each named file that its config leaves out.
    let is_ignored = |file: &&LintedFile| file.messages.iter().any(|it| it.line.is_none() && it.severity == 1);
    let linted: Vec<_> = report.iter().flatten().filter(|file| !is_ignored(file)).collect();
    for file in &linted {
        job.add(file.messages.iter().map(|found| {
            let rule = found.rule_id.as_deref().unwrap_or_default();
            let severity = if found.severity == 1 { "warning" } else { "error" };
            Finding::new(&file.file_path, found.line, rule, &found.message).with_severity(severity)
        }));
    }
    job.conclude(&finish, &[1], report.is_some());
    if report.is_some() && linted.is_empty() {
        job.outcome.skipped = Some("its config leaves these files out".into());
    }
    Ok(())
}

fn biome(job: &mut CheckJob<'_, '_>) -> Result<()> {
    // Its JSON reporter is marked as unstable, and has changed between releases.
    let flags = ["check", "--reporter=github", "--max-diagnostics=none", "--colors=off"];
    let spawn = installed(job, "biome")?.args(flags).args(job.is_narrowed.then_some("--no-errors-on-unmatched"));
    let finish = job.run_for_text(spawn.args(job.targets(&BIOME)))?;
    job.conclude(&finish, &[1], !finish.tail.contains("configuration resulted in errors"));
    Ok(())
}

fn prettier(job: &mut CheckJob<'_, '_>) -> Result<()> {
    let spawn = installed(job, "prettier")?.args(["--check", "--ignore-unknown"]).args(job.targets(&PRETTIER));
    let finish = job.run_for_text(spawn)?;
    // It exits with 2 for a file that it cannot parse, as it does when it breaks.
    let has_parse_error = job.outcome.findings.iter().any(|finding| finding.rule == "syntax");
    job.conclude(&finish, if has_parse_error { &[1, 2] } else { &[1] }, true);
    Ok(())
}
