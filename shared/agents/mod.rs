//! What curbs knows about Claude Code and Codex: where they keep their settings, when they drop a
//! file, and what their rules do with a command line.

pub mod claude;
pub mod codex;
mod handlers;
pub mod hook;
#[cfg(test)]
mod properties;
mod shape;
pub mod shell;

use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::ValueEnum;
use serde::Serialize;

pub use handlers::Handler;

use crate::files;

/// The most bytes read of one settings or rules file.
pub const MAX_FILE: u64 = 8 << 20;

/// The folders of a project in which some agent looks for settings or skills.
#[doc(hidden)]
pub const PROJECT_FOLDERS: [&str; 3] = [".claude", ".codex", ".agents"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, ValueEnum)]
#[serde(rename_all = "snake_case")]
pub enum Agent {
    /// Claude Code
    Claude,
    /// Codex
    Codex,
}

/// Whom a file applies to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, ValueEnum)]
#[serde(rename_all = "snake_case")]
pub enum Scope {
    /// You, in every project
    User,
    /// Everyone who works on this project
    Project,
    /// You, in this project. No command writes to it.
    #[value(skip)]
    Local,
    /// Everyone on this machine, set by an administrator
    Managed,
}

/// What a rule does with a call. In both agents the strictest match wins, which is the greatest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Decision {
    Allow,
    Ask,
    Deny,
}

/// What an agent makes of one file.
#[derive(Debug)]
pub enum Loaded<T> {
    Absent,
    /// The agent ignores the whole file, for this reason.
    Dropped(String),
    /// curbs cannot read the file, so what the agent does with it is unknown.
    Unreadable(String),
    Read(T),
}

impl Agent {
    pub const ALL: [Self; 2] = [Self::Claude, Self::Codex];

    /// The name of its executable, and of the agent on our command line.
    pub fn program(self) -> &'static str {
        match self {
            Self::Claude => "claude",
            Self::Codex => "codex",
        }
    }

    /// The folder of the user's own settings.
    pub fn home(self) -> Result<PathBuf> {
        match self {
            Self::Claude => files::dir_from_env("CLAUDE_CONFIG_DIR", ".claude"),
            Self::Codex => files::dir_from_env("CODEX_HOME", ".codex"),
        }
    }

    /// The folder of the settings at `scope`, for the project at `root`.
    pub fn dir(self, scope: Scope, root: &Path) -> Result<PathBuf> {
        Ok(match (scope, self) {
            (Scope::User, _) => self.home()?,
            (Scope::Project | Scope::Local, _) => root.join(format!(".{}", self.program())),
            (Scope::Managed, Self::Codex) => system("etc/codex"),
            (Scope::Managed, _) if cfg!(target_os = "macos") => system("Library/Application Support/ClaudeCode"),
            (Scope::Managed, Self::Claude) => system("etc/claude-code"),
        })
    }

    /// Claude Code's `settings.json`, or Codex's `config.toml`, at `scope`.
    pub fn settings_file(self, scope: Scope, root: &Path) -> Result<PathBuf> {
        Ok(self.dir(scope, root)?.join(match (self, scope) {
            (Self::Claude, Scope::Managed) => "managed-settings.json",
            (Self::Claude, Scope::Local) => "settings.local.json",
            (Self::Claude, _) => "settings.json",
            (Self::Codex, _) => "config.toml",
        }))
    }

    /// The JSON file whose `hooks` key holds the hooks at `scope`.
    pub fn hooks_file(self, scope: Scope, root: &Path) -> Result<PathBuf> {
        match self {
            Self::Claude => self.settings_file(scope, root),
            Self::Codex => Ok(self.dir(scope, root)?.join("hooks.json")),
        }
    }

    /// The folders searched for `NAME/SKILL.md` at `scope`, the preferred one first.
    pub fn skill_dirs(self, scope: Scope, root: &Path) -> Result<Vec<PathBuf>> {
        let own = self.dir(scope, root)?.join("skills");
        Ok(match (self, scope) {
            (Self::Codex, Scope::User) => vec![files::home()?.join(".agents/skills"), own],
            (Self::Codex, Scope::Project) => vec![root.join(".agents/skills"), own],
            (Self::Claude, Scope::Managed) => vec![self.dir(scope, root)?.join(".claude/skills")],
            _ => vec![own],
        })
    }
}

/// A machine-wide path. `CURBS_SYSTEM_ROOT` stands in for `/`, to examine a mounted image.
fn system(path: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("CURBS_SYSTEM_ROOT").unwrap_or("/".into())).join(path)
}

/// The first working tree of the repository at `root`. Linked worktrees share its trust and memory.
pub fn main_worktree(root: &Path) -> PathBuf {
    let link = files::read_text(&root.join(".git"), 4096).ok().flatten().unwrap_or_default();
    let main = link.strip_prefix("gitdir: ").and_then(|dir| dir.rsplit_once("/.git/worktrees/"));
    main.and_then(|(main, _)| files::resolve(&root.join(main)).ok()).unwrap_or_else(|| root.to_owned())
}

/// The entries of `dir` whose names end in `.extension`, in the order the agents load them.
pub fn files_in(dir: &Path, extension: &str) -> Vec<PathBuf> {
    let entries = dir.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let mut paths: Vec<_> = entries.filter(|path| path.extension().is_some_and(|found| found == extension)).collect();
    paths.sort();
    paths
}

impl<T> Loaded<T> {
    /// Reads `path`, and lets `parse` accept its text or say why the agent would not.
    pub fn from_file(path: &Path, parse: impl FnOnce(&str) -> Result<T, String>) -> Self {
        match files::read_text(path, MAX_FILE) {
            Ok(None) => Self::Absent,
            Ok(Some(text)) => parse(&text).map_or_else(Self::Dropped, Self::Read),
            Err(error) => Self::Unreadable(format!("{error:#}")),
        }
    }

    /// The contents, if the agent uses them.
    pub fn ok(self) -> Option<T> {
        match self {
            Self::Read(contents) => Some(contents),
            _ => None,
        }
    }
}

impl fmt::Display for Agent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Claude => "Claude Code",
            Self::Codex => "Codex",
        })
    }
}

impl fmt::Display for Scope {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::User => "user",
            Self::Project => "project",
            Self::Local => "local",
            Self::Managed => "managed",
        })
    }
}

impl Decision {
    /// The agent's own word for it.
    pub fn word(self, agent: Agent) -> &'static str {
        match (self, agent) {
            (Self::Allow, _) => "allow",
            (Self::Ask, Agent::Claude) => "ask",
            (Self::Deny, Agent::Claude) => "deny",
            (Self::Ask, Agent::Codex) => "prompt",
            (Self::Deny, Agent::Codex) => "forbidden",
        }
    }
}
