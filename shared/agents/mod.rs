//! Where Claude Code and Codex keep their settings, and when they drop a file.

pub mod hook;
