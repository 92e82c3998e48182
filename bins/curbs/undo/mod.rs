//! Undo: snapshots of the project before each call of an agent, and the way back to them.
//!
//! [`hook`] takes a [`snapshot`] into the [`store`], and asks [`coverage`] whether it holds what a
//! command would discard. [`upkeep`] prunes the store. For the person, [`timeline`] pairs the journal
//! with the snapshots, [`log`] shows the differences, and [`restore`] reverses them.
//!
//! The hook runs outside the sandbox on files that the agent can write. So the project is read through
//! [`folder`], which follows no link, and its repository only through hardened git.

mod coverage;
mod deadline;
mod folder;
mod hook;
mod lfs;
mod log;
mod node;
mod reader;
mod repository;
mod restore;
mod snapshot;
mod store;
mod timeline;
mod upkeep;

use anyhow::Result;
use curbs::Exit;
use curbs::cli::curbs::undo::Command;

pub use coverage::Discard;
pub use hook::{Call, before_call};

pub fn run(command: Command) -> Result<Exit> {
    match command {
        Command::Log(request) => log::run(&request),
        Command::Undo(request) => restore::run(&request),
        Command::UndoUpkeep { catch_up } => upkeep::run(catch_up),
    }
}
