//! The stop hook.

use anyhow::Result;
use curbs::Exit;

pub fn run() -> Result<Exit> {
    Ok(Exit::NoAnswer)
}
