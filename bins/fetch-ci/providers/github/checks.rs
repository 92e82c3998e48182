//! What bears on a commit besides its workflow runs: other services, required checks and the merge queue.

use anyhow::Result;

use super::{GitHub, wire};
use crate::http::{self, encode};
use crate::model::{Run, Subject};
use crate::providers::{absent_as_none, unread};

impl GitHub<'_> {
    pub(super) fn add_checks(&self, subject: &mut Subject) {
        let commit = format!("/commits/{}", encode(&subject.commit));
        let path = format!("{commit}/check-runs?filter=latest&per_page=100");
        match self.list(&path, |page: wire::CheckRuns| page.check_runs) {
            Ok(checks) => {
                subject.reported_checks.extend(checks.iter().map(|check| check.name.clone()));
                subject
                    .checks
                    .extend(checks.into_iter().filter(|check| !check.is_job()).map(wire::CheckRun::into_model));
            }
            Err(error) => subject.obstacles.push(unread("check runs", "checks", &error)),
        }
        match self.list(&format!("{commit}/status?per_page=100"), |page: wire::Statuses| page.statuses) {
            Ok(statuses) => {
                for status in statuses.into_iter().map(wire::Status::into_model) {
                    subject.reported_checks.push(status.name.clone());
                    subject.checks.push(status);
                }
            }
            Err(error) => subject.obstacles.push(unread("commit statuses", "statuses", &error)),
        }
    }

    pub(super) fn add_conditions(&self, subject: &mut Subject) {
        let Some(pull) = subject.pull_request.clone() else { return };
        match self.required_checks(&pull.base) {
            Ok(names) => subject.required_checks = names,
            Err(error) => subject.obstacles.push(unread("the required checks", "contents", &error)),
        }
        match self.queue_runs(subject, &format!("gh-readonly-queue/{}/pr-{}-", pull.base, pull.number)) {
            Ok(runs) => subject.runs.extend(runs),
            Err(error) => subject.obstacles.push(unread("the merge queue's runs", "actions", &error)),
        }
    }

    /// By classic branch protection and by rulesets. Neither request needs an administrator's rights.
    fn required_checks(&self, base: &str) -> Result<Vec<String>> {
        let mut names = absent_as_none(self.branch(base))?.map(wire::Branch::required_checks).unwrap_or_default();
        let rules = self.list(&format!("/rules/branches/{}?per_page=100", encode(base)), |page: Vec<wire::Rule>| page);
        let rules = match rules {
            // Older servers have no rulesets, and a plan without them answers 403.
            Err(error) if matches!(http::status(&error), Some(403 | 404)) => Vec::new(),
            rules => rules?,
        };
        names.extend(rules.into_iter().flat_map(wire::Rule::required_checks));
        names.sort();
        names.dedup();
        Ok(names)
    }

    /// The runs of the queue's last try at this commit. They are filed under a merge commit, on a branch of their own.
    fn queue_runs(&self, subject: &Subject, branch_start: &str) -> Result<Vec<Run>> {
        const MAX_SEARCHED: usize = 300;
        let pushed = subject.runs.iter().map(|run| run.created).min().unwrap_or_default();
        let wants_more =
            |runs: &[wire::Run]| runs.len() < MAX_SEARCHED && runs.last().is_some_and(|run| run.created_at >= pushed);
        let mut runs = self.search("event=merge_group", wants_more)?;
        runs.retain(|run| {
            run.created_at >= pushed && run.head_branch.as_ref().is_some_and(|branch| branch.starts_with(branch_start))
        });
        let last_try = runs.iter().max_by_key(|run| (run.created_at, run.id)).map(|run| &run.head_sha);
        let runs = runs.iter().filter(|run| Some(&run.head_sha) == last_try);
        Ok(runs.map(|run| run.to_model(self.permit.path())).collect())
    }
}
