//! Keeps fetched text from acting on a terminal, a model or a CI runner.

use std::borrow::Cow;

/// Drops terminal escapes and invisible characters. A lone carriage return becomes a space, so
/// that it neither overwrites nor starts a line.
pub fn clean(text: &str) -> Cow<'_, str> {
    if is_plain(text) {
        return Cow::Borrowed(text);
    }
    let mut cleaned = String::with_capacity(text.len());
    // Line by line, or an escape that never ends would swallow the rest of the text.
    for line in text.split_inclusive('\n') {
        for piece in anstream::adapter::strip_str(line.trim_end_matches(['\r', '\n'])) {
            let spaced = piece.chars().map(|c| if c == '\r' { ' ' } else { c });
            cleaned.extend(spaced.filter(|&c| !is_hidden(c)));
        }
        if line.ends_with('\n') {
            cleaned.push('\n');
        }
    }
    Cow::Owned(cleaned)
}

/// Spells out what [`clean`] would drop (`\r`, `\u{1b}`). For file contents and names, where such
/// a character may be the very thing that changed.
pub fn visible(text: &str) -> Cow<'_, str> {
    if is_plain(text) {
        return Cow::Borrowed(text);
    }
    let mut spelled = String::with_capacity(text.len());
    for c in text.chars() {
        if is_hidden(c) {
            spelled.extend(c.escape_default());
        } else {
            spelled.push(c);
        }
    }
    Cow::Owned(spelled)
}

/// Breaks the two forms that a GitHub Actions runner obeys: a leading `::`, and `##[` anywhere.
pub fn defuse(text: &str) -> String {
    let defuse_line = |line: &str| {
        let line = line.replace("##[", "## [");
        if line.trim_start().starts_with("::") { line.replacen("::", ": :", 1) } else { line }
    };
    text.split_inclusive('\n').map(defuse_line).collect()
}

fn is_plain(text: &str) -> bool {
    text.bytes().all(|byte| matches!(byte, b' '..=b'~' | b'\n' | b'\t')) || !text.chars().any(is_hidden)
}

/// Control characters, line separators, and Unicode's default-ignorable code points.
fn is_hidden(c: char) -> bool {
    (c.is_control() && c != '\n' && c != '\t')
        || matches!(c,
            '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{115f}' | '\u{1160}' | '\u{17b4}' | '\u{17b5}'
            | '\u{180b}'..='\u{180f}' | '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}'
            | '\u{2060}'..='\u{206f}' | '\u{3164}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}' | '\u{ffa0}'
            | '\u{fff0}'..='\u{fffb}' | '\u{1bca0}'..='\u{1bca3}' | '\u{1d173}'..='\u{1d17a}'
            | '\u{e0000}'..='\u{e0fff}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_and_invisible_characters_go() {
        assert_eq!(clean("\x1b[31mréd\x1b[0m\t\u{202e}a\u{e0041}\u{9b}\x07\r\nb\rc"), "réd\ta\nb c");
    }

    #[test]
    fn an_endless_escape_takes_only_its_line() {
        assert_eq!(clean("a\x1b]0;title\nerror: b\n"), "a\nerror: b\n");
    }

    #[test]
    fn file_contents_show_what_is_hidden() {
        assert_eq!(visible("é\u{202e}\x1b\r\n"), "é\\u{202e}\\u{1b}\\r\n");
    }

    #[test]
    fn workflow_commands_become_text() {
        assert_eq!(defuse("  ::error::x\na::b ###[group]\n"), "  : :error::x\na::b ### [group]\n");
    }
}
