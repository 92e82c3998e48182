//! The list of recipes, for `curbs run` and the brief.

use std::fmt;

use anyhow::Result;
use curbs::output::{Page, Report};
use curbs::policy::Policy;
use curbs::policy::recipes::{Recipe, Standing};
use serde::Serialize;

#[derive(Serialize)]
pub struct ListedRecipe {
    pub name: String,
    description: String,
    usage: String,
    pub standing: Standing,
}

pub fn listing(policy: &Policy) -> Result<Vec<ListedRecipe>> {
    let list = |recipe: Recipe<'_>| {
        let (name, description) = (recipe.name().to_owned(), recipe.description().to_owned());
        Ok(ListedRecipe {
            name,
            description,
            usage: recipe.usage().replace('\n', " "),
            standing: policy.standing(recipe)?,
        })
    };
    policy.recipes().into_iter().map(list).collect()
}

impl fmt::Display for ListedRecipe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let caveat = match self.standing {
            Standing::User | Standing::Trusted => "",
            Standing::Untrusted => "(not trusted: needs a person's `curbs trust`) ",
            Standing::Changed => "(changed since it was trusted: needs a person's `curbs trust`) ",
        };
        write!(f, "{}  # {caveat}{}", self.usage, self.description)
    }
}

#[derive(Serialize)]
pub struct Recipes {
    pub recipes: Vec<ListedRecipe>,
}

impl Report for Recipes {
    fn render(&self, page: &mut Page) {
        if self.recipes.is_empty() {
            page.line("no recipes: neither the user's policy nor .curbs.toml has a [recipes.NAME] table");
        }
        page.list("recipes", self.recipes.iter().map(ListedRecipe::to_string));
    }
}
