//! Numbers a hidden value that would otherwise read the same as a different one.
//!
//! A number only counts values in the order they were met, so it says nothing about any of them.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::sync::{Mutex, OnceLock, PoisonError};

use super::words;

/// Past this many values, memory matters more than telling them apart.
const MOST_REMEMBERED: usize = 10_000;
const LONGEST_LABEL: usize = 200;
/// With one of these before it, a value is one side of a comparison.
const COMPARING: &str = "assert assertion expected expect received actual got want wanted left right equal was";

static MARKS: OnceLock<Mutex<Marks>> = OnceLock::new();

#[derive(Default)]
struct Marks {
    hasher: RandomState,
    /// The value that was first seen under each label, and which goes without a number there.
    first: HashMap<String, u64>,
    numbers: HashMap<u64, usize>,
}

/// Starts numbering, for the rest of this command. Without it, equal text is always redacted alike.
pub(crate) fn tell_values_apart() {
    MARKS.get_or_init(Mutex::default);
}

/// What replaces `value`. `before` and `after` are the text beside it on its line.
pub(super) fn mask(value: &[u8], before: &[u8], after: &[u8]) -> String {
    let number = MARKS
        .get()
        .filter(|_| !before.is_empty() || !after.is_empty())
        .and_then(|marks| marks.lock().unwrap_or_else(PoisonError::into_inner).number(label(before, after), value));
    number.map_or_else(|| super::MASK.to_owned(), |number| format!("[redacted #{number}]"))
}

/// What a reader knows a value by: the words before it, less signs, times and line numbers.
fn label(before: &[u8], after: &[u8]) -> String {
    let before = String::from_utf8_lossy(&before[before.len().saturating_sub(LONGEST_LABEL)..]);
    let after = String::from_utf8_lossy(&after[..after.len().min(8)]);
    let words = words::split(&before);
    let has_operator = [&before, &after].iter().any(|text| text.contains("== ") || text.contains("!= "));
    if has_operator || words.iter().any(|word| words::is_among(word, COMPARING)) {
        "==".to_owned()
    } else {
        words.concat()
    }
}

impl Marks {
    fn number(&mut self, label: String, value: &[u8]) -> Option<usize> {
        let value = self.hasher.hash_one(value);
        if self.first.len() + self.numbers.len() >= MOST_REMEMBERED {
            return self.numbers.get(&value).copied().filter(|_| self.first.get(&label) != Some(&value));
        }
        if *self.first.entry(label).or_insert(value) == value {
            return None;
        }
        let next = self.numbers.len() + 2;
        Some(*self.numbers.entry(value).or_insert(next))
    }
}
