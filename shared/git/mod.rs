//! Finds the project's repository, checks that all of it is in scope, and runs hardened git in it.
//!
//! The agent can write everything under `.git`, so nothing there is believed: `layout` checks where
//! its links lead, `harden` disarms its config, and `sandbox` holds git to both where the kernel can.

mod config;
mod filters;
mod harden;
mod layout;
#[doc(hidden)]
pub mod lfs;
mod placeholders;
#[doc(hidden)]
pub mod push;
mod sandbox;
mod status;
mod submodules;
#[doc(hidden)]
pub mod transport;
mod writing;

use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::Duration;

use anyhow::{Result, ensure};

pub use config::{Config, Setting};
pub use filters::Unfiltered;
pub use harden::{Git, disarmed};
pub use status::{Entry, Operation, Status, Upstream, lossy, lossy_if_any};

pub use crate::text::quoted;

use crate::Error;
use crate::policy::{Policy, Remote};
use crate::process::{Captured, Spawn};
use layout::Layout;
use submodules::Submodules;

/// A repository whose working tree, git directories and object stores are all in scope.
pub struct Repo {
    git: Git,
    /// The working directory, after `-C`.
    dir: PathBuf,
    layout: Layout,
    config: Config,
    files: harden::NamedFiles,
    scope: Vec<PathBuf>,
    deadline: Duration,
    confined: bool,
    submodules: OnceLock<Submodules>,
}

/// A configured remote.
#[derive(Clone, Debug)]
pub struct NamedRemote {
    pub name: String,
    /// After any `insteadOf`. It may hold credentials.
    pub url: String,
    /// `None` for a local path, or a URL that cannot be read with certainty.
    pub remote: Option<Remote>,
}

impl Repo {
    /// The project's repository. It is an error if there is none.
    pub fn open(policy: &Policy) -> Result<Self> {
        Self::find(policy)?.ok_or_else(|| {
            Error::no_answer(format!("{} is not in a git repository", policy.project().dir().display()))
                .hint("name one with -C DIR")
                .into()
        })
    }

    /// The project's repository, or `None` outside one. It usually starts no process.
    pub fn find(policy: &Policy) -> Result<Option<Self>> {
        let project = policy.project();
        let Some(mut layout) = Layout::read(project.root())? else {
            return Ok(None);
        };
        let git = Git::find(project.root())?;
        let scope: Vec<_> = policy.roots().chain([project.root()]).map(Path::to_owned).collect();
        let config = layout.check(&git, &scope)?;
        Ok(Some(Self {
            files: harden::NamedFiles::vet(&config, &layout, policy)?,
            dir: project.dir().to_owned(),
            deadline: policy.git_timeout(),
            confined: policy.confines_git(),
            submodules: OnceLock::new(),
            git,
            layout,
            config,
            scope,
        }))
    }

    /// The top of the working tree.
    pub fn root(&self) -> &Path {
        &self.layout.root
    }

    /// This worktree's own git directory.
    pub fn git_dir(&self) -> &Path {
        &self.layout.git_dir
    }

    /// The git directory that all worktrees share.
    pub fn common_dir(&self) -> &Path {
        &self.layout.common_dir
    }

    /// The working directory, relative to the top.
    pub fn prefix(&self) -> &Path {
        self.dir.strip_prefix(self.root()).unwrap_or(Path::new(""))
    }

    /// The config as it was written, before hardening.
    pub fn config(&self) -> &Config {
        &self.config
    }

