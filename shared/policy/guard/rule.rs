//! One rule, as a policy file states it. `docs/guard.md` gives the syntax of its patterns.

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use super::PathPattern;

/// What happens to a call that a rule matches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    #[default]
    Deny,
    /// Prompt in Claude Code. Codex has no prompt that a hook can raise, so there it is denied.
    Ask,
}

/// Whose file a rule is in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Layer {
    #[default]
    BuiltIn,
    User,
    Project,
}

/// Where a command's output goes, when not straight to the agent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Destination {
    /// `X=$(…)`, `export $(…)`, `… > .env`
    Environment,
    /// `curl -H "$(…)"`, `… | docker login --password-stdin`
    Argument,
    /// Any other pipe, or a file.
    Pipe,
    /// `… > /dev/null`, `[[ -n $(…) ]]`
    Nowhere,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rule {
    pub id: String,
    /// The id of a [`Category`](super::Category), or `custom`.
    #[serde(skip)]
    pub category: &'static str,
    #[serde(skip)]
    pub layer: Layer,
    #[serde(default)]
    pub action: Action,
    pub reason: String,
    #[serde(default = "ask_the_user")]
    pub alternative: String,
    #[serde(default)]
    pub not_covered: String,

    /// Patterns of a program and its arguments.
    #[serde(default)]
    pub commands: Vec<String>,
    /// Patterns of arguments that make a command harmless.
    #[serde(default)]
    pub unless: Vec<String>,
    /// Database clients, whose arguments and input are matched against `statements`.
    #[serde(default)]
    pub clients: Vec<String>,
    #[serde(default)]
    pub statements: Vec<String>,
    /// Names of variables that must not be printed.
    #[serde(default)]
    pub prints: Vec<String>,
    /// Each of these four is a list of [`PathPattern`]s.
    #[serde(default)]
    pub reads: Vec<String>,
    #[serde(default)]
    pub writes: Vec<String>,
    #[serde(default)]
    pub deletes: Vec<String>,
    #[serde(default)]
    pub except: Vec<String>,
    /// Paths of files whose present content must not be lost, and of folders whose modes must stay.
    #[doc(hidden)]
    #[serde(default)]
    pub overwrites: Vec<String>,
    #[doc(hidden)]
    #[serde(default)]
    pub changes_modes: Vec<String>,
    /// Whether the commands, which are git's pushes, are harmless on a branch that is not protected.
    #[doc(hidden)]
    #[serde(default)]
    pub unless_unprotected: bool,
    #[serde(default)]
    pub unless_output_to: Vec<Destination>,
    /// Whether the commands are harmless in a throwaway repository in a temporary folder.
    #[serde(default)]
    pub unless_in_scratch: bool,
    /// Whether git's commands, and overwriting, are harmless on named files that have no uncommitted change.
    #[serde(default)]
    pub unless_unchanged: bool,
    /// Only a built-in rule can have these two.
    #[serde(skip)]
    pub(super) undoable: bool,
    #[serde(skip)]
    pub(super) only_with_undo: bool,

    /// Static forms, which hold when the hook is gone: what goes inside Claude Code's `Bash(…)`.
    #[serde(default)]
    pub claude: Vec<String>,
    #[serde(default)]
    pub(super) codex: Vec<String>,
    #[serde(default)]
    pub(super) static_reads: Vec<String>,

    #[serde(default, rename = "match")]
    pub must_match: Vec<String>,
    #[serde(default, rename = "not_match")]
    pub must_not_match: Vec<String>,
}

fn ask_the_user() -> String {
    "Tell the user what you wanted to do, and why.".into()
}

