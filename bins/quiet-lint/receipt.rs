//! Records a run, gives a receipt for a full pass, and withdraws one after a failure.

use std::path::Path;

use anyhow::Result;
use curbs::git::{Repo, quoted};
use curbs::job::SessionEnd;
use curbs::output::{Store, words};
use curbs::policy::Policy;
use curbs::state::tests::{Receipts, Record, Tree};
use jiff::Timestamp;

use crate::report::{Report, Verdict};

/// The working tree at one moment. It has none outside a repository, or if git could not be asked.
#[derive(Default)]
pub struct Snapshot {
    tree: Option<Tree>,
    head: Option<String>,
    failure: Option<String>,
}

impl Snapshot {
    /// A full run ends by giving a receipt or withdrawing one. Withdrawing it first leaves none if we never get there.
    pub fn take(policy: &Policy, store: &Store, is_partial: bool) -> Self {
        Self::read(policy, |repo| {
            let tree = Tree::working(repo, policy)?;
            if !is_partial {
                Receipts::update(store, |receipts| receipts.revoke_tree(&tree))?;
            }
            Ok(tree)
        })
    }

    /// Once we are told to stop, git would not be given the time either.
    pub fn read_again(&self, policy: &Policy, was_stopped: bool) -> Self {
        match &self.tree {
            Some(tree) if !was_stopped => Self::read(policy, |repo| tree.read_again(repo, policy)),
            _ => Self::default(),
        }
    }

    fn read(policy: &Policy, tree_of: impl FnOnce(&Repo) -> Result<Tree>) -> Self {
        let read = || match Repo::find(policy)? {
            Some(repo) => Ok(Self { tree: Some(tree_of(&repo)?), head: repo.head()?, failure: None }),
            None => Ok(Self::default()),
        };
        read().unwrap_or_else(|error: anyhow::Error| Self { failure: Some(format!("{error:#}")), ..Self::default() })
    }

    /// The files that were edited between this moment and a later one. What tools leave behind does not count.
    pub fn edits_until<'a>(&'a self, later: &'a Self) -> Vec<&'a Path> {
        later.tree.iter().zip(&self.tree).flat_map(|(after, before)| after.edits_since(before)).collect()
    }
}

/// What goes wrong here is noted in the report, and leaves no receipt.
pub fn record(end: &SessionEnd, before: &Snapshot, after: &Snapshot, report: &mut Report) {
    let edits = before.edits_until(after);
    if !edits.is_empty() {
        let names = words::some_of(edits.iter().copied().map(quoted));
        report.notes.push(format!("changed while the checks ran, so there is no receipt for the stop hook: {names}"));
    }
    let checked = after.tree.as_ref().filter(|_| edits.is_empty());
    let updated = Receipts::update(&end.store, |receipts| {
        match (report.verdict, checked) {
            (Verdict::Pass, Some(tree)) if !report.partial => receipts.add_tree(tree, Vec::new()),
            (Verdict::Fail, _) => before.tree.iter().chain(&after.tree).for_each(|tree| receipts.revoke_tree(tree)),
            _ => {}
        }
        receipts.anchor_at(before.head.clone());
    });
    let failure = updated.err().map(|error| format!("{error:#}")).or(before.failure.clone()).or(after.failure.clone());
    report.notes.extend(failure.map(|why| format!("no receipt for the stop hook: {why}")));

    let (run, line, tree) = (end.name.clone(), report.headline(), checked.or(before.tree.as_ref()).map(Tree::digest));
    let record = Record { run, line, finished: Timestamp::now(), partial: report.partial, tree };
    if let Err(error) = end.save(report).and_then(|()| record.save(&end.store)) {
        report.notes.push(Record::forget(&end.store, &error));
    }
}
