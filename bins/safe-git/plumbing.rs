//! The subcommands whose output is names, ids and messages, relayed as git prints them.

use std::io::{IsTerminal, Read};

use anyhow::{Result, ensure};
use curbs::cli::safe_git::{Form, Verb};
use curbs::git::stdout_of;
use curbs::process::Spawn;
use curbs::{Error, Exit};

use crate::job::Job;
use crate::relay::{Contents, Filter, Messages, Names, Relay, Urls};
use crate::revisions::{Folders, Kind, Revisions};

const MAX_STDIN: u64 = 64 << 20;

pub fn names(job: &Job) -> Result<Exit> {
    run(job, &mut Names)
}

pub fn urls(job: &Job) -> Result<Exit> {
    run(job, &mut Urls::default())
}

pub fn messages(job: &Job) -> Result<Exit> {
    run(job, &mut Messages::default())
}

fn run(job: &Job, filter: &mut dyn Filter) -> Result<Exit> {
    use Verb::*;
    let (request, verb) = (job.request, job.request.verb());
    let lists_refs = matches!(verb, Branch | Tag) && !request.has(&["--show-current"]);
    let added_flags: &[_] = match verb {
        _ if lists_refs => &["--list"],
        // With no revision it would wait for a log on stdin.
        Shortlog => &["--default", "HEAD"],
        _ => &[],
    };
    let reads_worktree =
        verb == LsFiles && request.has(&["--others", "--modified"]) && !request.has(&["--error-unmatch"]);
    let exclusions = if reads_worktree { job.repo.placeholder_exclusions() } else { Vec::new() };
    let git = with_input(job, job.git(added_flags).args(request.args()).args(exclusions))?;
    let mut relayed = Relay::new(request).run(git, filter)?;
    let why_empty = match verb {
        Branch if !lists_refs => Some("HEAD is detached"),
        Branch => Some("no branches match"),
        Tag => Some("no tags match"),
        Remote => Some("no remotes"),
        ForEachRef | ShowRef => Some("no refs match"),
        LsFiles | LsTree => Some("no files match"),
        RevList | Shortlog | Cherry => Some("no commits match"),
        CheckIgnore => Some("not ignored"),
        MergeBase if !request.has(&["--is-ancestor"]) => Some("no common ancestor"),
        _ => None,
    };
    if let Some(why) = why_empty {
        relayed = relayed.if_empty(why);
    }
    if matches!(verb, RevList | Shortlog) || verb == MergeBase && relayed.ended.exit == Exit::No {
        relayed.ended.notices.extend(job.shallow_notice());
    }
    if verb == LsFiles && request.has(&["--modified"]) {
        let mut unfiltered = job.repo.unfiltered()?;
        unfiltered.doubtful.append(&mut unfiltered.unchanged);
        relayed.ended.notices.extend(unfiltered.caveat());
    }
    relayed.finish_in(job)
}

pub fn cat_file(job: &Job) -> Result<Exit> {
    let request = job.request;
    let git = with_input(job, job.git(&[]).args(request.args()))?;
    if request.has(&["-t", "-s", "-e", "--batch-check"]) && !request.has(&["-p"]) {
        return Relay::new(request).run(git, &mut Names)?.finish_in(job);
    }
    let operands = request.operands_and_paths();
    let object = &operands[operands.len().saturating_sub(1)..];
    let is_file = Revisions::check(job, object, Folders::Listed)?.kinds == [Kind::Contents];
    // `cat-file tree COMMIT` prints a tree's binary form.
    let mut filter: Box<dyn Filter> = if is_file || operands.first().is_some_and(|word| *word == "tree") {
        Box::new(Contents(Form::Exact))
    } else {
        Box::new(Messages::default())
    };
    Relay::new(request).run(git, &mut *filter)?.if_empty("the object is empty").finish_in(job)
}

/// Git's own `--dirty` rewrites the index, so the mark is added here.
pub fn describe(job: &Job) -> Result<Exit> {
    let request = job.request;
    let mut name = stdout_of(job.git(&[]).args(request.without(&["--dirty"]).args()).capture()?)?;
    if request.has(&["--dirty"]) {
        ensure!(request.operands_and_paths().is_empty(), Error::usage("--dirty cannot be used with a commit"));
        if !job.repo.status_with(&["-uno".into()])?.entries.is_empty() {
            name.pop();
            name.extend(format!("{}\n", request.value("--dirty").as_deref().unwrap_or("-dirty")).bytes());
        }
    }
    Relay::new(request).send(&name, &mut Messages::default())?.finish_in(job)
}

/// Hands our stdin to the few flags that read names from it.
fn with_input(job: &Job, git: Spawn) -> Result<Spawn> {
    let request = job.request;
    if !request.has(&["--stdin", "--batch-check"])
        || request.has(&["--batch-all-objects"])
        || std::io::stdin().is_terminal()
    {
        return Ok(git);
    }
    let mut input = Vec::new();
    std::io::stdin().take(MAX_STDIN + 1).read_to_end(&mut input)?;
    ensure!(
        input.len() as u64 <= MAX_STDIN,
        Error::usage(format!("stdin is over the limit of {} MB", MAX_STDIN >> 20))
    );
    Ok(git.stdin(input))
}
