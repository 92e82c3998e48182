//! The little Markdown that notes need.

const SPECIAL: [char; 8] = ['\\', '`', '*', '_', '[', '<', '&', '~'];

/// Each line with its end, which is a line feed, a carriage return or both.
pub fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.split_inclusive('\n').flat_map(|line| {
        let last = line.trim_end_matches("\r\n").rfind('\r').map_or(0, |end| end + 1);
        line[..last].split_inclusive('\r').chain(Some(&line[last..]).filter(|last| !last.is_empty()))
    })
}

/// Keeps a note plain text. Code spans stay as they are, since nothing acts in one.
pub fn escape(text: &str) -> String {
    let spans_are_simple = text.matches('`').count().is_multiple_of(2) && !text.contains("``");
    let (mut escaped, mut in_code) = (String::new(), false);
    for (at, c) in text.char_indices() {
        let within_word =
            || text[..at].ends_with(char::is_alphanumeric) && text[at + 1..].starts_with(char::is_alphanumeric);
        if c == '`' && spans_are_simple {
            in_code = !in_code;
        } else if !in_code && SPECIAL.contains(&c) && !(c == '_' && within_word()) {
            escaped.push('\\');
        }
        escaped.push(c);
    }
    escaped
}

pub fn unescape(markdown: &str) -> String {
    let (mut text, mut in_code) = (String::new(), false);
    let mut chars = markdown.chars().peekable();
    while let Some(c) = chars.next() {
        in_code ^= c == '`';
        text.push(chars.next_if(|next| c == '\\' && !in_code && SPECIAL.contains(next)).unwrap_or(c));
    }
    text
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn markup_is_escaped_outside_code() {
        assert_eq!(escape("run `a *b` on <img> ![x](y) make_gen _z_"), r"run `a *b` on \<img> !\[x](y) make_gen \_z\_");
    }

    #[test]
    fn a_line_ends_in_any_of_three_ways() {
        assert_eq!(lines("a\rb\r\n\nc\r\rd\r").collect::<Vec<_>>(), ["a\r", "b\r\n", "\n", "c\r", "\r", "d\r"]);
    }

    proptest! {
        #![proptest_config(crate::seeded::config(1, 256))]

        #[test]
        fn any_note_reads_back_the_same(text in r"[aé\\`*_\[<&~ ]{0,16}") {
            prop_assert_eq!(unescape(&escape(&text)), text);
        }
    }
}
