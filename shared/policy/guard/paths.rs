//! The paths that rules name.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use crate::files;

/// The variables that a path may start with, and their defaults under the home directory.
pub const FOLDERS: [(&str, &str); 4] = [
    ("XDG_CONFIG_HOME", ".config"),
    ("CLAUDE_CONFIG_DIR", ".claude"),
    ("CODEX_HOME", ".codex"),
    ("CARGO_HOME", ".cargo"),
];

/// [`FOLDERS`], and the variables that have been added since it was released.
#[doc(hidden)]
pub const ALL_FOLDERS: [(&str, &str); 5] =
    [FOLDERS[0], FOLDERS[1], FOLDERS[2], FOLDERS[3], ("XDG_STATE_HOME", ".local/state")];

/// A path in a rule. It covers whatever is below it, and `*` stands for any text within one name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PathPattern {
    /// Written from `/`, `~/` or a variable such as `$CODEX_HOME/`.
    Absolute(PathBuf),
    /// Written from `./`, the top of the project.
    InProject(PathBuf),
    /// Any other path, which matches at any depth.
    Anywhere(PathBuf),
    /// `<outside>`: whatever is in neither the project nor a temporary folder.
    Outside,
}

impl PathPattern {
    pub fn new(written: &str) -> Result<Self> {
        ensure!(!written.is_empty(), "a path is empty");
        let (first, rest) = written.split_once('/').unwrap_or((written, ""));
        ensure!(written.split('/').all(|name| name != ".."), "`{written}`: write the path without `..`");
        ensure!(!written.contains(['{', '[']), "`{written}`: the only wildcards are `*` and `?`");
        let rest = rest.trim_end_matches("/**");
        Ok(match first {
            "<outside>" => Self::Outside,
            "" => Self::Absolute(PathBuf::from("/").join(rest)),
            "~" => Self::Absolute(files::home()?.join(rest)),
            "." => Self::InProject(rest.into()),
            "**" => Self::Anywhere(rest.into()),
            _ => match first.strip_prefix('$').map(|name| ALL_FOLDERS.iter().find(|(known, _)| *known == name)) {
                Some(Some((name, default))) => Self::Absolute(files::dir_from_env(name, default)?.join(rest)),
                Some(None) => {
                    bail!("`{written}`: the known variables are {}", ALL_FOLDERS.map(|pair| pair.0).join(", "))
                }
                None => Self::Anywhere(written.trim_end_matches("/**").into()),
            },
        })
    }

    /// The path as Claude Code's `Read(…)` and `Edit(…)` take it, where an absolute one starts with `//`.
    pub fn for_claude(&self, home: &Path) -> Option<String> {
        Some(match self {
            Self::Absolute(path) => match path.strip_prefix(home) {
                Ok(below) => format!("~/{}", below.display()),
                Err(_) => format!("/{}", path.display()),
            },
            Self::InProject(path) => format!("./{}", path.display()),
            Self::Anywhere(path) => format!("**/{}", path.display()),
            Self::Outside => return None,
        })
    }
}
