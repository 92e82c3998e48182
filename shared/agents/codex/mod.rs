//! Codex's `config.toml` and `hooks.json`, and whom it trusts.

mod rules;
mod starlark;

use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::Deserialize;
use serde_json::{Value, json};

pub use rules::{NetworkRule, PrefixRule, Rules, split};

use super::shape::{self, Shape};
use super::{Agent, Handler, Loaded, Scope};

/// The events that Codex has hooks for. It passes over any other key.
pub const EVENTS: [&str; 14] = [
    "PreToolUse",
    "PermissionRequest",
    "PostToolUse",
    "Stop",
    "SessionStart",
    "SessionEnd",
    "UserPromptSubmit",
    "SubagentStart",
    "SubagentStop",
    "PreCompact",
    "PostCompact",
    "PreModelRequest",
    "PostModelRequest",
    "Interrupt",
];

/// The keys of `config.toml` whose type is checked. One wrong value voids the configuration.
const CONFIG: &[(&str, Shape)] = &[
    ("model", Shape::Text),
    ("sandbox_mode", Shape::OneOf(&["read-only", "workspace-write", "danger-full-access"])),
    (
        "approval_policy",
        Shape::Either(&Shape::OneOf(&["untrusted", "on-failure", "on-request", "never"]), &Shape::Table),
    ),
    ("default_permissions", Shape::Text),
    ("permissions", Shape::Table),
    ("project_doc_max_bytes", Shape::Count),
    ("project_doc_fallback_filenames", Shape::Texts),
    ("notify", Shape::Texts),
    ("sandbox_workspace_write.network_access", Shape::Flag),
    ("sandbox_workspace_write.writable_roots", Shape::Texts),
    ("projects", Shape::Table),
    ("projects.*.trust_level", Shape::OneOf(&["trusted", "untrusted"])),
    ("mcp_servers", Shape::Table),
    ("mcp_servers.*.command", Shape::Text),
    ("mcp_servers.*.args", Shape::Texts),
    ("mcp_servers.*.env.*", Shape::Text),
];

/// The `.rules` files that Codex loads at `scope`. A project's count only if it is trusted.
pub fn rules_files(scope: Scope, root: &Path) -> Result<Vec<PathBuf>> {
    Ok(super::files_in(&Agent::Codex.dir(scope, root)?.join("rules"), "rules"))
}

/// A `config.toml`, or the managed `requirements.toml`.
#[derive(Debug, Default)]
pub struct Config {
    pub values: Value,
}

/// Whether Codex runs a hook.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trust {
    Trusted,
    /// The user has never approved it in `/hooks`.
    Untrusted,
    /// It was edited or moved after the user approved it.
    Modified,
    Disabled,
}

impl Config {
    pub fn read(path: &Path) -> Loaded<Self> {
        Loaded::from_file(path, Self::parse)
    }

    /// The configuration in `text`, or why Codex would refuse it.
    pub fn parse(text: &str) -> Result<Self, String> {
        // The parser's own rendering quotes the line, which may hold a credential.
        let values: Value = toml::from_str(text).map_err(|error| {
            let before = error.span().and_then(|span| text.get(..span.start)).unwrap_or_default();
            format!("line {}: {}", before.matches('\n').count() + 1, error.message())
        })?;
        shape::check(&values, CONFIG)?;
        if values.get("profile").is_some() {
            return Err("`profile` is no longer supported; use `--profile NAME` with NAME.config.toml".into());
        }
        Ok(Self { values })
    }

    /// The hooks written in this file instead of `hooks.json`.
    pub fn hooks(&self) -> Vec<Handler> {
        Handler::all_in(&self.values)
    }

    /// In the user's file: whether Codex loads the `.codex` folder of the project at `root`.
    pub fn trusts_project(&self, root: &Path) -> bool {
        let level = |dir: &Path| self.values["projects"][&*dir.to_string_lossy()]["trust_level"].as_str();
        level(root).or_else(|| level(&super::main_worktree(root))) == Some("trusted")
    }

