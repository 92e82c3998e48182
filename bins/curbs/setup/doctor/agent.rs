//! The checks of one agent's files.

use std::path::{Path, PathBuf};

use anyhow::Result;
use curbs::agents::codex::{self, Trust};
use curbs::agents::{Agent, Handler, Scope, claude};
use curbs::cli::curbs::setup::Extras;
use curbs::policy::Policy;
use curbs::process;
use serde_json::Value;

use super::{Check, SCOPES, dropped_files};
use crate::setup::edit::SIGNATURE;
use crate::setup::hooks::{self, Hook};
use crate::setup::record::Install;
use crate::setup::rules::codex::PROFILE;
use crate::setup::{is_distinct, layout, plan};

/// An agent, and the scopes at which curbs is installed for it.
pub struct Patient<'a> {
    pub agent: Agent,
    root: &'a Path,
    installs: Vec<(Scope, &'a Install)>,
}

impl<'a> Patient<'a> {
    /// `installs` is the user's and the project's. A clone has curbs' files and no record of them.
    pub fn new(agent: Agent, root: &'a Path, installs: &'a [Install; 2]) -> Result<Self> {
        let mut patient = Self { agent, root, installs: Vec::new() };
        for (scope, install) in [Scope::User, Scope::Project].into_iter().zip(installs) {
            if is_distinct(scope, root)?
                && (install.agents.contains_key(agent.program()) || patient.has_files(scope)?)
            {
                patient.installs.push((scope, install));
            }
        }
        Ok(patient)
    }

    pub fn is_installed(&self) -> bool {
        !self.installs.is_empty()
    }

    fn has_files(&self, scope: Scope) -> Result<bool> {
        let (path, mark) = match self.agent {
            Agent::Claude => (self.agent.settings_file(scope, self.root)?, "\"Bash(curbs explain *)\""),
            Agent::Codex => (layout::codex_rules_file(scope, self.root)?, SIGNATURE),
        };
        Ok(plan::read(&path).ok().flatten().is_some_and(|text| text.contains(mark)))
    }

    /// Without a policy, there is no telling whether the rules are current.
    pub fn examine(&self, policy: Option<&Policy>) -> Result<Vec<Check>> {
        let (agent, name) = (self.agent, self.agent.program());
        let mut checks = dropped_files(agent, self.root)?;
        // Whatever a dropped file holds would only be reported again, as missing.
        let loads = checks.is_empty();
        if !self.is_installed() {
            let message = format!("curbs is not installed for {agent}: it has no rules and no hook");
            checks.push(Check::problem("rules", message, format!("run `curbs init --agent {name}`")));
        }
        for &(scope, install) in self.installs.iter().filter(|_| loads) {
            let extras = install.agents.get(name).copied().unwrap_or_default();
            checks.extend(policy.map(|policy| self.rules(scope, install, extras, policy)));
            let handlers = self.handlers(scope)?;
            for hook in hooks::ALL {
                let is_wanted = hooks::chosen(extras).any(|chosen| chosen.name == hook.name);
                checks.extend(self.hook(scope, hook, is_wanted, &handlers)?);
            }
            checks.extend(self.switches(scope, extras)?);
        }
        Ok(checks.into_iter().map(|check| Check { agent: Some(agent), ..check }).collect())
    }

    fn refresh(&self, scope: Scope) -> String {
        let scope = if scope == Scope::User { String::new() } else { format!(" --scope {scope}") };
        format!("run `curbs init --agent {}{scope}`", self.agent.program())
    }

    fn rules(&self, scope: Scope, install: &Install, extras: Extras, policy: &Policy) -> Check {
        let agent = self.agent;
        let targets = layout::targets(agent, scope, extras, policy);
        match targets.and_then(|targets| layout::merge(&targets, &mut install.clone())) {
            Err(error) => Check::failure("rules", &error),
            Ok(changes) if changes.is_empty() => Check::fine("rules", format!("{agent}'s {scope} rules are current")),
            Ok(changes) => {
                let paths: Vec<_> = changes.iter().map(|change| change.path.display().to_string()).collect();
                let message = format!("{agent}'s {scope} rules are stale or incomplete: {}", paths.join(", "));
                Check::problem("rules", message, self.refresh(scope))
            }
        }
    }

