//! One request in one repository, and the steps that every subcommand shares.

use std::ffi::OsStr;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use curbs::cli::safe_git::{ReadOnly, Request, Verb};
use curbs::files::without_dots;
use curbs::git::{self, Repo, path_of};
use curbs::output::{self, Colour, DEFAULT_BUDGET, Output, Page, Report, words};
use curbs::policy::git::{GitRead, PermittedRead, lists};
use curbs::policy::{Policy, SecretPaths};
use curbs::process::{Ending, Spawn, Stream};
use curbs::{Error, Exit};
use serde::Serialize;

const MAX_STDERR: usize = 1 << 16;
const MAX_WARNINGS: usize = 5;
/// Git may say one of these and still exit as if it had answered.
const LACKS_OBJECT: [&str; 3] = ["promisor remote", "lazy fetching", "': unable to read "];

/// Only [`Job::permit`] makes one, so no subcommand can run git before the checks.
pub struct Job<'a> {
    pub policy: &'a Policy,
    pub repo: &'a Repo,
    pub request: &'a ReadOnly,
    _permit: PermittedRead,
}

impl<'a> Job<'a> {
    /// Asks policy about the repository, and about each path that the request names.
    pub fn permit(policy: &'a Policy, repo: &'a Repo, request: &'a ReadOnly) -> Result<Self> {
        // The operands of `fetch` are not paths, and the `-L` of `blame` names no file.
        let operands = request.operands_and_paths().into_iter().filter(|_| request.verb() != Verb::Fetch);
        let ranges = request.values("-L").filter(|_| request.verb() != Verb::Blame);
        let permit = policy.permit_git_read(&GitRead {
            remote_urls: repo.remotes().into_iter().map(|remote| remote.url).collect(),
            operands: operands.map(|typed| (Path::new(typed), locate(repo, Path::new(typed)))).collect(),
            opened_files: ranges.flat_map(traced_files).map(|file| locate(repo, file)).collect(),
        })?;
        Ok(Self { policy, repo, request, _permit: permit })
    }

    pub fn budget(&self) -> usize {
        Output::new(self.request.output, DEFAULT_BUDGET).budget()
    }

    /// With no budget there is only one page.
    pub fn page(&self) -> usize {
        if self.budget() == usize::MAX { 1 } else { self.request.page() }
    }

    /// This very command, for another page.
    pub fn page_command(&self, page: usize) -> String {
        let budget = self.request.output.budget.map(|bytes| ["--budget".to_owned(), bytes.to_string()]);
        rerun_with(budget.into_iter().flatten().chain(["--page".to_owned(), page.to_string()]))
    }

    /// Git with the request's subcommand, then `ours`. The caller adds the request's arguments.
    pub fn git(&self, ours: &[&str]) -> Spawn {
        let git = self.repo.git_here(self.request.name().split(' ').chain(ours.iter().copied()));
        let prints_patch = matches!(self.request.verb(), Verb::Diff | Verb::Show);
        if prints_patch { git.meanwhile(SecretPaths::prepare).meanwhile(lists::prepare) } else { git }
    }

    /// Where a typed path leads without following links, relative to the top if it is below it.
    pub fn locate(&self, typed: impl AsRef<Path>) -> PathBuf {
        locate(self.repo, typed.as_ref())
    }

    /// Whether a folder on the way to a path, relative to the top, has been swapped for a link.
    pub fn is_behind_link(&self, path: &Path) -> bool {
        let mut folders = path.ancestors().skip(1).filter(|folder| !folder.as_os_str().is_empty());
        folders.any(|folder| self.repo.root().join(folder).is_symlink())
    }

    /// A safe-git command line for the same directory.
    pub fn command(&self, args: impl IntoIterator<Item = impl AsRef<OsStr>>) -> String {
        let mut line = vec!["safe-git".to_owned()];
        line.extend(self.request.dir.iter().flat_map(|dir| ["-C".to_owned(), dir.display().to_string()]));
        line.extend(args.into_iter().map(|arg| arg.as_ref().to_string_lossy().into_owned()));
        words::command(line)
    }

    /// A notice that old history is missing, if it is.
    pub fn shallow_notice(&self) -> Option<String> {
        let is_shallow = self.repo.common_dir().join("shallow").exists();
        is_shallow.then(|| "this is a shallow clone, so older history is missing".to_owned())
    }

    /// In a partial clone, git calls an object that was never fetched bad or unreadable.
    pub fn explain(&self, error: anyhow::Error) -> anyhow::Error {
        let is_partial = self.repo.config().subsections("remote", "promisor").next().is_some();
        if is_partial && error.is::<git::UnreadableObject>() {
            let message = format!("{error}; this is a partial clone, and safe-git does not fetch missing objects");
            return Error::no_answer(message).hint("ask the user to run the same command with git").into();
        }
        error
    }

    pub fn print(&self, body: impl Body, mut ended: Ended) -> Result<Exit> {
        ended.notices.extend(self.repo.caveats());
        print(self.request, body, ended)
    }
}

fn locate(repo: &Repo, typed: &Path) -> PathBuf {
    let whole = without_dots(&repo.root().join(repo.prefix()).join(typed));
    if let Ok(below) = whole.strip_prefix(repo.root()) {
        return below.to_owned();
    }
    // An absolute path may reach the top through a link, such as macOS's `/tmp`.
    let top = whole.ancestors().find(|above| above.canonicalize().is_ok_and(|real| real == repo.root()));
    top.and_then(|top| whole.strip_prefix(top).ok()).unwrap_or(&whole).to_owned()
}