impl Rule {
    /// What a built-in rule has for the keys that it leaves out.
    pub(super) fn blank() -> Self {
        Self {
            id: String::new(),
            category: "",
            layer: Layer::BuiltIn,
            action: Action::Deny,
            reason: String::new(),
            alternative: String::new(),
            not_covered: String::new(),
            commands: Vec::new(),
            unless: Vec::new(),
            clients: Vec::new(),
            statements: Vec::new(),
            prints: Vec::new(),
            reads: Vec::new(),
            writes: Vec::new(),
            deletes: Vec::new(),
            except: Vec::new(),
            overwrites: Vec::new(),
            changes_modes: Vec::new(),
            unless_unprotected: false,
            unless_output_to: Vec::new(),
            claude: Vec::new(),
            codex: Vec::new(),
            static_reads: Vec::new(),
            must_match: Vec::new(),
            must_not_match: Vec::new(),
            unless_in_scratch: false,
            unless_unchanged: false,
            undoable: false,
            only_with_undo: false,
        }
    }

    /// Whether its commands only discard local work, and so may run once a snapshot holds that work.
    #[doc(hidden)]
    pub fn is_undoable(&self) -> bool {
        self.undoable
    }

    /// The programs that `commands` and `clients` name.
    pub fn programs(&self) -> impl Iterator<Item = &str> {
        let first_words = self.commands.iter().chain(&self.clients).filter_map(|text| text.split_whitespace().next());
        first_words.flat_map(|word| word.split('|'))
    }

    /// Static forms for Codex: each prefix is a list of positions, and each position a list of alternatives.
    pub fn codex_prefixes(&self) -> Vec<Vec<Vec<&str>>> {
        self.codex.iter().map(|text| text.split_whitespace().map(|word| word.split('|').collect()).collect()).collect()
    }

    /// The paths for the agents' own read denies. Those know no exceptions, so a rule that has some lists fewer.
    pub fn read_denies(&self) -> Result<Vec<PathPattern>> {
        paths(if self.except.is_empty() { &self.reads } else { &self.static_reads })
    }

    /// The paths for the agents' own edit denies.
    pub fn edit_denies(&self) -> Result<Vec<PathPattern>> {
        paths(if self.except.is_empty() { &self.writes } else { &[] })
    }

    /// Says what is wrong with a rule that could never match, or not as its author means.
    pub(super) fn check(&self) -> Result<()> {
        let id = &self.id;
        let plain = |c: char| c.is_ascii_alphanumeric() || "-_.".contains(c);
        ensure!(!id.is_empty() && id.chars().all(plain), "an id is made of letters, digits, `-`, `_` and `.`");
        ensure!(!self.reason.trim().is_empty(), "rule `{id}` needs a reason");
        let files = [&self.reads, &self.writes, &self.deletes, &self.overwrites, &self.changes_modes];
        ensure!(
            [&self.commands, &self.statements, &self.prints].iter().chain(&files).any(|patterns| !patterns.is_empty()),
            "rule `{id}` matches nothing: give it `commands`, `statements`, `prints`, `reads`, `writes` or `deletes`"
        );
        ensure!(self.clients.is_empty() == self.statements.is_empty(), "`clients` and `statements` go together");
        for pattern in [&self.commands, &self.unless, &self.clients, &self.statements, &self.claude, &self.codex] {
            let has_gap = |text: &String| text.trim().is_empty() || text.split_whitespace().any(has_empty_choice);
            ensure!(!pattern.iter().any(has_gap), "rule `{id}` has an empty pattern, or nothing on one side of a `|`");
        }
        for program in self.programs() {
            let named = !program.starts_with(['-', '!']) && !program.contains(['*', '?']) && program != "...";
            ensure!(named, "rule `{id}`: a pattern starts with a program's name, not `{program}`");
        }
        for written in files.into_iter().chain([&self.except, &self.static_reads]) {
            paths(written)?;
        }
        Ok(())
    }
}

fn has_empty_choice(word: &str) -> bool {
    word.split('|').any(str::is_empty)
}

fn paths(written: &[String]) -> Result<Vec<PathPattern>> {
    written.iter().map(|path| PathPattern::new(path)).collect()
}
