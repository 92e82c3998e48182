//! Runs one wrapper with no shell, and words what it printed as a tool's result.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use curbs::job::describe;
use curbs::output::sanitize;
use curbs::process::{Ending, Spawn, StopSignals};
use curbs::{Error, Exit, invocation};
use rmcp::model::{CallToolResult, ContentBlock, JsonObject};
use serde::Deserialize;

/// Both agents pass on this much whole.
const MAX_BYTES: usize = 44_000;
/// A client may cut a longer result that is marked as an error.
const MAX_ERROR_BYTES: usize = 10_000;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Input {
    #[serde(default)]
    args: Vec<String>,
}

/// Ends the command when its call is dropped.
#[derive(Default)]
struct CancelOnDrop(Arc<AtomicBool>);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

pub async fn answer(name: &'static str, input: Option<JsonObject>) -> CallToolResult {
    let cancel = CancelOnDrop::default();
    let is_cancelled = Arc::clone(&cancel.0);
    let ran = tokio::task::spawn_blocking(move || run(name, input.unwrap_or_default(), &is_cancelled)).await;
    ran.map_err(Into::into).flatten().unwrap_or_else(|error| {
        CallToolResult::error(vec![ContentBlock::text(sanitize(&format!("error: {}", Error::flatten(&error))))])
    })
}

fn run(name: &str, input: JsonObject, is_cancelled: &Arc<AtomicBool>) -> Result<CallToolResult> {
    let Input { args } = serde_json::from_value(input.into()).context("give `args`, a list of strings")?;
    // Never from `PATH`, where a project could put a program of that name.
    let program = std::env::current_exe()?.canonicalize()?.with_file_name(name);
    ensure!(program.exists(), "{} is missing: install curbs again", program.display());
    // Each wrapper keeps its own deadlines.
    let spawn = Spawn::new(&program, invocation::dir()?, Duration::MAX).args(args).inherit_env(|_| true);
    let (mut printed, mut total) = (Vec::new(), 0);
    let ending = spawn.merge_stderr().cancel_by(Arc::clone(is_cancelled)).stream(|_, chunk| {
        printed.extend(chunk.iter().take(MAX_BYTES - printed.len()));
        total += chunk.len();
        ControlFlow::Continue(())
    })?;
    // A signal to stop is held back while any command runs, so the last call to end passes it on.
    let must_stop = StopSignals::catch()?.have_come();
    if must_stop {
        signal_hook::low_level::raise(signal_hook::consts::SIGTERM)?;
    }
    let Ending::Exited(status) = ending else { bail!("{name} was interrupted") };
    let mut text = within_limit(&printed, total);
    if !status.success() || text.is_empty() {
        text += &format!("[{name} {}]\n", describe(status));
    }
    let is_answer = [Exit::Done, Exit::No, Exit::Running].into_iter().any(|exit| status.code() == Some(exit as i32));
    let is_error = !is_answer && text.len() <= MAX_ERROR_BYTES;
    let content = vec![ContentBlock::text(text)];
    Ok(if is_error { CallToolResult::error(content) } else { CallToolResult::success(content) })
}

/// The start of an output of `total` bytes, with a notice if that is not all of it.
fn within_limit(start: &[u8], total: usize) -> String {
    let end = if start.len() < total { memchr::memrchr(b'\n', start).map_or(start.len(), |at| at + 1) } else { total };
    let mut text = String::from_utf8_lossy(&start[..end]).into_owned();
    if !text.is_empty() && !text.ends_with('\n') {
        text.push('\n');
    }
    if end < total {
        let advice = format!("ask for less, or add `--budget {MAX_BYTES}` to be told how to see the rest");
        text += &format!("[{} bytes not shown, since a tool's result has no room for them: {advice}]\n", total - end);
    }
    text
}
