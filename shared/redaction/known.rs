//! Values that are known to be secrets, and are hidden wherever they turn up.

use std::collections::HashMap;
use std::sync::{LazyLock, Mutex, PoisonError, RwLock, RwLockReadGuard};

use super::Secret;
use super::name::{Meaning, Name};
use super::value::{self, Form};

/// Values are looked up by their first bytes, so none is shorter than this.
const PREFIX: usize = 4;
/// A value shorter than this could be a part of a longer word by chance.
const UNMISTAKABLE: usize = 12;

type Source = Box<dyn FnOnce() -> Vec<KnownValue> + Send>;

static KNOWN: LazyLock<RwLock<Known>> = LazyLock::new(|| RwLock::new(Known::of(in_environment())));
static UNREAD: Mutex<Option<Source>> = Mutex::new(None);

/// A secret, and what to call it.
pub(crate) struct KnownValue {
    pub(super) bytes: Vec<u8>,
    pub(super) kind: &'static str,
}

impl KnownValue {
    /// The value of a setting, if its name makes it a secret and it is too unusual to turn up by chance.
    pub fn of_setting(name: &str, value: &str) -> Option<Self> {
        let mut read = Name::read(name)?;
        // Among settings, a key with a digit in it is rarely anything else.
        if read.meaning < Meaning::Token
            && value.len() >= UNMISTAKABLE
            && value.contains(|c: char| c.is_ascii_digit())
            && name.ends_with("_KEY")
        {
            read.meaning = Meaning::Secret;
        }
        let is_secret =
            value::is_distinctive(value) && !value.contains('\n') && value::is_secret(read, Form::Stored, value);
        is_secret.then(|| Self { bytes: value.into(), kind: format!("value of {name}").leak() })
    }
}

/// Unlike an automaton, this takes no time to build, and can grow while a stream is redacted.
#[derive(Default)]
pub(super) struct Known {
    by_prefix: HashMap<[u8; PREFIX], Vec<KnownValue>>,
    /// One bit for each pair of bytes, set if a value starts with that pair.
    first_pairs: Vec<u64>,
}

impl Known {
    fn of(values: Vec<KnownValue>) -> Self {
        let mut known = Self::default();
        known.add(values);
        known
    }

    fn add(&mut self, values: Vec<KnownValue>) {
        for value in values {
            let Some(prefix) = value.bytes.first_chunk::<PREFIX>().copied() else { continue };
            let (word, bit) = pair_bit(&prefix);
            self.first_pairs.resize((1 << 16) / 64, 0);
            self.first_pairs[word] |= bit;
            let alike = self.by_prefix.entry(prefix).or_default();
            if alike.iter().all(|other| other.bytes != value.bytes) {
                alike.push(value);
            }
        }
    }

    /// All that is known, after reading what was put off.
    pub fn get() -> RwLockReadGuard<'static, Self> {
        // The lock is held while reading, so that no other thread goes ahead with less.
        let mut unread = UNREAD.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(source) = unread.take() {
            learn(source());
        }
        KNOWN.read().unwrap_or_else(PoisonError::into_inner)
    }

    /// The first known value that starts at `from` or later.
    pub fn find(&self, text: &[u8], from: usize) -> Option<Secret> {
        if self.by_prefix.is_empty() {
            return None;
        }
        let is_in_word = |at: Option<usize>| at.and_then(|at| text.get(at)).is_some_and(u8::is_ascii_alphanumeric);
        for (offset, prefix) in text[from..].windows(PREFIX).enumerate() {
            let (word, bit) = pair_bit(prefix);
            if self.first_pairs[word] & bit == 0 {
                continue;
            }
            let start = from + offset;
            let stands_here = |value: &&KnownValue| {
                let stands_apart = !is_in_word(start.checked_sub(1)) && !is_in_word(Some(start + value.bytes.len()));
                text[start..].starts_with(&value.bytes) && (value.bytes.len() >= UNMISTAKABLE || stands_apart)
            };
            let found = self.by_prefix.get(prefix).into_iter().flatten().filter(stands_here);
            if let Some(value) = found.max_by_key(|value| value.bytes.len()) {
                return Some(Secret { range: start..start + value.bytes.len(), kind: value.kind });
            }
        }
        None
    }
}

fn pair_bit(bytes: &[u8]) -> (usize, u64) {
    let pair = usize::from(u16::from_be_bytes([bytes[0], bytes[1]]));
    (pair / 64, 1 << (pair % 64))
}

/// Hides these values from now on.
pub(super) fn learn(values: Vec<KnownValue>) {
    KNOWN.write().unwrap_or_else(PoisonError::into_inner).add(values);
}

/// Like [`learn`], but `source` is asked only when something is about to be redacted. It must not
/// redact, and it takes the place of any source that has not been asked yet.
pub(crate) fn learn_when_needed(source: impl FnOnce() -> Vec<KnownValue> + Send + 'static) {
    *UNREAD.lock().unwrap_or_else(PoisonError::into_inner) = Some(Box::new(source));
}

/// Asks the source that [`learn_when_needed`] has put off.
pub(crate) fn learn_now() {
    drop(Known::get());
}

/// A child may print any of these with no name beside it.
fn in_environment() -> Vec<KnownValue> {
    let mut values = Vec::new();
    for (name, value) in std::env::vars_os() {
        let (name, value) = (name.to_string_lossy(), value.to_string_lossy());
        // The shell's names for the current and the previous folder only look like a password's.
        if matches!(&*name, "PWD" | "OLDPWD") && value.starts_with('/') {
            continue;
        }
        let has_secret_name = super::name::has_keyword(&name);
        values.extend(has_secret_name.then(|| KnownValue::of_setting(&name, &value)).flatten());
        if has_secret_name && value.contains('\n') || value.contains("://") && value.contains('@') {
            values.extend(super::file::distinctive_values(value.as_bytes()));
        }
    }
    values
}
