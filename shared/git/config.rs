//! Git's config, with each setting marked as the user's or the repository's.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::layout::Layout;
use super::{Git, path_of, stdout_of};
use crate::files;
use crate::process::Spawn;

const MAX_FILE: u64 = 16 << 20;
/// Two parsers can be made to disagree. So git itself reads a repository's config that has one of
/// these words, without which it can name no program, other file or other working tree.
const RISKY_WORDS: [&str; 6] = ["filter", "hook", "include", "worktree", "file", "insteadof"];

#[derive(Clone, Debug)]
pub struct Setting {
    /// The section and the name are in lower case.
    pub key: String,
    pub value: String,
    pub file: PathBuf,
    /// It is the repository's, so the agent may have written it.
    pub local: bool,
}

/// Every setting, in the order that git reads them.
#[derive(Clone, Debug, Default)]
pub struct Config(Vec<Setting>);

impl Config {
    /// Reads plain files in this process, which saves starting git.
    pub(super) fn read(git: &Git, layout: &Layout) -> Result<Self> {
        let own = [layout.common_dir.join("config"), layout.git_dir.join("config.worktree")];
        let mut plain = true;
        for file in &own {
            // A pipe in its place would hang git, so that is an error here.
            if files::open(file)?.is_some() {
                let text = files::read_text(file, MAX_FILE).ok().flatten();
                let text = text.map(|text| text.to_ascii_lowercase().replace("filemode", ""));
                plain &= text.is_some_and(|text| !RISKY_WORDS.iter().any(|word| text.contains(word)));
            }
        }
        let files = git.config_files().map(|file| (file.as_path(), false)).chain([(own[0].as_path(), true)]);
        match plain.then(|| Self::parse(files)).flatten() {
            Some(config) => Ok(config),
            None => Self::ask(git.local(&layout.root).env("GIT_DIR", &layout.git_dir)),
        }
    }

    fn parse<'a>(files: impl Iterator<Item = (&'a Path, bool)>) -> Option<Self> {
        let mut settings = Vec::new();
        for (file, local) in files.filter(|(file, _)| file.exists()) {
            let config = git2::Config::open(file).ok()?;
            let mut entries = config.entries(None).ok()?;
            while let Some(entry) = entries.next() {
                let entry = entry.ok()?;
                let key =
                    String::from_utf8(entry.name_bytes().to_vec()).ok().filter(|key| !key.starts_with("include"))?;
                let value =
                    if entry.has_value() { String::from_utf8_lossy(entry.value_bytes()) } else { "true".into() };
                settings.push(Setting { key, value: value.into_owned(), file: file.to_owned(), local });
            }
        }
        Some(Self(settings))
    }

    /// The config that `git`, which has no subcommand yet, would run with.
    pub fn ask(git: Spawn) -> Result<Self> {
        let listing = stdout_of(git.args(["config", "--list", "-z", "--show-scope", "--show-origin"]).capture()?)?;
        let fields: Vec<_> = listing.split(|&byte| byte == 0).collect();
        let mut settings = Vec::new();
        for [scope, origin, setting] in fields.as_chunks().0 {
            let Some(file) = origin.strip_prefix(b"file:") else { continue };
            let text = String::from_utf8_lossy(setting);
            let (key, value) = text.split_once('\n').unwrap_or((&text, "true"));
            // Such a name could not be overridden.
            anyhow::ensure!(setting.starts_with(key.as_bytes()), "the git config key {key} is not UTF-8");
            let local = matches!(*scope, b"local" | b"worktree");
            settings.push(Setting { key: key.into(), value: value.into(), file: path_of(file).into(), local });
        }
        Ok(Self(settings))
    }

    pub fn settings(&self) -> &[Setting] {
        &self.0
    }

    /// The value that git would use for `key`, such as `branch.main.remote`.
    pub fn get(&self, key: &str) -> Option<&str> {
        self.all(key).last().map(|setting| setting.value.as_str())
    }

    pub fn is_true(&self, key: &str) -> bool {
        self.get(key).is_some_and(|value| git2::Config::parse_bool(value).unwrap_or(false))
    }

    /// Every setting of `key`.
    pub fn all<'a>(&'a self, key: &str) -> impl Iterator<Item = &'a Setting> + use<'a> {
        let (start, end) = (key.find('.').unwrap_or(0), key.rfind('.').unwrap_or(0));
        let key = key[..start].to_ascii_lowercase() + &key[start..end] + &key[end..].to_ascii_lowercase();
        self.0.iter().filter(move |setting| setting.key == key)
    }

    /// `X` and the value, for each `section.X.name`.
    pub fn subsections<'a>(&'a self, section: &'a str, name: &'a str) -> impl Iterator<Item = (&'a str, &'a str)> {
        self.0.iter().filter_map(move |setting| {
            let middle = setting.key.strip_prefix(section)?.strip_prefix('.')?.strip_suffix(name)?.strip_suffix('.')?;
            Some((middle, setting.value.as_str()))
        })
    }

    /// Applies the longest matching `url.BASE.insteadOf`.
    pub fn rewrite_url(&self, url: &str) -> String {
        self.rewrite_by("insteadof", url).unwrap_or_else(|| url.to_owned())
    }

    /// Applies the longest matching `url.BASE.pushInsteadOf`, if there is one.
    pub(super) fn rewrite_push_url(&self, url: &str) -> Option<String> {
        self.rewrite_by("pushinsteadof", url)
    }

    fn rewrite_by(&self, name: &str, url: &str) -> Option<String> {
        let rewrites = self.subsections("url", name).filter_map(|(base, old)| Some((base, url.strip_prefix(old)?)));
        rewrites.min_by_key(|(_, rest)| rest.len()).map(|(base, rest)| format!("{base}{rest}"))
    }

    /// Only the system's and the user's settings.
    pub(super) fn without_local(&self) -> Self {
        Self(self.0.iter().filter(|setting| !setting.local).cloned().collect())
    }
}
