//! Matches text against a pattern with wildcards. Compiling a glob would cost more than all the matching in a call.

/// Whether `text` fits `pattern`, in which `*` stands for any text.
pub fn matches(pattern: &str, text: &str) -> bool {
    matches_with(pattern, text, |wanted, found| wanted == found)
}

/// Like [`matches()`], but in any letter case, and `?` stands for any one byte.
pub fn matches_loosely(pattern: &str, text: &str) -> bool {
    matches_with(pattern, text, |wanted, found| wanted == b'?' || wanted.eq_ignore_ascii_case(&found))
}

fn matches_with(pattern: &str, text: &str, agree: impl Fn(u8, u8) -> bool) -> bool {
    let (mut pattern, mut text) = (pattern.as_bytes(), text.as_bytes());
    // What follows the latest `*`, and the text that is left if that `*` takes one more byte.
    let mut retry = None;
    while let [found, text_after @ ..] = text {
        match pattern {
            [b'*', after_star @ ..] => {
                pattern = after_star;
                retry = Some((after_star, text_after));
            }
            [wanted, pattern_after @ ..] if agree(*wanted, *found) => (pattern, text) = (pattern_after, text_after),
            _ => {
                let Some((after_star, shorter)) = retry else { return false };
                (pattern, text) = (after_star, shorter);
                retry = shorter.get(1..).map(|shorter| (after_star, shorter));
            }
        }
    }
    pattern.iter().all(|byte| *byte == b'*')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_star_stands_for_any_text() {
        for (pattern, text) in [("", ""), ("*", ""), ("a*", "a"), ("*ab", "aaab"), ("a*b*c", "a/b é bc"), ("*", "*")] {
            assert!(matches(pattern, text), "{pattern} {text}");
        }
        for (pattern, text) in [("", "a"), ("a*a", "a"), ("*ab", "aba"), ("a?", "ab"), ("a", "A")] {
            assert!(!matches(pattern, text), "{pattern} {text}");
        }
    }

    #[test]
    fn the_loose_form_ignores_case_and_knows_the_question_mark() {
        assert!(matches_loosely("dr?p*", "DROP table"));
        assert!(!matches_loosely(":?*", ":"));
    }
}
