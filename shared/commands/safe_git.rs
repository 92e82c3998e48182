//! The row of safe-git.

use anyhow::Result;

use super::Row;
use crate::cli::safe_git::{self, ReadOnly};
use crate::policy::Policy;

pub const ROW: Row = Row {
    name: "safe-git",
    runs_project_code: false,
    may_leave_sandbox: true,
    is_built: true,
    purpose: "read git state",
    advice: None,
    instead_of: ("git fetch, pull", "`safe-git fetch`, then git merge or rebase"),
    definition: safe_git::command,
    is_enabled: super::always,
    check_arguments,
};

fn check_arguments(policy: &Policy, arguments: &[String]) -> Result<()> {
    let request = safe_git::parse(arguments.iter().map(Into::into))?;
    super::check_dir(policy, request.dir.as_deref())?;
    ReadOnly::check(policy, request).map(drop)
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
