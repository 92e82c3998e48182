//! Talks to the remote: lists its refs, fetches the tips that a check needs, and pushes.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, bail, ensure};
use curbs::git::transport::REMOTE;
use curbs::git::{self, stdout_of};
use curbs::policy::Policy;
use curbs::policy::publish::PermittedBranch;
use curbs::{Error, Exit};

use crate::scratch::Scratch;

/// The most lines that are quoted of what the server said when it declined.
const MAX_SERVER_LINES: usize = 20;
/// Parts of the links that GitHub, GitLab, Bitbucket and Gitea print after a push.
const PULL_REQUEST_PATHS: [&str; 5] = ["/pull/", "/pulls/", "/merge_requests", "/pull-requests", "/compare/"];

/// What the remote says that it has. Each map goes from a short name to a commit id.
#[derive(Default)]
pub struct RemoteRefs {
    pub branches: BTreeMap<String, String>,
    pub tags: BTreeMap<String, String>,
    /// One name, unless the server gives only HEAD's commit and several branches are at it.
    pub default_branches: Vec<String>,
    /// Branches that are only another name for some other branch.
    aliases: BTreeSet<String>,
}

impl RemoteRefs {
    pub fn list(scratch: &Scratch) -> Result<Self> {
        let git = scratch.git(&[]).args(["ls-remote", "--symref", REMOTE, "HEAD", "refs/heads/*", "refs/tags/*"]);
        Ok(Self::parse(&String::from_utf8_lossy(&stdout_of(git.capture()?)?)))
    }

    fn parse(listing: &str) -> Self {
        let (mut refs, mut head) = (Self::default(), None);
        for (value, name) in listing.lines().filter_map(|line| line.split_once('\t')) {
            let branch = name.strip_prefix("refs/heads/");
            if let Some(target) = value.strip_prefix("ref: ") {
                refs.aliases.extend(branch.map(String::from));
                let default = target.strip_prefix("refs/heads/").filter(|_| name == "HEAD");
                refs.default_branches.extend(default.map(String::from));
            } else if let Some(branch) = branch {
                refs.branches.insert(branch.into(), value.into());
            } else if let Some(tag) = name.strip_prefix("refs/tags/") {
                // The commit of an annotated tag comes second, and takes the tag's place.
                refs.tags.insert(tag.trim_end_matches("^{}").into(), value.into());
            } else if name == "HEAD" {
                head = Some(value);
            }
        }
        if refs.default_branches.is_empty() {
            let at_head = refs.branches.iter().filter(|(_, id)| Some(id.as_str()) == head);
            refs.default_branches = at_head.map(|(name, _)| name.clone()).collect();
        }
        refs
    }

    /// Asks policy about `branch`, once it is sure to be an ordinary branch of this remote.
    pub fn permit(&self, policy: &Policy, branch: &str) -> Result<PermittedBranch> {
        let permit = policy.permit_push(branch, &self.default_branches)?;
        ensure!(
            !self.branches.is_empty(),
            Error::refused("the remote has no branches, so this one would become its default branch")
                .hint("ask the user to make the first push")
        );
        let rename = "push under another name: safe-push REMOTE HEAD:NAME";
        ensure!(
            !self.aliases.contains(branch),
            Error::refused(format!("on the remote, {branch} is another name for some other branch")).hint(rename)
        );
        ensure!(
            self.branches.contains_key(branch) || !self.tags.contains_key(branch),
            Error::refused(format!("{branch} is a tag on the remote")).hint(rename)
        );
        Ok(permit)
    }
}

/// Adds the objects of some branches to the project. None of the project's refs moves.
pub fn fetch(scratch: &Scratch, branches: &[&str]) -> Result<()> {
    let refspecs: Vec<_> = branches.iter().map(|name| format!("+refs/heads/{name}:refs/fetched/{name}")).collect();
    // The scratch repository must never collect garbage: it does not know all that is in use.
    let fixed = ["--no-auto-gc", "--no-write-fetch-head", "--no-recurse-submodules", "--no-tags", "--quiet"];
    scratch.read(&[&["fetch"], &fixed[..], &["--stdin", REMOTE]].concat(), &refspecs).map(drop)
}

/// Moves the branch, and gives the server's link to a pull request. With `replacing`, the push is
/// forced, but only while the branch is still at that commit.
pub fn push(scratch: &Scratch, branch: &PermittedBranch, replacing: Option<&str>) -> Result<Option<String>> {
    let name = format!("refs/heads/{}", branch.name());
    let fixed = ["push", "--porcelain", "--no-verify", "--no-follow-tags", "--no-signed", "--recurse-submodules=no"];
    let git = scratch.git(&[]).args(fixed).args(replacing.map(|id| format!("--force-with-lease={name}:{id}")));
    let run = git.args([REMOTE, &format!("{name}:{name}")]).capture();
    // The connection may have broken after the server took the push.
    let hint = "the branch may have moved all the same; the same call again is safe, and says where it is";
    let run = run.map_err(|error| Error::flatten(&error).hint(hint))?;

    let (stdout, stderr) = (String::from_utf8_lossy(&run.stdout), String::from_utf8_lossy(&run.stderr));
    let said: Vec<_> = stderr.lines().filter_map(|line| line.strip_prefix("remote:")).map(str::trim).collect();
    if run.status.success() {
        return Ok(pull_request_link(&said));
    }
    let verdict = stdout.lines().find_map(|line| line.strip_prefix("!\t")?.split('\t').nth(1));
    let Some(verdict) = verdict.filter(|verdict| verdict.contains("rejected]")) else {
        bail!(git::failure(run.status.code(), &run.stderr).hint(hint));
    };
    let said: Vec<_> = said.iter().filter(|line| !line.is_empty()).collect();
    let mut message = format!("{} was not pushed: {verdict}", branch.name());
    message.extend(said.iter().take(MAX_SERVER_LINES).map(|line| format!("\nremote: {line}")));
    if said.len() > MAX_SERVER_LINES {
        message += &format!("\n[the server said {} more lines, which `git push` shows]", said.len() - MAX_SERVER_LINES);
    }
    bail!(Error::new(Exit::No, message))
}

fn pull_request_link(said: &[&str]) -> Option<String> {
    let words = said.iter().flat_map(|line| line.split_whitespace());
    let mut links = words.filter(|word| word.starts_with("https://") || word.starts_with("http://"));
    links.find(|link| PULL_REQUEST_PATHS.iter().any(|part| link.contains(part))).map(Into::into)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn without_a_symref_every_branch_at_head_may_be_the_default() {
        let branches = "a\tHEAD\na\trefs/heads/one\nb\trefs/heads/two\na\trefs/heads/three\n";
        assert_eq!(RemoteRefs::parse(branches).default_branches, ["one", "three"]);
        assert_eq!(RemoteRefs::parse(&format!("ref: refs/heads/one\tHEAD\n{branches}")).default_branches, ["one"]);
    }

    #[test]
    fn each_hosts_link_is_found_among_others() {
        for link in [
            "https://github.com/acme/shop/pull/new/topic",
            "https://gitlab.com/acme/shop/-/merge_requests/new?merge_request%5Bsource_branch%5D=topic",
            "https://bitbucket.org/acme/shop/pull-requests/new?source=topic&t=1",
            "https://codeberg.org/acme/shop/compare/main...topic",
        ] {
            let said = ["To find out more, visit:", "https://github.com/acme/shop/security/dependabot", link];
            assert_eq!(pull_request_link(&said).as_deref(), Some(link));
        }
    }
}
