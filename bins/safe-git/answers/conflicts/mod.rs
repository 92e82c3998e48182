//! `conflicts`: each unresolved region as ours, base and theirs, and the commits behind the sides.

mod regions;

use std::collections::HashSet;
use std::ffi::OsString;
use std::io::Read;
use std::path::PathBuf;

use anyhow::Result;
use curbs::git::{Entry, path_of, quoted, records, stdout_of};
use curbs::output::Page;
use curbs::output::words::count;
use curbs::{Exit, files};
use serde::Serialize;

use crate::history::{self, Commit, Detail};
use crate::job::{Body, Ended, Job};
use crate::pathspecs;
use regions::Region;

const MAX_FILE: u64 = 16 << 20;
const MAX_COMMITS: usize = 5;
/// The most paths by which each side's commits are chosen.
const MAX_PATHS: usize = 500;

#[derive(Serialize)]
struct Report<'a> {
    state: String,
    ours: Side,
    theirs: Side,
    files: Vec<Conflicted>,
    #[serde(skip)]
    job: &'a Job<'a>,
}

/// The commits of one side that touch the conflicted files, newest first.
#[derive(Default, Serialize)]
struct Side {
    commits: Vec<Commit>,
    /// The command for all of them, when there are more.
    more: Option<String>,
}

#[derive(Serialize)]
struct Conflicted {
    path: String,
    kind: &'static str,
    /// Why there are no regions, when there are none.
    remark: Option<&'static str>,
    regions: Vec<Region>,
}

impl Body for Report<'_> {
    fn render(&self, page: &mut Page) {
        if self.files.is_empty() {
            return page.line(format!("no conflicts; {}", self.state));
        }
        page.line(format!("conflicts in {}; {}", count(self.files.len(), "file"), self.state));
        for (name, side) in [("ours", &self.ours), ("theirs", &self.theirs)] {
            side.commits.iter().for_each(|commit| page.line(format!("{name}: {}", commit.line(Detail::default()))));
            side.more.iter().for_each(|command| page.cut(format!("older commits of {name}"), command));
        }
        let titles: Vec<_> = self.files.iter().map(Conflicted::title).collect();
        let mut room_for_titles: usize = titles.iter().map(|title| title.len() + 1).sum();
        let mut left_out = Vec::new();
        for (file, title) in self.files.iter().zip(titles) {
            room_for_titles -= title.len() + 1;
            page.line(title);
            for text in file.regions.iter().map(Region::text) {
                if text.len() + room_for_titles + self.job.budget().min(1600) / 8 > page.room() || !page.try_line(text)
                {
                    left_out.push(&file.path);
                }
            }
        }
        if !left_out.is_empty() {
            let whole = page.whole().to_owned();
            page.cut(count(left_out.len(), "region"), whole);
        }
    }
}

impl Conflicted {
    fn title(&self) -> String {
        format!(
            "== {} {}, {}",
            self.path,
            self.kind,
            self.remark.map_or(count(self.regions.len(), "region"), Into::into)
        )
    }
}

pub fn conflicts(job: &Job) -> Result<Exit> {
    let paths = job.request.operands_and_paths().into_iter().map(OsString::from);
    let status = job.repo.status_with(&["-uno".into(), "--".into()].into_iter().chain(paths).collect::<Vec<_>>())?;
    let has_other_changes = status.entries.iter().any(|entry| !entry.is_conflicted());
    let marked = if has_other_changes { files_with_changed_markers(job)? } else { HashSet::new() };
    let (mut entries, mut files) = (Vec::new(), Vec::new());
    for entry in &status.entries {
        let file = if entry.is_conflicted() {
            Some(examine(job, entry)?)
        } else if marked.contains(&entry.path) {
            leftover_markers(job, entry)?
        } else {
            None
        };
        entries.extend(file.is_some().then_some(entry));
        files.extend(file);
    }

    let paths: Vec<_> = entries.iter().take(MAX_PATHS).map(|entry| pathspecs::literal(job, &entry.path)).collect();
    let ranges = match status.operation.as_ref().map(|operation| operation.kind).filter(|_| !entries.is_empty()) {
        Some("merging") => Some(["MERGE_HEAD..HEAD", "HEAD..MERGE_HEAD"]),
        Some("rebasing") => Some(["REBASE_HEAD..HEAD", "REBASE_HEAD^!"]),
        Some("cherry-picking") => Some(["CHERRY_PICK_HEAD..HEAD", "CHERRY_PICK_HEAD^!"]),
        Some("reverting") => Some(["REVERT_HEAD..HEAD", "REVERT_HEAD^!"]),
        _ => None,
    };
    let (ours, theirs) = match ranges {
        Some([ours, theirs]) => (side(job, ours, &paths)?, side(job, theirs, &paths)?),
        None => Default::default(),
    };
    let mut ended = Ended::default();
    ended.notices.extend(
        match status.operation.as_ref().map(|operation| operation.kind).filter(|_| !entries.is_empty()) {
            Some("rebasing") => {
                Some("in a rebase, ours is the new base and theirs is the commit being replayed".to_owned())
            }
            Some("reverting") => Some("in a revert, theirs is the text before the commit being reverted".to_owned()),
            _ => None,
        },
    );
    job.print(Report { state: status.headline(), ours, theirs, files, job }, ended)
}

