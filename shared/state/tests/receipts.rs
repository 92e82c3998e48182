//! The working trees that had a full pass.

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::Tree;
use super::tree::Reading;
use crate::files;
use crate::git::Repo;
use crate::output::Store;
use crate::policy::tests::Quarantined;

const RECEIPTS: &str = "receipts.json";
const KEPT: usize = 20;
/// Only the newest receipts say how their tree was read, since each can cost a reading of its files.
const KEPT_READINGS: usize = 3;

/// The working trees that had a full pass.
#[derive(Default, Serialize, Deserialize)]
pub struct Receipts {
    /// The commit at the last full pass or, before there is one, at the first run.
    pub(in crate::state) anchor: Option<String>,
    passes: Vec<Receipt>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Receipt {
    pub tree: String,
    /// The quarantine entries without which the run would have failed.
    pub excused: Vec<Quarantined>,
    #[serde(default)]
    reading: Reading,
}

impl Receipts {
    /// A damaged file holds no receipts, which costs one more run.
    pub fn load(store: &Store) -> Self {
        store.load(RECEIPTS).ok().flatten().unwrap_or_default()
    }

    pub fn add(&mut self, tree: &str, excused: Vec<Quarantined>) {
        self.revoke(tree);
        self.passes.insert(0, Receipt { tree: tree.to_owned(), excused, reading: Reading::default() });
        self.passes.truncate(KEPT);
        self.passes.iter_mut().skip(KEPT_READINGS).for_each(|old| old.reading = Reading::default());
        self.anchor = None;
    }

    pub fn revoke(&mut self, tree: &str) {
        self.passes.retain(|receipt| receipt.tree != tree);
    }

    /// Gives the current commit, which spares [`save`](Self::save) asking git for it.
    pub fn anchor_at(&mut self, head: Option<String>) {
        self.anchor = self.anchor.take().or(head);
    }

    pub fn save(mut self, store: &Store, repo: &Repo) -> Result<()> {
        if self.anchor.is_none() {
            self.anchor = repo.head()?;
        }
        store.save(RECEIPTS, &self)
    }

    /// Loads, changes and saves the receipts, while other runs wait. If they cannot be saved they
    /// are removed, since the change may have withdrawn one. It starts no program.
    #[doc(hidden)]
    pub fn update(store: &Store, change: impl FnOnce(&mut Self)) -> Result<()> {
        let _lock = files::lock(store.path())?;
        let mut receipts = Self::load(store);
        change(&mut receipts);
        store.save(RECEIPTS, &receipts).inspect_err(|_| drop(store.remove(RECEIPTS)))
    }

    /// Records a full pass of a working tree, in a way that outlasts a commit.
    #[doc(hidden)]
    pub fn add_tree(&mut self, tree: &Tree, excused: Vec<Quarantined>) {
        self.revoke_tree(tree);
        self.add(&tree.digest(), excused);
        self.passes[0].reading = tree.reading();
    }

    #[doc(hidden)]
    pub fn revoke_tree(&mut self, tree: &Tree) {
        let digest = tree.digest();
        self.passes.retain(|receipt| !receipt.is_for(tree, &digest));
    }

    #[doc(hidden)]
    pub fn covers(&self, tree: &Tree) -> bool {
        self.find(tree).is_some()
    }

    pub(super) fn find(&self, tree: &Tree) -> Option<&Receipt> {
        let digest = tree.digest();
        self.passes.iter().find(|receipt| receipt.is_for(tree, &digest))
    }
}

impl Receipt {
    fn is_for(&self, tree: &Tree, digest: &str) -> bool {
        self.tree == digest || (self.reading != Reading::default() && self.tree == tree.digest_by(&self.reading))
    }
}
