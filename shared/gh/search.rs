//! Keeps a search within scope.
//!
//! GitHub searches every repository that any qualifier names. So those in the terms are taken out,
//! decided on, and given to gh as flags, and nothing that is left may name or undo one.

use anyhow::{Result, ensure};

use super::read::{Read, Shape};
use super::scope::{Scope, owner_of};
use crate::Error;
use crate::cli::safe_gh::Request;

const OWNER_QUALIFIERS: [&str; 3] = ["org:", "user:", "owner:"];
const REPOSITORY_QUALIFIER: &str = "repo:";

pub(super) fn plan(scope: &Scope) -> Result<Read> {
    let request = scope.request;
    check_filters(request)?;
    let mut repositories: Vec<_> = request.repositories.iter().flat_map(|list| list.split(',')).collect();
    let mut owners: Vec<_> = request.values("--owner").flat_map(|list| list.split(',')).collect();
    let mut terms = Vec::new();
    for term in request.all_operands() {
        let mut kept = Vec::new();
        for word in term.split(' ') {
            if let Some(name) = word.strip_prefix(REPOSITORY_QUALIFIER) {
                repositories.push(name);
            } else if let Some(owner) = OWNER_QUALIFIERS.iter().find_map(|qualifier| word.strip_prefix(qualifier)) {
                owners.push(owner);
            } else {
                kept.push(word);
            }
        }
        if kept.len() == term.split(' ').count() {
            terms.push(term.to_owned());
        } else {
            // gh would make a phrase of what is left, where a whole query was meant.
            let unreadable = || Error::usage("the search has an unclosed quote");
            terms.extend(shlex::split(&kept.join(" ")).ok_or_else(unreadable)?);
        }
    }
    terms
        .iter()
        .try_for_each(|term| check_text(term).or_else(|error| if is_operator(term) { Ok(()) } else { Err(error) }))?;
    check_text(&terms.join(" "))?;

    let mut limits = Vec::new();
    for name in repositories {
        let repository = scope.named(name)?;
        limits.push((format!("--repo={}", repository.path()), repository));
    }
    for owner in owners {
        limits.push((format!("--owner={owner}"), scope.whole_owner(owner)?));
    }
    let mut notices = Vec::new();
    if limits.is_empty() {
        let repository = scope.repository()?;
        let (flag, name) = match request.subcommand.name {
            "search repos" => {
                ("--owner", scope.whole_owner(owner_of(repository.path())).map(|_| owner_of(repository.path()))?)
            }
            _ => ("--repo", repository.path()),
        };
        notices.push(format!("only {name} was searched; --repo and --owner choose others in scope"));
        limits.push((format!("{flag}={name}"), repository));
    }
    let host = limits[0].1.clone();
    ensure!(limits.iter().all(|(_, other)| other.api() == host.api()), Error::usage("a search covers one host"));

    let mut arguments: Vec<_> = request.subcommand.name.split(' ').map(String::from).collect();
    arguments.extend(limits.into_iter().map(|(flag, _)| flag));
    // gh has no name for what it does when no state is given.
    arguments.extend(request.flags_for_gh(&["--owner"]).into_iter().filter(|flag| flag != "--state=all"));
    let is_code = request.subcommand.name == "search code";
    // A match is withheld by its path, so the answer must have that.
    let lacks_path =
        |fields: &str| fields.contains("textMatches") && !request.values("--json").any(|all| all.contains("path"));
    arguments.extend((is_code && request.values("--json").any(lacks_path)).then(|| "--json=path".to_owned()));
    arguments.push("--".to_owned());
    arguments.extend(terms);
    Ok(Read { notices, ..Read::new(request, host, arguments, if is_code { Shape::CodeMatches } else { Shape::Text }) })
}

/// Checks the values of the flags that gh puts into a search.
pub(super) fn check_filters(request: &Request) -> Result<()> {
    let filters = request.flags.iter().filter(|(flag, _)| flag.long != "--jq");
    filters.into_iter().try_for_each(|(_, value)| check_text(value))
}

fn is_operator(word: &str) -> bool {
    matches!(word, "NOT" | "OR" | "AND")
}

/// Refuses text that names another place to search, or could undo the qualifier that gh puts after it.
fn check_text(text: &str) -> Result<()> {
    let lower = text.to_lowercase();
    let starts_a_word = |at: usize| !lower[..at].ends_with(char::is_alphanumeric);
    let mut qualifiers = OWNER_QUALIFIERS.iter().chain([&REPOSITORY_QUALIFIER, &"enterprise:"]);
    ensure!(
        !qualifiers.any(|qualifier| lower.match_indices(qualifier).any(|(at, _)| starts_a_word(at))),
        Error::refused("the search names a repository or owner where it cannot be checked")
            .hint("name it with --repo, or with `safe-gh search` and --owner")
    );
    let words: Vec<_> =
        lower.split(|c: char| c.is_whitespace() || "()\"".contains(c)).filter(|word| !word.is_empty()).collect();
    let is_open_ended = words.last().is_some_and(|last| ["not", "or", "-"].contains(last));
    let may_regroup = text.contains(['(', ')']) && words.contains(&"or");
    ensure!(
        !is_open_ended && !may_regroup && !text.contains('\\') && text.matches('"').count().is_multiple_of(2),
        Error::refused("the search's quotes, brackets or operators could undo its limit to this repository")
            .hint("use plain words and closed quotes, and OR without brackets")
    );
    Ok(())
}
