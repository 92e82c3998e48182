//! Reads git's list of the files in a working tree.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use crate::git::{path_of, records};

/// Lists the index and the untracked files. With `--modified` it also lists the tracked files that differ.
pub(super) const LIST: [&str; 6] = ["ls-files", "-z", "-t", "--stage", "--others", "--exclude-standard"];

#[derive(Default)]
pub(super) struct Listing<'a> {
    /// Each path with its mode and id, in the order of the paths' bytes.
    pub indexed: Vec<(&'a Path, &'a str)>,
    /// The paths for which the index cannot speak.
    pub stale: Vec<&'a Path>,
    pub untracked: HashSet<PathBuf>,
}

impl<'a> Listing<'a> {
    pub fn parse(output: &'a [u8]) -> Self {
        let mut listing = Self::default();
        for record in records(output) {
            if let Some(path) = record.strip_prefix(b"? ").map(path_of) {
                listing.untracked.insert(path.to_owned());
                listing.stale.push(path);
            } else if let Some((fields, path)) = entry(record) {
                // TAG MODE ID STAGE
                listing.indexed.push((path, fields.get(2..fields.len() - 2).unwrap_or_default()));
                listing.stale.extend((!fields.starts_with(['H', 'S'])).then_some(path));
            }
        }
        listing
    }

    /// The mode and id that the index has for a path, or an empty text.
    pub fn in_index(&self, path: &Path) -> &'a str {
        let found = self.indexed.binary_search_by(|(known, _)| known.as_os_str().cmp(path.as_os_str()));
        found.map_or("", |at| self.indexed[at].1)
    }
}

/// The fields and the path of one of git's `FIELD FIELD…\tPATH` records.
pub(super) fn entry(record: &[u8]) -> Option<(&str, &Path)> {
    let tab = memchr::memchr(b'\t', record)?;
    Some((str::from_utf8(&record[..tab]).ok()?, path_of(&record[tab + 1..])))
}
