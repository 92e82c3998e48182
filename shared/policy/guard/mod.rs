//! `[guard]`: the commands, reads and edits that agents are denied.
//!
//! This module says which rules are in force. The `curbs` command matches them against a tool call.

mod built_in;
mod paths;
#[doc(hidden)]
pub mod programs;
mod rule;

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use serde::Deserialize;

pub use built_in::{CATEGORIES, Category};
pub use paths::{ALL_FOLDERS, FOLDERS, PathPattern};
pub use rule::{Action, Destination, Layer, Rule};

use super::{Policy, file, user_file};
use crate::error::nearest;

/// `[guard]` in the user's policy.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct User {
    off: Vec<BuiltInName>,
    ask: Vec<BuiltInName>,
    scratch: Vec<ScratchFolder>,
    rules: Vec<AddedRule>,
}

/// `[guard]` in a project's policy.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Project {
    rules: Vec<AddedRule>,
}

/// The id of a built-in rule, or of a category.
#[derive(Debug, Deserialize)]
#[serde(try_from = "String")]
struct BuiltInName(String);

impl TryFrom<String> for BuiltInName {
    type Error = anyhow::Error;

    fn try_from(name: String) -> Result<Self> {
        if built_in::names().any(|known| known == name) {
            return Ok(Self(name));
        }
        let guess = nearest(&name, built_in::names()).map(|known| format!("; did you mean `{known}`?"));
        bail!("no built-in rule or category is called `{name}`{}", guess.unwrap_or_default())
    }
}

#[derive(Debug, Deserialize)]
#[serde(try_from = "String")]
struct ScratchFolder(PathBuf);

impl TryFrom<String> for ScratchFolder {
    type Error = anyhow::Error;

    fn try_from(written: String) -> Result<Self> {
        match PathPattern::new(&written)? {
            PathPattern::Absolute(folder) => crate::files::resolve(&folder).map(Self),
            _ => bail!("a scratch folder is an absolute path, or starts with ~/"),
        }
    }
}

#[derive(Debug, Deserialize)]
#[serde(try_from = "Rule")]
struct AddedRule(Rule);

impl TryFrom<Rule> for AddedRule {
    type Error = anyhow::Error;

    fn try_from(rule: Rule) -> Result<Self> {
        ensure!(built_in::names().all(|name| name != rule.id), "`{}` is the name of a built-in rule", rule.id);
        rule.check()?;
        Ok(Self(rule))
    }
}

impl Policy {
    /// As much of the policy as loads, with the error if that is not all. An agent can break the
    /// project's file, and must not be rid of the user's rules by doing so.
    pub fn best_effort_at(dir: &Path) -> Result<(Self, Option<anyhow::Error>)> {
        Self::load_at(dir).map(|policy| (policy, None)).or_else(|error| {
            let user = file::read(&user_file()?).unwrap_or_default();
            let built_in = Self::built_in_at(dir)?;
            let local = file::read_project(&built_in.project).unwrap_or_default();
            Ok((Self { user, local, ..built_in }, Some(error)))
        })
    }

    /// Every rule in force: the built-in ones, then the user's, then the project's.
    pub fn guard_rules(&self) -> Vec<Rule> {
        self.in_force(built_in::rules())
    }

    /// The rules in force, less the built-in ones that cannot match a call with these programs (or keys,
    /// such as `reads`) and operands. A hook has no time to prepare them all.
    pub fn guard_rules_naming(&self, programs: &[&str], operands: &[&str]) -> Vec<Rule> {
        self.in_force(built_in::rules_naming(programs, operands))
    }

    /// The user's folders in which, as in the temporary ones, anything may be deleted.
    pub fn scratch_folders(&self) -> impl Iterator<Item = &PathBuf> {
        self.user.guard.scratch.iter().map(|folder| &folder.0)
    }

    fn in_force(&self, mut rules: Vec<Rule>) -> Vec<Rule> {
        let user = &self.user.guard;
        let listed = |names: &[BuiltInName], rule: &Rule| {
            names.iter().any(|BuiltInName(name)| *name == rule.id || name == rule.category)
        };
        let has_undo = self.undo().enabled;
        rules.retain(|rule| !listed(&user.off, rule) && (has_undo || !rule.only_with_undo));
        // A static deny would stop a discard that the hook passes.
        for rule in rules.iter_mut().filter(|rule| has_undo && rule.is_undoable()) {
            (rule.claude, rule.codex) = Default::default();
        }
        rules.iter_mut().filter(|rule| listed(&user.ask, rule)).for_each(|rule| rule.action = Action::Ask);
        for (layer, added) in [(Layer::User, &user.rules), (Layer::Project, &self.local.guard.rules)] {
            rules.extend(added.iter().map(|AddedRule(rule)| Rule { layer, category: "custom", ..rule.clone() }));
        }
        rules
    }
}
