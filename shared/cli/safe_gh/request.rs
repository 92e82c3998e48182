//! A parsed command line, from which a new one is built for gh.

use std::path::PathBuf;

use super::{Flag, Subcommand};
use crate::cli::OutputFlags;

/// What `--save` asks for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Save {
    Unnamed,
    /// A plain file name.
    As(String),
}

#[derive(Clone)]
pub struct Request {
    pub subcommand: &'static Subcommand,
    pub dir: Option<PathBuf>,
    pub output: OutputFlags,
    pub save: Option<Save>,
    /// Each `--repo`. Only a search uses more than the last.
    pub repositories: Vec<String>,
    /// The words before `--` that are not flags.
    pub operands: Vec<String>,
    /// The words after `--`.
    pub trailing: Vec<String>,
    /// In the order typed. A flag that takes no value has `true` or `false`.
    pub flags: Vec<(Flag, String)>,
}

impl Request {
    /// Each value given to a flag, by its long name.
    pub fn values<'a>(&'a self, long: &'a str) -> impl Iterator<Item = &'a str> {
        self.flags.iter().filter(move |(flag, _)| flag.long == long).map(|(_, value)| value.as_str())
    }

    /// The last value given to a flag.
    pub fn value<'a>(&'a self, long: &'a str) -> Option<&'a str> {
        self.values(long).last()
    }

    /// Whether a flag that takes no value is on.
    pub fn has(&self, long: &str) -> bool {
        self.value(long) == Some("true")
    }

    /// The operands, then what followed `--`.
    pub fn all_operands(&self) -> Vec<&str> {
        self.operands.iter().chain(&self.trailing).map(String::as_str).collect()
    }

    /// The flags but those in `own`, as gh's arguments.
    ///
    /// A value is joined to its flag, so gh cannot take it for another flag, whatever it holds.
    pub fn flags_for_gh(&self, own: &[&str]) -> Vec<String> {
        let spell = |(flag, value): &(Flag, String)| match flag.value {
            None if value == "true" => flag.long.to_owned(),
            _ => format!("{}={value}", flag.long),
        };
        self.flags.iter().filter(|(flag, _)| flag.long != "--jq" && !own.contains(&flag.long)).map(spell).collect()
    }
}
