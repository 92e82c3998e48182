//! Decides which repository and run the user means.

use anyhow::{Context, Result, bail};
use curbs::Error;
use curbs::cli::fetch_ci::Fetch;
use curbs::hosting::{self, Pushed};
use curbs::policy::ci::CiRepository;
use curbs::policy::{Policy, Remote};

use crate::checkout::Checkout;
use crate::ci_job::CiJob;
use crate::model::Selector;

pub struct Target {
    pub permit: CiRepository,
    pub selector: Selector,
    /// The run that this process is a job of, which cannot finish before we do.
    pub host_run: Option<u64>,
    /// Whether that is the run which the selector names.
    pub is_own_run: bool,
}

/// The places to look, in order. A clone that cannot be read matters only if it is needed.
pub fn resolve(request: &Fetch, policy: &Policy, checkout: &Result<Option<Checkout>>) -> Result<Vec<Target>> {
    let local = checkout.as_ref().ok().and_then(Option::as_ref);
    let branch = local.and_then(|local| local.branch().ok().flatten());
    let job = match (&request.target, &request.repo) {
        (None, None) => CiJob::detect(policy, branch.as_deref())?,
        _ => None,
    };
    let host_run = job.as_ref().and_then(|job| job.own_run);
    let target = |(permit, selector)| {
        let is_own_run = matches!(selector, Selector::Run { id, .. } if Some(id) == host_run);
        Target { permit, selector, host_run, is_own_run }
    };
    Ok(places(request, policy, checkout, job)?.into_iter().map(target).collect())
}

type Place = (CiRepository, Selector);

fn places(
    request: &Fetch,
    policy: &Policy,
    checkout: &Result<Option<Checkout>>,
    job: Option<CiJob>,
) -> Result<Vec<Place>> {
    if let Some(url) = &request.target {
        let (remote, selector) = parse_url(url)?;
        return Ok(vec![(policy.permit_ci(&remote)?, selector)]);
    }
    let local = checkout.as_ref().ok().and_then(Option::as_ref);
    let named = request.repo.as_deref().map(|name| hosting::named_repository(name, policy, local.map(Checkout::repo)));
    let (of_job, subject_of_job) = job.map(|job| (job.permit, job.subject)).unzip();
    let permit = named.transpose()?.or(of_job);
    let chosen = chosen(request, local).or(subject_of_job.flatten());
    if let (Some(permit), Some(selector)) = (&permit, &chosen) {
        return Ok(vec![(permit.clone(), selector.clone())]);
    }
    let local = checkout.as_ref().map_err(Error::flatten)?.as_ref().ok_or_else(|| {
        Error::usage("not in a git repository").hint("give a URL, or --repo with --run, --pr, --branch or --commit")
    })?;
    let branch = if chosen.is_some() { request.branch.clone() } else { local.branch()? };
    let remotes = hosting::remotes(local.repo(), policy, branch.as_deref());
    let selector = match (chosen, &branch) {
        (Some(selector), _) => selector,
        (None, None) => Selector::Commit(local.head().context("the repository has no commit")?),
        (None, Some(branch)) => match hosting::pushed(local.repo(), policy, branch) {
            Pushed::Branch(name) => Selector::Branch(name),
            Pushed::PullRequest(number) => Selector::PullRequest(number),
            Pushed::ForkBranch { fork, branch } if remotes.first().is_some_and(|(_, own)| own.path == fork.path) => {
                Selector::Branch(branch)
            }
            Pushed::ForkBranch { fork, branch } => Selector::ForkBranch { owner: owner_of(&fork), branch },
        },
    };
    match permit {
        Some(permit) => Ok(vec![(permit, selector)]),
        None => on_remotes(selector, policy, &remotes),
    }
}

fn owner_of(remote: &Remote) -> String {
    remote.path.split('/').next().unwrap_or_default().to_owned()
}

fn chosen(request: &Fetch, local: Option<&Checkout>) -> Option<Selector> {
    let commit = |revision: &String| {
        let local = local.filter(|_| request.repo.is_none());
        Selector::Commit(local.and_then(|local| local.commit(revision)).unwrap_or_else(|| revision.clone()))
    };
    (request.run.map(|id| Selector::Run { id, attempt: None }))
        .or(request.job.map(Selector::Job))
        .or(request.pr.map(Selector::PullRequest))
        .or(request.branch.clone().map(Selector::Branch))
        .or(request.commit.as_ref().map(commit))
}

