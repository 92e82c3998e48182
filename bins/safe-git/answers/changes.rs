//! `changes`: the branch's state, and what is staged, unstaged and untracked.

use std::ffi::OsString;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::Result;
use curbs::git::{Entry, Status};
use curbs::output::Page;
use curbs::{Exit, files};
use serde::Serialize;

use crate::job::{Body, Ended, Job};
use crate::patch::{Collector, FileDiff, Section, lay_out};
use crate::pathspecs;
use crate::text::visible_text;

/// As much of a file as git looks at to call it binary.
const BINARY_PROBE: usize = 8000;
/// How many budgets' worth of untracked text is read to choose from.
const READ_BUDGETS: usize = 8;

#[derive(Serialize)]
struct Report<'a> {
    #[serde(flatten)]
    status: Status,
    staged: Vec<FileDiff>,
    unstaged: Vec<FileDiff>,
    untracked: Vec<FileDiff>,
    #[serde(skip)]
    job: &'a Job<'a>,
}

impl Body for Report<'_> {
    const HAS_PATCHES: bool = true;

    fn render(&self, page: &mut Page) {
        let mut lead = vec![self.status.headline()];
        let conflicted = self.status.entries.iter().filter(|entry| entry.is_conflicted());
        lead.extend(conflicted.map(Entry::to_string));
        if lead.len() > 1 {
            page.next_step(format!("next: {}", self.job.command(["conflicts"])));
        }
        if self.status.entries.is_empty() {
            lead.push(
                if self.job.request.operands_and_paths().is_empty() {
                    "clean"
                } else {
                    "no changes in the paths given"
                }
                .into(),
            );
        }
        let mut sections = vec![Section { lead, files: &[] }];
        let groups = [("staged:", &self.staged), ("unstaged:", &self.unstaged), ("untracked:", &self.untracked)];
        let groups = groups.into_iter().filter(|(_, files)| !files.is_empty());
        sections.extend(groups.map(|(title, files)| Section { lead: vec![title.into()], files }));
        let command_for = |paths: &[&Path]| {
            let args = ["--budget", "0", "changes", "--"].map(OsString::from);
            self.job.command(args.into_iter().chain(paths.iter().map(|path| pathspecs::literal(self.job, path))))
        };
        lay_out(self.job, page, &sections, Some(&command_for));
    }

    fn is_partial(&self) -> bool {
        [&self.staged, &self.unstaged, &self.untracked].into_iter().flatten().any(|file| file.hunks_left_out > 0)
    }
}

pub fn changes(job: &Job) -> Result<Exit> {
    let paths: Vec<OsString> =
        ["--".as_ref()].into_iter().chain(job.request.operands_and_paths()).map(Into::into).collect();
    let mut status = job.repo.status_with(&[&["-uall".into()], &paths[..]].concat())?;
    status.caveats.retain(|caveat| !job.repo.caveats().contains(caveat));
    let mut ended = Ended { notices: std::mem::take(&mut status.caveats), ..Ended::default() };

    let mut collector = Collector::new(job, &[]);
    let mut patch = |column: usize, flags: &[&str]| -> Result<Vec<FileDiff>> {
        let is_changed = |entry: &Entry| !entry.is_conflicted() && !b" ?".contains(&entry.xy.as_bytes()[column]);
        if !status.entries.iter().any(is_changed) {
            return Ok(Vec::new());
        }
        let git = job.repo.git_here(["diff"]).args(flags).args(&paths);
        let git = if column == 1 { git.args(job.repo.placeholder_exclusions()) } else { git };
        let unchanged: Vec<_> = if column == 1 { job.repo.unfiltered()?.exclusions().collect() } else { Vec::new() };
        ended.notices.extend(collector.run(git.args(unchanged))?.notices);
        Ok(collector.take().1)
    };
    let (staged, unstaged) = (patch(0, &["--cached"])?, patch(1, &[])?);

    let mut allowance = job.budget().saturating_mul(READ_BUDGETS);
    let untracked = status.entries.iter().filter(|entry| entry.is_untracked());
    let untracked = untracked.map(|entry| read_untracked(job, entry.path.clone(), &mut allowance)).collect();
    job.print(Report { status, staged, unstaged, untracked, job }, ended)
}

/// An untracked file as one hunk of added lines. A link, a nested repository or a pipe is only named.
fn read_untracked(job: &Job, path: PathBuf, allowance: &mut usize) -> FileDiff {
    let whole = job.repo.root().join(&path);
    let mut file = FileDiff::untracked(path);
    let size = whole.symlink_metadata().ok().filter(|found| found.is_file()).map_or(0, |found| found.len());
    file.header.withheld = job.policy.secret_paths().is_secret(&file.header.path);
    if size == 0 || file.header.withheld {
        return file;
    }
    let limit = job.budget().min(*allowance) as u64;
    let mut bytes = Vec::new();
    let wanted = if size <= limit { size } else { BINARY_PROBE.min(*allowance) as u64 };
    let was_read =
        files::open(&whole).ok().flatten().is_some_and(|opened| opened.take(wanted).read_to_end(&mut bytes).is_ok());
    *allowance = allowance.saturating_sub(bytes.len());
    if bytes.iter().take(BINARY_PROBE).any(|byte| *byte == 0) {
        file.header.binary = true;
    } else if !was_read || size > limit {
        file.hunks_left_out = 1;
    } else {
        let lines: String = visible_text(&bytes).lines().map(|line| format!("+{line}\n")).collect();
        let ending = if bytes.ends_with(b"\n") { "" } else { "\\ No newline at end of file\n" };
        file.added = lines.lines().count();
        file.hunks.push(format!("@@ -0,0 +1,{} @@\n{lines}{ending}", file.added));
    }
    file
}
