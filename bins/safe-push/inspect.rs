//! Looks in every outgoing commit for secrets and for changes to CI. A later commit that takes a
//! secret out does not help, since the earlier one is sent too.

use std::collections::HashSet;
use std::path::Path;

use anyhow::{Result, bail};
use curbs::Error;
use curbs::git::{lfs, quoted};
use curbs::output::words::some_of;
use curbs::policy::Policy;
use curbs::redaction::find_secrets;

use crate::outgoing::{Change, Commit};
use crate::report::short;
use crate::scratch::Scratch;

/// A file whose contents Git LFS keeps outside the commit.
pub struct LfsFile<'a> {
    pub commit: &'a str,
    pub path: &'a Path,
    pub oid: String,
}

/// Refuses the commits, or gives the LFS files that they add.
pub fn commits<'a>(policy: &Policy, scratch: &Scratch, commits: &'a [Commit]) -> Result<Vec<LfsFile<'a>>> {
    let changes: Vec<_> =
        commits.iter().flat_map(|commit| commit.changes.iter().map(|change| (short(&commit.id), change))).collect();
    refuse_secrets(secret_paths(policy, &changes))?;

    // A file that was only renamed, or given another mode, brings no new contents.
    let is_new = |change: &Change| change.blob.as_ref().is_some_and(|blob| !change.old_blobs.contains(blob));
    let written: Vec<_> = changes.iter().filter(|(_, change)| is_new(change)).collect();
    let blobs: Vec<_> = written.iter().filter_map(|(_, change)| change.blob.as_deref()).collect();
    let (mut suspects, mut lfs_files) = (Vec::new(), Vec::new());
    scratch.each_object(&blobs, |index, contents| {
        let &(commit, change) = written[index];
        if let Some(oid) = lfs::pointer_oid(contents) {
            lfs_files.push(LfsFile { commit, path: &change.path, oid: oid.to_owned() });
        }
        let lines = secret_lines(policy, &change.path, contents);
        if !lines.is_empty() {
            suspects.push((commit, change, lines));
        }
        Ok(())
    })?;

    let mut places = Vec::new();
    for (commit, change, mut lines) in suspects {
        // A line that a parent has is on the remote already, or is reported for an earlier commit.
        let old_blobs: Vec<_> = change.old_blobs.iter().map(String::as_str).collect();
        scratch.each_object(&old_blobs, |_, contents| {
            let text = String::from_utf8_lossy(contents);
            let old_lines: HashSet<_> = text.lines().map(str::trim).collect();
            lines.retain(|line| !old_lines.contains(line.text.trim()));
            Ok(())
        })?;
        places.extend(lines.first().map(|line| line.place(commit, &change.path)));
    }
    places.extend(secrets_in_messages(scratch, commits)?);
    refuse_secrets(places)?;

    for (commit, change) in &changes {
        change.old_paths.iter().chain([&change.path]).try_for_each(|path| policy.check_pushed_change(commit, path))?;
    }
    Ok(lfs_files)
}

fn secret_paths(policy: &Policy, changes: &[(&str, &Change)]) -> Vec<String> {
    let written = changes.iter().filter(|(_, change)| change.blob.is_some());
    let place = |(commit, change): &(&str, &Change)| {
        let pattern = policy.secret_paths().matching(&change.path)?;
        Some(format!("{} in commit {commit} (`secrets.paths`: {pattern})", quoted(&change.path)))
    };
    written.filter_map(place).collect()
}

fn secrets_in_messages(scratch: &Scratch, commits: &[Commit]) -> Result<Vec<String>> {
    let (ids, mut places): (Vec<_>, Vec<_>) = (commits.iter().map(|commit| &*commit.id).collect(), Vec::new());
    scratch.each_object(&ids, |index, contents| {
        let commit = String::from_utf8_lossy(contents);
        let found = find_secrets(commit.split_once("\n\n").unwrap_or_default().1);
        places
            .extend(found.first().map(|found| format!("the message of commit {} ({})", short(ids[index]), found.kind)));
        Ok(())
    })?;
    Ok(places)
}

pub struct SecretLine {
    number: usize,
    kind: &'static str,
    text: String,
}

impl SecretLine {
    pub fn place(&self, commit: &str, path: &Path) -> String {
        format!("{}:{} in commit {commit} ({})", quoted(path), self.number, self.kind)
    }
}

/// The whole file is read, since a line of a private key looks harmless in a patch.
pub fn secret_lines(policy: &Policy, path: &Path, contents: &[u8]) -> Vec<SecretLine> {
    if policy.secret_paths().is_excepted(path) {
        return Vec::new();
    }
    let text = String::from_utf8_lossy(contents);
    let found = find_secrets(&text);
    let lines: Vec<_> = if found.is_empty() { Vec::new() } else { text.lines().collect() };
    let line = |number: usize| lines.get(number - 1).copied().unwrap_or_default().to_owned();
    found.into_iter().map(|found| SecretLine { number: found.line, kind: found.kind, text: line(found.line) }).collect()
}

pub fn refuse_secrets(places: Vec<String>) -> Result<()> {
    if places.is_empty() {
        return Ok(());
    }
    bail!(Error::refused(format!("the push would publish a secret, at {}", some_of(places))).hint(
        "rewrite that commit, since a later one cannot take it back; \
         if a file is harmless, ask the user to add it to `secrets.except` in the curbs policy"
    ))
}
