//! Claude Code's `settings.json`.

use anyhow::Result;
use curbs::agents::Scope;
use curbs::files;
use curbs::policy::guard::{Action, PathPattern};
use serde_json::json;

use crate::setup::List;
use crate::setup::rules::{Source, own_commands, without_repeats};

/// Without this, an allowed command may ask to leave the sandbox, and does so with no prompt.
const LEAVING_THE_SANDBOX: &str = "Bash(dangerouslyDisableSandbox:true)";

/// The entries of each list in the settings.
pub fn lists(source: &Source) -> Result<Vec<List>> {
    let allowed =
        source.wrapper_names(|_| true).chain(own_commands(&source.recipes)).map(|command| format!("Bash({command} *)"));
    // With no arguments it only lists the recipes.
    let allow = allowed.chain(["Bash(curbs run)".into()]);
    let ask = [LEAVING_THE_SANDBOX.into()].into_iter().chain(restrictions(source, Action::Ask)?);
    Ok(vec![
        List::new(["permissions", "allow"], allow),
        List::new(["permissions", "ask"], ask),
        List::new(["permissions", "deny"], restrictions(source, Action::Deny)?),
        List::new(["sandbox", "excludedCommands"], source.network_wrappers().map(|name| format!("{name} *"))),
    ])
}

/// A whole settings file.
pub fn settings(source: &Source) -> Result<String> {
    let mut settings = json!({});
    for List { at, items } in lists(source)? {
        *at.iter().fold(&mut settings, |object, key| &mut object[key]) = items.into();
    }
    Ok(format!("{settings:#}\n"))
}

fn restrictions(source: &Source, action: Action) -> Result<Vec<String>> {
    let (mut commands, mut paths) = (Vec::new(), Vec::new());
    for rule in source.rules.iter().filter(|rule| rule.action == action) {
        commands.extend(rule.claude.iter().map(|command| format!("Bash({command})")));
        for (tool, patterns) in [("Read", rule.read_denies()?), ("Edit", rule.edit_denies()?)] {
            for pattern in patterns {
                paths.extend(path(source, pattern)?.map(|path| format!("{tool}({path})")));
            }
        }
    }
    Ok(without_repeats([commands, paths].concat()))
}

/// Claude Code reads `/x` as relative to the settings' project.
fn path(source: &Source, pattern: PathPattern) -> Result<Option<String>> {
    Ok(match pattern {
        PathPattern::InProject(path) if source.scope == Scope::Project => Some(format!("/{}", path.display())),
        PathPattern::Absolute(path) => PathPattern::Absolute(source.place(&path)?).for_claude(&files::home()?),
        other => other.for_claude(&files::home()?),
    })
}
