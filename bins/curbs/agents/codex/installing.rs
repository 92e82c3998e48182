//! Codex keeps rules, hooks and settings in three files, and runs a hook only once the user trusts it.

use std::path::{Path, PathBuf};

use anyhow::{Error, Result};
use curbs::agents::codex::{self, Config, Rules};
use curbs::agents::{Agent, Handler, Scope};
use serde_json::Value;

use super::{Codex, rules, sandbox, server};
use crate::agents::{HookTrust, Installing};
use crate::setup::{self, Change, Check, Key, List, Options, SIGNATURE, Source, Target, Wanted, unattended};

impl Installing for Codex {
    fn rules_file(&self, source: &Source) -> Result<String> {
        match source.scope {
            Scope::Managed => Ok(rules::requirements(source)),
            Scope::User | Scope::Project | Scope::Local => rules::rules(source),
        }
    }

    fn read_denies_file(&self, source: &Source) -> Result<Option<String>> {
        if source.scope == Scope::Managed {
            return Ok(None);
        }
        let keys = sandbox::keys(source, Options { deny_reads: true, ..Options::default() })?;
        let profile = setup::rules::without_repeats(keys.iter().filter_map(Key::line).collect()).join("\n");
        Ok(Some(format!("# For the top of config.toml.\n# {}\n{profile}\n", sandbox::COST)))
    }

    fn targets(&self, source: &Source, options: Options, hooks: Vec<List>) -> Result<Vec<Target>> {
        let (scope, root) = (source.scope, source.root);
        let mut targets = vec![
            Target {
                path: our_rules_file(scope, root)?,
                wanted: Wanted::Whole(rules::rules(source)?),
                check: |text| Rules::parse(text).map(drop).map_err(Error::msg),
            },
            Target {
                path: Agent::Codex.hooks_file(scope, root)?,
                wanted: Wanted::Json(hooks, Vec::new()),
                check: |text| codex::parse_hooks(text).map(drop).map_err(Error::msg),
            },
        ];
        let mut keys = Vec::new();
        if options.deny_reads || options.unattended {
            keys.extend(sandbox::keys(source, options)?);
        }
        if options.mcp {
            keys.extend(server::keys(source)?);
        }
        if !keys.is_empty() {
            let wanted = Wanted::Keys(keys);
            let check = |text: &str| Config::parse(text).map(drop).map_err(Error::msg);
            targets.push(Target { path: Agent::Codex.settings_file(scope, root)?, wanted, check });
        }
        if options.unattended {
            let mut text = unattended::instructions(source, sandbox::LIMITS);
            if options.deny_reads && options.mcp {
                text += server::INSTRUCTIONS;
            }
            let wanted = Wanted::Block(Some(text));
            targets.push(Target { path: instructions_file(scope, root)?, wanted, check: |_| Ok(()) });
        }
        Ok(targets)
    }

    fn notices(&self, options: Options, _: &Path) -> Vec<String> {
        let has_hidden_token = ["GH_TOKEN", "GITHUB_TOKEN", "GITLAB_TOKEN", "AWS_ACCESS_KEY_ID"]
            .iter()
            .any(|name| std::env::var_os(name).is_some());
        let notices = [
            (options.deny_reads && !options.mcp, sandbox::COST),
            (options.unattended, sandbox::IN_WORKTREE),
            (options.unattended && has_hidden_token && !(options.deny_reads && options.mcp), sandbox::TOKENS),
        ];
        notices.into_iter().filter(|(applies, _)| *applies).map(|(_, notice)| notice.into()).collect()
    }

    fn options_in_settings(&self, scope: Scope, root: &Path) -> Result<Options> {
        let config = self.read_settings(&Agent::Codex.settings_file(scope, root)?).unwrap_or_default();
        let paths = &config["permissions"][sandbox::PROFILE]["filesystem"];
        Ok(Options {
            deny_reads: !paths["glob_scan_max_depth"].is_null(),
            unattended: paths[sandbox::IN_PROJECT][".git"] == "write",
            mcp: server::is_on(&config[setup::mcp::TABLE][setup::mcp::SERVER]),
            ..Options::default()
        })
    }

