//! The files that an agent would ignore without a word, denies and all.

use std::path::Path;

use anyhow::Result;
use curbs::agents::{Agent, Loaded, Scope, claude, codex};

use super::{Check, SCOPES};
use crate::setup::is_distinct;

/// The agent's files, at every scope, that it would ignore or that cannot be read.
pub fn dropped_files(agent: Agent, root: &Path) -> Result<Vec<Check>> {
    let mut checks = Vec::new();
    for scope in SCOPES {
        let settings = agent.settings_file(scope, root)?;
        match agent {
            _ if !is_distinct(scope, root)? => {}
            Agent::Claude => checks.extend(dropped(&settings, claude::Settings::read, "Claude Code ignores all of it")),
            Agent::Codex if scope == Scope::Local => {}
            Agent::Codex => {
                checks.extend(dropped(&settings, codex::Config::read, "Codex refuses all of it"));
                checks.extend(dropped(&agent.hooks_file(scope, root)?, codex::read_hooks, "Codex drops its hooks"));
                for file in codex::rules_files(scope, root)? {
                    checks.extend(dropped(&file, codex::Rules::read, "Codex drops the rules of every file"));
                }
            }
        }
    }
    Ok(checks)
}

fn dropped<T>(file: &Path, read: fn(&Path) -> Loaded<T>, effect: &str) -> Option<Check> {
    let message = match read(file) {
        Loaded::Absent | Loaded::Read(_) => return None,
        Loaded::Dropped(why) => format!("{} does not load, so {effect}: {why}", file.display()),
        Loaded::Unreadable(why) => why,
    };
    Some(Check::problem("files", message, "mend or remove that file"))
}
