//! What a shell remembers between commands, and a subshell forgets.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use brush_parser::ast::CompoundCommand;
use curbs::files::without_dots;
use curbs::policy::guard::ALL_FOLDERS;
use curbs::policy::guard::programs::Place;

use super::words::ITEM_END;
use crate::guard::step::UNKNOWN;

/// The system opens no longer path.
pub const MAX_PATH: usize = 4096;

#[derive(Clone, Default)]
pub struct Scope {
    /// `None` once it cannot be known.
    pub dir: Option<PathBuf>,
    /// Where the shell is instead, if an earlier `cd` failed or went nowhere.
    pub dir_if_cd_failed: Option<PathBuf>,
    /// `set -e`.
    pub stops_on_error: bool,
    /// `shopt -s dotglob`, or zsh's `setopt globdots`.
    pub globs_hidden_files: bool,
    /// A variable that the script does not set still has a value: it sourced a file, or ran `set -u`.
    pub trusts_variables: bool,
    /// The variables that an outer shell has already expanded, to nothing, in the text at hand.
    pub expanded_outside: Vec<String>,
    pub pushed: Vec<Option<PathBuf>>,
    pub place: Place,
    /// `$1` and the rest.
    pub arguments: Rc<[String]>,
    pub functions: HashMap<String, Rc<CompoundCommand>>,
    pub variables: HashMap<String, Rc<str>>,
}

impl Scope {
    pub fn at(dir: PathBuf) -> Self {
        Self { dir: Some(dir), ..Self::default() }
    }

    /// Of the agent's environment only paths are used, so that no secret gets into an answer.
    pub fn variable(&self, name: &str) -> Option<String> {
        let inherited = || std::env::var(name).ok().filter(|value| value.starts_with('/'));
        match (self.variables.get(name), name) {
            (Some(value), _) => Some(value.to_string()),
            (_, "PWD") => Some(self.dir.as_ref().map_or(UNKNOWN.into(), |dir| dir.display().to_string())),
            (_, "TMPDIR") => inherited().or(Some("/tmp".into())),
            (_, "_" | "OLDPWD") => Some(UNKNOWN.into()),
            (_, "@") => Some(self.arguments.join(ITEM_END)),
            _ => match name.parse::<usize>() {
                Ok(number) => Some(self.arguments.get(number.wrapping_sub(1)).cloned().unwrap_or(UNKNOWN.into())),
                Err(_) => inherited().or_else(|| {
                    // The agent's shell may set one of these where its hooks do not see it.
                    let (_, default) = ALL_FOLDERS.iter().find(|(known, _)| *known == name)?;
                    Some(format!("{}/{default}", self.variable("HOME")?))
                }),
            },
        }
    }

    pub fn set(&mut self, name: &str, value: &str) {
        self.variables.insert(name.into(), value.into());
    }

    pub fn change_dir(&mut self, word: &str) {
        let dir = self.path(word).map(|path| without_dots(&path));
        self.set("OLDPWD", &self.variable("PWD").unwrap_or_default());
        self.dir = dir;
        let is_relative = !word.starts_with(['/', '$']);
        self.dir_if_cd_failed =
            self.dir_if_cd_failed.take().filter(|_| is_relative).map(|dir| without_dots(&dir.join(word)));
    }

    pub fn enter(&mut self, place: Place) {
        if place != Place::Here {
            (self.place, self.dir, self.dir_if_cd_failed) = (place, None, None);
        }
    }

    /// The `NAME=value` of the variables that choose a framework's environment.
    pub fn environments(&self) -> Vec<String> {
        let chosen = self.variables.iter().filter(|(name, _)| name.ends_with("_ENV"));
        chosen.map(|(name, value)| format!("{name}={value}")).collect()
    }

    /// The path that a relative word names if an earlier `cd` failed.
    pub fn path_if_cd_failed(&self, word: &str) -> Option<PathBuf> {
        let is_relative =
            !word.is_empty() && !word.starts_with('/') && !word.starts_with("${") && word.len() <= MAX_PATH;
        Some(self.dir_if_cd_failed.as_ref().filter(|_| is_relative)?.join(word))
    }

    /// The absolute path that a word names, if that can be known.
    pub fn path(&self, word: &str) -> Option<PathBuf> {
        if let Some(variable) = word.strip_prefix("${") {
            // Neither the command nor the environment sets it, so `"$DIR"/*` is `/*`.
            let (name, rest) = variable.split_once('}')?;
            return (name != "_" && ["/", "/*"].contains(&rest)).then(|| rest.into());
        }
        let path = if word.starts_with('/') { Path::new(word).to_owned() } else { self.dir.as_ref()?.join(word) };
        (!word.is_empty() && word.len() <= MAX_PATH).then_some(path)
    }
}
