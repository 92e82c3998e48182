//! A parsed command line, from which a new one is built for git.

use std::ffi::{OsStr, OsString};
use std::path::PathBuf;

use super::{Flag, Form, Verb};
use crate::cli::OutputFlags;

#[derive(Clone)]
pub(super) enum Word {
    /// `name` is the one of the flag's names that was typed.
    Flag { flag: Flag, name: &'static str, value: Option<OsString> },
    /// It never starts with `-`.
    Operand(OsString),
}

#[derive(Clone)]
pub struct Request {
    pub dir: Option<PathBuf>,
    pub output: OutputFlags,
    /// What followed `--`, if that was typed.
    pub paths: Option<Vec<OsString>>,
    pub(super) verb: Verb,
    pub(super) page: usize,
    /// In the order typed, which matters to `--not`, `--and` and `rev-parse`.
    pub(super) words: Vec<Word>,
}

impl Request {
    pub fn name(&self) -> &'static str {
        self.verb.definition().name
    }

    #[doc(hidden)]
    pub fn verb(&self) -> Verb {
        self.verb
    }

    /// The page of a long patch that `--page` asks for, from 1.
    #[doc(hidden)]
    pub fn page(&self) -> usize {
        self.page
    }

    pub fn form(&self) -> Form {
        self.flags().map(|(flag, _)| flag.form).fold(self.verb.definition().form, Form::max)
    }

    /// Whether any of these flags was typed, under any of its names.
    pub fn has(&self, names: &[&str]) -> bool {
        self.flags().any(|(flag, _)| flag.names().any(|name| names.contains(&name)))
    }

    /// Each value given to a flag.
    pub fn values<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a OsStr> {
        self.flags().filter(move |(flag, _)| flag.names().any(|known| known == name)).filter_map(|(_, value)| value)
    }

    /// The last value given to a flag.
    pub fn value(&self, name: &str) -> Option<String> {
        self.values(name).last().map(|value| value.to_string_lossy().into_owned())
    }

    /// The words before `--` that are not flags.
    pub fn operands(&self) -> Vec<&OsStr> {
        self.words.iter().filter_map(|word| if let Word::Operand(text) = word { Some(&**text) } else { None }).collect()
    }

    /// The operands, then what followed `--`.
    pub fn operands_and_paths(&self) -> Vec<&OsStr> {
        self.operands().into_iter().chain(self.paths.iter().flatten().map(|path| &**path)).collect()
    }

    /// Takes out the first operand, or else the first word after `--`.
    pub fn take_operand(&mut self) -> Option<OsString> {
        match self.words.iter().position(|word| matches!(word, Word::Operand(_))).map(|at| self.words.remove(at)) {
            Some(Word::Operand(text)) => Some(text),
            _ => self.paths.as_mut().filter(|paths| !paths.is_empty()).map(|paths| paths.remove(0)),
        }
    }

    #[must_use]
    pub fn without(&self, names: &[&str]) -> Self {
        let mut request = self.clone();
        request
            .words
            .retain(|word| !matches!(word, Word::Flag { flag, .. } if flag.names().any(|name| names.contains(&name))));
        request
    }

    /// The flags alone, as git's arguments.
    pub fn flag_args(&self) -> Vec<OsString> {
        self.words.iter().filter(|word| matches!(word, Word::Flag { .. })).flat_map(Word::to_args).collect()
    }

    /// All that follows the subcommand, as git's arguments.
    pub fn args(&self) -> Vec<OsString> {
        let paths = self.paths.iter().flat_map(|paths| ["--".into()].into_iter().chain(paths.clone()));
        self.words.iter().flat_map(Word::to_args).chain(paths).collect()
    }

    fn flags(&self) -> impl Iterator<Item = (&Flag, Option<&OsStr>)> {
        self.words.iter().filter_map(|word| match word {
            Word::Flag { flag, value, .. } => Some((flag, value.as_deref())),
            Word::Operand(_) => None,
        })
    }
}

impl Word {
    /// A value is joined to its flag, so git cannot take it for another flag, whatever it holds.
    fn to_args(&self) -> Vec<OsString> {
        match self {
            Self::Operand(text) => vec![text.clone()],
            Self::Flag { name, value: None, flag } if flag.takes == super::Takes::ValueIfAny => {
                vec![format!("{name}=HEAD").into()]
            }
            Self::Flag { name, value: None, .. } => vec![name.into()],
            Self::Flag { name, value: Some(value), .. } if value.is_empty() && !name.starts_with("--") => {
                vec![name.into(), value.clone()]
            }
            Self::Flag { name, value: Some(value), .. } => {
                let joint = if name.starts_with("--") { "=" } else { "" };
                vec![[name.as_ref(), joint.as_ref(), &**value].into_iter().collect()]
            }
        }
    }
}
