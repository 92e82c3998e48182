//! The table of commands: what each one may do, and which arguments it accepts.
//!
//! The agents' rules, the skill, `curbs suggest`, completions, man pages and the reference all ask
//! this table. A new command is one file here, and one entry in [`WRAPPERS`].
//!
//! This module is unstable.

mod curbs;
mod curbs_mcp;
mod fetch_ci;
mod quiet_lint;
mod quiet_test;
mod safe_aws;
mod safe_gh;
mod safe_git;
mod safe_push;

use std::path::Path;

use anyhow::{Result, ensure};
use clap::ArgMatches;

use crate::policy::Policy;
use crate::{Error, Exit};

/// The commands that an agent runs in place of another program, in the order that they are listed.
pub const WRAPPERS: &[Row] =
    &[safe_git::ROW, safe_gh::ROW, safe_aws::ROW, quiet_test::ROW, quiet_lint::ROW, fetch_ci::ROW, safe_push::ROW];

/// `curbs` itself. Only some of its subcommands get an allow rule, so it is no wrapper.
pub const CURBS: &Row = &curbs::ROW;

/// The MCP server, which runs those of the wrappers that may leave the sandbox.
pub const MCP: &Row = &curbs_mcp::ROW;

// A command that leaves the sandbox must never run the project's code.
const _: () = {
    let mut at = 0;
    while at < WRAPPERS.len() {
        assert!(!(WRAPPERS[at].runs_project_code && WRAPPERS[at].may_leave_sandbox));
        at += 1;
    }
};

/// One command. No field has a default, so a new command gets no right by omission.
pub struct Row {
    pub name: &'static str,
    /// Whether it runs code that the agent can edit, with no confinement of its own around that code.
    pub runs_project_code: bool,
    /// Whether the agent may run it outside its sandbox, to reach the network and the user's credentials.
    pub may_leave_sandbox: bool,
    /// Whether this build has it.
    pub is_built: bool,
    /// Completes "Use to …" in the skill's description.
    pub purpose: &'static str,
    /// What the skill tells an agent about it, besides its help.
    pub advice: Option<&'static str>,
    /// What an agent would type without it, and what to run in its place.
    pub instead_of: (&'static str, &'static str),
    /// Its command line, for help, completions and man pages.
    definition: fn() -> clap::Command,
    is_enabled: fn(&Policy) -> bool,
    check_arguments: fn(&Policy, &[String]) -> Result<()>,
}

impl Row {
    pub fn definition(&self) -> clap::Command {
        (self.definition)()
    }

    /// Whether the policy turns it on. A command that is off gets no allow rule.
    pub fn is_enabled(&self, policy: &Policy) -> bool {
        (self.is_enabled)(policy)
    }

    /// Whether it would take the `arguments` that follow its name, or else why not.
    ///
    /// Nothing is sent and nothing is changed, so an accepted call can still fail on what it finds,
    /// such as an unknown revision or expired credentials.
    pub fn accepts(&self, policy: &Policy, arguments: &[String]) -> Result<()> {
        ensure!(self.is_built, Error::no_answer(format!("this build of curbs has no {}", self.name)));
        ensure!(self.is_enabled(policy), Error::refused(format!("the policy does not enable {}", self.name)));
        match (self.check_arguments)(policy, arguments) {
            Err(error) if asks_for_help(&error) => Ok(()),
            checked => checked,
        }
    }
}

/// Every command: the wrappers, then `curbs` and its MCP server.
pub fn all() -> impl Iterator<Item = &'static Row> {
    WRAPPERS.iter().chain([CURBS, MCP])
}

/// The wrappers that the policy turns on.
pub fn enabled_wrappers(policy: &Policy) -> Vec<&'static Row> {
    WRAPPERS.iter().filter(|row| row.is_enabled(policy)).collect()
}

pub fn find(name: &str) -> Option<&'static Row> {
    all().find(|row| row.name == name)
}

/// [`Row::accepts`], for a call that starts with the command's name.
pub fn accepts(policy: &Policy, call: &[String]) -> Result<()> {
    let (name, arguments) = call.split_first().ok_or_else(|| Error::usage("the call is empty"))?;
    let row = find(name).ok_or_else(|| Error::usage(format!("{name} is not a command of curbs")))?;
    row.accepts(policy, arguments)
}

/// Whether a call is one of a wrapper that only works outside the agent's sandbox.
pub fn needs_network(call: &[String]) -> bool {
    let Some((name, arguments)) = call.split_first() else { return false };
    let has = |words: &[&str]| arguments.iter().any(|argument| words.contains(&argument.as_str()));
    find(name).is_some_and(|row| row.may_leave_sandbox)
        && !has(&["--help"])
        && match name.as_str() {
            "safe-git" => crate::cli::safe_git::parse(arguments.iter().map(Into::into))
                .is_ok_and(|request| matches!(request.name(), "fetch" | "clone" | "ls-remote") || has(&["--pr"])),
            "fetch-ci" => arguments.first().is_none_or(|first| first != "excerpt"),
            "safe-aws" => !has(&["operations", "iam-policy"]),
            _ => true,
        }
}

/// The full name and help of every command and subcommand that is not hidden.
pub fn helps() -> Vec<(String, String)> {
    crate::cli::helps_of(all().map(Row::definition))
}

/// clap reports `--help` and `--version` as errors.
fn asks_for_help(error: &anyhow::Error) -> bool {
    error.downcast_ref::<clap::Error>().is_some_and(|error| !error.use_stderr())
}

fn always(_: &Policy) -> bool {
    true
}

/// Parses the arguments of a command whose whole grammar is its clap definition.
fn parse(definition: clap::Command, arguments: &[String]) -> Result<ArgMatches> {
    Ok(definition.no_binary_name(true).try_get_matches_from(arguments)?)
}

/// Checks the scope of `-C DIR`. The folder need not exist yet, since an earlier command may make it.
fn check_dir(policy: &Policy, dir: Option<&Path>) -> Result<()> {
    match dir.map(|dir| policy.permit_dir(dir)) {
        Some(Err(error)) if Error::flatten(&error).kind != Exit::Usage => Err(error),
        _ => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Whether `row` takes the arguments in `line` under the built-in policy, whether or not this build has it.
    pub fn takes(row: &Row, line: &str) -> bool {
        let project = tempfile::tempdir().unwrap();
        let policy = Policy::built_in_at(project.path()).unwrap();
        Row { is_built: true, ..*row }.accepts(&policy, &shlex::split(line).unwrap()).is_ok()
    }

    #[test]
    fn each_row_is_named_as_its_definition_and_takes_only_known_flags() {
        for row in all() {
            assert_eq!(row.definition().get_name(), row.name);
            assert!(!takes(row, "--no-such-flag"), "{}", row.name);
        }
    }

    #[test]
    fn help_is_accepted() {
        assert!(takes(&safe_git::ROW, "log --help") && takes(&quiet_test::ROW, "--version"));
    }

    #[test]
    fn a_command_that_is_unknown_missing_or_off_accepts_nothing() {
        let policy = Policy::built_in_at(tempfile::tempdir().unwrap().path()).unwrap();
        let status = ["status".to_owned()];
        assert!(safe_git::ROW.accepts(&policy, &status).is_ok());
        assert!(Row { is_built: false, ..safe_git::ROW }.accepts(&policy, &status).is_err());
        assert!(Row { is_enabled: |_| false, ..safe_git::ROW }.accepts(&policy, &status).is_err());
        assert!(accepts(&policy, &["git".into(), "status".into()]).is_err());
    }
}
