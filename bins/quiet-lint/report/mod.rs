//! The answer of a run, put together from the outcomes of its checks.

mod groups;
mod text;

use std::collections::HashMap;
use std::path::PathBuf;
use std::time::Duration;

use curbs::failures::Failure;
pub use curbs::job::Verdict;
use serde::{Deserialize, Serialize};

use crate::finding::{Finding, Severity};
use crate::outcome::Outcome;
use crate::plan::Plan;

pub const NO_CHECK: &str = "no check is configured here; add a `lint` task, or name one with --checker";

#[derive(Serialize, Deserialize)]
pub struct CheckResult {
    pub name: String,
    pub verdict: Verdict,
}

#[derive(Serialize, Deserialize)]
pub struct Report {
    pub verdict: Verdict,
    pub errors: usize,
    pub warnings: usize,
    /// How many findings were in other files than the selected ones.
    pub elsewhere: usize,
    pub partial: bool,
    pub seconds: f64,
    pub checks: Vec<CheckResult>,
    /// Why there is no trustworthy result.
    pub problems: Vec<String>,
    pub not_run: Vec<String>,
    /// The files that `--fix` changed.
    pub fixed: Option<Vec<String>>,
    pub notes: Vec<String>,
    /// From the project's root.
    pub log: PathBuf,
    /// The end of a program's output, where no finding explains its failure.
    pub last_words: Vec<Failure>,
    /// Errors come before warnings, and within each, changed files come first.
    pub findings: Vec<Finding>,
    #[serde(skip)]
    pub own_command: String,
    #[serde(skip)]
    pub fix_command: Option<String>,
}

impl Report {
    pub fn new(plan: &Plan, outcomes: Vec<Outcome>, log: PathBuf, time: Duration, own_command: String) -> Self {
        let mut report = Self {
            verdict: Verdict::Pass,
            errors: 0,
            warnings: 0,
            elsewhere: 0,
            partial: plan.partial,
            seconds: time.as_secs_f64(),
            checks: Vec::new(),
            problems: Vec::new(),
            not_run: plan.not_run.clone(),
            fixed: None,
            notes: Vec::new(),
            log,
            last_words: Vec::new(),
            findings: Vec::new(),
            own_command,
            fix_command: None,
        };
        outcomes.into_iter().for_each(|outcome| report.add(outcome));
        report.drop_repeats();
        report.findings.sort_by_key(|finding| (finding.severity, !finding.changed));
        if report.checks.is_empty() && !plan.has_any_check && !plan.not_run.is_empty() {
            report
                .problems
                .push("no check could run; use --fix for a task that edits, or name one with --checker".into());
        } else if report.checks.is_empty() && !plan.has_any_check {
            report.problems.push(NO_CHECK.into());
        } else if report.checks.is_empty() && !plan.selection.is_about_changes {
            report.problems.push("no configured check has a file to read".into());
        }
        let worst = report.checks.iter().map(|check| check.verdict).max().unwrap_or(Verdict::Pass);
        report.verdict = if report.problems.is_empty() { worst } else { Verdict::Error };
        report
    }

    fn add(&mut self, outcome: Outcome) {
        if let Some(why) = outcome.skipped {
            return self.not_run.push(format!("{}, since {why}", outcome.label));
        }
        let verdict = match outcome.problem {
            Some(_) => Verdict::Error,
            None if outcome.has_failed => Verdict::Fail,
            None => Verdict::Pass,
        };
        let uncounted = outcome.counts.total() - outcome.findings.len();
        self.notes
            .extend((uncounted > 0).then(|| format!("{uncounted} findings of {} are only in the log", outcome.label)));
        self.checks.push(CheckResult { name: outcome.label, verdict });
        self.errors += outcome.counts.errors;
        self.warnings += outcome.counts.warnings;
        self.elsewhere += outcome.elsewhere.total();
        self.problems.extend(outcome.problem.filter(|problem| !self.problems.contains(problem)));
        self.last_words.extend(outcome.last_words);
        self.findings.extend(outcome.findings);
    }

    /// Two checkers that both compile the code report the same errors.
    fn drop_repeats(&mut self) {
        let mut first_found_by = HashMap::new();
        self.findings.retain(|finding| {
            let first =
                first_found_by.entry((finding.place(), finding.message.clone())).or_insert(finding.check.clone());
            let is_repeat = *first != finding.check;
            let count = if finding.severity == Severity::Error { &mut self.errors } else { &mut self.warnings };
            *count -= usize::from(is_repeat);
            !is_repeat
        });
    }
}
