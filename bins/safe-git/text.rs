//! Git's bytes as text, and the reverse of its quoting.

use std::borrow::Cow;
use std::path::PathBuf;
use std::sync::LazyLock;

use curbs::git::path_of;
use curbs::output::{clean, defuse, visible};

/// File contents for reading. What cannot be seen is spelled out, as it may be the very change.
pub fn visible_text(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text += &visible(chunk.valid());
        text.extend(chunk.invalid().iter().map(|byte| format!("\\x{byte:02x}")));
    }
    text
}

/// Breaks what a CI runner would obey, when one is reading.
pub fn defused(text: Cow<'_, str>) -> Cow<'_, str> {
    static IN_ACTIONS: LazyLock<bool> = LazyLock::new(|| std::env::var_os("GITHUB_ACTIONS").is_some());
    if *IN_ACTIONS { defuse(&text).into() } else { text }
}

/// Appends a message less its terminal codes, and says whether it had any. The field separators
/// that formats use stay, and so do the joiners in emoji.
pub fn push_message(message: &[u8], out: &mut Vec<u8>) -> bool {
    let stays = |c: char| matches!(c, '\0'..='\x04' | '\x1c'..='\x1f' | '\u{200d}' | '\u{fe0f}');
    let start = out.len();
    for chunk in message.utf8_chunks() {
        for piece in chunk.valid().split_inclusive(stays) {
            let text = piece.strip_suffix(stays).or(piece.strip_suffix("\r\n")).unwrap_or(piece);
            out.extend_from_slice(defused(clean(text)).as_bytes());
            out.extend_from_slice(&piece.as_bytes()[text.len()..]);
        }
        out.extend_from_slice(chunk.invalid());
    }
    out[start..] != *message
}

/// The path that git printed, in C-style quotes or bare.
pub fn unquote(printed: &[u8]) -> PathBuf {
    let Some(mut rest) = printed.strip_prefix(b"\"").and_then(|inner| inner.strip_suffix(b"\"")) else {
        return path_of(printed).to_owned();
    };
    let mut bytes = Vec::new();
    while !rest.is_empty() {
        let (byte, width) = match *rest {
            [b'\\', a @ b'0'..=b'3', b @ b'0'..=b'7', c @ b'0'..=b'7', ..] => {
                ((a & 7) << 6 | (b & 7) << 3 | (c & 7), 4)
            }
            [b'\\', letter, ..] => {
                (b"abtnvfr".iter().zip(7..).find(|(known, _)| **known == letter).map_or(letter, |(_, code)| code), 2)
            }
            _ => (rest[0], 1),
        };
        bytes.push(byte);
        rest = &rest[width..];
    }
    path_of(&bytes).to_owned()
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;

    #[test]
    fn quoted_paths_are_read_back() {
        assert_eq!(unquote(br#""caf\303\251\t\"\\\n""#), Path::new("café\t\"\\\n"));
    }

    #[test]
    fn a_message_keeps_separators_and_stray_bytes() {
        let mut out = Vec::new();
        assert!(!push_message(b"a\0b\x1fc\xe9\r\n", &mut out));
        assert!(push_message("\x1b[2Jd\u{202e}\x1b\0".as_bytes(), &mut out));
        assert_eq!(out, b"a\0b\x1fc\xe9\r\nd\0");
    }
}
