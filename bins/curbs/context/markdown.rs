//! Keeps a note plain text inside Markdown. Code spans stay as they are, since nothing acts in one.

const SPECIAL: [char; 8] = ['\\', '`', '*', '_', '[', '<', '&', '~'];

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

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn any_note_reads_back_the_same(text in r"[aé\\`*_\[<&~ ]{0,16}") {
            prop_assert_eq!(unescape(&escape(&text)), text);
        }
    }
}
