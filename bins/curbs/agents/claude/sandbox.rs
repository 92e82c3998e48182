//! Claude Code's sandbox: the settings for unattended work, and whether it can run here.

use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use curbs::agents::Scope;
use curbs::process::{self, Spawn};
use serde_json::{Value, json};

use crate::setup::{List, Setting, Source, unattended};

/// What fails in the sandbox, for the model.
pub const LIMITS: &str =
    "Git config is read-only: use `git switch --no-track`; `git worktree add` and `git config` fail.";

/// The paths of a project that it protects by itself. It mounts the null device on those that are missing.
pub const PLACEHOLDERS: &[&str] = &[
    // It adds these two to the user's global list itself.
    "**/.claude/.cc-writes/",
    "**/.claude/settings.local.json",
    ".bash_profile",
    ".bashrc",
    ".claude/agents",
    ".claude/commands",
    ".claude/hooks",
    ".claude/launch.json",
    ".claude/loop.md",
    ".claude/output-styles",
    ".claude/routines",
    ".claude/scheduled_tasks.json",
    ".claude/settings.json",
    ".claude/settings.local.json",
    ".claude/skills",
    ".claude/workflows",
    ".gitconfig",
    ".gitmodules",
    ".idea",
    ".mcp.json",
    ".profile",
    ".ripgreprc",
    ".vscode",
    ".zprofile",
    ".zshrc",
];

pub fn lists(source: &Source) -> Result<Vec<List>> {
    let profile = &source.sandbox;
    let writable = profile.folders().map(|folder| source.home_relative(folder)).collect::<Result<Vec<_>>>()?;
    let hidden = profile.hidden_variables.iter().map(|name| json!({ "name": name, "mode": "deny" }));
    // A pattern with `**` protects only the files that exist.
    let protected = source.protected_in_project()?.into_iter().map(|path| format!("Edit({})", path.display()));
    Ok(vec![
        // It still asks before an edit to git's files or its own settings.
        List::new(["permissions", "allow"], ["Edit(./**)"]),
        List::new(["permissions", "deny"], protected),
        List::new(["sandbox", "filesystem", "allowWrite"], writable),
        List::new(["sandbox", "network", "allowedDomains"], profile.domains.clone()),
        List::new(["sandbox", "credentials", "envVars"], hidden),
    ])
}

/// `own` is what the settings file holds now.
pub fn settings(source: &Source, own: &Value) -> Result<Vec<Setting>> {
    let mut settings = vec![
        Setting::new(["sandbox", "enabled"], true),
        // Without this, a sandbox that cannot start means a warning and no sandbox.
        Setting::new(["sandbox", "failIfUnavailable"], true),
        Setting::new(["sandbox", "autoAllowBashIfSandboxed"], true),
    ];
    if source.scope == Scope::User {
        settings.push(Setting::new(["sandbox", "network", "strictAllowlist"], true));
    }
    if cfg!(target_os = "macos") {
        // On Linux a command has a loopback interface of its own.
        settings.push(Setting::new(["sandbox", "network", "allowLocalBinding"], true));
    }
    let variables = unattended::git_variables(source)?;
    if variables.iter().take(2).all(|(name, value)| own["env"].get(name).is_none_or(|own| own == value)) {
        settings.extend(variables.into_iter().map(|(name, value)| Setting::new(["env", name], value)));
    }
    Ok(settings)
}

/// Why the sandbox cannot start on this machine, and what to do about it.
pub fn obstacle(root: &Path) -> Option<(String, &'static str)> {
    if cfg!(target_os = "macos") {
        return None;
    }
    let missing: Vec<_> = ["bwrap", "socat"].into_iter().filter(|name| process::find(name).is_none()).collect();
    if !missing.is_empty() {
        let cause = format!("{} cannot be found", missing.join(" and "));
        return Some((cause, "install bubblewrap and socat, as with `sudo apt-get install bubblewrap socat`"));
    }
    let trial = process::find_trusted("bwrap", root).and_then(|bwrap| {
        let arguments = ["--unshare-user", "--unshare-net", "--ro-bind", "/", "/", "/bin/sh", "-c", ":"];
        Spawn::new(&bwrap, Path::new("/"), Duration::from_secs(10)).args(arguments).capture()
    });
    let cause = match trial {
        Ok(trial) if trial.status.success() => return None,
        Ok(trial) => String::from_utf8_lossy(&trial.stderr).trim().to_owned(),
        Err(error) => format!("{error:#}"),
    };
    let fix = "let bubblewrap make user namespaces; on Ubuntu 24.04 that takes an AppArmor profile for it";
    Some((format!("bubblewrap does not start ({cause})"), fix))
}

/// What the installed client says against its sandbox. It has no way to run a command there without a model.
pub fn clients_complaint(root: &Path) -> Option<String> {
    let program = process::find_trusted("claude", root).ok()?;
    // It writes to its home when it starts.
    let scratch = tempfile::tempdir().ok()?;
    std::fs::write(scratch.path().join("settings.json"), r#"{"sandbox": {"enabled": true}}"#).ok()?;
    let spawn = Spawn::new(&program, scratch.path(), Duration::from_secs(20)).args(["sandbox", "status"]);
    let spawn = spawn.inherit_env(|name| name == "PATH").env("HOME", scratch.path());
    let answer = spawn.env("CLAUDE_CONFIG_DIR", scratch.path()).capture().ok()?;
    let status: Value = serde_json::from_slice(&answer.stdout).ok()?;
    status["unavailableReason"].as_str().map(String::from)
}
