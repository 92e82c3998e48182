//! Whether the changes in a working tree have had a full pass of quiet-lint.
//!
//! Its record and receipts have the form of the tests', in a folder of their own. Formatters read
//! Markdown, so the policy given here is one [`counting_markdown`](Policy::counting_markdown).

use anyhow::Result;
use serde::Serialize;

use super::tests::{Last, Receipts, Tree, last_in, start_of_work, whole_project_command, why_no_receipt};
use crate::Exit;
use crate::git::{Repo, quoted};
use crate::output::{Colour, Page, Report, Store, words};
use crate::policy::Policy;
use crate::policy::tests::is_markdown;

/// The folder under `.curbs/`.
pub const AREA: &str = "lint";

/// The answer of `quiet-lint check` and of the stop hook.
#[derive(Debug, Serialize)]
pub struct Coverage {
    pub covered: bool,
    pub reason: String,
    /// The paths that differ from where this work began, when no pass covers them.
    pub changed: Vec<String>,
    /// What to do about it.
    pub next: Option<String>,
}

pub fn coverage(policy: &Policy, repo: &Repo) -> Result<Coverage> {
    let covered = |reason: &str| Ok(Coverage { covered: true, reason: reason.into(), changed: Vec::new(), next: None });
    let store = Store::open(policy.project(), AREA)?;
    let receipts = store.as_ref().map(Receipts::load).unwrap_or_default();
    let tree = Tree::working(repo, policy)?;
    if receipts.covers(&tree) {
        return covered("a full lint pass covers this working tree");
    }
    let base = start_of_work(repo, receipts.anchor.as_deref())?;
    let committed = Tree::committed(repo, policy, base.as_deref())?;
    let changed: Vec<_> = tree.changes(&committed).collect();
    if changed.iter().copied().all(is_markdown) {
        return covered("nothing that needs a check has changed");
    }
    let reason = why_no_receipt(store, &tree.digest(), "quiet-lint has not run");
    let next = format!("run `{}`, and fix what it finds", whole_project_command(policy, "quiet-lint"));
    Ok(Coverage { covered: false, reason, changed: changed.into_iter().map(quoted).collect(), next: Some(next) })
}

/// The last run in this project.
pub fn last(policy: &Policy) -> Result<Option<Last>> {
    last_in(policy, AREA)
}

impl Report for Coverage {
    fn render(&self, page: &mut Page) {
        let Some(next) = &self.next else { return page.line(format!("OK {}", self.reason)) };
        page.next_step(format!("next: {next}"));
        let changed = words::count(self.changed.len(), "changed path");
        page.line(format!("UNCHECKED no full lint pass covers {changed}: {}", self.reason));
        page.line(format!("  {}", words::some_of(self.changed.iter().cloned())));
    }

    fn exit(&self) -> Exit {
        if self.covered { Exit::Done } else { Exit::No }
    }

    fn whole(&self) -> String {
        "quiet-lint check --budget 0".into()
    }

    fn verdict_colour(&self) -> Option<Colour> {
        Some(Colour::of_exit(self.exit()))
    }
}
