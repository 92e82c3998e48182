//! Writes the command lines that we suggest.

use curbs::output::words;

/// This very command, with each of `flags` (named without dashes) set to the given value.
pub fn rerun_with(flags: &[(impl AsRef<str>, impl AsRef<str>)]) -> String {
    let mut words = words::arguments_without_budget();
    for (flag, value) in flags {
        let (flag, value) = (format!("--{}", flag.as_ref()), value.as_ref());
        while let Some(at) = words.iter().position(|word| word.split('=').next() == Some(&flag)) {
            let length = if words[at] == flag { 2 } else { 1 };
            words.drain(at..(at + length).min(words.len()));
        }
        if value.starts_with('-') {
            words.push(format!("{flag}={value}"));
        } else {
            words.extend([flag, value.to_owned()]);
        }
    }
    words::command(words)
}
