//! From a selector to a commit, and then to all of that commit's workflow runs.

use anyhow::Result;

use super::{GitHub, wire};
use crate::http::encode;
use crate::model::{Obstacle, Role, Selector, State, Subject, is_commit_id};
use crate::providers::{absent_as_none, optional, unread};

/// A filtered search ends here, with no sign that there is more.
const MAX_LISTED_RUNS: usize = 1000;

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
            Selector::PullRequest(number) => self.of_pull(self.get(&format!("/pulls/{number}"))?).map(Some),
            Selector::ForkBranch { owner, branch } => {
                self.pulls(owner, branch, "open")?.into_iter().next().map(|pull| self.of_pull(pull)).transpose()
            }
            Selector::Branch(branch) => match self.pulls(self.permit.path(), branch, "open") {
                Ok(mut pulls) if !pulls.is_empty() => self.of_pull(pulls.swap_remove(0)).map(Some),
                pulls => {
                    let gap = absent_as_none(pulls).err().map(|error| unread("pull requests", "pull-requests", &error));
                    let mut subject = self.of_branch(branch)?;
                    subject.iter_mut().for_each(|subject| subject.obstacles.extend(gap.clone()));
                    Ok(subject)
                }
            },
            Selector::Commit(revision) => self.of_revision(revision).map(Some),
        }
    }

    fn of_run(&self, id: u64, attempt: Option<u32>) -> Result<Subject> {
        let attempt = attempt.map(|attempt| format!("/attempts/{attempt}")).unwrap_or_default();
        let run: wire::Run = self.get(&format!("/actions/runs/{id}{attempt}"))?;
        self.check_names(std::slice::from_ref(&run))?;
        Ok(Subject {
            commit: run.head_sha.clone(),
            branch: run.head_branch.clone(),
            pull_request: self.pull_of(&run).as_ref().map(wire::Pull::to_model),
            runs: vec![run.to_model(self.permit.path())],
            ..Subject::default()
        })
    }

    fn of_pull(&self, pull: wire::Pull) -> Result<Subject> {
        let is_own = |run: &wire::Run| {
            let numbers = run.pull_numbers();
            let repositories = run.source().zip(pull.head.repo.as_ref().and_then(|repo| repo.id));
            run.head_branch.as_ref().is_none_or(|branch| *branch == pull.head.branch)
                && (numbers.is_empty() || numbers.contains(&pull.number))
                && repositories.is_none_or(|(of_run, of_pull)| of_run == of_pull)
        };
        let (mut subject, _) = self.of_commit(&pull.head.sha, is_own)?;
        subject.branch = Some(pull.head.branch.clone());
        self.add_pull(&mut subject, &pull);
        Ok(subject)
    }

    fn of_revision(&self, revision: &str) -> Result<Subject> {
        let commit = match revision.len() >= 40 && is_commit_id(revision) {
            true => revision.to_ascii_lowercase(),
            false => self.get::<wire::Commit>(&format!("/commits/{}", encode(revision)))?.sha,
        };
        let (mut subject, runs) = self.of_commit(&commit, |_| true)?;
        subject.branch =
            runs.iter().min_by_key(|run| run.role() != Role::Tests).and_then(|run| run.head_branch.clone());
        if let Some(pull) = runs.iter().find(|run| run.is_for_pull()).and_then(|run| self.pull_of(run)) {
            self.add_pull(&mut subject, &pull);
        }
        Ok(subject)
    }

    /// The branch's head or, if CI has not run on that, the last commit on which it has.
    fn of_branch(&self, branch: &str) -> Result<Option<Subject>> {
        // The filter by branch also matches the branches of forks.
        let is_own = |run: &wire::Run| !run.is_from_fork() && run.head_branch.as_deref() == Some(branch);
        let is_ci = |run: &wire::Run| is_own(run) && run.role() == Role::Tests;
        let head = absent_as_none(self.branch(branch));
        let head_commit = head.as_ref().ok().and_then(|head| Some(head.as_ref()?.commit.as_ref()?.sha.clone()));
        let of_head = head_commit.as_ref().map(|commit| self.of_commit(commit, is_own)).transpose()?;
        let has_news = |(subject, runs): &(Subject, Vec<wire::Run>)| {
            runs.iter().any(is_ci)
                || subject.runs.iter().any(|run| run.role == Role::Side && run.state == State::Failed)
        };
        let mut subject = match of_head {
            Some(of_head) if has_news(&of_head) => of_head.0,
            of_head => {
                let runs = self.search(&format!("branch={}", encode(branch)), |runs| !runs.iter().any(is_ci))?;
                let candidates = runs.iter().filter(|run| is_ci(run) || (of_head.is_none() && is_own(run)));
                match (candidates.max_by_key(|run| (is_ci(run), run.created_at, run.id)), of_head) {
                    (Some(latest), _) => self.of_commit(&latest.head_sha, is_own)?.0,
                    (None, Some((subject, _))) => subject,
                    (None, None) => return Ok(None),
                }
            }
        };
        subject.branch = Some(branch.to_owned());
        subject.obstacles.extend(head_commit.filter(|head| *head != subject.commit).map(Obstacle::NewerCommit));
        subject.obstacles.extend(head.err().map(|error| unread("the branch's head", "contents", &error)));
        Ok(Some(subject))
    }

    fn of_commit(&self, commit: &str, is_own: impl Fn(&wire::Run) -> bool) -> Result<(Subject, Vec<wire::Run>)> {
        let mut subject = Subject { commit: commit.to_owned(), ..Subject::default() };
        let filter = format!("head_sha={}", encode(commit));
        let mut runs = self.search(&filter, |_| true)?;
        if runs.len() >= MAX_LISTED_RUNS {
            subject.obstacles.push(Obstacle::Unread(format!("all runs: GitHub lists only {MAX_LISTED_RUNS}")));
            for event in ["push", "pull_request"] {
                let older = self.search(&format!("{filter}&event={event}"), |_| true)?;
                let older: Vec<_> =
                    older.into_iter().filter(|run| runs.iter().all(|known| known.id != run.id)).collect();
                runs.extend(older);
            }
        }
        runs.retain(|run| run.head_sha == commit);
        self.check_names(&runs)?;
        for run in &runs {
            let mut model = run.to_model(self.permit.path());
            model.is_of_other_branch = !is_own(run);
            subject.runs.push(model);
        }
        Ok((subject, runs))
    }

    /// Reads pages of runs while `wants_more` says so of those read.
    pub(super) fn search(&self, filter: &str, wants_more: impl Fn(&[wire::Run]) -> bool) -> Result<Vec<wire::Run>> {
        let mut runs = Vec::new();
        let path = format!("{}/actions/runs?{filter}&per_page=100", self.base);
        self.client.pages(&path, MAX_LISTED_RUNS / 100, |page: wire::Runs| {
            runs.extend(page.workflow_runs);
            wants_more(&runs)
        })?;
        Ok(runs)
    }

    pub(super) fn branch(&self, name: &str) -> Result<wire::Branch> {
        self.get(&format!("/branches/{}", encode(name)))
    }

    fn add_pull(&self, subject: &mut Subject, pull: &wire::Pull) {
        subject.pull_request = Some(pull.to_model());
        // Lists leave out whether it can be merged.
        let whole = absent_as_none(self.get::<wire::Pull>(&format!("/pulls/{}", pull.number)));
        let whole = whole.unwrap_or_else(|error| {
            subject.obstacles.push(unread("the pull request", "pull-requests", &error));
            None
        });
        let pull = whole.as_ref().unwrap_or(pull);
        subject.is_pull_request_head = pull.is_open() && pull.head.sha == subject.commit;
        if subject.is_pull_request_head && pull.has_conflicts() {
            subject.set_conflicts("pull_request");
        }
    }

    /// `repository` is the branch's, or just its owner.
    fn pulls(&self, repository: &str, branch: &str, state: &str) -> Result<Vec<wire::Pull>> {
        let owner = repository.split('/').next().unwrap_or_default();
        let path = format!("/pulls?head={}&state={state}", encode(&format!("{owner}:{branch}")));
        let mut pulls: Vec<wire::Pull> = self.get(&path)?;
        pulls.retain(|pull| pull.head.branch == branch);
        Ok(pulls)
    }

    /// A run names its pull request only if that is open and not a fork's.
    fn pull_of(&self, run: &wire::Run) -> Option<wire::Pull> {
        let searched = || {
            let source = run.head_repository.as_ref()?.full_name.as_ref()?;
            let pulls = optional(self.pulls(source, run.head_branch.as_ref()?, "all")).ok()??;
            pulls.iter().find(|pull| pull.head.sha == run.head_sha).or(pulls.first()).cloned()
        };
        run.is_for_pull().then(|| run.pulls().next().cloned().or_else(searched))?
    }

    /// A repository that has moved answers under its old name too, so `orgs` must allow the new one.
    fn check_names(&self, runs: &[wire::Run]) -> Result<()> {
        let mut names: Vec<_> = runs.iter().filter_map(|run| run.repository.as_ref()?.full_name.as_ref()).collect();
        names.dedup();
        names.into_iter().try_for_each(|name| self.policy.permit_ci_beside(&self.permit, name).map(drop))
    }
}
