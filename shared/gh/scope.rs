//! Which repository and pull request a request means, and whether they are in scope.

use std::fmt;

use anyhow::{Result, bail, ensure};

use super::MissingFile;
use crate::cli::safe_gh::Request;
use crate::git::Repo;
use crate::policy::ci::{CiRepository, Service};
use crate::policy::{Policy, Remote};
use crate::{Error, hosting};

/// Stands for any repository of an owner, to ask whether all of them are in scope.
const ANY: &str = "_";

/// One pull request of a repository.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Selector {
    Number(u64),
    /// `owner` is set for a branch of a fork.
    Branch {
        owner: Option<String>,
        name: String,
    },
}

impl fmt::Display for Selector {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Branch { owner: Some(owner), name } => write!(f, "{owner}:{name}"),
            Self::Branch { owner: None, name } => name.fmt(f),
        }
    }
}

/// A request, with all that it is decided by.
pub(super) struct Scope<'a> {
    pub policy: &'a Policy,
    pub request: &'a Request,
    pub missing: MissingFile,
    pub clone: Option<Repo>,
    /// The clone's hosted remotes, in the order that gh prefers them.
    remotes: Vec<(String, Remote)>,
}

impl<'a> Scope<'a> {
    pub fn new(policy: &'a Policy, request: &'a Request, missing: MissingFile) -> Result<Self> {
        let clone = Repo::find(policy)?;
        let mut remotes = Vec::new();
        if let Some(clone) = &clone {
            remotes = hosting::remotes(clone, policy, None);
            // `gh repo set-default` marks one remote.
            let is_default = |name: &str| clone.config().get(&format!("remote.{name}.gh-resolved")) == Some("base");
            remotes
                .sort_by_key(|(name, _)| (!is_default(name), name != "upstream", name != "github", name != "origin"));
        }
        Ok(Self { policy, request, missing, clone, remotes })
    }

    /// The repository that `--repo` or `GH_REPO` names, or else the clone's.
    pub fn repository(&self) -> Result<CiRepository> {
        let from_environment = std::env::var("GH_REPO").ok().filter(|name| !name.is_empty());
        if let Some(name) = self.request.repositories.last().or(from_environment.as_ref()) {
            return self.named(name);
        }
        match (self.own_repositories().next(), self.remotes.first()) {
            (Some((_, repository)), _) => Ok(repository),
            (None, Some((_, remote))) => self.check(self.policy.permit_ci(remote)?),
            (None, None) => bail!(
                Error::usage("there is no repository here with a remote on GitHub")
                    .hint("use -C DIR, or name one within `orgs` with --repo OWNER/NAME")
            ),
        }
    }

    /// Decides on a URL, `HOST/OWNER/NAME` or `OWNER/NAME`.
    pub fn named(&self, name: &str) -> Result<CiRepository> {
        self.check(hosting::named_repository(name, self.policy, self.clone.as_ref())?)
    }

    /// Decides on a repository of the API, on the host of `--hostname` or `--repo` if there is one.
    pub fn owned_by(&self, owner: &str, name: &str) -> Result<CiRepository> {
        let path = format!("{owner}/{name}");
        let repository = self.check(self.policy.permit_ci_beside(&self.host()?, &path)?)?;
        // A name such as `shop.git` is decided on as `shop`, but would be sent as it is.
        ensure!(repository.path() == path, Error::usage(format!("{path:?} is not a repository, such as acme/shop")));
        Ok(repository)
    }

    /// Refuses an owner unless all of its repositories are in scope.
    pub fn whole_owner(&self, owner: &str) -> Result<CiRepository> {
        self.owned_by(owner, ANY).map_err(|_| {
            Error::refused(format!("not all of {owner}'s repositories are within `orgs`"))
                .hint("name one with --repo OWNER/NAME, or ask the user to add the organisation to `orgs`")
                .into()
        })
    }

    /// A permit on the host in use, for what needs no particular repository.
    pub fn host(&self) -> Result<CiRepository> {
        let within = |org: &Remote| {
            let owner = if org.path.is_empty() { ANY } else { &org.path };
            let path = if owner.contains('/') { owner.to_owned() } else { format!("{owner}/{ANY}") };
            self.policy.permit_ci(&Remote { path, ..org.clone() }).ok()
        };
        let wanted = self.request.value("--hostname");
        (self.repository().into_iter())
            .chain(self.policy.orgs().iter().filter_map(|org| within(org.location())))
            .chain(self.policy.permit_ci_path(Some(Service::GitHub), &format!("{ANY}/{ANY}")))
            .filter(|permit| permit.service() == Service::GitHub)
            .find(|permit| wanted.is_none_or(|host| host.eq_ignore_ascii_case(permit.host())))
            .ok_or_else(|| {
                Error::refused(format!("{} is not a trusted GitHub host within `orgs`", wanted.unwrap_or("the host")))
                    .hint("ask the user to add it to `orgs` and `[[ci.hosts]]` in the curbs policy")
                    .into()
            })
    }

    fn check(&self, repository: CiRepository) -> Result<CiRepository> {
        ensure!(
            repository.service() == Service::GitHub,
            Error::refused(format!("{} is not a GitHub host", repository.host())).hint("`fetch-ci` reads GitLab's CI")
        );
        ensure!(
            !self.policy.orgs().is_empty() || self.remote_of(&repository).is_some(),
            Error::refused(format!("{} is not a remote of this repository, and `orgs` is not set", repository.path()))
                .hint("ask the user to add its organisation to `orgs` in the curbs policy")
        );
        Ok(repository)
    }

