//! What the curbs commands share.
//!
//! Data flows one way: [`cli`] turns arguments into a typed request, [`policy`] grants or refuses
//! it, the command does the work (starting programs only through [`process`]) and builds a report
//! value, and [`output`] cleans, redacts, fits and prints it. [`run`] is the only way out.
//!
//! Modules that are hidden from this documentation serve the commands alone, and are unstable.

pub mod agents;
pub mod cli;
#[doc(hidden)]
pub mod commands;
#[doc(hidden)]
pub mod debug;
#[doc(hidden)]
pub mod encoding;
pub mod error;
pub mod failures;
pub mod files;
#[doc(hidden)]
pub mod gh;
pub mod git;
#[doc(hidden)]
pub mod hosting;
#[doc(hidden)]
pub mod invocation;
#[doc(hidden)]
pub mod job;
#[doc(hidden)]
pub mod journal;
pub mod lines;
pub mod output;
pub mod policy;
pub mod process;
#[doc(hidden)]
pub mod project;
#[doc(hidden)]
pub mod redaction;
mod run;
#[cfg(test)]
#[path = "../tests/support/seeded.rs"]
mod seeded;
pub mod state;
#[doc(hidden)]
pub mod tasks;
#[doc(hidden)]
pub mod text;

pub use error::{Error, Exit};
pub use run::run;
