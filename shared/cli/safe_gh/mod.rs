//! The command line of safe-gh: gh's own spelling, limited to what is declared here. Unstable.
//!
//! gh's grammar (`--watch=false`, `--json FIELDS`) is not clap's, so [`parse`] reads it. Both it and
//! the clap definition, which gives help, completions and man pages, are built from one table.

mod parse;
mod refusals;
mod request;
mod subcommands;

use clap::{Arg, ArgAction, Command, ValueHint};

pub use parse::parse;
pub use request::{Request, Save};
pub use subcommands::{Kind, SUBCOMMANDS, Subcommand};

/// One entry of the table, such as `-L,--limit=N`.
#[derive(Clone, Copy, Debug)]
pub struct Flag {
    pub short: Option<char>,
    /// With its dashes.
    pub long: &'static str,
    /// The name of its value, if it takes one.
    pub value: Option<&'static str>,
}

impl Flag {
    fn read(entry: &'static str) -> Self {
        let (names, value) = entry.split_once('=').map_or((entry, None), |(names, value)| (names, Some(value)));
        let (short, long) = names.split_once(',').map_or((None, names), |(short, long)| (short.chars().last(), long));
        Self { short, long, value }
    }

    fn define(self) -> Arg {
        let name = self.long.trim_start_matches('-');
        let arg = Arg::new(name).long(name).short(self.short).help_heading("Flags");
        match self.value {
            Some("FILE") => arg.value_name("FILE").value_hint(ValueHint::FilePath),
            Some(value) => arg.value_name(value),
            None => arg.action(ArgAction::SetTrue),
        }
    }
}

impl Subcommand {
    /// Its flags. Where gh has no `--json FIELDS`, `--json` asks for our own report as JSON.
    pub fn flags(&self) -> impl Iterator<Item = Flag> + use<> {
        let entries = self.flags.iter().flat_map(|group| group.split_ascii_whitespace());
        let own_json = entries.clone().all(|entry| !entry.starts_with("--json=")).then_some("--json");
        entries.chain(own_json).map(Flag::read)
    }

    fn define(&self, name: &'static str) -> Command {
        let operands = Arg::new("operands").value_name("OPERAND").num_args(0..).help(self.operands);
        Command::new(name)
            .about(self.about)
            .args(self.flags().map(Flag::define))
            .args((!self.operands.is_empty()).then_some(operands))
            .disable_help_flag(true)
            .arg(Arg::new("help").long("help").action(ArgAction::Help).help("Print help"))
            .override_usage(format!("safe-gh {} [OPTIONS] {}", self.name, self.operands).trim_end().to_owned())
            .after_help(self.examples())
    }

    fn examples(&self) -> String {
        format!("Examples:\n  safe-gh {} {}", self.name, self.example).trim_end().to_owned()
    }
}

const EXAMPLES: &str = "Examples:
  safe-gh feedback
  safe-gh pr view 42 --json state,reviewDecision --jq .state
  safe-gh api 'repos/{owner}/{repo}/pulls/42/comments' --paginate --save=comments.json
  safe-gh pr create --title 'Round the total' --body-file .curbs/body.md";

pub fn command() -> Command {
    let shared = [
        Arg::new("repo").short('R').long("repo").value_name("[HOST/]OWNER/NAME").help("Another repository in scope"),
        (Arg::new("dir").short('C').value_name("DIR").value_hint(ValueHint::DirPath))
            .help("Work in DIR, which must be in the project, one of its worktrees or a root"),
        (Arg::new("budget").long("budget").value_name("BYTES"))
            .help("Most bytes to print; 0 is no limit. JSON and `api` have none unless you give one"),
        (Arg::new("save").long("save").value_name("NAME").num_args(0..=1).require_equals(true))
            .help("Put the whole answer in .curbs/gh/NAME, and print only its path"),
    ];
    let mut command = Command::new("safe-gh")
        .about("gh's reads within one organisation; pull requests and replies if the user allows")
        .version(env!("CARGO_PKG_VERSION"))
        .args(shared.map(|arg| arg.global(true)))
        .disable_help_subcommand(true)
        .arg_required_else_help(true)
        .after_help(EXAMPLES);
    for subcommand in SUBCOMMANDS {
        let Some((group, verb)) = subcommand.name.split_once(' ') else {
            command = command.subcommand(subcommand.define(subcommand.name));
            continue;
        };
        if command.find_subcommand(group).is_none() {
            let verbs: Vec<_> = subcommands::verbs_of(group).collect();
            let about = format!("As in gh: {}", verbs.join(", "));
            command = command.subcommand(Command::new(group).about(about).after_help(subcommand.examples()));
        }
        command = command.mut_subcommand(group, |parent| parent.subcommand(subcommand.define(verb)));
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
            assert_eq!(parse(words).unwrap().subcommand.name, subcommand.name);
        }
    }
}
