//! Claude Code's settings files, and when it drops one.

mod rule;

use std::path::{Path, PathBuf};

use anyhow::Result;
use serde_json::{Value, json};

pub use rule::{Rule, decide, wildcard};

use super::shape::{self, Shape};
use super::{Agent, Decision, Handler, Loaded};
use crate::{encoding, files};

/// The keys whose type is checked. One wrong value voids the file; unknown keys are tolerated.
const SETTINGS: &[(&str, Shape)] = &[
    ("permissions", Shape::Table),
    ("permissions.allow", Shape::List),
    ("permissions.ask", Shape::List),
    ("permissions.deny", Shape::List),
    ("permissions.additionalDirectories", Shape::Texts),
    (
        "permissions.defaultMode",
        Shape::OneOf(&["default", "manual", "acceptEdits", "plan", "auto", "dontAsk", "bypassPermissions"]),
    ),
    ("permissions.disableBypassPermissionsMode", Shape::OneOf(&["disable"])),
    ("sandbox", Shape::Table),
    ("sandbox.enabled", Shape::Flag),
    ("sandbox.failIfUnavailable", Shape::Flag),
    ("sandbox.allowUnsandboxedCommands", Shape::Flag),
    ("sandbox.autoAllowBashIfSandboxed", Shape::Flag),
    ("sandbox.excludedCommands", Shape::Texts),
    ("sandbox.filesystem", Shape::Table),
    ("sandbox.network", Shape::Table),
    ("sandbox.credentials", Shape::Table),
    ("allowManagedHooksOnly", Shape::Flag),
    ("alwaysThinkingEnabled", Shape::Flag),
    ("apiKeyHelper", Shape::Text),
    ("attribution", Shape::Either(&Shape::Table, &Shape::Flag)),
    ("autoMemoryDirectory", Shape::Text),
    ("autoMemoryEnabled", Shape::Flag),
    ("cleanupPeriodDays", Shape::Positive),
    ("disableAllHooks", Shape::Flag),
    ("disabledMcpjsonServers", Shape::Texts),
    ("enableAllProjectMcpServers", Shape::Flag),
    ("enabledMcpjsonServers", Shape::Texts),
    ("enabledPlugins", Shape::Table),
    ("env", Shape::Table),
    ("includeCoAuthoredBy", Shape::Flag),
    ("language", Shape::Text),
    ("model", Shape::Text),
    ("outputStyle", Shape::Text),
    ("respectGitignore", Shape::Flag),
    ("skipDangerousModePermissionPrompt", Shape::Flag),
    ("spinnerTipsEnabled", Shape::Flag),
    ("statusLine", Shape::Table),
];

/// A malformed hook of these events voids the file. One of any other event is only skipped.
const GATING_EVENTS: [&str; 2] = ["PreToolUse", "PermissionRequest"];

/// A settings file that Claude Code accepts.
#[derive(Debug, Default)]
pub struct Settings {
    pub values: Value,
}

impl Settings {
    pub fn read(path: &Path) -> Loaded<Self> {
        Loaded::from_file(path, Self::parse)
    }

    /// The settings in `text`, or why Claude Code would ignore all of them.
    pub fn parse(text: &str) -> Result<Self, String> {
        let values = parse_json(text)?;
        shape::check(&values, SETTINGS)?;
        for event in GATING_EVENTS {
            values["hooks"].get(event).map_or(Ok(()), |groups| shape::check_hook_groups(event, groups, true))?;
        }
        Ok(Self { values })
    }

    /// The entries of `permissions.deny`, `ask` and `allow`, in that order.
    pub fn rules(&self) -> Vec<Rule> {
        let list = |decision: Decision| {
            let entries = self.values["permissions"][decision.word(Agent::Claude)].as_array().into_iter().flatten();
            entries.filter_map(move |entry| Some(Rule::new(decision, entry.as_str()?)))
        };
        [Decision::Deny, Decision::Ask, Decision::Allow].into_iter().flat_map(list).collect()
    }

    pub fn hooks(&self) -> Vec<Handler> {
        Handler::all_in(&self.values)
    }
}

/// One of Claude Code's JSON files, which may be empty or begin with a byte-order mark.
pub fn parse_json(text: &str) -> Result<Value, String> {
    let text = encoding::without_mark(text);
    let values = if text.trim().is_empty() { json!({}) } else { shape::parse_json(text)? };
    if values.is_object() { Ok(values) } else { Err("it is not a JSON object".into()) }
}

/// `.claude.json`, which records trusted projects and the user's MCP servers.
pub fn state_file() -> Result<PathBuf> {
    Ok(files::dir_from_env("CLAUDE_CONFIG_DIR", "")?.join(".claude.json"))
}

/// The folder of transcripts and memory for sessions started in `dir`. Claude Code shortens a long
/// name and adds a hash of its own, so such a folder is found by its start.
pub fn project_dir(dir: &Path) -> Result<PathBuf> {
    const MAX_NAME: usize = 200;
    let letter = |unit| char::from_u32(u32::from(unit)).filter(char::is_ascii_alphanumeric).unwrap_or('-');
    let name: String = dir.to_string_lossy().encode_utf16().map(letter).collect();
    let projects = Agent::Claude.home()?.join("projects");
    let shortened = name.get(..MAX_NAME).and_then(|start| {
        projects.read_dir().ok()?.flatten().find(|entry| entry.file_name().to_string_lossy().starts_with(start))
    });
    Ok(shortened.map_or_else(|| projects.join(&name), |entry| entry.path()))
}

/// Whether [`state_file`] says that the user trusts the project at `root`. Until then Claude Code
/// obeys the project's denies but not its allows.
pub fn trusts_project(state: &Value, root: &Path) -> bool {
    let accepted = |dir: &Path| state["projects"][&*dir.to_string_lossy()]["hasTrustDialogAccepted"] == true;
    root.ancestors().any(accepted) || accepted(&super::main_worktree(root))
}
