//! What a repository's own config and hooks say about a push, and the record that a push leaves there.

use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use anyhow::{Result, bail, ensure};

use super::transport::choose_remote;
use super::{Config, Repo, is_plain_ref_name, owned, quoted, stdout_of};
use crate::policy::{Policy, Remote};
use crate::{Error, files};

const MAX_HOOK: u64 = 1 << 16;

/// The remote to push to.
pub struct PushRemote {
    pub name: String,
    /// Before the user's `insteadOf`, which the transport applies.
    pub url: String,
    /// How many more URLs git itself would push to.
    pub skipped_urls: usize,
}

impl PushRemote {
    /// The remote called `name`, or else the one that git would push `branch` to. The repository's
    /// config can choose another way to reach it, such as ssh, but never another place.
    pub fn choose(policy: &Policy, repo: &Repo, name: Option<&str>, branch: Option<&str>) -> Result<Self> {
        let config = repo.config();
        let of_branch = |key: &str| config.get(&format!("branch.{}.{key}", branch?)).filter(|name| *name != ".");
        let name = name.or(of_branch("pushRemote")).or(config.get("remote.pushDefault")).or(of_branch("remote"));
        let name = choose_remote(repo, name.map(AsRef::as_ref))?.name;
        ensure!(is_plain_ref_name(&name), Error::refused(format!("{name:?} is not a plain name for a remote")));

        let values = |key: &str| -> Vec<&str> {
            config.all(&format!("remote.{name}.{key}")).map(|setting| setting.value.as_str()).collect()
        };
        let (urls, push_urls, users) = (values("url"), values("pushurl"), config.without_local());
        let own = urls.first().copied().unwrap_or_default();
        let own = users.rewrite_push_url(own).unwrap_or_else(|| own.to_owned());
        let place = policy.permit_url(&users.rewrite_url(&own))?;
        let is_same_place =
            |url: &str| policy.permit_url(url).is_ok_and(|other| same_place(place.remote(), other.remote()));

        let by_git = urls_by_git(config, &urls, &push_urls);
        if !by_git.iter().any(|url| is_same_place(url)) {
            let message = format!("this repository's config sends pushes to {name} elsewhere than {}", place.remote());
            bail!(Error::refused(message).hint("ask the user to push, or to add that place as a remote of its own"));
        }
        let push_url = push_urls.iter().find(|url| is_same_place(&users.rewrite_url(url)));
        Ok(Self { url: push_url.map_or(own, |url| (*url).to_owned()), skipped_urls: by_git.len() - 1, name })
    }
}

/// Where `git push` would go, with the repository's config in force.
fn urls_by_git(config: &Config, urls: &[&str], push_urls: &[&str]) -> Vec<String> {
    if !push_urls.is_empty() {
        return push_urls.iter().map(|url| config.rewrite_url(url)).collect();
    }
    let rewritten: Vec<_> = urls.iter().filter_map(|url| config.rewrite_push_url(url)).collect();
    if rewritten.is_empty() { urls.iter().map(|url| config.rewrite_url(url)).collect() } else { rewritten }
}

/// The port is left out, since ssh and HTTP reach one repository through different ones.
fn same_place(one: &Remote, other: &Remote) -> bool {
    one.host == other.host && one.path.eq_ignore_ascii_case(&other.path)
}

/// The file or config key of a hook that `git push` would run, if there is one that does something.
pub fn pre_push_hook(repo: &Repo) -> Result<Option<String>> {
    let config = repo.config();
    let is_enabled = |name: &str| {
        let key = format!("hook.{name}.enabled");
        config.get(&key).is_none() || config.is_true(&key)
    };
    let mut configured = config.subsections("hook", "event");
    if let Some((name, _)) = configured.find(|(name, event)| *event == "pre-push" && is_enabled(name)) {
        return Ok(Some(format!("`hook.{name}`")));
    }
    let folder = match config.get("core.hooksPath") {
        // Git expands `~name` and `%(prefix)`, and we cannot tell what lies there.
        Some(folder) if folder.starts_with(['~', '%']) && !folder.starts_with("~/") => {
            return Ok(Some(format!("{folder}/pre-push")));
        }
        Some(folder) => repo.root().join(files::expand_home(folder)?),
        None => repo.common_dir().join("hooks"),
    };
    let file = folder.join("pre-push");
    if !file.metadata().is_ok_and(|found| found.permissions().mode() & 0o111 != 0) {
        return Ok(None);
    }
    // A hook that cannot be read as text still counts.
    let script = files::read_text(&file, MAX_HOOK).ok().flatten();
    if script.is_some_and(|script| is_only_lfs(&script) || is_empty_husky_hook(&script, &folder)) {
        return Ok(None);
    }
    Ok(Some(quoted(file.strip_prefix(repo.root()).unwrap_or(&file))))
}

fn commands(script: &str) -> Vec<&str> {
    script.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#')).collect()
}

/// The hook that `git lfs install` writes. safe-push makes that upload itself.
fn is_only_lfs(script: &str) -> bool {
    let looks_for_lfs = |line: &str| line.starts_with("command -v git-lfs ") && line.ends_with("exit 2; }");
    matches!(commands(script)[..], [first, r#"git lfs pre-push "$@""#] if looks_for_lfs(first))
}

/// Husky installs a stub for every hook. It runs the project's script of that name, if there is one.
fn is_empty_husky_hook(script: &str, folder: &Path) -> bool {
    matches!(commands(script)[..], [r#". "$(dirname "$0")/h""# | r#". "${0%/*}/h""#])
        && !folder.with_file_name("pre-push").exists()
}

impl Repo {
    /// Records `remote`'s `branch` as the upstream of `local`.
    #[doc(hidden)]
    pub fn set_upstream(&self, local: &str, remote: &str, branch: &str) -> Result<()> {
        // Git would follow a link, and rewrite another repository's config.
        let file = self.common_dir().join("config");
        ensure!(!file.is_symlink(), Error::refused(format!("{} is a symbolic link", file.display())));
        for (name, value) in [("remote", remote), ("merge", &format!("refs/heads/{branch}"))] {
            let args = ["config", "--local", "--replace-all", "--", &format!("branch.{local}.{name}"), value];
            stdout_of(self.hardened(self.root(), owned(args), Some(self.common_dir())).capture()?)?;
        }
        Ok(())
    }
}
