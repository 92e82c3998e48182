//! Standing permissions, in plain language.

use curbs::agents::codex::Trust;
use curbs::agents::{Agent, Decision, claude};
use curbs::output::words::clip;
use serde::Serialize;
use serde_json::Value;

use super::checks::dead_reason;
use super::secrets::withhold;
use super::survey::{Entry, Hook, Matcher, Place, Survey};

/// A key, a value of it, and what the two mean. With `*`, `{}` stands for each item of the value.
type Meaning = (&'static str, &'static str, &'static str);

const CLAUDE: &[Meaning] = &[
    ("permissions.defaultMode", "default", "Asks before edits, and before commands that no rule allows"),
    ("permissions.defaultMode", "manual", "Asks before edits, and before commands that no rule allows"),
    ("permissions.defaultMode", "acceptEdits", "May edit the project without asking"),
    ("permissions.defaultMode", "plan", "Starts by planning, and changes nothing until you agree"),
    ("permissions.defaultMode", "auto", "A classifier, not you, approves what no rule settles"),
    ("permissions.defaultMode", "dontAsk", "Refuses whatever no rule allows"),
    ("permissions.defaultMode", "bypassPermissions", "May do anything that no rule or hook stops, without asking"),
    ("permissions.disableBypassPermissionsMode", "disable", "Cannot be put in bypass mode"),
    ("permissions.additionalDirectories", "*", "Treats `{}` as part of the project"),
    ("sandbox.enabled", "true", "Runs commands in a sandbox"),
    ("sandbox.enabled", "false", "Runs commands with no sandbox"),
    ("sandbox.autoAllowBashIfSandboxed", "true", "May run any sandboxed command without asking"),
    ("sandbox.allowUnsandboxedCommands", "false", "Cannot ask to leave the sandbox"),
    ("sandbox.excludedCommands", "*", "Runs `{}` outside the sandbox"),
    ("sandbox.filesystem.allowWrite", "*", "May write to `{}` from the sandbox"),
    ("sandbox.filesystem.denyRead", "*", "Cannot read `{}` from the sandbox"),
    ("sandbox.network.allowedDomains", "*", "May reach `{}` from the sandbox"),
    ("enableAllProjectMcpServers", "true", "Starts every MCP server that a project names"),
    ("disableAllHooks", "true", "Runs no hooks"),
];

const CODEX: &[Meaning] = &[
    ("sandbox_mode", "read-only", "May read any file, and write none"),
    ("sandbox_mode", "workspace-write", "May read any file, and change the project, without asking"),
    ("sandbox_mode", "danger-full-access", "Runs commands with no sandbox"),
    ("approval_policy", "untrusted", "Asks before any command that is not known to be harmless"),
    ("approval_policy", "on-request", "Asks when it wants to leave the sandbox"),
    ("approval_policy", "on-failure", "Asks when a command fails in the sandbox"),
    ("approval_policy", "never", "Never asks"),
    ("default_permissions", "*", "Uses the permission profile `{}`"),
    ("sandbox_workspace_write.network_access", "true", "May use the network from the sandbox"),
    ("sandbox_workspace_write.writable_roots", "*", "May write to `{}` from the sandbox"),
    ("features.hooks", "false", "Runs no hooks"),
];

#[derive(Serialize)]
pub struct Permission {
    pub agent: Agent,
    pub meaning: String,
    /// The rule as written, for a permission that is one.
    pub rule: Option<String>,
    #[serde(flatten)]
    pub place: Place,
}

pub fn list(survey: &Survey) -> Vec<Permission> {
    let plain = |place: &Place, meaning| Permission { agent: survey.agent, meaning, rule: None, place: place.clone() };
    let mut all: Vec<_> = settings(survey).into_iter().map(|(place, meaning)| plain(&place, meaning)).collect();
    let mut rules: Vec<_> = survey.rules.iter().collect();
    rules.sort_by_key(|entry| entry.matcher.decision());
    all.extend(
        rules
            .into_iter()
            .map(|entry| Permission { rule: Some(entry.shown.clone()), ..plain(&entry.place, rule(survey, entry)) }),
    );
    all.extend(survey.network.iter().map(|(place, rule)| {
        plain(place, sentence(rule.decision, &format!("reach `{}` by {}", rule.host, rule.protocol)))
    }));
    all.extend(survey.hooks.iter().map(|it| plain(&it.place, hook(it))));
    all.extend(survey.servers.iter().map(|server| {
        plain(&server.place, format!("Has the tools of the MCP server `{}`, through `{}`", server.name, server.through))
    }));
    all
}

fn settings(survey: &Survey) -> Vec<(Place, String)> {
    let mut found = Vec::new();
    for (key, wanted, meaning) in if survey.agent == Agent::Claude { CLAUDE } else { CODEX } {
        let fill = |(place, item): (Place, &str)| (place, meaning.replace("{}", &withhold(item)));
        match survey.setting(key) {
            Some((_, Value::Array(_))) => found.extend(survey.listed(key).map(fill)),
            Some((place, Value::String(text))) if *wanted == "*" || text == wanted => found.push(fill((place, text))),
            Some((place, Value::Bool(flag))) if flag.to_string() == *wanted => found.push(fill((place, ""))),
            _ => {}
        }
    }
    found
}

fn sentence(decision: Decision, action: &str) -> String {
    match decision {
        Decision::Allow => format!("May {action}, without asking"),
        Decision::Ask => format!("Must ask to {action}"),
        Decision::Deny => format!("May not {action}"),
    }
}

fn rule(survey: &Survey, entry: &Entry) -> String {
    if let Some(why) = dead_reason(survey, entry) {
        return format!("No effect: {why}");
    }
    let decision = entry.matcher.decision();
    let action = match &entry.matcher {
        _ if entry.secret.is_some() => "make a call that holds a credential".into(),
        Matcher::Claude(rule) => claude_action(rule),
        Matcher::Codex(_) => {
            let place = if decision == Decision::Allow { " outside the sandbox" } else { "" };
            format!("run `{}` with any arguments{place}", entry.matcher.command().unwrap_or_default())
        }
    };
    sentence(decision, &action) + &entry.dormant.map(|when| format!(" ({when})")).unwrap_or_default()
}

fn claude_action(rule: &claude::Rule) -> String {
    let specifier = rule.specifier().unwrap_or_default();
    let prefix = specifier.strip_suffix(":*").or(specifier.strip_suffix(" *")).filter(|prefix| !prefix.contains('*'));
    match (rule.tool(), specifier, prefix) {
        ("Bash", "*", _) => "run any command".into(),
        ("Bash", "dangerouslyDisableSandbox:true", _) => "run a command outside the sandbox".into(),
        ("Bash", _, Some(prefix)) => format!("run `{prefix}` with any arguments"),
        ("Bash", pattern, _) if pattern.contains('*') => format!("run any command of the form `{pattern}`"),
        ("Bash", command, _) => format!("run exactly `{command}`"),
        (tool @ ("Read" | "Edit"), "*", _) => format!("{} any file", tool.to_lowercase()),
        (tool @ ("Read" | "Edit"), path, _) => format!("{} `{path}`", tool.to_lowercase()),
        ("WebFetch", "*", _) => "fetch any web page".into(),
        ("WebFetch", domain, _) => format!("fetch pages from `{}`", domain.trim_start_matches("domain:")),
        (tool, "*", _) => {
            match tool.trim_end_matches("__*").strip_prefix("mcp__").map(|it| (it, it.split_once("__"))) {
                Some((_, Some((server, tool)))) => format!("use `{tool}` of the MCP server `{server}`"),
                Some((server, None)) => format!("use every tool of the MCP server `{server}`"),
                None => format!("use the `{tool}` tool"),
            }
        }
        (tool, specifier, _) => format!("use the `{tool}` tool on `{specifier}`"),
    }
}

fn hook(hook: &Hook) -> String {
    let what = match hook.handler.command() {
        Some(command) => format!("`{}`", clip(&withhold(command), 200)),
        None => format!("a hook of type `{}`", hook.handler.entry["type"].as_str().unwrap_or("unknown")),
    };
    let when = hook.dormant.or((hook.trust != Trust::Trusted).then_some("once you trust it"));
    format!("Runs {what} at {}{}", hook.handler.event, when.map(|when| format!(" ({when})")).unwrap_or_default())
}
