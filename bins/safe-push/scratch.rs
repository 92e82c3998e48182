//! The scratch repository that is checked and pushed from. It shares the project's objects and
//! nothing else, so no config, attribute, graft or replace ref can make the two steps disagree.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use curbs::Error;
use curbs::git::transport::{Source, Transport};
use curbs::git::{self, Repo, stdout_of};
use curbs::policy::Policy;
use curbs::process::{Ending, Spawn, Stream};

use crate::plan::Plan;

/// GitHub's own limit on a file.
pub const MAX_FILE: usize = 100 << 20;

const SETTINGS: [(&str, &str); 6] = [
    // These files lie among the objects, and could give a commit other parents or contents.
    ("core.commitGraph", "false"),
    ("core.multiPackIndex", "false"),
    ("pack.useBitmaps", "false"),
    ("push.negotiate", "false"),
    // An empty value clears the list.
    ("push.pushOption", ""),
    ("fetch.prune", "false"),
];

pub struct Scratch<'a> {
    transport: Transport<'a>,
    source: Source,
    repo: &'a Repo,
    remote: &'a str,
    /// The project's remote-tracking refs, by branch. The agent can write them, so they prove nothing.
    pub tracked: BTreeMap<String, String>,
}

impl<'a> Scratch<'a> {
    /// Its one branch has the name that is pushed to, and is at the plan's commit.
    pub fn new(policy: &'a Policy, repo: &'a Repo, plan: &'a Plan) -> Result<Self> {
        let transport = Transport::new(policy, Some(repo))?;
        let source = transport.permit(&plan.remote.url)?;
        let prefix = format!("refs/remotes/{}/", plan.remote.name);
        let listing = repo.read(["for-each-ref", "--format=%(objectname) %(refname)", &prefix])?;
        let tracked: BTreeMap<_, _> = String::from_utf8_lossy(&listing)
            .lines()
            .filter_map(|line| line.split_once(' '))
            .filter_map(|(id, name)| Some((name.strip_prefix(&prefix)?.to_owned(), id.to_owned())))
            .collect();
        let mut refs = BTreeMap::from([(format!("refs/heads/{}", plan.branch), plan.commit.clone())]);
        refs.extend(tracked.values().map(|id| (format!("refs/tracked/{id}"), id.clone())));
        transport.copy_refs(repo, &refs)?;
        Ok(Self { transport, source, repo, remote: &plan.remote.name, tracked })
    }

    /// `github.com/acme/shop`
    pub fn location(&self) -> String {
        self.source.permit().remote().to_string()
    }

    pub fn path(&self) -> &Path {
        self.transport.path()
    }

    /// Git with no subcommand yet, and with `settings` besides our own.
    pub fn git(&self, settings: &[(&str, &str)]) -> Spawn {
        self.transport.git_with_objects(&self.source, self.repo, self.remote, &[&SETTINGS[..], settings].concat())
    }

    /// Runs git with one line of input for each of `input`, and gives what it prints.
    pub fn read(&self, args: &[&str], input: &[impl AsRef<str>]) -> Result<Vec<u8>> {
        stdout_of(self.git(&[]).args(args).stdin(as_lines(input)).capture()?)
    }

    /// The commits that `tip` has and none of `others` has, oldest first.
    pub fn commits_only_in(&self, tip: &str, others: &[&str]) -> Result<Vec<String>> {
        let input: Vec<_> = [tip.to_owned()].into_iter().chain(others.iter().map(|id| format!("^{id}"))).collect();
        let listing = self.read(&["rev-list", "--topo-order", "--reverse", "--stdin"], &input)?;
        Ok(String::from_utf8_lossy(&listing).lines().map(Into::into).collect())
    }

    /// Those of `ids` that are commits on this machine.
    pub fn known_commits<'id>(&self, ids: &[&'id str]) -> Result<Vec<&'id str>> {
        let types = self.read(&["cat-file", "--buffer", "--batch-check=%(objecttype)"], ids)?;
        let types = String::from_utf8_lossy(&types);
        Ok(ids.iter().zip(types.lines()).filter(|(_, kind)| *kind == "commit").map(|(id, _)| *id).collect())
    }

    /// Calls `each` with the position and contents of every object in `ids`, holding one at a time.
    pub fn each_object(&self, ids: &[&str], mut each: impl FnMut(usize, &[u8]) -> Result<()>) -> Result<()> {
        let (mut pending, mut stderr, mut done, mut outcome) = (Vec::new(), Vec::new(), 0, Ok(()));
        let mut take = |chunk: &[u8]| -> Result<()> {
            pending.extend_from_slice(chunk);
            let mut rest = &pending[..];
            while let Some((contents, after)) = split_object(rest)? {
                each(done, contents)?;
                (done, rest) = (done + 1, after);
            }
            let used = pending.len() - rest.len();
            pending.drain(..used);
            Ok(())
        };
        let git = self.git(&[]).args(["cat-file", "--buffer", "--batch"]).stdin(as_lines(ids));
        let ending = git.stream(|stream, chunk| {
            match stream {
                Stream::Stdout => outcome = take(chunk),
                Stream::Stderr => stderr.extend_from_slice(chunk),
            }
            if outcome.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        outcome?;
        match ending {
            Ending::Exited(status) if status.success() && done == ids.len() => Ok(()),
            Ending::Exited(status) => bail!(git::failure(status.code(), &stderr)),
            _ => bail!("git was stopped before it had read the outgoing commits"),
        }
    }
}

/// The first object in the output of `cat-file --batch` and what follows it, once all of it has come.
fn split_object(output: &[u8]) -> Result<Option<(&[u8], &[u8])>> {
    let Some(end) = memchr::memchr(b'\n', output) else { return Ok(None) };
    let header = String::from_utf8_lossy(&output[..end]);
    let id = header.split(' ').next().unwrap_or_default();
    let size = header.rsplit(' ').next().and_then(|size| size.parse::<usize>().ok());
    let size = size.with_context(|| format!("the object {id} is not in this repository, so it cannot be checked"))?;
    ensure!(
        size <= MAX_FILE,
        Error::refused(format!("the file {id} is over {} MB, too large to check for secrets", MAX_FILE >> 20)).hint(
            format!("`safe-git log --name-only --find-object={id}` names it; take it out, or store it with Git LFS")
        )
    );
    // A newline follows the contents.
    Ok(output[end + 1..].split_at_checked(size + 1).map(|(contents, rest)| (&contents[..size], rest)))
}

fn as_lines(items: &[impl AsRef<str>]) -> String {
    items.iter().flat_map(|item| [item.as_ref(), "\n"]).collect()
}