fn side(job: &Job, range: &str, paths: &[OsString]) -> Result<Side> {
    let most = format!("--max-count={}", MAX_COMMITS + 1);
    let git = job
        .repo
        .git_here(["log", "--no-merges", "--ignore-missing", &most])
        .args(history::format(job, Detail::default()))
        .args([range, "--"])
        .args(paths);
    let (mut commits, _) = history::read(job, git, |_| 0)?;
    let named = if paths.len() <= MAX_COMMITS { paths } else { &[] };
    let more = (commits.len() > MAX_COMMITS)
        .then(|| job.command([&["log".into(), range.into(), "--".into()], named].concat()));
    commits.truncate(MAX_COMMITS);
    Ok(Side { commits, more })
}

fn examine(job: &Job, entry: &Entry) -> Result<Conflicted> {
    let kind = match &*entry.xy {
        "UU" => "both modified",
        "AA" => "both added",
        "DD" => "both deleted",
        "DU" => "deleted by ours, modified by theirs",
        "UD" => "modified by ours, deleted by theirs",
        "AU" => "added by ours",
        _ => "added by theirs",
    };
    let conflicted = |remark, regions| Ok(Conflicted { path: quoted(&entry.path), kind, remark, regions });
    if job.policy.secret_paths().is_secret(&entry.path) {
        return conflicted(Some("withheld: secret path"), Vec::new());
    } else if !matches!(&*entry.xy, "UU" | "AA") {
        return conflicted(Some("keep it or remove it"), Vec::new());
    }
    let Some(text) = working_copy(job, entry)? else {
        return conflicted(Some("not a plain file of at most 16 MB"), Vec::new());
    };
    if text.contains(&0) {
        return conflicted(Some("binary"), Vec::new());
    }
    let regions = regions::read(job, entry, &text)?;
    conflicted(regions.is_empty().then_some("no markers left, but not yet added"), regions)
}

/// The files in which an uncommitted change adds or removes an opening marker.
fn files_with_changed_markers(job: &Job) -> Result<HashSet<PathBuf>> {
    let mut found = HashSet::new();
    for side in [Some("--cached"), None] {
        let git = job.repo.git(["diff", "--name-only", "-z", "--no-renames", "--diff-filter=AM", "-G^<<<<<<<"]);
        found.extend(records(&stdout_of(git.args(side).capture()?)?).map(|name| path_of(name).to_owned()));
    }
    Ok(found)
}

/// `git add` makes git call a file resolved, whatever it holds.
fn leftover_markers(job: &Job, entry: &Entry) -> Result<Option<Conflicted>> {
    let mut kind = if entry.xy.starts_with(' ') { "has markers" } else { "staged, and still has markers" };
    let mut regions = regions::read(job, entry, &working_copy(job, entry)?.unwrap_or_default())?;
    if regions.is_empty() && !entry.xy.starts_with([' ', 'D']) {
        kind = "has markers only as staged, so add it again";
        regions = regions::read(job, entry, &regions::staged(job, 0, &entry.path)?)?;
    }
    if regions.is_empty() {
        return Ok(None);
    }
    let path = quoted(&entry.path);
    if job.policy.secret_paths().is_secret(&entry.path) {
        return Ok(Some(Conflicted { path, kind, remark: Some("withheld: secret path"), regions: Vec::new() }));
    }
    Ok(Some(Conflicted { path, kind, remark: None, regions }))
}

/// `None` unless it is a plain file within the size limit.
fn working_copy(job: &Job, entry: &Entry) -> Result<Option<Vec<u8>>> {
    let whole = job.repo.root().join(&entry.path);
    let is_plain = whole.symlink_metadata().is_ok_and(|found| found.is_file() && found.len() <= MAX_FILE);
    if !is_plain || job.is_behind_link(&entry.path) {
        return Ok(None);
    }
    let mut text = Vec::new();
    files::open(&whole)?.map(|mut file| file.read_to_end(&mut text)).transpose()?;
    Ok(Some(text))
}
