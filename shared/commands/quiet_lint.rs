//! The row of quiet-lint.

use anyhow::Result;
use clap::FromArgMatches;

use super::Row;
use crate::cli::quiet_lint::{self, CommandLine};
use crate::policy::Policy;

pub const ROW: Row = Row {
    name: "quiet-lint",
    // A build script, a plugin or a task is the project's code.
    runs_project_code: true,
    may_leave_sandbox: false,
    is_built: true,
    purpose: "lint",
    advice: None,
    instead_of: ("lint, types, build", "`quiet-lint`"),
    definition: quiet_lint::command,
    is_enabled: super::always,
    check_arguments,
};

fn check_arguments(policy: &Policy, arguments: &[String]) -> Result<()> {
    quiet_lint::check_flags(arguments.iter().map(String::as_str))?;
    let CommandLine { run, dir, .. } = CommandLine::from_arg_matches(&super::parse(ROW.definition(), arguments)?)?;
    super::check_dir(policy, dir.dir.as_deref())?;
    // With `-C`, paths start from a folder that this policy is not about.
    for path in run.paths.iter().filter(|_| dir.dir.is_none()) {
        policy.permit_test_path(path)?;
    }
    run.check_names()
}

#[cfg(test)]
mod tests {
    use super::super::tests::takes;
    use super::ROW;

    #[test]
    fn nothing_for_a_checker_and_no_path_outside_is_accepted() {
        assert!(takes(&ROW, "src/a.py --changed --fix --checker ruff,mypy -F a,b --tags e2e -q"));
        for line in ["-- a", "--config x", "../other/a.py", "--tags=-toolexec", "-F @file", "--checker sh", "-C /"] {
            assert!(!takes(&ROW, line), "{line}");
        }
    }
}
