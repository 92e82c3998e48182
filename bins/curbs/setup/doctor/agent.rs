//! The checks of one agent's files.

use std::path::Path;

use anyhow::Result;
use curbs::agents::{Agent, Scope};
use curbs::policy::Policy;

use super::{Check, dropped_files};
use crate::agents::{HookTrust, adapter};
use crate::hooks::{self, Hook, State};
use crate::setup::record::Install;
use crate::setup::{Options, is_distinct, layout};

/// An agent, and the scopes at which curbs is installed for it.
pub struct CheckedAgent<'a> {
    pub agent: Agent,
    root: &'a Path,
    installs: Vec<(Scope, &'a Install)>,
}

impl<'a> CheckedAgent<'a> {
    /// `installs` is the user's and the project's.
    pub fn new(agent: Agent, root: &'a Path, installs: &'a [Install; 2]) -> Result<Self> {
        let mut checked = Self { agent, root, installs: Vec::new() };
        for (scope, install) in [Scope::User, Scope::Project].into_iter().zip(installs) {
            if is_distinct(scope, root)? && install.agents.contains_key(agent.program()) {
                checked.installs.push((scope, install));
            }
        }
        Ok(checked)
    }

    pub fn is_installed(&self) -> bool {
        !self.installs.is_empty()
    }

    /// Without a policy, there is no telling whether the rules are current.
    pub fn check(&self, policy: Option<&Policy>) -> Result<Vec<Check>> {
        let (agent, name) = (self.agent, self.agent.program());
        let mut checks = dropped_files(agent, self.root)?;
        // Whatever a dropped file holds would only be reported again, as missing.
        let loads = checks.is_empty();
        if !self.is_installed() {
            let message = format!("curbs is not installed for {agent}: it has no rules and no hook");
            checks.push(Check::problem("rules", message, format!("run `curbs init --agent {name}`")));
        }
        for &(scope, install) in self.installs.iter().filter(|_| loads) {
            let options = install.agents.get(name).copied().unwrap_or_default();
            checks.extend(policy.map(|policy| self.rules(scope, install, options, policy)));
            for hook in hooks::ALL {
                let is_wanted = hooks::chosen(options).any(|chosen| chosen == hook);
                checks.extend(self.hook(scope, hook, is_wanted)?);
            }
            for &(key, off) in adapter(agent).hook_switches() {
                checks.extend(Check::hooks_switched_off(agent, self.root, key, off)?);
            }
            checks.extend(adapter(agent).other_problems(scope, options, self.root)?);
        }
        if loads {
            let is_unattended = |(_, install): &(_, &Install)| install.agents.get(name).is_some_and(|it| it.unattended);
            checks.extend(adapter(agent).check_sandbox(self.root, self.installs.iter().any(is_unattended))?);
        }
        Ok(checks.into_iter().map(|check| Check { agent: Some(agent), ..check }).collect())
    }

    fn refresh(&self, scope: Scope) -> String {
        let scope = if scope == Scope::User { String::new() } else { format!(" --scope {scope}") };
        format!("run `curbs init --agent {}{scope}`", self.agent.program())
    }

    fn rules(&self, scope: Scope, install: &Install, options: Options, policy: &Policy) -> Check {
        let agent = self.agent;
        let targets = layout::targets(agent, scope, options, policy);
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

    fn hook(&self, scope: Scope, hook: Hook, is_wanted: bool) -> Result<Option<Check>> {
        let (agent, adapter) = (self.agent, adapter(self.agent));
        let file = agent.hooks_file(scope, self.root)?;
        let mut states = Vec::new();
        for handler in adapter.read_hooks(&file).unwrap_or_default() {
            states.extend(hook.state(&handler, adapter.hook_trust(&file, &handler, self.root)?, self.root));
        }
        let subject = format!("{agent}'s {} hook in {}", hook.name, file.display());
        if states.contains(&State::InPlace) {
            return Ok(Some(Check::fine("hooks", format!("{subject} is in place"))));
        }
        let in_menu = |action| format!("in {agent}, open /hooks and {action} it");
        let (state, fix) = match states.first() {
            None if !is_wanted => return Ok(None),
            None | Some(State::InPlace) => ("is missing".into(), self.refresh(scope)),
            Some(State::ProgramMissing(program)) => {
                (format!("starts {}, which is missing", program.display()), self.refresh(scope))
            }
            Some(State::InBackground) => {
                ("runs in the background, so its answer is ignored".into(), self.refresh(scope))
            }
            Some(State::NotTrusted(HookTrust::Disabled)) => ("is disabled".into(), in_menu("enable")),
            Some(State::NotTrusted(HookTrust::Modified)) => {
                ("has changed or moved since it was trusted, so it is untrusted".into(), in_menu("trust"))
            }
            Some(State::NotTrusted(_)) => ("is untrusted, so it does not run".into(), in_menu("trust")),
        };
        Ok(Some(Check::problem("hooks", format!("{subject} {state}"), fix)))
    }
}
