//! The things that a tool call does, as far as rules care.

use std::path::PathBuf;
use std::sync::Arc;

use curbs::policy::guard::Destination;

use super::arguments::{Arguments, Operand};

/// Stands in a word for text that is known only when the command runs.
pub const UNKNOWN: &str = "${_}";

/// Stands for what a program fetched from the network. As a command, it matches the rule against running that.
pub const DOWNLOAD: &str = "${_download}";

#[derive(Debug)]
pub struct Step {
    /// The command that does it, after expansion.
    pub words: Arc<[String]>,
    pub output: Option<Destination>,
    pub effect: Effect,
}

#[derive(Debug)]
pub enum Effect {
    Run {
        program: String,
        arguments: Arguments,
        input: Arc<str>,
        dir: Option<PathBuf>,
    },
    /// The path is absolute, and may hold wildcards.
    File(Access, PathBuf),
    /// Prints the variable of this name.
    Print(String),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Access {
    Read,
    Write,
    /// Takes a file or a whole folder from its place, and keeps it.
    Move,
    Delete,
    /// Loses what a file holds now. A step of this kind comes beside the write or deletion that does it.
    Overwrite,
    /// Changes the mode or owner of everything in a folder.
    ChangeModes,
}

impl Step {
    pub fn operands(&self) -> &[Operand] {
        match &self.effect {
            Effect::Run { arguments, .. } => &arguments.operands,
            _ => &[],
        }
    }

    /// The words by which to find the rules that could match.
    pub fn clues(&self) -> Vec<&str> {
        match &self.effect {
            Effect::Run { program, .. } => vec![program],
            Effect::File(Access::Read, _) => vec!["reads"],
            Effect::File(Access::Write, _) => vec!["writes"],
            Effect::File(Access::Move | Access::Delete, _) => vec!["writes", "deletes"],
            Effect::File(Access::Overwrite, _) => vec!["overwrites"],
            Effect::File(Access::ChangeModes, _) => vec!["changes_modes"],
            Effect::Print(_) => vec!["prints"],
        }
    }
}
