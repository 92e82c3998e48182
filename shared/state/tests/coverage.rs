//! Whether the changes in a working tree have had a full pass.

use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::Serialize;

use super::receipts::Receipt;
use super::{AREA, Receipts, Record, Tree};
use crate::Exit;
use crate::git::{Repo, quoted};
use crate::output::{Colour, Page, Report, Store, words};
use crate::policy::tests::Quarantined;
use crate::policy::{PROJECT_FILE, Policy};

/// Where finished work lives, the most telling first.
const MAIN_BRANCHES: [&str; 5] = [
    "refs/remotes/origin/HEAD",
    "refs/remotes/origin/main",
    "refs/remotes/origin/master",
    "refs/heads/main",
    "refs/heads/master",
];

/// The answer of `quiet-test check` and of the stop hook.
#[derive(Debug, Serialize)]
pub struct Coverage {
    pub covered: bool,
    pub reason: String,
    /// The paths that differ from where this work began, when no pass covers them.
    pub changed: Vec<String>,
    /// The quarantine entries that this branch adds or extends.
    pub new_quarantine: Vec<Quarantined>,
    /// What to do about it.
    pub next: Option<String>,
}

pub fn coverage(policy: &Policy, repo: &Repo) -> Result<Coverage> {
    let store = Store::open(policy.project(), AREA)?;
    let receipts = store.as_ref().map(Receipts::load).unwrap_or_default();
    let (tree, head) = (Tree::working(repo, policy)?, repo.head()?);
    let digest = tree.digest();
    let fork = head.as_deref().map(|head| fork_point(repo, head, receipts.anchor.as_deref())).transpose()?;
    let base = fork.as_deref();
    let mut coverage = Coverage {
        covered: true,
        reason: "a full pass covers this working tree".into(),
        changed: Vec::new(),
        new_quarantine: entries_missing_from(repo, base, policy.quarantine())?,
        next: None,
    };
    let receipt = receipts.find(&tree);
    let why_invalid = match receipt {
        Some(receipt) => match receipt.why_invalid(repo, head.as_deref())? {
            None => return Ok(coverage),
            why_invalid => why_invalid,
        },
        None => None,
    };
    coverage.changed = tree.changes(&Tree::committed(repo, policy, base)?).map(quoted).collect();
    if coverage.changed.is_empty() {
        coverage.reason = "nothing that needs a test has changed".into();
        return Ok(coverage);
    }
    let (reason, next) =
        why_invalid.unwrap_or_else(|| (why_no_receipt(store, &digest, "no test has run"), full_run_hint(policy)));
    Ok(Coverage { covered: false, reason, next: Some(next), ..coverage })
}

/// The paths in `tree` that differ from where the work in hand began.
#[doc(hidden)]
pub fn changed_paths(policy: &Policy, repo: &Repo, tree: &Tree) -> Result<Vec<PathBuf>> {
    let base = start_of_work(repo, None)?;
    Ok(tree.changes(&Tree::committed(repo, policy, base.as_deref())?).map(Path::to_owned).collect())
}

/// The commit at which the work in hand began. `None` before the first commit.
#[doc(hidden)]
pub fn start_of_work(repo: &Repo, anchor: Option<&str>) -> Result<Option<String>> {
    repo.head()?.map(|head| fork_point(repo, &head, anchor)).transpose()
}

fn fork_point(repo: &Repo, head: &str, anchor: Option<&str>) -> Result<String> {
    let present = repo.read(["for-each-ref", "--format=%(refname)"].iter().chain(&MAIN_BRANCHES))?;
    let present = String::from_utf8_lossy(&present);
    let trunk = MAIN_BRANCHES.into_iter().find(|trunk| present.lines().any(|name| name == *trunk));
    let fork = trunk.map(|trunk| repo.ask(["merge-base", trunk, head])).transpose()?.flatten();
    let is_published = trunk.is_some_and(|trunk| trunk.starts_with("refs/remotes/"));
    if let Some(fork) = fork.filter(|fork| is_published || fork != head) {
        return Ok(fork);
    }
    // Commits made on a trunk that has no remote look like finished work, but for the anchor.
    let anchor = anchor.filter(|anchor| anchor.len() >= 40 && anchor.bytes().all(|byte| byte.is_ascii_hexdigit()));
    let fork = anchor.and_then(|anchor| repo.ask(["merge-base", anchor, head]).ok().flatten());
    Ok(fork.unwrap_or_else(|| head.to_owned()))
}

