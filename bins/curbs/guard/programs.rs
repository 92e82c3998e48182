//! What `policies/guard/programs.toml` says about a program. Only the entries asked for are parsed.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use memchr::memmem;
use serde::Deserialize;

const TABLE: &str = include_str!("../../../policies/guard/programs.toml");
const HEADER: &str = "[[programs]]";

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Program {
    names: Vec<String>,
    /// Options that take a value, two values, or none. Any other may take the next word.
    pub values: Options,
    pub pairs: Options,
    pub switches: Options,
    /// No option takes a value but those listed.
    pub complete: bool,
    /// A long option may be cut short.
    pub abbreviates: bool,
    /// A first word such as `+stable` is an option.
    pub toolchains: bool,
    /// Options with which it neither runs a command nor shows or changes a file.
    pub inert_with: Options,
    /// Options whose value is the directory to work in.
    pub chdir: Options,

    /// It runs the command that follows this many operands, or that follows one of these words.
    pub runs: Option<usize>,
    pub runs_after: Options,
    /// A subcommand that it does not know is the name of a tool to run.
    pub runs_tools: bool,
    /// It joins the command's words and hands them to a shell.
    pub joins: bool,
    pub place: Place,
    /// Options whose value is a shell script, or code in another language.
    pub script: Options,
    pub code: Options,
    /// With no file to run, it runs its input.
    pub language: Option<Language>,

    /// What it does with its operands.
    pub files: Option<FileUse>,
    /// Options with which a filter writes its files back.
    pub in_place: Options,
    /// Options whose value is a file that is read, may hold `@FILE`, or is written.
    pub reads: Options,
    pub uploads: Options,
    pub writes: Options,
}

/// Option names, separated by spaces.
#[derive(Debug, Default, Deserialize)]
pub struct Options(String);

impl Options {
    pub fn has(&self, name: &str) -> bool {
        self.0.split_whitespace().any(|listed| listed == name)
    }
}

/// Whose files a command sees.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Place {
    #[default]
    Here,
    /// Another machine or a running container, in an unknown directory.
    Remote,
    /// A new container, whose files are thrown away.
    Container,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Language {
    Shell,
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FileUse {
    Shows,
    /// Shows them, except the first, which is a pattern or script.
    Filters,
    Writes,
    /// Shows and writes them.
    Edits,
    Copies,
    Moves,
    Deletes,
}

/// The entry for a program, or for a subcommand such as `git push`.
pub fn find(name: &str) -> Option<Rc<Program>> {
    thread_local!(static PARSED: RefCell<HashMap<String, Option<Rc<Program>>>> = RefCell::default());
    PARSED.with_borrow_mut(|parsed| parsed.entry(name.to_owned()).or_insert_with(|| parse(name).map(Rc::new)).clone())
}

fn parse(name: &str) -> Option<Program> {
    memmem::find_iter(TABLE.as_bytes(), &format!("\"{name}\"")).find_map(|at| {
        let start = TABLE[..at].rfind(HEADER)? + HEADER.len();
        let text = TABLE[start..].split(HEADER).next()?;
        let program: Program = toml::from_str(text).expect("the built-in programs are valid");
        program.names.iter().any(|listed| listed == name).then_some(program)
    })
}

/// The name that rules know a program by: `/usr/bin/python3.12` is `python`, and `lerna@8` is `lerna`.
pub fn name_of(word: &str) -> &str {
    let file = word.rsplit('/').next().unwrap_or(word);
    let name = file.split('@').next().unwrap_or(file).trim_end_matches(".exe");
    let has_variants = |family: &&str| {
        name.strip_prefix(family).is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit() || c == '.'))
    };
    ["python", "sqlite", "mkfs"].into_iter().find(has_variants).unwrap_or(name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_name_finds_its_own_entry() {
        let table: HashMap<String, Vec<Program>> = toml::from_str(TABLE).unwrap();
        for program in &table["programs"] {
            for name in &program.names {
                assert_eq!(find(name).unwrap().names, program.names, "{name} is listed twice");
            }
        }
    }
}
