//! Claude Code keeps its rules and hooks in one file, `settings.json`.

use std::path::{Path, PathBuf};

use anyhow::{Error, Result};
use curbs::agents::claude::Settings;
use curbs::agents::{Agent, Handler, Scope};
use serde_json::Value;

use super::{Claude, rules, sandbox, server};
use crate::agents::{HookTrust, Installing};
use crate::setup::{self, Change, Check, List, Options, SIGNATURE, Source, Target, Wanted, unattended};

impl Installing for Claude {
    fn rules_file(&self, source: &Source) -> Result<String> {
        rules::settings(source)
    }

    fn read_denies_file(&self, _: &Source) -> Result<Option<String>> {
        Ok(None)
    }

    fn targets(&self, source: &Source, options: Options, hooks: Vec<List>) -> Result<Vec<Target>> {
        let path = Agent::Claude.settings_file(source.scope, source.root)?;
        let (mut lists, mut settings, mut targets) = (rules::lists(source)?, Vec::new(), Vec::new());
        if options.unattended {
            lists.extend(sandbox::lists(source)?);
            settings = sandbox::settings(source, &self.read_settings(&path).unwrap_or_default())?;
            let text = format!("<!-- {SIGNATURE} -->\n{}", unattended::instructions(source, sandbox::LIMITS));
            let path = instructions_file(source.scope, source.root)?;
            targets.push(Target { path, wanted: Wanted::Whole(text), check: |_| Ok(()) });
        }
        if options.mcp {
            lists.extend(server::lists(source));
            targets.push(server::registration(source)?);
        }
        lists.extend(hooks);
        let check = |text: &str| Settings::parse(text).map(drop).map_err(Error::msg);
        targets.insert(0, Target { path, wanted: Wanted::Json(lists, settings), check });
        Ok(targets)
    }

    fn notices(&self, options: Options, root: &Path) -> Vec<String> {
        let obstacle = options.unattended.then(|| sandbox::obstacle(root)).flatten();
        let notice = |(cause, fix)| {
            format!("Claude Code will refuse to start until its sandbox can run: {cause}. To fix that, {fix}")
        };
        obstacle.map(notice).into_iter().collect()
    }

    fn options_in_settings(&self, scope: Scope, root: &Path) -> Result<Options> {
        Ok(Options {
            unattended: setup::file_holds(&instructions_file(scope, root)?, SIGNATURE),
            mcp: server::is_registered(scope, root)?,
            ..Options::default()
        })
    }

    fn placeholders(&self) -> &'static [&'static str] {
        sandbox::PLACEHOLDERS
    }

    fn check_sandbox(&self, root: &Path, is_unattended: bool) -> Result<Vec<Check>> {
        let problem = |message: String, fix| Ok(vec![Check::problem("sandbox", message, fix)]);
        match setup::setting_in_force(Agent::Claude, root, "sandbox.enabled")? {
            Some((_, Value::Bool(true))) => {}
            Some((file, _)) if is_unattended => {
                let message = format!("{} switches Claude Code's sandbox off", file.display());
                return problem(message, "remove `sandbox.enabled` there");
            }
            _ => return Ok(Vec::new()),
        }
        let complaint = || sandbox::clients_complaint(root).map(|cause| (cause, "install what that names"));
        match sandbox::obstacle(root).or_else(complaint) {
            Some((cause, fix)) => problem(format!("Claude Code's sandbox is configured but cannot run: {cause}"), fix),
            None => Ok(vec![Check::fine("sandbox", "Claude Code's sandbox can run; only a session can try its walls")]),
        }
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

    fn other_problems(&self, _: Scope, _: Options, root: &Path) -> Result<Vec<Check>> {
        Ok(Check::hooks_switched_off(Agent::Claude, root, "allowManagedHooksOnly", true)?.into_iter().collect())
    }
}

/// Claude Code loads every file of `rules` into each session.
fn instructions_file(scope: Scope, root: &Path) -> Result<PathBuf> {
    Ok(Agent::Claude.dir(scope, root)?.join("rules/curbs.md"))
}
