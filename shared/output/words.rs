//! Wording for reports: the shared phrases, and the commands that show more.

use crate::invocation;
pub use crate::text::words::{clip, command, count, duration, some_of};

/// The name this program is allow-listed under, then its arguments less any `--budget`.
pub fn arguments_without_budget() -> Vec<String> {
    let arguments = invocation::arguments().iter().map(|word| word.to_string_lossy().into_owned());
    without_budget([invocation::program().to_owned()].into_iter().chain(arguments))
}

/// This very command, with no limit on its output.
pub fn rerun_without_budget() -> String {
    rerun_adding(&["--budget", "0"])
}

/// This very command, with `flags` and without its `--budget`.
pub fn rerun_adding(flags: &[&str]) -> String {
    let mut words = arguments_without_budget();
    // Allow rules for `curbs` name a subcommand, so there a flag cannot come first.
    let at = if words[0] == "curbs" { words.iter().take_while(|word| *word != "--").count() } else { 1 };
    words.splice(at..at, flags.iter().map(|flag| (*flag).to_owned()));
    command(words)
}

fn without_budget(mut words: impl Iterator<Item = String>) -> Vec<String> {
    let mut kept = Vec::new();
    while let Some(word) = words.next() {
        match word.as_str() {
            "--" => kept.extend([word].into_iter().chain(words.by_ref())),
            "--budget" => drop(words.next()),
            _ if word.starts_with("--budget=") => {}
            _ => kept.push(word),
        }
    }
    kept
}

/// Fetched text as one sanitized line of about `limit` bytes, so that it cannot pass for a line of ours.
pub fn one_line(text: &str, limit: usize) -> String {
    clip(&super::sanitize(text).replace('\n', " "), limit)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_our_own_budget_flag_is_removed() {
        let typed = "safe-git --budget 9 log --budget=8 -- --budget".split(' ').map(String::from);
        assert_eq!(without_budget(typed), ["safe-git", "log", "--", "--budget"]);
    }
}
