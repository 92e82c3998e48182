//! Puts the rules, hooks and skill in front of the agents, checks them, and takes them away again.
//!
//! [`layout`] says what each file should hold, [`edit`] merges that into the file's text, [`plan`]
//! shows and writes the result, and [`record`] remembers it.

mod doctor;
mod edit;
mod init;
mod layout;
pub mod mcp;
mod offer;
mod options;
mod plan;
mod recognise;
mod record;
pub mod rules;
mod skill;
pub mod unattended;
mod uninstall;

use std::path::Path;

use anyhow::{Context, Result, bail};
use curbs::agents::Scope;
use curbs::cli::curbs::setup::Command;
use curbs::cli::curbs::switches::Switches;
use curbs::{Error, Exit, files};

pub use doctor::{Check, setting_in_force, try_walls};
pub use edit::{IfSet, Key, List, SIGNATURE, Setting, Wanted, without_item};
pub use layout::Target;
pub use options::Options;
pub use plan::{Change, Plan};
pub use rules::Source;

pub fn run(command: Command, switches: Switches) -> Result<Exit> {
    match command {
        Command::Init(request) => init::run(request, switches),
        Command::Uninstall(request) => uninstall::run(request),
        Command::Doctor(request) => doctor::run(request),
        Command::Rules(request) => rules::run(request),
    }
}

/// How the files of a scope name this program. An agent started from a desktop may have another
/// `PATH`, and runs the command when a hook is missing, so only shared files use the bare name.
pub fn installed_as(scope: Scope) -> Result<String> {
    if scope != Scope::User {
        return Ok("curbs".into());
    }
    let running = std::env::current_exe()?.canonicalize()?;
    // A package manager's link on `PATH` outlives the versioned file behind it.
    let mut on_path = which::which_all("curbs").into_iter().flatten();
    let link = on_path.find(|link| link.is_absolute() && link.canonicalize().is_ok_and(|real| real == running));
    Ok(link.unwrap_or(running).to_str().context("the path of curbs is not UTF-8")?.into())
}

/// Fails if this program lies where a launcher keeps it only for a while. Its hooks would vanish
/// with the cache, and the agent would not find the wrappers.
fn ensure_lasting_install() -> Result<()> {
    let running = std::env::current_exe()?.canonicalize()?;
    let folders: Vec<_> = running.iter().map(|name| name.to_string_lossy()).collect();
    let has = |is_it: fn(&str) -> bool| folders.iter().any(|name| is_it(name));
    let follows = |outer: &str, inner: &str| folders.windows(2).any(|pair| pair[0] == outer && pair[1] == inner);
    let launcher = if has(is_uv_cache) {
        "uvx"
    } else if has(|name| name == "_npx" || name.starts_with("bunx-")) || follows("pnpm", "dlx") {
        "npx"
    } else if follows(".cache", "pipx") || follows("Caches", "pipx") || follows("pipx", ".cache") {
        "`pipx run`"
    } else {
        return Ok(());
    };
    let message = format!("{} is in the cache of {launcher}, which may be emptied at any time", running.display());
    bail!(
        Error::refused(message).hint("install curbs for good, with `uv tool install` or `pipx install`, and run that")
    )
}

/// uv's cache can be anywhere, and its parts have names such as `archive-v0`.
fn is_uv_cache(folder: &str) -> bool {
    let version = folder.strip_prefix("archive-v").or(folder.strip_prefix("environments-v"));
    version.is_some_and(|version| version.parse::<u8>().is_ok())
}

/// Whether a file can be read, and has `mark` in it.
pub fn file_holds(path: &Path, mark: &str) -> bool {
    plan::read(path).ok().flatten().is_some_and(|text| text.contains(mark))
}

/// In the home folder, the "project's" files are the user's own.
fn is_distinct(scope: Scope, root: &Path) -> Result<bool> {
    Ok(scope != Scope::Project || root != files::resolve(&files::home()?)?)
}

/// Why a file cannot be edited.
fn left_alone(path: &Path, cause: &anyhow::Error) -> anyhow::Error {
    Error::no_answer(format!("{} is left alone: {cause:#}", path.display()))
        .hint("nothing was changed; fix that file and run this again")
        .into()
}
