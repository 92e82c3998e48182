//! `[recipes]`: fixed commands with typed parameters, and the decision to run one.

mod declaration;
mod param;
mod trust;

use std::collections::BTreeMap;
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use serde::{Deserialize, Serialize};

use self::declaration::{Declaration, Name, Piece};
pub use self::trust::Approval;
use super::{PROJECT_FILE, Policy};
use crate::Error;
use crate::error::nearest;

/// `[recipes]` in the user's policy.
pub(super) type User = BTreeMap<Name, Declaration>;
/// `[recipes]` in a project's policy.
pub(super) type Project = BTreeMap<Name, Proposal>;

#[derive(Debug, Deserialize)]
#[serde(try_from = "Declaration")]
pub(super) struct Proposal(Declaration);

impl TryFrom<Declaration> for Proposal {
    type Error = &'static str;

    fn try_from(declaration: Declaration) -> Result<Self, Self::Error> {
        if declaration.unsandboxed {
            Err("only the user's policy can set `unsandboxed`")
        } else {
            Ok(Self(declaration))
        }
    }
}

/// Whether a recipe may run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Standing {
    /// It is in the user's own policy.
    User,
    /// The project proposes it, and a person has trusted it as it is now.
    Trusted,
    Untrusted,
    /// It, or a file that it names, has changed since it was trusted.
    Changed,
}

/// A recipe of either layer.
#[derive(Clone, Copy)]
pub struct Recipe<'a> {
    name: &'a str,
    declaration: &'a Declaration,
    proposed: bool,
}

impl<'a> Recipe<'a> {
    /// Lower-case letters, digits, `-` and `_`, so it is safe inside any rule.
    pub fn name(&self) -> &'a str {
        self.name
    }

    /// One line.
    pub fn description(&self) -> &'a str {
        &self.declaration.description
    }

    /// The argument vector, with its `{placeholders}`.
    pub fn template(&self) -> &'a [String] {
        &self.declaration.run
    }

    /// Whether the user lets it leave Codex's sandbox. Never true of a project's.
    pub fn unsandboxed(&self) -> bool {
        self.declaration.unsandboxed
    }

    /// Whether it comes from the project's `.curbs.toml`, and so needs trust.
    pub fn is_proposed(&self) -> bool {
        self.proposed
    }

    /// `curbs run deploy --service api|web [--replicas 1..5]`
    pub fn usage(&self) -> String {
        let flags = self.declaration.params.iter().map(|(name, param)| match param.default {
            Some(_) => format!(" [--{name} {}]", param.kind),
            None => format!(" --{name} {}", param.kind),
        });
        format!("curbs run {}{}", self.name, flags.collect::<String>())
    }
}

/// The permit to run a recipe with checked values.
pub struct Permit {
    argv: Vec<String>,
    timeout: Duration,
}

impl Permit {
    pub fn argv(&self) -> &[String] {
        &self.argv
    }

    pub fn timeout(&self) -> Duration {
        self.timeout
    }
}

impl Policy {
    /// The user's recipes, then the project's. A project cannot replace one of the user's.
    pub fn recipes(&self) -> Vec<Recipe<'_>> {
        let own = self.user.recipes.iter().map(|(name, declaration)| (name, declaration, false));
        let proposed = self.local.recipes.iter().filter(|(name, _)| !self.user.recipes.contains_key(*name));
        own.chain(proposed.map(|(name, proposal)| (name, &proposal.0, true)))
            .map(|(name, declaration, proposed)| Recipe { name: name.as_str(), declaration, proposed })
            .collect()
    }

    /// The recipe with this name.
    pub fn recipe(&self, name: &str) -> Result<Recipe<'_>> {
        let recipes = self.recipes();
        if let Some(recipe) = recipes.iter().find(|recipe| recipe.name == name) {
            return Ok(*recipe);
        }
        let hint = match nearest(name, recipes.iter().map(Recipe::name)) {
            Some(near) => format!("did you mean `{near}`? `curbs run` lists them all"),
            None => "`curbs run` lists the recipes; ask the user to add one to the curbs policy".to_owned(),
        };
        bail!(Error::refused(format!("no recipe is called {name}")).hint(hint))
    }

    /// Decides on running a recipe with these parameter values.
    pub fn permit_recipe(&self, recipe: Recipe<'_>, values: &BTreeMap<String, String>) -> Result<Permit> {
        let name = recipe.name;
        let problem = match self.standing(recipe)? {
            Standing::User | Standing::Trusted => {
                let usage = |error: anyhow::Error| Error { hint: Some(recipe.usage()), ..Error::flatten(&error) };
                let argv = self.expand(recipe, values).map_err(usage)?;
                return Ok(Permit { argv, timeout: Duration::from_secs(recipe.declaration.timeout.get().into()) });
            }
            Standing::Untrusted => format!("recipe {name} comes from {PROJECT_FILE} and is not trusted"),
            Standing::Changed => format!("recipe {name}, or a file that it names, has changed since it was trusted"),
        };
        bail!(Error::refused(problem).hint(format!("ask the user to read it and run `curbs trust {name}`")))
    }

    fn expand(&self, recipe: Recipe<'_>, values: &BTreeMap<String, String>) -> Result<Vec<String>> {
        let (run, params) = (&recipe.declaration.run, &recipe.declaration.params);
        if let Some(unknown) = values.keys().find(|name| !params.contains_key(name.as_str())) {
            bail!(Error::refused(format!("recipe {} has no parameter --{unknown}", recipe.name)));
        }
        let expand_word = |word: &String| {
            let mut argument = String::new();
            for piece in declaration::pieces(word) {
                match piece {
                    Piece::Text(text) => argument += text,
                    Piece::Param(name) => {
                        let given = values.get(name).or(params[name].default.as_ref());
                        let given = given.ok_or_else(|| Error::usage(format!("--{name} is missing")))?;
                        let refusal = |why: &str| Error::refused(format!("--{name} {given:?}: {why}"));
                        let value = params[name].kind.admit(given, self).map_err(|why| refusal(&why))?;
                        // Programs read these as a flag, a file of more arguments, and a command or toolchain.
                        let as_flag = argument.is_empty() && value.starts_with(['-', '@', '+']);
                        ensure!(!as_flag, refusal("a value that starts an argument cannot start with -, @ or +"));
                        argument += &value;
                    }
                }
            }
            Ok(argument)
        };
        run.iter().map(expand_word).collect()
    }
}
