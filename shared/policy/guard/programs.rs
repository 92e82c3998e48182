//! What `policies/guard/programs.toml` says about a program, in the code that `build.rs` makes of it.
//!
//! It is the one list of interpreters and of programs that run another, for the guard, the audit and recipes.

include!(concat!(env!("OUT_DIR"), "/programs.rs"));

#[derive(Clone, Copy, Debug, Default)]
pub struct Program {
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
    /// It only times or schedules that command.
    pub schedules: bool,
    /// That command is a tool which it finds among the project's packages, or fetches.
    pub finds_tools: bool,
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

    /// It prints what it fetches from the network.
    pub downloads: bool,

    /// What it does with its operands.
    pub files: Option<FileUse>,
    /// Options with which it changes the mode or owner of all that is below them.
    pub recursive: Options,
    /// Options with which a filter writes its files back.
    pub in_place: Options,
    /// Options whose value is a file that is read, may hold `@FILE`, or is written.
    pub reads: Options,
    pub uploads: Options,
    pub writes: Options,
}

impl Program {
    /// Whether its arguments can be code, in shell or another language.
    pub fn is_interpreter(&self) -> bool {
        self.language.is_some() || !self.code.0.is_empty()
    }

    /// Whether its arguments end in another command.
    pub fn runs_a_command(&self) -> bool {
        self.runs.is_some() || !self.runs_after.0.is_empty()
    }
}

/// Option names, separated by spaces.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options(&'static str);

impl From<&'static str> for Options {
    fn from(names: &'static str) -> Self {
        Self(names)
    }
}

impl Options {
    pub fn has(&self, name: &str) -> bool {
        self.0.split_whitespace().any(|listed| listed == name)
    }
}

/// Whose files a command sees.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Place {
    #[default]
    Here,
    /// Another machine or a running container, in an unknown directory.
    Remote,
    /// A new container, whose files are thrown away.
    Container,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Language {
    Shell,
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq)]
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
pub fn find(name: &str) -> Option<Program> {
    entry(name)
}

/// The entry for the program that a command's first word names, or a blank one.
pub fn of(word: &str) -> Program {
    entry(name_of(word)).unwrap_or_default()
}

/// Every name that has an entry.
pub fn names() -> &'static [&'static str] {
    NAMES
}

/// The name that rules know a program by: `/usr/bin/python3.12` is `python`, and `lerna@8` is `lerna`.
pub fn name_of(word: &str) -> &str {
    let file = word.rsplit('/').next().unwrap_or(word);
    let name = file.split('@').next().unwrap_or(file).trim_end_matches(".exe");
    let has_variants = |family: &&str| {
        name.strip_prefix(family).is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit() || c == '.'))
    };
    ["python", "pypy", "ipython", "pip", "php", "lua", "ruby", "perl", "sqlite", "mkfs"]
        .into_iter()
        .find(has_variants)
        .unwrap_or(name)
}
