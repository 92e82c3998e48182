//! The command line of safe-git: git's own spelling, limited to what is declared here.
//!
//! Git's grammar (`-5`, `-M50%`, order that matters) is not clap's, so [`parse`] reads it. Both it
//! and the clap definition, which gives help, completions and man pages, are built from one table.

mod flags;
mod parse;
mod read_only;
mod refusals;
mod request;
mod subcommands;

use std::collections::HashSet;

use clap::{Arg, ArgAction, Args, Command, ValueHint};

pub use parse::parse;
#[doc(hidden)]
pub use read_only::{ConfigQuery, ReadOnly};
pub use request::Request;
#[doc(hidden)]
pub use subcommands::Verb;
pub use subcommands::{SUBCOMMANDS, Subcommand};

use super::OutputFlags;

/// How an answer is written. Of the forms that a request's flags ask for, the last here wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Form {
    /// The flag is accepted and dropped.
    Ignored,
    /// Our own layout, within the budget.
    Compact,
    /// Git's layout, within the budget.
    Text,
    /// Git's bytes, uncut.
    Exact,
}

/// Whether a flag has a value, and where.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Takes {
    Nothing,
    Value,
    AttachedValue,
    ValueIfAny,
}

/// One entry of the flag table.
#[derive(Clone, Copy, Debug)]
pub struct Flag {
    names: &'static str,
    pub takes: Takes,
    /// The value's name, or its choices.
    pub value: &'static str,
    pub form: Form,
}

impl Flag {
    fn read(entry: &'static str, form: Form) -> Self {
        let (names, rest) = entry.split_at(entry.find(['=', '[']).unwrap_or(entry.len()));
        let takes = match rest.as_bytes() {
            [] => Takes::Nothing,
            [b'=', ..] => Takes::Value,
            [_, b'=', ..] => Takes::AttachedValue,
            _ => Takes::ValueIfAny,
        };
        Self { names, takes, value: rest.trim_matches(['=', '[', '_', ']']), form }
    }

    pub fn names(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.names.split(',')
    }

    /// The only values that it takes, if they are limited.
    pub fn choices(&self) -> Option<Vec<&'static str>> {
        self.value.contains(char::is_lowercase).then(|| self.value.split('|').collect())
    }
}

impl Subcommand {
    /// Its flags. Where two have the same name, the first counts.
    pub fn flags(&self) -> impl Iterator<Item = Flag> + use<> {
        self.flags_in(|_| true)
    }

    /// The flags of those groups whose text is `wanted`.
    fn flags_in<F: Fn(&str) -> bool>(&self, wanted: F) -> impl Iterator<Item = Flag> + use<F> {
        let groups = self.flags.iter().chain([&flags::NO_EFFECT]).filter(move |group| wanted(group.1));
        groups.flat_map(|group| group.1.split_ascii_whitespace().map(|entry| Flag::read(entry, group.0)))
    }

    fn flag(&self, name: &str) -> Option<Flag> {
        self.flags_in(|text| text.contains(name)).find(|flag| flag.names().any(|known| known == name))
    }

    fn define(&self, command: Command) -> Command {
        let mut command = command.about(self.about).disable_help_flag(true);
        let mut defined = HashSet::new();
        for flag in self.flags() {
            if flag.names().all(|name| !defined.contains(name)) {
                command = command.arg(define_flag(flag));
            }
            defined.extend(flag.names());
        }
        if !self.operands.is_empty() {
            command = command.arg(
                Arg::new("operands")
                    .value_name("OPERAND")
                    .num_args(0..)
                    .value_hint(ValueHint::AnyPath)
                    .help(self.operands),
            );
        }
        command
            .arg(Arg::new("help").long("help").action(ArgAction::Help).help("Print help"))
            .override_usage(format!("safe-git {} [OPTIONS] {}", self.name, self.operands).trim_end().to_owned())
            .after_help(format!("Examples:\n  safe-git {} {}", self.name, self.example))
    }
}

fn define_flag(flag: Flag) -> Arg {
    let heading = match flag.form {
        Form::Ignored => "Accepted, with no effect",
        Form::Compact => "As in git",
        Form::Text => "As in git, with git's layout",
        Form::Exact => "As in git, with git's exact bytes",
    };
    let mut arg = Arg::new(flag.names).help_heading(heading);
    for name in flag.names() {
        arg = match (name.strip_prefix("--"), name.chars().last().unwrap_or_default()) {
            (Some(long), _) if arg.get_long().is_none() => arg.long(long),
            (Some(long), _) => arg.visible_alias(long),
            (None, short) if arg.get_short().is_none() => arg.short(short),
            (None, short) => arg.visible_short_alias(short),
        };
    }
    let arg = match flag.takes {
        Takes::Nothing => return arg.action(ArgAction::Count),
        Takes::Value => arg.action(ArgAction::Append),
        Takes::AttachedValue => arg.num_args(0..=1).require_equals(true),
        Takes::ValueIfAny => arg.num_args(0..=1),
    };
    match flag.choices() {
        Some(choices) => arg.value_name("CHOICE").value_parser(choices),
        None => arg.value_name(flag.value),
    }
}

const EXAMPLES: &str = "Examples:
  safe-git changes
  safe-git log --oneline -5
  safe-git -C ../api diff main...HEAD -- src
  safe-git why src/main.rs:42";

pub fn command() -> Command {
    let dir = Arg::new("dir").short('C').value_name("DIR").value_hint(ValueHint::DirPath);
    let mut command = OutputFlags::augment_args(Command::new("safe-git"))
        .about("Read-only git, within one organisation")
        .version(env!("CARGO_PKG_VERSION"))
        .arg(dir.help("Work in DIR, which must be in the project, one of its worktrees or a root"))
        .arg(Arg::new("page").long("page").value_name("N").help("Show page N of a patch that is over the budget"))
        .arg(Arg::new("no-pager").long("no-pager").action(ArgAction::SetTrue).help("Accepted; there is never a pager"))
        .disable_help_subcommand(true)
        .arg_required_else_help(true)
        .after_help(EXAMPLES);
    for subcommand in SUBCOMMANDS {
        let Some((first, second)) = subcommand.name.split_once(' ') else {
            command = command.subcommand(subcommand.define(Command::new(subcommand.name)));
            continue;
        };
        if command.find_subcommand(first).is_none() {
            let example = format!("Examples:\n  safe-git {} {}", subcommand.name, subcommand.example);
            command = command.subcommand(Command::new(first).about(subcommand.about).after_help(example));
        }
        command = command.mut_subcommand(first, |parent| parent.subcommand(subcommand.define(Command::new(second))));
    }
    command
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_makes_a_valid_definition_and_its_examples_parse() {
        command().debug_assert();
        for subcommand in SUBCOMMANDS {
            let words = shlex::split(&format!("{} {}", subcommand.name, subcommand.example)).unwrap();
            assert_eq!(parse(words.into_iter().map(Into::into)).unwrap().name(), subcommand.name);
        }
    }
}
