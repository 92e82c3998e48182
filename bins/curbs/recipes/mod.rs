//! `curbs run` and `curbs trust`: a team's own safe wrappers.

mod execute;
mod list;
mod trust;

use anyhow::Result;
use curbs::Exit;
use curbs::cli::curbs::recipes::Run;
use curbs::output::{DEFAULT_BUDGET, Output, Page, Report, words};
use curbs::policy::Policy;
use serde::Serialize;

pub use self::list::{ListedRecipe, listing};
pub use self::trust::trust;

pub fn run(mut request: Run) -> Result<Exit> {
    let values = request.take_values()?;
    let output = Output::new(request.output, DEFAULT_BUDGET);
    let policy = Policy::load(None)?;
    policy.hide_secret_values(curbs::policy::SecretSearch::Deep);
    let Some(name) = &request.recipe else {
        return output.print(&list::Recipes { recipes: listing(&policy)? });
    };
    let permit = policy.permit_recipe(policy.recipe(name)?, &values)?;
    if request.dry_run {
        return output.print(&DryRun { recipe: name, argv: permit.argv() });
    }
    execute::execute(name, &permit, policy.project(), output)
}

#[derive(Serialize)]
struct DryRun<'a> {
    recipe: &'a str,
    argv: &'a [String],
}

impl Report for DryRun<'_> {
    fn render(&self, page: &mut Page) {
        page.line(words::command(self.argv));
    }
}
