//! Codex.

mod auditing;
mod guarding;
mod in_force;
mod installing;
mod matcher;
mod rules;
mod sandbox;
mod server;
mod survey;
mod transcripts;

pub struct Codex;

impl super::Adapter for Codex {}
