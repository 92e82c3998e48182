//! The row of safe-gh.

use anyhow::Result;

use super::Row;
use crate::cli::safe_gh;
use crate::gh::{self, MissingFile};
use crate::policy::Policy;

pub const ROW: Row = Row {
    name: "safe-gh",
    runs_project_code: false,
    may_leave_sandbox: true,
    is_built: true,
    purpose: "work on GitHub",
    advice: Some("Give `safe-gh` a filter as `--jq`, and a long body as `--body-file`."),
    instead_of: ("gh", "`safe-gh`; for reviews, `safe-gh feedback`"),
    definition: safe_gh::command,
    is_enabled: super::always,
    check_arguments,
};

fn check_arguments(policy: &Policy, arguments: &[String]) -> Result<()> {
    let request = safe_gh::parse(arguments.iter().cloned())?;
    let elsewhere = request.dir.as_ref().map(|dir| Policy::load_at(policy.permit_dir(dir)?.dir())).transpose()?;
    gh::plan(elsewhere.as_ref().unwrap_or(policy), &request, MissingFile::MayComeLater).map(drop)
}
