//! Wording that all the commands share.

use std::time::Duration;

/// `1 file`, `2 files`. For nouns whose plural adds an s.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// `0.4s`, `12s`, `3m05s`, `2h10m`, `4d`.
pub fn duration(time: Duration) -> String {
    match time.as_secs() {
        0..10 => format!("{:.1}s", time.as_secs_f64()),
        seconds @ 10..60 => format!("{seconds}s"),
        seconds @ 60..3600 => format!("{}m{:02}s", seconds / 60, seconds % 60),
        seconds @ 3600..172_800 => format!("{}h{:02}m", seconds / 3600, seconds % 3600 / 60),
        seconds => format!("{}d", seconds / 86_400),
    }
}

/// A command line to paste, quoted so that both agents' allow rules still match it.
pub fn command(words: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let quote = |word: &str| {
        let bare = |c: char| c.is_ascii_alphanumeric() || "-_./:=,+@%".contains(c);
        if !word.is_empty() && word.chars().all(bare) {
            word.to_owned()
        } else {
            format!("'{}'", word.replace('\'', r"'\''"))
        }
    };
    words.into_iter().map(|word| quote(word.as_ref())).collect::<Vec<_>>().join(" ")
}

/// Shortens a line to about `limit` bytes, saying how much went. Sanitize it first.
pub fn clip(line: &str, limit: usize) -> String {
    let end = line.floor_char_boundary(limit);
    match line.len() - end {
        0..=16 => line.to_owned(),
        left => format!("{}…[+{left} bytes]", &line[..end]),
    }
}

/// `a, b, c, d, e and 4 more`
pub fn some_of(names: impl IntoIterator<Item = String>) -> String {
    const NAMED: usize = 5;
    let names: Vec<_> = names.into_iter().collect();
    let more = if names.len() > NAMED { format!(" and {} more", names.len() - NAMED) } else { String::new() };
    names[..names.len().min(NAMED)].join(", ") + &more
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn commands_are_quoted_for_the_agents() {
        assert_eq!(
            command(["safe-git", "--format=%h", "HEAD~1", "it's", ""]),
            r"safe-git --format=%h 'HEAD~1' 'it'\''s' ''"
        );
    }

    #[test]
    fn durations_are_short() {
        let shown = [400, 12_000, 185_000, 7_800_000, 400_000_000].map(|ms| duration(Duration::from_millis(ms)));
        assert_eq!(shown, ["0.4s", "12s", "3m05s", "2h10m", "4d"]);
    }
}
