//! Reads git's grammar against the flag table. There are no abbreviations and no aliases.

use std::collections::VecDeque;
use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;

use anyhow::{Result, bail, ensure};

use super::request::Word;
use super::{Flag, Form, Request, SUBCOMMANDS, Subcommand, Takes, Verb, refusals};
use crate::Error;
use crate::cli::OutputFlags;

/// Git's own options that change nothing here.
const IGNORED_OPTIONS: [&str; 6] = ["--no-pager", "-P", "--paginate", "-p", "--no-optional-locks", "--no-lazy-fetch"];
/// Likewise the starts of `-c` settings.
const IGNORED_SETTINGS: [&str; 3] = ["core.pager=", "pager.", "color."];
/// What `reflog` can do besides `show`.
const REFLOG_ACTIONS: [&str; 6] = ["expire", "delete", "drop", "write", "exists", "list"];

/// Parses the arguments after the program's name. Help and the version come back as clap's error.
pub fn parse(args: impl IntoIterator<Item = OsString>) -> Result<Request> {
    let mut parser = Parser { rest: args.into_iter().collect(), dir: None, output: OutputFlags::default(), page: 1 };
    ensure!(!parser.rest.is_empty(), ask_clap(&[]));
    let verb = parser.verb()?;
    let subcommand = verb.definition();
    let (mut words, mut paths) = (Vec::new(), None);
    while let Some(word) = parser.rest.pop_front() {
        match word.as_bytes() {
            b"--" => paths = Some(parser.rest.drain(..).collect()),
            b"--help" => bail!(help(subcommand.name)),
            b"-h" if subcommand.flag("-h").is_none() => bail!(help(subcommand.name)),
            b"-C" if subcommand.flag("-C").is_none() => parser.change_dir()?,
            _ if parser.output_flag(&word)? => {}
            [b'-', b'-', ..] => words.push(parser.long_flag(subcommand, word.as_bytes())?),
            [b'-', letters @ ..] => parser.short_flags(subcommand, letters, &mut words)?,
            _ => words.push(Word::Operand(word)),
        }
    }
    words.retain(|word| !matches!(word, Word::Flag { flag, .. } if flag.form == Form::Ignored));
    let request = Request { dir: parser.dir, output: parser.output, paths, verb, page: parser.page, words };
    let prints_patches = matches!(verb, Verb::Changes | Verb::Review | Verb::Diff | Verb::Log | Verb::Show);
    ensure!(
        request.page == 1 || prints_patches && request.form() == Form::Compact && !request.output.json,
        Error::usage("--page is for the compact patches of changes, review, diff, log and show")
    );
    if let ("", Some(operand)) = (subcommand.operands, request.operands_and_paths().first()) {
        bail!(refusals::subcommand(&format!("{} {}", subcommand.name, operand.display())));
    }
    Ok(request)
}

struct Parser {
    rest: VecDeque<OsString>,
    dir: Option<PathBuf>,
    output: OutputFlags,
    page: usize,
}

impl Parser {
    /// Reads the options before the subcommand, then its name.
    fn verb(&mut self) -> Result<Verb> {
        let first = loop {
            let Some(word) = self.rest.pop_front() else {
                bail!(Error::usage("no subcommand was given").hint("try `safe-git changes`, or `safe-git --help`"));
            };
            match &*word.to_string_lossy() {
                "-C" => self.change_dir()?,
                "-c" if self.rest.pop_front_if(|setting| is_ignored_setting(setting)).is_some() => {}
                "--help" | "-h" | "help" => bail!(help(&self.rest.pop_front().unwrap_or_default().to_string_lossy())),
                "--version" | "-V" | "-v" | "version" => bail!(ask_clap(&["--version"])),
                option if IGNORED_OPTIONS.contains(&option) || self.output_flag(&word)? => {}
                option if option.starts_with('-') => bail!(refusals::option(option)),
                name => break name.to_owned(),
            }
        };
        let second = self.rest.front().map(|word| word.to_string_lossy().into_owned()).unwrap_or_default();
        let both = format!("{first} {second}");
        if let Some(verb) = Verb::named(&both) {
            self.rest.pop_front();
            return Ok(verb);
        }
        let has_second_word = SUBCOMMANDS.iter().any(|subcommand| subcommand.name.starts_with(&format!("{first} ")));
        let implied = if first == "reflog" && !REFLOG_ACTIONS.contains(&&*second) { "reflog show" } else { &first };
        Verb::named(implied).ok_or_else(|| match &*second {
            "--help" | "-h" if has_second_word => help(&first),
            _ => refusals::subcommand(if has_second_word { both.trim_end() } else { &first }).into(),
        })
    }

    fn change_dir(&mut self) -> Result<()> {
        let dir = self.value_of("-C")?;
        self.dir = Some(self.dir.take().unwrap_or_default().join(dir));
        Ok(())
    }

    /// Takes `word` if it is one of our own flags on how much is printed, and in what form.
    fn output_flag(&mut self, word: &OsStr) -> Result<bool> {
        let budget = match word.to_str() {
            Some("--json") => {
                self.output.json = true;
                return Ok(true);
            }
            Some(word) if word == "--page" || word.starts_with("--page=") => {
                let typed = word.strip_prefix("--page=").map_or_else(|| self.value_of(word), |page| Ok(page.into()))?;
                let page = typed.to_str().and_then(|page| page.parse().ok()).filter(|page| *page > 0);
                self.page = page.ok_or_else(|| Error::usage(format!("--page takes a number from 1, not {typed:?}")))?;
                return Ok(true);
            }
            Some("--budget") => self.value_of("--budget")?.to_string_lossy().into_owned(),
            Some(word) if word.starts_with("--budget=") => word.replace("--budget=", ""),
            _ => return Ok(false),
        };
        let bytes =
            budget.parse().map_err(|_| Error::usage(format!("--budget takes a number of bytes, not {budget:?}")))?;
        self.output.budget = Some(bytes);
        Ok(true)
    }

