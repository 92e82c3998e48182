//! What one checker or task came to.

use std::collections::HashSet;

use curbs::failures::Failure;

use crate::finding::{Finding, Severity};

/// Of each severity. More are counted, and not kept.
const MAX_KEPT: usize = 5_000;

#[derive(Clone, Copy, Default)]
pub struct Counts {
    pub errors: usize,
    pub warnings: usize,
}

impl Counts {
    pub fn add(&mut self, severity: Severity) -> usize {
        let count = if severity == Severity::Error { &mut self.errors } else { &mut self.warnings };
        *count += 1;
        *count
    }

    pub fn total(self) -> usize {
        self.errors + self.warnings
    }
}

#[derive(Default)]
pub struct Outcome {
    /// The checker or task, with its folder.
    pub label: String,
    pub findings: Vec<Finding>,
    /// Of the selected files, and of the others.
    pub counts: Counts,
    pub elsewhere: Counts,
    /// Whether it found fault with the files that curbs keeps, which are none of the project's.
    pub blames_our_records: bool,
    pub has_failed: bool,
    /// Why there is no trustworthy result.
    pub problem: Option<String>,
    /// The end of its output, where no finding explains a failure.
    pub last_words: Option<Failure>,
    /// Why it turned out not to apply. Nothing else then counts.
    pub skipped: Option<String>,
    seen: HashSet<String>,
}

impl Outcome {
    pub fn new(label: String) -> Self {
        Self { label, ..Self::default() }
    }

    /// A compiler repeats a finding for each target that has the file.
    pub fn add(&mut self, mut finding: Finding, is_selected: bool) {
        let identity = finding.text();
        if self.seen.contains(&identity) {
            return;
        } else if self.seen.len() < 20 * MAX_KEPT {
            self.seen.insert(identity);
        }
        if !is_selected {
            self.elsewhere.add(finding.severity);
        } else if self.counts.add(finding.severity) <= MAX_KEPT {
            finding.tidy();
            self.findings.push(finding);
        }
    }

    /// Whether an error that is not reported explains why the program failed.
    pub fn has_errors_elsewhere(&self) -> bool {
        self.elsewhere.errors > 0 || self.blames_our_records
    }

    /// Decides the result once the program has said that it found something.
    ///
    /// Warnings fail a check only when there is no error, in any file, to explain the program's status.
    pub fn fail_if_selected(&mut self) {
        self.has_failed = self.counts.errors > 0 || (self.counts.warnings > 0 && !self.has_errors_elsewhere());
    }

    /// For a task that has passed, whatever it printed.
    pub fn turn_errors_into_warnings(&mut self) {
        self.findings.iter_mut().for_each(|finding| finding.severity = Severity::Warning);
        self.counts = Counts { errors: 0, warnings: self.counts.total() };
    }
}
