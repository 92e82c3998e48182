//! Follows a PEM private key from line to line, which no single-line pattern can.

use std::ops::Range;
use std::sync::LazyLock;

use memchr::memmem;
use regex::bytes::Regex;

/// Room for the `Proc-Type` and `DEK-Info` headers and the blank line after them.
const HEADER_LINES: u8 = 3;

static MENTION: LazyLock<memmem::Finder> = LazyLock::new(|| memmem::Finder::new("PRIVATE KEY"));
static FULL_LINE: LazyLock<Regex> = LazyLock::new(|| pattern(r"([A-Za-z0-9/][A-Za-z0-9+/]{39,}=*)"));
static LAST_LINE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"(?-u)(?:^|[\s"'+-])([A-Za-z0-9/][A-Za-z0-9+/]+=*)(?:\\n)?["',+\s]*$"#));

fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("the pattern is valid")
}

/// Where a stream stands.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum PrivateKey {
    #[default]
    Outside,
    /// After the opening marker. Code that only mentions the marker runs out of header lines.
    Headers(u8),
    Body,
}

impl PrivateKey {
    /// The key's base64 on the next line. Whatever stands before it (a diff sign, a timestamp) stays.
    pub(super) fn material(&mut self, line: &[u8]) -> Option<Range<usize>> {
        let has = |marker: &[u8]| memmem::find(line, marker).is_some();
        let find = |regex: &Regex| Some(regex.captures(line)?.get(1)?.range());
        let opens = MENTION.find(line).is_some() && has(b"-----BEGIN") && !has(b"-----END");
        let (next, material) = match *self {
            _ if opens => (Self::Headers(HEADER_LINES), None),
            Self::Outside => (Self::Outside, None),
            _ if has(b"-----END") => (Self::Outside, find(&FULL_LINE)),
            _ if FULL_LINE.is_match(line) => (Self::Body, find(&FULL_LINE)),
            Self::Body => (Self::Outside, find(&LAST_LINE)),
            Self::Headers(left) => (left.checked_sub(1).map_or(Self::Outside, Self::Headers), None),
        };
        *self = next;
        material
    }
}
