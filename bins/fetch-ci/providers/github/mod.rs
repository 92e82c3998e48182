//! GitHub Actions, on github.com, ghe.com and Enterprise Server.

mod checks;
mod find;
mod wire;

use std::cmp::Reverse;
use std::collections::HashMap;
use std::io::Read;

use anyhow::{Context, Result, anyhow, ensure};
use curbs::hosting::Token;
use curbs::policy::Policy;
use curbs::policy::ci::CiRepository;
use serde::de::DeserializeOwned;

use super::archive::{self, MAX_ARCHIVE_BYTES};
use super::{Branch, Gaps, MAX_SOURCE_BYTES, Provider, download_log, has_earlier_green};
use crate::http::{self, Client, encode, read_up_to};
use crate::model::{Annotation, Comparison, Job, ReportedTest, Run, Selector, Subject};

const HEADERS: &[(&str, &str)] = &[("accept", "application/vnd.github+json"), ("x-github-api-version", "2022-11-28")];
const MAX_ARTIFACTS: usize = 6;

pub struct GitHub<'a> {
    client: Client,
    policy: &'a Policy,
    permit: CiRepository,
    /// `/repos/acme/shop`
    base: String,
}

impl<'a> GitHub<'a> {
    pub fn new(policy: &'a Policy, permit: &CiRepository, token: Option<Token>) -> Result<Self> {
        let client = Client::new(permit, token, HEADERS)?;
        Ok(Self { client, policy, permit: permit.clone(), base: format!("/repos/{}", permit.path()) })
    }

    fn get<T: DeserializeOwned>(&self, path: &str) -> Result<T> {
        self.client.json(&format!("{}{path}", self.base))
    }

    fn list<Page: DeserializeOwned, T>(&self, path: &str, items: impl Fn(Page) -> Vec<T>) -> Result<Vec<T>> {
        self.client.list(&format!("{}{path}", self.base), items)
    }

    fn read_artifact(&self, artifact: &wire::Artifact, failures: &mut Vec<curbs::failures::Failure>) -> Result<()> {
        ensure!(!artifact.expired, "it has expired");
        ensure!(artifact.size_in_bytes <= MAX_ARCHIVE_BYTES, "it is over the limit of {} MB", MAX_ARCHIVE_BYTES >> 20);
        let body = self.client.download(&format!("{}/actions/artifacts/{}/zip", self.base, artifact.id), None)?;
        archive::failed_tests(&read_up_to(body, MAX_ARCHIVE_BYTES)?, failures)
    }
}

