//! The files that an agent's sandbox puts in a project. To keep a path such as `.bashrc` from
//! being made or read, it mounts the null device or an empty file there, and git takes that for the
//! user's file.

use std::ffi::OsString;
use std::os::unix::ffi::OsStringExt;
use std::path::PathBuf;

use super::Repo;
use crate::files;

impl Repo {
    /// Pathspecs that leave the sandbox's placeholders out. Outside a sandbox there are none.
    #[doc(hidden)]
    pub fn placeholder_exclusions(&self) -> Vec<OsString> {
        // Only Linux has this table, and only there does the sandbox use mounts.
        let table = std::fs::read("/proc/self/mounts").unwrap_or_default();
        let mount_points =
            table.split(|byte| *byte == b'\n').filter_map(|line| line.split(|byte| *byte == b' ').nth(1));
        let exclusion = |point: PathBuf| {
            let below = point.strip_prefix(self.root()).ok()?;
            let is_placeholder = files::is_placeholder(&point.symlink_metadata().ok()?);
            is_placeholder.then(|| [":(top,exclude,literal)".as_ref(), below.as_os_str()].into_iter().collect())
        };
        mount_points.map(unescape).filter_map(exclusion).collect()
    }
}

/// The kernel writes a space, tab, newline or backslash as three octal digits after a backslash.
fn unescape(field: &[u8]) -> PathBuf {
    let mut parts = field.split(|byte| *byte == b'\\');
    let mut path = parts.next().unwrap_or_default().to_vec();
    for (digits, rest) in parts.filter_map(|part| part.split_at_checked(3)) {
        path.extend(str::from_utf8(digits).ok().and_then(|digits| u8::from_str_radix(digits, 8).ok()));
        path.extend_from_slice(rest);
    }
    OsString::from_vec(path).into()
}
