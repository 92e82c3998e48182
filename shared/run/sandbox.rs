//! A wrapper that fails inside an agent's sandbox says so, since its own advice would mislead.

use crate::{Error, Exit, commands, invocation};

/// The variables that the agents set for sandboxed commands.
const MARKS: [&str; 4] =
    ["SANDBOX_RUNTIME", "CODEX_SANDBOX", "CODEX_SANDBOX_NETWORK_DISABLED", "CODEX_NETWORK_PROXY_ACTIVE"];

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
        "call {} alone, with no pipe, `cd`, redirection or `$(…)` on the line; only then does it leave the sandbox",
        call[0]
    ))
}
