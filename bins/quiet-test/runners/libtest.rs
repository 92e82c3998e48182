//! Reads the text of one Rust test binary.
//!
//! A test can print any line that the harness can. So a result line counts only if its numbers add
//! up to the announced total, that many tests were named before it, and it agrees with the closing
//! list of failures. The last such one wins.

use std::collections::{HashMap, HashSet};

use curbs::failures::Ends;
use curbs::job::MAX_LINE;

use super::rust;
use crate::selection::TestId;
use crate::tally::Tally;

/// How much of what failed tests printed is held in all.
const MAX_OUTPUTS: usize = 4 << 20;

/// From `running N tests` to `test result:`. A doctest run has several of these.
#[derive(Default)]
pub struct Batch {
    planned: usize,
    /// How many tests the harness may have named, even amid what other tests printed.
    named: usize,
    /// The tests that have a result line of their own.
    pub ended: HashSet<String>,
    passed: Vec<String>,
    failed: Vec<String>,
    skip_reasons: Vec<String>,
    /// With one thread, a test is named before it runs.
    pub begun: Option<String>,
    outputs: HashMap<String, String>,
    held: usize,
    /// The failed test whose output is being printed.
    printing: Option<(String, Ends)>,
    /// The names under the latest `failures:`.
    listed: Option<Vec<String>>,
    result: Option<Counts>,
}

struct Counts {
    passed: usize,
    skipped: usize,
    failed: Vec<String>,
}

impl Batch {
    /// The batch that a line announces.
    pub fn announced_by(line: &str) -> Option<Self> {
        let (count, noun) = line.strip_prefix("running ")?.split_once(' ')?;
        Some(Self { planned: count.parse().ok().filter(|_| matches!(noun, "test" | "tests"))?, ..Self::default() })
    }

    pub fn is_whole(&self) -> bool {
        self.result.is_some()
    }

    /// Whether the lines that now come are what a failed test printed, whatever they look like.
    pub fn is_quoting(&self) -> bool {
        self.printing.is_some()
    }

    /// Takes a line, and says whether it was the harness's.
    pub fn line(&mut self, line: &str) -> bool {
        if let Some(counts) = self.counts(line) {
            self.close_output();
            self.result = Some(counts);
            return true;
        }
        // A line so long that it may have been cut can have lost any number of names.
        let names = if line.len() > MAX_LINE / 2 { self.planned } else { line.matches(" ...").count() };
        self.named = self.named.saturating_add(names);
        // With `--show-output`, this line comes before what the passed tests printed, and again after it.
        let is_printing_a_pass = |(name, _): &(String, Ends)| self.passed.contains(name);
        if line == "successes:" && self.printing.as_ref().is_none_or(is_printing_a_pass) {
            self.close_output();
            return true;
        }
        let was_listing = self.list(line);
        if let Some(name) = line.strip_prefix("---- ").and_then(|rest| rest.strip_suffix(" stdout ----"))
            && (self.ended.contains(name)
                || self.ended.len() < self.planned && !self.failed.is_empty()
                || self.printing.is_none())
        {
            self.close_output();
            self.printing = Some((name.to_owned(), Ends::default()));
        } else if let Some((_, output)) = &mut self.printing {
            output.push_line(line);
        } else {
            return self.progress(line) || was_listing || line.is_empty();
        }
        true
    }

    /// Puts the results in the tally, or as many as are known if the binary broke off.
    pub fn add_to_tally(mut self, unit: &str, tally: &mut Tally) {
        self.close_output();
        let id = |name: &str| TestId::within(unit, Some(name));
        let Counts { passed, skipped, failed } =
            self.result.unwrap_or(Counts { passed: self.passed.len(), skipped: 0, failed: self.failed });
        (tally.passed, tally.skipped) = (tally.passed + passed, tally.skipped + skipped);
        for name in &self.passed {
            tally.note_pass(|| id(name));
            tally.output(name, self.outputs.get(name).map_or("", String::as_str));
        }
        for reason in self.skip_reasons.iter().take(skipped) {
            tally.skipped -= 1;
            tally.skip(reason);
        }
        for name in failed {
            let output =
                self.outputs.get(&name).map_or("failed; its binary ended before it gave the details", String::as_str);
            tally.fail(id(&name), rust::failure(&name, output));
        }
    }

    /// Reads `test NAME ... ok`, which a test's own output may have split in two.
    fn progress(&mut self, line: &str) -> bool {
        let announced = line
            .strip_prefix("test ")
            .and_then(|rest| rest.split_once(" ... ").or(rest.strip_suffix(" ...").zip(Some(""))));
        let outcome = announced.map_or(line, |(_, outcome)| outcome);
        if let Some((name, _)) = announced {
            let name = ["should panic", "compile fail", "compile"]
                .iter()
                .fold(name, |name, mode| name.strip_suffix(&format!(" - {mode}")).unwrap_or(name));
            self.begun = Some(name.to_owned());
        }
        let is_outcome = matches!(outcome, "ok" | "FAILED") || outcome.starts_with("ignored");
        if let Some(name) = self.begun.take_if(|_| is_outcome).filter(|_| self.ended.len() < 2 * self.planned) {
            match outcome {
                "ok" => self.passed.push(name.clone()),
                "FAILED" => self.failed.push(name.clone()),
                _ => self.skip_reasons.extend(outcome.strip_prefix("ignored, ").map(String::from)),
            }
            self.ended.insert(name);
            return true;
        }
        line.starts_with("test ") && line.ends_with(" seconds")
    }

    /// Follows the list of names after `failures:`, and says whether the line is part of it.
    fn list(&mut self, line: &str) -> bool {
        match (&mut self.listed, line.strip_prefix("    ")) {
            _ if line == "failures:" => self.listed = Some(Vec::new()),
            (Some(names), Some(name)) if names.len() < self.planned => names.push(name.to_owned()),
            _ if line.is_empty() => {}
            _ => self.listed = None,
        }
        self.listed.is_some()
    }

    fn counts(&self, line: &str) -> Option<Counts> {
        let (_, numbers) = line.strip_prefix("test result: ")?.split_once(". ")?;
        let mut numbers = numbers.split("; ").map(|part| part.split(' ').next()?.parse::<u32>().ok());
        let [passed, failed, ignored, measured] =
            [(); 4].map(|()| numbers.next().flatten().map(|count| count as usize));
        let listed = self.listed.clone().unwrap_or_default();
        let agrees = passed? + failed? + ignored? + measured? == self.planned
            && self.named >= self.planned
            && listed.len() == failed?;
        let is_quoted = self.is_quoting()
            && (listed.is_empty() || !self.failed.iter().any(|name| listed.contains(name)) && !self.failed.is_empty());
        (agrees && !is_quoted).then_some(Counts { passed: passed? + measured?, skipped: ignored?, failed: listed })
    }

    fn close_output(&mut self) {
        let Some((name, output)) = self.printing.take() else { return };
        let mut text = output.text();
        // The last test's output runs on into the closing list.
        if let Some(end) = text.rfind("\nfailures:\n").filter(|_| self.listed.is_some()) {
            text.truncate(end);
        }
        if self.held > MAX_OUTPUTS {
            text =
                text.lines().skip_while(|line| !line.contains(" panicked at ")).take(2).collect::<Vec<_>>().join("\n");
        }
        self.held += text.len();
        self.outputs.insert(name, text);
    }
}
