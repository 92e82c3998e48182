//! Groups messages that differ only in their IDs and times.

use std::borrow::Cow;
use std::collections::HashMap;
use std::hash::Hash;
use std::sync::LazyLock;

use regex::Regex;

/// A message without the IDs, times and durations that differ between its repeats. Other numbers,
/// such as an exit code, a port or an address, stay.
pub fn without_ids(message: &str) -> Cow<'_, str> {
    static VARYING: LazyLock<Regex> = LazyLock::new(|| {
        let time = r"([0-9]{4}-[0-9]{2}-[0-9]{2}[T ])?[0-9]{2}:[0-9]{2}:[0-9]{2}([.,][0-9]+)?";
        let id = r"[0-9a-f]{8,}(-[0-9a-f]+)*";
        let duration = r"[0-9]+(\.[0-9]+)? ?ms";
        Regex::new(&format!("{time}|{id}|{duration}")).expect("the pattern is valid")
    });
    VARYING.replace_all(message, "#")
}

/// Joins the items that have the same key, each group standing where its first item did.
pub fn group<T, K: Eq + Hash>(items: impl IntoIterator<Item = T>, key: impl Fn(&T) -> K) -> Vec<Vec<T>> {
    let (mut positions, mut groups) = (HashMap::new(), Vec::<Vec<T>>::new());
    for item in items {
        let position = *positions.entry(key(&item)).or_insert(groups.len());
        match groups.get_mut(position) {
            Some(group) => group.push(item),
            None => groups.push(vec![item]),
        }
    }
    groups
}
