//! Finds secrets in text, and replaces them.
//!
//! A secret is found by its own shape (`pattern`), by the name that it is given (`named`), by the lines
//! before it (`private_key`, `manifest`), or because its value is known (`known`).

mod file;
mod finder;
mod json;
mod known;
mod literal;
mod manifest;
mod marks;
mod name;
mod named;
mod pattern;
mod private_key;
mod scanner;
mod value;
mod words;

use std::borrow::Cow;
use std::ops::Range;
use std::sync::LazyLock;

use crate::text::clean;
pub use file::FileSecrets;
pub(crate) use file::in_secret_file;
use finder::Finder;
pub use finder::not_secret;
pub(crate) use json::sanitized;
use known::Known;
pub(crate) use known::{KnownValue, learn_now, learn_when_needed};
pub(crate) use marks::tell_values_apart;
pub use pattern::SecretPattern;
use scanner::{SCANNER, USER_PATTERNS};

/// What stands in place of a secret.
pub const MASK: &str = "[redacted]";

/// Where a secret lies in some text.
#[derive(Clone, Debug)]
struct Secret {
    range: Range<usize>,
    kind: &'static str,
}

/// Adds the user's own patterns. Only the first call counts, and [`run`](crate::run) makes it.
pub fn also_redact(patterns: Vec<SecretPattern>) {
    USER_PATTERNS.get_or_init(|| patterns);
}

/// Builds the scanner ahead of its first use, unless the user's patterns are still to come.
pub fn prepare_redaction() {
    if USER_PATTERNS.get().is_some() {
        LazyLock::force(&SCANNER);
        learn_now();
    }
}

/// Redacts a stream that arrives in whole lines. The number of lines never changes.
#[derive(Default)]
pub struct Redactor {
    finder: Finder,
    found: usize,
}

impl Redactor {
    /// How many secrets have been replaced so far.
    pub fn found(&self) -> usize {
        self.found
    }

    pub fn text<'a>(&mut self, lines: &'a str) -> Cow<'a, str> {
        match self.bytes(lines.as_bytes()) {
            Cow::Borrowed(_) => Cow::Borrowed(lines),
            Cow::Owned(bytes) => Cow::Owned(String::from_utf8_lossy(&bytes).into_owned()),
        }
    }

    pub fn bytes<'a>(&mut self, lines: &'a [u8]) -> Cow<'a, [u8]> {
        let secrets = self.finder.secrets(lines, &Known::get());
        if secrets.is_empty() {
            return Cow::Borrowed(lines);
        }
        let (mut redacted, mut copied, mut mask) = (Vec::with_capacity(lines.len()), 0, String::new());
        let mut last_key_line = None;
        for Secret { range, kind } in secrets {
            let between = &lines[copied..range.start];
            let before = between.rsplit(|byte| *byte == b'\n').next().unwrap_or_default();
            // The lines of one key share a mark. A diff's sign tells the old key from the new.
            let key_line = (kind == private_key::KIND).then(|| before.first());
            if key_line.is_none() || key_line != last_key_line || memchr::memchr_iter(b'\n', between).count() > 1 {
                let after = lines[range.end..].iter().take(8).take_while(|byte| **byte != b'\n').count();
                mask = marks::mask(&lines[range.clone()], before, &lines[range.end..range.end + after]);
            }
            redacted.extend_from_slice(between);
            redacted.extend_from_slice(mask.as_bytes());
            (copied, last_key_line) = (range.end, key_line);
            self.found += 1;
        }
        redacted.extend_from_slice(&lines[copied..]);
        Cow::Owned(redacted)
    }
}

/// Replaces every secret in `text`.
pub fn redact(text: &str) -> Cow<'_, str> {
    Redactor::default().text(text)
}

/// Text made fit to show or save: cleaned, then redacted.
pub fn sanitize(text: &str) -> Cow<'_, str> {
    match clean(text) {
        Cow::Borrowed(text) => redact(text),
        Cow::Owned(text) => Cow::Owned(redact(&text).into_owned()),
    }
}

/// The kind of the first secret in `text`, for saying what sits somewhere without showing it.
pub fn secret_kind(text: &str) -> Option<&'static str> {
    find_secrets(text).first().map(|found| found.kind)
}

/// A secret's place and kind, without its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Found {
    /// Counted from 1.
    pub line: usize,
    pub kind: &'static str,
}

/// Every secret in `text`, in order. Give a whole file where there is one: a key is known by the lines before it.
pub fn find_secrets(text: &str) -> Vec<Found> {
    let (mut line, mut counted) = (1, 0);
    let place = |Secret { range, kind }| {
        line += memchr::memchr_iter(b'\n', &text.as_bytes()[counted..range.start]).count();
        counted = range.start;
        Found { line, kind }
    };
    Finder::default().secrets(text.as_bytes(), &Known::get()).into_iter().map(place).collect()
}