impl Receipt {
    /// Why the pass does not count, and what to do.
    fn why_invalid(&self, repo: &Repo, head: Option<&str>) -> Result<Option<(String, String)>> {
        let reason =
            |entry: &Quarantined, fault| format!("the pass rests on the quarantine of {}, which {fault}", entry.test);
        if let Some(entry) = self.excused.iter().find(|entry| entry.has_expired()) {
            return Ok(Some((reason(entry, "has expired"), "fix the test, then run `quiet-test`".into())));
        }
        let next = "fix the test and run `quiet-test`, or ask the user to commit the entry";
        let uncommitted = entries_missing_from(repo, head, &self.excused)?;
        Ok(uncommitted.first().map(|entry| (reason(entry, "is not committed"), next.into())))
    }
}

/// Those of `entries` that the project's policy in `commit` lacks, or ends sooner.
fn entries_missing_from(repo: &Repo, commit: Option<&str>, entries: &[Quarantined]) -> Result<Vec<Quarantined>> {
    let mut committed = Vec::new();
    if let (Some(commit), [_, ..]) = (commit, entries) {
        // It prints nothing when the commit has no such file.
        let text = repo.git(["cat-file", "blob", &format!("{commit}:{PROJECT_FILE}")]).capture()?.stdout;
        committed = Quarantined::all_in(&String::from_utf8_lossy(&text));
    }
    let is_committed =
        |entry: &Quarantined| committed.iter().any(|old| old.test == entry.test && old.expires >= entry.expires);
    Ok(entries.iter().filter(|entry| !is_committed(entry)).cloned().collect())
}

/// Why the last run left no receipt for the tree that has this digest.
pub(in crate::state) fn why_no_receipt(store: Option<Store>, digest: &str, if_never_run: &str) -> String {
    match store.and_then(|store| Record::load(&store).ok().flatten()) {
        None => if_never_run.into(),
        Some(last) if last.tree.as_deref() != Some(digest) => "files have changed since the last run".into(),
        Some(last) if last.partial => "the last run was partial".into(),
        Some(last) if last.line.starts_with("PASS") => {
            "the last run left no receipt, or a later one did not end".into()
        }
        Some(last) => format!("the last run said: {}", last.line),
    }
}

fn full_run_hint(policy: &Policy) -> String {
    format!("run `{}`, and fix what fails", whole_project_command(policy, "quiet-test"))
}

/// The call of `program` that covers the whole project, from wherever the reader is.
pub(in crate::state) fn whole_project_command(policy: &Policy, program: &str) -> String {
    let (root, dir) = (policy.project().root(), policy.project().dir());
    if root == dir { program.into() } else { words::command([program, "-C", &root.to_string_lossy()]) }
}

impl Coverage {
    /// A line for each of [`new_quarantine`](Self::new_quarantine).
    pub fn quarantine_lines(&self) -> impl Iterator<Item = String> {
        let line = |Quarantined { test, reason, expires }: &_| {
            format!("quarantined on this branch: {test} until {expires} ({reason})")
        };
        self.new_quarantine.iter().map(line)
    }
}

impl Report for Coverage {
    fn render(&self, page: &mut Page) {
        const NAMED: usize = 5;
        if let Some(next) = &self.next {
            page.next_step(format!("next: {next}"));
            let changed = words::count(self.changed.len(), "changed path");
            page.line(format!("UNTESTED no full test pass covers {changed}: {}", self.reason));
            self.changed.iter().take(NAMED).for_each(|path| page.line(format!("  {path}")));
            if self.changed.len() > NAMED {
                page.cut(words::count(self.changed.len() - NAMED, "path"), "quiet-test check --json --budget 0");
            }
        } else {
            page.line(format!("OK {}", self.reason));
        }
        page.list("quarantine entries", self.quarantine_lines());
    }

    fn exit(&self) -> Exit {
        if self.covered { Exit::Done } else { Exit::No }
    }

    fn whole(&self) -> String {
        "quiet-test check --budget 0".into()
    }

    fn verdict_colour(&self) -> Option<Colour> {
        Some(Colour::of_exit(self.exit()))
    }
}
