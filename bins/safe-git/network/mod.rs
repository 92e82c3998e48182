//! The three network reads. Each runs in a scratch repository, so git sees the user's credentials
//! and transport settings, and never those that the agent could write into the project's config.

mod clone;
mod fetch;

use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::Path;

use anyhow::{Result, bail};
use curbs::cli::safe_git::Request;
use curbs::git::{Config, Git, NamedRemote, Repo, disarmed, stdout_of};
use curbs::policy::Policy;
use curbs::policy::git::PermittedUrl;
use curbs::process::Spawn;
use curbs::{Error, Exit};
use tempfile::TempDir;

pub use clone::clone;
pub use fetch::fetch;

use crate::relay::{Messages, Relay};

const SETTINGS: [(&str, &str); 6] = [
    // A redirect, or a bundle that the server names, could lie outside `orgs`.
    ("http.followRedirects", "false"),
    ("transfer.bundleURI", "false"),
    ("fetch.bundleURI", ""),
    ("fetch.uriProtocols", ""),
    ("fetch.writeCommitGraph", "false"),
    ("fetch.recurseSubmodules", "false"),
];

struct Transport<'a> {
    policy: &'a Policy,
    git: Git,
    scratch: TempDir,
    /// The system's and the user's.
    config: Config,
    /// What the user's config adds for this project alone, through `includeIf`.
    conditional: Vec<(String, OsString)>,
}

impl<'a> Transport<'a> {
    fn new(policy: &'a Policy, repo: Option<&Repo>) -> Result<Self> {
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
        transport.config = Config::ask(transport.bare(transport.path()))?;

        let is_seen = |file: &Path| transport.config.settings().iter().any(|setting| setting.file == file);
        let users = repo.iter().flat_map(|repo| repo.config().settings()).filter(|setting| !setting.local);
        let unseen = users.filter(|setting| !is_seen(&setting.file) && !setting.key.starts_with("include"));
        transport.conditional = unseen.map(|setting| (setting.key.clone(), setting.value.clone().into())).collect();
        Ok(transport)
    }

    fn path(&self) -> &Path {
        self.scratch.path()
    }

    /// Git with the user's environment, which holds their ssh agent and proxies.
    fn bare(&self, dir: &Path) -> Spawn {
        let project = self.policy.project().root();
        let is_trusted = |dir: &Path| {
            dir.is_absolute()
                && dir.canonicalize().is_ok_and(|real| project.parent().is_none() || !real.starts_with(project))
        };
        let path = std::env::var_os("PATH").unwrap_or_default();
        let path = std::env::join_paths(std::env::split_paths(&path).filter(|dir| is_trusted(dir))).unwrap_or_default();
        let git = self.git.spawn(dir, self.policy.git_network_timeout(), |name| !name.starts_with("GIT_"));
        let git = git.env("PATH", path).env("GIT_ALLOW_PROTOCOL", "https:http:ssh:git").env("GIT_NO_LAZY_FETCH", "1");
        if dir == self.path() { git.env("GIT_DIR", dir) } else { git }
    }

    fn git_in(&self, dir: &Path, config: &Config, extra: &[(&str, &str)]) -> Spawn {
        let ours = SETTINGS.iter().chain(extra).map(|&(key, value)| (key.to_owned(), value.into()));
        disarmed(self.bare(dir), [config], self.conditional.iter().cloned().chain(ours))
    }

    /// Hardened git in the scratch repository, with no subcommand yet.
    fn git(&self, extra: &[(&str, &str)]) -> Spawn {
        self.git_in(self.path(), &self.config, extra)
    }

    /// Asks git where `url` leads after `insteadOf`, and policy whether it may go there.
    fn permit(&self, url: &str) -> Result<Source> {
        let url = without_credentials(url);
        let effective = stdout_of(self.git(&[]).args(["ls-remote", "--get-url", "--", &url]).capture()?)?;
        let effective = String::from_utf8_lossy(&effective);
        let permit = self.policy.permit_url(effective.strip_suffix('\n').unwrap_or(&effective))?;
        Ok(Source { url, permit })
    }
}

/// A URL to give to git, and the permit for what git will make of it.
struct Source {
    url: String,
    permit: PermittedUrl,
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
fn choose_remote(repo: &Repo, name: Option<&OsStr>) -> Result<NamedRemote> {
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

pub fn ls_remote(policy: &Policy, request: &Request) -> Result<Exit> {
    policy.check_git_network()?;
    let operands = request.operands_and_paths();
    let repo = Repo::find(policy)?;
    let url = match operands.first().map(|word| word.to_string_lossy()) {
        Some(url) if url.contains(':') => url.into_owned(),
        _ => choose_remote(&Repo::open(policy)?, operands.first().copied())?.url,
    };
    let transport = Transport::new(policy, repo.as_ref())?;
    let source = transport.permit(&url)?;
    // To an older git, `-h` alone asks for help.
    let heads = request.has(&["--heads"]).then_some("--heads");
    let git = transport.git(&[]).args(["ls-remote"]).args(heads).args(request.without(&["--heads"]).flag_args());
    let git = git.args(["--", &source.url]).args(operands.iter().skip(1));
    Relay::new(request).run(git, &mut Messages::default())?.if_empty("no refs match").finish()
}
