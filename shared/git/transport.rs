//! Git on the network. It runs in a scratch repository, so it sees the user's credentials and
//! transport settings, and never those that the agent could write into the project's config.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::Path;

use anyhow::{Result, bail};
use tempfile::TempDir;

use super::{Config, Git, NamedRemote, Repo, disarmed, stdout_of};
use crate::policy::Policy;
use crate::policy::git::{CloneTarget, PermittedUrl};
use crate::process::Spawn;
use crate::{Error, files};

/// The name of the permitted remote in the scratch repository.
pub const REMOTE: &str = "curbs";

const MAX_SHALLOW_LIST: u64 = 64 << 20;

const SETTINGS: [(&str, &str); 6] = [
    // A redirect, or a bundle that the server names, could lie outside `orgs`.
    ("http.followRedirects", "false"),
    ("transfer.bundleURI", "false"),
    ("fetch.bundleURI", ""),
    ("fetch.uriProtocols", ""),
    ("fetch.writeCommitGraph", "false"),
    ("fetch.recurseSubmodules", "false"),
];

/// Git in a scratch repository, from which it may reach the URLs that policy permits.
pub struct Transport<'a> {
    policy: &'a Policy,
    git: Git,
    scratch: TempDir,
    /// The system's and the user's.
    config: Config,
    /// What the user's config adds for this project alone, through `includeIf`.
    conditional: Vec<(String, OsString)>,
}

impl<'a> Transport<'a> {
    pub fn new(policy: &'a Policy, repo: Option<&Repo>) -> Result<Self> {
        policy.check_git_network()?;
        let scratch = tempfile::tempdir()?;
        let is_sha256 = repo.is_some_and(|repo| repo.config().get("extensions.objectFormat") == Some("sha256"));
        let format = if is_sha256 { "repositoryformatversion = 1\n[extensions]\nobjectFormat = sha256" } else { "" };
        fs::write(scratch.path().join("config"), format!("[core]\nbare = true\n{format}\n"))?;
        fs::write(scratch.path().join("HEAD"), "ref: refs/heads/unborn\n")?;
        fs::create_dir(scratch.path().join("objects"))?;
        fs::create_dir(scratch.path().join("refs"))?;
        let git = Git::find(policy.project().root())?;
        let mut transport = Self { policy, git, scratch, config: Config::default(), conditional: Vec::new() };
        transport.config = Config::ask(transport.with_user_environment(transport.path()))?;

        let is_already_read = |file: &Path| transport.config.settings().iter().any(|setting| setting.file == file);
        let users = repo.iter().flat_map(|repo| repo.config().settings()).filter(|setting| !setting.local);
        let unseen = users.filter(|setting| !is_already_read(&setting.file) && !setting.key.starts_with("include"));
        transport.conditional = unseen.map(|setting| (setting.key.clone(), setting.value.clone().into())).collect();
        Ok(transport)
    }

    /// The scratch repository.
    pub fn path(&self) -> &Path {
        self.scratch.path()
    }

    /// Git with the user's environment, which holds their ssh agent and proxies.
    fn with_user_environment(&self, dir: &Path) -> Spawn {
        let path = crate::process::trusted_path(self.policy.project().root());
        let git = self.git.spawn(dir, self.policy.git_network_timeout(), |name| !name.starts_with("GIT_"));
        let git = git.env("PATH", path).env("GIT_ALLOW_PROTOCOL", "https:http:ssh:git").env("GIT_NO_LAZY_FETCH", "1");
        if dir == self.path() { git.env("GIT_DIR", dir) } else { git }
    }

    fn hardened(&self, dir: &Path, config: &Config, extra: &[(&str, &str)]) -> Spawn {
        let ours = SETTINGS.iter().chain(extra).map(|&(key, value)| (key.to_owned(), value.into()));
        disarmed(self.with_user_environment(dir), [config], self.conditional.iter().cloned().chain(ours))
    }

    /// Hardened git in the scratch repository, with no subcommand yet. It knows `source` as [`REMOTE`].
    pub fn git(&self, source: &Source, extra: &[(&str, &str)]) -> Spawn {
        // With a `pushurl`, git applies no `pushInsteadOf`, which the permit knows nothing of.
        let keys = ["url", "pushurl"].map(|name| format!("remote.{REMOTE}.{name}"));
        let urls = keys.each_ref().map(|key| (key.as_str(), source.url.as_str()));
        self.hardened(self.path(), &self.config, &[&urls[..], extra].concat())
    }

