//! Gives a receipt for a full pass, or for passes of every suite, and withdraws one after a failure.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use curbs::git::{Repo, quoted};
use curbs::output::Store;
use curbs::policy::Policy;
use curbs::policy::tests::Quarantined;
use curbs::state::tests::{Receipts, Tree, changed_paths};
use serde::{Deserialize, Serialize};

use crate::plan::{Plan, stands_for};
use crate::report::{Report, Verdict};
use crate::run::in_parallel;
use crate::suites::Suite;

const SUITE_PASSES: &str = "suites.json";

/// The repository, and its working tree before a run.
pub struct Snapshot {
    repo: Repo,
    tree: Tree,
}

/// The tree that a run tested.
pub struct Tested {
    before: Snapshot,
    /// `None` if git could not be asked.
    after: Option<Tree>,
    head: Option<String>,
}

/// The suites that have passed, each as a whole, on one tree.
#[derive(Default, Serialize, Deserialize)]
struct SuitePasses {
    tree: String,
    suites: Vec<Suite>,
    excused: Vec<Quarantined>,
}

impl Snapshot {
    /// `None` outside a repository.
    pub fn take(policy: &Policy) -> Result<Option<Self>> {
        Repo::find(policy)?.map(|repo| Tree::working(&repo, policy).map(|tree| Self { repo, tree })).transpose()
    }

    pub fn withdraw_receipt(&self, store: &Store) -> Result<()> {
        store.remove(SUITE_PASSES)?;
        Receipts::update(store, |receipts| receipts.revoke_tree(&self.tree))
    }
}

/// What goes wrong here is noted in the report, and leaves no receipt.
pub fn update(
    policy: &Policy,
    store: &Store,
    before: Snapshot,
    plan: &Plan,
    was_stopped: bool,
    report: &mut Report,
) -> Tested {
    // Once we are told to stop, git would not be given the time either.
    let (after, head) = if was_stopped {
        (Ok(None), Ok(None))
    } else {
        in_parallel(|| before.tree.read_again(&before.repo, policy).map(Some), || before.repo.head())
    };
    let (after, unread) = after.map_or_else(|error| (None, Err(error)), |after| (after, Ok(())));
    let tested = Tested { before, after, head: head.ok().flatten() };
    if let Err(error) = tested.record(policy.project().root(), store, plan, report).and(unread) {
        report.notes.push(format!("no receipt for the stop hook: {error:#}"));
    }
    tested
}

impl Tested {
    fn record(&self, root: &Path, store: &Store, plan: &Plan, report: &mut Report) -> Result<()> {
        let has_passed = report.verdict == Verdict::Pass;
        let has_failed = report.failed > 0 || (!has_passed && !report.partial);
        let mut saved = Ok(());
        Receipts::update(store, |receipts| {
            let passes = self.add_suite_passes(root, store, plan, report);
            let adds_up = !plan.all.is_empty() && plan.all.iter().all(|suite| passes.suites.contains(suite));
            let ran_a_whole_suite = report.suites.iter().any(|result| result.is_whole);
            saved = store.save(SUITE_PASSES, &passes).inspect_err(|_| drop(store.remove(SUITE_PASSES)));
            match self.unedited() {
                Some(tree) if has_passed && !report.partial => receipts.add_tree(tree, report.quarantined.clone()),
                Some(tree) if has_passed && adds_up && ran_a_whole_suite => {
                    receipts.add_tree(tree, passes.excused);
                    report.notes.push("with earlier runs, every suite has now passed on this tree".into());
                }
                _ if has_failed => {
                    [&self.before.tree].into_iter().chain(&self.after).for_each(|tree| receipts.revoke_tree(tree))
                }
                _ => {}
            }
            receipts.anchor_at(self.head.clone());
        })?;
        if let (Some(path), true) = (self.edit(), has_passed && !report.partial) {
            bail!("{} changed during the run; if the tests write it, have git ignore it", quoted(path));
        }
        saved
    }

    /// The earlier passes of suites on this tree, with this run's added and its faults taken away.
    fn add_suite_passes(&self, root: &Path, store: &Store, plan: &Plan, report: &Report) -> SuitePasses {
        let earlier = store.load::<SuitePasses>(SUITE_PASSES).ok().flatten();
        let mut passes = earlier.filter(|earlier| earlier.tree == self.before.tree.digest()).unwrap_or_default();
        for result in report.suites.iter().filter(|result| result.is_whole && self.unedited().is_some()) {
            let covered = plan.all.iter().filter(|suite| stands_for(root, &result.suite, suite));
            let new: Vec<_> = covered.filter(|suite| !passes.suites.contains(suite)).cloned().collect();
            passes.suites.extend(new);
        }
        for failed in report.suites.iter().filter(|result| result.has_fault()).map(|result| &result.suite) {
            let is_alike = |suite: &Suite| suite.dir == failed.dir && suite.language() == failed.language();
            let is_known = plan.all.iter().any(is_alike);
            // A suite that no full run has, such as a script, may have run the tests of any other.
            passes.suites.retain(|suite| is_known && !is_alike(suite));
        }
        let new: Vec<_> = report.quarantined.iter().filter(|entry| !passes.excused.contains(entry)).cloned().collect();
        passes.excused.extend(new);
        SuitePasses { tree: self.digest(), ..passes }
    }

    fn edit(&self) -> Option<&Path> {
        self.after.as_ref()?.first_edit_since(&self.before.tree)
    }

    /// The tree as the run left it, if nobody edited it meanwhile.
    fn unedited(&self) -> Option<&Tree> {
        self.after.as_ref().filter(|_| self.edit().is_none())
    }

    pub fn digest(&self) -> String {
        self.unedited().unwrap_or(&self.before.tree).digest()
    }

    pub fn digest_before(&self) -> String {
        self.before.tree.digest()
    }

    /// The current commit, if the run began with nothing changed since.
    pub fn clean_commit(&self, policy: &Policy) -> Option<&str> {
        let head = self.head.as_deref()?;
        let committed = Tree::committed(&self.before.repo, policy, Some(head)).ok()?;
        self.before.tree.first_edit_since(&committed).is_none().then_some(head)
    }

    pub fn changed_during_run(&self) -> Vec<String> {
        self.after.iter().flat_map(|after| after.changes(&self.before.tree)).map(quoted).collect()
    }

    /// The files that differ from where the work in hand began.
    pub fn changed_in_this_work(&self, policy: &Policy) -> Result<Vec<PathBuf>> {
        let mut paths = changed_paths(policy, &self.before.repo, &self.before.tree)?;
        paths.retain(|path| self.before.repo.root().join(path).exists());
        Ok(paths)
    }
}
