//! The row of quiet-test.

use std::path::Path;

use anyhow::{Result, ensure};
use clap::FromArgMatches;

use super::Row;
use crate::cli::quiet_test::{self, Cli};
use crate::policy::Policy;
use crate::policy::tests::{Word, passthrough};

pub const ROW: Row = Row {
    name: "quiet-test",
    runs_project_code: true,
    may_leave_sandbox: false,
    is_built: true,
    purpose: "run tests",
    advice: Some(
        "Bare `quiet-test` runs everything, for up to 9 minutes: raise your tool's timeout to 600000 ms, or poll until \
         it ends.",
    ),
    instead_of: ("test runners", "`quiet-test`"),
    definition: quiet_test::command,
    is_enabled: super::always,
    check_arguments,
};

fn check_arguments(policy: &Policy, arguments: &[String]) -> Result<()> {
    ensure!(!arguments.iter().any(|argument| argument == "--"), passthrough("--"));
    let Cli { run, dir, .. } = Cli::from_arg_matches(&super::parse(ROW.definition(), arguments)?)?;
    super::check_dir(policy, dir.dir.as_deref())?;
    for word in run.tests.iter().chain(&run.filter) {
        Word::try_from(word.clone())?;
    }
    // With `-C`, paths start from a folder that this policy is not about.
    for test in run.tests.iter().filter(|_| dir.dir.is_none()) {
        policy.permit_test_path(Path::new(test.split("::").next().unwrap_or_default()))?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::super::tests::takes;
    use super::ROW;

    #[test]
    fn nothing_for_the_runner_and_no_path_outside_is_accepted() {
        assert!(takes(&ROW, "tests/test_a.py::test_b -k total"));
        for line in ["-- a", "--basetemp x", "../other/test_a.py", "-k @file", "-C /"] {
            assert!(!takes(&ROW, line), "{line}");
        }
    }
}
