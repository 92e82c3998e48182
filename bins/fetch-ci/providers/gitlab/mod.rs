//! GitLab CI, on gitlab.com and self-managed.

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

use super::{Branch, Gaps, MAX_SOURCE_BYTES, Provider, download_log, has_earlier_green, optional};
use crate::http::{Client, encode, read_up_to};
use crate::model::{
    Annotation, Check, Comparison, Job, Kind, PullRequest, ReportedTest, Run, Selector, State, Subject, Trigger,
    is_commit_id,
};

/// The most pipelines that one subject has, counting those downstream.
const MAX_PIPELINES: usize = 20;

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
        let list = |name| optional(self.list(&run.repository, &format!("/pipelines/{}/{name}?per_page=100", run.id)));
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

    fn latest(&self, rest: &str) -> Result<Option<wire::Pipeline>> {
        Ok(self.get::<Vec<wire::Pipeline>>(rest)?.into_iter().max_by_key(|pipeline| pipeline.id))
    }

    fn of_merge_request(&self, request: &wire::MergeRequest) -> Result<Subject> {
        let subject = match self.latest(&format!("/merge_requests/{}/pipelines", request.iid))? {
            Some(pipeline) => self.of_pipeline(pipeline, Some(request.to_model()))?,
            None => Subject { commit: request.sha.clone().unwrap_or_default(), ..Subject::default() },
        };
        Ok(Subject { branch: request.source_branch.clone(), pull_request: Some(request.to_model()), ..subject })
    }

    fn open_merge_request(&self, branch: &str, from_fork: bool) -> Result<Option<Subject>> {
        let mine = if from_fork { "&scope=created_by_me" } else { "" };
        let path = format!("/merge_requests?state=opened&source_branch={}{mine}", encode(branch));
        let requests: Vec<wire::MergeRequest> = optional(self.get(&path))?.unwrap_or_default();
        let request = requests.iter().find(|request| {
            let is_fork = request.source_project_id != request.target_project_id;
            request.source_branch.as_deref() == Some(branch) && is_fork == from_fork
        });
        request.map(|request| self.of_merge_request(request)).transpose()
    }

    fn of_id(&self, id: u64) -> Result<Subject> {
        self.of_pipeline(self.get(&format!("/pipelines/{id}"))?, None)
    }

    fn of_pipeline(&self, pipeline: wire::Pipeline, known: Option<PullRequest>) -> Result<Subject> {
        let number = pipeline.merge_request().filter(|_| known.is_none());
        let request: Option<wire::MergeRequest> = number.and_then(|n| self.get(&format!("/merge_requests/{n}")).ok());
        let mut runs = vec![self.permitted_run(pipeline)?];
        if runs[0].state == State::Failed && runs[0].problem.is_none() {
            // A list leaves out `yaml_errors`.
            let whole = self.client.json(&self.path(&runs[0].repository, &format!("/pipelines/{}", runs[0].id)));
            runs[0] = optional(whole)?.map_or_else(|| Ok(runs[0].clone()), |whole| self.permitted_run(whole))?;
        }
        self.add_downstream(&mut runs)?;
        Ok(Subject {
            commit: runs[0].commit.clone(),
            branch: request.as_ref().map_or(&runs[0].branch, |request| &request.source_branch).clone(),
            pull_request: known.or(request.as_ref().map(wire::MergeRequest::to_model)),
            runs,
        })
    }

    /// A trigger job without a `strategy` passes whatever becomes of its pipeline, so every one
    /// that has not passed is followed.
    fn add_downstream(&self, runs: &mut Vec<Run>) -> Result<()> {
        self.followed.borrow_mut().clear();
        let mut next = 0;
        while let Some(parent) = runs.get(next).cloned() {
            for trigger in self.triggers(&parent)?.into_iter().filter(|trigger| !trigger.allow_failure) {
                let child = trigger.downstream_pipeline.filter(|child| child.status != "success");
                let child =
                    child.and_then(|child| self.permitted_run(child).ok()).filter(|_| runs.len() < MAX_PIPELINES);
                if let Some(child) = child.filter(|child| runs.iter().all(|run| run.id != child.id)) {
                    self.followed.borrow_mut().insert(trigger.id);
                    runs.push(Run { name: trigger.name, parent: Some(parent.id), file: None, ..child });
                }
            }
            next += 1;
        }
        Ok(())
    }
}

impl Provider for GitLab<'_> {
    fn client(&self) -> &Client {
        &self.client
    }

    fn find(&self, selector: &Selector) -> Result<Option<Subject>> {
        let latest = |filter: String| {
            let pipeline = self.latest(&format!("/pipelines?{filter}&order_by=id&sort=desc"))?;
            pipeline.map(|pipeline| self.of_pipeline(pipeline, None)).transpose()
        };
        match selector {
            Selector::Run { id, .. } => self.of_id(*id).map(Some),
            Selector::Job(id) => {
                let job: wire::Job = self.get(&format!("/jobs/{id}"))?;
                self.of_id(job.pipeline.context("the job names no pipeline")?.id).map(Some)
            }
            Selector::PullRequest(number) => {
                self.of_merge_request(&self.get(&format!("/merge_requests/{number}"))?).map(Some)
            }
            Selector::ForkBranch { branch, .. } => self.open_merge_request(branch, true),
            Selector::Branch(branch) => match self.open_merge_request(branch, false)? {
                Some(subject) => Ok(Some(subject)),
                None => latest(format!("ref={}", encode(branch))),
            },
            Selector::Commit(revision) if revision.len() >= 40 && is_commit_id(revision) => {
                latest(format!("sha={revision}"))
            }
            Selector::Commit(revision) => {
                let commit: wire::Commit = self.get(&format!("/repository/commits/{}", encode(revision)))?;
                latest(format!("sha={}", encode(&commit.id)))
            }
        }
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
                let reason =
                    format!("its pipeline was not read: it is outside `orgs`, or past the first {MAX_PIPELINES}");
                job.cause = Some((Kind::OutsideCheck, reason));
            }
            jobs.push(job);
        }
        Ok(jobs)
    }

    fn outside_checks(&self, subject: &Subject, gaps: &mut Gaps) -> Vec<Check> {
        // They are part of the pipeline, so only a failed one can hide any.
        let Some(run) = subject.runs.first().filter(|run| run.state == State::Failed) else { return Vec::new() };
        if self.jobs(run).is_ok_and(|jobs| jobs.iter().any(|job| job.state == State::Failed && !job.allowed_to_fail)) {
            return Vec::new();
        }
        let path = format!("/repository/commits/{}/statuses?pipeline_id={}&per_page=100", encode(&run.commit), run.id);
        let statuses = gaps.attempt("outside checks", self.list(&run.repository, &path)).unwrap_or_default();
        let outside = statuses.into_iter().filter(|status| status.target_url.is_some() && !status.allow_failure);
        outside.map(wire::Job::into_check).collect()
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
