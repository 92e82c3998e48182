//! `blame`: each run of lines under its commit, then one legend line for each commit.

use std::collections::HashMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use curbs::cli::safe_git::Form;
use curbs::git::{quoted, stdout_of};
use curbs::output::Page;
use curbs::redaction::FileSecrets;
use curbs::{Error, Exit};
use jiff::Timestamp;
use jiff::tz::Offset;
use serde::Serialize;

use crate::job::{Body, Ended, Job};
use crate::relay::{Contents, Filter, Messages, Relay};
use crate::text::{unquote, visible_text};
use crate::whole_file::{Version, WholeFile};

const SHORT_ID: usize = 8;

#[derive(Default, Serialize)]
pub struct Blame {
    pub runs: Vec<Run>,
    /// In the order of their first lines.
    commits: Vec<Origin>,
}

/// Neighbouring lines from one commit.
#[derive(Serialize)]
pub struct Run {
    pub line: usize,
    /// All zeros for lines that are not committed.
    pub commit: String,
    pub lines: Vec<String>,
    /// Where the first of them was in that commit.
    #[serde(skip)]
    pub source: (PathBuf, usize),
}

#[derive(Default, Serialize)]
struct Origin {
    id: String,
    date: String,
    author: String,
    subject: String,
    /// History ends here, so the lines may be older.
    boundary: bool,
    #[serde(skip)]
    path: PathBuf,
}

impl Blame {
    /// Runs `git blame` with `args`, the last of which names the file.
    pub fn read(job: &Job, args: Vec<OsString>) -> Result<Self> {
        let git = job.repo.git_here(["blame", "--porcelain"]).args(ignored_revisions(job)).args(args);
        let blame = Self::parse(&stdout_of(git.capture()?)?);
        // Under an old name it may have been a secret.
        blame.runs.iter().try_for_each(|run| job.policy.refuse_secret_file(&run.source.0))?;
        blame.judge_by_whole_files(job);
        Ok(blame)
    }

    fn judge_by_whole_files(&self, job: &Job) {
        let mut files: HashMap<_, WholeFile> = HashMap::new();
        for Run { commit, source: (path, _), lines, .. } in &self.runs {
            let is_committed = commit.contains(|digit| digit != '0');
            let version = if is_committed { Version::at(commit, path) } else { Version::Working(path.clone()) };
            let file = files.entry((commit, path)).or_default();
            lines.iter().for_each(|line| file.cover(line.as_bytes(), || Some(vec![version.secrets(job)?])));
        }
    }

    fn parse(porcelain: &[u8]) -> Self {
        let mut blame = Self::default();
        let mut indexes = HashMap::new();
        let mut lines = porcelain.split(|byte| *byte == b'\n');
        while let Some(header) = lines.next().filter(|header| !header.is_empty()) {
            let header = String::from_utf8_lossy(header);
            let mut fields = header.split(' ');
            let id = fields.next().unwrap_or_default();
            let mut number = || fields.next().and_then(|number| number.parse().ok()).unwrap_or(0);
            let (source_line, line) = (number(), number());
            let index = *indexes.entry(id.to_owned()).or_insert_with(|| {
                blame.commits.push(Origin { id: id.to_owned(), ..Origin::default() });
                blame.commits.len() - 1
            });
            let origin = &mut blame.commits[index];
            let text = visible_text(origin.read_details(&mut lines));
            match blame.runs.last_mut() {
                Some(run) if run.commit == id && run.line + run.lines.len() == line && run.source.0 == origin.path => {
                    run.lines.push(text)
                }
                _ => blame.runs.push(Run {
                    line,
                    commit: id.into(),
                    lines: vec![text],
                    source: (origin.path.clone(), source_line),
                }),
            }
        }
        blame
    }
}

impl Origin {
    /// Reads what is said about the commit, and gives the line of the file that follows.
    fn read_details<'a>(&mut self, lines: impl Iterator<Item = &'a [u8]>) -> &'a [u8] {
        let mut seconds = 0;
        for line in lines {
            if let Some(text) = line.strip_prefix(b"\t") {
                return text;
            }
            let detail = String::from_utf8_lossy(line);
            match detail.split_once(' ').unwrap_or((&detail, "")) {
                ("author", name) => self.author = name.into(),
                ("author-time", time) => seconds = time.parse().unwrap_or(0),
                ("author-tz", zone) => self.date = date(seconds, zone.parse().unwrap_or(0)).unwrap_or_default(),
                ("summary", subject) => self.subject = subject.into(),
                ("boundary", _) => self.boundary = true,
                ("filename", _) => self.path = unquote(&line["filename ".len()..]),
                _ => {}
            }
        }
        &[]
    }

    fn legend(&self) -> String {
        match short(&self.id) {
            "00000000" => "00000000 not committed yet".into(),
            id => format!("{id} {} {}: {}", self.date, self.author, self.subject),
        }
    }
}

fn short(id: &str) -> &str {
    id.get(..SHORT_ID).unwrap_or(id)
}

/// The author's own date. `zone` is as git writes it: 530 for +0530.
fn date(seconds: i64, zone: i32) -> Option<String> {
    let offset = Offset::from_seconds(zone / 100 * 3600 + zone % 100 * 60).ok()?;
    Some(offset.to_datetime(Timestamp::from_second(seconds).ok()?).date().to_string())
}

#[derive(Serialize)]
struct Report<'a> {
    #[serde(flatten)]
    blame: Blame,
    #[serde(skip)]
    job: &'a Job<'a>,
}

