//! Follows a Kubernetes `Secret`, in YAML or JSON, whose data is secret under any name.

use std::ops::Range;

use base64::prelude::{BASE64_STANDARD, Engine};
use memchr::memmem;

use super::Secret;
use super::literal::Cursor;
use super::name::{Meaning, Name};
use super::named::judge;
use super::words::{is_hexadecimal, is_random};

/// Is in the first line of a manifest whose keys are sorted.
pub(super) const KEYWORD: &str = "apiVersion";
/// Room for the metadata between `kind` and `data`.
const METADATA_LINES: u8 = 30;
/// A shorter word is too often base64 by chance.
const SHORTEST_ENCODED: usize = 8;

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Manifest {
    #[default]
    Outside,
    /// kubectl sorts the keys, so `data` follows the version, and the kind comes only afterwards.
    AfterVersion,
    BeforeData {
        lines_left: u8,
    },
    /// Below the `data` that stands in this column. Without a kind, it may be a `ConfigMap`'s.
    Data {
        column: usize,
        has_kind: bool,
    },
}

impl Manifest {
    /// Takes the next line, and gives its value if that is data.
    pub fn read(&mut self, line: &[u8]) -> Option<Secret> {
        let line = line.trim_ascii_end();
        if line.ends_with(b"kind: Secret") || line.ends_with(br#""kind": "Secret","#) {
            *self = Self::BeforeData { lines_left: METADATA_LINES };
            return None;
        }
        let is_version = line.ends_with(b"apiVersion: v1") || line.ends_with(br#""apiVersion": "v1","#);
        if *self == Self::Outside && !is_version {
            return None;
        }
        let colon = memmem::find(line, b": ").or(line.ends_with(b":").then(|| line.len() - 1));
        let key_start = |colon: usize| {
            line[..colon]
                .iter()
                .rposition(|byte| b" +".contains(byte))
                .map_or(usize::from(line[0] == b'-'), |at| at + 1)
        };
        let key = colon.map(|colon| key_start(colon).min(colon)..colon);
        *self = match (*self, key.clone().map(|key| (key.start, unquoted(&line[key])))) {
            _ if line.ends_with(b"---") => Self::Outside,
            (Self::Data { column, has_kind }, Some((start, _))) if start > column => {
                return value_after(line, key?.end, has_kind);
            }
            (before, _) if is_version && !matches!(before, Self::BeforeData { .. }) => Self::AfterVersion,
            (before, Some((column, b"data" | b"stringData"))) => {
                let has_kind = matches!(before, Self::BeforeData { .. } | Self::Data { has_kind: true, .. });
                Self::Data { column, has_kind }
            }
            (_, Some((_, b"kind")))
            | (Self::AfterVersion | Self::BeforeData { lines_left: 0 }, _)
            | (Self::Data { .. }, Some(_)) => Self::Outside,
            (Self::BeforeData { lines_left }, _) => Self::BeforeData { lines_left: lines_left - 1 },
            (unchanged, _) => unchanged,
        };
        None
    }
}

/// What could be a `Secret`'s data, in a line that is seen without those before it.
pub(super) fn possible_data(line: &[u8]) -> Option<Range<usize>> {
    Some(value_after(line, memmem::rfind(line, b": ")?, false)?.range)
}

fn unquoted(key: &[u8]) -> &[u8] {
    key.strip_prefix(b"\"").and_then(|key| key.strip_suffix(b"\"")).unwrap_or(key)
}

fn value_after(line: &[u8], colon: usize, has_kind: bool) -> Option<Secret> {
    let mut cursor = Cursor { line, at: colon + 1 };
    cursor.take_spaces();
    let literal = cursor.quoted().or_else(|| cursor.bare(false))?;
    let (name, kind) = (Name { meaning: Meaning::Secret, is_variable: false }, "secret field");
    if is_encoded(&literal.text(line)) {
        Some(Secret { range: literal.range, kind })
    } else {
        judge(name, &literal, line, kind).filter(|_| has_kind)
    }
}

/// Whether a value is base64 on purpose: it is padded, holds text, or is random and no digest.
fn is_encoded(value: &str) -> bool {
    if value.len().is_multiple_of(4) && value.ends_with('=') {
        return true;
    }
    let Ok(decoded) = BASE64_STANDARD.decode(value) else { return false };
    let holds_text = decoded.iter().all(|byte| byte.is_ascii_graphic() || byte.is_ascii_whitespace());
    value.len() >= SHORTEST_ENCODED && (holds_text || is_random(value) && !is_hexadecimal(value))
}
