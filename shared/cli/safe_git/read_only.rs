//! The checks on operands and values that need no repository. The parser has checked the flags.

use std::ffi::{OsStr, OsString};
use std::ops::Deref;

use anyhow::{Result, ensure};

use super::{Request, Verb};
use crate::Error;
use crate::git::is_plain_ref_name;
use crate::policy::Policy;

const NAMED_FORMATS: [&str; 10] =
    ["", "oneline", "short", "medium", "full", "fuller", "reference", "email", "mboxrd", "raw"];
/// With none of these, an operand of `branch` or `tag` names a ref to create.
const LISTING_FLAGS: [&str; 7] =
    ["--list", "--contains", "--no-contains", "--merged", "--no-merged", "--points-at", "-n"];

/// A request that is known to write nothing and to start no other program.
pub struct ReadOnly {
    request: Request,
    search: Option<OsString>,
}

impl Deref for ReadOnly {
    type Target = Request;

    fn deref(&self) -> &Request {
        &self.request
    }
}

impl ReadOnly {
    pub fn check(policy: &Policy, mut request: Request) -> Result<Self> {
        let searches = request.verb() == Verb::When || request.verb() == Verb::Grep && !request.has(&["-e"]);
        let search = if searches { request.take_operand() } else { None };
        check_operands(policy, &request)?;
        check_formats(&request)?;
        Ok(Self { request, search })
    }

    /// What `when` or `grep` looks for. It is neither a revision nor a path, so it is not among the operands.
    pub fn search(&self) -> Option<&OsStr> {
        self.search.as_deref()
    }
}

fn check_operands(policy: &Policy, request: &Request) -> Result<()> {
    use Verb::*;
    let (name, operands) = (request.name(), request.operands_and_paths());
    let changes_a_ref = || {
        Error::refused(format!("`{name}` with these operands changes a ref, and safe-git only reads"))
            .hint("`safe-git branch --list PATTERN` and `safe-git tag --list PATTERN` look for names")
    };
    let refuse_dashes = || -> Result<()> {
        let has_dash = operands.iter().any(|word| word.as_encoded_bytes().starts_with(b"-"));
        ensure!(!has_dash, Error::refused(format!("an operand of `{name}` cannot start with `-`")));
        Ok(())
    };
    match request.verb() {
        Branch | Tag => ensure!(operands.is_empty() || request.has(&LISTING_FLAGS), changes_a_ref()),
        SymbolicRef => ensure!(operands.len() <= 1, changes_a_ref()),
        Config => ConfigQuery::read(request)?.check_key(policy)?,
        // Even after `--`, these would read such a word as a flag.
        StashShow | ReflogShow | RevParse => refuse_dashes()?,
        Fetch => {
            refuse_dashes()?;
            policy.check_git_network()?;
            check_fetched_branches(&operands)?;
        }
        Review if request.has(&["--pr"]) => policy.check_git_network()?,
        LsRemote | Clone => policy.check_git_network()?,
        // No operand makes these write.
        Changes | Review | Why | Conflicts | When | Status | Diff | Log | Show | Blame | Grep | Remote
        | RemoteGetUrl | StashList | WorktreeList | Shortlog | Describe | Cherry | RevList | MergeBase | NameRev
        | ForEachRef | ShowRef | LsFiles | LsTree | CatFile | CheckIgnore | CheckAttr | DiffTree | DiffIndex
        | DiffFiles | CountObjects => {}
    }
    Ok(())
}

fn check_fetched_branches(operands: &[&OsStr]) -> Result<()> {
    let Some((remote, branches)) = operands.split_first() else { return Ok(()) };
    for branch in branches.iter().map(|branch| branch.to_string_lossy()) {
        let remote = remote.display();
        ensure!(
            is_plain_ref_name(&branch),
            Error::refused(format!("`{branch}` is not a branch name, and fetch builds its own refspecs"))
                .hint(format!("try `safe-git fetch {remote} BRANCH`, which moves {remote}/BRANCH"))
        );
    }
    Ok(())
}