    /// The clone's remotes that are on GitHub and within `orgs`, by name.
    pub fn own_repositories(&self) -> impl Iterator<Item = (&str, CiRepository)> {
        let permitted = self.remotes.iter().filter_map(|(name, at)| Some((&**name, self.policy.permit_ci(at).ok()?)));
        permitted.filter(|(_, repository)| repository.service() == Service::GitHub)
    }

    /// The name of the clone's remote that leads to `repository`.
    pub fn remote_of(&self, repository: &CiRepository) -> Option<&str> {
        let is_same =
            |own: &CiRepository| own.api() == repository.api() && own.path().eq_ignore_ascii_case(repository.path());
        self.own_repositories().find(|(_, own)| is_same(own)).map(|(name, _)| name)
    }

    /// Whether one of the clone's remotes belongs to `owner`.
    pub fn has_remote_of(&self, owner: &str) -> bool {
        self.remotes.iter().any(|(_, remote)| owner_of(&remote.path).eq_ignore_ascii_case(owner))
    }

    /// Reads a number or a URL, such as that of an issue.
    pub fn numbered(&self, typed: &str) -> Result<(CiRepository, u64)> {
        if !is_url(typed) {
            return Ok((self.repository()?, super::number("the operand", typed.trim_start_matches('#'))?));
        }
        let parts: Vec<_> = typed.split(['?', '#']).next().unwrap_or_default().split('/').collect();
        match parts[..] {
            [_, "", host, owner, name, "pull" | "issues", number, ..] => {
                Ok((self.named(&format!("https://{host}/{owner}/{name}"))?, super::number("the URL's end", number)?))
            }
            _ => bail!(Error::usage("that is not the URL of a pull request or an issue")),
        }
    }

    /// Reads a number, a URL or a branch. With none of them, it is the current branch's pull request.
    pub fn pull_request(&self, typed: Option<&str>) -> Result<(CiRepository, Selector)> {
        match typed {
            Some(typed) if is_url(typed) || is_number(typed) => {
                self.numbered(typed).map(|(repository, number)| (repository, Selector::Number(number)))
            }
            Some(typed) => {
                let (owner, name) = typed.split_once(':').map_or((None, typed), |(owner, name)| (Some(owner), name));
                ensure!(!name.is_empty(), Error::usage("the pull request's number is empty"));
                Ok((self.repository()?, Selector::Branch { owner: owner.map(Into::into), name: name.into() }))
            }
            None => {
                let repository = self.repository()?;
                let unknown = Error::usage("no branch of that repository is checked out here");
                let selector =
                    self.current_branch(&repository)?.ok_or(unknown.hint("give the pull request's number"))?;
                ensure!(
                    matches!(selector, Selector::Number(_)) || !is_number(&selector.to_string()),
                    Error::usage("gh would take this branch's name for a number")
                        .hint("give the pull request's number")
                );
                Ok((repository, selector))
            }
        }
    }

    /// How `base` knows the branch that is checked out, as gh would work it out in the clone.
    pub fn current_branch(&self, base: &CiRepository) -> Result<Option<Selector>> {
        let Some(clone) = self.clone.as_ref().filter(|_| self.remote_of(base).is_some()) else { return Ok(None) };
        let Some(branch) = clone.branch()? else { return Ok(None) };
        let setting = |key: &str| clone.config().get(&format!("branch.{branch}.{key}"));
        let merge = setting("merge").unwrap_or_default();
        // `gh pr checkout` leaves this, or else a URL in place of a remote, for a fork's pull request.
        if let Some(number) = merge.strip_prefix("refs/pull/").and_then(|rest| rest.strip_suffix("/head")?.parse().ok())
        {
            return Ok(Some(Selector::Number(number)));
        }
        let by_url = setting("pushremote").or(setting("remote")).and_then(Remote::parse);
        let pushes_upstream = matches!(clone.config().get("push.default"), Some("upstream" | "tracking"));
        let name = merge.strip_prefix("refs/heads/").filter(|_| pushes_upstream || by_url.is_some()).unwrap_or(&branch);
        let pushed_to =
            by_url.or_else(|| Some(hosting::remotes(clone, self.policy, Some(&branch)).into_iter().next()?.1));
        let owner = pushed_to.map(|remote| owner_of(&remote.path).to_owned());
        let owner = owner.filter(|owner| !owner.eq_ignore_ascii_case(owner_of(base.path())));
        let selector = Selector::Branch { owner, name: name.to_owned() };
        // The agent can write the config, and gh would follow a URL to another repository.
        Ok(Some(selector).filter(|selector| !is_url(&selector.to_string())))
    }
}

pub(super) fn owner_of(path: &str) -> &str {
    path.split('/').next().unwrap_or_default()
}

/// gh takes anything with one of these schemes for a URL, with or without the slashes.
fn is_url(typed: &str) -> bool {
    typed.split_once(':').is_some_and(|(scheme, _)| ["http", "https"].contains(&&*scheme.to_ascii_lowercase()))
}

fn is_number(typed: &str) -> bool {
    typed.trim_start_matches('#').parse::<i64>().is_ok()
}
