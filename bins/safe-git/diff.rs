//! `diff`, and the plumbing commands that print patches.

use std::ffi::{OsStr, OsString};
use std::path::Path;

use anyhow::Result;
use curbs::Exit;
use curbs::cli::safe_git::{Form, Verb};
use curbs::git::{path_of, records, stdout_of};
use curbs::output::Page;
use serde::Serialize;

use crate::job::{Body, Job};
use crate::patch::{Collector, FileDiff, Section, lay_out};
use crate::pathspecs;
use crate::relay::{Patches, Relay};
use crate::revisions::{Folders, Kind, Revisions};

/// The most paths that are handed back to git on one command line.
const MAX_PATHSPECS: usize = 4000;
/// A pathspec that matches nothing, since no tracked path is in `.git`.
const NOTHING: &str = ":(top,literal).git/nothing";

#[derive(Serialize)]
struct Report<'a> {
    files: Vec<FileDiff>,
    /// Git's remarks, such as `* Unmerged path`.
    remarks: Vec<String>,
    #[serde(skip)]
    job: &'a Job<'a>,
    #[serde(skip)]
    revisions: &'a [&'a OsStr],
    #[serde(skip)]
    can_name_files: bool,
    #[serde(skip)]
    when_empty: String,
}

impl Body for Report<'_> {
    const HAS_PATCHES: bool = true;

    fn render(&self, page: &mut Page) {
        if self.files.is_empty() && self.remarks.is_empty() {
            return page.line(&self.when_empty);
        }
        let command_for = |paths: &[&Path]| {
            let mut args: Vec<OsString> = ["--budget", "0", "diff"].map(Into::into).into();
            args.extend(self.job.request.flag_args().into_iter().chain(self.revisions.iter().map(Into::into)));
            args.extend(["--".into()].into_iter().chain(paths.iter().map(|path| pathspecs::literal(self.job, path))));
            self.job.command(args)
        };
        let section = Section { lead: self.remarks.clone(), files: &self.files };
        lay_out(self.job, page, &[section], self.can_name_files.then_some(&command_for));
    }

    fn is_partial(&self) -> bool {
        self.files.iter().any(|file| file.hunks_left_out > 0)
    }
}

pub fn run(job: &Job) -> Result<Exit> {
    let (request, operands) = (job.request, job.request.operands());
    let found = Revisions::check(job, &operands, Folders::Opened)?;
    let revisions = &operands[..found.kinds.len()];
    let paths = &request.operands_and_paths()[revisions.len()..];
    let is_staged = request.has(&["--cached"]);
    let reads_worktree = !is_staged
        && revisions.len() < 2
        && !found.kinds.contains(&Kind::Range)
        && !revisions.iter().any(|rev| names_parents(rev));
    if revisions.is_empty() && paths.len() > 1 {
        // In a repository that it cannot read, git would compare the two paths as plain files.
        job.repo.read(["rev-parse", "--git-dir"])?;
    }

    let (mut args, mut notices) = (request.args(), Vec::new());
    if reads_worktree {
        job.repo.enter_submodules();
        let unfiltered = job.repo.unfiltered()?;
        args.extend(unfiltered.exclusions().take(MAX_PATHSPECS).chain(job.repo.placeholder_exclusions()));
        notices.extend(unfiltered.caveat());
        if request.has(&["--name-only", "--name-status", "--raw", "--exit-code", "--quiet"]) {
            match really_changed(job, &args[..], revisions, paths)? {
                Some(changed) => {
                    args = [request.flag_args(), revisions.iter().map(Into::into).collect(), changed].concat()
                }
                None => notices.push("files that were only touched may be listed too".into()),
            }
        }
    }
    let git = job.git(&[]).args(args);
    let when_empty = when_empty(is_staged, revisions, paths);

    if request.form() > Form::Compact || request.has(&["--no-patch"]) {
        let mut relayed = Relay::new(request).run(git, &mut Patches::new(job, &found.bases))?;
        relayed.ended.notices.extend(notices);
        let is_empty = relayed.is_empty && relayed.ended.exit == Exit::Done;
        pathspecs::explain(job, is_empty, &mut relayed.ended)?;
        let silent = request.has(&["--no-patch"]);
        let why = if request.has(&["--check"]) { "no whitespace errors or conflict markers" } else { &when_empty };
        return if silent { relayed } else { relayed.if_empty(why) }.finish_in(job);
    }
    let mut collector = Collector::new(job, &found.bases);
    let mut ended = collector.run(git)?;
    let (remarks, files) = collector.take();
    ended.notices.extend(notices);
    pathspecs::explain(job, files.is_empty() && remarks.is_empty(), &mut ended)?;
    let can_name_files = !request.has(&["--relative"]) && found.bases.is_empty();
    job.print(Report { files, remarks, job, revisions, can_name_files, when_empty }, ended)
}

fn names_parents(revision: &OsStr) -> bool {
    ["^!", "^-"].iter().any(|end| revision.as_encoded_bytes().ends_with(end.as_bytes()))
}

/// `--` and the files whose contents differ. As the index is never refreshed, git's lists of names
/// include files that were only touched, but its counts of lines do not.
fn really_changed(
    job: &Job,
    args: &[OsString],
    revisions: &[&OsStr],
    paths: &[&OsStr],
) -> Result<Option<Vec<OsString>>> {
    let mut plain: Vec<&OsStr> = revisions.to_vec();
    plain.extend(job.request.paths.is_some().then_some(OsStr::new("--")));
    plain.extend(paths.iter().copied().chain(args[job.request.args().len()..].iter().map(|exclusion| &**exclusion)));
    let base = job.request.has(&["--merge-base"]).then_some("--merge-base");
    let counts = stdout_of(job.git(&["--numstat", "-z", "--no-renames"]).args(base).args(plain).capture()?)?;
    let names = records(&counts).filter_map(|record| record.splitn(3, |byte| *byte == b'\t').nth(2));
    let changed: Vec<_> = names.map(|name| pathspecs::literal(job, path_of(name))).collect();
    Ok((changed.len() <= MAX_PATHSPECS).then(|| [vec!["--".into(), NOTHING.into()], changed].concat()))
}

fn when_empty(is_staged: bool, revisions: &[&OsStr], paths: &[&OsStr]) -> String {
    let what = match revisions {
        _ if is_staged => "no staged changes",
        [] => "no unstaged changes to tracked files",
        _ => "no differences",
    };
    format!("{what}{}", if paths.is_empty() { "" } else { " in the paths given" })
}

pub fn plumbing(job: &Job) -> Result<Exit> {
    let found = Revisions::check(job, &job.request.operands(), Folders::Opened)?;
    let mut caveat = None;
    if job.request.verb() != Verb::DiffTree && !job.request.has(&["--cached"]) {
        job.repo.enter_submodules();
        let mut unfiltered = job.repo.unfiltered()?;
        unfiltered.doubtful.append(&mut unfiltered.unchanged);
        caveat = unfiltered.caveat();
    }
    let git = job.git(&[]).args(job.request.args());
    let mut relayed = Relay::new(job.request).run(git, &mut Patches::new(job, &found.bases))?;
    relayed.ended.notices.extend(caveat);
    relayed.if_empty("no differences").finish_in(job)
}
