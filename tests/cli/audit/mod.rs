//! `curbs audit` and `curbs suggest`.

mod findings;
mod fix;
mod memory;
mod report;
mod rules;
mod suggest;

use serde_json::{Value, json};

use crate::support::{Outcome, Run, Sandbox};

const CLAUDE_SETTINGS: &str = "../.claude/settings.json";
const CODEX_CONFIG: &str = "../.codex/config.toml";
const CODEX_RULES: &str = "../.codex/rules/default.rules";

/// A project, with stand-ins for the two clients.
fn project() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write(".git/HEAD", "");
    sandbox.stub("claude", "echo '2.1.358 (Claude Code)'");
    sandbox.stub("codex", "touch \"$HOME/started\"; echo 'codex-cli 0.177.3'");
    sandbox
}

/// Keeps a command from this machine's managed settings.
fn isolated(sandbox: &Sandbox, run: Run) -> Run {
    run.env("CURBS_SYSTEM_ROOT", sandbox.home.join("system"))
}

fn curbs(sandbox: &Sandbox, arguments: &str) -> Outcome {
    isolated(sandbox, sandbox.command(&format!("curbs {arguments}"))).run()
}

fn report(sandbox: &Sandbox) -> Value {
    curbs(sandbox, "audit --all --json").expect(0).json()
}

/// One line for each finding of `kind`: its severity, file, key and detail.
fn findings(sandbox: &Sandbox, kind: &str) -> Vec<String> {
    let report = report(sandbox);
    let concerns = report["concerns"].as_array().unwrap().iter().filter(|concern| concern["kind"] == kind);
    let line = |concern: &Value, evidence: &Value| {
        [&concern["severity"], &evidence["file"], &evidence["key"], &evidence["detail"]]
            .map(|it| it.as_str().unwrap())
            .join(" ")
    };
    concerns
        .flat_map(|concern| concern["evidence"].as_array().unwrap().iter().map(move |it| line(concern, it)))
        .collect()
}

/// Asserts that `file` gives one finding of `kind`, holding `expected`, when it has `planted` and
/// none when it has `clean`.
#[track_caller]
fn planted_and_clean(sandbox: &Sandbox, kind: &str, file: &str, [planted, clean]: [&str; 2], expected: &str) {
    sandbox.write(file, planted);
    let found = findings(sandbox, kind);
    assert!(found.len() == 1 && found[0].contains(expected), "{planted}: {found:#?}");
    sandbox.write(file, clean);
    assert_eq!(findings(sandbox, kind), [""; 0], "{clean}");
}

fn claude_rules(sandbox: &Sandbox, permissions: Value) {
    sandbox.write(CLAUDE_SETTINGS, json!({ "permissions": permissions }).to_string());
}

fn memory_dir(sandbox: &Sandbox) -> String {
    format!("{}/memory", transcripts_dir(sandbox))
}

fn transcripts_dir(sandbox: &Sandbox) -> String {
    let name = sandbox.project.to_str().unwrap().replace(|c: char| !c.is_ascii_alphanumeric(), "-");
    format!("../.claude/projects/{name}")
}

fn token() -> String {
    ["ghp", "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8"].join("_")
}
