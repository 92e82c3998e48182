//! `curbs rules`, `init`, `uninstall` and `doctor`.

mod doctor;
mod init;
mod mcp;
mod recognition;
mod round_trip;
mod rules;
mod unattended;

use std::collections::BTreeMap;
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::support::{Outcome, Run, Sandbox, bin_dir};

const SETTINGS: &str = "../.claude/settings.json";
const HOOKS: &str = "../.codex/hooks.json";
const CONFIG: &str = "../.codex/config.toml";
const RULES: &str = "../.codex/rules/curbs.rules";
const SKILL: &str = "../.claude/skills/curbs/SKILL.md";
const POLICY: &str = "../.config/curbs/policy.toml";

const RECIPES: &str = "
[recipes.deploy]
description = 'Deploy one service'
run = ['echo', '{service}']
params.service = { one_of = ['api', 'web'] }
unsandboxed = true
[recipes.lint]
description = 'Lint'
run = ['echo']
";

/// Keeps this machine's own agents and managed settings out of sight.
fn alone(sandbox: &Sandbox, run: Run) -> Run {
    let path = std::env::join_paths([&sandbox.stubs, bin_dir()]).unwrap();
    run.env("PATH", path).env("CURBS_SYSTEM_ROOT", sandbox.home.join("system"))
}

fn curbs(sandbox: &Sandbox, arguments: &str) -> Outcome {
    alone(sandbox, sandbox.command(&format!("curbs {arguments}"))).run()
}

fn json(sandbox: &Sandbox, path: &str) -> Value {
    serde_json::from_str(&sandbox.read(path)).unwrap()
}

/// Everything below `dir`: each entry's mode, and its text or the target of its link.
fn tree(dir: &Path) -> BTreeMap<PathBuf, (u32, String)> {
    let mut entries = BTreeMap::new();
    for path in dir.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        let metadata = path.symlink_metadata().unwrap();
        let contents = match fs::read_link(&path) {
            Ok(target) => target.display().to_string(),
            Err(_) if metadata.is_dir() => String::new(),
            Err(_) => String::from_utf8_lossy(&fs::read(&path).unwrap()).into_owned(),
        };
        if metadata.is_dir() {
            entries.extend(tree(&path));
        }
        entries.insert(path, (metadata.permissions().mode(), contents));
    }
    entries
}

#[test]
fn the_manual_shows_what_happens() {
    let sandbox = Sandbox::repository();
    sandbox.stub("git", "");
    sandbox.check_examples("setup", |run| alone(&sandbox, run));
}
