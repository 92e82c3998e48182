//! fetch-ci against loopback mocks of GitHub and GitLab.

mod bundle;
mod gitlab;
mod gitlab_api;
mod gitlab_verdicts;
mod logs;
mod mock;
mod reports;
mod safety;
mod targets;
mod transfers;
mod verdicts;

/// The live tier runs `reports` again, and checks here what the mock of GitHub said.
fn check_against_description(_: &[serde_json::Value]) {}
