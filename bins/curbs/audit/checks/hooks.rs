//! Hooks that do not run. Both agents then carry on as if the hook had agreed.

use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;

use curbs::agents::Agent;
use curbs::agents::codex::{EVENTS, Trust};
use curbs::agents::shell::{Line, basename};
use curbs::process;

use crate::audit::concern::{Finding, Kind, Severity};
use crate::audit::secrets::withhold;
use crate::audit::survey::{Hook, Place, Survey};

const SHELL_BUILT_INS: [&str; 14] =
    ["cd", "echo", "printf", "exit", "true", "false", "test", "[", "[[", ":", "command", "export", "set", "read"];
const INTERPRETERS: [&str; 9] = ["bash", "sh", "zsh", "python", "python3", "node", "ruby", "source", "."];

pub fn check(survey: &Survey) -> Vec<Finding> {
    let mut findings = Vec::new();
    for hook in &survey.hooks {
        let event = &hook.handler.event;
        if let Some((is_certain, what)) = missing(survey, hook) {
            let severity = if is_certain && event == "PreToolUse" { Severity::High } else { Severity::Medium };
            findings.push(Kind::HookMissing.at(severity, &hook.place, withhold(&what)));
        }
        let why = match hook.trust {
            _ if survey.agent == Agent::Codex && !EVENTS.contains(&event.as_str()) => {
                findings.push(Kind::DeadRule.at(Severity::Medium, &hook.place, format!("Codex has no {event} event")));
                continue;
            }
            Trust::Trusted => continue,
            Trust::Untrusted => "has never been trusted",
            Trust::Modified => "has changed or moved since it was trusted",
            Trust::Disabled => "is disabled",
        };
        findings.push(Kind::HookUntrusted.at(Severity::Medium, &hook.place, format!("this {event} hook {why}")));
    }
    if let Some(place) = off_switch(survey) {
        findings.push(Kind::HooksDisabled.at(Severity::Medium, &place, "no hook runs, the guard included"));
    }
    if survey.in_use() && !survey.hooks.iter().any(is_guard) {
        let file = survey.agent.hooks_file(curbs::agents::Scope::User, &survey.root).unwrap_or_default();
        let detail = "no file has `curbs hook pre-tool`, and rules alone miss moved flags and `bash -c`";
        findings.push(Kind::NoGuard.at(Severity::Medium, &survey.place(&file, "hooks.PreToolUse"), detail));
    }
    findings
}

/// Whether curbs' guard will run before each command.
pub fn is_guarded(survey: &Survey) -> bool {
    let runs = |hook: &Hook| hook.trust == Trust::Trusted && hook.dormant.is_none() && missing(survey, hook).is_none();
    off_switch(survey).is_none() && survey.hooks.iter().any(|hook| is_guard(hook) && runs(hook))
}

fn is_guard(Hook { handler, .. }: &Hook) -> bool {
    let words = handler.command().and_then(shlex::split).unwrap_or_default();
    let is_ours =
        matches!(&words[..], [program, hook, name] if [basename(program), hook, name] == ["curbs", "hook", "pre-tool"]);
    is_ours && handler.event == "PreToolUse" && handler.watches("Bash") && handler.entry["async"] != true
}

fn off_switch(survey: &Survey) -> Option<Place> {
    match survey.agent {
        Agent::Claude => survey.sets("disableAllHooks", true),
        Agent::Codex => survey.sets("features.hooks", false).or_else(|| survey.sets("features.codex_hooks", false)),
    }
}

/// What a hook's first command lacks, and whether that is so whatever the agent's `PATH`.
fn missing(survey: &Survey, hook: &Hook) -> Option<(bool, String)> {
    let line = Line::parse(hook.handler.command()?)?;
    let command = line.commands.first()?;
    let program = &command.words[0];
    if program.contains('/') {
        let path = locate(survey, program)?;
        match path.metadata() {
            Err(_) => return Some((true, format!("{} does not exist", survey.show(&path)))),
            Ok(file) if file.permissions().mode() & 0o111 == 0 => {
                return Some((true, format!("{} is not executable", survey.show(&path))));
            }
            Ok(_) => {}
        }
    } else if !program.contains('$')
        && !SHELL_BUILT_INS.contains(&program.as_str())
        && !INTERPRETERS.contains(&program.as_str())
    {
        return process::find(program).is_none().then(|| (false, format!("`{program}` is not on PATH")));
    }
    let script =
        command.words.get(1).filter(|word| INTERPRETERS.contains(&command.program()) && !word.starts_with('-'))?;
    let path = locate(survey, script).filter(|path| !path.exists())?;
    Some((true, format!("{} does not exist", survey.show(&path))))
}

/// The file that a word names, unless it depends on a variable that only the agent knows.
fn locate(survey: &Survey, word: &str) -> Option<PathBuf> {
    let mut word = word.to_owned();
    for (name, folder) in [("CLAUDE_PROJECT_DIR", &survey.root), ("HOME", &survey.home)] {
        for spelling in [format!("${name}/"), format!("${{{name}}}/")] {
            word = word.replace(&spelling, &format!("{}/", folder.display()));
        }
    }
    let word = word.replace("$(git rev-parse --show-toplevel)", &survey.root.to_string_lossy());
    (!word.contains(['$', '`'])).then(|| survey.expand(&survey.root, &word))
}
