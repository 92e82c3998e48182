//! cargo check, clippy and cargo fmt.

use std::collections::HashSet;
use std::sync::LazyLock;

use anyhow::Result;
use curbs::job::{Finish, Logged};
use curbs::process::Spawn;
use curbs::tasks::search::is_cargo_member;
use regex::Regex;
use serde::Deserialize;

use super::{Definition, Fixer, Folder, Language, Reach, Role, Setup, calls};
use crate::finding::{Finding, Severity};
use crate::job::{CheckJob, Reader};

pub const CHECK: Definition = Definition {
    name: "cargo check",
    language: Language::Rust,
    role: Role::Types,
    reach: Reach::WholeBuild,
    extensions: "rs",
    configs: "Cargo.toml Cargo.lock rust-toolchain clippy.toml .clippy.toml",
    calls: &["cargo check", "cargo build", "cargo clippy"],
    detect: |folder| Setup::configured_if(folder.has("Cargo.toml")),
    covers: is_cargo_member,
    run: |job| compile(job, "check"),
    fix: None,
};
pub const CLIPPY: Definition = Definition {
    name: "clippy",
    role: Role::Lint,
    calls: &["cargo clippy"],
    detect: |folder| {
        let in_source = ["src/lib.rs", "src/main.rs"].iter().any(|name| folder.file_holds(name, "clippy::"));
        let has_config = folder.has("clippy.toml .clippy.toml") || folder.file_holds("Cargo.toml", "lints.clippy");
        toolchain_part(folder, has_config || in_source || folder.is_automated("cargo clippy"))
    },
    run: clippy,
    fix: Some(Fixer::OfFolder(|job| {
        let flags =
            ["clippy", "--fix", "--allow-dirty", "--allow-staged", "--allow-no-vcs", "--workspace", "--all-targets"];
        Ok(cargo(job)?.args(flags).args(job.options.cargo_flags()))
    })),
    ..CHECK
};
pub const FMT: Definition = Definition {
    name: "cargo fmt",
    role: Role::Format,
    reach: Reach::OwnFile,
    configs: "rustfmt.toml .rustfmt.toml",
    calls: &["cargo fmt", "rustfmt"],
    detect: |folder| toolchain_part(folder, folder.has(FMT.configs) || folder.is_automated("cargo fmt")),
    run: format,
    fix: Some(Fixer::OfFolder(|job| Ok(cargo(job)?.args(["fmt", "--all"])))),
    ..CHECK
};

fn toolchain_part(folder: &Folder<'_>, is_configured: bool) -> Setup {
    match (folder.has("Cargo.toml"), is_configured) {
        (false, _) => Setup::Absent,
        (true, false) => Setup::Assumed,
        (true, true) => Setup::Configured,
    }
}

fn cargo(job: &CheckJob<'_, '_>) -> Result<Spawn> {
    Ok(job.command(&job.job.find("cargo")?)?.env("CARGO_TERM_COLOR", "never"))
}

fn is_installed(job: &CheckJob<'_, '_>, subcommand: &str) -> Result<bool> {
    Ok(cargo(job)?.args([subcommand, "--version"]).capture()?.status.success())
}

fn clippy(job: &mut CheckJob<'_, '_>) -> Result<()> {
    if job.is_assumed && !is_installed(job, "clippy")? {
        job.rename(CHECK.name);
        return compile(job, "check");
    }
    compile(job, "clippy")?;
    // A warning that would fail the project's CI must not pass here.
    let denies_warnings = |words: &Vec<String>| {
        let line = words.concat();
        (calls(words, "clippy") || line.contains("RUSTFLAGS"))
            && (line.contains("-Dwarnings") || line.contains("denywarnings"))
    };
    job.outcome.has_failed |= job.outcome.counts.warnings > 0 && job.plan.automation.iter().any(denies_warnings);
    Ok(())
}

fn compile(job: &mut CheckJob<'_, '_>, subcommand: &str) -> Result<()> {
    let (mut finish, mut messages) = compile_targets(job, subcommand, &["--all-targets"])?;
    // Benchmarks often need a nightly compiler, which the project does not otherwise ask for.
    if job.outcome.findings.iter().any(|finding| finding.rule == "E0554" && finding.file.contains("bench")) {
        job.start_again();
        (finish, messages) = compile_targets(job, subcommand, &["--bins", "--tests", "--examples"])?;
    }
    // A build can also fail in a build script or a download, and then warnings do not explain it.
    let found_codes: &[i32] = if job.outcome.counts.errors > 0 && !messages.has_crashed { &[101] } else { &[] };
    job.conclude(&finish, found_codes, messages.has_ended);
    Ok(())
}

fn compile_targets(job: &mut CheckJob<'_, '_>, subcommand: &str, targets: &[&str]) -> Result<(Finish, Messages)> {
    let flags = [subcommand, "--workspace", "--keep-going", "--message-format=json"];
    let (spawn, mut messages) = (cargo(job)?.args(flags).args(targets), Messages::default());
    let levels = if subcommand == "clippy" { lint_levels_in_ci(job) } else { Vec::new() };
    let spawn = spawn.args(job.options.cargo_flags()).args((!levels.is_empty()).then_some("--")).args(levels);
    Ok((job.run(spawn, &mut messages)?, messages))
}

