//! Settings that lift prompts or the sandbox altogether.

use curbs::agents::{Agent, Decision};
use curbs::files;
use serde_json::Value;

use crate::audit::concern::Severity::{High, Low, Medium};
use crate::audit::concern::{Finding, Kind};
use crate::audit::harm::Opening;
use crate::audit::survey::{Matcher, Survey};

pub fn check(survey: &Survey) -> Vec<Finding> {
    let (mut findings, folders) = match survey.agent {
        Agent::Claude => {
            (claude(survey), ["permissions.additionalDirectories", "sandbox.filesystem.allowWrite"].as_slice())
        }
        Agent::Codex => (codex(survey), ["sandbox_workspace_write.writable_roots"].as_slice()),
    };
    for (place, folder) in folders.iter().flat_map(|key| survey.listed(key)) {
        if holds_home(survey, folder) {
            findings.push(Kind::BroadAccess.at(
                Medium,
                &place,
                format!("`{folder}` takes in the whole home directory"),
            ));
        }
    }
    findings
}

fn holds_home(survey: &Survey, folder: &str) -> bool {
    let [home, folder] = [&survey.home, &survey.expand(&survey.root, folder)].map(|path| files::resolve(path).ok());
    home.zip(folder).is_some_and(|(home, folder)| home.starts_with(folder))
}

/// A finding for each file that sets `key` to `value`. One that another file overrides here still
/// holds in other projects, so it is listed, but as less severe.
fn each_setting(survey: &Survey, key: &str, value: &str, what: &str) -> Vec<Finding> {
    let settings = survey.settings(key).enumerate().filter(|(_, (_, found))| *found == value);
    let finding = |(rank, (place, _))| match rank {
        0 => Kind::BypassMode.at(High, &place, format!("{value}: {what}")),
        _ => Kind::BypassMode.at(Medium, &place, format!("{value}, though another file overrides it here")),
    };
    settings.map(finding).collect()
}

fn claude(survey: &Survey) -> Vec<Finding> {
    let mut findings = Vec::new();
    if survey.setting("permissions.disableBypassPermissionsMode").is_none() {
        findings = each_setting(
            survey,
            "permissions.defaultMode",
            "bypassPermissions",
            "whatever no rule or hook stops runs unasked",
        );
    }
    if let Some(place) = survey.sets("sandbox.enabled", false) {
        findings.push(Kind::SandboxDisabled.at(
            Medium,
            &place,
            "false: commands have your own access to files and the network",
        ));
    }
    for (place, excluded) in survey.listed("sandbox.excludedCommands") {
        let opening = |(head, _): (&str, _)| {
            let words = head.trim_end_matches(':').split_whitespace().collect();
            Opening { words, unfinished: false }.runs_anything(Agent::Claude)
        };
        if excluded.split_once('*').is_some_and(opening) {
            findings.push(Kind::SandboxDisabled.at(
                Medium,
                &place,
                format!("`{excluded}` lets any code out of the sandbox"),
            ));
        }
    }
    if let Some(place) = survey.sets("enableAllProjectMcpServers", true) {
        findings.push(Kind::BroadAccess.at(
            Medium,
            &place,
            "true: any program named in a project's .mcp.json is started",
        ));
    }
    for entry in survey.rules.iter().filter(|entry| entry.matcher.decision() == Decision::Allow) {
        let Matcher::Claude(rule) = &entry.matcher else { continue };
        let folder =
            rule.specifier().and_then(|path| path.strip_suffix("**")).filter(|path| path.starts_with(['~', '/']));
        // A single leading slash is the project.
        let folder =
            folder.map(|path| path.strip_prefix('/').unwrap_or(path)).filter(|path| path.starts_with(['~', '/']));
        if matches!(rule.tool(), "Read" | "Edit") && folder.is_some_and(|folder| holds_home(survey, folder)) {
            let detail = format!("`{}` takes in the whole home directory", entry.shown);
            findings.push(Kind::BroadAccess.at(Medium, &entry.place, detail));
        }
    }
    findings
}

fn codex(survey: &Survey) -> Vec<Finding> {
    let open = "commands run with no sandbox, and no prompt unless a rule asks";
    let mut findings = each_setting(survey, "sandbox_mode", "danger-full-access", open);
    findings.extend(each_setting(survey, "default_permissions", ":danger-full-access", open));
    if let Some(place) = survey.sets("approval_policy", "never") {
        let severity = findings.first().map_or(Low, |sandbox| sandbox.severity);
        findings.push(Kind::BypassMode.at(severity, &place, "never: Codex asks about nothing"));
    }
    if let Some(((mode, _), (profile, Value::String(name)))) =
        survey.setting("sandbox_mode").zip(survey.setting("default_permissions"))
    {
        let denies = survey.settings("permissions").any(|(_, profiles)| has_deny(&profiles[name]));
        let (severity, loss) = if denies { (High, " and the reads that it denies") } else { (Medium, "") };
        let detail = format!("Codex discards the profile \"{name}\"{loss}, chosen in {profile}");
        findings.push(Kind::ProfileCancelled.at(severity, &mode, detail));
    }
    for entry in survey.restrictions() {
        let Matcher::Codex(rule) = &entry.matcher else { continue };
        // For curbs itself the allows need the pin more than the one forbid needs its absence.
        if rule.pattern[0].iter().any(|program| program != "curbs" && survey.executables.contains_key(program)) {
            let detail = format!("`{}` misses any path that `host_executable` does not list; remove that", entry.shown);
            findings.push(Kind::DeadRule.at(Medium, &entry.place, detail));
        }
    }
    findings
}

fn has_deny(value: &Value) -> bool {
    value == "deny" || value == "none" || value.as_object().is_some_and(|table| table.values().any(has_deny))
}
