//! What an agent's files say at all scopes together, and which of them it would ignore without a word.

use std::path::{Path, PathBuf};

use anyhow::Result;
use curbs::agents::{Agent, Loaded, Scope};
use serde_json::Value;

use super::Check;
use crate::agents::adapter;
use crate::setup::is_distinct;

/// The scopes that an agent reads, the weakest first.
const SCOPES: [Scope; 4] = [Scope::User, Scope::Project, Scope::Local, Scope::Managed];

/// The agent's files, at every scope, that it would ignore or that cannot be read.
pub fn dropped_files(agent: Agent, root: &Path) -> Result<Vec<Check>> {
    let mut checks = Vec::new();
    for scope in SCOPES {
        if is_distinct(scope, root)? {
            checks.extend(adapter(agent).dropped_files(scope, root)?);
        }
    }
    Ok(checks)
}

/// The value in force of a dotted key, and the file that sets it.
pub fn setting_in_force(agent: Agent, root: &Path, key: &str) -> Result<Option<(PathBuf, Value)>> {
    for scope in SCOPES.into_iter().rev() {
        let file = agent.settings_file(scope, root)?;
        let values = adapter(agent).read_settings(&file).unwrap_or_default();
        if let Some(value) = values.pointer(&format!("/{}", key.replace('.', "/"))) {
            return Ok(Some((file, value.clone())));
        }
    }
    Ok(None)
}

impl Check {
    /// The problem with a file that does not load. `effect` says what the agent then does.
    pub fn dropped<T>(file: &Path, read: fn(&Path) -> Loaded<T>, effect: &str) -> Option<Self> {
        let message = match read(file) {
            Loaded::Absent | Loaded::Read(_) => return None,
            Loaded::Dropped(why) => format!("{} does not load, so {effect}: {why}", file.display()),
            Loaded::Unreadable(why) => why,
        };
        Some(Self::problem("files", message, "fix or remove that file"))
    }

    /// The problem if `key` has the value `off`, which keeps curbs' hooks from running.
    pub fn hooks_switched_off(agent: Agent, root: &Path, key: &str, off: bool) -> Result<Option<Self>> {
        let setting = setting_in_force(agent, root, key)?.filter(|(_, value)| *value == off);
        Ok(setting.map(|(file, _)| {
            let message = format!("`{key}` is {off} in {}, so the guard hook does not run", file.display());
            Self::problem("hooks", message, "remove that key")
        }))
    }
}
