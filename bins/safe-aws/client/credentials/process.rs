//! Runs a profile's `credential_process`.
//!
//! aws-config would hand the line to a shell in the project's directory, and rejects answers that
//! the AWS CLI takes, such as one with a null token.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use aws_credential_types::Credentials;
use curbs::output::words;
use curbs::process::{self, Spawn};
use curbs::{encoding, files};
use serde_json::Value;

const COMPLAINT_LIMIT: usize = 1000;

pub fn run(command: &str, project: &Path) -> Result<Credentials> {
    let words = shlex::split(command).unwrap_or_default();
    let (name, arguments) = words.split_first().context("credential_process is empty, or has an open quote")?;
    // In the project's directory, `python -m helper` could import a file that the agent wrote.
    let spawn = Spawn::new(&find_program(name, project)?, Path::new("/"), super::TIMEOUT);
    let ran = spawn.args(arguments).inherit_env(|_| true).capture()?;
    if !ran.status.success() {
        let complaint = words::one_line(encoding::decode(&ran.stderr).trim(), COMPLAINT_LIMIT);
        bail!("credential_process ended with {}: {complaint}", ran.status);
    }
    // The parser's own message could quote a key.
    let answer: Value = serde_json::from_slice(&ran.stdout).ok().context("credential_process did not print JSON")?;
    ensure!(answer["Version"] == 1, "credential_process did not answer with \"Version\": 1");
    super::from_json(&answer).context("credential_process left out AccessKeyId or SecretAccessKey")
}

fn find_program(name: &str, project: &Path) -> Result<PathBuf> {
    if name.contains('/') {
        let path = files::expand_home(name)?;
        ensure!(
            path.is_absolute(),
            "credential_process {name} is a relative path, where the agent could put a program"
        );
        return Ok(path);
    }
    // A directory that holds the home is no project, and the user's own programs are below it.
    let holds_home = files::home()?.starts_with(project);
    process::find_trusted(name, if holds_home { Path::new("/") } else { project })
}
