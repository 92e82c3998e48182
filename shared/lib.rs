//! What the five curbs commands share.
//!
//! Data flows one way: [`cli`] turns arguments into a typed request, [`policy`] grants or refuses
//! it, the command does the work (starting programs only through [`process`]) and builds a report
//! value, and [`output`] cleans, redacts, fits and prints it. [`run`] is the only way out.

pub mod agents;
pub mod cli;
pub mod error;
pub mod failures;
pub mod files;
pub mod git;
pub mod lines;
pub mod output;
pub mod policy;
pub mod process;
pub mod state;

use std::panic::{self, AssertUnwindSafe};
use std::process::ExitCode;

pub use error::{Error, Exit};

/// Runs a command's `main`, and turns its verdict, error or panic into the exit code.
pub fn run(main: impl FnOnce() -> anyhow::Result<Exit>) -> ExitCode {
    panic::set_hook(Box::new(|panic| {
        output::warn(&format!("internal error: {panic}"));
    }));
    let exit = match panic::catch_unwind(AssertUnwindSafe(main)) {
        Ok(Ok(exit)) => exit,
        Ok(Err(error)) => output::explain_failure(&error),
        Err(_) => Exit::NoAnswer,
    };
    ExitCode::from(exit as u8)
}