/// The flags such as `-Dclippy::pedantic` that the project's CI gives to clippy. Denying all warnings
/// would stop the build at the first crate, so that one is left out.
fn lint_levels_in_ci(job: &CheckJob<'_, '_>) -> Vec<String> {
    static LEVEL: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r" (-[DWA]) ?([a-z][\w:-]*)").expect("the pattern is valid"));
    let call = job.plan.automation.iter().find(|words| calls(words, "cargo clippy")).map(|words| words.join(" "));
    let flags = call.as_deref().and_then(|call| call.find(" -- ").map(|at| &call[at..])).unwrap_or_default();
    let levels = LEVEL.captures_iter(flags).filter(|level| &level[2] != "warnings");
    levels.map(|level| format!("{}{}", &level[1], &level[2])).collect()
}

fn format(job: &mut CheckJob<'_, '_>) -> Result<()> {
    if job.is_assumed && !is_installed(job, "fmt")? {
        job.outcome.skipped = Some("it is not installed".into());
        return Ok(());
    }
    // Its JSON form needs a nightly compiler.
    let mut finish = job.run_for_text(cargo(job)?.args(["fmt", "--all", "--", "--check", "--color=never"]))?;
    // After any failure of its own it prints its whole help.
    finish.tail.truncate(finish.tail.find("This utility formats").unwrap_or(finish.tail.len()));
    job.conclude(&finish, &[1], true);
    let findings = job.outcome.findings.iter();
    let untouched: HashSet<_> = findings.filter(|finding| !finding.changed).map(|finding| &finding.file).collect();
    if job.is_assumed && untouched.len() + job.outcome.elsewhere.total() > 1 {
        job.outcome.skipped = Some("nothing configures it, and files that have not changed do not follow it".into());
    }
    Ok(())
}

/// Reads cargo's JSON messages.
#[derive(Default)]
struct Messages {
    has_ended: bool,
    has_crashed: bool,
}

#[derive(Deserialize)]
struct Event {
    reason: String,
    message: Option<Diagnostic>,
}

#[derive(Deserialize)]
struct Diagnostic {
    level: String,
    message: String,
    code: Option<Code>,
    spans: Vec<Span>,
    children: Vec<Diagnostic>,
    rendered: Option<String>,
}

#[derive(Deserialize)]
struct Code {
    code: String,
}

#[derive(Deserialize)]
struct Span {
    file_name: String,
    line_start: u32,
    is_primary: bool,
    label: Option<String>,
    suggested_replacement: Option<String>,
    expansion: Option<Box<Expansion>>,
}

#[derive(Deserialize)]
struct Expansion {
    span: Span,
}

impl Reader for Messages {
    fn line(&mut self, line: &str, found: &mut Vec<Finding>) -> Logged {
        let Ok(event) = serde_json::from_str::<Event>(line) else { return Logged::AsItIs };
        self.has_ended |= event.reason == "build-finished";
        let Some(diagnostic) = event.message else { return Logged::Nothing };
        self.has_crashed |= diagnostic.level.contains("internal compiler error");
        found.extend(diagnostic.finding());
        diagnostic.rendered.map_or(Logged::Nothing, Logged::Instead)
    }
}

impl Diagnostic {
    fn finding(&self) -> Option<Finding> {
        let primary = self.spans.iter().find(|span| span.is_primary);
        let is_summary = self.message.starts_with("aborting due to") || self.message.ends_with(" emitted");
        if self.level == "failure-note" || (primary.is_none() && is_summary) {
            return None;
        }
        let (place, rule) = (primary.map(Span::in_project), self.code.as_ref().map_or("", |code| &code.code));
        let label = primary.and_then(|span| span.label.as_ref()).map(|label| format!(": {label}")).unwrap_or_default();
        let (file, line) = (place.map_or("", |span| &span.file_name), place.map(|span| span.line_start));
        let mut finding =
            Finding::new(file, line, rule, &format!("{}{label}", self.message)).with_severity(&self.level);
        for span in self.spans.iter().filter(|span| !span.is_primary) {
            let place = if span.file_name == file { "line ".into() } else { format!("{}:", span.file_name) };
            finding.explanation.extend(span.label.iter().map(|label| format!("{place}{}: {label}", span.line_start)));
        }
        let is_wanted = |child: &&Self| child.level == "help" || finding.severity == Severity::Error;
        let notes: Vec<_> = self.children.iter().filter(is_wanted).filter_map(Self::as_note).collect();
        finding.explanation.extend(notes);
        Some(finding)
    }

    fn as_note(&self) -> Option<String> {
        if crate::text::is_about_lint_levels(&self.message) {
            return None;
        }
        let mut note = format!("{}: {}", self.level, self.message);
        let suggested: Vec<_> = self.spans.iter().filter_map(|span| span.suggested_replacement.as_deref()).collect();
        let suggested: Vec<_> = suggested.iter().map(|code| code.trim()).filter(|code| !code.is_empty()).collect();
        match self.spans.first() {
            _ if !suggested.is_empty() => note += &format!(": `{}`", suggested.join("` … `")),
            Some(span) if self.level == "note" && !span.file_name.starts_with('/') => {
                note += &format!(" ({}:{})", span.file_name, span.line_start);
            }
            _ => {}
        }
        Some(note)
    }
}

impl Span {
    /// For a place inside another crate's macro, the place where the project calls that macro.
    fn in_project(&self) -> &Self {
        match &self.expansion {
            Some(expansion) if self.file_name.starts_with(['/', '<']) => expansion.span.in_project(),
            _ => self,
        }
    }
}