    /// Gives the scratch repository these refs, by name, and the limits of `repo`'s history.
    pub fn copy_refs(&self, repo: &Repo, refs: &BTreeMap<String, String>) -> Result<()> {
        let packed: String = refs.iter().map(|(name, id)| format!("{id} {name}\n")).collect();
        fs::write(self.path().join("packed-refs"), packed)?;
        if let Some(shallow) = files::read_text(&repo.common_dir().join("shallow"), MAX_SHALLOW_LIST)? {
            fs::write(self.path().join("shallow"), shallow)?;
        }
        Ok(())
    }

    /// As [`git`](Self::git), but it reads and adds to the objects of `repo`, where `source` is called `remote`.
    pub fn git_with_objects(&self, source: &Source, repo: &Repo, remote: &str, extra: &[(&str, &str)]) -> Spawn {
        let [promisor, filter_key] = ["promisor", "partialCloneFilter"].map(|name| format!("remote.{REMOTE}.{name}"));
        let mut settings = extra.to_vec();
        if let Some(filter) = repo.config().get(&format!("remote.{remote}.partialCloneFilter")) {
            settings.extend([(&*promisor, "true"), (&*filter_key, filter)]);
        }
        self.git(source, &settings).env("GIT_OBJECT_DIRECTORY", repo.common_dir().join("objects"))
    }

    /// Clones with no hooks, filters or submodules.
    pub fn clone_into(&self, source: &Source, target: &CloneTarget, flags: &[OsString]) -> Result<()> {
        let target = target.path();
        let fixed = ["clone", "--quiet", "--no-checkout", "--template=", "--no-recurse-submodules"];
        let clone = self.hardened(Path::new("/"), &self.config, &[]).args(fixed).args(flags);
        stdout_of(clone.args(["--", &source.url]).args([target]).capture()?)?;
        // The user's config may add filters for this folder alone, so it is read again there.
        let config = Config::ask(self.with_user_environment(target))?;
        stdout_of(self.hardened(target, &config, &[]).args(["reset", "--quiet", "--hard"]).capture()?).map(drop)
    }

    /// Asks git where `url` leads after `insteadOf`, and policy whether it may go there.
    pub fn permit(&self, url: &str) -> Result<Source> {
        let url = without_credentials(url);
        let git = self.hardened(self.path(), &self.config, &[]);
        let effective = stdout_of(git.args(["ls-remote", "--get-url", "--", &url]).capture()?)?;
        let effective = String::from_utf8_lossy(&effective);
        let permit = self.policy.permit_url(effective.strip_suffix('\n').unwrap_or(&effective))?;
        Ok(Source { url, permit })
    }
}

/// A URL to give to git, and the permit for what git will make of it.
pub struct Source {
    url: String,
    permit: PermittedUrl,
}

impl Source {
    pub fn permit(&self) -> &PermittedUrl {
        &self.permit
    }
}

fn without_credentials(url: &str) -> String {
    let Some((scheme, rest)) = url.split_once("://").filter(|(scheme, _)| scheme.to_lowercase().starts_with("http"))
    else {
        return url.to_owned();
    };
    let authority = rest.split('/').next().unwrap_or_default();
    format!("{scheme}://{}", &rest[authority.rfind('@').map_or(0, |at| at + 1)..])
}

/// The remote called `name`, or else the current branch's, or else `origin`.
pub fn choose_remote(repo: &Repo, name: Option<&OsStr>) -> Result<NamedRemote> {
    let remotes = repo.remotes();
    let name = match name {
        Some(name) => name.to_string_lossy().into_owned(),
        None if remotes.len() == 1 => remotes[0].name.clone(),
        None => {
            let configured = repo.branch()?.and_then(|branch| repo.config().get(&format!("branch.{branch}.remote")));
            configured.filter(|name| *name != ".").unwrap_or("origin").to_owned()
        }
    };
    match remotes.into_iter().find(|remote| remote.name == name) {
        Some(remote) => Ok(remote),
        None if name.contains([':', '/', '.']) => {
            bail!(
                Error::refused(format!("{name} is not one of this repository's remotes"))
                    .hint("`safe-git remote -v` lists them")
            )
        }
        None => {
            bail!(Error::no_answer(format!("there is no remote called {name}")).hint("`safe-git remote -v` lists them"))
        }
    }
}
