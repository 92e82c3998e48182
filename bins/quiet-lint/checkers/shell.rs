//! shellcheck.

use std::io::Read;
use std::path::Path;

use anyhow::Result;

use super::{Definition, Language, Reach, Role, Setup, always, in_batches, program_name};
use crate::job::CheckJob;

pub const SHELLCHECK: Definition = Definition {
    name: "shellcheck",
    language: Language::Shell,
    role: Role::Lint,
    reach: Reach::OwnFile,
    extensions: "sh bash ksh bats",
    configs: ".shellcheckrc shellcheckrc",
    calls: &["shellcheck"],
    detect: |folder| {
        let is_automated = folder.is_automated("shellcheck") || folder.is_automated("action-shellcheck");
        Setup::configured_if(folder.has(SHELLCHECK.configs) || (folder.is_root() && is_automated))
    },
    covers: always,
    run,
    fix: None,
};

/// Whether a file starts with the `#!` line of a shell that shellcheck knows.
pub fn has_shell_line(path: &Path) -> bool {
    let mut start = Vec::new();
    if let Ok(Some(file)) = curbs::files::open(path) {
        let _ = file.take(80).read_to_end(&mut start);
    }
    let start = String::from_utf8_lossy(&start);
    let line = start.lines().next().and_then(|line| line.strip_prefix("#!")).unwrap_or_default();
    line.split_whitespace().any(|word| matches!(&program_name(word)[..], "sh" | "bash" | "dash" | "ksh"))
}

fn run(job: &mut CheckJob<'_, '_>) -> Result<()> {
    let files = job.own_files(&SHELLCHECK);
    in_batches(job, &files, |job, batch| {
        // Following `source` gives a file the same findings whether or not the others are named with it.
        let spawn = job.command(&job.job.find("shellcheck")?)?.args(["--format=gcc", "--external-sources"]);
        let finish = job.run_for_text(spawn.args(batch))?;
        job.conclude(&finish, &[1], true);
        Ok(())
    })
}
