//! The built commands, run on real repositories and loopback servers.
#![allow(clippy::disallowed_methods, clippy::print_stdout, clippy::print_stderr)]

#[path = "../support/mod.rs"]
mod support;

mod audit;
mod compatibility;
mod confinement;
mod context;
mod contract;
mod debug;
mod fetch_ci;
mod guard;
mod layers;
mod manual;
mod mcp;
mod quiet_lint;
mod quiet_test;
mod recipes;
mod redaction;
#[cfg(feature = "aws")]
mod safe_aws;
mod safe_gh;
mod safe_git;
mod safe_push;
mod setup;
mod undo;