impl Body for Report<'_> {
    fn render(&self, page: &mut Page) {
        let Blame { runs, commits } = &self.blame;
        let mut unseen: HashMap<_, _> = commits.iter().map(|origin| (&origin.id, origin.legend() + "\n")).collect();
        let (mut text, mut legend, mut shown) = (String::new(), String::new(), 0);
        let room = page.room().saturating_sub(32);
        let mut lines = runs
            .iter()
            .flat_map(|run| run.lines.iter().enumerate().map(move |(index, line)| (run, index, line)))
            .peekable();
        while let Some(&(run, index, line)) = lines.peek() {
            let mark = if index == 0 { format!("@{} {}\n", run.line, short(&run.commit)) } else { String::new() };
            let entry = unseen.remove(&run.commit).unwrap_or_default();
            if text.len() + legend.len() + mark.len() + entry.len() + line.len() + 2 > room {
                break;
            }
            // The space keeps a line of the file from passing for a mark.
            text.extend([&mark, " ", line, "\n"]);
            legend += &entry;
            shown += 1;
            lines.next();
        }
        page.line(if runs.is_empty() { "the file is empty".into() } else { text + &legend });
        if let Some(&(run, index, _)) = lines.peek() {
            let (request, left) = (self.job.request, lines.count());
            let next = [
                vec!["blame".into(), format!("-L{},+{left}", run.line + index).into()],
                request.without(&["-L"]).args(),
            ];
            let can_continue = shown > 0 && request.values("-L").count() < 2;
            let rest = if can_continue { self.job.command(next.concat()) } else { page.whole().to_owned() };
            page.cut(format!("{left} of {} lines", shown + left), rest);
        }
    }
}

/// Porcelain output: the file's lines stay exact, and the rest is messages.
#[derive(Default)]
struct Porcelain(Messages);

impl Filter for Porcelain {
    fn apply(&mut self, record: &[u8], out: &mut Vec<u8>) -> Result<()> {
        if record.starts_with(b"\t") { Contents(Form::Exact).apply(record, out) } else { self.0.apply(record, out) }
    }

    fn report_changes(&self, ended: &mut Ended) {
        self.0.report_changes(ended);
    }
}

/// Git's other layouts do not say which file a line is from, so a doubtful line takes a second blame.
struct Judged<'a, F> {
    job: &'a Job<'a>,
    is_judged: bool,
    filter: F,
}

impl<F: Filter> Filter for Judged<'_, F> {
    fn apply(&mut self, record: &[u8], out: &mut Vec<u8>) -> Result<()> {
        if !self.is_judged && FileSecrets::could_matter_to(record.trim_ascii_end()) {
            Blame::read(self.job, self.job.request.without(&["--incremental", "--abbrev"]).args())?;
            self.is_judged = true;
        }
        self.filter.apply(record, out)
    }

    fn report_changes(&self, ended: &mut Ended) {
        self.filter.report_changes(ended);
    }
}

pub fn run(job: &Job) -> Result<Exit> {
    let request = job.request;
    // Git takes the revision before or after the file.
    let after_dashes = request.paths.as_deref().unwrap_or_default();
    let files =
        if after_dashes.is_empty() { request.operands() } else { after_dashes.iter().map(|path| &**path).collect() };
    ensure!(!files.is_empty(), Error::usage("blame needs a file"));
    ensure!(
        after_dashes.iter().skip(1).all(|word| !word.as_encoded_bytes().starts_with(b"-")),
        Error::refused("a revision cannot start with `-`")
    );
    files.iter().try_for_each(|file| check_file(job, &job.locate(file)))?;

    let git = || job.git(&[]).args(ignored_revisions(job)).args(request.args());
    let mut relayed = match request.form() {
        Form::Exact => {
            Relay::new(request).run(git(), &mut Judged { job, is_judged: false, filter: Porcelain::default() })?
        }
        Form::Text => {
            Relay::new(request).run(git(), &mut Judged { job, is_judged: false, filter: Contents(Form::Text) })?
        }
        _ => {
            let blame = Blame::read(job, request.args())?;
            let mut ended = Ended::default();
            ended.notices.extend(job.shallow_notice().filter(|_| blame.commits.iter().any(|origin| origin.boundary)));
            if blame.commits.iter().any(|origin| origin.id.starts_with("00000000")) {
                ended.notices.extend(job.repo.unfiltered()?.caveat());
            }
            return job.print(Report { blame, job }, ended);
        }
    };
    relayed.ended.notices.extend(job.shallow_notice());
    relayed.if_empty("the file is empty").finish_in(job)
}

/// Refuses a file whose lines may not be shown. Blame reads it from the working tree.
pub fn check_file(job: &Job, path: &Path) -> Result<()> {
    ensure!(
        path.is_relative() && !job.is_behind_link(path),
        Error::refused(format!("{} is outside the repository, or behind a symbolic link", quoted(path)))
            .hint("name the file by its real path")
    );
    job.policy.refuse_secret_file(path)
}

/// The files in `blame.ignoreRevsFile` that are in scope. Git quotes their lines in errors.
fn ignored_revisions(job: &Job) -> Vec<OsString> {
    let files = job.repo.config().all("blame.ignoreRevsFile").map(|setting| job.repo.root().join(&setting.value));
    let permitted = files.filter_map(|file| job.policy.permit_path(&file).ok()).filter(|file| file.path().is_file());
    let in_tree = permitted
        .filter(|file| file.path().starts_with(job.repo.root()) && !file.path().starts_with(job.repo.git_dir()));
    in_tree.map(|file| ["--ignore-revs-file=".as_ref(), file.path().as_os_str()].into_iter().collect()).collect()
}
