//! The hook protocol, in the one form that both agents obey.
//!
//! An answer is exit 0 with one JSON object; to let the agent carry on, print nothing. Codex runs
//! the command when a denial has an extra key or an empty reason.

use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{Exit, encoding, output};

/// The most bytes in an event. It holds the whole file that an edit tool is about to write.
pub const MAX_EVENT: u64 = 16 << 20;

/// The `matcher` for the pre-tool hook: both agents' shell and file tools.
pub const GUARDED_TOOLS: &str = "Bash|Monitor|Read|Grep|Edit|MultiEdit|Write|NotebookEdit|apply_patch";

/// Claude Code drops what a hook prints beyond 10,000 characters.
const MAX_REASON: usize = 9_000;

/// What an agent tells a hook. The fields of other events are empty.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Event {
    cwd: Option<PathBuf>,
    pub session_id: String,
    pub tool_name: String,
    pub tool_input: Value,
    /// Whether the agent is only still working because a stop hook sent it back.
    pub stop_hook_active: bool,
    /// Only Codex sends this.
    turn_id: Option<Value>,
    transcript_path: Option<PathBuf>,
    tool_use_id: Option<String>,
}

impl Event {
    /// Reads the event on stdin.
    pub fn read() -> Result<Self> {
        Self::parse(&read_input()?)
    }

    pub fn parse(text: &str) -> Result<Self> {
        serde_json::from_str(encoding::without_mark(text)).context("the hook's input is not an agent's JSON event")
    }

    /// Where the agent is working.
    pub fn cwd(&self) -> Result<PathBuf> {
        match &self.cwd {
            Some(dir) if dir.is_absolute() => Ok(dir.clone()),
            _ => crate::invocation::dir().map(PathBuf::from).context("the event names no working directory"),
        }
    }

    /// The session's transcript, and the id that this tool call has in it.
    #[doc(hidden)]
    pub fn call_in_transcript(&self) -> Option<(&Path, &str)> {
        self.transcript_path.as_deref().zip(self.tool_use_id.as_deref())
    }

    /// Whether Codex sent the event, and not Claude Code.
    pub fn is_codex(&self) -> bool {
        self.turn_id.is_some()
    }
}

/// The text on stdin, up to [`MAX_EVENT`] bytes.
pub fn read_input() -> Result<String> {
    let mut bytes = Vec::new();
    std::io::stdin().lock().take(MAX_EVENT + 1).read_to_end(&mut bytes).context("cannot read the hook's input")?;
    ensure!(bytes.len() as u64 <= MAX_EVENT, "the hook's input is over the limit of {MAX_EVENT} bytes");
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// Stops a tool call, and tells the model why. Redacting would take half of a call's time, so the
/// caller does that, where the reason quotes text that could hold a secret.
pub fn deny(reason: &str) -> Result<Exit> {
    decide("deny", reason)
}

/// Has Claude Code prompt the user. Codex would run the call, so [`deny`] it there.
pub fn ask(reason: &str) -> Result<Exit> {
    decide("ask", reason)
}

/// Sends an agent that wants to stop back to work.
pub fn block_stop(reason: &str) -> Result<Exit> {
    answer(&json!({ "decision": "block", "reason": fit(&output::sanitize(reason)) }))
}

fn decide(decision: &str, reason: &str) -> Result<Exit> {
    answer(&json!({ "hookSpecificOutput": {
        "hookEventName": "PreToolUse",
        "permissionDecision": decision,
        "permissionDecisionReason": fit(reason),
    }}))
}

fn fit(reason: &str) -> String {
    output::words::clip(&output::clean(reason), MAX_REASON)
}

fn answer(value: &Value) -> Result<Exit> {
    output::print_generated(&format!("{value}\n"))
}
