//! From a selector to a commit's workflow runs.

use std::cmp::Reverse;
use std::collections::HashSet;

use anyhow::Result;

use super::{GitHub, wire};
use crate::http::encode;
use crate::model::{Selector, Subject, is_commit_id};
use crate::providers::optional;

/// A filtered search ends at 1,000 runs.
const MAX_RUN_PAGES: usize = 10;

impl GitHub<'_> {
    pub(super) fn subject(&self, selector: &Selector) -> Result<Option<Subject>> {
        match selector {
            Selector::Run { id, attempt } => self.of_run(*id, *attempt).map(Some),
            Selector::Job(id) => {
                let job: wire::Job = self.get(&format!("/actions/jobs/{id}"))?;
                let latest = self.of_run(job.run_id, None)?;
                match job.run_attempt.filter(|&attempt| attempt != latest.runs[0].attempt) {
                    Some(attempt) => self.of_run(job.run_id, Some(attempt)).map(Some),
                    None => Ok(Some(latest)),
                }
            }
            Selector::PullRequest(number) => self.of_pull(&self.get(&format!("/pulls/{number}"))?).map(Some),
            Selector::ForkBranch { owner, branch } => {
                self.pulls(owner, branch, "open")?.first().map(|pull| self.of_pull(pull)).transpose()
            }
            Selector::Branch(branch) => match self.pulls(self.permit.path(), branch, "open")?.first() {
                Some(pull) => self.of_pull(pull).map(Some),
                None => self.of_branch(branch),
            },
            Selector::Commit(revision) => {
                let commit = match revision.len() >= 40 && is_commit_id(revision) {
                    true => revision.to_ascii_lowercase(),
                    false => self.get::<wire::Commit>(&format!("/commits/{}", encode(revision)))?.sha,
                };
                self.assemble(&commit, self.runs_of(&commit)?, None).map(Some)
            }
        }
    }

    fn of_run(&self, id: u64, attempt: Option<u32>) -> Result<Subject> {
        let attempt = attempt.map(|attempt| format!("/attempts/{attempt}")).unwrap_or_default();
        let run: wire::Run = self.get(&format!("/actions/runs/{id}{attempt}"))?;
        self.assemble(&run.head_sha.clone(), vec![run], None)
    }

    fn of_pull(&self, pull: &wire::Pull) -> Result<Subject> {
        let subject = self.assemble(&pull.head.sha, self.runs_of(&pull.head.sha)?, Some(pull))?;
        Ok(Subject { branch: Some(pull.head.branch.clone()), ..subject })
    }

    fn of_branch(&self, branch: &str) -> Result<Option<Subject>> {
        let mut runs = Vec::new();
        let path = format!("{}/actions/runs?branch={}&per_page=100", self.base, encode(branch));
        self.client.pages(&path, MAX_RUN_PAGES, |page: wire::Runs| {
            // The filter also matches the branches of forks.
            let ours = |run: &wire::Run| !run.is_from_fork() && run.head_branch.as_deref() == Some(branch);
            runs.extend(page.workflow_runs.into_iter().filter(ours));
            runs.is_empty()
        })?;
        let Some(latest) = runs.iter().max_by_key(|run| (run.created_at, run.id)) else { return Ok(None) };
        self.assemble(&latest.head_sha.clone(), runs, None).map(Some)
    }

    fn runs_of(&self, commit: &str) -> Result<Vec<wire::Run>> {
        let mut runs = Vec::new();
        let path = format!("{}/actions/runs?head_sha={}&per_page=100", self.base, encode(commit));
        self.client.pages(&path, MAX_RUN_PAGES, |page: wire::Runs| {
            runs.extend(page.workflow_runs);
            true
        })?;
        Ok(runs)
    }

    /// `repository` is the branch's, or just its owner. A token that may not list pull requests sees none.
    fn pulls(&self, repository: &str, branch: &str, state: &str) -> Result<Vec<wire::Pull>> {
        let owner = repository.split('/').next().unwrap_or_default();
        let path = format!("/pulls?head={}&state={state}", encode(&format!("{owner}:{branch}")));
        let mut pulls: Vec<wire::Pull> = optional(self.get(&path))?.unwrap_or_default();
        pulls.retain(|pull| pull.head.branch == branch);
        Ok(pulls)
    }

    /// A run names its pull request only if that is open and not a fork's.
    fn pull_of(&self, run: &wire::Run) -> Option<wire::Pull> {
        let named = || run.pull_requests.as_ref()?.first().cloned();
        let searched = || {
            let source = run.head_repository.as_ref()?.full_name.as_ref()?;
            let pulls = self.pulls(source, run.head_branch.as_ref()?, "all").ok()?;
            pulls.iter().find(|pull| pull.head.sha == run.head_sha).or(pulls.first()).cloned()
        };
        named().or_else(searched)
    }

    fn assemble(&self, commit: &str, mut runs: Vec<wire::Run>, pull: Option<&wire::Pull>) -> Result<Subject> {
        // A repository that has moved answers under its old name too.
        for name in runs.iter().filter_map(|run| run.repository.as_ref()?.full_name.as_ref()) {
            self.policy.permit_ci_beside(&self.permit, name)?;
        }
        runs.sort_by_key(|run| Reverse((run.created_at, run.id)));
        let mut seen = HashSet::new();
        runs.retain(|run| run.head_sha == commit && seen.insert((run.workflow_id, run.event.clone())));
        let for_pull = runs.iter().find(|run| run.event.starts_with("pull_request"));
        let pull = pull.cloned().or_else(|| self.pull_of(for_pull?));
        Ok(Subject {
            commit: commit.to_owned(),
            branch: runs.first().and_then(|run| run.head_branch.clone()),
            pull_request: pull.as_ref().map(wire::Pull::to_model),
            runs: runs.iter().map(|run| run.to_model(self.permit.path())).collect(),
        })
    }
}
