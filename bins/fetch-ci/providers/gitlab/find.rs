//! From a selector to a commit, and then to all of that commit's pipelines.

use std::cmp::Reverse;

use anyhow::{Context, Result};

use super::{GitLab, wire};
use crate::http::encode;
use crate::model::{Obstacle, Role, Run, Selector, State, Subject, is_commit_id};
use crate::providers::{absent_as_none, optional, unread};
use crate::verdict;

const SCOPE: &str = "read_api";
/// The most pipelines downstream of one subject that are followed.
pub const MAX_DOWNSTREAM: usize = 20;
/// The most temporary merges that are asked which commit they were made from.
const MAX_MERGES: usize = 8;

impl GitLab<'_> {
    pub(super) fn subject(&self, selector: &Selector) -> Result<Option<Subject>> {
        match selector {
            Selector::Run { id, .. } => self.of_pipeline(*id).map(Some),
            Selector::Job(id) => {
                let job: wire::Job = self.get(&format!("/jobs/{id}"))?;
                self.of_pipeline(job.pipeline.context("the job names no pipeline")?.id).map(Some)
            }
            Selector::PullRequest(number) => self.of_merge_request(*number).map(Some),
            Selector::ForkBranch { branch, .. } => {
                self.open_merge_request(branch, true)?.map(|number| self.of_merge_request(number)).transpose()
            }
            Selector::Branch(branch) => {
                self.of_request_or(self.open_merge_request(branch, false), || self.of_branch(branch))
            }
            Selector::Commit(revision) => {
                let commit = match revision.len() >= 40 && is_commit_id(revision) {
                    true => revision.to_ascii_lowercase(),
                    false => self.get::<wire::Commit>(&format!("/repository/commits/{}", encode(revision)))?.id,
                };
                // A pipeline of merged results is filed under another commit, and only its merge request leads to it.
                self.of_request_or(self.merge_request_at(&commit), || self.of_commit(&commit, None).map(Some))
            }
        }
    }

    fn of_request_or(
        &self,
        number: Result<Option<u64>>,
        otherwise: impl FnOnce() -> Result<Option<Subject>>,
    ) -> Result<Option<Subject>> {
        let gap = match absent_as_none(number).map(Option::flatten) {
            Ok(Some(number)) => return self.of_merge_request(number).map(Some),
            Ok(None) => None,
            Err(error) => Some(unread("merge requests", SCOPE, &error)),
        };
        let mut subject = otherwise()?;
        subject.iter_mut().for_each(|subject| subject.obstacles.extend(gap.clone()));
        Ok(subject)
    }

    fn open_merge_request(&self, branch: &str, from_fork: bool) -> Result<Option<u64>> {
        let mine = if from_fork { "&scope=created_by_me" } else { "" };
        let requests: Vec<wire::MergeRequest> =
            self.get(&format!("/merge_requests?state=opened&source_branch={}{mine}", encode(branch)))?;
        let request = requests.iter().find(|request| {
            let is_fork = request.source_project_id != request.target_project_id;
            request.source_branch.as_deref() == Some(branch) && is_fork == from_fork
        });
        Ok(request.map(|request| request.iid))
    }

    fn merge_request_at(&self, commit: &str) -> Result<Option<u64>> {
        let requests: Vec<wire::MergeRequest> =
            self.get(&format!("/repository/commits/{}/merge_requests", encode(commit)))?;
        let request = requests.iter().find(|request| request.is_open() && request.sha.as_deref() == Some(commit));
        Ok(request.map(|request| request.iid))
    }

    fn of_pipeline(&self, id: u64) -> Result<Subject> {
        let pipeline: wire::Pipeline = self.get(&format!("/pipelines/{id}"))?;
        let request: Option<wire::MergeRequest> =
            pipeline.merge_request().and_then(|number| self.get(&format!("/merge_requests/{number}")).ok());
        let run = self.permitted_run(pipeline)?;
        Ok(Subject {
            commit: run.commit.clone(),
            branch: request.as_ref().map_or(&run.branch, |request| &request.source_branch).clone(),
            pull_request: request.as_ref().map(wire::MergeRequest::to_model),
            runs: vec![run],
            ..Subject::default()
        })
    }

    fn of_merge_request(&self, number: u64) -> Result<Subject> {
        let request: wire::MergeRequest = self.get(&format!("/merge_requests/{number}"))?;
        let mut listed = self.pipelines(&format!("/merge_requests/{number}/pipelines?per_page=100"))?;
        listed.sort_by_key(|pipeline| Reverse(pipeline.id));
        listed.splice(..0, request.head_pipeline.clone());
        let commit = request.sha.clone().or_else(|| Some(listed.first()?.sha.clone())).unwrap_or_default();
        let mut subject = self.of_commit(&commit, request.source_branch.as_deref())?;
        for run in &mut subject.runs {
            let is_ours =
                run.branch.as_ref().is_some_and(|name| name.starts_with(&format!("refs/merge-requests/{number}/")));
            run.is_of_other_branch &= !is_ours;
        }
        let mut merges_asked = 0;
        for pipeline in listed {
            if subject.runs.iter().any(|run| run.id == pipeline.id) {
                continue;
            }
            let is_of_commit = if pipeline.sha == commit {
                true
            } else if pipeline.is_of_temporary_merge() && merges_asked < MAX_MERGES {
                merges_asked += 1;
                self.is_merge_of(&pipeline, &mut subject, merges_asked == 1)
            } else {
                false
            };
            if is_of_commit {
                subject.runs.push(self.permitted_run(pipeline)?);
            }
        }
        subject.pull_request = Some(request.to_model());
        if request.is_open() && request.has_conflicts == Some(true) {
            subject.set_conflicts("merge_request_event");
        }
        Ok(subject)
    }

    /// Just after a push, the head pipeline is still that of the commit before, and only its
    /// parents tell. If they cannot be had, the newest is shown but is no pass.
    fn is_merge_of(&self, pipeline: &wire::Pipeline, subject: &mut Subject, is_newest: bool) -> bool {
        match self.get::<wire::Commit>(&format!("/repository/commits/{}", encode(&pipeline.sha))) {
            Ok(merge) => merge.parent_ids.contains(&subject.commit),
            Err(_) if is_newest => {
                subject.obstacles.push(Obstacle::UnknownMerge(pipeline.id));
                true
            }
            // GitLab deletes old merges in time.
            Err(_) => false,
        }
    }

    /// The branch's head or, if that has no pipeline, the last commit that has.
    fn of_branch(&self, branch: &str) -> Result<Option<Subject>> {
        let head = absent_as_none(self.get::<wire::Branch>(&format!("/repository/branches/{}", encode(branch))));
        let head_commit = head.as_ref().ok().and_then(|head| Some(head.as_ref()?.commit.id.clone()));
        let has_own =
            |subject: &Subject| subject.runs.iter().any(|run| !run.is_of_other_branch && run.role != Role::Unrelated);
        let of_head = head_commit.as_ref().map(|commit| self.of_commit(commit, Some(branch))).transpose()?;
        let mut subject = match of_head.filter(has_own) {
            Some(subject) => subject,
            None => {
                let listed: Vec<wire::Pipeline> =
                    self.get(&format!("/pipelines?ref={}&order_by=id&sort=desc&per_page=100", encode(branch)))?;
                let counted = listed.iter().filter(|pipeline| {
                    pipeline.role() != Role::Unrelated && pipeline.branch.as_deref() == Some(branch)
                });
                let Some(latest) = counted.max_by_key(|pipeline| (pipeline.role() == Role::Tests, pipeline.id)) else {
                    return Ok(None);
                };
                self.of_commit(&latest.sha, Some(branch))?
            }
        };
        subject.obstacles.extend(head_commit.filter(|head| *head != subject.commit).map(Obstacle::NewerCommit));
        subject.obstacles.extend(head.err().map(|error| unread("the branch's head", SCOPE, &error)));
        Ok(Some(subject))
    }

    fn of_commit(&self, commit: &str, branch: Option<&str>) -> Result<Subject> {
        let mut runs = Vec::new();
        for pipeline in self.pipelines(&format!("/pipelines?sha={}&per_page=100", encode(commit)))? {
            if pipeline.sha == commit {
                let is_of_other_branch = branch.is_some() && pipeline.branch.as_deref() != branch;
                runs.push(Run { is_of_other_branch, ..self.permitted_run(pipeline)? });
            }
        }
        let of_runs = || runs.iter().filter_map(|run| run.branch.clone()).find(|name| !name.starts_with("refs/"));
        Ok(Subject {
            commit: commit.to_owned(),
            branch: branch.map(str::to_owned).or_else(of_runs),
            runs,
            ..Subject::default()
        })
    }

    fn pipelines(&self, rest: &str) -> Result<Vec<wire::Pipeline>> {
        self.client.list(&self.path(self.permit.path(), rest), |page| page)
    }

    /// A trigger job without a `strategy` passes whatever becomes of its pipeline, so each is followed.
    pub(super) fn follow_triggers(&self, subject: &mut Subject) {
        self.followed.borrow_mut().clear();
        let mut parents = verdict::standing(&subject.runs);
        let (mut next, limit) = (0, parents.len() + MAX_DOWNSTREAM);
        while let Some(parent) = parents.get(next).cloned() {
            next += 1;
            self.add_yaml_errors(&parent, subject);
            let triggers = self.triggers(&parent).unwrap_or_else(|error| {
                subject.obstacles.push(unread(&format!("the trigger jobs of pipeline {}", parent.id), SCOPE, &error));
                Vec::new()
            });
            for trigger in triggers.into_iter().filter(|trigger| !trigger.allow_failure) {
                let Some(child) = trigger.downstream_pipeline.clone() else { continue };
                let state = wire::state(&child.status);
                let has_room = parents.len() < limit && parents.iter().all(|run| run.id != child.id);
                match self.permitted_run(child).ok().filter(|_| has_room) {
                    Some(child) => {
                        self.followed.borrow_mut().insert(trigger.id);
                        let (role, is_of_other_branch) = (parent.role, parent.is_of_other_branch);
                        let parent = Some(parent.id);
                        let child = Run { name: trigger.name, parent, file: None, role, is_of_other_branch, ..child };
                        subject.runs.push(child.clone());
                        parents.push(child);
                    }
                    // A trigger job that mirrors its pipeline speaks for it.
                    None if state == State::Passed || state == wire::state(&trigger.status) => {}
                    None => subject.checks.push(trigger.into_unfollowed(state)),
                }
            }
        }
    }

    /// Lists of pipelines leave them out.
    fn add_yaml_errors(&self, run: &Run, subject: &mut Subject) {
        if run.state == State::Failed && run.problem.is_none() && run.parent.is_none() {
            let whole = optional(self.client.json(&self.path(&run.repository, &format!("/pipelines/{}", run.id))));
            let problem = whole.ok().flatten().and_then(|whole: wire::Pipeline| whole.yaml_errors);
            subject
                .runs
                .iter_mut()
                .filter(|known| known.id == run.id)
                .for_each(|known| known.problem = problem.clone());
        }
    }
}