    /// It shows empty folders, which git does not see.
    fn placeholders(&self) -> &'static [&'static str] {
        &[]
    }

    fn check_sandbox(&self, root: &Path, is_unattended: bool) -> Result<Vec<Check>> {
        let mut checks = Vec::new();
        let setting =
            |key: &str| setup::setting_in_force(Agent::Codex, root, key).ok().flatten().map(|(_, value)| value);
        if let Some(name) = sandbox::profile_with_open_network(setting) {
            let message = format!("Codex's profile \"{name}\" has no proxy, so its network is open to every host");
            checks.push(Check::problem("sandbox", message, "set `features.network_proxy = true` in config.toml"));
        }
        if is_unattended && root.join(".git").is_file() {
            let message = "Codex's sandbox cannot start here under curbs' profile, since .git is a file";
            checks.push(Check::problem("sandbox", message, sandbox::IN_WORKTREE));
        } else if is_unattended {
            checks.push(setup::try_walls(Agent::Codex, root, &["codex", "sandbox", "--"]));
        }
        Ok(checks)
    }

    fn step_after_init(&self, change: &Change, scope: Scope) -> Option<String> {
        if !is_hooks_file(change) {
            return None;
        }
        let whose = if hooks_have_moved(change) { "curbs' hooks and your own" } else { "curbs' hooks" };
        let project = if scope == Scope::Project { "trust this project, " } else { "" };
        Some(format!("in Codex, {project}open /hooks and trust {whose}; until then they do not run"))
    }

    fn step_after_uninstall(&self, change: &Change) -> Option<String> {
        (is_hooks_file(change) && hooks_have_moved(change))
            .then(|| "Codex trusts hooks by position, so open /hooks there and trust yours again".into())
    }

    fn has_our_rules(&self, scope: Scope, root: &Path) -> Result<bool> {
        Ok(setup::file_holds(&our_rules_file(scope, root)?, SIGNATURE))
    }

    fn dropped_files(&self, scope: Scope, root: &Path) -> Result<Vec<Check>> {
        let mut checks = Vec::new();
        if scope == Scope::Local {
            return Ok(checks);
        }
        let (settings, hooks) = (Agent::Codex.settings_file(scope, root)?, Agent::Codex.hooks_file(scope, root)?);
        checks.extend(Check::dropped(&settings, Config::read, "Codex refuses all of it"));
        checks.extend(Check::dropped(&hooks, codex::read_hooks, "Codex drops its hooks"));
        for file in codex::rules_files(scope, root)? {
            checks.extend(Check::dropped(&file, Rules::read, "Codex drops the rules of every file"));
        }
        Ok(checks)
    }

    fn read_settings(&self, file: &Path) -> Option<Value> {
        Config::read(file).ok().map(|config| config.values)
    }

    fn read_hooks(&self, file: &Path) -> Option<Vec<Handler>> {
        codex::read_hooks(file).ok()
    }

    fn hook_trust(&self, file: &Path, hook: &Handler, root: &Path) -> Result<HookTrust> {
        Ok(user_config(root)?.hook_trust(file, hook))
    }

    fn hook_switches(&self) -> &'static [(&'static str, bool)] {
        &[("features.hooks", false), ("features.codex_hooks", false)]
    }

    fn other_problems(&self, scope: Scope, options: Options, root: &Path) -> Result<Vec<Check>> {
        let mut checks = Vec::new();
        if scope == Scope::Project && !user_config(root)?.trusts_project(root) {
            let message = "this project is untrusted in Codex, so its rules and hooks are ignored";
            checks.push(Check::problem("rules", message, "start Codex here, and trust the project"));
        }
        let setting = |key| setup::setting_in_force(Agent::Codex, root, key);
        let other_profile = setting("default_permissions")?.filter(|(_, profile)| profile != sandbox::PROFILE);
        let has_profile = options.deny_reads || options.unattended;
        if let Some((file, _)) = setting("sandbox_mode")?.or(other_profile).filter(|_| has_profile) {
            let lost = if options.deny_reads { "the read denies" } else { "the profile for unattended work" };
            let message = format!("{} chooses another sandbox, so Codex discards {lost}", file.display());
            checks.push(Check::problem("rules", message, "remove `sandbox_mode` or `default_permissions` there"));
        }
        Ok(checks)
    }
}

fn our_rules_file(scope: Scope, root: &Path) -> Result<PathBuf> {
    Ok(Agent::Codex.dir(scope, root)?.join("rules/curbs.rules"))
}

fn user_config(root: &Path) -> Result<Config> {
    Ok(Config::read(&Agent::Codex.settings_file(Scope::User, root)?).ok().unwrap_or_default())
}

/// The file that Codex loads into each session. An override, where there is one, takes its place.
fn instructions_file(scope: Scope, root: &Path) -> Result<PathBuf> {
    let folder = if scope == Scope::User { Agent::Codex.home()? } else { root.to_owned() };
    let overriding = folder.join("AGENTS.override.md");
    Ok(if overriding.exists() { overriding } else { folder.join("AGENTS.md") })
}

fn is_hooks_file(change: &Change) -> bool {
    change.path.ends_with("hooks.json")
}

/// Whether an edit to `hooks.json` gives a hook another position, which ends its trust.
fn hooks_have_moved(change: &Change) -> bool {
    let hooks_in = |text: &Option<String>| codex::parse_hooks(text.as_deref().unwrap_or_default()).unwrap_or_default();
    let before = hooks_in(&change.before);
    hooks_in(&change.after).iter().any(|hook| {
        let mut same = before.iter().filter(|old| old.event == hook.event && old.entry == hook.entry).peekable();
        same.peek().is_some() && same.all(|old| old.position != hook.position)
    })
}
