//! The start and the end of every command.

mod mistake;
mod sandbox;

use std::panic::{self, AssertUnwindSafe};
use std::process::ExitCode;

use crate::output::{print_generated, to_json, warn};
use crate::{Error, Exit, invocation, policy};

/// Runs a command's `main`, and turns its verdict, error or panic into the exit code.
pub fn run(main: impl FnOnce() -> anyhow::Result<Exit>) -> ExitCode {
    panic::set_hook(Box::new(|panic| {
        warn(&format!("internal error: {panic}"));
    }));
    let command = || {
        invocation::gather();
        sandbox::leave_proxy()?;
        policy::gather_secret_patterns();
        crate::redaction::tell_values_apart();
        main()
    };
    let exit = match panic::catch_unwind(AssertUnwindSafe(command)) {
        Ok(Ok(exit)) => exit,
        Ok(Err(error)) => explain_failure(&error),
        Err(_) => Exit::NoAnswer,
    };
    ExitCode::from(exit as u8)
}

/// Tells the user why the command ended early, and gives the exit code.
fn explain_failure(error: &anyhow::Error) -> Exit {
    let error = match error.downcast_ref::<clap::Error>() {
        Some(help) if !help.use_stderr() => return print_generated(&help.to_string()).unwrap_or(Exit::NoAnswer),
        Some(bare) if bare.kind() == clap::error::ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand => {
            warn(bare.to_string().trim_end());
            return Exit::Usage;
        }
        Some(usage) => mistake::explain(usage),
        None => sandbox::explain(Error::flatten(error)),
    };
    let label = if error.kind == Exit::Refused { "refused" } else { "error" };
    warn(&format!("{label}: {}", error.message));
    if let Some(hint) = &error.hint {
        warn(&format!("hint: {hint}"));
    }
    if invocation::has_flag("--json") {
        // The cause is already on stderr, so a second failure has nothing to add.
        let _ = to_json(&serde_json::json!({ "error": error })).and_then(|text| print_generated(&text));
    }
    error.kind
}
