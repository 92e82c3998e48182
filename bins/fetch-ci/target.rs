//! Decides which repository and run the user means.

use std::path::Path;

use anyhow::{Context, Result, bail};
use curbs::cli::fetch_ci::Fetch;
use curbs::policy::ci::{CiRepository, Service};
use curbs::policy::{Policy, Remote};
use curbs::{Error, files, hosting};

use crate::checkout::Checkout;
use crate::model::Selector;

pub struct Target {
    pub permit: CiRepository,
    pub selector: Selector,
    /// Whether it follows the local branch, so that a run for HEAD may be about to appear.
    pub is_current_branch: bool,
    /// Whether this process is one of the run's jobs, which cannot finish before we do.
    pub is_own_run: bool,
}

impl Target {
    fn new(permit: CiRepository, selector: Selector) -> Self {
        Self { permit, selector, is_current_branch: false, is_own_run: false }
    }
}

/// The places to look, in order. A clone that cannot be read matters only if it is needed.
pub fn resolve(request: &Fetch, policy: &Policy, checkout: &Result<Option<Checkout>>) -> Result<Vec<Target>> {
    if let Some(url) = &request.target {
        let (remote, selector) = parse_url(url)?;
        return Ok(vec![Target::new(policy.permit_ci(&remote)?, selector)]);
    }
    let local = checkout.as_ref().ok().and_then(Option::as_ref);
    let chosen = chosen(request, local);
    let named = request
        .repo
        .as_deref()
        .map(|name| hosting::named_repository(name, policy, local.map(Checkout::repo)))
        .transpose()?;
    let job = CiJob::detect(policy, named.is_none())?;
    if let (None, Some(CiJob { permit, run: Some((selector, is_own_run)) })) = (&chosen, &job) {
        return Ok(vec![Target { is_own_run: *is_own_run, ..Target::new(permit.clone(), selector.clone()) }]);
    }
    let permit = named.or(job.map(|job| job.permit));
    if let (Some(permit), Some(selector)) = (&permit, &chosen) {
        return Ok(vec![Target::new(permit.clone(), selector.clone())]);
    }
    let local = checkout.as_ref().map_err(Error::flatten)?.as_ref().ok_or_else(|| {
        Error::usage("not in a git repository").hint("give a URL, or --repo with --run, --pr, --branch or --commit")
    })?;
    let is_current_branch = chosen.is_none();
    let selector = match (chosen, local.branch()?) {
        (Some(selector), _) => selector,
        (None, Some(branch)) => Selector::Branch(branch),
        (None, None) => Selector::Commit(local.head().context("the repository has no commit")?),
    };
    let targets = match permit {
        Some(permit) => vec![Target::new(permit, selector)],
        None => from_remotes(selector, policy, local)?,
    };
    Ok(targets.into_iter().map(|target| Target { is_current_branch, ..target }).collect())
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

/// In a fork's clone, pull requests and their runs belong to the remote called `upstream`.
fn from_remotes(selector: Selector, policy: &Policy, local: &Checkout) -> Result<Vec<Target>> {
    let branch = if let Selector::Branch(branch) = &selector { Some(branch.as_str()) } else { None };
    let remotes = local.remotes(branch);
    let Some((_, own)) = remotes.first() else {
        bail!(Error::usage("the repository has no remote on a CI host").hint("name one with --repo OWNER/NAME"));
    };
    let permitted = |(name, remote): &(String, Remote)| Some((name == "upstream", policy.permit_ci(remote).ok()?));
    let mut permits: Vec<_> = remotes.iter().filter_map(permitted).collect();
    let upstream = permits.iter().skip(1).find(|(is_upstream, _)| *is_upstream).map(|(_, permit)| permit.clone());
    let first = if permits.is_empty() { policy.permit_ci(own)? } else { permits.swap_remove(0).1 };
    let upstream = upstream.or_else(|| (!own.path.ends_with(first.path())).then(|| first.clone()));
    let there = match branch {
        Some(branch) => {
            let owner = own.path.split('/').next().unwrap_or_default().to_owned();
            Selector::ForkBranch { owner, branch: branch.to_owned() }
        }
        None => selector.clone(),
    };
    Ok(upstream
        .map(|upstream| Target::new(upstream, there))
        .into_iter()
        .chain([Target::new(first, selector)])
        .collect())
}

/// What a CI system tells the jobs that it runs.
struct CiJob {
    permit: CiRepository,
    /// The run in question, and whether we are part of it.
    run: Option<(Selector, bool)>,
}

impl CiJob {
    fn detect(policy: &Policy, wanted: bool) -> Result<Option<Self>> {
        let variable = |name: &str| std::env::var(name).ok().filter(|value| wanted && !value.is_empty());
        let own = |name| Some((Selector::Run { id: variable(name)?.parse().ok()?, attempt: None }, true));
        if let Some(path) = variable("GITHUB_REPOSITORY") {
            let is_observer = variable("GITHUB_EVENT_NAME").is_none_or(|event| event == "workflow_run");
            let observed = variable("GITHUB_EVENT_PATH").filter(|_| is_observer).map(|path| observed_run(&path));
            let run = observed.transpose()?.flatten().map(|run| (run, false)).or_else(|| own("GITHUB_RUN_ID"));
            return Ok(Some(Self { permit: policy.permit_ci_path(Some(Service::GitHub), &path)?, run }));
        }
        let Some(path) = variable("CI_PROJECT_PATH").or_else(|| variable("CI_PROJECT_ID")) else { return Ok(None) };
        Ok(Some(Self { permit: policy.permit_ci_path(Some(Service::GitLab), &path)?, run: own("CI_PIPELINE_ID") }))
    }
}

/// The run that a `workflow_run` event is about. `GITHUB_RUN_ID` is then only the observer's.
fn observed_run(path: &str) -> Result<Option<Selector>> {
    const MAX_EVENT: u64 = 32 << 20;
    let text = files::read_text(Path::new(path), MAX_EVENT)?.context("GITHUB_EVENT_PATH names no file")?;
    let event: serde_json::Value = serde_json::from_str(&text).context("GITHUB_EVENT_PATH is not JSON")?;
    let run = &event["workflow_run"];
    let attempt = run["run_attempt"].as_u64().and_then(|attempt| attempt.try_into().ok());
    Ok(run["id"].as_u64().map(|id| Selector::Run { id, attempt }))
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
