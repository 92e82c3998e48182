//! Turning bytes into text, and the byte-order mark that some editors put at the start of a file.

use std::borrow::Cow;

const MARK: &str = "\u{feff}";

/// Decodes UTF-8, or UTF-16 where a byte-order mark says so. The mark is dropped, and bytes that
/// are not valid become U+FFFD.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let (text, _encoding, _had_errors) = encoding_rs::UTF_8.decode(bytes);
    text
}

/// A stream as UTF-8: UTF-16 is decoded where a byte-order mark says so, and all else passes through.
pub fn reader(bytes: impl std::io::Read) -> impl std::io::Read {
    encoding_rs_io::DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes)
}

pub fn has_mark(text: &str) -> bool {
    text.starts_with(MARK)
}

pub fn without_mark(text: &str) -> &str {
    text.trim_start_matches(MARK)
}

/// Like [`without_mark`], for UTF-8 that has not been decoded yet.
pub fn bytes_without_mark(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix(MARK.as_bytes()).unwrap_or(bytes)
}

/// The offset at which the text proper starts, for edits that must leave the mark in place.
pub fn body_start(text: &str) -> usize {
    text.len() - without_mark(text).len()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_mark_chooses_the_encoding_and_is_dropped() {
        for bytes in [&b"\xc3\xa9"[..], b"\xef\xbb\xbf\xc3\xa9", b"\xff\xfe\xe9\x00", b"\xfe\xff\x00\xe9"] {
            assert_eq!(decode(bytes), "é");
        }
        assert_eq!(decode(b"caf\xe9"), "caf\u{fffd}");
    }

    #[test]
    fn only_a_mark_at_the_start_counts() {
        assert_eq!((without_mark("\u{feff}a\u{feff}"), body_start("\u{feff}a")), ("a\u{feff}", 3));
        assert!(!has_mark("a\u{feff}"));
    }
}
