//! Passes git's own output on as it comes, through a filter that takes out what may not be shown.

mod filters;

use anyhow::Result;
use curbs::Exit;
use curbs::cli::safe_git::{Form, Request};
use curbs::output::words::{count, rerun_without_budget};
use curbs::output::{self, DEFAULT_BUDGET, Output, Page, Redactor, Report, Verbatim, Written};
use curbs::process::Spawn;
use serde::Serialize;

pub use filters::{Contents, Messages, Names, Patches, Urls};

use crate::job::{self, Ended, Job};

/// Room kept for the words of a notice, besides its command.
const NOTICE_ROOM: usize = 64;
/// How far a walk of history is followed past the budget, to count what is left.
const READ_AHEAD: usize = 8 << 10;
/// The most that is held for `--json`.
const MAX_JSON: usize = 64 << 20;

/// Changes git's output one record at a time. A record ends in a newline or a NUL.
pub trait Filter {
    fn apply(&mut self, record: &[u8], out: &mut Vec<u8>) -> Result<()>;

    /// Writes whatever it has held back.
    fn finish(&mut self, _out: &mut Vec<u8>) {}

    /// Says what was changed.
    fn report_changes(&self, _ended: &mut Ended) {}

    /// Whether the output was a file or a patch, which someone may save as the original.
    fn is_original(&self) -> bool {
        false
    }

    /// Whether the output may hold patches whose lines start with `+` and `-`.
    fn has_patches(&self) -> bool {
        false
    }

    /// Whether it never changes anything, so that output need not be split into records.
    fn changes_nothing(&self) -> bool {
        false
    }
}

/// Where the output goes, and how much of it.
pub struct Relay<'a> {
    request: &'a Request,
    form: Form,
    budget: usize,
    /// The output may be endless, so git is stopped soon after the budget is spent.
    is_walk: bool,
}

/// Output that has been relayed, but whose notices are still to come.
pub struct Relayed<'a> {
    relay: Relay<'a>,
    pub ended: Ended,
    pub is_empty: bool,
    written: Written,
    json: Vec<u8>,
}

impl<'a> Relay<'a> {
    pub fn new(request: &'a Request) -> Self {
        Self::in_form(request, request.form().max(Form::Text))
    }

    pub fn in_form(request: &'a Request, form: Form) -> Self {
        let default = if form == Form::Exact { 0 } else { DEFAULT_BUDGET };
        Self { request, form, budget: Output::new(request.output, default).budget(), is_walk: false }
    }

    /// For a walk of history. One with no bound is budgeted in every form.
    pub fn walk(mut self, is_bounded: bool) -> Self {
        if !is_bounded {
            self.budget = Output::new(self.request.output, DEFAULT_BUDGET).budget();
        }
        Self { is_walk: true, ..self }
    }

    pub fn run(self, git: Spawn, filter: &mut dyn Filter) -> Result<Relayed<'a>> {
        self.pass_on(filter, |take| job::stream(git, take))
    }

    /// Relays output that is already in hand.
    pub fn send(self, output: &[u8], filter: &mut dyn Filter) -> Result<Relayed<'a>> {
        self.pass_on(filter, |take| take(output).map(|_| Ended::default()))
    }

    fn pass_on(
        self,
        filter: &mut dyn Filter,
        source: impl FnOnce(&mut dyn FnMut(&[u8]) -> Result<bool>) -> Result<Ended>,
    ) -> Result<Relayed<'a>> {
        let notice_room = if self.form == Form::Exact { 0 } else { NOTICE_ROOM + rerun_without_budget().len() };
        let mut out = Verbatim::new(self.budget.saturating_sub(notice_room));
        if filter.has_patches() {
            out.colour_patches();
        }
        let (mut partial, mut filtered, mut json, mut is_empty) = (Vec::new(), Vec::new(), Vec::new(), true);
        // An empty chunk marks the end.
        let mut take = |chunk: &[u8]| {
            filtered.clear();
            if !filter.changes_nothing() {
                split(&mut partial, chunk, |record| filter.apply(record, &mut filtered))?;
            }
            if chunk.is_empty() {
                filter.finish(&mut filtered);
            }
            let ready = if filter.changes_nothing() { chunk } else { &filtered };
            is_empty &= ready.is_empty();
            if self.request.output.json {
                json.extend_from_slice(ready);
                return Ok(json.len() <= self.budget.min(MAX_JSON));
            }
            out.write(ready)?;
            Ok(!(out.written().closed || self.is_walk && out.written().left_out > READ_AHEAD))
        };
        let ended =
            source(&mut take).and_then(|ended| if ended.stopped { Ok(ended) } else { take(&[]).map(|_| ended) });
        // What came before a failure is still shown.
        let (mut written, is_defused) = out.finish_and_tell()?;
        let mut ended = ended?;
        let mut redactor = Redactor::default();
        let json = redactor.bytes(&json).into_owned();
        written.redacted += redactor.found();
        filter.report_changes(&mut ended);
        if written.redacted > 0 {
            ended.notices.push(format!("{} replaced by [redacted]", count(written.redacted, "secret")));
        }
        ended.notices.extend(is_defused.then(|| "a space was put into what GitHub Actions would obey".to_owned()));
        if (written.redacted > 0 || is_defused) && filter.is_original() {
            ended.exit = Exit::Refused;
        }
        Ok(Relayed { relay: self, ended, is_empty, written, json })
    }
}

