//! `review`: what this branch would bring to its base, as a pull request shows it.

use std::ffi::OsString;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use curbs::git::transport::choose_remote;
use curbs::git::{Status, is_plain_ref_name};
use curbs::output::Page;
use curbs::output::words::count;
use curbs::{Error, Exit};
use serde::Serialize;

use crate::history::{self, Commit, Detail};
use crate::job::{Body, Job};
use crate::patch::{Collector, FileDiff, Section, lay_out};
use crate::{network, pathspecs};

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
    /// What is reviewed: `HEAD`, or the revision that was named.
    head: String,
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
    const HAS_PATCHES: bool = true;

    fn render(&self, page: &mut Page) {
        let Self { base, head, ahead, behind, job, .. } = self;
        let (added, removed) =
            self.files.iter().fold((0, 0), |(added, removed), file| (added + file.added, removed + file.removed));
        let mut lead = vec![format!(
            "{}: {ahead} ahead of and {behind} behind {base} (merge base {}); {} +{added} -{removed}",
            self.branch.as_deref().unwrap_or(head),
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
        let range = format!("{base}..{head}");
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
            let args = ["--budget", "0", "diff", &format!("{base}...{head}"), "--"].map(OsString::from);
            job.command(args.into_iter().chain(paths.iter().map(|path| pathspecs::literal(job, path))))
        };
        lay_out(job, page, &[Section { lead, files: &self.files }], Some(&command_for));
    }

    fn is_partial(&self) -> bool {
        self.commits.len() < self.ahead || self.files.iter().any(|file| file.hunks_left_out > 0)
    }
}

pub fn review(job: &Job) -> Result<Exit> {
    let repo = job.repo;
    let (base, head) = sides(job)?;
    // Uncommitted changes matter only to a review of the current branch.
    let Status { branch, commit, entries, .. } = if head == "HEAD" { repo.status()? } else { Status::default() };
    ensure!(
        commit.is_some() || head != "HEAD",
        Error::no_answer("there are no commits yet").hint("try `safe-git changes`")
    );
    let base = base.map_or_else(|| usual_base(job), Ok)?;
    let merge_base = repo.ask(["merge-base", &base, &head])?.ok_or_else(|| {
        let why = job.shallow_notice().map(|shallow| format!(": {shallow}")).unwrap_or_default();
        Error::no_answer(format!("{head} and {base} have no common ancestor{why}"))
    })?;
    let counts =
        repo.ask(["rev-list", "--left-right", "--count", &format!("{base}...{head}"), "--"])?.unwrap_or_default();
    let (behind, ahead) = counts.split_once('\t').unwrap_or_default();

    let log = repo.git(["log"]).args(history::format(job, Detail::default())).args([&format!("{base}..{head}"), "--"]);
    let (commits, _) = history::read(job, log, |commit| commit.line(WITH_BODY).len())?;
    let mut collector = Collector::new(job, &[]);
    let paths = job.request.paths.iter().flatten();
    let mut ended = collector.run(repo.git_here(["diff", &merge_base, &head, "--"]).args(paths))?;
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
        Report { branch, base, head, merge_base, ahead: ahead.parse()?, behind: behind.parse()?, commits, files, job },
        ended,
    )
}

/// The base, if one is named or implied, and the revision to review.
fn sides(job: &Job) -> Result<(Option<String>, String)> {
    let operands = job.request.operands();
    ensure!(
        operands.len() <= 1,
        Error::usage("review takes one BASE, or one BASE...BRANCH").hint("put paths after --")
    );
    let typed = operands.first().map(|word| word.to_string_lossy()).unwrap_or_default();
    let (base, head) = typed.split_once("...").or(typed.split_once("..")).unwrap_or((&typed, ""));
    ensure!(!head.starts_with('-'), Error::refused("a revision cannot start with `-`"));
    let base = (!base.is_empty()).then(|| base.to_owned());
    match job.request.value("--pr") {
        None => Ok((base, if head.is_empty() { "HEAD" } else { head }.to_owned())),
        Some(_) if !head.is_empty() => bail!(Error::usage("--pr takes the place of BRANCH")),
        Some(number) => pull_request(job, &number, base),
    }
}

/// Fetches a pull request and, unless a base is named, the main branch of its repository.
fn pull_request(job: &Job, number: &str, base: Option<String>) -> Result<(Option<String>, String)> {
    let Ok(number) = number.trim_start_matches(['#', '!']).parse::<u64>() else {
        bail!(Error::usage(format!("--pr takes a number, not {number:?}")));
    };
    // In a fork, the pull requests are those of `upstream`.
    let remote = choose_remote(job.repo, Some("upstream".as_ref())).or_else(|_| choose_remote(job.repo, None))?;
    let tracking = |name: &str| format!("refs/remotes/{}/{name}", remote.name);
    let base = base.map_or_else(|| first_existing(job, &["HEAD", "main", "master"].map(tracking)), Ok)?;
    let base_branch = base.strip_prefix(&format!("{}/", remote.name)).filter(|name| is_plain_ref_name(name));

    let heads = [format!("pull/{number}/head"), format!("merge-requests/{number}/head")];
    // A later page shows the commits that the first one did.
    if job.page() == 1 {
        let fetch =
            |head: &str| network::fetch_branches(job, &remote, &Vec::from_iter([head].into_iter().chain(base_branch)));
        let fetched = fetch(&heads[0]).or_else(|error| fetch(&heads[1]).map_err(|_| error));
        fetched.with_context(|| format!("cannot fetch pull request {number} from {}", remote.name))?;
    }
    let head = first_existing(job, &heads.each_ref().map(|head| tracking(head)))?;
    Ok((Some(base), head))
}

fn usual_base(job: &Job) -> Result<String> {
    first_existing(job, &USUAL_BASES)
}

/// The short name of the first of these refs that exists, or of the ref that it points at.
fn first_existing(job: &Job, refs: &[impl AsRef<str>]) -> Result<String> {
    let names = || refs.iter().map(AsRef::as_ref);
    let listing = job.repo.read(["for-each-ref", "--format=%(refname) %(symref)"].into_iter().chain(names()))?;
    let listing = String::from_utf8_lossy(&listing);
    let target = |wanted: &str| {
        let (name, target) =
            listing.lines().filter_map(|line| line.split_once(' ')).find(|(name, _)| *name == wanted)?;
        Some(if target.is_empty() { name } else { target })
    };
    let found = names().find_map(target);
    let found = found.ok_or_else(|| {
        Error::no_answer("there is no main branch to compare with").hint("name one: safe-git review BASE")
    })?;
    Ok(found.trim_start_matches("refs/remotes/").trim_start_matches("refs/heads/").to_owned())
}
