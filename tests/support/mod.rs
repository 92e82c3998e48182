//! What both test tiers share.
#![allow(dead_code, unused_imports, reason = "each tier uses its own part")]

mod examples;
mod sandbox;
pub mod seeded;
mod server;

pub use examples::pages;
pub use sandbox::{Outcome, Run, Sandbox, bin_dir};
pub use server::{Reply, Request, Server};
