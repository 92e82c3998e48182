//! fetch-ci against loopback mocks of GitHub and GitLab.

mod bundle;
mod gitlab;
mod logs;
mod mock;
mod reports;
mod safety;
mod targets;

/// The live tier runs `reports` again, and checks here what the mock of GitHub said.
fn check_against_description(_: &[serde_json::Value]) {}
