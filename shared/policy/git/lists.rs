//! The lists in `policies/git.toml`.

use std::path::Path;
use std::sync::LazyLock;

use serde::Deserialize;

use crate::text::wildcard;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Lists {
    harmless_config: Vec<String>,
    lock_files: Vec<String>,
    generated: Vec<String>,
    ci_definitions: Vec<String>,
}

static LISTS: LazyLock<Lists> =
    LazyLock::new(|| toml::from_str(include_str!("../../../policies/git.toml")).expect("the built-in lists are valid"));

/// Reads the lists ahead of their first use.
pub fn prepare() {
    LazyLock::force(&LISTS);
}

pub(super) fn is_harmless_config(key: &str) -> bool {
    any_matches(&LISTS.harmless_config, key)
}

pub(in crate::policy) fn is_ci_definition(path: &Path) -> bool {
    any_matches(&LISTS.ci_definitions, &format!("/{}", path.display()))
}

/// The case must match too, since an edit to a lock file is excused.
pub fn is_lock_file(path: &Path) -> bool {
    let path = format!("/{}", path.display());
    LISTS.lock_files.iter().any(|pattern| wildcard::matches(pattern, &path))
}

pub fn is_generated(path: &Path) -> bool {
    let path = format!("/{}", path.display());
    any_matches(&LISTS.lock_files, &path) || any_matches(&LISTS.generated, &path)
}

fn any_matches(patterns: &[String], text: &str) -> bool {
    let text = text.to_lowercase();
    patterns.iter().any(|pattern| wildcard::matches(pattern, &text))
}
