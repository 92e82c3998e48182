//! Codex's permission profile, which denies reads or opens what unattended work needs.

use anyhow::Result;
use curbs::policy::guard::PathPattern;
use serde_json::Value;

use crate::setup::{IfSet, Key, Options, Source, unattended};

/// The name of the permission profile.
pub const PROFILE: &str = "curbs";

/// What denying reads costs.
pub const COST: &str = "With a read denied, Codex keeps even allowed commands in its sandbox: fetch-ci, safe-aws and \
                        safe-git's remote commands lose the network, unless `curbs init --mcp` serves them as tools. \
                        Choosing a sandbox mode discards the denies.";

/// What hiding tokens costs.
pub const TOKENS: &str = "Codex keeps hidden variables such as GH_TOKEN from the wrappers too: log in with `gh auth \
                          login` and an AWS profile, or list a variable under `sandbox.shown_variables`";

/// What to do where `.git` is a file. Codex's sandbox fails on a protected path below a file.
pub const IN_WORKTREE: &str =
    "start Codex with `--sandbox workspace-write` in a linked worktree or a submodule; commits there then prompt";

/// What fails in the sandbox, for the model.
pub const LIMITS: &str =
    "Git config is read-only: `git config` fails, and tracking is not saved. Use `rm -r`, since `-f` prompts.";

/// The table of paths that start from the project.
pub const IN_PROJECT: &str = ":workspace_roots";

/// The keys of `config.toml` for these options.
pub fn keys(source: &Source, options: Options) -> Result<Vec<Key>> {
    // Asked for unattended work, curbs chooses the sandbox. Otherwise the user's own choice stands.
    let if_set = if options.unattended { IfSet::Replace } else { IfSet::Fail };
    let mut keys = vec![
        // Any sandbox mode makes Codex discard the profile.
        Key::unset(&["sandbox_mode"], if_set),
        Key::new(&["default_permissions"], PROFILE, if_set),
        in_profile(&["extends"], ":workspace"),
    ];
    if options.deny_reads {
        keys.extend(read_denies(source)?);
    }
    if options.unattended {
        keys.extend(unattended_keys(source)?);
    }
    Ok(keys)
}

fn in_profile(path: &[&str], value: impl Into<toml::Value>) -> Key {
    Key::new(&[&["permissions", PROFILE], path].concat(), value, IfSet::Fail)
}

fn read_denies(source: &Source) -> Result<Vec<Key>> {
    // On Linux, Codex finds the matches of a glob before each command.
    let mut keys = vec![in_profile(&["filesystem", "glob_scan_max_depth"], 4)];
    for pattern in source.read_denies()? {
        let in_project = |path: &str| in_profile(&["filesystem", IN_PROJECT, path], "deny");
        keys.push(match pattern {
            PathPattern::Absolute(path) => in_profile(&["filesystem", &source.home_relative(&path)?], "deny"),
            PathPattern::InProject(path) => in_project(&path.to_string_lossy()),
            PathPattern::Anywhere(path) => in_project(&format!("**/{}", path.display())),
            PathPattern::Outside => continue,
        });
    }
    Ok(keys)
}

fn unattended_keys(source: &Source) -> Result<Vec<Key>> {
    let profile = &source.sandbox;
    let mut keys = vec![in_profile(&["filesystem", IN_PROJECT, ".git"], "write")];
    // `.git/commondir` cannot be among these: git stops at the empty file that Codex puts in its place.
    let of_git = [".git/config", ".git/config.worktree", ".git/hooks"];
    // Codex cannot protect two files of a folder that is missing, so it gets each folder whole. It
    // protects its own by itself.
    let protected = source.protected_in_project()?;
    let tops = protected.iter().filter_map(|path| path.iter().next()?.to_str()).filter(|top| *top != ".codex");
    for path in tops.chain(of_git) {
        keys.push(in_profile(&["filesystem", IN_PROJECT, path], "read"));
    }
    for folder in profile.folders() {
        keys.push(in_profile(&["filesystem", &source.home_relative(folder)?], "write"));
    }
    // A test's own loopback server needs the network on, and only the proxy then keeps it closed.
    keys.push(Key::new(&["features", "network_proxy"], true, IfSet::Replace));
    keys.push(in_profile(&["network", "enabled"], true));
    // Without this, HTTP clients send their calls to that server through the proxy, which refuses them.
    keys.push(in_profile(&["network", "allow_local_binding"], true));
    keys.extend(profile.domains.iter().map(|domain| in_profile(&["network", "domains", domain], "allow")));
    keys.push(Key::new(&["shell_environment_policy", "exclude"], profile.hidden_variables.clone(), IfSet::Replace));
    for (name, value) in unattended::git_variables(source)? {
        keys.push(Key::new(&["shell_environment_policy", "set", name], value, IfSet::Fail));
    }
    Ok(keys)
}

/// The profile in force, if it turns the network on with no proxy to hold it to its domains.
/// `setting` gives the value in force of a dotted key.
pub fn profile_with_open_network(setting: impl Fn(&str) -> Option<Value>) -> Option<String> {
    let name = setting("default_permissions")?.as_str()?.to_owned();
    let is_true = |key: &str| setting(key).is_some_and(|value| value == true);
    let has_proxy = is_true("features.network_proxy") || is_true("features.network_proxy.enabled");
    let means_to_limit = name == PROFILE || setting(&format!("permissions.{name}.network.domains")).is_some();
    (means_to_limit && is_true(&format!("permissions.{name}.network.enabled")) && !has_proxy).then_some(name)
}
