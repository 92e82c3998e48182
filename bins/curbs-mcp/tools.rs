//! Which commands are served, and how each is described to the model.

use curbs::commands::{Row, WRAPPERS};
use rmcp::model::{Tool, ToolAnnotations, object};
use serde_json::json;

/// The table of commands ensures that none of these runs the project's code.
pub fn served() -> impl Iterator<Item = &'static Row> {
    WRAPPERS.iter().filter(|row| row.may_leave_sandbox && row.is_built)
}

pub fn describe(row: &'static Row) -> Tool {
    let schema = json!({
        "type": "object",
        "properties": { "args": { "type": "array", "items": { "type": "string" } } },
    });
    let about = row.definition().get_about().unwrap_or_default().to_string();
    Tool::new(row.name, format!("{about}. Try --help"), object(schema)).with_annotations(annotations(row.name))
}

/// A client takes a tool for open-world, which each of these is, and for destructive unless told otherwise.
fn annotations(name: &str) -> ToolAnnotations {
    let hints = ToolAnnotations::new();
    match name {
        // fetch-ci writes only its own logs.
        "safe-aws" | "fetch-ci" => hints.read_only(true),
        // `fetch` and `clone` add to the disk.
        "safe-git" => hints.read_only(false).destructive(false),
        // safe-gh can replace the text of a pull request, and safe-push a branch's own commits.
        _ => hints.read_only(false).destructive(true),
    }
}
