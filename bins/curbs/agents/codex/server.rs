//! Registers curbs-mcp with Codex, and allows its tools.

use std::path::Path;

use anyhow::Result;
use curbs::agents::Agent;
use serde_json::Value;

use crate::setup::mcp::{self, SERVER, TABLE};
use crate::setup::{IfSet, Key, Source, setting_in_force};

/// For the model, when no shell command leaves the sandbox.
pub const INSTRUCTIONS: &str = "Here the wrappers have no network in the shell either. Call them as the tools of the \
                                `curbs` MCP server, with their arguments in `args`.\n";

/// Long enough for `fetch-ci --wait`. Codex's own limit is five minutes.
const TIMEOUT_SECONDS: i64 = 3600;

/// The keys of `config.toml`.
pub fn keys(source: &Source) -> Result<Vec<Key>> {
    let key = |name: &str, value: toml::Value, if_set| Key::new(&[TABLE, SERVER, name], value, if_set);
    Ok(vec![
        key("command", mcp::program(source.scope)?.into(), IfSet::Replace),
        key("env_vars", mcp::variables().into(), IfSet::Replace),
        key("default_tools_approval_mode", "approve".into(), IfSet::Keep),
        key("tool_timeout_sec", TIMEOUT_SECONDS.into(), IfSet::Keep),
    ])
}

/// Whether these settings of a server start ours.
pub fn is_on(settings: &Value) -> bool {
    mcp::is_our_program(&settings["command"]) && settings["enabled"] != false
}

/// The server's settings that are in force in a project.
pub struct Server(Value);

impl Server {
    pub fn read(root: &Path) -> Result<Self> {
        Ok(Self(setting_in_force(Agent::Codex, root, &format!("{TABLE}.{SERVER}"))?.unwrap_or_default().1))
    }

    /// What the model calls a wrapper's tool, if it has one that runs with no prompt.
    /// The model must load the tool by a search, which finds `safe_push` but not `mcp__curbs__safe_push`.
    pub fn tool_for(&self, wrapper: &str) -> Option<String> {
        let settings = &self.0;
        let lists = |key: &str| settings[key].as_array().map(|names| names.iter().any(|name| name == wrapper));
        let is_served =
            is_on(settings) && lists("enabled_tools") != Some(false) && lists("disabled_tools") != Some(true);
        let mode = settings["tools"][wrapper].get("approval_mode").unwrap_or(&settings["default_tools_approval_mode"]);
        (is_served && mode == "approve").then(|| format!("{} of the {SERVER} MCP server", wrapper.replace('-', "_")))
    }
}