    /// Hardened git, to run at the top of the working tree. `args` starts with the subcommand.
    pub fn git(&self, args: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Spawn {
        self.hardened(self.root(), owned(args), None)
    }

    /// Hardened git, to run in the working directory, for paths as the user typed them.
    pub fn git_here(&self, args: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Spawn {
        self.hardened(&self.dir, owned(args), None)
    }

    /// What [`git`](Self::git) prints. A failure carries git's message.
    pub fn read(&self, args: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Result<Vec<u8>> {
        stdout_of(self.git(args).capture()?)
    }

    /// The one line that a query prints, or `None` if git answers no.
    pub fn ask(&self, args: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Result<Option<String>> {
        let run = self.git(args).capture()?;
        if run.status.code() == Some(1) {
            return Ok(None);
        }
        Ok(Some(String::from_utf8_lossy(&stdout_of(run)?).trim_end().to_owned()))
    }

    /// The full id of the current commit, or `None` before the first.
    pub fn head(&self) -> Result<Option<String>> {
        self.ask(["rev-parse", "--quiet", "--verify", "HEAD"])
    }

    /// The current branch, or `None` when HEAD is detached.
    pub fn branch(&self) -> Result<Option<String>> {
        let name = self.ask(["symbolic-ref", "--quiet", "HEAD"])?;
        Ok(name.map(|name| name.strip_prefix("refs/heads/").unwrap_or(&name).to_owned()))
    }

    /// The remotes in the order of the config, each with the URL that git would fetch from.
    pub fn remotes(&self) -> Vec<NamedRemote> {
        let mut remotes: Vec<NamedRemote> = Vec::new();
        for (name, url) in self.config.subsections("remote", "url") {
            if remotes.iter().all(|known| known.name != name) {
                let url = self.config.rewrite_url(url);
                remotes.push(NamedRemote { name: name.to_owned(), remote: Remote::parse(&url), url });
            }
        }
        remotes
    }

    /// Refuses a repository whose remotes all lie outside `orgs`. One with no remote passes.
    pub fn check_orgs(&self, policy: &Policy) -> Result<()> {
        if policy.limits_orgs() {
            policy.check_remotes(self.remotes().iter().map(|named| named.url.as_str()))
        } else {
            Ok(())
        }
    }

    /// Applies `git update-ref --stdin` commands.
    pub fn update_refs(&self, reason: &str, commands: &str) -> Result<()> {
        self.layout.check_ref_links()?;
        let args = ["update-ref", "--no-deref", "-m", reason, "--stdin"];
        stdout_of(self.hardened(self.root(), owned(args), Some(self.common_dir())).stdin(commands).capture()?).map(drop)
    }
}

fn owned(args: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Vec<OsString> {
    args.into_iter().map(|arg| arg.as_ref().to_owned()).collect()
}

/// A run's stdout, or an error with git's message.
pub fn stdout_of(run: Captured) -> Result<Vec<u8>> {
    ensure!(run.status.success(), typed_failure(run.status.code(), &run.stderr));
    Ok(run.stdout)
}

/// Git's message about an object that it could not read. In a partial clone, that was never fetched.
#[doc(hidden)]
#[derive(Debug)]
pub struct UnreadableObject(String);

impl std::fmt::Display for UnreadableObject {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for UnreadableObject {}

/// As [`failure`], but an object that could not be read is an [`UnreadableObject`].
#[doc(hidden)]
pub fn typed_failure(code: Option<i32>, stderr: &[u8]) -> anyhow::Error {
    const SIGNS: [&str; 5] = ["bad object", "bad file", "unable to read", "cannot read", "could not get object"];
    let (error, said) = (failure(code, stderr), String::from_utf8_lossy(stderr).to_lowercase());
    let is_explained = error.hint.is_some() || error.kind != crate::Exit::NoAnswer;
    if !is_explained && SIGNS.iter().any(|sign| said.contains(sign)) {
        return UnreadableObject(error.message).into();
    }
    error.into()
}

/// The error for a git that ended with `code`, having printed `stderr`.
pub fn failure(code: Option<i32>, stderr: &[u8]) -> Error {
    let text = String::from_utf8_lossy(stderr);
    let noise = ["hint:", "Use '--' to separate", "'git <command>"];
    let lines = text.lines().take_while(|line| !line.starts_with("usage:"));
    let lines = lines.filter(|line| !line.is_empty() && !noise.iter().any(|start| line.starts_with(start)));
    let lines: Vec<_> = lines.map(|line| line.trim_start_matches("fatal: ").trim_start_matches("error: ")).collect();
    let message = lines[lines.len().saturating_sub(6)..].join("\n");
    if text.contains("lazy fetching disabled") || text.contains("from promisor remote") {
        Error::no_answer("this is a partial clone, and the answer needs an object that was not fetched")
            .hint("ask the user to run the same command with git, which fetches it")
    } else if text.contains("unknown option: --config-env") {
        Error::no_answer("this git is too old to be hardened").hint("install git 2.39 or later")
    } else if code == Some(129) {
        Error::usage(if message.is_empty() { "git does not take these arguments together".into() } else { message })
    } else if message.is_empty() {
        Error::no_answer("git failed and gave no reason")
    } else {
        Error::no_answer(message)
    }
}

/// Whether a name, or a pattern of names, can stand on one side of a refspec and mean only itself.
#[doc(hidden)]
pub fn is_plain_ref_name(name: &str) -> bool {
    !name.contains(|c: char| c.is_control() || " :^~?[\\".contains(c)) && !name.contains("..") && !name.starts_with('+')
}

/// The path that git printed as these bytes.
pub fn path_of(bytes: &[u8]) -> &Path {
    Path::new(OsStr::from_bytes(bytes))
}

/// The records of `-z` output.
pub fn records(output: &[u8]) -> impl Iterator<Item = &[u8]> {
    let mut start = 0;
    let ends = memchr::memchr_iter(0, output).chain([output.len()]);
    ends.map(move |end| &output[std::mem::replace(&mut start, end + 1)..end]).filter(|record| !record.is_empty())
}
