//! The `PATH` that the project's tools get.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::Result;

/// Our `PATH`, with the project's own folders of programs in front.
pub fn path_with(folders: impl IntoIterator<Item = PathBuf>) -> Result<OsString> {
    let inherited = std::env::var_os("PATH").unwrap_or_default();
    Ok(std::env::join_paths(folders.into_iter().chain(std::env::split_paths(&inherited)))?)
}

/// Our `PATH`, with the programs of the JavaScript packages that are installed for `dir` in front.
pub fn path_with_packages(dir: &Path) -> Result<OsString> {
    path_with(dir.ancestors().map(|dir| dir.join("node_modules/.bin")).filter(|bin| bin.is_dir()))
}
