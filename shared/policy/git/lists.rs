//! The lists in `policies/git.toml`.

use std::path::Path;
use std::sync::LazyLock;

use serde::Deserialize;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Lists {
    harmless_config: Vec<String>,
    generated: Vec<String>,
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

pub fn is_generated(path: &Path) -> bool {
    any_matches(&LISTS.generated, &format!("/{}", path.display()))
}

/// Compiling these as globs would take longer than most runs of git.
fn any_matches(patterns: &[String], text: &str) -> bool {
    fn matches(pattern: &str, text: &str) -> bool {
        let Some((start, rest)) = pattern.split_once('*') else { return pattern == text };
        text.strip_prefix(start)
            .is_some_and(|text| (0..=text.len()).filter_map(|at| text.get(at..)).any(|end| matches(rest, end)))
    }
    let text = text.to_lowercase();
    patterns.iter().any(|pattern| matches(pattern, &text))
}
