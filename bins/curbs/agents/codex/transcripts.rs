//! Codex's transcripts. A `CommandExecution` item records each command, however the model made the
//! call. Only the call shows a request to leave the sandbox, or a command that a rule refused.

use std::ops::ControlFlow;
use std::path::PathBuf;

use anyhow::Result;
use curbs::agents::Agent;
use curbs::output::words;
use serde::Deserialize;
use serde_json::Value;

use crate::audit::suggest::tally::Call;
use crate::audit::suggest::transcript::{Reader, Size, contains};

const ESCALATION: &str = "require_escalated";
const MARKERS: [&str; 4] = ["\"function_call", "\"CommandExecution\"", "\"session_meta\"", "\"custom_tool_call\""];

#[derive(Deserialize)]
struct Line {
    timestamp: Option<String>,
    r#type: String,
    payload: Payload,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Payload {
    r#type: String,
    cwd: Option<PathBuf>,
    name: String,
    call_id: String,
    arguments: String,
    output: Option<Size>,
    item: Option<Item>,
    started_at_ms: Option<u64>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Item {
    r#type: String,
    id: String,
    command: Vec<String>,
    status: String,
    aggregated_output: Option<Size>,
}

#[derive(Default)]
struct Session {
    is_ours: Option<bool>,
    /// Whether the latest call from JavaScript asks to leave the sandbox.
    script_escalates: bool,
}

pub fn read_all(reader: &mut Reader) -> Result<()> {
    for folder in ["sessions", "archived_sessions"] {
        for path in reader.files_below(&Agent::Codex.home()?.join(folder)) {
            let mut session = Session::default();
            reader.read(&path, |reader, line| {
                if session.is_ours.is_none() || MARKERS.iter().any(|marker| contains(line, marker)) {
                    session.read_line(reader, line);
                }
                if session.is_ours == Some(false) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            });
        }
    }
    Ok(())
}

impl Session {
    fn read_line(&mut self, reader: &mut Reader, text: &[u8]) {
        let Some(Line { timestamp, r#type, payload }) = reader.parse(text) else { return };
        if self.is_ours.is_none() && matches!(&*r#type, "session_meta" | "turn_context") {
            self.is_ours = payload.cwd.as_ref().map(|cwd| reader.is_ours(cwd));
        }
        if self.is_ours != Some(true) {
            return;
        }
        match (&*payload.r#type, payload.item) {
            ("custom_tool_call", _) => self.script_escalates = contains(text, ESCALATION),
            ("function_call", _) if reader.is_new(timestamp.as_deref(), None::<()>) => {
                if let Some(call) = requested(&payload.name, &payload.arguments) {
                    reader.begin(payload.call_id, call);
                }
            }
            // It waits on: the item of a slow command comes after its first output.
            ("function_call_output", _) => {
                if let Some(mut call) = reader.take(|id, _| id == payload.call_id) {
                    call.output_bytes = payload.output.unwrap_or_default().0;
                    if contains(text, "Rejected(") {
                        (call.output_bytes, call.prompted) = (0, contains(text, "rejected by user"));
                    }
                    reader.begin(payload.call_id, call);
                }
            }
            ("item_completed", Some(item)) if item.r#type == "CommandExecution" => {
                let mut call = Call::new(script(&item.command));
                let request =
                    reader.take(|id, _| id == item.id).or_else(|| reader.take(|_, it| it.command == call.command));
                call.prompted = item.status == "declined" || request.map_or(self.script_escalates, |it| it.prompted);
                call.output_bytes = item.aggregated_output.unwrap_or_default().0;
                if reader.is_new(timestamp.as_deref(), payload.started_at_ms.map(|time| (time, &item.id))) {
                    reader.tally.add(&call);
                }
            }
            _ => {}
        }
    }
}

/// The call, if `tool` is one of the names that Codex's shell tool has had.
fn requested(tool: &str, arguments: &str) -> Option<Call> {
    let arguments: Value =
        serde_json::from_str(arguments).ok().filter(|_| matches!(tool, "exec_command" | "shell" | "shell_command"))?;
    let command = match arguments.get("cmd").or(arguments.get("command"))? {
        Value::String(command) => command.clone(),
        words => script(&Vec::deserialize(words).ok()?),
    };
    Some(Call { prompted: arguments["sandbox_permissions"] == ESCALATION, ..Call::new(command) })
}

fn script(words: &[String]) -> String {
    match words {
        [_shell, flag, script] if matches!(&**flag, "-lc" | "-c") => script.clone(),
        _ => words::command(words),
    }
}
