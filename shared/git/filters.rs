//! Accounts for clean filters, which are never run. Without its filter, a file that was only
//! touched looks modified.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::lfs::{self, MAX_POINTER};
use super::{Repo, quoted, stdout_of};
use crate::text::words;

/// The files that look modified and have a filter.
#[derive(Debug, Default)]
pub struct Unfiltered {
    /// LFS files whose contents still match their pointer.
    pub unchanged: Vec<PathBuf>,
    /// Files that were compared without their filter.
    pub doubtful: Vec<PathBuf>,
}

impl Unfiltered {
    /// Pathspecs that leave the unchanged files out.
    pub fn exclusions(&self) -> impl Iterator<Item = OsString> {
        self.unchanged.iter().map(|path| [":(top,exclude,literal)".as_ref(), path.as_os_str()].into_iter().collect())
    }

    pub fn caveat(&self) -> Option<String> {
        let names = words::some_of(self.doubtful.iter().map(|path| quoted(path)));
        (!names.is_empty()).then(|| format!("filter not run, so git may see these differently: {names}"))
    }
}

impl Repo {
    /// Sorts out the filtered files that look modified. Without filters it starts no process.
    pub fn unfiltered(&self) -> Result<Unfiltered> {
        let mut found = Unfiltered::default();
        if !self.may_filter() {
            return Ok(found);
        }
        let listing = self.read(["status", "--porcelain=v2", "-z", "-uno", "--", ":(top,exclude,attr:!filter)"])?;
        let mut entries = super::status::parse(&listing).entries;
        entries.retain(|entry| entry.xy.ends_with('M'));
        let ids: String = entries.iter().map(|entry| format!("{}\n", entry.staged_id)).collect();
        for (entry, pointer) in entries.into_iter().zip(self.small_blobs(&ids)?) {
            let same =
                entry.xy == " M" && !entry.mode_changed && matches_pointer(&self.root().join(&entry.path), &pointer);
            if same {
                found.unchanged.push(entry.path);
            } else {
                found.doubtful.push(entry.path);
            }
        }
        Ok(found)
    }

    fn may_filter(&self) -> bool {
        let mut drivers =
            self.config.subsections("filter", "clean").chain(self.config.subsections("filter", "process"));
        let files = [self.root().join(".gitattributes"), self.common_dir().join("info/attributes")];
        !self.layout.bare
            && drivers.next().is_some()
            && (files.iter().any(|file| file.exists()) || self.index_mentions(b"attributes"))
    }

    /// The text of each blob, or nothing for one that is too large to be a pointer.
    fn small_blobs(&self, ids: &str) -> Result<Vec<String>> {
        if ids.is_empty() {
            return Ok(Vec::new());
        }
        let sizes = stdout_of(self.git(["cat-file", "--batch-check=%(objectsize)"]).stdin(ids).capture()?)?;
        let small = |line: &str| line.parse().ok().filter(|&size: &usize| size < MAX_POINTER);
        let sizes: Vec<_> = String::from_utf8_lossy(&sizes).lines().map(small).collect();
        let wanted: String = ids.split_inclusive('\n').zip(&sizes).filter_map(|(id, size)| size.map(|_| id)).collect();
        let contents = stdout_of(self.git(["cat-file", "--batch="]).stdin(wanted).capture()?)?;
        let mut rest = &contents[..];
        // Each blob stands between an empty header line and a newline.
        let mut next = |size: usize| rest.split_off(..size + 2).map(|blob| String::from_utf8_lossy(&blob[1..]).into());
        Ok(sizes.into_iter().map(|size| size.and_then(&mut next).unwrap_or_default()).collect())
    }
}

fn matches_pointer(path: &Path, pointer: &str) -> bool {
    lfs::pointer_oid(pointer.as_bytes()).is_some_and(|oid| lfs::has_oid(path, oid))
}