/// What a `config` request asks for.
pub struct ConfigQuery {
    /// `--get`, `--get-all`, `--get-regexp` or `--list`.
    pub mode: &'static str,
    /// A key or a pattern. `--list` has none.
    pub key: Option<String>,
}

impl ConfigQuery {
    pub fn read(request: &Request) -> Result<Self> {
        let mut operands: Vec<_> = request.operands_and_paths().into_iter().map(OsStr::to_string_lossy).collect();
        // Newer git spells `--get` and `--list` as verbs.
        let verb = operands.first().is_some_and(|word| word == "get" || word == "list").then(|| operands.remove(0));
        let (mode, wanted) = if request.has(&["--list"]) || verb.is_some_and(|verb| verb == "list") {
            ("--list", 0)
        } else {
            (["--get-regexp", "--get-all"].into_iter().find(|mode| request.has(&[mode])).unwrap_or("--get"), 1)
        };
        ensure!(
            operands.len() <= wanted,
            Error::refused("`config` with these operands changes a setting, and safe-git only reads")
                .hint("`safe-git config KEY` reads one, and `safe-git config --list` all")
        );
        ensure!(operands.len() == wanted, Error::usage("config needs a key, or --list"));
        Ok(Self { mode, key: operands.pop().map(Into::into) })
    }

    /// Whether it lists many keys, whose values are then withheld one by one.
    pub fn is_listing(&self) -> bool {
        matches!(self.mode, "--list" | "--get-regexp")
    }

    fn check_key(&self, policy: &Policy) -> Result<()> {
        let Some(key) = self.key.as_ref().filter(|_| !self.is_listing()) else { return Ok(()) };
        ensure!(
            policy.is_harmless_git_config(key),
            Error::refused(format!("`{key}` is not a config key known to be harmless, and may hold a credential"))
                .hint("`safe-git config --list` shows whether it is set")
        );
        Ok(())
    }
}

fn check_formats(request: &Request) -> Result<()> {
    use Verb::*;
    let lists_refs = matches!(request.verb(), Branch | Tag | ForEachRef);
    for format in ["--format", "--pretty", "--sort", "--group"].into_iter().flat_map(|flag| request.values(flag)) {
        check_placeholders(&format.to_string_lossy(), lists_refs)?;
    }
    request.values("--pretty").try_for_each(check_format_name)?;
    // Only these few never look the value of `--format` up as a name.
    if !lists_refs && !matches!(request.verb(), LsFiles | LsTree | Shortlog) {
        request.values("--format").try_for_each(check_format_name)?;
    }
    Ok(())
}

fn check_placeholders(format: &str, lists_refs: bool) -> Result<()> {
    let plain = format.replace("%%", "");
    let atoms = || plain.split('%').skip(1).map(|rest| rest.trim_start_matches(['+', '-', ' ']));
    let has_atom = |name: &str| {
        let after_bracket = atoms().filter_map(|rest| rest.strip_prefix('('));
        after_bracket.chain([&*plain]).any(|rest| rest.trim_start_matches(['*', '-']).starts_with(name))
    };
    ensure!(
        if lists_refs { !has_atom("signature") } else { !atoms().any(|rest| rest.starts_with('G')) },
        Error::refused("checking a signature runs another program")
            .hint("`safe-git cat-file -p COMMIT` shows whether there is one")
    );
    ensure!(
        !(lists_refs && has_atom("raw")),
        Error::refused("%(raw) prints objects whose paths are unknown")
            .hint("try %(contents), or `safe-git show REV:PATH`")
    );
    Ok(())
}

/// Any other name would be looked up in config.
fn check_format_name(format: &OsStr) -> Result<()> {
    let format = format.to_string_lossy();
    ensure!(
        format.contains('%')
            || format.starts_with("format:")
            || format.starts_with("tformat:")
            || NAMED_FORMATS.contains(&&*format),
        Error::refused(format!("{format:?} is not one of git's own formats"))
            .hint("try oneline, medium or fuller, or placeholders such as %h")
    );
    Ok(())
}
