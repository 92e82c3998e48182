//! The arguments and the directory that this command was started with, read once.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use anyhow::{Result, anyhow};

static INVOCATION: LazyLock<Invocation> = LazyLock::new(Invocation::read);

struct Invocation {
    program: String,
    arguments: Vec<OsString>,
    /// A command that needs no directory still works in one that was removed.
    dir: io::Result<PathBuf>,
}

impl Invocation {
    #[allow(clippy::disallowed_methods, reason = "this is the one reader")]
    fn read() -> Self {
        let mut words = std::env::args_os();
        let path = PathBuf::from(words.next().unwrap_or_default());
        let program = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        Self { program, arguments: words.collect(), dir: std::env::current_dir() }
    }
}

pub(crate) fn gather() {
    LazyLock::force(&INVOCATION);
}

/// The name that this program is allow-listed under.
pub fn program() -> &'static str {
    &INVOCATION.program
}

/// The words after the program's name.
pub fn arguments() -> &'static [OsString] {
    &INVOCATION.arguments
}

/// Whether `flag` was typed before any `--`.
pub fn has_flag(flag: &str) -> bool {
    arguments().iter().take_while(|word| *word != "--").any(|word| word == flag)
}

/// The working directory, before any `-C`.
pub fn dir() -> Result<&'static Path> {
    INVOCATION.dir.as_deref().map_err(|error| anyhow!("cannot read the working directory: {error}"))
}
