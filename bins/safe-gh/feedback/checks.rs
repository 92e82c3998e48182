//! Sums up the checks of a pull request's last commit.

use curbs::output::words;
use serde::Serialize;
use serde_json::Value;

#[derive(Default, Serialize)]
pub struct Checks {
    pub failed: Vec<String>,
    pub pending: Vec<String>,
    pub passed: usize,
    pub skipped: usize,
    /// Checks beyond the first hundred.
    pub unread: usize,
    /// GitHub's own word for all of them.
    pub state: Option<String>,
}

impl Checks {
    pub fn of(rollup: &Value) -> Self {
        let all = rollup["contexts"]["nodes"].as_array().map_or(&[][..], Vec::as_slice);
        let total = rollup["contexts"]["totalCount"].as_u64().unwrap_or_default() as usize;
        let state = rollup["state"].as_str().map(str::to_lowercase);
        let mut checks = Self { unread: total.saturating_sub(all.len()), state, ..Self::default() };
        for check in all.iter().filter(|check| !all.iter().any(|other| replaces(other, check))) {
            let name = words::one_line(check["name"].as_str().unwrap_or("a check"), 80);
            match outcome(check) {
                "SUCCESS" => checks.passed += 1,
                "SKIPPED" | "NEUTRAL" => checks.skipped += 1,
                "PENDING" | "EXPECTED" => checks.pending.push(name),
                _ => checks.failed.push(name),
            }
        }
        checks
    }

    /// Whether checks that were not read may be what keeps the commit from being green.
    pub fn has_unread_trouble(&self) -> bool {
        self.unread > 0 && self.state.as_deref() != Some("success")
    }

    pub fn line(&self) -> String {
        let named = |names: &[String], word| {
            (!names.is_empty()).then(|| format!("{} {word} ({})", names.len(), words::some_of(names.iter().cloned())))
        };
        let counted = |count: usize, word| (count > 0).then(|| format!("{count} {word}"));
        let parts = [
            named(&self.failed, "failed"),
            named(&self.pending, "pending"),
            counted(self.passed, "passed"),
            counted(self.skipped, "skipped"),
            counted(self.unread, "not read"),
        ];
        let parts: Vec<_> = parts.into_iter().flatten().collect();
        let next = if self.failed.is_empty() && !self.has_unread_trouble() { "" } else { "; `fetch-ci` says why" };
        if parts.is_empty() { "none has reported".into() } else { parts.join(", ") + next }
    }
}

/// A check run has a conclusion once it is completed, and a commit status has a state.
fn outcome(check: &Value) -> &str {
    match check["status"].as_str() {
        Some("COMPLETED") => check["conclusion"].as_str().unwrap_or("FAILURE"),
        Some(_) => "PENDING",
        None => check["state"].as_str().unwrap_or("PENDING"),
    }
}

/// Only a later run of the same check that did the work replaces another. One that was skipped does not.
fn replaces(later: &Value, earlier: &Value) -> bool {
    let started = |check: &Value| check["startedAt"].as_str().map(str::to_owned);
    later["name"] == earlier["name"]
        && later["checkSuite"] == earlier["checkSuite"]
        && started(later).zip(started(earlier)).is_some_and(|(later, earlier)| later > earlier)
        && !matches!(outcome(later), "SKIPPED" | "NEUTRAL" | "CANCELLED")
}
