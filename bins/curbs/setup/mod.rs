//! Puts the rules, hooks and skill in front of the agents, checks them, and takes them away again.
//!
//! [`layout`] says what each file should hold, [`edit`] merges that into the file's text, [`plan`]
//! shows and writes the result, and [`record`] remembers it.

mod doctor;
mod edit;
mod hooks;
mod init;
mod layout;
mod plan;
mod record;
mod rules;
mod skill;
mod uninstall;

use std::path::Path;

use anyhow::Result;
use curbs::cli::curbs::setup::Command;
use curbs::{Error, Exit};

pub fn run(command: Command) -> Result<Exit> {
    match command {
        Command::Init(request) => init::run(request),
        Command::Uninstall(request) => uninstall::run(request),
        Command::Doctor(request) => doctor::run(request),
        Command::Rules(request) => rules::run(request),
    }
}

/// Why a file cannot be edited.
fn left_alone(path: &Path, cause: &anyhow::Error) -> anyhow::Error {
    Error::no_answer(format!("{} is left alone: {cause:#}", path.display()))
        .hint("nothing was changed; mend that file and run this again")
        .into()
}