/// Calls `each` with every record that `chunk` completes, or with the unfinished last one if it is empty.
fn split(partial: &mut Vec<u8>, chunk: &[u8], mut each: impl FnMut(&[u8]) -> Result<()>) -> Result<()> {
    let mut start = 0;
    for end in memchr::memchr2_iter(b'\n', 0, chunk) {
        if partial.is_empty() {
            each(&chunk[start..=end])?;
        } else {
            partial.extend_from_slice(&chunk[start..=end]);
            each(&std::mem::take(partial))?;
        }
        start = end + 1;
    }
    partial.extend_from_slice(&chunk[start..]);
    if chunk.is_empty() && !partial.is_empty() { each(&std::mem::take(partial)) } else { Ok(()) }
}

impl Relayed<'_> {
    /// Gives `why` as the reason if there was no output, unless there is one already.
    pub fn if_empty(mut self, why: &str) -> Self {
        if self.is_empty && self.ended.notices.is_empty() && !self.relay.request.has(&["--quiet"]) {
            self.ended.notices.push(why.to_owned());
        }
        self
    }

    pub fn finish_in(mut self, job: &Job) -> Result<Exit> {
        self.ended.notices.extend(job.repo.caveats());
        self.finish()
    }

    /// Writes the notices: to stderr alone when stdout holds exact bytes.
    pub fn finish(self) -> Result<Exit> {
        let Self { relay, ended: Ended { exit, mut notices, stopped, is_cut }, written, json, is_empty } = self;
        if relay.request.output.json {
            notices.extend(stopped.then(|| format!("the rest is not shown: {}", rerun_without_budget())));
            notices.iter().for_each(|notice| output::warn(&format!("[{notice}]")));
            let text = String::from_utf8_lossy(&json);
            let lines = text.split_terminator(if relay.request.has(&["-z"]) { '\0' } else { '\n' }).collect();
            let budget = if relay.budget == usize::MAX { 0 } else { relay.budget };
            return Output::new(relay.request.output, budget).print(&Records { lines, notices, exit });
        }
        if written.left_out > 0 && !written.closed {
            let least = if stopped { "at least " } else { "" };
            notices.push(format!(
                "{least}{} not shown: {}",
                count(written.lines_left_out, "line"),
                rerun_without_budget()
            ));
        }
        let notices: Vec<_> = notices.iter().map(|notice| format!("[{notice}]")).collect();
        if relay.form == Form::Text && !is_empty && (is_cut || written.left_out > 0) {
            Verbatim::append_notices(&notices)?;
        } else {
            notices.iter().for_each(|notice| output::warn(notice));
        }
        Ok(exit)
    }
}

/// Git's own output, for `--json`.
#[derive(Serialize)]
struct Records<'a> {
    lines: Vec<&'a str>,
    notices: Vec<String>,
    #[serde(skip)]
    exit: Exit,
}

impl Report for Records<'_> {
    fn render(&self, page: &mut Page) {
        page.list("lines", &self.lines);
    }

    fn exit(&self) -> Exit {
        self.exit
    }
}
