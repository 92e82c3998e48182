//! Standard output and standard error.
#![allow(clippy::disallowed_methods, reason = "this is the one writer")]

use std::borrow::Cow;
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::sync::LazyLock;

use anyhow::{Context, Result};

use super::{defuse, sanitize};

/// Whether a GitHub Actions runner is reading our output for commands.
pub(super) static IN_ACTIONS: LazyLock<bool> = LazyLock::new(|| std::env::var_os("GITHUB_ACTIONS").is_some());

/// Sanitizes text that is about to be shown.
pub(super) fn prepare(text: &str) -> Cow<'_, str> {
    let text = sanitize(text);
    if *IN_ACTIONS { Cow::Owned(defuse(&text)) } else { text }
}

/// Writes to stdout, and says whether anyone is still reading: a closed pipe is not an error.
pub(super) fn out(bytes: &[u8]) -> Result<bool> {
    let mut stdout = io::stdout().lock();
    match stdout.write_all(bytes).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(false),
        written => written.map(|()| true).context("cannot write to stdout"),
    }
}

/// Writes a sanitized line to stderr.
pub fn warn(text: &str) {
    // There is nowhere left to report a failure to write here.
    let _ = writeln!(io::stderr(), "{}", prepare(text));
}

/// Repeats notices on stderr when stdout goes somewhere else, where `head` or `grep` may drop them.
pub(super) fn repeat_past_pipe(notices: &[String]) {
    let identity = |stat: rustix::fs::Stat| (stat.st_dev, stat.st_ino);
    if rustix::fs::fstat(io::stdout()).map(identity) != rustix::fs::fstat(io::stderr()).map(identity) {
        notices.iter().for_each(|notice| warn(notice));
    }
}

/// Whether stdout is a terminal.
#[doc(hidden)]
pub fn is_terminal() -> bool {
    io::stdout().is_terminal()
}

/// Asks the person at the terminal a yes-or-no question. Gives `None` when there is no terminal.
pub fn confirm(question: &str) -> Result<Option<bool>> {
    if !io::stdin().is_terminal() {
        return Ok(None);
    }
    write!(io::stderr(), "{} [y/N] ", prepare(question))?;
    let mut answer = String::new();
    io::stdin().read_line(&mut answer)?;
    Ok(Some(matches!(answer.trim().to_lowercase().as_str(), "y" | "yes")))
}
