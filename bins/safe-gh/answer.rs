//! Prints an answer within the budget, or saves it whole.

use anyhow::Result;
use curbs::Exit;
use curbs::cli::OutputFlags;
use curbs::cli::safe_gh::Save;
use curbs::output::{self, DEFAULT_BUDGET, Output, Page, Report, Store, fit};
use serde::Serialize;

use crate::Job;

const KEPT_FILES: usize = 30;

/// Text from gh, with no secret left in it.
#[derive(Serialize)]
pub struct Answer {
    pub text: String,
    pub notices: Vec<String>,
    #[serde(skip)]
    pub layout: Layout,
    #[serde(skip)]
    pub exit: Exit,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    /// For a program to read: it has no budget unless one is given, and its notices go to stderr.
    Exact,
    KeepStart,
    KeepEnd,
}

impl Answer {
    pub fn new(text: String, layout: Layout) -> Self {
        Self { text, notices: Vec::new(), layout, exit: Exit::Done }
    }

    pub fn deliver(&self, job: &Job) -> Result<Exit> {
        let flags = job.request.output;
        if self.layout != Layout::Exact {
            return deliver(job, self);
        }
        let fits = flags.budget.is_none_or(|budget| budget == 0 || self.text.len() <= budget);
        if let Some(name) = &job.request.save {
            save(job, name, &self.text)?;
        } else if fits {
            output::print_exact(&self.text)?;
        } else if let Ok(value) = serde_json::from_str(&self.text) {
            // This cuts JSON so that it stays valid.
            Output::new(flags, 0).print_indented(&value)?;
        } else {
            return deliver(job, self);
        }
        self.notices.iter().for_each(|notice| output::warn(&format!("[{notice}]")));
        Ok(self.exit)
    }
}

impl Report for Answer {
    fn render(&self, page: &mut Page) {
        self.notices.iter().for_each(|notice| page.notice(notice));
        let lines: Vec<_> = self.text.lines().collect();
        let mut first = 0;
        if self.layout == Layout::KeepEnd && self.text.len() > page.room() {
            page.next_step("next: `fetch-ci` picks the lines that explain a failure, and --save keeps the whole log");
            first = lines.len() - fit::leading(lines.iter().rev().map(|line| line.len() + 1), page.room()).max(1);
            let whole = page.whole().to_owned();
            page.cut(format!("the first {first} of {} lines", lines.len()), whole);
        }
        if !lines.is_empty() {
            page.line(lines[first..].join("\n"));
        }
    }

    fn exit(&self) -> Exit {
        self.exit
    }
}

/// Prints a report or, with `--save`, puts all of it in a file.
pub fn deliver(job: &Job, report: &impl Report) -> Result<Exit> {
    let output = Output::new(job.request.output, DEFAULT_BUDGET);
    let Some(name) = &job.request.save else { return output.print(report) };
    save(job, name, &if output.is_json() { output::to_json(report)? } else { output.unlimited().text(report) })?;
    Ok(report.exit())
}

fn save(job: &Job, name: &Save, text: &str) -> Result<()> {
    let project = job.policy.project();
    let name = match name {
        Save::As(name) => name.clone(),
        Save::Unnamed => {
            let extension = if text.starts_with(['{', '[']) { "json" } else { "txt" };
            format!("{}-{}.{extension}", job.request.subcommand.name.replace(' ', "-"), std::process::id())
        }
    };
    let store = Store::create(project, "gh")?;
    match serde_json::from_str::<serde_json::Value>(text) {
        // JSON is redacted string by string, since doing it by line could break its syntax.
        Ok(value) if text.lines().count() == 1 => store.save(&name, &value)?,
        _ => {
            let mut log = store.create_log(&name)?;
            text.lines().for_each(|line| log.line(line));
            log.finish()?;
        }
    }
    store.prune("", KEPT_FILES)?;
    let path = store.path().join(&name);
    let path = path.strip_prefix(curbs::invocation::dir()?).unwrap_or(&path).display().to_string();
    let saved = Saved { path, bytes: store.path().join(&name).metadata()?.len() };
    Output::new(OutputFlags { budget: None, ..job.request.output }, 0).print(&saved).map(drop)
}

#[derive(Serialize)]
struct Saved {
    path: String,
    bytes: u64,
}

impl Report for Saved {
    fn render(&self, page: &mut Page) {
        page.line(format!("saved {} bytes to {}", self.bytes, self.path));
    }
}
