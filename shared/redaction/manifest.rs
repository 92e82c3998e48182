//! Follows a Kubernetes `Secret`, whose data is secret under any name.

use memchr::memmem;

use super::Secret;
use super::literal::Cursor;
use super::name::{Meaning, Name};
use super::named::judge;

/// Room for the metadata between `kind` and `data`.
const METADATA_LINES: u8 = 30;

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Manifest {
    #[default]
    Outside,
    BeforeData {
        lines_left: u8,
    },
    /// Below the `data` that stands in this column.
    Data {
        column: usize,
    },
}

impl Manifest {
    /// Takes the next line, and gives its value if that is data.
    pub fn read(&mut self, line: &[u8]) -> Option<Secret> {
        let line = line.trim_ascii_end();
        if line.ends_with(b"kind: Secret") {
            *self = Self::BeforeData { lines_left: METADATA_LINES };
            return None;
        }
        if *self == Self::Outside {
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
        *self = match (*self, key.clone().map(|key| (key.start, &line[key]))) {
            _ if line.ends_with(b"---") => Self::Outside,
            (Self::Data { column }, Some((start, _))) if start > column => return value_after(line, key?.end),
            (_, Some((column, b"data" | b"stringData"))) => Self::Data { column },
            (_, Some((_, b"kind"))) | (Self::BeforeData { lines_left: 0 }, _) | (Self::Data { .. }, Some(_)) => {
                Self::Outside
            }
            (Self::BeforeData { lines_left }, _) => Self::BeforeData { lines_left: lines_left - 1 },
            (unchanged, _) => unchanged,
        };
        None
    }
}

fn value_after(line: &[u8], colon: usize) -> Option<Secret> {
    let mut cursor = Cursor { line, at: colon + 1 };
    cursor.take_spaces();
    let literal = cursor.quoted().or_else(|| cursor.bare(false))?;
    let (name, kind) = (Name { meaning: Meaning::Secret, is_variable: false }, "secret field");
    let is_padded_base64 = literal.range.len().is_multiple_of(4) && line[literal.range.clone()].ends_with(b"=");
    if is_padded_base64 { Some(Secret { range: literal.range, kind }) } else { judge(name, &literal, line, kind) }
}