    /// In the user's file: whether Codex runs `hook`, which is written in `file`.
    pub fn hook_trust(&self, file: &Path, hook: &Handler) -> Trust {
        let key = |file: &Path| {
            format!("{}:{}:{}:{}", file.display(), snake_case(&hook.event), hook.position.0, hook.position.1)
        };
        let real = file
            .parent()
            .and_then(|dir| dir.canonicalize().ok())
            .zip(file.file_name())
            .map(|(dir, name)| dir.join(name));
        let states = &self.values["hooks"]["state"];
        let state = states.get(key(file)).or_else(|| states.get(key(&real?))).unwrap_or(&Value::Null);
        match state["trusted_hash"].as_str() {
            _ if state["enabled"] == false => Trust::Disabled,
            None => Trust::Untrusted,
            Some(hash) if hash == hook_hash(hook) => Trust::Trusted,
            Some(_) => Trust::Modified,
        }
    }
}

pub fn read_hooks(path: &Path) -> Loaded<Vec<Handler>> {
    Loaded::from_file(path, parse_hooks)
}

/// The hooks in the text of a `hooks.json`, or why Codex would drop them all.
pub fn parse_hooks(text: &str) -> Result<Vec<Handler>, String> {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    #[expect(dead_code, reason = "only the shape is checked")]
    struct File {
        description: Option<String>,
        #[serde(default)]
        hooks: serde_json::Map<String, Value>,
    }
    if crate::encoding::has_mark(text) {
        return Err("it starts with a byte-order mark".into());
    }
    let values: Value = shape::parse_json(text)?;
    let file =
        File::deserialize(&values).map_err(|_| "only `description` and a `hooks` object may stand at its top")?;
    for (event, groups) in file.hooks.iter().filter(|(event, _)| EVENTS.contains(&event.as_str())) {
        shape::check_hook_groups(event, groups, false)?;
    }
    Ok(Handler::all_in(&values))
}

/// What `trusted_hash` holds once the user approves a hook: a digest of it with defaults filled in.
pub fn hook_hash(hook: &Handler) -> String {
    let default_timeout = if matches!(&*hook.event, "SessionEnd" | "Interrupt") { 1 } else { 600 };
    let mut entry = json!({
        "type": "command",
        "command": hook.command(),
        "timeout": hook.entry["timeout"].as_u64().unwrap_or(default_timeout).max(1),
        "async": hook.entry["async"] == true,
    });
    for key in
        ["statusMessage", "additionalContextLimit", "onFailure"].into_iter().filter(|key| !hook.entry[key].is_null())
    {
        entry[key] = hook.entry[key].clone();
    }
    let mut identity = json!({ "event_name": snake_case(&hook.event), "hooks": [entry] });
    if let Some(matcher) =
        hook.matcher.as_ref().filter(|_| !matches!(&*hook.event, "Stop" | "UserPromptSubmit" | "Interrupt"))
    {
        identity["matcher"] = json!(matcher);
    }
    identity.sort_all_objects();
    format!("sha256:{}", hex::encode(ring::digest::digest(&ring::digest::SHA256, identity.to_string().as_bytes())))
}

fn snake_case(event: &str) -> String {
    let spaced = event.char_indices().flat_map(|(at, c)| [(at > 0 && c.is_uppercase()).then_some('_'), Some(c)]);
    spaced.flatten().collect::<String>().to_lowercase()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hook_is_trusted_until_it_changes() {
        let hooks = r#"{"hooks":{"PreToolUse":[{"matcher":"Bash","hooks":[{"type":"command","command":"curbs hook pre-tool","timeout":5}]}]}}"#;
        // As Codex itself recorded it.
        let config = Config::parse(
            "[hooks.state.'/h/hooks.json:pre_tool_use:0:0']
             trusted_hash = 'sha256:be40cbe24cbc82d90b44a1494da299475b881239249315de1e4d7c56f88d51af'",
        );
        let trust =
            |file: &str, text: &str| config.as_ref().unwrap().hook_trust(file.as_ref(), &parse_hooks(text).unwrap()[0]);
        assert_eq!(trust("/h/hooks.json", hooks), Trust::Trusted);
        assert_eq!(trust("/h/hooks.json", &hooks.replace('5', "6")), Trust::Modified);
        assert_eq!(trust("/other/hooks.json", hooks), Trust::Untrusted);
    }
}
