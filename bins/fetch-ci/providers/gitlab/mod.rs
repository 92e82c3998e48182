//! GitLab CI, on gitlab.com and self-managed.

mod find;
mod wire;

use std::cell::RefCell;
use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::io::Read;

use anyhow::{Context, Result};
use curbs::hosting::Token;
use curbs::policy::Policy;
use curbs::policy::ci::CiRepository;
use serde::de::DeserializeOwned;

use super::{Branch, Gaps, MAX_SOURCE_BYTES, Provider, absent_as_none, download_log, has_earlier_green, unread};
use crate::http::{Client, encode, read_up_to};
use crate::model::{Annotation, Comparison, Job, Kind, ReportedTest, Run, Selector, State, Subject, Trigger};
use crate::verdict;

pub struct GitLab<'a> {
    client: Client,
    policy: &'a Policy,
    permit: CiRepository,
    /// The downstream pipelines that the subject includes, by their trigger jobs.
    followed: RefCell<HashSet<u64>>,
    /// The ids of other projects, by their paths.
    ids: RefCell<HashMap<String, u64>>,
}

impl<'a> GitLab<'a> {
    pub fn new(policy: &'a Policy, permit: &CiRepository, token: Option<Token>) -> Result<Self> {
        let client = Client::new(permit, token, &[])?;
        Ok(Self { client, policy, permit: permit.clone(), followed: RefCell::default(), ids: RefCell::default() })
    }

    fn path(&self, project: &str, rest: &str) -> String {
        let id = self.ids.borrow().get(project).map_or_else(|| encode(project), u64::to_string);
        format!("/projects/{id}{rest}")
    }

    fn get<T: DeserializeOwned>(&self, rest: &str) -> Result<T> {
        self.client.json(&self.path(self.permit.path(), rest))
    }

    fn list(&self, project: &str, rest: &str) -> Result<Vec<wire::Job>> {
        self.client.list(&self.path(project, rest), |page| page)
    }

    /// The latest of each trigger job. Newer releases call the list `trigger_jobs`.
    fn triggers(&self, run: &Run) -> Result<Vec<wire::Job>> {
        let list =
            |name| absent_as_none(self.list(&run.repository, &format!("/pipelines/{}/{name}?per_page=100", run.id)));
        let mut triggers = match list("bridges")? {
            Some(triggers) => triggers,
            None => list("trigger_jobs")?.unwrap_or_default(),
        };
        triggers.sort_by_key(|trigger| Reverse(trigger.id));
        let mut names = HashSet::new();
        triggers.retain(|trigger| names.insert(trigger.name.clone()));
        Ok(triggers)
    }

    /// A pipeline may be another project's (a fork's, or downstream), which `orgs` must allow too.
    fn permitted_run(&self, pipeline: wire::Pipeline) -> Result<Run> {
        let permit = self.policy.permit_ci_beside(&self.permit, pipeline.project().unwrap_or(self.permit.path()))?;
        if let Some(id) = pipeline.project_id.filter(|_| permit.path() != self.permit.path()) {
            self.ids.borrow_mut().insert(permit.path().to_owned(), id);
        }
        Ok(pipeline.into_model(permit.path()))
    }
}

