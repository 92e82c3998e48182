//! Finds the lines that a thread is about, as they are now.

use std::path::Path;

use curbs::files;
use curbs::git::Repo;
use curbs::output::{sanitize, words};
use curbs::policy::Policy;
use serde::Serialize;

use super::fetch::{PullRequest, Thread};

const MAX_FILE: u64 = 4 << 20;
const MAX_LINES: usize = 8;
const MAX_WIDTH: usize = 200;

#[derive(Default, Serialize)]
pub struct Source {
    /// The last line that the thread is about, in the file that `lines` come from.
    pub line: Option<usize>,
    /// Each with its number.
    pub lines: Vec<String>,
    /// Why these are not simply the lines that were commented on.
    pub note: Option<&'static str>,
}

/// Where a pull request's files can be read.
pub struct Files<'a> {
    policy: &'a Policy,
    clone: Option<Repo>,
    commit: &'a str,
    /// The working tree holds the pull request's branch, with whatever was fixed since the last push.
    is_checked_out: bool,
    /// HEAD, if the branch is checked out.
    pub head: Option<String>,
}

impl<'a> Files<'a> {
    pub fn new(policy: &'a Policy, pull: &'a PullRequest, is_cloned_here: bool, is_current_branch: bool) -> Self {
        let clone = Repo::find(policy).ok().flatten().filter(|_| is_cloned_here);
        let head = clone.as_ref().and_then(|clone| clone.head().ok()?);
        let branch = || clone.as_ref().and_then(|clone| clone.branch().ok()?);
        let is_checked_out = is_current_branch
            || head.as_ref() == Some(&pull.head_ref_oid)
            || branch().as_ref() == Some(&pull.head_ref_name);
        Self { policy, clone, commit: &pull.head_ref_oid, is_checked_out, head: head.filter(|_| is_checked_out) }
    }

    /// The whole file is redacted, since a line alone may not show that it is part of a key.
    fn read(&self, path: &str) -> Option<String> {
        let clone = self.clone.as_ref()?;
        let text = if self.is_checked_out {
            let wanted = clone.root().join(path);
            let permit = self.policy.permit_path(&wanted).ok().filter(|permit| permit.path() == wanted)?;
            let is_project_file = !Path::new(path).iter().any(|name| name.eq_ignore_ascii_case(".git"))
                && wanted.starts_with(clone.root());
            files::read_text(permit.path(), MAX_FILE).ok()?.filter(|_| is_project_file)?
        } else {
            let is_id = self.commit.bytes().all(|byte| byte.is_ascii_hexdigit());
            let object = is_id.then(|| format!("{}:{path}", self.commit))?;
            String::from_utf8_lossy(&clone.read(["cat-file", "blob", &object]).ok()?).into_owned()
        };
        Some(sanitize(&text).into_owned())
    }

    pub fn source(&self, thread: &Thread) -> Source {
        let Some(line) = thread.line.or(thread.original_line) else { return Source::default() };
        if self.policy.secret_paths().matching(Path::new(&thread.path)).is_some() {
            return Source {
                line: Some(line),
                lines: Vec::new(),
                note: Some("a secret path, so its lines are withheld"),
            };
        }
        let start = if thread.line.is_some() { thread.start_line } else { thread.original_start_line };
        let count = (1 + line.saturating_sub(start.unwrap_or(line))).clamp(2, MAX_LINES);
        // A hunk ends with the line that was commented on.
        let hunk = thread.comments.nodes.first().and_then(|comment| comment.diff_hunk.as_deref()).unwrap_or_default();
        hunk.lines().for_each(crate::secrets::presume_key);
        let hunk = sanitize(hunk);
        let hunk: Vec<_> = hunk.lines().skip(1).filter(|line| !line.starts_with('\\')).collect();
        let as_commented = |note| Source {
            line: Some(line),
            lines: hunk[hunk.len().saturating_sub(count)..].iter().map(|line| words::clip(line, MAX_WIDTH)).collect(),
            note: Some(note),
        };
        if thread.diff_side.as_deref() == Some("LEFT") {
            return as_commented("on removed lines");
        }
        let Some(text) = self.read(&thread.path) else { return as_commented("as commented on; the file is not here") };
        let lines: Vec<_> = text.lines().collect();
        let (line, note) = locate(&lines, line, hunk.last().and_then(|line| line.get(1..)));
        if line == 0 || line > lines.len() {
            return as_commented("as commented on; the lines are gone");
        }
        let shown = (line.saturating_sub(count)..lines.len().min(line + 1)).filter(|at| !lines[*at].trim().is_empty());
        let lines = shown.map(|at| format!("{}| {}", at + 1, words::clip(lines[at], MAX_WIDTH))).collect();
        Source { line: Some(line), lines, note }
    }
}

/// Follows a line that was at `line` to where it is now, if only one line has its text.
fn locate(lines: &[&str], line: usize, commented: Option<&str>) -> (usize, Option<&'static str>) {
    let Some(commented) = commented else { return (line, None) };
    let same: Vec<_> = (1..=lines.len()).filter(|at| lines[at - 1] == commented).collect();
    match same[..] {
        _ if same.contains(&line) => (line, None),
        [only] => (only, None),
        _ => (line, Some("changed since the comment")),
    }
}
