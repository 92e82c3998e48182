//! Paths, as they are shown.

use std::os::unix::ffi::OsStrExt;
use std::path::Path;

/// A path as one unambiguous line: in git's C-style quotes if it has a control character, a quote
/// or bytes that are not UTF-8.
pub fn quoted(path: &Path) -> String {
    let bytes = path.as_os_str().as_bytes();
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        for c in chunk.valid().chars() {
            match c {
                '"' | '\\' | '\n' | '\t' | '\r' => text.extend(c.escape_default()),
                _ => text += &super::visible(c.encode_utf8(&mut [0; 4])),
            }
        }
        text.extend(chunk.invalid().iter().map(|byte| format!("\\{byte:03o}")));
    }
    if text.as_bytes() == bytes { text } else { format!("\"{text}\"") }
}
