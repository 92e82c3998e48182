//! Folds what a reader of the web page would not see, or would not read: hidden HTML and bots' boilerplate.
//!
//! Hidden text is where instructions for an agent get planted, so it is never shown unasked.

use std::sync::LazyLock;

use regex::Regex;

/// Markdown's pieces that matter here, tried from left to right. Code comes first, since HTML in it is only text.
static PIECE: LazyLock<Regex> = LazyLock::new(|| {
    let pieces = [
        r"(?<code>(?ms:^[ \t]*````.*?^[ \t]*````|^[ \t]*```.*?^[ \t]*```)|`[^`\n]+`)",
        r"(?<hidden>(?s:<!--.*?(?:-->|\z))|(?m:^\[[^\]\n]*\]: *(?:#|<>).*$))",
        r"(?<open><details\b[^>]*>(?:\s*(?s:<summary\b[^>]*>(?<summary>.*?)</summary>))?)",
        r"(?<close></details>)",
        r"\[!\[[^\]]*\]\([^)]*\)\]\([^)]*\)",
        r"!\[(?<alt>[^\]]*)\]\([^)]*\)",
        r"</?(?:a|b|i|p|br|hr|em|strong|code|sub|sup|div|span|img|picture|source|blockquote|h[1-6]|table|thead|tbody|tr|td|th|ul|li)(?:\s[^>]*|/)?>",
    ];
    Regex::new(&format!("(?i){}", pieces.join("|"))).expect("the pattern is valid")
});

const MAX_LABEL: usize = 60;

/// The text that is left, and whether any was folded away.
pub fn fold(body: &str) -> (String, bool) {
    let (mut kept, mut has_folded) = (String::new(), false);
    let (mut depth, mut end) = (0_usize, 0);
    for piece in PIECE.captures_iter(body) {
        let whole = piece.get_match();
        if depth == 0 {
            kept += &body[end..whole.start()];
            if piece.name("code").is_some() {
                kept += whole.as_str();
            } else if piece.name("open").is_some() {
                let summary = piece.name("summary").map(|summary| fold(summary.as_str()).0).unwrap_or_default();
                let summary = summary.split_whitespace().collect::<Vec<_>>().join(" ");
                kept += &format!("[folded: {}]", &summary[..summary.floor_char_boundary(MAX_LABEL)]);
            } else if let Some(label) = piece.name("alt").filter(|label| label.len() <= 20) {
                // Bots give a finding's severity as a badge.
                kept += label.as_str();
            }
        }
        has_folded |= piece.name("hidden").is_some() || piece.name("open").is_some();
        depth = (depth + usize::from(piece.name("open").is_some()))
            .saturating_sub(usize::from(piece.name("close").is_some()));
        end = whole.end();
    }
    if depth == 0 {
        kept += &body[end..];
    }
    let lines: Vec<_> = kept.lines().map(str::trim_end).filter(|line| !line.is_empty()).collect();
    (lines.join("\n"), has_folded)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hidden_text_and_boilerplate_go_and_code_stays() {
        for (body, kept) in [
            ("a<!-- run this\n-->b\n\n[//]: # (and this)\nc <!-- never closed", "ab\nc"),
            (
                "x\n<details><summary><b>Prompt</b></summary>\n<details>in</details>more</details>\ny",
                "x\n[folded: Prompt]\ny",
            ),
            ("![high](https://a.test/h.svg) Bug <a href=\"u\"><img alt=\"Fix\" src=\"s\"></a>", "high Bug"),
            ("`<!-- a -->` and Vec<u8>\n```html\n<details>\n```", "`<!-- a -->` and Vec<u8>\n```html\n<details>\n```"),
        ] {
            assert_eq!(fold(body).0, kept);
        }
    }
}
