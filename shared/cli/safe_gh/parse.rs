//! Reads gh's grammar against the table. There are no abbreviations, and none of the user's aliases.

use std::collections::VecDeque;
use std::path::PathBuf;

use anyhow::{Result, bail, ensure};

use super::subcommands::verbs_of;
use super::{Flag, Request, SUBCOMMANDS, Save, Subcommand, refusals};
use crate::Error;
use crate::cli::OutputFlags;

const MAX_FILE_NAME: usize = 100;

/// Parses the arguments after the program's name. Help and the version come back as clap's error.
pub fn parse(arguments: impl IntoIterator<Item = String>) -> Result<Request> {
    let mut parser = Parser { rest: arguments.into_iter().collect(), ..Parser::default() };
    ensure!(!parser.rest.is_empty(), ask_clap(&[]));
    let subcommand = parser.subcommand()?;
    let (mut operands, mut trailing) = (Vec::new(), Vec::new());
    while let Some(word) = parser.rest.pop_front() {
        match word.as_str() {
            "--" => trailing.extend(parser.rest.drain(..)),
            "--help" => bail!(help(subcommand.name)),
            "-h" if subcommand.flags().all(|flag| flag.short != Some('h')) => bail!(help(subcommand.name)),
            _ if parser.shared_flag(&word)? => {}
            long if long.starts_with("--") => parser.long_flag(subcommand, long)?,
            short if short.starts_with('-') && short != "-" => parser.short_flags(subcommand, &short[1..])?,
            _ => operands.push(word),
        }
    }
    let Parser { dir, output, save, repositories, flags, .. } = parser;
    Ok(Request { subcommand, dir, output, save, repositories, operands, trailing, flags })
}

#[derive(Default)]
struct Parser {
    rest: VecDeque<String>,
    dir: Option<PathBuf>,
    output: OutputFlags,
    save: Option<Save>,
    repositories: Vec<String>,
    flags: Vec<(Flag, String)>,
}

