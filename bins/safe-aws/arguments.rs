//! Reads the command line, and writes the ones that we suggest.

use std::ffi::OsString;

use anyhow::Result;
use clap::Parser;
use curbs::Error;
use curbs::cli::safe_aws::{self, Cli};
use curbs::output::words;

const USE_THE_ENVIRONMENT: &str = "the user can set this in the environment or in their AWS configuration";

/// Flags of the AWS CLI that have no counterpart: each with what it would do, and a hint.
const REFUSED: [(&str, &str, &str); 9] = [
    ("--endpoint-url", "would send signed requests to another host", USE_THE_ENVIRONMENT),
    ("--ca-bundle", "would change which hosts are trusted", USE_THE_ENVIRONMENT),
    ("--no-verify-ssl", "would trust any host", "the user can set AWS_CA_BUNDLE"),
    ("--no-sign-request", "would call outside the accounts in scope", "leave it out"),
    ("--debug", "would print credentials", "leave it out"),
    ("--cli-input-json", "can read a local file", "give each parameter as a flag"),
    ("--cli-input-yaml", "can read a local file", "give each parameter as a flag"),
    ("--cli-auto-prompt", "would wait for a terminal", "add --help to see the parameters"),
    ("--follow", "would never end", "run the command again for newer lines"),
];

/// Global flags may stand among an operation's own, which clap does not know, so they move to the front.
pub fn parse() -> Result<Cli> {
    let definition = safe_aws::command();
    let (mut globals, mut rest) = (vec![OsString::from("safe-aws")], Vec::new());
    let mut typed = std::env::args_os().skip(1);
    while let Some(word) = typed.next() {
        let text = word.to_string_lossy().into_owned();
        let (flag, attached) = text.split_once('=').map_or((&*text, None), |(flag, value)| (flag, Some(value)));
        if is_file(&text) || (flag.starts_with("--") && attached.is_some_and(is_file)) {
            return Err(Error::refused("file:// would read a local file").hint("give the value itself").into());
        }
        if let Some((_, effect, hint)) = REFUSED.iter().find(|(refused, ..)| *refused == flag) {
            return Err(Error::refused(format!("{flag} {effect}")).hint(*hint).into());
        }
        let long = flag.strip_prefix("--");
        match definition.get_arguments().find(|global| global.get_long() == long) {
            Some(global) if global.get_action().takes_values() && attached.is_none() => {
                let value = typed.next().ok_or_else(|| Error::usage(format!("{flag} needs a value")))?;
                globals.extend([word, value]);
            }
            Some(_) => globals.push(word),
            None => rest.push(word),
        }
    }
    Ok(Cli::try_parse_from(globals.into_iter().chain(rest))?)
}

fn is_file(value: &str) -> bool {
    value.starts_with("file://") || value.starts_with("fileb://")
}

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
