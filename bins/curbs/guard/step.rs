//! The things that a tool call does, as far as rules care.

use std::path::PathBuf;
use std::sync::Arc;

use curbs::policy::guard::Destination;

use super::arguments::{Arguments, Operand};

/// Stands in a word for text that is known only when the command runs.
pub const UNKNOWN: &str = "${_}";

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
            Effect::File(Access::Write | Access::Move, _) => vec!["writes"],
            Effect::File(Access::Delete, _) => vec!["writes", "deletes"],
            Effect::Print(_) => vec!["prints"],
        }
    }
}
