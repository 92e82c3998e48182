//! The list of recipes, for `curbs run` and the brief.

use std::fmt;

use anyhow::Result;
use curbs::output::{Page, Report};
use curbs::policy::Policy;
use curbs::policy::recipes::{Recipe, Standing};
use serde::Serialize;

#[derive(Serialize)]
pub struct Listed {
    pub name: String,
    description: String,
    usage: String,
    pub standing: Standing,
}

pub fn listing(policy: &Policy) -> Result<Vec<Listed>> {
    let list = |recipe: Recipe<'_>| {
        let (name, description) = (recipe.name().to_owned(), recipe.description().to_owned());
        Ok(Listed { name, description, usage: recipe.usage().replace('\n', " "), standing: policy.standing(recipe)? })
    };
    policy.recipes().into_iter().map(list).collect()
}

impl fmt::Display for Listed {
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
    pub recipes: Vec<Listed>,
}

impl Report for Recipes {
    fn render(&self, page: &mut Page) {
        if self.recipes.is_empty() {
            page.line("no recipes: neither the user's policy nor .curbs.toml has a [recipes.NAME] table");
        }
        page.list("recipes", self.recipes.iter().map(Listed::to_string));
    }
}
