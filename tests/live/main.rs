//! The built commands against real counterparts. Run these with `tests/live/run`.
#![allow(clippy::disallowed_methods, clippy::print_stdout, clippy::print_stderr)]

#[path = "../support/mod.rs"]
mod support;

mod agents;
mod audit;
mod fetch_ci;
mod quiet_lint;
mod quiet_test;
#[cfg(feature = "aws")]
mod safe_aws;
mod safe_gh;
mod safe_git;
mod shells;
mod terminal;
mod undo;

use std::path::{Path, PathBuf};

/// A file that `tests/live/run` installs under `.live/`. A missing one fails the test.
fn counterpart(path: &str) -> PathBuf {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(".live").join(path);
    assert!(path.exists(), "{} is missing: run tests/live/run", path.display());
    path
}