impl Provider for GitLab<'_> {
    fn client(&self) -> &Client {
        &self.client
    }

    fn find(&self, selector: &Selector) -> Result<Option<Subject>> {
        self.subject(selector)
    }

    fn add_downstream(&self, subject: &mut Subject) {
        self.follow_triggers(subject);
    }

    fn jobs(&self, run: &Run) -> Result<Vec<Job>> {
        let path = format!("/pipelines/{}/jobs?include_retried=true&per_page=100", run.id);
        let mut jobs: Vec<_> = self.list(&run.repository, &path)?.into_iter().map(wire::Job::into_model).collect();
        // Nothing marks a retried job: the highest id of each name is the current one.
        jobs.sort_by_key(|job| job.id);
        let mut attempts = HashMap::new();
        for job in &mut jobs {
            job.attempt = *attempts.entry(job.name.clone()).and_modify(|attempt| *attempt += 1).or_insert(1);
        }
        jobs.iter_mut().for_each(|job| job.replaced = job.attempt < attempts[&job.name]);
        for trigger in self.triggers(run)? {
            let followed = self.followed.borrow().contains(&trigger.id);
            let has_pipeline = trigger.downstream_pipeline.is_some();
            let mut job = trigger.into_model();
            job.trigger = Some(if followed { Trigger::Followed } else { Trigger::Unfollowed });
            if has_pipeline {
                job.cause = Some((Kind::OutsideCheck, wire::unfollowed_reason()));
            }
            jobs.push(job);
        }
        Ok(jobs)
    }

    /// They are part of a pipeline and of its state, so they are read only to explain one in which no job failed.
    fn add_outside_checks(&self, subject: &mut Subject) {
        let has_failed_job = |run: &Run| {
            self.jobs(run).is_ok_and(|jobs| jobs.iter().any(|job| job.state == State::Failed && !job.allowed_to_fail))
        };
        let is_unexplained = |run: &&Run| run.state == State::Failed && run.parent.is_none() && !has_failed_job(run);
        for run in verdict::standing(&subject.runs).iter().filter(is_unexplained) {
            let path =
                format!("/repository/commits/{}/statuses?pipeline_id={}&per_page=100", encode(&run.commit), run.id);
            match self.list(&run.repository, &path) {
                Ok(statuses) => {
                    let outside =
                        statuses.into_iter().filter(|status| status.target_url.is_some() && !status.allow_failure);
                    subject.checks.extend(outside.map(wire::Job::into_check));
                }
                Err(error) => subject.obstacles.push(unread("commit statuses", "read_api", &error)),
            }
        }
    }

    fn annotations(&self, _: u64) -> Result<Vec<Annotation>> {
        Ok(Vec::new())
    }

    fn log(&self, run: &Run, job: &Job) -> Result<Box<dyn Read>> {
        download_log(&self.client, &self.permit, &self.path(&run.repository, &format!("/jobs/{}/trace", job.id)))
    }

    fn failed_tests(&self, run: &Run, _: &[&Job], gaps: &mut Gaps) -> Result<Vec<ReportedTest>> {
        let path = self.path(&run.repository, &format!("/pipelines/{}/test_report", run.id));
        let mut tests = Vec::new();
        for suite in self.client.json::<wire::TestReport>(&path)?.test_suites {
            if let Some(error) = suite.suite_error {
                gaps.note(format!("test report of {}: {error}", suite.name));
            }
            let failures = suite.test_cases.into_iter().filter_map(wire::Case::into_failure);
            tests.extend(failures.map(|failure| ReportedTest { source: suite.name.clone(), failure }));
        }
        Ok(tests)
    }

    fn runs_on(&self, run: &Run, branch: Branch<'_>) -> Result<Vec<Run>> {
        let (project, name) = match branch {
            Branch::Own(name) => (run.repository.as_str(), name),
            Branch::Base(name) => (self.permit.path(), name),
        };
        let search = |filter: &str| -> Result<Vec<Run>> {
            let path = format!("/pipelines?ref={}{filter}&order_by=id&sort=desc&per_page=50", encode(name));
            let found: Vec<wire::Pipeline> = self.client.json(&self.path(project, &path))?;
            Ok(found.into_iter().map(|pipeline| pipeline.into_model(project)).collect())
        };
        let mut runs = search("")?;
        if runs.len() >= 50 && !has_earlier_green(&runs, run) {
            runs.extend(search("&status=success")?);
        }
        runs.retain(|other| other.branch.as_deref() == Some(name));
        runs.sort_by_key(|other| Reverse(other.id));
        runs.dedup_by_key(|other| other.id);
        Ok(runs)
    }

    fn default_branch(&self) -> Result<String> {
        self.get::<wire::Project>("")?.default_branch.context("the project names no default branch")
    }

    fn compare(&self, run: &Run, base: &str) -> Result<Comparison> {
        let path = format!("/repository/compare?from={}&to={}", encode(base), encode(&run.commit));
        Ok(self.client.json::<wire::Comparison>(&self.path(&run.repository, &path))?.into_model())
    }

    fn tree(&self, _: &Run, _: &str) -> Option<Vec<String>> {
        None
    }

    fn file(&self, run: &Run, commit: &str, path: &str) -> Result<Vec<u8>> {
        let path = format!("/repository/files/{}/raw?ref={}", encode(path), encode(commit));
        read_up_to(self.client.download(&self.path(&run.repository, &path), None)?, MAX_SOURCE_BYTES)
    }
}
