//! `curbs rules`: the policy, in each agent's own rule language.

use std::path::{Path, PathBuf};

use anyhow::Result;
use curbs::agents::Scope;
use curbs::cli::curbs::HARMLESS;
use curbs::cli::curbs::setup::Rules;
use curbs::commands::{self, Row};
use curbs::policy::Policy;
use curbs::policy::guard::{ALL_FOLDERS, Layer, PathPattern, Rule};
use curbs::policy::recipes::{Recipe, Standing};
use curbs::policy::sandbox::Profile;
use curbs::{Exit, files, output};

use crate::agents::{self, adapter};

pub fn run(request: Rules) -> Result<Exit> {
    let policy = Policy::load(None)?;
    let (source, adapter) = (Source::new(&policy, request.scope)?, adapter(request.agent));
    if !request.deny_reads {
        return output::print_generated(&adapter.rules_file(&source)?);
    }
    output::print_generated(&adapter.read_denies_file(&source)?.ok_or_else(agents::read_denies_do_not_apply)?)
}

/// The part of the policy that belongs in the files of one scope. A project's files are shared, so
/// they get nothing of the user's; the user's hold everywhere, so they get nothing of a project's.
pub struct Source<'a> {
    pub scope: Scope,
    pub root: &'a Path,
    /// The wrappers that the policy turns on.
    pub wrappers: Vec<&'static Row>,
    pub recipes: Vec<Recipe<'a>>,
    pub rules: Vec<Rule>,
    pub sandbox: Profile,
}

impl<'a> Source<'a> {
    pub fn new(policy: &'a Policy, scope: Scope) -> Result<Self> {
        let (layer, standing) = match scope {
            Scope::User | Scope::Local => (Layer::User, Some(Standing::User)),
            Scope::Project => (Layer::Project, Some(Standing::Trusted)),
            // On another account, the same recipe name may mean another command.
            Scope::Managed => (Layer::User, None),
        };
        let mut rules = policy.guard_rules();
        rules.retain(|rule| rule.layer == Layer::BuiltIn || rule.layer == layer);
        let mut recipes = Vec::new();
        for recipe in policy.recipes() {
            let in_layer = recipe.is_proposed() == (layer == Layer::Project);
            if in_layer && Some(policy.standing(recipe)?) == standing {
                recipes.push(recipe);
            }
        }
        let sandbox = if scope == Scope::User { policy.sandbox_profile()? } else { Profile::built_in()? };
        Ok(Self {
            scope,
            root: policy.project().root(),
            wrappers: commands::enabled_wrappers(policy),
            recipes,
            rules,
            sandbox,
        })
    }

    /// The names of the wrappers whose rows are `wanted`.
    pub fn wrapper_names(&self, wanted: fn(&Row) -> bool) -> impl Iterator<Item = String> {
        self.wrappers.iter().filter(move |row| wanted(row)).map(|row| row.name.to_owned())
    }

    /// The wrappers that need the network and credentials, which a sandbox keeps from them.
    pub fn network_wrappers(&self) -> impl Iterator<Item = String> {
        self.wrapper_names(|row| row.may_leave_sandbox)
    }

    /// An absolute path as the files of this scope should have it: in a shared file, with no trace
    /// of this user's variables.
    pub fn place(&self, path: &Path) -> Result<PathBuf> {
        let home = files::home()?;
        if self.scope != Scope::User {
            for (variable, default) in ALL_FOLDERS.iter().rev() {
                let folder = files::dir_from_env(variable, default)?;
                if let Some(below) = path.strip_prefix(&folder).ok().filter(|_| !home.starts_with(&folder)) {
                    return Ok(home.join(default).join(below));
                }
            }
        }
        Ok(path.into())
    }

    /// The same path, written from `~` where it can be.
    pub fn home_relative(&self, path: &Path) -> Result<String> {
        let path = self.place(path)?;
        let from_home = path.strip_prefix(files::home()?).map(|below| Path::new("~").join(below));
        Ok(from_home.unwrap_or(path).to_string_lossy().into_owned())
    }

    /// The files at the top of a project that a sandbox keeps commands from writing: its policy and
    /// the agents' settings.
    pub fn protected_in_project(&self) -> Result<Vec<PathBuf>> {
        let mut paths = vec![PathBuf::from(curbs::policy::PROJECT_FILE)];
        for pattern in self.rules.iter().map(Rule::edit_denies).collect::<Result<Vec<_>>>()?.concat() {
            if let PathPattern::Anywhere(path) = pattern
                && curbs::agents::PROJECT_FOLDERS.iter().any(|folder| path.starts_with(folder))
            {
                paths.push(path);
            }
        }
        // A missing one gets a placeholder, which git is told to ignore only at user scope.
        Ok(if self.scope == Scope::User { paths } else { Vec::new() })
    }

    pub fn read_denies(&self) -> Result<Vec<PathPattern>> {
        Ok(self.rules.iter().map(Rule::read_denies).collect::<Result<Vec<_>>>()?.concat())
    }
}

/// The commands of curbs itself that are safe with any arguments, and those of some recipes.
pub fn own_commands<'a>(recipes: impl IntoIterator<Item = &'a Recipe<'a>>) -> Vec<String> {
    let recipes = recipes.into_iter().map(|recipe| format!("curbs run {}", recipe.name()));
    HARMLESS.iter().map(|name| format!("curbs {name}")).chain(recipes).collect()
}

pub fn without_repeats(items: Vec<String>) -> Vec<String> {
    let mut seen = std::collections::HashSet::new();
    items.into_iter().filter(|item| seen.insert(item.clone())).collect()
}
