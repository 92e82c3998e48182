//! The text that a request sends: where it may come from, and what it may not hold.

use std::fs::File;
use std::io::Read;
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::sync::LazyLock;

use anyhow::{Context, Result, bail, ensure};
use regex::Regex;
use rustix::fs::{Mode, OFlags};
use rustix::io::Errno;

use super::scope::Scope;
use crate::Error;
use crate::redaction::secret_kind;
use crate::text::clean;

/// GitHub takes 65,536 characters, of up to four bytes each.
const MAX_TEXT: u64 = 256 << 10;

/// The lines with which the usual bots are told to merge, approve, close or deploy.
static BOT_COMMAND: LazyLock<Regex> = LazyLock::new(|| {
    let verbs = "merge|squash|queue|approve|lgtm|close|deploy|release|apply|land";
    let pattern = format!(
        r"(?im)^[ \t]*(?:(?:/|@(?:dependabot|mergify|mergifyio|[\w-]+bot) +|atlantis +)(?:{verbs})(?:\s|$)|@?bors +(?:r[+=]|merge))"
    );
    Regex::new(&pattern).expect("the pattern is valid")
});

/// What it means when a file that a request names is not there.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum MissingFile {
    IsAnError,
    /// The request is only being judged, and an earlier command may still write the file.
    MayComeLater,
}

/// The text of `--body` or `--body-file`.
pub(super) fn body(scope: &Scope) -> Result<Option<String>> {
    match (scope.request.value("--body"), scope.request.value("--body-file")) {
        (Some(_), Some(_)) => bail!(Error::usage("give --body or --body-file, not both")),
        (None, Some(path)) => read_file(scope, path).map(Some),
        (text, None) => Ok(text.map(str::to_owned)),
    }
}

/// Reads a plain file in the project that is no secret.
pub(super) fn read_file(scope: &Scope, typed: &str) -> Result<String> {
    let elsewhere = |problem: &str| {
        Error::refused(format!("{problem}, and only the project's own files may be sent"))
            .hint("write the text to a file such as .curbs/body.md, and name that")
    };
    ensure!(typed != "-", elsewhere("standard input could come from any file"));
    let project = scope.policy.project();
    let outside = || elsewhere(&format!("{typed} is outside the project"));
    ensure!(crate::files::resolve(&project.dir().join(typed))?.starts_with(project.root()), outside());
    let permit = scope.policy.permit_path(Path::new(typed))?;
    let below = permit.path().strip_prefix(project.root()).map_err(|_| outside())?;
    ensure!(!below.iter().any(|name| name.eq_ignore_ascii_case(".git")), elsewhere(&format!("{typed} is git's")));

    let file = match open_below(project.root(), below) {
        Err(Errno::NOENT) if scope.missing == MissingFile::MayComeLater => return Ok("text to come".to_owned()),
        Err(Errno::NOENT) => bail!(Error::usage(format!("{typed}: no such file"))),
        opened => opened.with_context(|| format!("cannot open {typed}"))?,
    };
    let metadata = file.metadata()?;
    ensure!(metadata.is_file() && metadata.nlink() == 1, elsewhere(&format!("{typed} is a hard link or not a file")));
    ensure!(
        metadata.len() <= MAX_TEXT,
        Error::usage(format!("{typed} is over {} KB, more than GitHub takes", MAX_TEXT >> 10))
    );
    let mut text = String::new();
    file.take(MAX_TEXT).read_to_string(&mut text).map_err(|error| Error::usage(format!("{typed}: {error}")))?;
    Ok(crate::encoding::without_mark(&text).to_owned())
}

/// Follows no link, so that one made after the path was decided on cannot lead elsewhere.
fn open_below(root: &Path, below: &Path) -> Result<File, Errno> {
    let flags = OFlags::RDONLY | OFlags::NOFOLLOW | OFlags::NONBLOCK | OFlags::CLOEXEC;
    let mut opened = rustix::fs::open(root, flags, Mode::empty())?;
    for name in below {
        opened = rustix::fs::openat(&opened, name, flags, Mode::empty())?;
    }
    Ok(opened.into())
}

/// Refuses text that must not be posted.
pub(super) fn check(text: &str) -> Result<()> {
    if let Some(kind) = secret_kind(text).or_else(|| secret_kind(&clean(text))) {
        let line = text.lines().position(|line| secret_kind(&clean(line)).is_some());
        let place = line.map(|at| format!(" on line {}", at + 1)).unwrap_or_default();
        bail!(
            Error::refused(format!("the text holds a secret{place} ({kind})"))
                .hint("say where it is kept, not what it is")
        );
    }
    if let Some(command) = BOT_COMMAND.find(text) {
        let message = format!("`{}` tells a bot to merge, approve, close or deploy", command.as_str().trim());
        bail!(Error::refused(message).hint("that is a person's decision, so ask the user"));
    }
    Ok(())
}
