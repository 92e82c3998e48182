//! The row of quiet-test.

use std::path::Path;

use anyhow::Result;
use clap::FromArgMatches;

use super::Row;
use crate::cli::quiet_test::{self, CommandLine};
use crate::policy::Policy;
use crate::policy::tests::Word;

pub const ROW: Row = Row {
    name: "quiet-test",
    runs_project_code: true,
    may_leave_sandbox: false,
    is_built: true,
    purpose: "run tests",
    advice: Some("A full run can take 9 minutes: raise your tool's timeout to 600000 ms, or poll until it ends."),
    instead_of: ("test runners", "`quiet-test`"),
    definition: quiet_test::command,
    is_enabled: super::always,
    check_arguments,
};

fn check_arguments(policy: &Policy, arguments: &[String]) -> Result<()> {
    quiet_test::check_flags(arguments.iter().map(String::as_str))?;
    let CommandLine { run, dir, .. } = CommandLine::from_arg_matches(&super::parse(ROW.definition(), arguments)?)?;
    super::check_dir(policy, dir.dir.as_deref())?;
    for word in run.tests.iter().chain(&run.filter).chain(&run.marker).chain(&run.tags).chain(&run.test) {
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
        assert!(takes(&ROW, "-k a -k b -m slow --tags e2e --lib --coverage -q"));
        for line in ["-- a", "--basetemp x", "../other/test_a.py", "-k @file", "-short", "-C /"] {
            assert!(!takes(&ROW, line), "{line}");
        }
    }
}
