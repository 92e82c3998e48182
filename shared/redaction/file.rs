//! Reads whole files for their secrets, which can then be hidden in any fragment or copy.

use std::ops::Range;

use super::known::{Known, KnownValue, learn};
use super::literal::Cursor;
use super::name::{Meaning, Name};
use super::{Finder, Secret, manifest, named, private_key, value, words};

/// The values to hide everywhere, from a file that is secret by its path.
pub(crate) fn in_secret_file(file_name: &str, text: &str) -> Vec<KnownValue> {
    let mut values = distinctive_values(text.as_bytes());
    values.extend(text.lines().filter_map(setting).filter_map(|(name, value)| KnownValue::of_setting(name, value)));
    // As in `secrets/db_password`, the file may be one value, under the file's name.
    if !text.trim().contains([' ', ':', '\n']) && !text.trim().trim_end_matches('=').contains('=') {
        values.extend(KnownValue::of_setting(file_name.trim_end_matches(".txt"), text.trim()));
    }
    values
}

/// The name and value of `NAME=value` or `name: value`. In a file of settings, a value is never code.
fn setting(line: &str) -> Option<(&str, &str)> {
    let (name, value) = line.split_once(['=', ':'])?;
    let name = name.split_whitespace().next_back()?.trim_matches(['"', '\'']);
    let value = value.trim();
    let quoted = ['"', '\''].into_iter().find_map(|quote| Some(value.strip_prefix(quote)?.split_once(quote)?.0));
    Some((name, quoted.or(value.split(" #").next())?.trim_end()))
}

pub(super) fn distinctive_values(text: &[u8]) -> Vec<KnownValue> {
    let mut values: Vec<_> = secrets(text).into_iter().flat_map(|secret| known_parts(text, &secret)).collect();
    values.retain(|known| value::is_distinctive(&String::from_utf8_lossy(&known.bytes)));
    values
}

/// A key in a string has `\n` between the lines that a program would print.
fn known_parts(text: &[u8], secret: &Secret) -> Vec<KnownValue> {
    let whole = String::from_utf8_lossy(&text[secret.range.clone()]);
    whole.split("\\n").map(|part| KnownValue { bytes: part.trim().into(), kind: secret.kind }).collect()
}

/// The secrets that `text` itself gives away, whatever else is known.
fn secrets(text: &[u8]) -> Vec<Secret> {
    Finder::default().secrets(text, &Known::default())
}

fn doubtful_part(line: &[u8]) -> Option<Range<usize>> {
    let name = Name { meaning: Meaning::Password, is_variable: true };
    let random_word = || named::lone_value(line).filter(|word| words::is_random(&word.text(line)));
    private_key::possible_material(line).or_else(|| manifest::possible_data(line)).or_else(|| {
        let literal = named::value_field(Cursor { line, at: 0 }, named::REACH).or_else(random_word)?;
        Some(named::judge(name, &literal, line, "")?.range)
    })
}

/// The secrets of one file, for a command that shows only fragments of it.
pub struct FileSecrets {
    text: Vec<u8>,
    secrets: Vec<Secret>,
}

impl FileSecrets {
    pub fn of(text: Vec<u8>) -> Self {
        Self { secrets: Finder::default().secrets(&text, &Known::get()), text }
    }

    /// Whether `line` could hold a secret that only the lines before it give away.
    pub fn could_matter_to(line: &[u8]) -> bool {
        doubtful_part(line).is_some()
    }

    /// Hides that possible secret from now on, for when the file cannot be read.
    pub fn presume_in(line: &[u8]) {
        let known = doubtful_part(line).map(|part| KnownValue { bytes: line[part].to_vec(), kind: "possible secret" });
        learn(Vec::from_iter(known));
    }

    /// Like [`presume_in`](Self::presume_in), but only for what could be part of a private key.
    pub fn presume_key_in(line: &[u8]) {
        if private_key::possible_material(line).is_some() {
            Self::presume_in(line);
        }
    }

    /// Hides them from now on, wherever they turn up.
    pub fn learn(&self) {
        learn(self.secrets.iter().flat_map(|secret| known_parts(&self.text, secret)).collect());
    }

    pub fn values(&self) -> impl Iterator<Item = &[u8]> {
        self.secrets.iter().map(|secret| &self.text[secret.range.clone()])
    }

    /// Whether `piece` has a part of a secret, at any of the places where the file holds it.
    pub fn overlap(&self, piece: &[u8]) -> bool {
        let reach = piece.len().saturating_sub(1);
        let around = |range: &Range<usize>| {
            &self.text[range.start.saturating_sub(reach)..self.text.len().min(range.end + reach)]
        };
        !piece.is_empty()
            && self.secrets.iter().any(|secret| memchr::memmem::find(around(&secret.range), piece).is_some())
    }
}
