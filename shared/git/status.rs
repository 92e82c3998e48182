//! The state of the working tree: branch, operation in progress and changed files.

use std::collections::HashSet;
use std::ffi::OsString;
use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::{Serialize, Serializer};

use super::{Repo, path_of, quoted, records, stdout_of};
use crate::files;

const SHORT_ID: usize = 8;

#[derive(Clone, Debug, Default, Serialize)]
pub struct Status {
    /// `None` when HEAD is detached.
    pub branch: Option<String>,
    /// The full id, or `None` before the first commit.
    pub commit: Option<String>,
    pub upstream: Option<Upstream>,
    pub operation: Option<Operation>,
    pub entries: Vec<Entry>,
    /// How hardening may have changed this answer.
    pub caveats: Vec<String>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Upstream {
    pub name: String,
    pub ahead: usize,
    pub behind: usize,
    /// The branch no longer exists.
    pub gone: bool,
}

/// A rebase, merge, cherry-pick, revert, `am` or bisection in progress.
#[derive(Clone, Debug, Serialize)]
pub struct Operation {
    /// `rebasing`, `applying patches`, `merging`, `cherry-picking`, `reverting` or `bisecting`.
    pub kind: &'static str,
    /// The branch being rebased.
    pub branch: Option<String>,
    /// This step's number, and how many there are.
    pub step: Option<(usize, usize)>,
}

/// One line of `git status --short`. Paths are relative to the top.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Entry {
    /// The index's letter, then the working tree's, with a space for no change; `??` is untracked.
    pub xy: String,
    #[serde(serialize_with = "lossy")]
    pub path: PathBuf,
    /// The path before a rename or copy.
    #[serde(serialize_with = "lossy_if_any", skip_serializing_if = "Option::is_none")]
    pub from: Option<PathBuf>,
    #[serde(skip)]
    pub(super) staged_id: String,
    #[serde(skip)]
    pub(super) mode_changed: bool,
}

impl Repo {
    /// The whole working tree. An untracked folder is one entry, ending in `/`.
    pub fn status(&self) -> Result<Status> {
        self.status_with(&[])
    }

    /// As [`status`](Self::status), with more of git's flags, and paths from the working directory.
    pub fn status_with(&self, args: &[OsString]) -> Result<Status> {
        self.enter_submodules();
        let fixed = ["status", "--porcelain=v2", "-z", "--branch", "--ahead-behind", "--untracked-files=normal"];
        let git = self.git_here(fixed).args(args).args(self.placeholder_exclusions());
        let mut status = parse(&stdout_of(git.capture()?)?);
        if status.entries.iter().any(|entry| entry.xy.ends_with('M')) {
            let unfiltered = self.unfiltered()?;
            let unchanged: HashSet<_> = unfiltered.unchanged.iter().collect();
            status.entries.retain(|entry| !unchanged.contains(&entry.path));
            status.caveats.extend(unfiltered.caveat());
        }
        status.caveats.extend(self.caveats());
        status.operation = self.operation()?;
        Ok(status)
    }

    fn operation(&self) -> Result<Option<Operation>> {
        let has = |name: &str| self.git_dir().join(name).exists();
        let text = |name: &str| files::read_text(&self.git_dir().join(name), 1 << 20).ok().flatten();
        for (folder, step, steps) in [("rebase-merge", "msgnum", "end"), ("rebase-apply", "next", "last")] {
            if has(folder) {
                let number = |name: &str| text(&format!("{folder}/{name}"))?.trim().parse().ok();
                let head = text(&format!("{folder}/head-name"));
                return Ok(Some(Operation {
                    kind: if has("rebase-apply/applying") { "applying patches" } else { "rebasing" },
                    branch: head.and_then(|head| Some(head.trim().strip_prefix("refs/heads/")?.to_owned())),
                    step: number(step).zip(number(steps)),
                }));
            }
        }
        // With reftable these two are refs, not files. Each comes with a prepared message.
        let is_ref = |name| -> Result<bool> {
            Ok(has(name)
                || has("reftable") && has("MERGE_MSG") && self.ask(["rev-parse", "-q", "--verify", name])?.is_some())
        };
        let todo = text("sequencer/todo").unwrap_or_default();
        let kinds = [
            ("merging", has("MERGE_HEAD")),
            ("cherry-picking", is_ref("CHERRY_PICK_HEAD")? || todo.starts_with("pick")),
            ("reverting", is_ref("REVERT_HEAD")? || todo.starts_with("revert")),
            ("bisecting", has("BISECT_LOG")),
        ];
        Ok(kinds.into_iter().find(|(_, is)| *is).map(|(kind, _)| Operation { kind, branch: None, step: None }))
    }
}

