//! Asks gh one question, and makes its answer fit to show.

use anyhow::{Result, bail, ensure};
use curbs::gh::{Read, Selector, Shape};
use curbs::output::sanitize;
use curbs::{Error, Exit};
use serde_json::Value;

use crate::answer::{Answer, Layout};
use crate::gh::Outcome;
use crate::secrets::Secrets;
use crate::{Job, diff, jq};

/// gh's exit code for checks that are pending.
const PENDING: i32 = 8;
/// Without this flag, newer gh withholds text that has terminal escapes. We take them out ourselves.
const ALLOW_ESCAPES: &str = "--allow-escape-sequences";

pub fn run(job: &Job, read: &Read) -> Result<Exit> {
    let waited = read.wait.as_ref().map(|arguments| job.gh.wait(arguments)).transpose()?;
    let outcome = ask(job, read)?;
    let exit = exit_of(job, read, &outcome)?;
    if let Shape::Diff { paths } = &read.shape {
        return diff::deliver(job, &outcome.stdout, paths);
    }
    let mut answer = Answer { exit, ..shape(job, read, &outcome)? };
    answer.notices.extend(read.notices.iter().cloned());
    match waited {
        Some(None) if answer.exit != Exit::No => {
            answer.exit = Exit::Running;
            answer.notices.push("still running after 9 minutes; the same command waits longer".into());
        }
        // The wait broke off, so a run that shows no failure may simply not have finished.
        Some(Some(wait)) if wait.code != Some(0) && exit == Exit::Done && read.shape != Shape::Json => {
            bail!(wait.failure())
        }
        _ => {}
    }
    answer.deliver(job)
}

fn ask(job: &Job, read: &Read) -> Result<Outcome> {
    let mut arguments = read.arguments.clone();
    if read.shape == Shape::Login {
        arguments.push(format!("--hostname={}", job.gh.host()));
    }
    let outcome = job.gh.run(&arguments, None)?;
    if outcome.code == Some(0) || !outcome.stderr.contains(ALLOW_ESCAPES) || outcome.stderr.contains("Usage:") {
        return Ok(outcome);
    }
    // Older gh does not know the flag, so it is given only when asked for.
    let end = arguments.iter().position(|argument| argument == "--").unwrap_or(arguments.len());
    arguments.insert(end, ALLOW_ESCAPES.to_owned());
    job.gh.run(&arguments, None)
}

/// gh exits 1 both for an error and for a red check. Only an error comes with a message.
fn exit_of(job: &Job, read: &Read, outcome: &Outcome) -> Result<Exit> {
    let gives_verdict = job.request.subcommand.name == "pr checks" || job.request.has("--exit-status");
    let has_answered = gives_verdict && outcome.stderr.trim().is_empty();
    match outcome.code {
        Some(0) => Ok(Exit::Done),
        Some(1) if has_answered || read.shape == Shape::Login => Ok(Exit::No),
        Some(PENDING) if has_answered => Ok(Exit::Running),
        _ if job.request.value("--json") == Some("") => bail!(Error { kind: Exit::Usage, ..outcome.failure() }),
        _ => bail!(outcome.failure()),
    }
}

fn shape(job: &Job, read: &Read, outcome: &Outcome) -> Result<Answer> {
    let mut secrets = Secrets::new(job.policy);
    let printed = &outcome.stdout;
    let mut answer = match &read.shape {
        Shape::Json | Shape::Api | Shape::RawFile => for_a_program(job, read, printed, &mut secrets)?,
        Shape::Log => Answer::new(sanitize(printed).into_owned(), Layout::KeepEnd),
        Shape::CodeMatches => Answer::new(secrets.code_matches(printed), Layout::KeepStart),
        Shape::Login => {
            let all = format!("{printed}{}", outcome.stderr);
            let lines: Vec<_> = all.lines().filter(|line| !line.contains("Token:")).collect();
            Answer::new(sanitize(&lines.join("\n")).into_owned(), Layout::KeepStart)
        }
        Shape::Text | Shape::Diff { .. } => {
            let current = read.current_branch.as_ref().map(|branch| current_line(job, read, branch)).transpose()?;
            Answer::new(sanitize(&(current.unwrap_or_default() + printed)).into_owned(), Layout::KeepStart)
        }
    };
    if answer.layout != Layout::Exact && answer.text.trim().is_empty() {
        // Away from a terminal, gh says nothing when nothing matches.
        let reason = Some(outcome.stderr.trim()).filter(|said| !said.is_empty());
        answer.text = reason.map_or_else(|| format!("`{}` found nothing", job.request.subcommand.name), Into::into);
    }
    answer.notices.extend(secrets.notices());
    answer.notices.extend(limit_notice(job, read, printed));
    Ok(answer)
}

