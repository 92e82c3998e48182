//! Check runs, statuses and annotations, and the rules that require checks.

use jiff::Timestamp;
use serde::Deserialize;

use super::{Commit, state};
use crate::model;

#[derive(Deserialize)]
pub struct CheckRuns {
    pub check_runs: Vec<CheckRun>,
}

#[derive(Deserialize)]
pub struct CheckRun {
    id: u64,
    pub name: String,
    completed_at: Option<Timestamp>,
    status: Option<String>,
    conclusion: Option<String>,
    details_url: Option<String>,
    html_url: Option<String>,
    app: Option<App>,
    output: Option<CheckOutput>,
}

#[derive(Deserialize)]
struct App {
    slug: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct CheckOutput {
    title: Option<String>,
    summary: Option<String>,
    annotations_count: u64,
}

impl CheckRun {
    /// A workflow's jobs are check runs too, but a step can also post one of its own.
    pub fn is_job(&self) -> bool {
        let is_actions = self.app.as_ref().is_some_and(|app| app.slug.as_deref() == Some("github-actions"));
        let has_report = self.output.as_ref().is_some_and(|output| output.summary.is_some());
        is_actions && (!has_report || self.html_url.as_deref().is_some_and(|url| url.contains("/job/")))
    }

    pub fn into_model(self) -> model::Check {
        let output = self.output.unwrap_or_default();
        let said: Vec<_> = [output.title, output.summary].into_iter().flatten().collect();
        model::Check {
            state: state(self.status.as_deref(), self.conclusion.as_deref()),
            name: self.name,
            summary: (!said.is_empty()).then(|| said.join(": ")),
            url: self.details_url.or(self.html_url),
            id: (output.annotations_count > 0).then_some(self.id),
            updated: self.completed_at,
        }
    }
}

/// Its own `state` is not read: with no statuses at all it says `pending`.
#[derive(Deserialize)]
pub struct Statuses {
    pub statuses: Vec<Status>,
}

#[derive(Deserialize)]
pub struct Status {
    context: String,
    state: String,
    description: Option<String>,
    target_url: Option<String>,
    updated_at: Option<Timestamp>,
}

impl Status {
    pub fn into_model(self) -> model::Check {
        let state = state(Some(&self.state), Some(&self.state));
        model::Check {
            name: self.context,
            state,
            summary: self.description,
            url: self.target_url,
            id: None,
            updated: self.updated_at,
        }
    }
}

#[derive(Deserialize)]
pub struct Annotation {
    path: Option<String>,
    start_line: Option<u32>,
    pub annotation_level: Option<String>,
    title: Option<String>,
    message: Option<String>,
}

impl Annotation {
    pub fn into_model(self) -> model::Annotation {
        // `.github` stands for no file.
        let path = self.path.filter(|path| !matches!(path.as_str(), "" | ".github"));
        let said: Vec<_> = [self.title, self.message].into_iter().flatten().filter(|text| !text.is_empty()).collect();
        model::Annotation { line: self.start_line.filter(|_| path.is_some()), path, message: said.join(": ") }
    }
}

#[derive(Deserialize)]
pub struct Branch {
    pub commit: Option<Commit>,
    protection: Option<Protection>,
}

#[derive(Deserialize)]
struct Protection {
    required_status_checks: Option<RequiredChecks>,
}

#[derive(Deserialize)]
struct RequiredChecks {
    enforcement_level: Option<String>,
    #[serde(default)]
    contexts: Vec<String>,
    #[serde(default)]
    checks: Vec<RequiredCheck>,
}

#[derive(Deserialize)]
struct RequiredCheck {
    context: String,
}

impl Branch {
    pub fn required_checks(self) -> Vec<String> {
        let required = self.protection.and_then(|protection| protection.required_status_checks);
        let Some(required) = required.filter(|required| required.enforcement_level.as_deref() != Some("off")) else {
            return Vec::new();
        };
        required.contexts.into_iter().chain(required.checks.into_iter().map(|check| check.context)).collect()
    }
}

#[derive(Deserialize)]
pub struct Rule {
    parameters: Option<RuleParameters>,
}

#[derive(Deserialize)]
struct RuleParameters {
    #[serde(default)]
    required_status_checks: Vec<RequiredCheck>,
}

impl Rule {
    pub fn required_checks(self) -> impl Iterator<Item = String> {
        self.parameters.into_iter().flat_map(|parameters| parameters.required_status_checks).map(|check| check.context)
    }
}
