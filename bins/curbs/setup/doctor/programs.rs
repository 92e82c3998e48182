//! Whether each allow-listed name starts the program that was installed.

use std::path::Path;

use anyhow::{Context, Result};
use curbs::{commands, process};

use super::Check;

pub fn check() -> Result<Vec<Check>> {
    let running = std::env::current_exe()?.canonicalize()?;
    let folder = running.parent().context("curbs is in no folder")?;
    let built = commands::all().filter(|row| row.is_built);
    let mut checks: Vec<_> = built.filter_map(|row| check_one(row.name, folder)).collect();
    if checks.is_empty() {
        checks.extend(relative_entry());
    }
    if process::find("git").is_none() {
        checks.push(Check::problem("programs", "git is not on PATH", "install git"));
    }
    if checks.is_empty() {
        checks.push(Check::fine("programs", format!("the commands on PATH are those in {}", folder.display())));
    }
    Ok(checks)
}

fn check_one(name: &str, folder: &Path) -> Option<Check> {
    let (installed, shown) = (folder.join(name).canonicalize().ok(), folder.display());
    let (message, mend) = match (process::find(name), installed) {
        (Some(first), Some(installed)) if first.canonicalize().is_ok_and(|first| first == installed) => return None,
        (Some(first), Some(_)) => (
            format!("{name} is shadowed by {}, which its allow rule would run", first.display()),
            format!("remove that file, or put {shown} earlier on PATH"),
        ),
        (None, Some(_)) => (format!("{name} is missing from PATH"), format!("add {shown} to PATH")),
        (_, None) => (format!("{name} is missing from {shown}"), "install curbs again".into()),
    };
    Some(Check::problem("programs", message, mend))
}

/// A relative folder ahead of curbs' own would let a file that the agent writes take an allowed name.
fn relative_entry() -> Option<Check> {
    let path = std::env::var_os("PATH")?;
    let holds_curbs = |folder: &Path| folder.is_absolute() && folder.join("curbs").exists();
    let entry =
        std::env::split_paths(&path).take_while(|folder| !holds_curbs(folder)).find(|folder| folder.is_relative())?;
    let message =
        format!("PATH has the relative entry {entry:?} ahead of curbs, so a project's file can shadow a wrapper");
    Some(Check::problem("programs", message, "remove that entry, or move it to the end"))
}
