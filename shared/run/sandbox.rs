//! What a wrapper does about an agent's sandbox, from inside it or just outside.

use anyhow::Result;
use rustix::fs::Access;

use crate::{Error, Exit, commands, files, invocation, process};

/// The variables that the agents set for sandboxed commands.
const MARKS: [&str; 4] =
    ["SANDBOX_RUNTIME", "CODEX_SANDBOX", "CODEX_SANDBOX_NETWORK_DISABLED", "CODEX_NETWORK_PROXY_ACTIVE"];

/// Starts a wrapper again without the proxy of the Codex profile that `curbs init` writes.
///
/// That proxy is there to hold sandboxed commands to the user's domains. Codex also points an allowed
/// command at it, which would undo the rule that lets the wrapper reach its own hosts. Any other
/// profile's proxy is the user's choice, and stays.
pub fn leave_proxy() -> Result<()> {
    let has_our_proxy = std::env::var_os("CODEX_NETWORK_PROXY_ACTIVE").is_some()
        && std::env::var_os("CODEX_PERMISSION_PROFILE").is_some_and(|name| name == "curbs");
    let may_leave = || commands::find(invocation::program()).is_some_and(|row| row.may_leave_sandbox);
    // The sandbox never lets a command write to the home directory.
    let has_left = || files::home().is_ok_and(|home| rustix::fs::access(&home, Access::WRITE_OK).is_ok());
    if has_our_proxy && may_leave() && has_left() {
        return Err(process::restart_without(|name| name.to_uppercase().contains("PROXY")));
    }
    Ok(())
}

/// A wrapper that fails inside a sandbox says so, since its own advice would mislead.
pub fn explain(error: Error) -> Error {
    if error.kind != Exit::NoAnswer || !MARKS.iter().any(|name| std::env::var_os(name).is_some()) {
        return error;
    }
    let arguments = invocation::arguments().iter().map(|word| word.to_string_lossy().into_owned());
    let call: Vec<_> = [invocation::program().to_owned()].into_iter().chain(arguments).collect();
    if !commands::needs_network(&call) {
        return error;
    }
    let message =
        format!("{} is in the agent's sandbox, which has no network or credentials: {}", call[0], error.message);
    Error::no_answer(message).hint(format!(
        "call {} alone, with no pipe, `cd`, redirection or `$(…)` on the line; only then does it leave the sandbox. \
         If it was alone, call its MCP tool, which `curbs init --mcp` adds",
        call[0]
    ))
}