/// Reads `git status --porcelain=v2 -z`.
pub(super) fn parse(output: &[u8]) -> Status {
    let mut status = Status::default();
    let mut records = records(output);
    while let Some(record) = records.next() {
        let fields_before_path = match record[0] {
            b'#' => {
                status.read_header(&String::from_utf8_lossy(record));
                continue;
            }
            b'1' => 8,
            b'2' => 9,
            b'u' => 10,
            _ => 1,
        };
        let fields: Vec<_> = record.splitn(fields_before_path + 1, |&byte| byte == b' ').collect();
        let field = |index: usize| String::from_utf8_lossy(fields.get(index).unwrap_or(&&b""[..])).into_owned();
        status.entries.push(Entry {
            xy: if fields_before_path == 1 { field(0).repeat(2) } else { field(1).replace('.', " ") },
            path: path_of(fields[fields.len() - 1]).to_owned(),
            from: (record[0] == b'2').then(|| records.next()).flatten().map(|from| path_of(from).to_owned()),
            staged_id: field(7),
            mode_changed: fields.get(4) != fields.get(5),
        });
    }
    status
}

impl Status {
    fn read_header(&mut self, line: &str) {
        match line.split(' ').collect::<Vec<_>>()[1..] {
            ["branch.oid", id] if id != "(initial)" => self.commit = Some(id.into()),
            ["branch.head", name] if name != "(detached)" => self.branch = Some(name.into()),
            ["branch.upstream", name] => {
                self.upstream = Some(Upstream { name: name.into(), ahead: 0, behind: 0, gone: true });
            }
            ["branch.ab", ahead, behind] => {
                if let Some(upstream) = &mut self.upstream {
                    let number = |text: &str| text.trim_start_matches(['+', '-']).parse().unwrap_or(0);
                    (upstream.ahead, upstream.behind, upstream.gone) = (number(ahead), number(behind), false);
                }
            }
            _ => {}
        }
    }

    /// `feat 1a2b3c4d, 2 ahead of origin/feat; rebasing 2/5`
    pub fn headline(&self) -> String {
        let mut line = match (&self.branch, self.commit.as_ref().map(|id| &id[..SHORT_ID.min(id.len())])) {
            (Some(branch), Some(id)) => format!("{branch} {id}"),
            (None, Some(id)) => format!("detached at {id}"),
            (branch, None) => format!("{}, no commits yet", branch.as_deref().unwrap_or("HEAD")),
        };
        if let Some(Upstream { name, ahead, behind, gone }) = &self.upstream {
            line += &match (ahead, behind) {
                _ if *gone => format!(", upstream {name} is gone"),
                (0, 0) => format!(", up to date with {name}"),
                (_, 0) => format!(", {ahead} ahead of {name}"),
                (0, _) => format!(", {behind} behind {name}"),
                _ => format!(", {ahead} ahead of and {behind} behind {name}"),
            };
        }
        if let Some(Operation { kind, branch, step }) = &self.operation {
            line += &format!("; {kind}");
            line.extend(step.map(|(step, steps)| format!(" {step}/{steps}")));
            line.extend(branch.as_ref().map(|branch| format!(" of {branch}")));
        }
        line
    }
}

impl Entry {
    pub fn is_untracked(&self) -> bool {
        self.xy == "??"
    }

    pub fn is_conflicted(&self) -> bool {
        self.xy.contains('U') || self.xy == "AA" || self.xy == "DD"
    }
}

impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let from = self.from.as_ref().map(|from| format!("{} -> ", quoted(from))).unwrap_or_default();
        write!(f, "{} {from}{}", self.xy, quoted(&self.path))
    }
}

/// Serializes a path that need not be UTF-8.
pub fn lossy<S: Serializer>(path: &Path, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(&path.display())
}

pub fn lossy_if_any<S: Serializer>(path: &Option<PathBuf>, serializer: S) -> Result<S::Ok, S::Error> {
    path.as_ref().map(|path| path.to_string_lossy()).serialize(serializer)
}
