//! The part of the brief that changes: the working tree, and the last test, lint and CI verdicts.

use std::time::Duration;

use anyhow::Result;
use curbs::cli::DirFlag;
use curbs::git::{Repo, Status};
use curbs::output::words::{self, one_line};
use curbs::policy::Policy;
use curbs::state::ci::{self, Fetched};
use curbs::state::lint;
use curbs::state::tests::{self, Last};
use jiff::Timestamp;
use serde::Serialize;

/// The most bytes of any one fetched line, and of the list of changed files.
const WIDTH: usize = 240;

/// A fact, or why it could not be had. One missing fact does not cost the agent the others.
#[derive(Serialize)]
#[serde(untagged)]
pub enum Fact<T> {
    Known(T),
    Unknown { unknown: String },
}

impl<T> From<Result<T>> for Fact<T> {
    fn from(result: Result<T>) -> Self {
        result.map_or_else(|error| Self::Unknown { unknown: one_line(&format!("{error:#}"), WIDTH) }, Self::Known)
    }
}

impl<T> Fact<Option<T>> {
    fn value(&self) -> Option<&T> {
        match self {
            Self::Known(value) => value.as_ref(),
            Self::Unknown { .. } => None,
        }
    }

    fn line(&self, label: &str, absent: &str, describe: impl FnOnce(&T) -> String) -> String {
        match self {
            Self::Known(value) => format!("{label}: {}", value.as_ref().map_or_else(|| absent.to_owned(), describe)),
            Self::Unknown { unknown } => format!("{label}: unknown ({unknown})"),
        }
    }
}

#[derive(Serialize)]
pub struct Current {
    git: Fact<Option<Status>>,
    tests: Fact<Option<Last>>,
    lint: Fact<Option<Last>>,
    ci: Fact<Option<Ci>>,
}

#[derive(Serialize)]
struct Ci {
    #[serde(flatten)]
    fetched: Fetched,
    /// Whether it is about the commit that is checked out. `None` where that is not known.
    at_head: Option<bool>,
}

impl Current {
    pub fn gather(policy: Policy) -> Self {
        let git = Fact::from(status(&policy));
        let head = git.value().and_then(|status| status.commit.as_ref());
        let compare = |fetched: Fetched| Ci { at_head: head.map(|head| *head == fetched.commit), fetched };
        let ci = ci::last(policy.project()).map(|fetched| fetched.map(compare)).into();
        let tests = tests::last(&policy).into();
        let lint = lint::last(&policy.counting_markdown()).into();
        Self { git, tests, lint, ci }
    }

    /// The records under `.curbs/` can be edited, so nothing in them may start a line.
    pub fn lines(&self, dir: &DirFlag) -> Vec<String> {
        let mut lines =
            vec![self.git.line("branch", "not a git repository", |status| one_line(&status.headline(), WIDTH))];
        if let Some(status) = self.git.value() {
            lines.push(format!("uncommitted: {}", changes(status, dir)));
            lines.extend(status.caveats.iter().map(|caveat| format!("({})", one_line(caveat, WIDTH))));
        }
        lines.push(self.tests.line("tests", &dir.follow_up("not run; quiet-test"), |last| describe(last, "tested")));
        if !matches!(self.lint, Fact::Known(None)) {
            lines.push(self.lint.line("lint", "", |last| describe(last, "checked")));
        }
        lines.push(self.ci.line("CI", &dir.follow_up("not fetched; fetch-ci"), |ci| {
            let verdict =
                format!("{}, fetched {} ago", one_line(&ci.fetched.verdict, WIDTH), age(ci.fetched.fetched_at));
            match ci.at_head {
                Some(true) => verdict,
                Some(false) => format!("stale, HEAD is another commit: {verdict}"),
                None => format!("may be stale, with no HEAD to compare: {verdict}"),
            }
        }));
        lines
    }

    /// The commands that show the saved logs.
    pub fn pointers(&self) -> Vec<String> {
        let ci_logs = self.ci.value().map(|ci| ci.fetched.logs.len()).filter(|&count| count > 0);
        let tests = self.tests.value().map(|_| "test log: quiet-test show".to_owned());
        tests
            .into_iter()
            .chain(ci_logs.map(|count| format!("{}: fetch-ci log", words::count(count, "CI log"))))
            .collect()
    }
}

fn describe(last: &Last, verb: &str) -> String {
    let verdict = format!("{}, {} ago", one_line(&last.line, WIDTH), age(last.finished));
    match last.changed {
        Some(false) => format!("{verdict}; the {verb} files are the same"),
        Some(true) => format!("stale, the tree has changed since: {verdict}"),
        None => format!("may be stale, with no repository to tell: {verdict}"),
    }
}

fn status(policy: &Policy) -> Result<Option<Status>> {
    let read = |repo: Repo| repo.check_orgs(policy).and_then(|()| repo.status());
    Repo::find(policy)?.map(read).transpose()
}

fn changes(status: &Status, dir: &DirFlag) -> String {
    let (mut shown, mut size) = (Vec::new(), 0);
    for entry in status.entries.iter().map(|entry| entry.to_string().trim_start().to_owned()) {
        size += entry.len() + 2;
        if size > WIDTH {
            shown.push(format!("{} more: {}", status.entries.len() - shown.len(), dir.follow_up("safe-git status")));
            break;
        }
        shown.push(entry);
    }
    if shown.is_empty() { "nothing".into() } else { shown.join(", ") }
}

fn age(then: Timestamp) -> String {
    words::duration(Duration::from_secs(Timestamp::now().duration_since(then).as_secs().max(0).unsigned_abs()))
}
