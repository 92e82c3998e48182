//! `review`: what this branch would bring to its base, as a pull request shows it.

use std::ffi::OsString;
use std::path::Path;

use anyhow::{Result, ensure};
use curbs::git::Status;
use curbs::output::Page;
use curbs::output::words::count;
use curbs::{Error, Exit};
use serde::Serialize;

use crate::history::{self, Commit, Detail};
use crate::job::{Body, Job};
use crate::patch::{Collector, FileDiff, Section, lay_out};
use crate::pathspecs;

/// The bases to try when none is named, best first.
const USUAL_BASES: [&str; 8] = [
    "refs/remotes/origin/HEAD",
    "refs/remotes/origin/main",
    "refs/remotes/origin/master",
    "refs/remotes/upstream/HEAD",
    "refs/heads/main",
    "refs/heads/master",
    "refs/heads/trunk",
    "refs/heads/develop",
];
const WITH_BODY: Detail = Detail { body: true, refs: false };

#[derive(Serialize)]
struct Report<'a> {
    branch: Option<String>,
    base: String,
    merge_base: String,
    ahead: usize,
    behind: usize,
    /// Newest first.
    commits: Vec<Commit>,
    files: Vec<FileDiff>,
    #[serde(skip)]
    job: &'a Job<'a>,
}

impl Body for Report<'_> {
    fn render(&self, page: &mut Page) {
        let Self { base, ahead, behind, job, .. } = self;
        let (added, removed) =
            self.files.iter().fold((0, 0), |(added, removed), file| (added + file.added, removed + file.removed));
        let mut lead = vec![format!(
            "{}: {ahead} ahead of and {behind} behind {base} (merge base {}); {} +{added} -{removed}",
            self.branch.as_deref().unwrap_or("HEAD"),
            &self.merge_base[..8],
            count(self.files.len(), "file"),
        )];
        // The messages may take a third of the page, and lose their bodies before any is left out.
        let room = page.room() / 3;
        let bodies_fit = self.commits.iter().map(|commit| commit.section(WITH_BODY).size()).sum::<usize>() <= room;
        let detail = Detail { body: bodies_fit, refs: false };
        let mut left = room;
        let sections = self.commits.iter().map(|commit| commit.section(detail));
        let shown: Vec<_> =
            sections.take_while(|section| left.checked_sub(section.size()).map(|rest| left = rest).is_some()).collect();
        let range = format!("{base}..HEAD");
        if shown.len() < *ahead {
            page.cut(
                count(ahead - shown.len(), "older commit"),
                job.command(["log", &format!("--skip={}", shown.len()), &range]),
            );
        }
        if !bodies_fit && self.commits.iter().any(|commit| !commit.body.is_empty()) {
            page.cut("message bodies", job.command(["log", "--format=medium", &range]));
        }
        lead.extend(shown.into_iter().flat_map(|section| section.lead));
        let command_for = |paths: &[&Path]| {
            let args = ["--budget", "0", "diff", &format!("{base}...HEAD"), "--"].map(OsString::from);
            job.command(args.into_iter().chain(paths.iter().map(|path| pathspecs::literal(job, path))))
        };
        lay_out(page, &[Section { lead, files: &self.files }], Some(&command_for));
    }

    fn is_partial(&self) -> bool {
        self.commits.len() < self.ahead || self.files.iter().any(|file| file.hunks_left_out > 0)
    }
}

pub fn review(job: &Job) -> Result<Exit> {
    let (repo, operands) = (job.repo, job.request.operands());
    ensure!(operands.len() <= 1, Error::usage("review takes one base").hint("put paths after --"));
    let Status { branch, commit, entries, .. } = repo.status()?;
    ensure!(commit.is_some(), Error::no_answer("there are no commits yet").hint("try `safe-git changes`"));
    let base = operands.first().map_or_else(|| usual_base(job), |base| Ok(base.to_string_lossy().into_owned()))?;
    let merge_base = repo.ask(["merge-base", &base, "HEAD"])?.ok_or_else(|| {
        let why = job.shallow_notice().map(|shallow| format!(": {shallow}")).unwrap_or_default();
        Error::no_answer(format!("HEAD and {base} have no common ancestor{why}"))
    })?;
    let counts =
        repo.ask(["rev-list", "--left-right", "--count", &format!("{base}...HEAD"), "--"])?.unwrap_or_default();
    let (behind, ahead) = counts.split_once('\t').unwrap_or_default();

    let log = repo.git(["log"]).args(history::FORMAT).args([&format!("{base}..HEAD"), "--"]);
    let (commits, _) = history::read(job, log, |commit| commit.line(WITH_BODY).len())?;
    let mut collector = Collector::new(job, &[]);
    let paths = job.request.paths.iter().flatten();
    let mut ended = collector.run(repo.git_here(["diff", &merge_base, "HEAD", "--"]).args(paths))?;
    let files = collector.take().1;
    pathspecs::explain(job, files.is_empty(), &mut ended)?;
    if !entries.is_empty() {
        ended.notices.push(format!(
            "not included: uncommitted changes to {}; see {}",
            count(entries.len(), "path"),
            job.command(["changes"])
        ));
    }
    job.print(
        Report { branch, base, merge_base, ahead: ahead.parse()?, behind: behind.parse()?, commits, files, job },
        ended,
    )
}

fn usual_base(job: &Job) -> Result<String> {
    let listing = job.repo.read(["for-each-ref", "--format=%(refname) %(symref)"].into_iter().chain(USUAL_BASES))?;
    let listing = String::from_utf8_lossy(&listing);
    let target = |wanted: &str| {
        let (name, target) =
            listing.lines().filter_map(|line| line.split_once(' ')).find(|(name, _)| *name == wanted)?;
        Some(if target.is_empty() { name } else { target })
    };
    let found = USUAL_BASES.into_iter().find_map(target);
    let found = found.ok_or_else(|| {
        Error::no_answer("there is no main branch to compare with").hint("name one: safe-git review BASE")
    })?;
    Ok(found.trim_start_matches("refs/remotes/").trim_start_matches("refs/heads/").to_owned())
}
