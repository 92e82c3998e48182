//! Decides on a request to safe-gh, with no network, and plans what gh is asked. Unstable.
//!
//! Every refusal that the arguments call for is made here, so a refused call sends nothing. A plan
//! carries the permit for its repository, and arguments that are built anew from checked parts.

mod api;
mod endpoint;
mod graphql;
mod mutation;
mod read;
mod scope;
mod search;
mod text;
mod write;

use anyhow::{Result, ensure};

pub use graphql::HUNK_PATH;
pub use read::{Read, Shape};
pub use scope::Selector;
pub use text::MissingFile;
pub use write::{Step, ThreadAction, Write};

use crate::Error;
use crate::cli::safe_gh::{Kind, Request};
use crate::policy::Policy;
use crate::policy::ci::CiRepository;
use scope::Scope;

pub enum Plan {
    Read(Read),
    Feedback(Subject),
    Write(Write),
}

/// The pull request that `feedback` is about.
#[non_exhaustive]
pub struct Subject {
    pub repository: CiRepository,
    pub selector: Selector,
    /// Whether the project is a clone of the repository, and so may hold its files.
    pub is_cloned_here: bool,
}

pub fn plan(policy: &Policy, request: &Request, missing: MissingFile) -> Result<Plan> {
    check_values(request)?;
    let scope = &Scope::new(policy, request, missing)?;
    Ok(match request.subcommand.kind {
        Kind::Feedback => {
            let (repository, selector) = scope.pull_request(one_operand(request)?)?;
            Plan::Feedback(Subject { is_cloned_here: scope.remote_of(&repository).is_some(), repository, selector })
        }
        Kind::Api => api::plan(scope)?,
        Kind::PullRequest => Plan::Read(read::pull_request(scope)?),
        Kind::Diff => Plan::Read(read::diff(scope)?),
        Kind::Status => Plan::Read(read::status(scope)?),
        Kind::Issue => Plan::Read(read::issue(scope)?),
        Kind::List => Plan::Read(read::list(scope)?),
        Kind::Run => Plan::Read(read::run(scope)?),
        Kind::Watch => Plan::Read(read::watch(scope)?),
        Kind::Named => Plan::Read(read::named(scope)?),
        Kind::Repository => Plan::Read(read::repository(scope)?),
        Kind::Auth => Plan::Read(read::auth(scope)?),
        Kind::Search => Plan::Read(search::plan(scope)?),
        Kind::Create => Plan::Write(write::create(scope)?),
        Kind::Edit => Plan::Write(write::edit(scope)?),
        Kind::Comment => Plan::Write(write::comment(scope)?),
        Kind::IssueComment => Plan::Write(write::issue_comment(scope)?),
        Kind::Reply => Plan::Write(write::reply(scope)?),
        Kind::Resolve => Plan::Write(write::resolve(scope)?),
    })
}

fn check_values(request: &Request) -> Result<()> {
    for (flag, value) in &request.flags {
        match flag.value {
            Some("N") => _ = number(flag.long, value)?,
            Some("NAME") => check_name(value)?,
            Some("FILTER") => ensure!(
                jaq_core::load::parse(value, |parser| parser.term()).is_some(),
                Error::usage("--jq is not a valid filter").hint("check its brackets and quotes")
            ),
            _ => {}
        }
    }
    let has_json = request.subcommand.kind == Kind::Api || request.value("--json").is_some();
    ensure!(has_json || request.value("--jq").is_none(), Error::usage("--jq needs --json FIELDS"));
    Ok(())
}

/// `what` names the value in an error.
fn number(what: &str, typed: &str) -> Result<u64> {
    let number = typed.parse().ok().filter(|_| !typed.starts_with('+'));
    number.ok_or_else(|| Error::usage(format!("{what} must be a number, not {typed:?}")).into())
}

/// gh puts some names into a URL as they are, where these would lead to another path.
fn check_name(name: &str) -> Result<()> {
    let is_plain =
        !name.contains(['?', '#', '%', '\\']) && name.split('/').all(|part| !matches!(part, "" | "." | ".."));
    ensure!(is_plain, Error::refused(format!("{name:?} is not a plain name, and could lead outside the repository")));
    Ok(())
}

fn one_operand(request: &Request) -> Result<Option<&str>> {
    let operands = request.all_operands();
    ensure!(operands.len() <= 1, wrong_operands(request, "takes one operand at most"));
    Ok(operands.first().copied())
}

fn required_operand(request: &Request) -> Result<&str> {
    one_operand(request)?.ok_or_else(|| wrong_operands(request, "needs an operand").into())
}

fn no_operand(request: &Request) -> Result<()> {
    ensure!(request.all_operands().is_empty(), wrong_operands(request, "takes no operand"));
    Ok(())
}

fn wrong_operands(request: &Request, problem: &str) -> Error {
    let name = request.subcommand.name;
    Error::usage(format!("`{name}` {problem}")).hint(format!("see `safe-gh {name} --help`"))
}

/// gh's arguments for the request's subcommand in `repository`. The flags in `own` are left out.
fn arguments(request: &Request, repository: &CiRepository, own: &[&str], operand: Option<String>) -> Vec<String> {
    let mut arguments: Vec<_> = request.subcommand.name.split(' ').map(String::from).collect();
    arguments.push(format!("--repo={}", repository.path()));
    arguments.extend(request.flags_for_gh(own));
    arguments.extend(operand.into_iter().flat_map(|operand| ["--".to_owned(), operand]));
    arguments
}
