//! Checks on operands and values, made before git starts. The flags themselves were checked by the parser.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;

use anyhow::{Result, ensure};
use curbs::Error;
use curbs::git::{path_of, quoted};

use crate::job::Job;

const NAMED_FORMATS: [&str; 10] =
    ["", "oneline", "short", "medium", "full", "fuller", "reference", "email", "mboxrd", "raw"];
/// With none of these, an operand of `branch` or `tag` names a ref to create.
const LISTING_FLAGS: [&str; 7] =
    ["--list", "--contains", "--no-contains", "--merged", "--no-merged", "--points-at", "-n"];

pub fn all(job: &Job) -> Result<()> {
    let (request, operands) = (job.request, job.request.operands_and_paths());
    let name = request.name();
    let writes = match name {
        "branch" | "tag" => !operands.is_empty() && !request.has(&LISTING_FLAGS),
        "symbolic-ref" => operands.len() > 1,
        _ => false,
    };
    ensure!(
        !writes,
        Error::refused(format!("`{name}` with these operands changes a ref, and safe-git only reads"))
            .hint("`safe-git branch --list PATTERN` and `safe-git tag --list PATTERN` look for names")
    );
    // Even after `--`, these would read such a word as a flag.
    let takes_paths = !matches!(name, "stash show" | "reflog show" | "rev-parse" | "fetch");
    ensure!(
        takes_paths || operands.iter().all(|word| !word.as_bytes().starts_with(b"-")),
        Error::refused(format!("an operand of `{name}` cannot start with `-`"))
    );
    // Given a path outside the repository, `diff` compares any two files.
    for operand in operands.iter().filter(|_| name != "fetch") {
        ensure!(
            job.locate(operand).is_relative(),
            Error::refused(format!("{} is outside the repository", quoted(operand.as_ref())))
                .hint("use -C DIR for another repository; `safe-git changes` shows untracked files")
        );
    }
    if name != "blame" {
        request.values("-L").try_for_each(|range| traced_file(job, range))?;
    }
    let formats = ["--format", "--pretty", "--sort", "--group"].into_iter().flat_map(|flag| request.values(flag));
    formats.into_iter().try_for_each(|format| placeholders(&format.to_string_lossy(), name))?;
    request
        .values("--pretty")
        .chain(
            request
                .values("--format")
                .filter(|_| matches!(name, "log" | "show" | "rev-list" | "reflog show" | "stash list" | "diff-tree")),
        )
        .try_for_each(named_format)
}

/// Checks the FILE of `-L RANGE:FILE`. A range may hold colons too, so every reading is checked.
fn traced_file(job: &Job, range: &OsStr) -> Result<()> {
    let bytes = range.as_bytes();
    memchr::memchr_iter(b':', bytes).try_for_each(|colon| job.refuse_secret(&job.locate(path_of(&bytes[colon + 1..]))))
}

fn placeholders(format: &str, subcommand: &str) -> Result<()> {
    let plain = format.replace("%%", "");
    let atoms = || plain.split('%').skip(1).map(|rest| rest.trim_start_matches(['+', '-', ' ']));
    let atom = |name: &str| {
        let after_bracket = atoms().filter_map(|rest| rest.strip_prefix('('));
        after_bracket.chain([&*plain]).any(|rest| rest.trim_start_matches(['*', '-']).starts_with(name))
    };
    let lists_refs = matches!(subcommand, "branch" | "tag" | "for-each-ref");
    ensure!(
        if lists_refs { !atom("signature") } else { !atoms().any(|rest| rest.starts_with('G')) },
        Error::refused("checking a signature runs another program")
            .hint("`safe-git cat-file -p COMMIT` shows whether there is one")
    );
    ensure!(
        !(lists_refs && atom("raw")),
        Error::refused("%(raw) prints objects whose paths are unknown")
            .hint("try %(contents), or `safe-git show REV:PATH`")
    );
    Ok(())
}

/// Any other name would be looked up in config.
fn named_format(format: &OsStr) -> Result<()> {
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
