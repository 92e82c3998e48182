//! Follows a PEM private key from line to line, which no single-line pattern can.

use std::ops::Range;
use std::sync::LazyLock;

use memchr::memmem;

use super::words::{is_hexadecimal, is_random};

pub(super) const KIND: &str = "private key";
/// Room for the `Proc-Type` and `DEK-Info` headers and the blank line after them.
const HEADER_LINES: u8 = 3;
const SHORTEST_FULL_LINE: usize = 40;
const LONGEST_FULL_LINE: usize = 80;

static MENTION: LazyLock<memmem::Finder> = LazyLock::new(|| memmem::Finder::new("PRIVATE KEY"));

/// Where a stream stands.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum PrivateKey {
    #[default]
    Outside,
    /// After the opening marker. Code that only mentions the marker runs out of header lines.
    Headers(u8),
    Body,
    /// After a key's short last line. In a diff, the key that replaces it comes next.
    AfterBody,
}

impl PrivateKey {
    /// The key's base64 on the next line. Whatever stands before it (a diff sign, a timestamp) stays.
    pub(super) fn material(&mut self, line: &[u8]) -> Option<Range<usize>> {
        let has = |marker: &[u8]| memmem::find(line, marker).is_some();
        let opens = MENTION.find(line).is_some() && has(b"-----BEGIN") && !has(b"-----END");
        let (next, material) = match *self {
            _ if opens => (Self::Headers(HEADER_LINES), None),
            Self::Outside => (Self::Outside, None),
            _ if is_conflict_marker(line) => (Self::Headers(HEADER_LINES), None),
            _ if has(b"-----END") => (Self::Outside, full_line(line)),
            _ if full_line(line).is_some() => (Self::Body, full_line(line)),
            Self::Body => (Self::AfterBody, last_run(line)),
            Self::AfterBody => (Self::Outside, None),
            Self::Headers(left) => (left.checked_sub(1).map_or(Self::Outside, Self::Headers), None),
        };
        *self = next;
        material
    }
}

/// What could be a part of a key, in a line that is seen without those before it.
pub(super) fn possible_material(line: &[u8]) -> Option<Range<usize>> {
    let is_encoded = |run: &Range<usize>| {
        let text = String::from_utf8_lossy(&line[run.clone()]);
        !is_hexadecimal(&text) && (text.ends_with('=') || is_random(&text))
    };
    let full = full_line(line).filter(|run| run.len() <= LONGEST_FULL_LINE);
    full.filter(is_encoded).or_else(|| last_run(line).filter(is_encoded))
}

/// The two sides of a merge may each go on with what came before them.
pub(super) fn is_conflict_marker(line: &[u8]) -> bool {
    ["<<<<<<<", "|||||||", "=======", ">>>>>>>"].iter().any(|marker| memmem::find(line, marker.as_bytes()).is_some())
}

/// The last long run of base64. A commit's id is none.
fn full_line(line: &[u8]) -> Option<Range<usize>> {
    let mut end = line.len();
    while end >= SHORTEST_FULL_LINE {
        let run = run_before(line, end);
        if run.len() >= SHORTEST_FULL_LINE && !line[run.clone()].iter().all(u8::is_ascii_hexdigit) {
            return Some(run);
        }
        end = run.start.min(end - 1);
    }
    None
}

/// The base64 that ends a line, but for the punctuation of a string in code.
fn last_run(line: &[u8]) -> Option<Range<usize>> {
    let end = line.iter().rposition(|byte| !b"\"',;)+ \t\r".contains(byte))? + 1;
    let run = run_before(line, line[..end].strip_suffix(b"\\n").map_or(end, <[u8]>::len));
    let stands_apart = run.start == 0 || b" \t\"'+-:".contains(&line[run.start - 1]);
    // Base64 comes in fours, but a `+` in front was taken for a sign.
    let is_whole = run.len().is_multiple_of(4) || run.len() % 4 == 3 && line[..run.start].ends_with(b"+");
    (!run.is_empty() && is_whole && stands_apart).then_some(run)
}

/// The base64 that ends at `end`, less any `+` in front, which may be the sign of a diff.
fn run_before(line: &[u8], end: usize) -> Range<usize> {
    let padding = line[..end].iter().rev().take(2).take_while(|byte| **byte == b'=').count();
    let digits =
        line[..end - padding].iter().rev().take_while(|byte| byte.is_ascii_alphanumeric() || b"+/".contains(byte));
    let start = end - padding - digits.count();
    start + line[start..end].iter().take_while(|byte| **byte == b'+').count()..end
}
