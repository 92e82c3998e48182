//! The questions that setup, the guard and the audit ask of an agent.

use std::path::Path;

use anyhow::Result;
use curbs::agents::hook::Event;
use curbs::agents::{Handler, Scope};
use curbs::policy::Policy;
use curbs::policy::guard::Rule;
use serde_json::Value;

use super::HookTrust;
use crate::audit::{Finding, Matcher, RuleSet, Survey, TranscriptReader};
use crate::guard::Step;
use crate::setup::{Change, Check, List, Options, Source, Target};

/// For `curbs rules`, `init`, `uninstall` and `doctor`.
pub trait Installing {
    /// The rules, as one file that the agent can load.
    fn rules_file(&self, source: &Source) -> Result<String>;

    /// The settings that deny reads of credentials, if those are not among its rules.
    fn read_denies_file(&self, source: &Source) -> Result<Option<String>>;

    /// Its files, and what curbs wants in them. `hooks` are the entries for its `hooks` table.
    fn targets(&self, source: &Source, options: Options, hooks: Vec<List>) -> Result<Vec<Target>>;

    /// What the user should know before agreeing to these options.
    fn notices(&self, options: Options, root: &Path) -> Vec<String>;

    /// What the user must do in the agent once init has made this change.
    fn step_after_init(&self, change: &Change, scope: Scope) -> Option<String>;

    /// The same for uninstall.
    fn step_after_uninstall(&self, change: &Change) -> Option<String>;

    /// Whether curbs' rules are in its files, whatever the install record says.
    fn has_our_rules(&self, scope: Scope, root: &Path) -> Result<bool>;

    /// The options that its files show besides the hooks, for when there is no record.
    fn options_in_settings(&self, scope: Scope, root: &Path) -> Result<Options>;

    /// The paths of a project at which its sandbox shows a placeholder, whatever the settings say.
    /// One that starts with `**/` is a pattern for git to ignore as it is.
    fn placeholders(&self) -> &'static [&'static str];

    /// Whether its sandbox runs and holds, as far as it can be tried with no model.
    fn check_sandbox(&self, root: &Path, is_unattended: bool) -> Result<Vec<Check>>;

    /// Its files at one scope that it would ignore, or that cannot be read.
    fn dropped_files(&self, scope: Scope, root: &Path) -> Result<Vec<Check>>;

    /// The values in a settings file, if the agent would load it.
    fn read_settings(&self, file: &Path) -> Option<Value>;

    /// The hooks in a hooks file, if the agent would load it.
    fn read_hooks(&self, file: &Path) -> Option<Vec<Handler>>;

    /// Whether the user has let it run a hook that is written in `file`.
    fn hook_trust(&self, file: &Path, hook: &Handler, root: &Path) -> Result<HookTrust>;

    /// Each setting that switches every hook off, with the value that does so.
    fn hook_switches(&self) -> &'static [(&'static str, bool)];

    /// Whatever else keeps it from obeying what is installed at `scope`.
    fn other_problems(&self, scope: Scope, options: Options, root: &Path) -> Result<Vec<Check>>;
}

/// For the hook and `curbs explain`.
pub trait Guarding {
    /// Whether a hook's event is in this agent's form.
    fn sent(&self, event: &Event) -> bool;

    /// Whether a hook can have it prompt the user.
    fn can_ask(&self) -> bool;

    /// The variable in which it tells hooks where the session started.
    fn project_variable(&self) -> Option<&'static str>;

    /// Whether a shell call asks the user to let it out of the sandbox.
    fn asks_to_leave_sandbox(&self, event: &Event) -> bool;

    /// The rules and the sandbox that it has in the project at `root`, the user's own included.
    fn rules_in_force(&self, root: &Path) -> Result<Box<dyn RulesInForce>>;

    /// The rule written by `curbs init` that stops a command even without the hook.
    fn static_rule(&self, policy: &Policy, rules: &[Rule], command: &str, steps: &[Step]) -> Result<Option<String>>;
}

/// What an agent does with a command line that no hook stops.
#[derive(Clone, Copy, PartialEq)]
pub enum Outcome {
    Denied,
    Prompts,
    /// It runs in the sandbox, with no prompt.
    Confined,
    /// It runs with the user's own access, with no prompt.
    Unconfined,
}

pub trait RulesInForce {
    fn outcome(&self, line: &str) -> Outcome;

    /// Whether a rule denies the line or asks about it.
    fn forbids_or_asks(&self, line: &str) -> bool;

    /// The tool to call where a wrapper cannot leave the sandbox as a shell command.
    fn tool_for(&self, _wrapper: &str) -> Option<String> {
        None
    }
}

/// A key, a value of it, and what the two mean. With `*`, `{}` stands for each item of the value.
pub type Meaning = (&'static str, &'static str, &'static str);

/// For `curbs audit` and `suggest`.
pub trait Auditing {
    /// Reads its files into the survey, as a session started in `dir` would load them.
    fn survey(&self, survey: &mut Survey, dir: &Path) -> Result<()>;

    /// Reads its transcripts of the reader's project.
    fn read_transcripts(&self, reader: &mut TranscriptReader) -> Result<()>;

    /// An empty set of its rules.
    fn rule_set(&self, survey: &Survey) -> Box<dyn RuleSet>;

    /// The static deny rules that hold a rule of the guard, and commands that start with `prefixes`.
    /// Each position of a prefix is a list of alternatives.
    fn denies(&self, survey: &Survey, rule: &Rule, prefixes: Vec<Vec<Vec<String>>>) -> Result<Vec<Matcher>>;

    /// Where deny rules go, and these rules as they are written there.
    fn write_denies(&self, rules: &[String]) -> (&'static str, String);

    /// The findings that only this agent can have, such as a mode that lifts every prompt.
    fn findings(&self, survey: &Survey) -> Vec<Finding>;

    /// The settings that list folders which it may change besides the project.
    fn folder_settings(&self) -> &'static [&'static str];

    /// What its settings mean, in plain language.
    fn meanings(&self) -> &'static [Meaning];

    /// What it may do when no file says anything.
    fn defaults(&self) -> &'static str;

    /// Whether an allowed command runs outside the sandbox.
    fn allow_lifts_sandbox(&self) -> bool;

    /// Whether it asks before `program` does the harm of `rule`, even if a rule allows the program.
    fn asks_anyway(&self, rule: &Rule, program: &str) -> bool;

    /// The rules in the text of one of its rules files.
    fn rules_in(&self, text: &str) -> Vec<Matcher>;

    /// The programs whose dangerous forms it asks about, whatever its rules say.
    fn always_asks_about(&self) -> &'static [&'static str];

    /// Whether it has hooks for this event.
    fn has_event(&self, event: &str) -> bool;
}
