//! `why`: the history of one line. The commit that blame names is often a refactoring, and the
//! reason is in one before it.

use std::ffi::OsString;
use std::os::unix::ffi::OsStrExt;

use anyhow::{Result, bail};
use curbs::git::{path_of, quoted};
use curbs::output::Page;
use curbs::output::words::count;
use curbs::{Error, Exit};
use serde::Serialize;

use crate::blame::{self, Blame};
use crate::history::{self, Commit, Detail};
use crate::job::{Body, Ended, Job};

const MAX_COMMITS: usize = 4;
/// Going back, the line can widen to all of a block that was rewritten.
const MAX_PATCH_LINES: usize = 8;

#[derive(Serialize)]
struct Report {
    path: String,
    line: usize,
    text: String,
    /// Newest first. None when the line is not committed.
    commits: Vec<Commit>,
    has_more: bool,
    /// The command for the line's whole history.
    command: String,
}

impl Body for Report {
    fn render(&self, page: &mut Page) {
        page.line(format!("{}:{}: {}", self.path, self.line, self.text.trim()));
        if self.commits.is_empty() {
            return page.line(format!("this line is not committed yet; see {}", self.command));
        }
        let mut clipped = 0;
        for commit in &self.commits {
            page.line(commit.section(Detail { body: true, refs: false }).lead.join("\n"));
            for file in &commit.files {
                if file.header.from.is_some() || file.header.withheld {
                    page.line(file.title());
                }
                let changed: Vec<_> = file
                    .hunks
                    .iter()
                    .flat_map(|hunk| hunk.lines())
                    .filter(|line| line.starts_with(['+', '-']))
                    .collect();
                let shown = nearest(&changed, &self.text);
                shown.iter().for_each(|line| page.line(line));
                clipped += (file.added + file.removed).saturating_sub(shown.len());
            }
        }
        let left =
            [self.has_more.then(|| "older commits".to_owned()), (clipped > 0).then(|| count(clipped, "changed line"))];
        let left: Vec<_> = left.into_iter().flatten().collect();
        if !left.is_empty() {
            page.cut(left.join(" and "), &self.command);
        }
    }
}

/// The lines around the one that is most like `text`.
fn nearest<'a>(lines: &'a [&'a str], text: &str) -> &'a [&'a str] {
    let likeness = |index: &usize| strsim::sorensen_dice(lines[*index], text);
    let best = (0..lines.len()).max_by(|a, b| likeness(a).total_cmp(&likeness(b))).unwrap_or(0);
    let end = lines.len().min(best.saturating_sub(MAX_PATCH_LINES / 2) + MAX_PATCH_LINES);
    &lines[end.saturating_sub(MAX_PATCH_LINES)..end]
}

pub fn why(job: &Job) -> Result<Exit> {
    let operands = job.request.operands_and_paths();
    let place = operands.first().filter(|_| operands.len() == 1).and_then(|word| {
        let (path, line) = word.as_bytes().split_at(memchr::memrchr(b':', word.as_bytes())?);
        Some((path_of(path), str::from_utf8(&line[1..]).ok()?.parse().ok().filter(|line: &usize| *line > 0)?))
    });
    let Some((path, line)) = place else {
        bail!(Error::usage("why takes one PATH:LINE").hint("for a range, try `safe-git log -L FIRST,LAST:PATH`"));
    };
    blame::check_file(job, &job.locate(path))?;

    // The line's number is that of the working tree, and blame maps it to a commit's.
    let blame = Blame::read(job, vec![format!("-L{line},{line}").into(), "--".into(), path.into()])?;
    let Some(run) = blame.runs.first() else { bail!("{} has no line {line}", quoted(path)) };
    let mut report = Report {
        path: quoted(path),
        line,
        text: run.lines.concat(),
        commits: Vec::new(),
        has_more: false,
        command: String::new(),
    };
    if run.commit.bytes().all(|digit| digit == b'0') {
        report.command = job.command(["diff".as_ref(), "HEAD".as_ref(), "--".as_ref(), path.as_os_str()]);
        return job.print(report, Ended::default());
    }

    let (old_path, old_line) = &run.source;
    let to_top = "../".repeat(job.repo.prefix().iter().count());
    let trace: OsString =
        [format!("-L{old_line},{old_line}:{to_top}").as_ref(), old_path.as_os_str()].into_iter().collect();
    let most = format!("--max-count={}", MAX_COMMITS + 1);
    let git = job
        .repo
        .git_here(["log", &most])
        .args(history::format(job, Detail::default()))
        .args([&trace])
        .args([&run.commit]);
    let (commits, mut ended) = history::read(job, git, |_| 0)?;
    ended.notices.extend(job.shallow_notice().filter(|_| commits.iter().any(|commit| commit.parents.is_empty())));
    report.command = job.command(["log".as_ref(), &*trace, run.commit[..8].as_ref()]);
    report.has_more = commits.len() > MAX_COMMITS;
    report.commits = commits.into_iter().take(MAX_COMMITS).collect();
    job.print(report, ended)
}
