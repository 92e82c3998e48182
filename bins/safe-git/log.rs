//! `log` and `show`, and the stash and reflog, which are logs too.

use std::ffi::OsString;
use std::path::Path;

use anyhow::{Result, ensure};
use curbs::cli::safe_git::{Form, Request, Verb};
use curbs::output::Page;
use curbs::output::words::count;
use curbs::{Error, Exit};
use serde::Serialize;

use crate::history::{self, Commit, Detail};
use crate::job::{Body, Job};
use crate::patch::{Section, lay_out};
use crate::pathspecs;
use crate::relay::{Contents, Patches, Relay};
use crate::revisions::{Folders, Kind, Revisions};

/// A log of at most this many commits shows their whole messages.
const FEW_COMMITS: usize = 3;
/// Room kept for the notices about later commits and message bodies.
const NOTICE_ROOM: usize = 240;
const GRAPH_FORMAT: [&str; 3] = ["--format=%h %ad %aN: %s%d", "--date=short", "--abbrev=8"];
const PATCH_FLAGS: [&str; 6] = ["--patch", "-L", "--unified", "--cc", "-c", "--word-diff"];
const NO_COMMITS: &str = "no commits match";

#[derive(Serialize)]
struct Report<'a> {
    commits: Vec<Commit>,
    /// Reading stopped at the budget, before the last commit.
    has_more: bool,
    #[serde(skip)]
    job: &'a Job<'a>,
    #[serde(skip)]
    detail: Detail,
    #[serde(skip)]
    is_bounded: bool,
}

impl Body for Report<'_> {
    const HAS_PATCHES: bool = true;

    fn render(&self, page: &mut Page) {
        if self.commits.is_empty() {
            return page.line(NO_COMMITS);
        }
        let mut sections: Vec<_> = self.commits.iter().map(|commit| commit.section(self.detail)).collect();
        let mut room = page.room().saturating_sub(NOTICE_ROOM + page.whole().len());
        let fitting = sections
            .iter()
            .take_while(|section| room.checked_sub(size(section, self.is_bounded)).map(|left| room = left).is_some());
        // The last commit of a walk that was stopped may be unfinished.
        let shown = fitting.count().min(sections.len() - usize::from(self.has_more)).max(1);
        sections.truncate(shown);

        let with_body =
            self.commits[..shown].iter().filter(|commit| !self.detail.body && !commit.body.is_empty()).count();
        if with_body > 0 {
            let rest = self.again(&["--format=medium".into()], &[]);
            page.cut(format!("the message bodies of {}", count(with_body, "commit")), rest);
        }
        if shown < self.commits.len() {
            let least = if self.has_more { "at least " } else { "" };
            let rest = self.next_page(shown).unwrap_or_else(|| page.whole().to_owned());
            page.cut(format!("{least}{}", count(self.commits.len() - shown, "more commit")), rest);
        }
        let command_for = |paths: &[&Path]| {
            let args = ["--budget", "0", "show", &self.commits[0].short_id, "--"].map(OsString::from);
            self.job.command(args.into_iter().chain(paths.iter().map(|path| pathspecs::literal(self.job, path))))
        };
        let is_plain_patch = self.job.request.without(&["--patch", "--max-count", "--skip"]).flag_args().is_empty();
        lay_out(self.job, page, &sections, (shown == 1 && is_plain_patch).then_some(&command_for));
    }

    fn is_partial(&self) -> bool {
        self.has_more || self.commits.iter().any(Commit::is_partial)
    }
}

impl Report<'_> {
    /// This request again, with some flags added and some taken out.
    fn again(&self, added: &[OsString], removed: &[&str]) -> String {
        let request = self.job.request;
        self.job.command([&[request.name().into()], added, &request.without(removed).args()].concat())
    }

    /// The command for the commits after the first `shown`, where `--skip` can express that.
    fn next_page(&self, shown: usize) -> Option<String> {
        let request = self.job.request;
        if request.verb() != Verb::Log
            || request.has(&["--reverse", "--follow", "-L", "-S", "-G", "--diff-filter", "--find-object"])
        {
            return None;
        }
        let number = |flag| request.value(flag).and_then(|value| value.parse::<usize>().ok());
        let mut added = vec![format!("--skip={}", number("--skip").unwrap_or(0) + shown).into()];
        added.extend(number("--max-count").map(|most| format!("--max-count={}", most.saturating_sub(shown)).into()));
        Some(self.again(&added, &["--skip", "--max-count"]))
    }
}

/// The room that a commit must find. Of a bounded log every commit is listed before any patch is shown.
fn size(section: &Section, is_bounded: bool) -> usize {
    if is_bounded { section.outline_size() } else { section.size() }
}

