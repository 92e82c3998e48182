//! `curbs run` and `curbs trust`.

use std::collections::BTreeMap;

use anyhow::{Result, bail, ensure};
use clap::{Args, FromArgMatches};

use crate::Error;
use crate::cli::OutputFlags;

/// Run a vetted recipe, or list the recipes
#[derive(Args)]
#[command(after_help = "Examples:
  curbs run
  curbs run deploy --service api
  curbs run deploy --service api --dry-run")]
pub struct Run {
    /// The recipe; without one, list them
    pub recipe: Option<String>,

    /// Values for its parameters
    #[arg(value_name = "--NAME VALUE", allow_hyphen_values = true, trailing_var_arg = true)]
    words: Vec<String>,

    /// Print the argument vector and run nothing
    #[arg(long)]
    pub dry_run: bool,

    #[command(flatten)]
    pub output: OutputFlags,
}

impl Run {
    /// Separates the recipe's `--name value` pairs from any flags of ours that stand among them.
    pub fn take_values(&mut self) -> Result<BTreeMap<String, String>> {
        let (mut values, mut ours) = (BTreeMap::new(), vec!["curbs run".to_owned()]);
        let mut words = std::mem::take(&mut self.words).into_iter();
        while let Some(word) = words.next() {
            let Some(flag) = word.strip_prefix("--").filter(|flag| !flag.is_empty()) else {
                bail!(
                    Error::refused(format!("{word:?}: a recipe takes only its own --NAME VALUE pairs"))
                        .hint("`curbs run` lists them")
                );
            };
            let (name, joined) =
                flag.split_once('=').map_or((flag, None), |(name, value)| (name, Some(value.to_owned())));
            if matches!(name, "dry-run" | "json" | "help") {
                ours.push(word);
                continue;
            }
            let value = joined.or_else(|| words.next());
            if name == "budget" {
                ours.extend(["--budget".to_owned()].into_iter().chain(value));
            } else {
                // Policy refuses an empty value, and says what the parameter takes.
                let repeated = values.insert(name.to_owned(), value.unwrap_or_default()).is_some();
                ensure!(
                    !repeated,
                    Error::refused(format!("--{name} is given twice")).hint("give one value for each parameter")
                );
            }
        }
        let later = Self::from_arg_matches(&Self::augment_args(clap::Command::new("run")).try_get_matches_from(ours)?)?;
        self.dry_run |= later.dry_run;
        self.output = OutputFlags {
            budget: later.output.budget.or(self.output.budget),
            json: later.output.json || self.output.json,
        };
        Ok(values)
    }
}

/// Let the recipes in this project's .curbs.toml run. For a person, not an agent
#[derive(Args)]
#[command(after_help = "Examples:
  curbs trust
  curbs trust deploy
  curbs trust --revoke")]
pub struct Trust {
    /// The recipes; without any, all that the project proposes
    pub recipes: Vec<String>,

    /// Withdraw trust instead
    #[arg(long)]
    pub revoke: bool,

    /// Do not ask at the terminal
    #[arg(long, short)]
    pub yes: bool,
}
