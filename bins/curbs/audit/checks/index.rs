//! Finds the rules that cover another, without comparing every pair.

use std::collections::{BTreeSet, HashMap};

use crate::audit::survey::Entry;

pub struct Index<'a> {
    by_start: HashMap<String, Vec<(usize, &'a Entry)>>,
    start_lengths: BTreeSet<usize>,
}

impl<'a> Index<'a> {
    pub fn new(entries: impl IntoIterator<Item = &'a Entry>) -> Self {
        let mut by_start: HashMap<_, Vec<_>> = HashMap::new();
        for (position, entry) in entries.into_iter().enumerate() {
            by_start.entry(entry.matcher.fixed_start()).or_default().push((position, entry));
        }
        Self { start_lengths: by_start.keys().map(String::len).collect(), by_start }
    }

    /// The rules that match every call that `entry` does, each with its position. The widest come first.
    pub fn covering(&self, entry: &Entry) -> impl Iterator<Item = (usize, &'a Entry)> {
        let start = entry.matcher.fixed_start();
        let lengths = self.start_lengths.range(..=start.len());
        let candidates = lengths.filter_map(move |length| self.by_start.get(start.get(..*length)?)).flatten();
        candidates.copied().filter(|(_, other)| other.matcher.covers(&entry.matcher))
    }
}
