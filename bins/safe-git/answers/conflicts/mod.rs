//! `conflicts`: each unresolved region as ours, base and theirs, and the commits behind the sides.

use std::ffi::OsString;
use std::io::Read;
use std::path::Path;

use anyhow::Result;
use curbs::git::{Entry, quoted, stdout_of};
use curbs::output::Page;
use curbs::output::words::count;
use curbs::{Exit, files};
use git2::{MergeFileInput, MergeFileOptions};
use serde::Serialize;

use crate::history::{self, Commit, Detail};
use crate::job::{Body, Ended, Job};
use crate::pathspecs;
use crate::text::visible_text;

const MAX_FILE: u64 = 16 << 20;
const MAX_COMMITS: usize = 5;
/// The most paths by which each side's commits are chosen.
const MAX_PATHS: usize = 500;
const MARKER_SIZE: usize = 7;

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

#[derive(Default, Serialize)]
struct Region {
    /// The lines of its first and last markers in the working tree.
    first_line: usize,
    last_line: usize,
    ours: String,
    /// `None` when the region was edited, so that its base cannot be found.
    base: Option<String>,
    /// The base also covers lines next to the region, which both sides changed alike.
    base_is_wider: bool,
    theirs: String,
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

impl Region {
    fn text(&self) -> String {
        let wider = if self.base_is_wider { ", with nearby lines that merged cleanly" } else { "" };
        let base = self.base.as_ref().map_or("||| base unknown\n".into(), |base| format!("||| base{wider}\n{base}"));
        format!(
            "<<< ours, lines {}-{}\n{}{base}>>> theirs\n{}",
            self.first_line, self.last_line, self.ours, self.theirs
        )
    }
}

pub fn conflicts(job: &Job) -> Result<Exit> {
    let paths = job.request.operands_and_paths().into_iter().map(OsString::from);
    let status = job.repo.status_with(&["-uno".into(), "--".into()].into_iter().chain(paths).collect::<Vec<_>>())?;
    let entries: Vec<_> = status.entries.iter().filter(|entry| entry.is_conflicted()).collect();
    let files = entries.iter().map(|entry| examine(job, entry)).collect::<Result<_>>()?;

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
        .args(history::FORMAT)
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
    let whole = job.repo.root().join(&entry.path);
    if job.policy.secret_paths().is_secret(&entry.path) {
        return conflicted(Some("withheld: secret path"), Vec::new());
    } else if !matches!(&*entry.xy, "UU" | "AA") {
        return conflicted(Some("keep it or remove it"), Vec::new());
    } else if job.is_behind_link(&entry.path)
        || !whole.symlink_metadata().is_ok_and(|found| found.is_file() && found.len() <= MAX_FILE)
    {
        return conflicted(Some("not a plain file of at most 16 MB"), Vec::new());
    }
    let mut text = Vec::new();
    files::open(&whole)?.map(|mut file| file.read_to_end(&mut text)).transpose()?;
    if text.contains(&0) {
        return conflicted(Some("binary"), Vec::new());
    }
    let mut regions = parse_regions(&text);
    if regions.iter().any(|region| region.base.is_none()) {
        add_bases(&mut regions, &remerge(job, entry)?);
    }
    conflicted(regions.is_empty().then_some("no markers left, but not yet added"), regions)
}

/// The regions that merging the index's three stages gives, this time with their base.
fn remerge(job: &Job, entry: &Entry) -> Result<Vec<Region>> {
    let stage = |number: u8, path: &Path| {
        let name: OsString = [format!(":{number}:").as_ref(), path.as_os_str()].into_iter().collect();
        stdout_of(job.repo.git(["cat-file", "blob"]).args([name]).capture()?)
    };
    let base = if entry.xy == "AA" { Vec::new() } else { stage(1, &entry.path)? };
    let texts = [base, stage(2, &entry.path)?, stage(3, &entry.path)?];
    let [base, ours, theirs] = texts.each_ref().map(|text| {
        let mut input = MergeFileInput::new();
        input.content(text);
        input
    });
    Ok(parse_regions(
        git2::merge_file(&base, &ours, &theirs, Some(MergeFileOptions::new().style_diff3(true)))?.content(),
    ))
}

/// Git's plain style trims what both sides share and joins close regions, so one of its regions
/// may lie within one of these, or span several.
fn add_bases(regions: &mut [Region], with_base: &[Region]) {
    let holds =
        |outer: &Region, inner: &Region| outer.ours.contains(&inner.ours) && outer.theirs.contains(&inner.theirs);
    let mut rest = with_base;
    for region in regions.iter_mut().filter(|region| region.base.is_none()) {
        let Some(first) = rest.iter().position(|other| holds(other, region) || holds(region, other)) else { continue };
        rest = &rest[first..];
        if rest[0].ours.len() > region.ours.len() && holds(&rest[0], region) {
            region.base.clone_from(&rest[0].base);
            region.base_is_wider = true;
            continue;
        }
        // Between joined regions stand lines that neither side changed.
        let (mut base, mut ours, mut theirs) = (String::new(), &*region.ours, &*region.theirs);
        while let Some(next) = rest.first() {
            let fits = |at: &usize| {
                ours.get(..*at) == theirs.get(..*at)
                    && ours.get(*at..).is_some_and(|end| end.starts_with(&next.ours))
                    && theirs[*at..].starts_with(&next.theirs)
            };
            let Some(at) =
                (0..=ours.len().min(theirs.len())).filter(|at| *at == 0 || ours.as_bytes()[at - 1] == b'\n').find(fits)
            else {
                break;
            };
            base.extend([&ours[..at], next.base.as_deref().unwrap_or_default()]);
            (ours, theirs, rest) = (&ours[at + next.ours.len()..], &theirs[at + next.theirs.len()..], &rest[1..]);
        }
        region.base = match rest.first() {
            _ if ours.is_empty() && theirs.is_empty() => Some(base),
            next => next.filter(|next| holds(next, region)).and_then(|next| next.base.clone()),
        };
    }
}

fn parse_regions(text: &[u8]) -> Vec<Region> {
    let (mut regions, mut open) = (Vec::new(), None::<(Region, u8, usize)>);
    for (index, line) in text.split_inclusive(|byte| *byte == b'\n').enumerate() {
        let size = line.iter().take_while(|byte| **byte == line[0]).count();
        let is_marker = size >= MARKER_SIZE && line.get(size).is_none_or(u8::is_ascii_whitespace);
        let Some((region, part, marker_size)) = &mut open else {
            open = (is_marker && line[0] == b'<')
                .then(|| (Region { first_line: index + 1, ..Region::default() }, b'<', size));
            continue;
        };
        match (*part, line[0], is_marker && size == *marker_size) {
            (b'<', b'|', true) => (*part, region.base) = (b'|', Some(String::new())),
            (b'<' | b'|', b'=', true) => *part = b'=',
            (b'=', b'>', true) => {
                regions.extend(open.take().map(|(region, ..)| Region { last_line: index + 1, ..region }))
            }
            (b'<', ..) => region.ours += &visible_text(line),
            (b'|', ..) => *region.base.get_or_insert_default() += &visible_text(line),
            _ => region.theirs += &visible_text(line),
        }
    }
    regions
}
