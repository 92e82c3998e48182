//! Sorts a command's words into options and operands, wherever they stand and however they are clustered.

use curbs::policy::guard::programs::{self, Options, Program};

/// The most words in a name such as `docker compose exec`.
const MAX_NAME: usize = 3;

#[derive(Clone, Debug, Default)]
pub struct Arguments {
    pub flags: Vec<Flag>,
    pub operands: Vec<Operand>,
    /// The `NAME=value` of each variable that the script has set and whose name ends in `_ENV`.
    pub environments: Vec<String>,
    pub abbreviates: bool,
    /// Its last word is `-h`, which anywhere else may name a host.
    ends_with_help: bool,
}

#[derive(Clone, Debug)]
pub struct Flag {
    /// With its dashes.
    pub name: String,
    pub value: Option<String>,
}

#[derive(Clone, Debug)]
pub struct Operand {
    pub text: String,
    /// It follows an unknown option, so it may be that option's value.
    pub may_be_value: bool,
}

impl Arguments {
    pub fn from_operands(words: impl IntoIterator<Item = String>) -> Self {
        Self {
            operands: words.into_iter().map(|text| Operand { text, may_be_value: false }).collect(),
            ..Self::default()
        }
    }

    pub fn has(&self, name: &str) -> bool {
        self.flags.iter().any(|flag| flag.name == name)
    }

    pub fn has_any(&self, options: &Options) -> bool {
        self.flags.iter().any(|flag| options.has(&flag.name))
    }

    pub fn value(&self, name: &str) -> Option<&str> {
        self.flags.iter().find(|flag| flag.name == name)?.value.as_deref()
    }

    pub fn values<'a>(&'a self, options: &'a Options) -> impl Iterator<Item = &'a str> {
        self.flags.iter().filter(|flag| options.has(&flag.name)).filter_map(|flag| flag.value.as_deref())
    }

    /// Whether the command only describes itself or what it would do.
    pub fn is_rehearsal(&self) -> bool {
        let dry_run = self.flags.iter().rfind(|flag| ["--dry-run", "--dryrun", "--no-dry-run"].contains(&&*flag.name));
        let in_effect =
            |flag: &Flag| flag.name != "--no-dry-run" && !matches!(flag.value.as_deref(), Some("false" | "none"));
        self.has("--help") || self.ends_with_help || dry_run.is_some_and(in_effect)
    }
}

/// A command's words, understood as far as the table of programs allows.
pub struct Call<'a> {
    pub name: &'a str,
    pub arguments: Arguments,
    /// The command that it runs in turn.
    pub inner: &'a [String],
    /// The entries for the program and then for its subcommands.
    entries: Vec<Program>,
    /// How many operands name the subcommand of the last entry.
    named_by: usize,
    rest: &'a [String],
}

impl<'a> Call<'a> {
    pub fn new(program: &'a str, words: &'a [String]) -> Self {
        let name = programs::name_of(program);
        let entry = programs::find(name).unwrap_or_default();
        let skipped = usize::from(entry.toolchains && words.first().is_some_and(|word| word.starts_with('+')));
        let arguments = Arguments { abbreviates: entry.abbreviates, ..Arguments::default() };
        let mut call = Self { name, arguments, inner: &[], entries: vec![entry], named_by: 0, rest: &words[skipped..] };
        call.read_words();
        call
    }

    /// The most specific entry.
    pub fn entry(&self) -> &Program {
        &self.entries[self.entries.len() - 1]
    }

    /// The operands after the subcommand.
    pub fn operands(&self) -> Vec<&str> {
        self.arguments.operands[self.named_by..].iter().map(|operand| operand.text.as_str()).collect()
    }

    /// The directories that its options change to, in order.
    pub fn directories(&self) -> impl Iterator<Item = &str> {
        self.entries.iter().flat_map(|entry| self.arguments.values(&entry.chdir))
    }