/// This very command, with `flags` in place of its `--budget` and `--page`.
fn rerun_with(flags: impl IntoIterator<Item = String>) -> String {
    let mut typed = words::arguments_without_budget().into_iter();
    let mut line: Vec<_> = typed.next().into_iter().chain(flags).collect();
    while let Some(word) = typed.next() {
        match word.as_str() {
            "--" => line.extend([word].into_iter().chain(typed.by_ref())),
            "--page" => drop(typed.next()),
            _ if word.starts_with("--page=") => {}
            _ => line.push(word),
        }
    }
    words::command(line)
}

/// The FILE of `-L RANGE:FILE`. A range may hold colons too, so this gives every reading.
fn traced_files(range: &OsStr) -> impl Iterator<Item = &Path> {
    let bytes = range.as_encoded_bytes();
    memchr::memchr_iter(b':', bytes).map(|colon| path_of(&bytes[colon + 1..]))
}

/// The verdict of a run of git, and what the reader must be told about it.
pub struct Ended {
    pub exit: Exit,
    pub notices: Vec<String>,
    /// We stopped git before it had finished.
    pub stopped: bool,
    /// A filter left lines out to keep to the budget.
    pub is_cut: bool,
}

impl Default for Ended {
    fn default() -> Self {
        Self { exit: Exit::Done, notices: Vec::new(), stopped: false, is_cut: false }
    }
}

/// Runs git, handing its output to `take` until that gives `false`. Git's warnings become notices.
pub fn stream(git: Spawn, mut take: impl FnMut(&[u8]) -> Result<bool>) -> Result<Ended> {
    let (mut stderr, mut taken) = (Vec::new(), Ok(true));
    let ending = git.stream(|stream, chunk| {
        match stream {
            Stream::Stderr if stderr.len() < MAX_STDERR => stderr.extend_from_slice(chunk),
            Stream::Stdout if !chunk.is_empty() => taken = take(chunk),
            _ => {}
        }
        if matches!(taken, Ok(true)) { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    })?;
    taken?;
    let said = String::from_utf8_lossy(&stderr);
    let exit = match ending {
        Ending::Stopped => Exit::Done,
        Ending::Exited(status) => match status.code() {
            code if LACKS_OBJECT.iter().any(|sign| said.contains(sign)) => {
                bail!(git::typed_failure(code, &stderr))
            }
            Some(0) => Exit::Done,
            Some(1) => Exit::No,
            // `diff --check` and `ls-remote --exit-code` say no with other codes, and with no message.
            Some(2 | 3) if stderr.is_empty() => Exit::No,
            code => bail!(git::typed_failure(code, &stderr)),
        },
        Ending::TimedOut => bail!(
            Error::no_answer("git did not finish within `git.timeout_seconds`, so any output above is incomplete")
                .hint("narrow the question with a path, a range or --since")
        ),
        Ending::Interrupted => bail!("interrupted while git was running"),
    };
    let warnings: Vec<_> = said.lines().filter(|line| !line.is_empty() && !line.starts_with("hint:")).collect();
    let mut notices: Vec<_> = warnings.iter().take(MAX_WARNINGS).map(|line| format!("git: {line}")).collect();
    notices.extend(
        (warnings.len() > MAX_WARNINGS)
            .then(|| format!("git: {} more lines like these", warnings.len() - MAX_WARNINGS)),
    );
    Ok(Ended { exit, notices, stopped: ending == Ending::Stopped, is_cut: false })
}

/// The part of a report that is particular to its subcommand.
pub trait Body: Serialize {
    /// Whether it may show patches, which get colour on a terminal.
    const HAS_PATCHES: bool = false;

    fn render(&self, page: &mut Page);

    /// Whether the value itself lacks something, because reading stopped at the budget.
    fn is_partial(&self) -> bool {
        false
    }
}

#[derive(Serialize)]
struct Answer<B> {
    #[serde(flatten)]
    body: B,
    notices: Vec<String>,
    #[serde(skip)]
    exit: Exit,
}

impl<B: Body> Report for Answer<B> {
    fn render(&self, page: &mut Page) {
        self.notices.iter().for_each(|notice| page.notice(notice));
        self.body.render(page);
    }

    fn exit(&self) -> Exit {
        self.exit
    }

    fn colour(&self, line: &str) -> Option<Colour> {
        Colour::of_diff_line(line).filter(|_| B::HAS_PATCHES)
    }

    /// It is the same on every page, so each page has the same room.
    fn whole(&self) -> String {
        rerun_with(["--budget", "0"].map(String::from))
    }
}

pub fn print(request: &Request, body: impl Body, ended: Ended) -> Result<Exit> {
    let mut notices = ended.notices;
    if request.output.json {
        notices.extend(body.is_partial().then(|| format!("the rest is not shown: {}", words::rerun_without_budget())));
        notices.iter().for_each(|notice| output::warn(&format!("[{notice}]")));
    }
    Output::new(request.output, DEFAULT_BUDGET).print(&Answer { body, notices, exit: ended.exit })
}