impl Provider for GitHub<'_> {
    fn client(&self) -> &Client {
        &self.client
    }

    fn find(&self, selector: &Selector) -> Result<Option<Subject>> {
        self.subject(selector)
    }

    fn jobs(&self, run: &Run) -> Result<Vec<Job>> {
        // After a partial re-run, the latest attempt may list only the jobs that ran again.
        let path = format!("/actions/runs/{}/jobs?filter=all&per_page=100", run.id);
        let mut jobs =
            self.list(&path, |page: wire::Jobs| page.jobs.into_iter().map(wire::Job::into_model).collect())?;
        let mut current = HashMap::new();
        for job in jobs.iter().filter(|job| job.attempt <= run.attempt) {
            let attempt = current.entry(job.name.clone()).or_insert(job.attempt);
            *attempt = job.attempt.max(*attempt);
        }
        jobs.iter_mut().for_each(|job| job.replaced = current.get(&job.name) != Some(&job.attempt));
        Ok(jobs)
    }

    fn add_outside_checks(&self, subject: &mut Subject) {
        self.add_checks(subject);
    }

    fn add_merge_conditions(&self, subject: &mut Subject) {
        self.add_conditions(subject);
    }

    fn annotations(&self, check: u64) -> Result<Vec<Annotation>> {
        let mut all: Vec<wire::Annotation> = self.get(&format!("/check-runs/{check}/annotations?per_page=100"))?;
        all.retain(|annotation| !matches!(annotation.annotation_level.as_deref(), Some("notice" | "warning")));
        Ok(all.into_iter().map(wire::Annotation::into_model).collect())
    }

    fn log(&self, _: &Run, job: &Job) -> Result<Box<dyn Read>> {
        ensure!(!job.is_failing, "GitHub serves it only once the job has ended");
        let log = download_log(&self.client, &self.permit, &format!("{}/actions/jobs/{}/logs", self.base, job.id));
        log.map_err(|error| match http::status(&error) {
            // The message that comes with it is "Server Error".
            Some(410) => anyhow!("it has expired (410)"),
            Some(404) => anyhow!("there is none (404): it was deleted, never written, or is not ready yet"),
            _ => error,
        })
    }

    fn failed_tests(&self, run: &Run, failed: &[&Job], gaps: &mut Gaps) -> Result<Vec<ReportedTest>> {
        let mut artifacts = self
            .list(&format!("/actions/runs/{}/artifacts?per_page=100", run.id), |page: wire::Artifacts| {
                page.artifacts
            })?;
        // An artifact names no attempt, but one made before the failed jobs began is not theirs.
        let began = failed.iter().filter_map(|job| job.started).min().filter(|_| run.attempt > 1);
        artifacts.retain(|artifact| may_hold_tests(artifact) && artifact.created_at.is_none_or(|at| Some(at) >= began));
        artifacts.sort_by_cached_key(|artifact| (Reverse(likeness(artifact, failed)), artifact.size_in_bytes));
        let limit = MAX_ARTIFACTS.min(failed.len() + 1);
        let mut tests = Vec::new();
        for artifact in artifacts.iter().take(limit) {
            let mut failures = Vec::new();
            gaps.attempt(&format!("artifact {}", artifact.name), self.read_artifact(artifact, &mut failures));
            tests.extend(failures.into_iter().map(|failure| ReportedTest { source: artifact.name.clone(), failure }));
        }
        if artifacts.len() > limit {
            gaps.note(format!("test reports: only the likeliest {limit} of {} artifacts were read", artifacts.len()));
        }
        Ok(tests)
    }

    fn runs_on(&self, run: &Run, branch: Branch<'_>) -> Result<Vec<Run>> {
        let (Branch::Own(name) | Branch::Base(name)) = branch;
        let search = |filter: &str| -> Result<Vec<Run>> {
            let query = format!("branch={}{filter}&per_page=50", encode(name));
            let found: wire::Runs = self.get(&format!("/actions/workflows/{}/runs?{query}", run.workflow))?;
            let ours =
                found.workflow_runs.iter().filter(|other| matches!(branch, Branch::Own(_)) || !other.is_from_fork());
            Ok(ours.map(|other| other.to_model(&run.repository)).collect())
        };
        let mut runs = search("")?;
        let may_have_more = runs.len() >= 50;
        let same_line = |other: &Run| {
            other.workflow == run.workflow
                && other.branch.as_deref() == Some(name)
                && (matches!(branch, Branch::Base(_)) || other.source == run.source)
        };
        runs.retain(same_line);
        if may_have_more && !has_earlier_green(&runs, run) {
            runs.extend(search("&status=success")?.into_iter().filter(same_line));
        }
        runs.sort_by_key(|other| Reverse((other.created, other.id)));
        runs.dedup_by_key(|other| other.id);
        Ok(runs)
    }

    fn default_branch(&self) -> Result<String> {
        self.get::<wire::Repository>("")?.default_branch.context("the repository names no default branch")
    }

    fn compare(&self, run: &Run, base: &str) -> Result<Comparison> {
        Ok(self.get::<wire::Comparison>(&format!("/compare/{}...{}", encode(base), encode(&run.commit)))?.into_model())
    }

    fn tree(&self, _: &Run, commit: &str) -> Option<Vec<String>> {
        let tree: wire::Tree = self.get(&format!("/git/trees/{}?recursive=1", encode(commit))).ok()?;
        // The contents API follows a symbolic link, which may lead to a secret.
        let files = tree.tree.into_iter().filter(|entry| entry.mode.starts_with("100"));
        (!tree.truncated).then(|| files.map(|entry| entry.path).collect())
    }

    fn file(&self, _: &Run, commit: &str, path: &str) -> Result<Vec<u8>> {
        let path: Vec<_> = path.split('/').map(encode).collect();
        let path = format!("{}/contents/{}?ref={}", self.base, path.join("/"), encode(commit));
        read_up_to(self.client.download(&path, Some("application/vnd.github.raw+json"))?, MAX_SOURCE_BYTES)
    }
}

fn may_hold_tests(artifact: &wire::Artifact) -> bool {
    let name = artifact.name.to_lowercase();
    let has = |words: &[&str]| words.iter().any(|word| name.contains(word));
    has(&["junit", "xunit", "surefire"])
        || (has(&["test", "report", "result", "xml", "spec"]) && !has(&["coverage", "screenshot", "video"]))
}

/// How much an artifact's name suggests that it holds the report of one of these jobs.
fn likeness(artifact: &wire::Artifact, jobs: &[&Job]) -> usize {
    let name = artifact.name.to_lowercase();
    let shared = |job: &&Job| job.words().filter(|word| name.contains(word)).count();
    2 * jobs.iter().map(shared).max().unwrap_or(0) + usize::from(name.contains("unit"))
}
