//! `CURBS_DEBUG=1`: a line on stderr for each program started and each request made. Unstable.
#![allow(clippy::disallowed_methods, reason = "the spawner lies below the writer, so these lines are written here")]

use std::io::Write;
use std::process::Command;
use std::sync::LazyLock;

use crate::redaction::sanitize;
use crate::text::{defuse, words};

static ENABLED: LazyLock<bool> = LazyLock::new(|| std::env::var_os("CURBS_DEBUG").is_some_and(|value| value == "1"));

/// Reports a program and its arguments. Its environment and input are left out, since they carry credentials.
pub(crate) fn program(command: &Command) {
    if *ENABLED {
        // Quoting can split a secret, so each word is also redacted before it.
        let words = [command.get_program()].into_iter().chain(command.get_args());
        let words = words.map(|word| sanitize(&word.to_string_lossy()).into_owned());
        let dir = command.get_current_dir().map(|dir| format!(" (in {})", dir.display())).unwrap_or_default();
        print(&format!("run {}{dir}", words::command(words)));
    }
}

/// Reports a request. `describe` gives its method and address, never a header or a signed URL.
pub fn request(describe: impl FnOnce() -> String) {
    if *ENABLED {
        print(&describe());
    }
}

fn print(text: &str) {
    // There is nowhere left to report a failure to write here.
    let _ = writeln!(std::io::stderr(), "debug: {}", defuse(&sanitize(text).replace('\n', " ")));
}
