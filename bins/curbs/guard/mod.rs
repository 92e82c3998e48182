//! The guard.

use anyhow::Result;
use curbs::Exit;

pub fn explain(_: curbs::cli::curbs::guard::Explain) -> Result<Exit> {
    Ok(Exit::NoAnswer)
}

pub fn pre_tool() -> Result<Exit> {
    Ok(Exit::NoAnswer)
}
