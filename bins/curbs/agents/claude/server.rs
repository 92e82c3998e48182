//! Registers curbs-mcp with Claude Code, and allows its tools.

use std::path::{Path, PathBuf};

use anyhow::Result;
use curbs::agents::{MAX_FILE, Scope, claude};

use crate::setup::mcp::{self, SERVER};
use crate::setup::{List, Setting, Source, Target, Wanted};

/// The entries for `settings.json`.
pub fn lists(source: &Source) -> Vec<List> {
    let tools = source.network_wrappers().map(|name| format!("mcp__{SERVER}__{name}"));
    let mut lists = vec![List::new(["permissions", "allow"], tools)];
    // A project's servers are off until they are listed here.
    lists.extend((source.scope == Scope::Project).then(|| List::new(["enabledMcpjsonServers"], [SERVER])));
    lists
}

pub fn registration(source: &Source) -> Result<Target> {
    let command = Setting::new(["mcpServers", SERVER, "command"], mcp::program(source.scope)?);
    let wanted = Wanted::Json(Vec::new(), vec![command]);
    Ok(Target { path: servers_file(source.scope, source.root)?, wanted, check: |_| Ok(()) })
}

pub fn is_registered(scope: Scope, root: &Path) -> Result<bool> {
    let text = curbs::files::read_text(&servers_file(scope, root)?, MAX_FILE).ok().flatten().unwrap_or_default();
    Ok(mcp::is_our_program(&claude::parse_json(&text).unwrap_or_default()["mcpServers"][SERVER]["command"]))
}

fn servers_file(scope: Scope, root: &Path) -> Result<PathBuf> {
    if scope == Scope::Project { Ok(root.join(".mcp.json")) } else { claude::state_file() }
}