fn for_a_program(job: &Job, read: &Read, printed: &str, secrets: &mut Secrets) -> Result<Answer> {
    let (headers, body) = match printed.find("\n\r\n").filter(|_| job.request.has("--include")) {
        Some(end) => printed.split_at(end + "\n\r\n".len()),
        None => ("", printed),
    };
    let with_current = read.current_branch.as_ref().map(|branch| add_current(job, read, branch, body)).transpose()?;
    let body = with_current.as_deref().unwrap_or(body);
    let json = if read.shape == Shape::RawFile { None } else { secrets.json(body) };
    ensure!(json.is_some() || read.shape != Shape::Json, "gh's answer is not JSON");
    let mut text = json.unwrap_or_else(|| secrets.text(body));
    let mut notices = Vec::new();
    if let Some(filter) = job.request.value("--jq") {
        text = jq::apply(filter, &text)?;
        notices.extend(text.is_empty().then(|| "--jq selected nothing".to_owned()));
    }
    Ok(Answer { notices, ..Answer::new(sanitize(headers).into_owned() + &text, Layout::Exact) })
}

/// A list stops at its limit without a word, which would read as the whole.
fn limit_notice(job: &Job, read: &Read, printed: &str) -> Option<String> {
    let request = job.request;
    let items = || Some(serde_json::from_str::<Vec<serde::de::IgnoredAny>>(printed).ok()?.len());
    if read.shape == Shape::Api {
        let typed = read.arguments.iter().any(|argument| argument.contains("per_page") || argument == "--paginate");
        return (!typed && items()? == 30).then(|| "30 items are a full page; --paginate gets the rest".to_owned());
    }
    let has_default_limit =
        request.subcommand.flags().any(|flag| flag.long == "--limit") && request.value("--limit").is_none();
    let limit = match request.subcommand.name {
        "run list" => 20,
        "workflow list" => 50,
        _ => 30,
    };
    let shown = if read.shape == Shape::Json { items()? } else { printed.lines().count() };
    (has_default_limit && shown == limit).then(|| format!("gh stops at {limit}; --limit N gets more"))
}

/// The pull request of the branch that is checked out, with the given fields. `None` if it has none.
fn current(job: &Job, read: &Read, branch: &Selector, fields: &str) -> Result<Option<Value>> {
    let Some(number) = crate::feedback::number_of(&job.gh, &read.repository, branch)? else { return Ok(None) };
    let (repository, fields) = (format!("--repo={}", read.repository.path()), format!("--json={fields}"));
    job.gh.json(&["pr", "view", &repository, &fields, &number.to_string()], None).map(Some)
}

fn current_line(job: &Job, read: &Read, branch: &Selector) -> Result<String> {
    Ok(match current(job, read, branch, "number,state,url")? {
        Some(pull) => {
            let text = |key: &str| pull[key].as_str().unwrap_or_default();
            format!(
                "Current branch: #{} {} {}; `safe-gh feedback` says more\n",
                pull["number"],
                text("state"),
                text("url")
            )
        }
        None => format!("Current branch: {branch} has no pull request\n"),
    })
}

fn add_current(job: &Job, read: &Read, branch: &Selector, printed: &str) -> Result<String> {
    let mut status: serde_json::Map<String, Value> = serde_json::from_str(printed)?;
    let fields = job.request.values("--json").collect::<Vec<_>>().join(",");
    if let Some(pull) = current(job, read, branch, &fields)? {
        status.insert("currentBranch".into(), pull);
        status.sort_keys();
    }
    Ok(format!("{}\n", Value::Object(status)))
}
