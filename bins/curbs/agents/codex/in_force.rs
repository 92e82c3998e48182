//! What Codex does with a command line under the rules and settings that it has here.

use std::io::{Read, Seek, SeekFrom};
use std::path::Path;

use anyhow::{Result, bail};
use curbs::agents::codex::{self, Config, Rules};
use curbs::agents::shell::{Line, Simple};
use curbs::agents::{Agent, Decision, Loaded, Scope};

use super::auditing::has_deny;
use super::server::Server;
use crate::agents::{Outcome, RulesInForce};
use crate::setup::setting_in_force;

pub struct InForce {
    rules: Rules,
    has_sandbox: bool,
    /// With a read denied, even an allowed command stays in the sandbox.
    denies_reads: bool,
    server: Server,
}

impl InForce {
    pub fn read(root: &Path) -> Result<Self> {
        let user = Config::read(&Agent::Codex.settings_file(Scope::User, root)?).ok().unwrap_or_default();
        let mut rules = Rules::default();
        for scope in [Scope::Managed, Scope::User, Scope::Project] {
            for file in codex::rules_files(scope, root)? {
                match Rules::read(&file) {
                    Loaded::Read(mut more) => {
                        // Trust may come from a launch flag, so a project's limits count either way.
                        let allows_count = scope != Scope::Project || user.trusts_project(root);
                        more.prefixes.retain(|rule| allows_count || rule.decision != Decision::Allow);
                        rules.extend(more);
                    }
                    Loaded::Absent => {}
                    Loaded::Dropped(why) | Loaded::Unreadable(why) => bail!("{}: {why}", file.display()),
                }
            }
        }
        let setting =
            |key: &str| Ok::<_, anyhow::Error>(setting_in_force(Agent::Codex, root, key)?.unwrap_or_default().1);
        let (mode, profile) = (setting("sandbox_mode")?, setting("default_permissions")?);
        let has_sandbox = mode != "danger-full-access" && profile != ":danger-full-access";
        let paths = setting(&format!("permissions.{}.filesystem", profile.as_str().unwrap_or_default()))?;
        Ok(Self { rules, has_sandbox, denies_reads: mode.is_null() && has_deny(&paths), server: Server::read(root)? })
    }
}

impl RulesInForce for InForce {
    fn outcome(&self, line: &str) -> Outcome {
        let removes_by_force = |command: &Simple| {
            let is_force = |word: &String| {
                word == "--force" || (word.starts_with('-') && !word.starts_with("--") && word.contains('f'))
            };
            command.program() == "rm" && command.words.iter().any(is_force)
        };
        match self.rules.decide(line).map(|rule| rule.decision) {
            Some(Decision::Deny) => Outcome::Denied,
            Some(Decision::Ask) => Outcome::Prompts,
            Some(Decision::Allow) if !self.denies_reads => Outcome::Unconfined,
            None if Line::parse(line).is_some_and(|line| line.commands.iter().any(removes_by_force)) => {
                Outcome::Prompts
            }
            _ if self.has_sandbox => Outcome::Confined,
            _ => Outcome::Unconfined,
        }
    }

    fn forbids_or_asks(&self, line: &str) -> bool {
        self.rules.decide(line).is_some_and(|rule| rule.decision != Decision::Allow)
    }

    fn tool_for(&self, wrapper: &str) -> Option<String> {
        self.server.tool_for(wrapper)
    }
}

/// Whether a call asks to leave the sandbox. A hook is not told, but the end of the transcript shows it.
pub fn is_escalated(transcript: &Path, call_id: &str) -> Result<bool> {
    const LAST_BYTES: u64 = 256 << 10;
    let Some(mut file) = curbs::files::open(transcript)? else { return Ok(false) };
    file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(LAST_BYTES)))?;
    let mut end = Vec::new();
    file.take(LAST_BYTES).read_to_end(&mut end)?;
    let id = format!("\"{call_id}\"");
    Ok(String::from_utf8_lossy(&end).lines().any(|line| line.contains(&id) && line.contains("require_escalated")))
}
