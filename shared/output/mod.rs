//! The only writer. Everything a command prints or saves is cleaned, then redacted, then fitted
//! to the budget, in that order.

mod colour;
pub(crate) mod flags;
mod json;
#[doc(hidden)]
pub mod json_parts;
mod json_pruned;
mod page;
mod progress;
mod streams;
mod verbatim;
pub mod words;

use anyhow::Result;
use serde::Serialize;
use serde_json::Value;

#[doc(hidden)]
pub use colour::Colour;
use flags::OutputFlags;
use json_pruned::Dropped;
pub use page::Page;
pub use progress::Progress;
pub use streams::{confirm, is_terminal, warn};
pub use verbatim::{Verbatim, Written};

use crate::Exit;
pub use crate::project::Store;
pub use crate::redaction::{
    Redactor, SecretPattern, also_redact, not_secret, prepare_redaction, redact, sanitize, secret_kind,
};
pub use crate::text::{clean, defuse, fit, visible};

/// The budget of a command that has none of its own.
pub const DEFAULT_BUDGET: usize = 16_000;

/// A command's answer. Text and `--json` are two renderings of this one value.
pub trait Report: Serialize {
    /// Writes the text form: the verdict first, the next step last.
    fn render(&self, page: &mut Page);

    fn exit(&self) -> Exit {
        Exit::Done
    }

    /// The command that shows everything, for when the budget cuts the report.
    fn whole(&self) -> String {
        words::rerun_without_budget()
    }

    /// The colour of a line of the text form, on a terminal.
    #[doc(hidden)]
    fn colour(&self, _line: &str) -> Option<Colour> {
        None
    }

    /// The colour of the first line, on a terminal, if that line is a verdict.
    #[doc(hidden)]
    fn verdict_colour(&self) -> Option<Colour> {
        None
    }
}

/// How the user asked for the answer.
#[derive(Clone, Copy, Debug)]
pub struct Output {
    flags: OutputFlags,
    default_budget: usize,
}

impl Output {
    /// `default_budget` applies when `--budget` is absent; 0 is no limit.
    pub fn new(flags: OutputFlags, default_budget: usize) -> Self {
        Self { flags, default_budget }
    }

    /// The same form of output, with no budget.
    #[must_use]
    pub fn unlimited(self) -> Self {
        Self::new(OutputFlags { budget: None, ..self.flags }, 0)
    }

    pub fn is_json(&self) -> bool {
        self.flags.json
    }

    /// The most bytes a report may take.
    pub fn budget(&self) -> usize {
        limit(self.flags.budget.unwrap_or(self.default_budget))
    }

    /// Prints a report and gives its exit code.
    pub fn print(&self, report: &impl Report) -> Result<Exit> {
        if self.flags.json {
            self.print_json(report, &report.whole())?;
        } else {
            print_page(self.page(report), report)?;
        }
        Ok(report.exit())
    }

    /// Prints JSON indented by four spaces or, if that is over the budget, as `--json` does.
    pub fn print_indented(&self, value: &Value) -> Result<()> {
        let text = json::indented(value)?;
        if text.len() > self.budget() {
            return self.print_json(value, &words::rerun_without_budget());
        }
        streams::out(text.as_bytes()).map(drop)
    }

    fn print_json(&self, report: &impl Serialize, whole: &str) -> Result<()> {
        let (value, dropped) = json_pruned::to_value(report, self.budget())?;
        let (text, notices) = json::render(&value, &dropped, self.budget(), whole)?;
        streams::out(text.as_bytes())?;
        notices.iter().for_each(|notice| warn(notice));
        Ok(())
    }

    /// The bytes that [`print`](Self::print) would write if there were no budget.
    pub fn size(&self, report: &impl Report) -> usize {
        match self.flags.json {
            true => to_json(report).map_or(usize::MAX, |text| text.len()),
            false => self.unlimited().text(report).len(),
        }
    }

    /// The text that [`print`](Self::print) would show, for saving or embedding.
    pub fn text(&self, report: &impl Report) -> String {
        self.page(report).finish().0
    }

    /// A writer for bytes that another program will read, uncut unless `--budget` was given.
    pub fn verbatim(&self) -> Verbatim {
        Verbatim::new(limit(self.flags.budget.unwrap_or(0)))
    }

    fn page(&self, report: &impl Report) -> Page {
        let mut page = Page::new(self.budget(), report.whole());
        report.render(&mut page);
        page
    }
}

fn print_page(page: Page, report: &impl Report) -> Result<()> {
    let (text, notices) = page.finish();
    let (mut text, mut verdict) = (text.into_bytes(), report.verdict_colour());
    colour::paint(&mut text, |line| verdict.take().or_else(|| report.colour(line)));
    streams::out(&text)?;
    streams::repeat_past_pipe(&notices);
    Ok(())
}

fn limit(budget: usize) -> usize {
    if budget == 0 { usize::MAX } else { budget }
}

/// A value as one line of JSON, every string in it sanitized.
pub fn to_json(value: &impl Serialize) -> Result<String> {
    Ok(json::render(&serde_json::to_value(value)?, &Dropped::default(), usize::MAX, "")?.0)
}

/// Prints, as it is, text that curbs generated for another program: rules, completions, a hook's
/// answer. Anything fetched that it quotes must already be sanitized.
pub fn print_generated(text: &str) -> Result<Exit> {
    streams::out(text.as_bytes())?;
    Ok(Exit::Done)
}

/// Prints fetched text that another program will read, once its caller has sanitized it piece by piece.
#[doc(hidden)]
pub fn print_exact(text: &str) -> Result<()> {
    let defused = streams::IN_ACTIONS.then(|| defuse(text));
    streams::out(defused.as_deref().unwrap_or(text).as_bytes()).map(drop)
}
