//! Hooks that do not run. The agents then carry on as if the hook had agreed.

use std::os::unix::fs::PermissionsExt;

use curbs::agents::shell::Line;
use curbs::policy::guard::programs;
use curbs::process;

use crate::agents::HookTrust;
use crate::audit::concern::{Finding, Kind, Severity};
use crate::audit::secrets::withhold;
use crate::audit::survey::{Hook, Place, Survey};
use crate::hooks::{GUARD, State, locate};

const SHELL_BUILT_INS: [&str; 16] = [
    "cd", "echo", "printf", "exit", "true", "false", "test", "[", "[[", ":", "command", "export", "set", "read",
    "source", ".",
];

pub fn check(survey: &Survey) -> Vec<Finding> {
    let mut findings = Vec::new();
    for hook in &survey.hooks {
        let event = &hook.handler.event;
        if let Some((is_certain, what)) = missing(survey, hook) {
            let severity = if is_certain && event == "PreToolUse" { Severity::High } else { Severity::Medium };
            findings.push(Kind::HookMissing.at(severity, &hook.place, withhold(&what)));
        }
        let why = match hook.trust {
            _ if !survey.adapter().has_event(event) => {
                findings.push(Kind::DeadRule.at(
                    Severity::Medium,
                    &hook.place,
                    format!("{} has no {event} event", survey.agent),
                ));
                continue;
            }
            HookTrust::Trusted => continue,
            HookTrust::Untrusted => "has never been trusted",
            HookTrust::Modified => "has changed or moved since it was trusted",
            HookTrust::Disabled => "is disabled",
        };
        findings.push(Kind::HookUntrusted.at(Severity::Medium, &hook.place, format!("this {event} hook {why}")));
    }
    if let Some(place) = off_switch(survey) {
        findings.push(Kind::HooksDisabled.at(Severity::Medium, &place, "no hook runs, the guard included"));
    }
    let is_guard = |hook| guard_state(survey, hook).is_some_and(|state| state != State::InBackground);
    if survey.in_use() && !survey.hooks.iter().any(is_guard) {
        let file = survey.agent.hooks_file(curbs::agents::Scope::User, &survey.root).unwrap_or_default();
        let detail = "no file has `curbs hook pre-tool`, and rules alone miss moved flags and `bash -c`";
        findings.push(Kind::NoGuard.at(Severity::Medium, &survey.place(&file, "hooks.PreToolUse"), detail));
    }
    findings
}

/// Whether curbs' guard will run before each command.
pub fn is_guarded(survey: &Survey) -> bool {
    let runs = |hook: &Hook| hook.dormant.is_none() && guard_state(survey, hook) == Some(State::InPlace);
    off_switch(survey).is_none() && survey.hooks.iter().any(runs)
}

fn guard_state(survey: &Survey, hook: &Hook) -> Option<State> {
    GUARD.state(&hook.handler, hook.trust, &survey.root)
}

fn off_switch(survey: &Survey) -> Option<Place> {
    survey.adapter().hook_switches().iter().find_map(|&(key, off)| survey.sets(key, off))
}

/// What a hook's first command lacks, and whether that is so whatever the agent's `PATH`.
fn missing(survey: &Survey, hook: &Hook) -> Option<(bool, String)> {
    let line = Line::parse(hook.handler.command()?)?;
    let command = line.commands.first()?;
    let program = &command.words[0];
    if program.contains('/') {
        let path = locate(program, &survey.root)?;
        match path.metadata() {
            Err(_) => return Some((true, format!("{} does not exist", survey.show(&path)))),
            Ok(file) if file.permissions().mode() & 0o111 == 0 => {
                return Some((true, format!("{} is not executable", survey.show(&path))));
            }
            Ok(_) => {}
        }
    } else if !program.contains('$') && !SHELL_BUILT_INS.contains(&program.as_str()) && process::find(program).is_none()
    {
        return Some((false, format!("`{program}` is not on PATH")));
    }
    let script =
        command.words.get(1).filter(|word| programs::of(program).language.is_some() && !word.starts_with('-'))?;
    let path = locate(script, &survey.root).filter(|path| !path.exists())?;
    Some((true, format!("{} does not exist", survey.show(&path))))
}
