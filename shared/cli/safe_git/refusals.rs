//! Says why a subcommand or flag is not taken, and what works instead.

use serde::Deserialize;

use super::{SUBCOMMANDS, Subcommand};
use crate::Error;
use crate::error::nearest;

#[derive(Deserialize)]
struct Reasons {
    reasons: Vec<Reason>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Reason {
    typed: Vec<String>,
    because: String,
    instead: String,
}

/// The written reason for the first of `spellings` that has one.
fn explained(shown: &str, spellings: &[&str]) -> Option<Error> {
    let Reasons { reasons } =
        toml::from_str(include_str!("../../../policies/git-refusals.toml")).expect("the built-in reasons are valid");
    let about = |spelling: &&str| reasons.iter().find(|reason| reason.typed.iter().any(|typed| typed == spelling));
    let reason = spellings.iter().find_map(about)?;
    Some(Error::refused(format!("`{shown}` {}", reason.because)).hint(&reason.instead))
}

pub(super) fn subcommand(typed: &str) -> Error {
    explained(typed, &[typed, typed.split(' ').next().unwrap_or_default()]).unwrap_or_else(|| {
        let near = nearest(typed, SUBCOMMANDS.iter().map(|subcommand| subcommand.name));
        Error::refused(format!("`{typed}` is not one of safe-git's read-only subcommands"))
            .hint(near.map_or("`safe-git --help` lists them".into(), |name| format!("try `safe-git {name}`")))
    })
}

/// For an option before the subcommand.
pub(super) fn option(typed: &str) -> Error {
    let name = typed.split('=').next().unwrap_or_default();
    explained(name, &[&format!("git {name}")]).unwrap_or_else(|| {
        Error::refused(format!("`{name}` is not taken before the subcommand"))
            .hint("only -C DIR, --no-pager, --budget and --json are")
    })
}

pub(super) fn flag(subcommand: &Subcommand, typed: &str) -> Error {
    let shown = format!("{} {typed}", subcommand.name);
    explained(&shown, &[&shown, typed]).unwrap_or_else(|| {
        let known = subcommand.flags().flat_map(|flag| flag.names()).filter_map(|name| name.strip_prefix("--"));
        let hint = match nearest(typed.trim_start_matches('-'), known).filter(|_| typed.starts_with("--")) {
            Some(name) => format!("try `--{name}`"),
            None => format!("`safe-git {} --help` lists them", subcommand.name),
        };
        Error::refused(format!("`{typed}` is not one of the read-only flags of `{}`", subcommand.name)).hint(hint)
    })
}
