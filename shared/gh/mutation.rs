//! Reads the GraphQL mutations that answer a review. None is sent as it was typed.

use anyhow::{Result, bail, ensure};
use graphql_parser::query::Selection;

use super::graphql::{Field, SelectionSet, Variables};
use super::scope::Scope;
use super::write::{self, Step, ThreadAction, Write};
use crate::Error;

pub(super) fn plan<'q>(scope: &Scope, selections: &SelectionSet<'q>, variables: &Variables<'_, 'q>) -> Result<Write> {
    let mut steps = Vec::new();
    for selection in &selections.items {
        let Selection::Field(field) = selection else { bail!(not_allowed("a fragment")) };
        steps.push(step(scope, field, variables)?);
    }
    Write::permit(scope, scope.repository()?, steps)
}

fn step<'q>(scope: &Scope, field: &Field<'q>, variables: &Variables<'_, 'q>) -> Result<Step> {
    let input = variables.argument(field, "input");
    let text = |key: &str| input[key].as_str().ok_or_else(|| Error::usage(format!("{} needs input.{key}", field.name)));
    let (id, action) = match field.name.as_str() {
        "resolveReviewThread" => (text("threadId")?, ThreadAction::Resolve),
        "unresolveReviewThread" => (text("threadId")?, ThreadAction::Unresolve),
        "addPullRequestReviewThreadReply" => {
            (text("pullRequestReviewThreadId")?, ThreadAction::Reply(text("body")?.to_owned()))
        }
        other => bail!(not_allowed(&format!("`{other}`"))),
    };
    write::check_enabled(scope)?;
    ensure!(field.directives.is_empty(), not_allowed("a mutation with a directive"));
    Step::on_thread(id, action, field.alias.as_ref().unwrap_or(&field.name))
}

fn not_allowed(what: &str) -> Error {
    Error::refused(format!("{what} is not one of safe-gh's mutations, which reply to a review thread or resolve it"))
        .hint("use `safe-gh pr comment`, `pr edit` or `pr ready`; for anything else, ask the user")
}
