//! `when`: the commits that added or removed a string, with only the lines that hold it.

use std::ffi::{OsStr, OsString};

use anyhow::{Result, bail, ensure};
use curbs::git::{self, path_of, quoted, records};
use curbs::output::words::{clip, count, some_of};
use curbs::output::{Page, sanitize};
use curbs::{Error, Exit};
use serde::Serialize;

use crate::history::{self, Commit, Detail};
use crate::job::{Body, Job};
use crate::patch::Collector;
use crate::pathspecs;
use crate::text::visible_text;

const MAX_LINES_PER_COMMIT: usize = 6;
const MAX_LINE: usize = 200;
/// Room kept for the notices.
const NOTICE_ROOM: usize = 300;

#[derive(Serialize)]
struct Report<'a> {
    /// The tracked files of the working tree that hold it now.
    now: Vec<String>,
    now_is_known: bool,
    /// Newest first. Their hunks have only the lines that hold the string.
    commits: Vec<Commit>,
    has_more: bool,
    #[serde(skip)]
    job: &'a Job<'a>,
    #[serde(skip)]
    search: OsString,
}

impl Body for Report<'_> {
    fn render(&self, page: &mut Page) {
        let now = match &self.now[..] {
            _ if !self.now_is_known => "where it is now is unknown".into(),
            [] => "now in no tracked file".into(),
            files => format!("now in {}", some_of(files.iter().cloned())),
        };
        let least = if self.has_more { "at least " } else { "" };
        page.line(format!("added or removed in {least}{}; {now}", count(self.commits.len(), "commit")));
        let (mut shown, mut clipped) = (0, 0);
        for (text, left) in self.commits.iter().map(describe) {
            if text.len() + NOTICE_ROOM > page.room() {
                break;
            }
            page.line(text);
            (shown, clipped) = (shown + 1, clipped + left);
        }
        if shown < self.commits.len() {
            let whole = page.whole().to_owned();
            page.cut(format!("{least}{}", count(self.commits.len() - shown, "older commit")), whole);
        }
        if clipped > 0 {
            let args = [vec!["log".into(), "-p".into(), "-U0".into(), self.search.clone()], self.job.request.args()];
            page.cut(count(clipped, "more matching line"), self.job.command(args.concat()));
        }
    }

    fn is_partial(&self) -> bool {
        self.has_more || self.commits.iter().any(Commit::is_partial)
    }
}

/// A commit's line and its first matches, and how many matches that leaves.
fn describe(commit: &Commit) -> (String, usize) {
    let mut lines = Vec::new();
    for file in &commit.files {
        let path = quoted(&file.header.path);
        let matches = file.hunks.iter().flat_map(|hunk| hunk.lines().skip(1));
        let before = lines.len();
        lines.extend(
            matches.map(|line| format!("{} {path}: {}", &line[..1], clip(sanitize(&line[1..]).trim(), MAX_LINE))),
        );
        // A secret or binary file, or a string that spans lines.
        lines.extend((lines.len() == before).then(|| file.title()));
    }
    let left = lines.len().saturating_sub(MAX_LINES_PER_COMMIT);
    lines.truncate(MAX_LINES_PER_COMMIT);
    (format!("{}\n{}", commit.line(Detail::default()), lines.join("\n")), left)
}

pub fn when(job: &Job) -> Result<Exit> {
    let Some(sought) = job.request.search().filter(|text| !text.is_empty()) else {
        bail!(Error::usage("when needs a string").hint("one that starts with - goes after --"));
    };
    let search: OsString = ["-S".as_ref(), sought].into_iter().collect();
    let git = job
        .repo
        .git_here(["log", "--patch", "--unified=0", "--root"])
        .args(history::format(job, Detail::default()))
        .args([&search]);
    let patches = Collector::new(job, &[]).only_lines_with(visible_text(sought.as_encoded_bytes()));
    let (commits, mut ended) =
        history::read_with(job, patches, git.args(job.request.args()), |commit| describe(commit).0.len())?;

    let now = files_that_hold(job, sought);

    pathspecs::explain(job, commits.is_empty(), &mut ended)?;
    ended.notices.extend(job.shallow_notice());
    if commits.is_empty() && ended.exit == Exit::Done {
        ended.exit = Exit::No;
    }
    if let Err(error) = &now {
        ended.notices.push(format!("the search of the tracked files failed: {error:#}"));
        ended.exit = Exit::NoAnswer;
    }
    if job.repo.config().is_true("core.sparseCheckout") {
        ended.notices.push("files outside the sparse checkout were not searched for where it is now".into());
    }
    let (has_more, now_is_known, now) = (ended.stopped, now.is_ok(), now.unwrap_or_default());
    job.print(Report { now, now_is_known, commits, has_more, job, search }, ended)
}

/// Searches the working tree or, in a bare repository, HEAD.
fn files_that_hold(job: &Job, sought: &OsStr) -> Result<Vec<String>> {
    let is_bare = job.repo.root() == job.repo.git_dir() || job.repo.config().is_true("core.bare");
    let paths = job.request.paths.clone().filter(|paths| !paths.is_empty()).unwrap_or_else(|| vec![":/".into()]);
    let grep = job.repo.git_here(["grep", "-l", "-z", "--full-name", "-F", "-e"]).args([sought]);
    let run = grep.args(is_bare.then_some("HEAD")).args(["--"]).args(paths).capture()?;
    // Git reports a file that it cannot read, and still exits as if it had searched it.
    let has_errors = run.stderr.split(|byte| *byte == b'\n').any(|line| line.starts_with(b"error:"));
    ensure!(matches!(run.status.code(), Some(0 | 1)) && !has_errors, git::failure(run.status.code(), &run.stderr));
    let names = records(&run.stdout).map(|name| name.strip_prefix(b"HEAD:").filter(|_| is_bare).unwrap_or(name));
    Ok(names.map(path_of).filter(|path| !job.is_behind_link(path)).map(quoted).collect())
}
