//! The row of safe-git.

use anyhow::{Result, ensure};

use super::Row;
use crate::Error;
use crate::cli::safe_git::{self, Request};
use crate::policy::Policy;

pub const ROW: Row = Row {
    name: "safe-git",
    runs_project_code: false,
    may_leave_sandbox: true,
    is_built: true,
    purpose: "read git state",
    advice: None,
    definition: safe_git::command,
    is_enabled: super::always,
    check_arguments,
};

fn check_arguments(policy: &Policy, arguments: &[String]) -> Result<()> {
    let request = safe_git::parse(arguments.iter().map(Into::into))?;
    super::check_dir(policy, request.dir.as_deref())?;
    ensure!(!would_write(&request), Error::refused("with these operands git would write, and safe-git only reads"));
    if matches!(request.name(), "fetch" | "clone" | "ls-remote") {
        policy.check_git_network()?;
    }
    Ok(())
}

/// Whether git would take the operands as something to create or set.
fn would_write(request: &Request) -> bool {
    match request.name() {
        "branch" | "tag" => !request.operands().is_empty() && !request.has(&["--list"]),
        "config" | "symbolic-ref" => request.operands().len() > 1,
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::super::tests::takes;
    use super::ROW;

    #[test]
    fn only_reads_in_scope_are_accepted() {
        assert!(takes(&ROW, "-C sub log --oneline HEAD~3") && takes(&ROW, "branch --list 'a*'"));
        for line in ["branch new", "config user.name me", "push", "-C / status", "fetch origin"] {
            assert!(!takes(&ROW, line), "{line}");
        }
    }
}
