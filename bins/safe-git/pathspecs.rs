//! Tells a mistyped path from one that has nothing to show. Git answers both with silence.

use std::ffi::{OsStr, OsString};
use std::path::Path;

use anyhow::Result;
use curbs::Exit;
use curbs::git::{quoted, stdout_of};

use crate::job::{Ended, Job};

/// Each check can walk the whole history.
const MAX_CHECKED: usize = 8;

/// Adds a notice for each path after `--` that git has never known. An empty answer about
/// nothing but such paths is no answer.
pub fn explain(job: &Job, is_empty: bool, ended: &mut Ended) -> Result<()> {
    let typed = job.request.paths.as_deref().unwrap_or_default();
    let wanted: Vec<_> = typed.iter().filter(|path| !is_exclusion(path)).collect();
    let is_plain = |path: &OsStr| !path.as_encoded_bytes().iter().any(|byte| b":*?[".contains(byte));
    let is_absent = |path: &OsStr| job.repo.root().join(job.locate(path)).symlink_metadata().is_err();
    let suspects = wanted.iter().filter(|path| is_empty || wanted.len() > 1 && is_plain(path) && is_absent(path));
    let mut unknown = 0;
    for path in suspects.take(MAX_CHECKED) {
        if is_known(job, path)? {
            continue;
        }
        let name = quoted(path.as_ref());
        if is_absent(path) {
            ended.notices.push(format!("{name} matches no file, now or in any commit"));
            unknown += 1;
        } else {
            ended.notices.push(format!("{name} is not tracked by git"));
        }
    }
    if is_empty && unknown > 0 && unknown == wanted.len() && ended.exit == Exit::Done {
        ended.exit = Exit::NoAnswer;
    }
    Ok(())
}

fn is_known(job: &Job, path: &OsStr) -> Result<bool> {
    let in_index = job.repo.git_here(["ls-files", "--"]).args([path]).capture()?;
    if !in_index.stdout.is_empty() {
        return Ok(true);
    }
    let history = job.repo.git_here(["rev-list", "-1", "--all", "--full-history", "--"]).args([path]);
    Ok(!stdout_of(history.capture()?)?.is_empty())
}

fn is_exclusion(path: &OsStr) -> bool {
    let path = path.to_string_lossy();
    path.starts_with(":!") || path.starts_with(":^") || path.starts_with(":(") && path.contains("exclude")
}

/// A pathspec for exactly this path, which is relative to the top.
pub fn literal(job: &Job, path: &Path) -> OsString {
    let is_plain = !path.as_os_str().as_encoded_bytes().iter().any(|byte| b":*?[\\".contains(byte));
    match path.strip_prefix(job.repo.prefix()) {
        Ok(below) if is_plain && !below.as_os_str().is_empty() => below.into(),
        _ => [":(top,literal)".as_ref(), path.as_os_str()].into_iter().collect(),
    }
}
