//! Puts the rules, hooks and skill in front of the agents, checks them, and takes them away again.
//!
//! [`layout`] says what each file should hold, [`edit`] merges that into the file's text, [`plan`]
//! shows and writes the result, and [`record`] remembers it.

mod doctor;
mod edit;
mod init;
mod layout;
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

use anyhow::{Context, Result};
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
        .hint("nothing was changed; mend that file and run this again")
        .into()
}
