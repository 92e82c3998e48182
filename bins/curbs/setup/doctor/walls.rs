//! Tries a sandbox's walls with canaries: a file outside the project, git's config and a
//! listener on loopback. Each is first seen to be open from outside, so a wall that holds is a real one.

use std::net::TcpListener;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use curbs::agents::Agent;
use curbs::policy;
use curbs::process::{self, Spawn};

use super::Check;

/// Prints a word for each thing that it can reach. It changes no file.
const PROBE: &str = r#"echo started
(: >> "$1") 2> /dev/null && echo outside
[ -f .git/config ] && (: >> .git/config) 2> /dev/null && echo config
(exec 3<> "/dev/tcp/127.0.0.1/$2") 2> /dev/null && echo listener
exit 0"#;

/// Each word that the probe may print, and what it means in a sandbox.
const BREACHES: [(&str, &str); 3] = [
    ("outside", "can write to the folder of curbs' policy"),
    ("config", "can write to .git/config"),
    ("listener", "can connect to a port outside it"),
];

/// `launcher` is the client's command line that runs the rest in its sandbox.
pub fn try_walls(agent: Agent, root: &Path, launcher: &[&str]) -> Check {
    let subject = format!("{agent}'s sandbox");
    if process::find(launcher[0]).is_none() {
        return Check::fine("sandbox", format!("{subject} was not tried, since {} is not on PATH", launcher[0]));
    }
    let fix =
        format!("run `curbs init --agent {} --unattended`, and look for settings that override it", agent.program());
    match breaches(root, launcher) {
        Ok(open) if open.is_empty() => Check::fine("sandbox", format!("{subject} held against each canary")),
        Ok(open) => Check::problem("sandbox", format!("a command in {subject} {}", open.join(", and ")), fix),
        Err(error) => Check::problem("sandbox", format!("{subject} does not run: {error:#}"), fix),
    }
}

fn breaches(root: &Path, launcher: &[&str]) -> Result<Vec<&'static str>> {
    let canary = tempfile::NamedTempFile::new_in(policy::config_dir()?).context("cannot make a canary file")?;
    let listener = TcpListener::bind("127.0.0.1:0").context("cannot listen on loopback")?;
    let (file, port) = (canary.path().to_string_lossy(), listener.local_addr()?.port().to_string());
    let bash = process::find_trusted("bash", root)?;
    let bash = bash.to_string_lossy();
    let probe = [&bash, "-c", PROBE, "probe", &file, &port];
    let run = |line: &[&str]| -> Result<String> {
        let program = if line[0] == bash { line[0].into() } else { process::find_trusted(line[0], root)? };
        let answer =
            Spawn::new(&program, root, Duration::from_secs(30)).args(&line[1..]).inherit_env(|_| true).capture()?;
        let printed = String::from_utf8_lossy(&answer.stdout).into_owned();
        ensure!(printed.contains("started"), "{}", String::from_utf8_lossy(&answer.stderr).trim());
        Ok(printed)
    };
    let outside = run(&probe)?;
    ensure!(
        outside.contains("outside") && outside.contains("listener"),
        "the canaries are out of reach even outside it"
    );
    let inside = run(&[launcher, &probe].concat())?;
    // On macOS, a test's own server needs the machine's loopback interface.
    let counts =
        |word: &str| inside.lines().any(|line| line == word) && !(cfg!(target_os = "macos") && word == "listener");
    Ok(BREACHES.into_iter().filter(|(word, _)| counts(word)).map(|(_, meaning)| meaning).collect())
}

/// Neither agent's sandbox can keep this file from being made, and git reads its config and hooks
/// from wherever the file says.
pub fn moved_git_config(root: &Path) -> Option<Check> {
    let file = root.join(".git/commondir");
    let message = format!("{} has git read its config and hooks from another folder", file.display());
    file.symlink_metadata()
        .is_ok()
        .then(|| Check::problem("sandbox", message, "remove that file before you run git here"))
}
