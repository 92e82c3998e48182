//! The row of fetch-ci.

use anyhow::Result;
use clap::FromArgMatches;

use super::Row;
use crate::cli::fetch_ci::{self, Cli};
use crate::policy::{Policy, Remote};

pub const ROW: Row = Row {
    name: "fetch-ci",
    runs_project_code: false,
    may_leave_sandbox: true,
    is_built: true,
    purpose: "diagnose CI",
    advice: None,
    instead_of: ("gh run view, watch", "`fetch-ci [--wait]`"),
    definition: fetch_ci::command,
    is_enabled: super::always,
    check_arguments,
};

fn check_arguments(policy: &Policy, arguments: &[String]) -> Result<()> {
    let cli = Cli::from_arg_matches(&super::parse(ROW.definition(), arguments)?)?;
    super::check_dir(policy, cli.dir.dir.as_deref())?;
    // An organisation is a prefix of the path, so a page's URL is in scope if its repository is.
    let page = cli.fetch.target.as_deref().and_then(|url| Remote::parse(url.split(['?', '#']).next()?));
    if let Some(page) = page {
        policy.check_org(&page)?;
    }
    match cli.fetch.repo.as_deref() {
        Some(name) if name.split('/').count() == 2 => policy.permit_ci_path(None, name).map(drop),
        Some(name) => Remote::parse(&format!("https://{name}")).map_or(Ok(()), |remote| policy.check_org(&remote)),
        None => Ok(()),
    }
}