/// Whether a count or a range limits the walk.
fn is_bounded(request: &Request) -> bool {
    let is_range = |word: &str| {
        word.starts_with('^') || word.ends_with("^!") || word.contains("..") && !word.contains("../") && word != ".."
    };
    request.has(&["--max-count", "--no-walk", "--not"])
        || request.operands().iter().any(|word| is_range(&word.to_string_lossy()))
}

pub fn log(job: &Job) -> Result<Exit> {
    let request = job.request;
    if request.form() == Form::Compact {
        return compact(job, is_bounded(request));
    }
    let is_plain_graph =
        request.form() == Form::Text && request.has(&["--graph"]) && !request.has(&["--left-right", "--walk-reflogs"]);
    relay(job, if is_plain_graph { &GRAPH_FORMAT } else { &[] }, is_bounded(request))
}

pub fn show(job: &Job) -> Result<Exit> {
    let found = Revisions::check(job, &job.request.operands(), Folders::Listed)?;
    if found.kinds.contains(&Kind::Contents) {
        ensure!(
            found.kinds.iter().all(|kind| matches!(kind, Kind::Contents | Kind::Unknown)),
            Error::refused("files and commits cannot be shown in one call").hint("make a call for each")
        );
        // A submodule's path names a commit, whose patch would not be filtered here.
        let git = job.git(&["--no-patch"]).args(job.request.operands());
        let relayed = Relay::in_form(job.request, Form::Exact).run(git, &mut Contents(Form::Exact))?;
        return relayed.if_empty("the file is empty").finish_in(job);
    }
    // An annotated tag has a message of its own, which only git's layout shows.
    if job.request.form() == Form::Compact && !found.kinds.contains(&Kind::Tag) {
        compact(job, true)
    } else {
        relay(job, &[], true)
    }
}

pub fn stash_or_reflog(job: &Job) -> Result<Exit> {
    let request = job.request;
    let shapes = ["--stat", "--shortstat", "--compact-summary", "--summary", "--dirstat", "--unified"];
    // Any flag, even one of ours, would switch `stash show` from its summary to a patch.
    let wants_summary = request.verb() == Verb::StashShow && request.form() != Form::Exact && !request.has(&shapes);
    let git = job.git(if wants_summary { &["--stat"] } else { &[] }).args(request.args());
    let relayed = Relay::new(request)
        .walk(request.verb() != Verb::ReflogShow || is_bounded(request))
        .run(git, &mut Patches::new(job, &[]))?;
    relayed.if_empty(if request.verb() == Verb::StashList { "no stashes" } else { "nothing to show" }).finish_in(job)
}

fn relay(job: &Job, format: &[&str], is_bounded: bool) -> Result<Exit> {
    let request = job.request;
    let git = job.git(format).args(request.args());
    let mut relayed = Relay::new(request).walk(is_bounded).run(git, &mut Patches::new(job, &[]))?;
    pathspecs::explain(job, relayed.is_empty, &mut relayed.ended)?;
    let mut relayed = relayed.if_empty(if request.verb() == Verb::Log { NO_COMMITS } else { "nothing to show" });
    if request.verb() == Verb::Log && request.value("--max-count").is_none_or(|most| most != "1") {
        relayed.ended.notices.extend(job.shallow_notice());
    }
    relayed.finish_in(job)
}

fn compact(job: &Job, is_bounded: bool) -> Result<Exit> {
    let request = job.request;
    let is_show = request.verb() == Verb::Show;
    let mut detail = Detail {
        body: is_show || request.has(&PATCH_FLAGS) || request.has(&["--grep"]),
        refs: request.has(&["--decorate", "--all", "--branches", "--remotes", "--tags", "--simplify-by-decoration"])
            && !request.has(&["--no-decorate"]),
    };
    let git = job.git(&[]).args(history::format(job, detail)).args(["--notes"]).args(request.args());
    let (commits, mut ended) = history::read(job, git, |commit| size(&commit.section(detail), is_bounded))?;
    detail.body |= commits.len() <= FEW_COMMITS;

    pathspecs::explain(job, commits.is_empty(), &mut ended)?;
    ended.notices.extend(
        job.shallow_notice().filter(|_| commits.is_empty() || commits.iter().any(|commit| commit.parents.is_empty())),
    );
    if let [Commit { short_id, parents, summary, .. }] = &commits[..]
        && is_show
        && parents.len() > 1
        && summary.is_empty()
        && !request.has(&["--no-patch", "--quiet", "--first-parent", "--diff-merges"])
    {
        let all = job.command(["diff", &parents[0], short_id]);
        ended.notices.push(format!("a merge shows only what differs from every parent; all that it brought in: {all}"));
    }
    let has_more = ended.stopped;
    job.print(Report { commits, has_more, job, detail, is_bounded }, ended)
}