    fn long_flag(&mut self, subcommand: &Subcommand, word: &[u8]) -> Result<Word> {
        let mut parts = word.splitn(2, |&byte| byte == b'=');
        let name = String::from_utf8_lossy(parts.next().unwrap_or_default());
        let flag = subcommand.flag(&name).ok_or_else(|| refusals::flag(subcommand, &name))?;
        self.flag_with_value(flag, &name, parts.next())
    }

    /// Reads `-sb`, `-n5`, `-n 5` or `-5`.
    fn short_flags(&mut self, subcommand: &Subcommand, mut letters: &[u8], words: &mut Vec<Word>) -> Result<()> {
        ensure!(!letters.is_empty(), refusals::flag(subcommand, "-"));
        if letters.iter().all(u8::is_ascii_digit) {
            let counted =
                ["--context", "--max-count"].into_iter().find_map(|name| Some((subcommand.flag(name)?, name)));
            if let Some((flag, name)) = counted {
                words.push(self.flag_with_value(flag, name, Some(letters))?);
                return Ok(());
            }
        }
        while let Some(&letter) = letters.split_off_first() {
            let name = format!("-{}", char::from(letter));
            let flag = subcommand.flag(&name).ok_or_else(|| refusals::flag(subcommand, &name))?;
            let attached = (flag.takes != Takes::Nothing && !letters.is_empty()).then(|| std::mem::take(&mut letters));
            words.push(self.flag_with_value(flag, &name, attached)?);
        }
        Ok(())
    }

    fn flag_with_value(&mut self, flag: Flag, name: &str, attached: Option<&[u8]>) -> Result<Word> {
        let value = match (flag.takes, attached) {
            (Takes::Nothing, Some(_)) => bail!(Error::usage(format!("{name} takes no value"))),
            (_, Some(value)) => Some(OsStr::from_bytes(value).to_owned()),
            (Takes::Value, None) => Some(self.value_of(name)?),
            (Takes::ValueIfAny, None) => self.rest.pop_front_if(|next| !next.as_bytes().starts_with(b"-")),
            (Takes::Nothing | Takes::AttachedValue, None) => None,
        };
        if let (Some(choices), Some(value)) = (flag.choices(), &value) {
            ensure!(
                choices.iter().any(|choice| value == choice),
                Error::refused(format!("{name} does not take {value:?} here"))
                    .hint(format!("it takes {}", choices.join(", ")))
            );
        }
        Ok(Word::Flag { flag, name: flag.names().find(|known| *known == name).unwrap_or_default(), value })
    }

    fn value_of(&mut self, name: &str) -> Result<OsString> {
        self.rest.pop_front().ok_or_else(|| Error::usage(format!("{name} needs a value")).into())
    }
}

fn is_ignored_setting(setting: &OsStr) -> bool {
    IGNORED_SETTINGS.iter().any(|start| setting.as_bytes().starts_with(start.as_bytes()))
}

fn help(subcommand: &str) -> anyhow::Error {
    ask_clap(&subcommand.split_whitespace().chain(["--help"]).collect::<Vec<_>>())
}

fn ask_clap(args: &[&str]) -> anyhow::Error {
    match super::command().try_get_matches_from(["safe-git"].iter().chain(args)) {
        Err(answer) => answer.into(),
        Ok(_) => Error::usage("there is no such help page").into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rebuilt(line: &str) -> String {
        match parse(shlex::split(line).unwrap().into_iter().map(Into::into)) {
            Ok(request) => format!("{} {}", request.name(), request.args().join(OsStr::new(" ")).display()),
            Err(error) => format!("{:?}", Error::flatten(&error).kind),
        }
    }

    #[test]
    fn every_usual_spelling_is_rebuilt_with_values_attached() {
        assert_eq!(rebuilt("--no-pager log -5 -n5 -n 5 --since 1.day"), "log --max-count=5 -n5 -n5 --since=1.day");
        assert_eq!(rebuilt("log --grep --output=x A --not B -- -p"), "log --grep=--output=x A --not B -- -p");
        assert_eq!(rebuilt("status -sbuall --no-color"), "status -s -b -uall");
        assert_eq!(rebuilt("branch --merged -vv --contains main"), "branch --merged=HEAD -v -v --contains=main");
        assert_eq!(rebuilt("grep -3 -rne -x"), "grep --context=3 -r -n -e-x");
        assert_eq!(rebuilt("reflog -3 main"), "reflog show --max-count=3 main");
    }

    #[test]
    fn nothing_undeclared_gets_through() {
        for line in ["diff --outp=x", "diff --stats", "grep -nO", "log -", "log --diff-merges=remerge", "-c a.b=c log"]
        {
            assert_eq!(rebuilt(line), "Refused", "{line}");
        }
        for line in ["--json", "log -n", "log --oneline=3", "log --budget x"] {
            assert_eq!(rebuilt(line), "Usage", "{line}");
        }
    }
}