/// A fork's pull requests, and their runs, belong to the remote called `upstream` or else `origin`.
fn on_remotes(selector: Selector, policy: &Policy, remotes: &[(String, Remote)]) -> Result<Vec<Place>> {
    let Some(((_, own), others)) = remotes.split_first() else {
        bail!(Error::usage("the repository has no remote on a CI host").hint("name one with --repo OWNER/NAME"));
    };
    let permitted = |(_, remote): &(String, Remote)| policy.permit_ci(remote).ok();
    let called = |wanted: &str| others.iter().filter(|(name, _)| name == wanted).find_map(permitted);
    let own_permit = policy.permit_ci(own);
    let mut base = called("upstream").or_else(|| called("origin"));
    if own_permit.is_err() {
        base = base.or_else(|| others.iter().find_map(permitted));
    }
    let Some(base) = base else { return Ok(vec![(own_permit?, selector)]) };
    let in_base = match &selector {
        Selector::Branch(branch) => Selector::ForkBranch { owner: owner_of(own), branch: branch.clone() },
        other => other.clone(),
    };
    Ok(vec![(base.clone(), in_base), (own_permit.unwrap_or(base), selector)])
}

fn parse_url(url: &str) -> Result<(Remote, Selector)> {
    let read = || {
        let bare = url.trim().split(['?', '#']).next()?;
        let (scheme, rest) = bare.split_once("://").unwrap_or(("https", bare));
        let (repository, page) = match rest.split_once("/-/") {
            Some(parts) => parts,
            None => rest.split_at(rest.match_indices('/').nth(2)?.0),
        };
        let remote = Remote::parse(&format!("{scheme}://{repository}")).filter(|_| scheme.starts_with("http"))?;
        Some((remote, selector(&page.split('/').filter(|part| !part.is_empty()).collect::<Vec<_>>())?))
    };
    read().ok_or_else(|| {
        Error::usage("the target is not the URL of a run, job, pull request, merge request, pipeline or commit")
            .hint("for a number or a name use --run, --job, --pr, --branch or --commit")
            .into()
    })
}

fn selector(page: &[&str]) -> Option<Selector> {
    Some(match page {
        ["actions", "runs", .., "job", id] | ["jobs" | "runs", id, ..] => Selector::Job(id.parse().ok()?),
        ["actions", "runs", id, "attempts", attempt] => {
            Selector::Run { id: id.parse().ok()?, attempt: Some(attempt.parse().ok()?) }
        }
        ["actions", "runs", id, ..] | ["pipelines", id, ..] => Selector::Run { id: id.parse().ok()?, attempt: None },
        ["pull" | "merge_requests", number, ..] => Selector::PullRequest(number.parse().ok()?),
        ["commit", commit, ..] => Selector::Commit((*commit).to_owned()),
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn urls_are_read_as_browsers_show_them() {
        let run = |id, attempt| Selector::Run { id, attempt };
        for (url, path, expected) in [
            ("https://github.com/acme/shop/actions/runs/12?pr=3", "acme/shop", run(12, None)),
            ("https://github.com/acme/shop/actions/runs/12/attempts/2/", "acme/shop", run(12, Some(2))),
            ("https://github.com/acme/shop/actions/runs/12/job/34#step:4:9", "acme/shop", Selector::Job(34)),
            ("github.com/acme/shop/pull/7/checks", "acme/shop", Selector::PullRequest(7)),
            ("https://gitlab.com/acme/web/shop/-/pipelines/5/failures", "acme/web/shop", run(5, None)),
            ("https://gitlab.com/acme/shop/-/jobs/6/raw", "acme/shop", Selector::Job(6)),
            ("https://gitlab.com/acme/shop/-/merge_requests/8/diffs", "acme/shop", Selector::PullRequest(8)),
        ] {
            let (remote, selector) = parse_url(url).unwrap();
            assert_eq!((remote.path.as_str(), selector), (path, expected), "{url}");
        }
        for url in ["12", "https://github.com/acme/shop", "https://github.com/acme/../pull/1", "file:///a/b/pull/1"] {
            assert!(parse_url(url).is_err(), "{url}");
        }
    }
}
