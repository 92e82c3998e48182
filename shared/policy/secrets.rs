//! Which files hold secrets, by their path.

use std::path::Path;
use std::sync::{LazyLock, OnceLock};

use globset::{GlobBuilder, GlobMatcher};
use serde::Deserialize;
use toml::de::{DeTable, ValueDeserializer};

use super::{Policy, file, user_file};
use crate::redaction::{self, SecretPattern};

static BUILT_IN: LazyLock<User> = LazyLock::new(|| {
    toml::from_str(include_str!("../../policies/secret-paths.toml")).expect("the built-in secret paths are valid")
});

/// `[secrets]` in the user's policy.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct User {
    paths: Vec<PathPattern>,
    except: Vec<PathPattern>,
    patterns: Vec<CheckedPattern>,
}

/// `[secrets]` in a project's policy.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Project {
    paths: Vec<PathPattern>,
}

impl User {
    pub(super) fn patterns(&self) -> Vec<SecretPattern> {
        self.patterns.iter().map(|checked| checked.0.clone()).collect()
    }
}

/// Gives the user's patterns to redaction, before a command can print. Each pattern that is sound
/// counts, whatever else is wrong with the file: loading the policy reports that.
pub(crate) fn gather_secret_patterns() {
    let text = user_file().and_then(|path| file::text(&path)).ok().flatten().unwrap_or_default();
    redaction::also_redact(if text.contains("keywords") { sound_patterns(&text) } else { Vec::new() });
}

fn sound_patterns(policy: &str) -> Vec<SecretPattern> {
    let (table, _errors) = DeTable::parse_recoverable(policy);
    let listed = table.get_ref().get("secrets").and_then(|secrets| secrets.get_ref().get("patterns"));
    let entries = listed.and_then(|list| list.get_ref().as_array()).into_iter().flat_map(|list| list.iter());
    let checked = entries.filter_map(|entry| CheckedPattern::deserialize(ValueDeserializer::from(entry.clone())).ok());
    checked.map(|checked| checked.0).collect()
}

#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "SecretPattern")]
struct CheckedPattern(SecretPattern);

impl TryFrom<SecretPattern> for CheckedPattern {
    type Error = String;

    fn try_from(pattern: SecretPattern) -> Result<Self, String> {
        pattern.check().map(|()| Self(pattern))
    }
}

/// A glob that matches at any depth and in any letter case, and covers what is below a folder.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
struct PathPattern {
    written: String,
    /// Text that every match contains. Compiling is slow, so it waits for a path that has this.
    clue: String,
    clue_pairs: u128,
    glob: globset::Glob,
    matcher: OnceLock<GlobMatcher>,
}

impl TryFrom<String> for PathPattern {
    type Error = globset::Error;

    fn try_from(written: String) -> Result<Self, globset::Error> {
        let lower = written.trim_start_matches("~/").trim_start_matches("./").trim_matches('/').to_lowercase();
        let glob = GlobBuilder::new(&format!("**/{lower}")).literal_separator(true).build()?;
        let before_groups = lower.split(['[', '{', '\\']).next().unwrap_or_default();
        let clue = before_groups.split(['*', '?', '/']).max_by_key(|run| run.len()).unwrap_or_default().to_owned();
        Ok(Self { written, clue_pairs: pairs_in(&clue), clue, glob, matcher: OnceLock::new() })
    }
}

impl PathPattern {
    fn covers(&self, lower: &str) -> bool {
        lower.contains(&self.clue) && {
            let matcher = self.matcher.get_or_init(|| self.glob.compile_matcher());
            Path::new(lower).ancestors().any(|path| matcher.is_match(path))
        }
    }
}

/// One bit for each pair of neighbouring bytes. A text that lacks a bit of a clue cannot contain the clue,
/// which rules out most patterns for most paths at once.
fn pairs_in(text: &str) -> u128 {
    let bit = |pair: &[u8]| 1 << ((usize::from(pair[0]) * 29 + usize::from(pair[1])) % 128);
    text.as_bytes().windows(2).fold(0, |bits, pair| bits | bit(pair))
}

