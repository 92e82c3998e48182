//! Claude Code keeps its rules and hooks in one file, `settings.json`.

use std::path::Path;

use anyhow::{Error, Result};
use curbs::agents::claude::Settings;
use curbs::agents::{Agent, Handler, Scope};
use curbs::cli::curbs::setup::Extras;
use serde_json::Value;

use super::{Claude, rules};
use crate::agents::{HookTrust, Installing};
use crate::setup::{self, Change, Check, List, Source, Target, Wanted};

impl Installing for Claude {
    fn rules_file(&self, source: &Source) -> Result<String> {
        rules::settings(source)
    }

    fn read_denies_file(&self, _: &Source) -> Result<Option<String>> {
        Ok(None)
    }

    fn targets(&self, source: &Source, _: Extras, hooks: Vec<List>) -> Result<Vec<Target>> {
        Ok(vec![Target {
            path: Agent::Claude.settings_file(source.scope, source.root)?,
            wanted: Wanted::Lists(rules::lists(source)?.into_iter().chain(hooks).collect()),
            check: |text| Settings::parse(text).map(drop).map_err(Error::msg),
        }])
    }

    fn notices(&self, _: Extras) -> Vec<String> {
        Vec::new()
    }

    fn step_after_init(&self, _: &Change, _: Scope) -> Option<String> {
        None
    }

    fn step_after_uninstall(&self, _: &Change) -> Option<String> {
        None
    }

    fn has_our_rules(&self, scope: Scope, root: &Path) -> Result<bool> {
        Ok(setup::file_holds(&Agent::Claude.settings_file(scope, root)?, "\"Bash(curbs explain *)\""))
    }

    fn dropped_files(&self, scope: Scope, root: &Path) -> Result<Vec<Check>> {
        let file = Agent::Claude.settings_file(scope, root)?;
        Ok(Check::dropped(&file, Settings::read, "Claude Code ignores all of it").into_iter().collect())
    }

    fn read_settings(&self, file: &Path) -> Option<Value> {
        Settings::read(file).ok().map(|settings| settings.values)
    }

    fn read_hooks(&self, file: &Path) -> Option<Vec<Handler>> {
        Settings::read(file).ok().map(|settings| settings.hooks())
    }

    fn hook_trust(&self, _: &Path, _: &Handler, _: &Path) -> Result<HookTrust> {
        Ok(HookTrust::Trusted)
    }

    fn hook_switches(&self) -> &'static [(&'static str, bool)] {
        &[("disableAllHooks", true)]
    }

    fn other_problems(&self, _: Scope, _: Extras, root: &Path) -> Result<Vec<Check>> {
        Ok(Check::hooks_switched_off(Agent::Claude, root, "allowManagedHooksOnly", true)?.into_iter().collect())
    }
}
