//! Audits the agents.

use anyhow::Result;
use curbs::Exit;

pub fn run(command: curbs::cli::curbs::audit::Command) -> Result<Exit> {
    match command {}
}
