//! The subcommands whose output is names, ids and messages, relayed as git prints them.

use std::io::{IsTerminal, Read};

use anyhow::{Result, ensure};
use curbs::cli::safe_git::Form;
use curbs::git::stdout_of;
use curbs::process::Spawn;
use curbs::{Error, Exit};

use crate::job::Job;
use crate::relay::{Contents, Messages, Names, Relay, Sieve, Urls};
use crate::revisions::{Folders, Kind, Revisions};

const MAX_STDIN: u64 = 64 << 20;

pub fn run(job: &Job) -> Result<Exit> {
    let request = job.request;
    let name = request.name();
    let lists_refs = matches!(name, "branch" | "tag") && !request.has(&["--show-current"]);
    let ours: &[_] = match name {
        _ if lists_refs => &["--list"],
        // With no revision it would wait for a log on stdin.
        "shortlog" => &["--default", "HEAD"],
        _ => &[],
    };
    let mut sieve: Box<dyn Sieve> = match name {
        "ls-files" | "ls-tree" | "check-ignore" | "check-attr" | "rev-parse" => Box::new(Names),
        "remote" | "remote get-url" => Box::new(Urls::default()),
        _ => Box::new(Messages::default()),
    };
    let git = with_input(job, job.git(ours).args(request.args()))?;
    let mut relayed = Relay::new(request).run(git, &mut *sieve)?;
    let why_empty = match name {
        "branch" if !lists_refs => Some("HEAD is detached"),
        "branch" => Some("no branches match"),
        "tag" => Some("no tags match"),
        "remote" => Some("no remotes"),
        "for-each-ref" | "show-ref" => Some("no refs match"),
        "ls-files" | "ls-tree" => Some("no files match"),
        "rev-list" | "shortlog" | "cherry" => Some("no commits match"),
        "check-ignore" => Some("not ignored"),
        "merge-base" if !request.has(&["--is-ancestor"]) => Some("no common ancestor"),
        _ => None,
    };
    if let Some(why) = why_empty {
        relayed = relayed.if_empty(why);
    }
    if matches!(name, "rev-list" | "shortlog") || name == "merge-base" && relayed.ended.exit == Exit::No {
        relayed.ended.notices.extend(job.shallow_notice());
    }
    if name == "ls-files" && request.has(&["--modified"]) {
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
    let mut sieve: Box<dyn Sieve> = if is_file || operands.first().is_some_and(|word| *word == "tree") {
        Box::new(Contents(Form::Exact))
    } else {
        Box::new(Messages::default())
    };
    Relay::new(request).run(git, &mut *sieve)?.if_empty("the object is empty").finish_in(job)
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
