//! Tells words that people write from characters that a machine drew at random.

/// For each letter from a to z, the letters that often follow it in English and in code.
#[rustfmt::skip]
const FOLLOWERS: [&str; 26] = [
    "bcdfgiklmnprstuvwxy", "aeilorsu", "acehiklorstu", "abdegilorsuy", "abcdefgilmnpqrstvwxy", "aefilorstu",
    "aeghilnorsu", "aeiortu", "abcdefgklmnoprstvxz", "aeosu", "eist", "adefilostuvy", "abeilmopsuy",
    "acdefgiklmnoprstuvy", "abcdfgiklmnoprstuvwx", "aehiloprstuy", "lu", "abcdegiklmnoprstuvy", "acehiklmopstuwy",
    "acdefhilmnoprstuwy", "abcdegilmnoprst", "aeio", "aehinors", "ceipt", "eimopst", "ae",
];
/// A run of this many random characters is no name in any program.
const LONG_RUN: usize = 16;

/// The words of a name or a value: `api`, `Key` and `HTTP` in `apiKey2_HTTP`.
pub(super) fn split(text: &str) -> Vec<&str> {
    let mut words = Vec::new();
    for letters in text.split(|c: char| !c.is_ascii_alphabetic()).filter(|letters| !letters.is_empty()) {
        let is_upper = |at: usize| letters.as_bytes().get(at).map(u8::is_ascii_uppercase);
        let mut start = 0;
        for at in 1..letters.len() {
            if is_upper(at) == Some(true) && (is_upper(at - 1) == Some(false) || is_upper(at + 1) == Some(false)) {
                words.push(&letters[start..at]);
                start = at;
            }
        }
        words.push(&letters[start..]);
    }
    words
}

/// Whether `word` is in `list`, in any letter case.
pub(super) fn is_among(word: &str, list: &str) -> bool {
    let word = word.to_ascii_lowercase();
    // Searching is much faster than splitting, and most words are not there.
    list.contains(&word) && list.split_ascii_whitespace().any(|listed| listed == word)
}

/// Whether `text` as a whole looks drawn at random.
pub(super) fn is_random(text: &str) -> bool {
    let alphanumeric = text.bytes().filter(u8::is_ascii_alphanumeric).count();
    if text.len() < 8 || 5 * alphanumeric < 3 * text.len() || !text.bytes().all(|byte| byte.is_ascii_graphic()) {
        return false;
    }
    if text.bytes().all(|byte| byte == text.as_bytes()[0]) {
        return false;
    }
    let has = |class: fn(&u8) -> bool| text.as_bytes().iter().any(class);
    if has(u8::is_ascii_digit) && has(u8::is_ascii_alphabetic) && text.len() >= 12 && is_hexadecimal(text) {
        return true;
    }
    // Short parts in one letter case, as in `k8s-tls-v2`, are abbreviations.
    let longest_part = text.split(['-', '_', '.', '/', ':']).map(str::len).max().unwrap_or(0);
    if longest_part < 8 && (!has(u8::is_ascii_uppercase) || text.len() < LONG_RUN) {
        return false;
    }
    let pairs = text.as_bytes().windows(2).filter(|pair| pair.iter().all(u8::is_ascii_alphanumeric));
    let (all, odd) = pairs.fold((0, 0), |(all, odd), pair| (all + 1, odd + usize::from(is_odd(pair[0], pair[1]))));
    let percent = 100 * odd / all.max(1);
    if has(u8::is_ascii_digit) {
        odd >= 4 && percent >= 36 || odd >= 14 && percent >= 30
    } else {
        odd >= 6 && percent >= 45
    }
}

/// Whether `text` holds a long random run, whatever stands around it.
pub(super) fn has_long_random_run(text: &str) -> bool {
    let is_long_and_random = |run: &str| run.len() >= LONG_RUN && is_random(run);
    text.split(|c: char| !c.is_ascii_alphanumeric()).any(is_long_and_random)
}

/// Hexadecimal digits, perhaps grouped by dashes.
pub(super) fn is_hexadecimal(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_hexdigit() || byte == b'-')
}

/// Whether two neighbours would be unusual inside a word or a number.
fn is_odd(first: u8, second: u8) -> bool {
    if first.is_ascii_digit() || second.is_ascii_digit() {
        return first.is_ascii_digit() != second.is_ascii_digit();
    }
    let followers = FOLLOWERS[usize::from(first.to_ascii_lowercase() - b'a')];
    first.is_ascii_lowercase() && second.is_ascii_uppercase()
        || !followers.as_bytes().contains(&second.to_ascii_lowercase())
}