    fn handlers(&self, scope: Scope) -> Result<Vec<Handler>> {
        let file = self.agent.hooks_file(scope, self.root)?;
        let handlers = match self.agent {
            Agent::Claude => claude::Settings::read(&file).ok().map(|settings| settings.hooks()),
            Agent::Codex => codex::read_hooks(&file).ok(),
        };
        Ok(handlers.unwrap_or_default())
    }

    fn hook(&self, scope: Scope, hook: Hook, is_wanted: bool, handlers: &[Handler]) -> Result<Option<Check>> {
        let file = self.agent.hooks_file(scope, self.root)?;
        let subject = format!("{}'s {} hook in {}", self.agent, hook.name, file.display());
        let problem = |state: &str, mend: String| Some(Check::problem("hooks", format!("{subject} {state}"), mend));
        let Some((handler, program)) = handlers.iter().find_map(|each| Some((each, hook.program_of(each)?))) else {
            return Ok(problem("is missing", self.refresh(scope)).filter(|_| is_wanted));
        };
        if process::find(&program.to_string_lossy()).is_none() {
            return Ok(problem(&format!("starts {}, which is missing", program.display()), self.refresh(scope)));
        }
        let trust = match self.agent {
            Agent::Claude => Trust::Trusted,
            Agent::Codex => self.codex_user_config()?.hook_trust(&file, handler),
        };
        let review = || "in Codex, open /hooks and trust it".to_owned();
        Ok(match trust {
            Trust::Trusted => Some(Check::fine("hooks", format!("{subject} is in place"))),
            Trust::Untrusted => problem("is untrusted, so it does not run", review()),
            Trust::Modified => problem("has changed or moved since it was trusted, so it is untrusted", review()),
            Trust::Disabled => problem("is disabled", "in Codex, open /hooks and enable it".into()),
        })
    }

    /// The settings, in any file, that switch off what is installed at `scope`.
    fn switches(&self, scope: Scope, extras: Extras) -> Result<Vec<Check>> {
        let mut checks = Vec::new();
        let hook_switches = match self.agent {
            Agent::Claude => [("disableAllHooks", true), ("allowManagedHooksOnly", true)],
            Agent::Codex => [("features.hooks", false), ("features.codex_hooks", false)],
        };
        for (key, off) in hook_switches {
            if let Some((file, _)) = self.setting(key)?.filter(|(_, value)| *value == off) {
                let message = format!("`{key}` is {off} in {}, so the guard hook does not run", file.display());
                checks.push(Check::problem("hooks", message, "remove that key"));
            }
        }
        if self.agent == Agent::Codex {
            if scope == Scope::Project && !self.codex_user_config()?.trusts_project(self.root) {
                let message = "this project is untrusted in Codex, so its rules and hooks are ignored";
                checks.push(Check::problem("rules", message, "start Codex here, and trust the project"));
            }
            let other_profile = self.setting("default_permissions")?.filter(|(_, profile)| profile != PROFILE);
            if let Some((file, _)) = self.setting("sandbox_mode")?.or(other_profile).filter(|_| extras.deny_reads) {
                let message = format!("{} chooses another sandbox, so Codex discards the read denies", file.display());
                checks.push(Check::problem("rules", message, "remove `sandbox_mode` or `default_permissions` there"));
            }
        }
        Ok(checks)
    }

    /// The value in force of a dotted key, and the file that sets it.
    fn setting(&self, key: &str) -> Result<Option<(PathBuf, Value)>> {
        for scope in SCOPES.into_iter().rev() {
            let file = self.agent.settings_file(scope, self.root)?;
            let values = match self.agent {
                Agent::Claude => claude::Settings::read(&file).ok().map(|settings| settings.values),
                Agent::Codex => codex::Config::read(&file).ok().map(|config| config.values),
            };
            if let Some(value) = values.unwrap_or_default().pointer(&format!("/{}", key.replace('.', "/"))) {
                return Ok(Some((file, value.clone())));
            }
        }
        Ok(None)
    }

    fn codex_user_config(&self) -> Result<codex::Config> {
        Ok(codex::Config::read(&self.agent.settings_file(Scope::User, self.root)?).ok().unwrap_or_default())
    }
}