    pub fn is_inert(&self) -> bool {
        self.arguments.has_any(&self.entry().inert_with) || self.arguments.has("--help")
    }

    fn read_words(&mut self) {
        let (mut options_ended, mut may_be_value) = (false, false);
        while let Some((word, rest)) = self.rest.split_first() {
            let from_here = std::mem::replace(&mut self.rest, rest);
            if self.entry().runs_after.has(word) {
                self.inner = rest;
                return;
            } else if options_ended || !word.starts_with('-') || word == "-" {
                if self.read_operand(word, std::mem::take(&mut may_be_value)).is_none() {
                    self.inner = from_here;
                    return;
                }
            } else if word == "--" {
                (options_ended, may_be_value) = (true, false);
                self.arguments.flags.extend(rest.first().map(|_| Flag { name: word.clone(), value: None }));
            } else {
                may_be_value = self.read_option(word);
            }
        }
    }

    /// Gives `None` where the inner command starts.
    fn read_operand(&mut self, word: &str, may_be_value: bool) -> Option<()> {
        let earlier = &self.arguments.operands;
        let subcommand = (earlier.len() < MAX_NAME && word.len() < 20).then(|| {
            let certain = earlier.iter().filter(|operand| !operand.may_be_value).map(|operand| operand.text.as_str());
            programs::find(&[self.name].into_iter().chain(certain).chain([word]).collect::<Vec<_>>().join(" "))
        });
        match subcommand.flatten() {
            Some(entry) => {
                self.entries.push(entry);
                self.named_by = earlier.len() + 1;
                self.arguments.operands.push(Operand { text: word.into(), may_be_value: false });
            }
            None if self.entry().runs == Some(earlier.len() - self.named_by) => return None,
            None => self.arguments.operands.push(Operand { text: word.into(), may_be_value }),
        }
        Some(())
    }

    /// Says whether the next word may be the option's value.
    fn read_option(&mut self, word: &str) -> bool {
        self.arguments.ends_with_help = word == "-h" && self.rest.is_empty();
        let (name, attached) = word.split_once('=').map_or((word, None), |(name, value)| (name, Some(value)));
        if word.starts_with("--") || name.len() == 2 || self.takes(name).is_some() {
            return self.push_flag(name, attached);
        }
        // One dash starts either a cluster of letters or, as with `-destroy`, a whole word.
        self.arguments.flags.push(Flag { name: name.into(), value: attached.map(String::from) });
        for (at, letter) in word.char_indices().skip(1).take_while(|(_, letter)| letter.is_ascii_alphanumeric()) {
            let (name, rest) = (format!("-{letter}"), &word[at + 1..]);
            if rest.is_empty() || self.takes(&name).is_some_and(|count| count > 0) {
                return self.push_flag(&name, Some(rest).filter(|rest| !rest.is_empty()));
            }
            self.arguments.flags.push(Flag { name, value: None });
        }
        false
    }

    fn push_flag(&mut self, name: &str, attached: Option<&str>) -> bool {
        let complete = self.entries.iter().any(|entry| entry.complete || entry.runs.is_some());
        let takes = if attached.is_some() { Some(0) } else { self.takes(name).or(complete.then_some(0)) };
        let next = self.rest.first().map(String::as_str);
        let value = match takes {
            Some(0) => attached,
            Some(_) => next,
            None => next.filter(|word| !word.starts_with('-')),
        };
        self.rest = self.rest.get(takes.unwrap_or(0)..).unwrap_or_default();
        self.arguments.flags.push(Flag { name: name.into(), value: value.map(String::from) });
        takes.is_none()
    }

    /// How many values an option takes, if that is known.
    fn takes(&self, name: &str) -> Option<usize> {
        let count =
            |entry: &Program| [&entry.switches, &entry.values, &entry.pairs].iter().position(|list| list.has(name));
        self.entries.iter().rev().find_map(count)
    }
}