impl Parser {
    /// Reads the subcommand's one or two words, and any shared flags among them.
    fn subcommand(&mut self) -> Result<&'static Subcommand> {
        let mut name = String::new();
        while let Some(word) = self.rest.pop_front() {
            let word = match word.as_str() {
                "--help" | "-h" => bail!(help(&name)),
                "help" => bail!(help(&self.rest.make_contiguous().join(" "))),
                "--version" | "-V" | "version" => bail!(ask_clap(&["--version"])),
                "--json" => {
                    self.output.json = true;
                    continue;
                }
                _ if self.shared_flag(&word)? => continue,
                flag if flag.starts_with('-') => bail!(Error::usage(format!("{flag} goes after the subcommand"))),
                "ls" => "list",
                "new" => "create",
                word => word,
            };
            name = format!("{name} {word}").trim_start().to_owned();
            if let Some(subcommand) = SUBCOMMANDS.iter().find(|subcommand| subcommand.name == name) {
                return Ok(subcommand);
            }
            ensure!(verbs_of(&name).next().is_some(), refusals::subcommand(&name));
        }
        bail!(
            Error::usage("no subcommand was given")
                .hint(format!("`safe-gh {name} --help` lists them").replace("  ", " "))
        )
    }

    /// Takes `word` if it is one of the flags that every subcommand has.
    fn shared_flag(&mut self, word: &str) -> Result<bool> {
        let (name, attached) = match word.strip_prefix("-R").filter(|rest| !rest.is_empty()) {
            Some(rest) => ("-R", Some(rest.trim_start_matches('='))),
            None => split_value(word),
        };
        match name {
            "-R" | "--repo" => {
                let repository = self.value_of(name, attached)?;
                self.repositories.push(repository);
            }
            "-C" => {
                let dir = self.value_of(name, attached)?;
                self.dir = Some(self.dir.take().unwrap_or_default().join(dir));
            }
            "--budget" => {
                let typed = self.value_of(name, attached)?;
                let wrong = |_| Error::usage(format!("--budget takes a number of bytes, not {typed:?}"));
                self.output.budget = Some(typed.parse().map_err(wrong)?);
            }
            "--save" => self.save = Some(attached.map_or(Ok(Save::Unnamed), file_name)?),
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn long_flag(&mut self, subcommand: &Subcommand, word: &str) -> Result<()> {
        let (name, attached) = split_value(word);
        let flag = subcommand.flags().find(|flag| flag.long == name);
        self.add(flag.ok_or_else(|| refusals::flag(subcommand, name))?, attached)
    }

    /// Reads `-dL5`, `-L 5` or `-L=5`.
    fn short_flags(&mut self, subcommand: &Subcommand, letters: &str) -> Result<()> {
        for (at, letter) in letters.char_indices() {
            let flag = subcommand.flags().find(|flag| flag.short == Some(letter));
            let flag = flag.ok_or_else(|| refusals::flag(subcommand, &format!("-{letter}")))?;
            let rest = &letters[at + letter.len_utf8()..];
            if rest.starts_with('=') || (flag.value.is_some() && !rest.is_empty()) {
                return self.add(flag, Some(rest.strip_prefix('=').unwrap_or(rest)));
            }
            self.add(flag, None)?;
        }
        Ok(())
    }

    fn add(&mut self, flag: Flag, attached: Option<&str>) -> Result<()> {
        let name = flag.long;
        let value = match (flag.value, attached) {
            (None, None | Some("true")) => "true".to_owned(),
            (None, Some("false")) => "false".to_owned(),
            (None, Some(_)) => bail!(Error::usage(format!("{name} takes no value but true or false"))),
            // With no fields, gh lists those that there are.
            (Some("FIELDS"), None) => self.rest.pop_front_if(|next| !next.starts_with('-')).unwrap_or_default(),
            (Some(_), attached) => self.value_of(name, attached)?,
        };
        if name == "--json" && flag.value.is_none() {
            self.output.json = value == "true";
        } else {
            self.flags.push((flag, value));
        }
        Ok(())
    }

    fn value_of(&mut self, name: &str, attached: Option<&str>) -> Result<String> {
        let value = attached.map(str::to_owned).or_else(|| self.rest.pop_front());
        value.ok_or_else(|| Error::usage(format!("{name} needs a value")).into())
    }
}

fn split_value(word: &str) -> (&str, Option<&str>) {
    word.split_once('=').map_or((word, None), |(name, value)| (name, Some(value)))
}

fn file_name(name: &str) -> Result<Save> {
    let is_plain = name.len() <= MAX_FILE_NAME
        && name.starts_with(|c: char| c.is_ascii_alphanumeric())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c));
    let wrong = Error::usage(format!("--save takes a plain file name, not {name:?}"));
    ensure!(is_plain, wrong.hint("--save=comments.json writes .curbs/gh/comments.json"));
    Ok(Save::As(name.to_owned()))
}

fn help(subcommand: &str) -> anyhow::Error {
    ask_clap(&subcommand.split_whitespace().chain(["--help"]).collect::<Vec<_>>())
}

fn ask_clap(arguments: &[&str]) -> anyhow::Error {
    match super::command().try_get_matches_from(["safe-gh"].iter().chain(arguments)) {
        Err(answer) => answer.into(),
        Ok(_) => Error::usage("there is no such help").hint("see `safe-gh --help`").into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rebuilt(line: &str) -> String {
        match parse(shlex::split(line).unwrap()) {
            Ok(request) => {
                [request.repositories.clone(), request.flags_for_gh(&[]), request.operands].concat().join(" ")
            }
            Err(error) => format!("{:?}", Error::flatten(&error).kind),
        }
    }

    #[test]
    fn every_usual_spelling_is_rebuilt_with_values_attached() {
        assert_eq!(
            rebuilt("-R a/b pr ls -dL5 -s=all --draft=false"),
            "a/b --draft --limit=5 --state=all --draft=false"
        );
        assert_eq!(rebuilt("pr --repo=a/b comment 7 --body --web"), "a/b --body=--web 7");
        assert_eq!(rebuilt("pr view -Ra/b --json url -q .url --save"), "a/b --json=url");
        assert_eq!(rebuilt("api x -fa=b -XGET --json"), "--raw-field=a=b --method=GET x");
    }

    #[test]
    fn nothing_undeclared_gets_through() {
        for line in ["pr view --we", "pr view -cw", "pr merge", "co 7", "auth status -t", "pr review --approve"] {
            assert_eq!(rebuilt(line), "Refused", "{line}");
        }
        for line in ["pr", "pr list --limit", "pr list --draft=maybe", "pr list --save=../x", "pr list --budget x"] {
            assert_eq!(rebuilt(line), "Usage", "{line}");
        }
    }
}
