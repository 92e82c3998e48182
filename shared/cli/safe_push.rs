//! The command line of safe-push: `git push`'s own spelling, limited to moving one branch.

use std::ffi::OsString;

use anyhow::{Result, bail, ensure};
use clap::{ArgAction, CommandFactory, Parser};

use super::{DirFlag, OutputFlags};
use crate::Error;
use crate::git::is_plain_ref_name;

const NO_EFFECT: &str = "Accepted, with no effect";
const ONE_BRANCH: &str = "`safe-push [REMOTE [BRANCH]]` moves one branch; ask the user for the rest";
const WITH_LEASE: &str = "use --force-with-lease, which drops only commits that have been on this branch";

/// Flags of `git push` that are refused by name, each with its reason and what to do instead.
const REFUSED: [(&[&str], &str, &str); 7] = [
    (&["--force", "-f"], "can drop other people's commits", WITH_LEASE),
    (&["--delete", "-d", "--prune"], "deletes refs on the remote", "ask the user to delete them"),
    (&["--tags", "--follow-tags"], "pushes tags, which can start a release", "ask the user to push them"),
    (&["--all", "--branches", "--mirror"], "moves more than one branch", ONE_BRANCH),
    (&["--repo", "--recurse-submodules"], "can reach another repository", "name the remote, or use -C DIR"),
    (&["--receive-pack", "--exec", "--signed"], "runs another program", "leave it out"),
    (&["--push-option", "-o"], "can make the server merge or skip CI", "leave it out"),
];

/// Push one working branch to a remote within `orgs`
///
/// It needs `publish.push` in your policy. It refuses protected branches, tags, deletions, and
/// commits that add a secret.
#[derive(Parser)]
#[command(name = "safe-push", version, args_override_self = true)]
#[command(after_help = "Examples:
  safe-push
  safe-push -u origin fix-rounding
  safe-push --force-with-lease")]
pub struct Cli {
    /// One of the repository's remotes; by default the one that git would choose
    pub remote: Option<String>,

    /// BRANCH, HEAD or SOURCE:BRANCH; by default the current branch, under its own name
    #[arg(value_name = "BRANCH")]
    refspecs: Vec<String>,

    /// Record the pushed branch as the upstream
    #[arg(short = 'u', long)]
    pub set_upstream: bool,

    /// Replace the remote's commits, if each has been on this local branch
    #[arg(long, value_name = "BRANCH[:COMMIT]", num_args = 0..=1, require_equals = true, default_missing_value = "")]
    force_with_lease: Option<String>,

    /// Make every check, and send nothing
    #[arg(short = 'n', long)]
    pub dry_run: bool,

    /// A lease always makes this check
    #[arg(long, help_heading = NO_EFFECT)]
    force_if_includes: bool,

    /// Only your policy can skip a pre-push hook
    #[arg(long, alias = "verify", help_heading = NO_EFFECT)]
    no_verify: bool,

    /// The answer is always one line
    #[arg(short, long, short_alias = 'v', aliases = ["verbose", "progress", "no-progress"])]
    #[arg(action = ArgAction::Count, help_heading = NO_EFFECT)]
    quiet: u8,

    /// Nothing but one branch is ever pushed
    #[arg(long, aliases = ["no-tags", "atomic", "no-recurse-submodules"], help_heading = NO_EFFECT)]
    no_follow_tags: bool,

    #[command(flatten)]
    pub dir: DirFlag,
    #[command(flatten)]
    pub output: OutputFlags,
}

/// The two sides of a push, as branch names without `refs/heads/`.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Refspec {
    /// `None` is HEAD.
    pub source: Option<String>,
    /// `None` is the source's own name.
    pub destination: Option<String>,
}

/// `--force-with-lease`, for the branch that is pushed.
#[derive(Debug, PartialEq, Eq)]
pub struct Lease<'a> {
    /// The revision that the remote's branch must be at. If it is empty, the branch must not exist.
    pub expected: Option<&'a str>,
}

pub fn command() -> clap::Command {
    Cli::command()
}

/// Parses the arguments after the program's name. Help and the version come back as clap's error.
pub fn parse(arguments: impl IntoIterator<Item = impl Into<OsString>>) -> Result<Cli> {
    let words = [OsString::from("safe-push")].into_iter().chain(arguments.into_iter().map(Into::into));
    Cli::try_parse_from(words).map_err(|error| {
        let typed = error.get(clap::error::ContextKind::InvalidArg).map(ToString::to_string).unwrap_or_default();
        match REFUSED.iter().find(|(names, ..)| names.contains(&&*typed)) {
            Some((_, reason, instead)) => Error::refused(format!("`{typed}` {reason}")).hint(*instead).into(),
            None => error.into(),
        }
    })
}

impl Cli {
    /// Refuses any refspec that is not one branch, from one branch or HEAD.
    pub fn refspec(&self) -> Result<Refspec> {
        let typed = match &self.refspecs[..] {
            [] => return Ok(Refspec::default()),
            [typed] => typed,
            _ => bail!(Error::refused("only one branch is pushed in a call, and no tag").hint(ONE_BRANCH)),
        };
        ensure!(
            !typed.starts_with('+'),
            Error::refused(format!("`{typed}` forces the push, which can drop other people's commits"))
                .hint(WITH_LEASE)
        );
        ensure!(
            !typed.starts_with(':'),
            Error::refused(format!("`{typed}` deletes a branch, or pushes several")).hint(ONE_BRANCH)
        );
        let (source, destination) = match typed.split_once(':') {
            Some((source, destination)) => (source, Some(branch_name(destination)?)),
            None => (&**typed, None),
        };
        let source = if matches!(source, "HEAD" | "@") { None } else { Some(branch_name(source)?) };
        Ok(Refspec { source, destination })
    }

    /// As in git, a lease that names another branch forces nothing.
    pub fn lease(&self, branch: &str) -> Option<Lease<'_>> {
        let typed = self.force_with_lease.as_deref()?;
        let (name, expected) = typed.split_once(':').map_or((typed, None), |(name, rest)| (name, Some(rest)));
        let applies = typed.is_empty() || name.strip_prefix("refs/heads/").unwrap_or(name) == branch;
        applies.then_some(Lease { expected })
    }
}

/// The name of the branch that `typed` means. A name that could be taken for another ref is refused.
pub fn branch_name(typed: &str) -> Result<String> {
    let name = typed.strip_prefix("refs/heads/").unwrap_or(typed);
    let is_valid_part = |part: &str| !part.is_empty() && !part.starts_with('.') && !part.ends_with(".lock");
    let is_valid = is_plain_ref_name(name)
        && name.split('/').all(is_valid_part)
        && !name.starts_with('-')
        && !name.ends_with('.')
        && !name.contains('*')
        && !name.contains("@{");
    let is_other_ref = ["refs/", "heads/", "tags/", "remotes/"].iter().any(|start| name.starts_with(start))
        || name.eq_ignore_ascii_case("HEAD")
        || name == "@";
    ensure!(
        is_valid && !is_other_ref,
        Error::refused(format!("`{typed}` is not the name of a branch")).hint(ONE_BRANCH)
    );
    Ok(name.to_owned())
}