/// The secret paths of all three layers.
#[derive(Clone, Copy)]
pub struct SecretPaths<'a>(&'a Policy);

impl Policy {
    pub fn secret_paths(&self) -> SecretPaths<'_> {
        SecretPaths(self)
    }

    pub(super) fn secret_layers(&self) -> Layers {
        Layers { user: self.user.secrets.clone(), project: self.local.secrets.clone() }
    }
}

/// The same paths, for work that outlives the policy.
pub(super) struct Layers {
    user: User,
    project: Project,
}

impl Layers {
    pub fn is_secret(&self, path: &Path) -> bool {
        matching(&self.user, &self.project, path).is_some()
    }
}

fn matching<'a>(user: &'a User, project: &'a Project, path: &Path) -> Option<&'a str> {
    let lower = path.to_string_lossy().to_lowercase();
    let pairs = pairs_in(&lower);
    let first = |patterns: &'a [PathPattern]| {
        patterns.iter().find(|pattern| pattern.clue_pairs & !pairs == 0 && pattern.covers(&lower))
    };
    // An exception lifts only the patterns of its own layer and the one before.
    let built_in = || first(&BUILT_IN.paths).filter(|_| first(&BUILT_IN.except).is_none());
    let trusted = first(&user.paths).or_else(built_in).filter(|_| first(&user.except).is_none());
    trusted.or_else(|| first(&project.paths)).map(|pattern| pattern.written.as_str())
}

impl<'a> SecretPaths<'a> {
    /// Reads the built-in patterns ahead of their first use.
    pub fn prepare() {
        LazyLock::force(&BUILT_IN);
    }

    /// The pattern that makes `path` a secret, if one does. Give the path relative to its project,
    /// or the folders above the project count too.
    pub fn matching(&self, path: &Path) -> Option<&'a str> {
        matching(&self.0.user.secrets, &self.0.local.secrets, path)
    }

    /// Whether the user's `except` names `path`.
    #[doc(hidden)]
    pub fn is_excepted(&self, path: &Path) -> bool {
        let lower = path.to_string_lossy().to_lowercase();
        self.0.user.secrets.except.iter().any(|pattern| pattern.covers(&lower))
    }

    pub fn is_secret(&self, path: &Path) -> bool {
        self.matching(path).is_some()
    }

    /// Every pattern as it was written, before exceptions.
    pub fn patterns(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let layers = BUILT_IN.paths.iter().chain(&self.0.user.secrets.paths).chain(&self.0.local.secrets.paths);
        layers.map(|pattern| pattern.written.as_str())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn policy(user: &str, project: &str) -> Policy {
        let (user, local) = (toml::from_str(user).unwrap(), toml::from_str(project).unwrap());
        Policy { user, local, ..Policy::built_in_at(Path::new("/")).unwrap() }
    }

    #[test]
    fn built_in_paths_match_at_any_depth_and_in_any_case() {
        let policy = policy("", "");
        for path in [
            ".env",
            ".env-prod",
            ".env_backup",
            "api/.ENV.local",
            "secrets/k",
            "a/secrets/b/c",
            "tls/server.key",
            ".aws/credentials",
        ] {
            assert!(policy.secret_paths().is_secret(Path::new(path)), "{path}");
        }
        for path in [
            ".env.example",
            ".env-sample",
            "src/env.rs",
            "src/secrets.rs",
            "src/secrets/mod.rs",
            "id_rsa.pub",
            "a.keymap",
        ] {
            assert!(!policy.secret_paths().is_secret(Path::new(path)), "{path}");
        }
    }

    #[test]
    fn later_layers_outrank_earlier_exceptions() {
        let user = "[secrets]\npaths = ['*.{p8,ppk}', 'settings.py']\nexcept = ['fixtures']";
        let policy = policy(user, "secrets.paths = ['fixtures/live.*']");
        let secret = |path| policy.secret_paths().is_secret(Path::new(path));
        assert!(secret("a.p8") && secret("secrets/settings.py") && secret("fixtures/live.key"));
        assert!(!secret("fixtures/test.key"));
    }
}
