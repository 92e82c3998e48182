//! How a report reads.

use std::time::Duration;

use curbs::Exit;
use curbs::failures::{self, Detail};
use curbs::output::{self, Colour, Page, words};
use curbs::policy::tests::Quarantined;

use super::{Report, SuiteResult, Verdict};

impl Report {
    /// `FAIL 3 failed, 200 passed in 0.4s`.
    pub fn headline(&self) -> String {
        let word = format!("{:?}", self.verdict).to_uppercase();
        if let (true, [problem, ..]) = (self.suites.is_empty(), &self.problems[..]) {
            return format!("{word} {problem}");
        }
        let problem = self.problems.first().map(|problem| format!(" {problem};")).unwrap_or_default();
        let mut parts = counts(&[
            (self.failed, "failed"),
            (self.passed, "passed"),
            (self.unexpected_passes.len(), "of them unexpectedly"),
            (self.flaky.len(), "flaky"),
            (self.quarantined.len(), "quarantined"),
            (self.skipped, "skipped"),
        ]);
        parts.extend((self.expected_failures > 0).then(|| words::count(self.expected_failures, "expected failure")));
        let unreported = self.suites.iter().filter(|result| result.by_exit_status);
        parts.extend(unreported.map(|result| format!("{} by exit status only", result.suite.label())));
        parts.extend(failed_checks(self.failed_checks.len()));
        let parts = if parts.is_empty() { "0 passed".into() } else { parts.join(", ") };
        let repeats = if self.repeats > 1 && self.verdict == Verdict::Pass {
            format!(", {} times", self.repeats)
        } else {
            String::new()
        };
        let time = words::duration(Duration::try_from_secs_f64(self.seconds).unwrap_or_default());
        let partial = if self.partial { " (partial run)" } else { "" };
        format!("{word}{problem} {parts}{repeats} in {time}{}{partial}", self.commonest_skip_reasons())
    }

    /// As many reasons as leave a pass a short line. `show` has them all.
    fn commonest_skip_reasons(&self) -> String {
        const MAX_REASONS: usize = 2;
        const MAX_LENGTH: usize = 60;
        let mut reasons: Vec<_> = self.skip_reasons.iter().collect();
        reasons.sort_by_key(|(_, count)| std::cmp::Reverse(**count));
        let mut named: Vec<_> =
            reasons.iter().take(MAX_REASONS).map(|(reason, _)| words::clip(reason, MAX_LENGTH)).collect();
        named.extend((reasons.len() > MAX_REASONS).then(|| format!("{} more in `show`", reasons.len() - MAX_REASONS)));
        if named.is_empty() { String::new() } else { format!(" (skipped: {})", named.join("; ")) }
    }

    /// Each suite's counts. Of many suites, those that passed are only counted.
    fn suites_line(&self) -> String {
        const MAX_CLEAN: usize = 4;
        let clean = self.suites.iter().filter(|result| result.is_clean()).count();
        let named = self.suites.iter().filter(|result| clean <= MAX_CLEAN || !result.is_clean());
        let rest = (clean > MAX_CLEAN).then(|| format!("{clean} other suites passed"));
        named.map(SuiteResult::summary).chain(rest).collect::<Vec<_>>().join("; ")
    }

    /// Everything below the headline.
    pub fn render_body(&self, page: &mut Page, detail: Detail, more: &str) {
        if !self.not_run.is_empty() {
            page.line(format!("not run: {}", self.not_run.join("; ")));
        }
        let lacks_tests = |result: &SuiteResult| result.is_empty() && !result.suite.has_only_steps();
        if self.suites.len() > 1 && (self.verdict != Verdict::Pass || self.suites.iter().any(lacks_tests)) {
            page.line(self.suites_line());
        }
        page.list("problems", self.problems.iter().skip(1));
        page.list("unfinished tests", self.running.iter().map(|name| format!("was running: {name}")));
        failures::render(page, self.errors.iter().chain(&self.failed_checks), detail, more);
        self.render_failures(page, detail, more);
        page.list("flaky tests", self.flaky.iter().map(|name| format!("flaky: {name}")));
        let excuse = |entry: &Quarantined| {
            format!("quarantined until {}: {} failed ({})", entry.expires, entry.test, entry.reason)
        };
        page.list("quarantined tests", self.quarantined.iter().map(excuse));
        page.list("unexpected passes", self.unexpected_passes.iter().map(|name| format!("unexpected pass: {name}")));
        if detail == Detail::Full {
            page.list(
                "skip reasons",
                self.skip_reasons.iter().map(|(reason, count)| format!("{count} skipped: {reason}")),
            );
        }
        match self.updated.as_deref() {
            Some([]) => page.line("no file was updated"),
            Some(paths) => drop(page.list("updated files", paths.iter().map(|path| format!("updated: {path}")))),
            None => {}
        }
        self.coverage.iter().for_each(|coverage| coverage.render(page));
        self.notes.iter().for_each(|note| page.notice(note));
        for printed in &self.printed {
            let text = output::sanitize(&printed.text);
            let lines: String = text.trim_end().lines().map(|line| format!("\n  | {line}")).collect();
            page.line(format!("{} printed:{lines}", printed.test));
        }
        self.log_lines.iter().for_each(|log| log.render(page, &self.log));
    }

    pub fn render_failures(&self, page: &mut Page, detail: Detail, more: &str) {
        let failures = self.failures.iter().map(|failed| &failed.failure);
        failures::render_with_source(page, failures, &self.source, detail, more);
    }
}

impl SuiteResult {
    fn summary(&self) -> String {
        let mut parts = counts(&[(self.failed, "failed"), (self.passed, "passed"), (self.skipped, "skipped")]);
        parts.extend(self.by_exit_status.then(|| "passed by exit status only".into()));
        parts.extend(failed_checks(self.failed_checks));
        parts.extend((!self.complete).then(|| "incomplete".into()));
        format!("{}: {}", self.suite.label(), if parts.is_empty() { "no tests".into() } else { parts.join(", ") })
    }
}

fn failed_checks(count: usize) -> Option<String> {
    (count > 0).then(|| format!("{} failed", words::count(count, "check")))
}

fn counts(all: &[(usize, &str)]) -> Vec<String> {
    all.iter().filter(|(count, _)| *count > 0).map(|(count, word)| format!("{count} {word}")).collect()
}

impl output::Report for Report {
    fn render(&self, page: &mut Page) {
        let own_command = &self.own_command;
        if !self.failures.is_empty() {
            let flags: String = self.build_flags.iter().map(|flag| format!(" {flag}")).collect();
            page.next_step(format!(
                "next: `{own_command} --failed{flags}` reruns them, `{own_command} show [TEST]` has more"
            ));
        } else if self.verdict != Verdict::Pass && !self.suites.is_empty() {
            page.next_step(format!("next: `{own_command} show` has the log"));
        }
        page.line(self.headline());
        self.render_body(page, Detail::Brief, &format!("{own_command} show"));
    }

    fn exit(&self) -> Exit {
        self.verdict.exit()
    }

    fn whole(&self) -> String {
        curbs::job::show_whole(&self.own_command)
    }

    fn verdict_colour(&self) -> Option<Colour> {
        Some(Colour::of_exit(self.exit()))
    }
}
