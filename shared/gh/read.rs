//! Plans the reads that gh has a subcommand for.

use anyhow::{Result, ensure};

use super::scope::{Scope, Selector, owner_of};
use super::{arguments, check_name, no_operand, number, one_operand, required_operand, search};
use crate::Error;
use crate::cli::safe_gh::Request;
use crate::policy::ci::CiRepository;

const WATCH_FLAGS: [&str; 4] = ["--watch", "--fail-fast", "--interval", "--compact"];

/// The permit to ask gh one question.
#[non_exhaustive]
pub struct Read {
    pub repository: CiRepository,
    pub arguments: Vec<String>,
    pub shape: Shape,
    /// A run of gh to wait for first. It redraws its screen, so only the question's answer is shown.
    pub wait: Option<Vec<String>>,
    /// For `pr status`, since gh runs away from the clone and cannot see its branch.
    pub current_branch: Option<Selector>,
    /// What the reader must know about how the question was put.
    pub notices: Vec<String>,
}

/// What gh prints, which decides how secrets are found in it and how it is cut.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Shape {
    Json,
    /// Whatever an endpoint sends.
    Api,
    /// A file's own bytes, which may happen to be JSON.
    RawFile,
    Text,
    /// Its end matters most.
    Log,
    /// Only the files at or below `paths` are shown, or all if there is none.
    Diff {
        paths: Vec<String>,
    },
    /// A line for each match: `OWNER/NAME:PATH: TEXT`.
    CodeMatches,
    Login,
}

impl Read {
    pub(super) fn new(request: &Request, repository: CiRepository, arguments: Vec<String>, shape: Shape) -> Self {
        let (arguments, shape) = match request.value("--json") {
            // gh answers with the fields that there are.
            Some("") => (request.subcommand.name.split(' ').chain(["--json"]).map(String::from).collect(), Shape::Json),
            Some(_) => (arguments, Shape::Json),
            None => (arguments, shape),
        };
        Self { repository, arguments, shape, wait: None, current_branch: None, notices: Vec::new() }
    }

    /// A read that passes on all of the request's flags.
    fn plain(request: &Request, repository: CiRepository, operand: Option<String>, shape: Shape) -> Self {
        let arguments = arguments(request, &repository, &[], operand);
        Self::new(request, repository, arguments, shape)
    }
}

pub(super) fn pull_request(scope: &Scope) -> Result<Read> {
    let request = scope.request;
    let (repository, selector) = scope.pull_request(one_operand(request)?)?;
    let without = |own: &[&str]| arguments(request, &repository, own, Some(selector.to_string()));
    // `--json` alone decides what is fetched, and newer gh rejects `--comments` beside it.
    let comments = request.value("--json").map(|_| "--comments");
    let question = without(&WATCH_FLAGS.into_iter().chain(comments).collect::<Vec<_>>());
    let wait = request.has("--watch").then(|| without(&["--json"]));
    Ok(Read { wait, ..Read::new(request, repository, question, Shape::Text) })
}

pub(super) fn diff(scope: &Scope) -> Result<Read> {
    let request = scope.request;
    let (repository, selector) = scope.pull_request(request.operands.first().map(String::as_str))?;
    let paths = request.operands.iter().skip(1).chain(&request.trailing);
    let paths = paths.map(|path| path.trim_start_matches("./").trim_end_matches('/').to_owned()).collect();
    let own = ["--color", "--stat", "--name-only"];
    let arguments = arguments(request, &repository, &own, Some(selector.to_string()));
    Ok(Read::new(request, repository, arguments, Shape::Diff { paths }))
}

pub(super) fn status(scope: &Scope) -> Result<Read> {
    let read = list(scope)?;
    Ok(Read { current_branch: scope.current_branch(&read.repository)?, ..read })
}

pub(super) fn issue(scope: &Scope) -> Result<Read> {
    let request = scope.request;
    let (repository, number) = scope.numbered(required_operand(request)?)?;
    let comments = request.value("--json").map(|_| "--comments");
    let arguments = arguments(request, &repository, comments.as_slice(), Some(number.to_string()));
    Ok(Read::new(request, repository, arguments, Shape::Text))
}

pub(super) fn list(scope: &Scope) -> Result<Read> {
    no_operand(scope.request)?;
    // These two turn their filters into a search.
    if matches!(scope.request.subcommand.name, "pr list" | "issue list") {
        search::check_filters(scope.request)?;
    }
    Ok(Read::plain(scope.request, scope.repository()?, None, Shape::Text))
}

pub(super) fn run(scope: &Scope) -> Result<Read> {
    let request = scope.request;
    let id = one_operand(request)?.map(|id| number("a run's id", id)).transpose()?;
    ensure!(
        id.is_some() || request.value("--job").is_some() || request.value("--json") == Some(""),
        Error::usage("`run view` needs a run's id, or --job").hint("`fetch-ci` finds this branch's run")
    );
    let shape = if request.has("--log") || request.has("--log-failed") { Shape::Log } else { Shape::Text };
    Ok(Read::plain(request, scope.repository()?, id.map(|id| id.to_string()), shape))
}

pub(super) fn watch(scope: &Scope) -> Result<Read> {
    let (request, repository) = (scope.request, scope.repository()?);
    let id = number("a run's id", required_operand(request)?)?.to_string();
    let wait = arguments(request, &repository, &["--exit-status", "--compact"], Some(id.clone()));
    let mut question = arguments(request, &repository, &WATCH_FLAGS, Some(id));
    question[1] = "view".to_owned();
    Ok(Read { wait: Some(wait), ..Read::new(request, repository, question, Shape::Text) })
}

pub(super) fn named(scope: &Scope) -> Result<Read> {
    let name = one_operand(scope.request)?;
    name.map(check_name).transpose()?;
    Ok(Read::plain(scope.request, scope.repository()?, name.map(Into::into), Shape::Text))
}

pub(super) fn repository(scope: &Scope) -> Result<Read> {
    let repository = match one_operand(scope.request)? {
        Some(name) if name.contains('/') => scope.named(name)?,
        Some(name) => scope.owned_by(owner_of(scope.repository()?.path()), name)?,
        None => scope.repository()?,
    };
    let mut arguments = arguments(scope.request, &repository, &[], Some(repository.path().to_owned()));
    arguments.retain(|argument| !argument.starts_with("--repo="));
    Ok(Read::new(scope.request, repository, arguments, Shape::Text))
}

/// The host is left for whoever runs gh to add, since gh may know it by another name.
pub(super) fn auth(scope: &Scope) -> Result<Read> {
    no_operand(scope.request)?;
    let arguments = [vec!["auth".into(), "status".into()], scope.request.flags_for_gh(&["--hostname"])].concat();
    Ok(Read::new(scope.request, scope.host()?, arguments, Shape::Login))
}
