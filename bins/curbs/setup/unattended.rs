//! What `curbs init --unattended` adds for every agent: the policy's keys, the model's instructions,
//! git's list of placeholders, and the summary for the user.

use std::path::{Path, PathBuf};

use anyhow::Result;
use curbs::agents::Scope;
use curbs::git::{self, Git};
use curbs::policy::{self, Policy};
use curbs::{files, process};

use super::edit::{IfSet, Key, SIGNATURE, Wanted};
use super::{Source, Target, plan};
use crate::agents::adapters;

const ALWAYS: [[&str; 2]; 2] = [["sandbox", "redirect"], ["undo", "enabled"]];
const PUBLISHING: [[&str; 2]; 2] = [["publish", "push"], ["publish", "pull_requests"]];

/// The keys to add to the user's policy, and the names of those to take out again. A value that the
/// user has written stays.
pub fn policy_keys(is_on: bool, publishes: bool) -> (Vec<Key>, Vec<&'static str>) {
    let (mut added, mut removed) = (Vec::new(), Vec::new());
    for (paths, is_wanted) in [(PUBLISHING, is_on && publishes), (ALWAYS, is_on)] {
        if is_wanted {
            added.extend(paths.map(|path| Key::new(&path, true, IfSet::Keep)));
        } else {
            removed.extend(paths.map(|[_, name]| name));
        }
    }
    (added, removed)
}

/// What an agent may do alone under `policy`, and what still needs the user.
pub fn summary(policy: &Policy) -> Vec<String> {
    let (mut alone, mut asks) = (vec!["read GitHub, CI and AWS"], vec!["a new dependency or another host"]);
    for (is_allowed, what) in [
        (policy.may_push(), "push a working branch"),
        (policy.may_open_pull_requests(), "open a pull request and answer reviews"),
    ] {
        if is_allowed { &mut alone } else { &mut asks }.push(what);
    }
    asks.extend(["a write outside the project", "a merge", "a deploy"]);
    let undo = if policy.undo().enabled { "`curbs undo` takes a step back" } else { "your policy switches undo off" };
    vec![
        format!("Alone, in its sandbox: edit, build, test and commit in the project; {undo}."),
        format!("Alone, through the wrappers: {}.", alone.join("; ")),
        format!("Still asks you: {}.", asks.join("; ")),
    ]
}

/// What the model reads at the start of every session. `limits` is what fails in this agent's sandbox.
pub fn instructions(source: &Source, limits: &str) -> String {
    let rows = source.wrappers.iter().filter(|row| row.is_built);
    let rows: String = rows.map(|row| format!("| {} | {} |\n", row.instead_of.0, row.instead_of.1)).collect();
    format!(
        "# curbs\n\
         Commands run in a sandbox with no network. These need no approval:\n\n\
         | Instead of | Run |\n|---|---|\n{rows}\n\
         Call each alone: no pipe, `cd`, `&&`, `2>&1` or `$(…)`. Use `-C DIR`, `--jq`, `--body-file`.\n\
         {limits} For those, new dependencies and docker, ask to leave the sandbox.\n"
    )
}

/// The caches of the toolchains on this machine that do not exist yet. A sandbox cannot make them.
pub fn missing_caches(policy: &Policy) -> Result<Vec<PathBuf>> {
    let mut caches = policy.sandbox_profile()?.caches;
    caches.retain(|cache| !cache.folder.exists() && process::find(&cache.program).is_some());
    Ok(caches.into_iter().map(|cache| cache.folder).collect())
}

/// The variables that have git, in an agent's session alone, ignore the sandbox's placeholder files.
/// `git add -A` would fail on those, or commit them.
pub fn git_variables(source: &Source) -> Result<Vec<(&'static str, String)>> {
    // A colleague has no such file, and would lose their own list for nothing.
    if source.scope != Scope::User {
        return Ok(Vec::new());
    }
    let file = source.home_relative(&ignore_file()?)?;
    Ok(vec![
        ("GIT_CONFIG_COUNT", "1".into()),
        ("GIT_CONFIG_KEY_0", "core.excludesFile".into()),
        ("GIT_CONFIG_VALUE_0", file),
    ])
}

fn ignore_file() -> Result<PathBuf> {
    Ok(policy::config_dir()?.join("git-ignore"))
}

/// The file that [`git_variables`] names. Git reads only one, so it holds a copy of the user's own list.
pub fn ignore_target(source: &Source) -> Result<Target> {
    let mut text = format!("# {SIGNATURE}. Edit your own list of ignored files, and run `curbs init`.\n");
    let protected = source.protected_in_project()?;
    let (patterns, own_names): (Vec<&str>, Vec<&str>) =
        adapters().flat_map(|adapter| adapter.placeholders()).partition(|name| name.starts_with("**/"));
    text.extend(patterns.iter().map(|pattern| format!("{pattern}\n")));
    let own_names = own_names.into_iter().map(Path::new);
    let mut names: Vec<_> = protected.iter().map(PathBuf::as_path).chain(own_names).flat_map(Path::ancestors).collect();
    names.retain(|name| !name.as_os_str().is_empty());
    names.sort();
    names.dedup();
    for name in names {
        // A placeholder is never a folder.
        text += &format!("/{0}\n!/{0}/\n", name.display());
    }
    let named = match Git::find(source.root) {
        Ok(git) => git.config(source.root, None).args(["--type=path", "core.excludesFile"]).capture()?.stdout,
        Err(_) => Vec::new(),
    };
    let own_list = match git::path_of(named.trim_ascii_end()) {
        path if path.is_absolute() && path != ignore_file()? => path.to_owned(),
        _ => files::dir_from_env("XDG_CONFIG_HOME", ".config")?.join("git/ignore"),
    };
    let own = plan::read(&own_list)?.unwrap_or_default();
    let own_lines =
        curbs::encoding::without_mark(&own).lines().filter(|line| !line.is_empty() && !patterns.contains(line));
    text += "\n# Your own list:\n";
    text.extend(own_lines.map(|line| format!("{line}\n")));
    Ok(Target { path: ignore_file()?, wanted: Wanted::Whole(text), check: |_| Ok(()) })
}
