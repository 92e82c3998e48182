//! Follows the JSON events of `go test`.

use std::collections::BTreeMap;

use curbs::failures::{Ends, Failure};
use curbs::job::{Logged, reason};
use serde::Deserialize;

use super::failure::{self, build_errors};
use super::{folder_of, package_label};
use crate::job::Reader;
use crate::selection::TestId;
use crate::tally::Tally;

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Event {
    action: String,
    package: Option<String>,
    import_path: Option<String>,
    test: Option<String>,
    output: Option<String>,
    failed_build: Option<String>,
}

#[derive(Default)]
pub struct Output {
    module: String,
    packages: BTreeMap<String, Package>,
    builds: BTreeMap<String, Ends>,
    plain: Ends,
    /// The folders of packages that passed without ever starting on their tests.
    pub never_started: Vec<String>,
    has_unexplained_build_failure: bool,
}

#[derive(Default)]
struct Package {
    folder: String,
    open: BTreeMap<String, Test>,
    last_begun: Option<String>,
    /// What it printed outside any test.
    output: Ends,
    has_failed_test: bool,
    has_panicked: bool,
    /// The output of the last test that had a data race in it.
    last_race: String,
}

#[derive(Default)]
struct Test {
    output: Ends,
    has_subtests: bool,
    has_failed_subtest: bool,
}

impl Output {
    pub fn new(module: String) -> Self {
        Self { module, ..Self::default() }
    }

    /// Accounts for the packages that have not ended. `has_exited` is false if we ended go ourselves.
    pub fn close(&mut self, has_exited: bool, tally: &mut Tally) {
        for package in std::mem::take(&mut self.packages).into_values() {
            package.close(if has_exited { "" } else { "stopped" }, tally);
        }
        // Before 1.24, go prints build errors as plain text.
        if self.has_unexplained_build_failure {
            build_errors(&self.plain.text(), tally);
        }
    }
}

impl Reader for Output {
    fn line(&mut self, line: &str, tally: &mut Tally) -> Logged {
        let Ok(event) = serde_json::from_str::<Event>(line) else {
            self.has_unexplained_build_failure |= line.ends_with(" failed]");
            self.plain.push_line(line);
            return Logged::AsItIs;
        };
        let text = event.output.as_deref().unwrap_or_default();
        match (event.action.as_str(), event.import_path, event.package) {
            ("build-output", Some(build), _) => self.builds.entry(build).or_default().push(text.as_bytes()),
            ("build-fail", Some(build), _) => {
                build_errors(&self.builds.remove(&build).unwrap_or_default().text(), tally)
            }
            ("pass" | "fail" | "skip", _, Some(name)) if event.test.is_none() => {
                let package = self.packages.remove(&name).unwrap_or_default();
                let printed = package.output.text();
                if event.action == "pass" && package.last_begun.is_none() && !printed.contains("PASS\n") {
                    self.never_started.push(package.folder.clone());
                }
                if printed.contains(" failed]") {
                    self.has_unexplained_build_failure |= event.failed_build.is_none();
                } else if event.failed_build.is_none() {
                    package.close(&event.action, tally);
                }
            }
            (action, _, Some(name)) => {
                let folder = folder_of(&name, &self.module).to_owned();
                let package = self.packages.entry(name).or_insert_with(|| Package { folder, ..Package::default() });
                package.event(action, event.test, text, tally);
            }
            _ => {}
        }
        event.output.map_or(Logged::Nothing, Logged::Instead)
    }
}

impl Package {
    fn event(&mut self, action: &str, test: Option<String>, text: &str, tally: &mut Tally) {
        let Some(name) = test else { return self.output.push(text.as_bytes()) };
        let parent = self
            .open
            .iter_mut()
            .rev()
            .find(|(parent, _)| name.strip_prefix(*parent).is_some_and(|rest| rest.starts_with('/')));
        match action {
            "run" => {
                parent.into_iter().for_each(|(_, parent)| parent.has_subtests = true);
                self.last_begun = Some(name.clone());
                self.open.insert(name, Test::default());
            }
            "output"
                if ["=== ", "--- "].iter().any(|start| text.trim_start().starts_with(start))
                    && text.contains(&name) => {}
            "output" => {
                self.open.get_mut(&name).map_or(&mut self.output, |test| &mut test.output).push(text.as_bytes())
            }
            "pass" | "skip" | "fail" => {
                parent.into_iter().for_each(|(_, parent)| parent.has_failed_subtest |= action == "fail");
                let test = self.open.remove(&name).unwrap_or_default();
                self.record(action, &name, &test, tally);
            }
            _ => {}
        }
    }

    /// Only tests without subtests are counted, so that one fault is one failure.
    fn record(&mut self, action: &str, name: &str, test: &Test, tally: &mut Tally) {
        let id = || TestId::at(Some(&self.folder), Some(name));
        if action != "fail" && tally.printed.is_some() {
            tally.output(name, &test.output.text());
        }
        match action {
            "pass" if test.has_subtests => tally.note_pass(id),
            "pass" => tally.pass(id),
            "skip" => tally.skip(failure::skip_reason(&test.output.text())),
            _ => {
                let output = test.output.text();
                if output.contains("WARNING: DATA RACE") {
                    self.last_race.clone_from(&output);
                }
                let has_panicked = output.lines().any(|line| line.starts_with("panic: "));
                if output.contains("subtest may have called FailNow on a parent") {
                    tally.problem(format!("{name} ended its parent, whose later subtests did not run"));
                }
                let mut failure = self.failure(name, &output, tally);
                // The detector's report goes to whichever test printed last, which may be a parallel one.
                if failure.message.contains("race detected") && !failure.message.contains("data race: ") {
                    failure = failure::with_races(failure, &self.last_race, tally);
                }
                if !test.has_failed_subtest || !failure.frames.is_empty() {
                    tally.fail(id(), failure);
                }
                (self.has_failed_test, self.has_panicked) = (true, self.has_panicked || has_panicked);
            }
        }
    }

    fn failure(&self, name: &str, output: &str, tally: &Tally) -> Failure {
        failure::parse(name, output, &self.folder, tally)
    }

    /// `action` is the package's last event: none if its binary exited early, `stopped` if we ended it.
    fn close(self, action: &str, tally: &mut Tally) {
        let innermost = || {
            self.open.iter().filter(|(name, _)| !self.open.keys().any(|other| other.starts_with(&format!("{name}/"))))
        };
        tally.running.extend(innermost().map(|(name, _)| name.clone()));
        let package = package_label(&self.folder);
        let output = self.output.text();
        if action == "stopped" {
            // The run's own ending says why.
        } else if self.has_panicked {
            tally.problem(format!("a panic ended {package}, whose later tests did not run"));
        } else if !self.open.is_empty() || action.is_empty() {
            tally.problem(format!("{package} exited before its tests had ended"));
            tally.running.extend(self.last_begun.clone().filter(|_| self.open.is_empty()));
            for (name, test) in innermost().filter(|(_, test)| !test.output.text().is_empty()) {
                tally.error(self.failure(name, &test.output.text(), tally));
            }
        } else if action == "fail" && !self.has_failed_test {
            let own: Vec<_> = output.lines().filter(|line| *line != "PASS" && !line.starts_with("FAIL\t")).collect();
            let failure = reason(format!("no test failed, but {package} did"), &own.join("\n"));
            let failure = failure::with_races(failure, &output, tally);
            if output.lines().any(|line| line == "PASS") { tally.failed_check(failure) } else { tally.error(failure) }
        }
    }
}
