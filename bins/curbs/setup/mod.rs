//! Installs the rules.

use anyhow::Result;
use curbs::Exit;

pub fn run(command: curbs::cli::curbs::setup::Command) -> Result<Exit> {
    match command {}
}
