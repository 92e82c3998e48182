//! `status`: one line for the branch, then git's `XY path` lines.

use std::ffi::OsString;

use anyhow::Result;
use curbs::Exit;
use curbs::cli::safe_git::Form;
use curbs::git::Status;
use curbs::output::Page;
use serde::Serialize;

use crate::job::{self, Body, Ended, Job};
use crate::relay::{Names, Relay};

#[derive(Serialize)]
struct Report {
    #[serde(flatten)]
    status: Status,
    #[serde(skip)]
    when_empty: &'static str,
    /// Paths are relative to the top, which is not the working directory.
    #[serde(skip)]
    is_below_top: bool,
}

impl Body for Report {
    fn render(&self, page: &mut Page) {
        if self.status.entries.is_empty() {
            return page.line(format!("{}\n{}", self.status.headline(), self.when_empty));
        }
        let from_top = if self.is_below_top { " (paths from the top)" } else { "" };
        page.line(self.status.headline() + from_top);
        page.list("files", self.status.entries.iter().map(ToString::to_string));
    }
}

pub fn run(job: &Job) -> Result<Exit> {
    let request = job.request;
    let paths: Vec<OsString> = request.operands_and_paths().into_iter().map(Into::into).collect();
    let when_empty = match request.value("--untracked-files").as_deref() {
        _ if !paths.is_empty() => "no changes in the paths given",
        Some("no") => "no changes to tracked files",
        _ => "clean",
    };
    let args = [request.without(&["--long"]).flag_args(), vec!["--".into()], paths].concat();
    if request.form() == Form::Compact {
        let mut status = job.repo.status_with(&args)?;
        let mut ended = Ended { notices: std::mem::take(&mut status.caveats), ..Ended::default() };
        crate::pathspecs::explain(job, status.entries.is_empty(), &mut ended)?;
        let is_below_top = !job.repo.prefix().as_os_str().is_empty();
        return job::print(request, Report { status, when_empty, is_below_top }, ended);
    }

    job.repo.enter_submodules();
    let unfiltered = job.repo.unfiltered()?;
    let git = job.git(&[]).args(args).args(unfiltered.exclusions()).args(job.repo.placeholder_exclusions());
    let mut relayed = Relay::new(request).run(git, &mut Names)?;
    relayed.ended.notices.extend(unfiltered.caveat());
    let shows_untracked =
        job.repo.config().get("status.showUntrackedFiles").is_none_or(|mode| !matches!(mode, "no" | "false"));
    if !shows_untracked && !request.has(&["--untracked-files"]) {
        relayed.ended.notices.push("`status.showUntrackedFiles` hides untracked files; add -unormal".into());
    }
    relayed.if_empty(when_empty).finish_in(job)
}
