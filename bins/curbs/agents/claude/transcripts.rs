//! Claude Code's transcripts: a `tool_use` block on one line, and its `tool_result` on a later one.

use std::ops::ControlFlow;
use std::path::PathBuf;

use anyhow::Result;
use curbs::agents::claude;
use serde::Deserialize;

use crate::audit::suggest::tally::Call;
use crate::audit::suggest::transcript::{Reader, Size, contains};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Line {
    uuid: Option<String>,
    timestamp: Option<String>,
    message: Message,
    permission_decision: Option<Decision>,
}

#[derive(Deserialize)]
struct Message {
    content: Vec<Block>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Block {
    #[serde(alias = "tool_use_id")]
    id: String,
    r#type: String,
    name: String,
    input: Input,
    content: Option<Size>,
}

#[derive(Default, Deserialize)]
struct Input {
    command: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Decision {
    decision: String,
    source: String,
}

#[derive(Deserialize)]
struct Start {
    cwd: Option<PathBuf>,
}

pub fn read_all(reader: &mut Reader) -> Result<()> {
    let own = claude::project_dir(reader.root())?;
    // A session started in a subfolder has a longer name, but so has one in a neighbour such as `app-2`.
    let name = own.file_name().unwrap_or_default().as_encoded_bytes();
    let entries = own.parent().and_then(|projects| projects.read_dir().ok()).into_iter().flatten().flatten();
    for dir in entries.filter(|entry| entry.file_name().as_encoded_bytes().starts_with(name)).map(|entry| entry.path())
    {
        for path in reader.files_below(&dir) {
            let mut is_ours = None;
            reader.read(&path, |reader, line| {
                if is_ours.is_none() && contains(line, "\"cwd\"") {
                    let start = serde_json::from_slice::<Start>(line).ok().and_then(|start| start.cwd);
                    is_ours = start.map(|cwd| reader.is_ours(&cwd));
                }
                if is_ours.unwrap_or(dir == own) && (contains(line, "\"Bash\"") || contains(line, "\"tool_result\"")) {
                    read_line(reader, line);
                }
                if is_ours == Some(false) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            });
        }
    }
    Ok(())
}

fn read_line(reader: &mut Reader, text: &[u8]) {
    let Some(line) = reader.parse::<Line>(text) else { return };
    let Decision { decision, source } = line.permission_decision.unwrap_or_default();
    for block in line.message.content {
        if let Some(command) = block.input.command.filter(|_| block.name == "Bash") {
            if reader.is_new(line.timestamp.as_deref(), line.uuid.as_ref().map(|uuid| (uuid, &block.id))) {
                reader.begin(block.id, Call::new(command));
            }
        } else if block.r#type == "tool_result"
            && let Some(mut call) = reader.take(|id, _| id == block.id)
        {
            // `user_permanent` is an allow rule, not a click.
            call.prompted = source.starts_with("user_") && source != "user_permanent";
            if decision != "reject" {
                call.output_bytes = saved_size(text).unwrap_or(block.content.unwrap_or_default().0);
            }
            reader.tally.add(&call);
        }
    }
}

/// The size of an output so long that the transcript holds only its start.
fn saved_size(line: &[u8]) -> Option<u64> {
    const KEY: &[u8] = b"\"persistedOutputSize\":";
    let rest = &line[memchr::memmem::find(line, KEY)? + KEY.len()..];
    serde_json::Deserializer::from_slice(rest).into_iter().next()?.ok()
}
