//! Says why a subcommand or flag is not taken, and what works instead.

use super::subcommands::verbs_of;
use super::{SUBCOMMANDS, Subcommand};
use crate::Error;
use crate::error::nearest;

const ASK: &str = "ask the user to do it";

/// The spellings, why they are refused, and what to do instead.
const REASONS: [(&[&str], &str, &str); 13] = [
    (&["pr merge", "pr review --approve", "pr review -a"], "merges or approves, which is a person's decision", ASK),
    (&["pr review --request-changes", "pr review -r"], "blocks a merge, which is a person's decision", "use --comment"),
    (
        &["pr close", "pr reopen", "issue close", "issue reopen", "issue delete", "--delete-last"],
        "closes, reopens or deletes",
        ASK,
    ),
    (
        &["run rerun", "run cancel", "run delete", "workflow run", "workflow enable", "workflow disable"],
        "starts or stops a workflow",
        ASK,
    ),
    (&["release create", "release edit", "release delete", "release upload"], "changes a release", ASK),
    (
        &["repo edit", "repo delete", "secret", "variable", "ruleset", "config", "alias", "extension"],
        "is about settings",
        ASK,
    ),
    (
        &["auth token", "auth status -t", "--show-token", "api --verbose"],
        "prints the token",
        "`safe-gh auth status` says who is logged in",
    ),
    (
        &["pr checkout", "co"],
        "runs git's hooks",
        "run `safe-git fetch origin pull/NUMBER/head`, then switch to it with git",
    ),
    (&["repo clone"], "runs git", "use `safe-git clone`"),
    (
        &["run download", "release download"],
        "writes files that cannot be checked for secrets",
        "`fetch-ci` reads a run's logs and reports",
    ),
    (&["--web", "-w", "browse"], "opens a browser", "`--json url` gives the address"),
    (&["--editor", "pr create -e", "pr comment -e"], "opens an editor", "give --body or --body-file"),
    (&["--template", "-t"], "would shape the answer before its secrets are hidden", "use --json with --jq"),
];

/// The written reason for the first of `spellings` that has one.
fn explained(shown: &str, spellings: &[&str]) -> Option<Error> {
    let about = |spelling: &&str| REASONS.iter().find(|(typed, ..)| typed.contains(spelling));
    let (_, because, instead) = spellings.iter().find_map(about)?;
    Some(Error::refused(format!("`{shown}` {because}")).hint(*instead))
}

pub(super) fn subcommand(typed: &str) -> Error {
    explained(typed, &[typed]).unwrap_or_else(|| {
        let hint = match typed.split_once(' ') {
            Some((group, _)) => format!("`{group}` has {}", verbs_of(group).collect::<Vec<_>>().join(", ")),
            None => match nearest(typed, SUBCOMMANDS.iter().map(|subcommand| subcommand.name)) {
                Some(name) => format!("try `safe-gh {name}`"),
                None => "`safe-gh --help` lists them".to_owned(),
            },
        };
        Error::refused(format!("`{typed}` is not one of safe-gh's subcommands"))
            .hint(format!("{hint}; for anything else, ask the user"))
    })
}

pub(super) fn flag(subcommand: &Subcommand, typed: &str) -> Error {
    let shown = format!("{} {typed}", subcommand.name);
    explained(&shown, &[&shown, typed]).unwrap_or_else(|| {
        let known = subcommand.flags().map(|flag| flag.long.trim_start_matches('-'));
        let hint = match nearest(typed.trim_start_matches('-'), known).filter(|_| typed.starts_with("--")) {
            Some(name) => format!("try `--{name}`"),
            None => format!("`safe-gh {} --help` lists them", subcommand.name),
        };
        Error::refused(format!("`{typed}` is not one of the flags of `safe-gh {}`", subcommand.name)).hint(hint)
    })
}
