//! What `curbs undo` would restore, or has restored.

use curbs::Exit;
use curbs::output::words::{self, count};
use curbs::output::{Page, Report};
use serde::Serialize;

use crate::undo::log::files::ChangedFile;

#[derive(Serialize)]
pub struct Outcome {
    pub applied: bool,
    /// The step to before which the project returns.
    pub before: String,
    pub command: String,
    /// The calls since, whose changes go too.
    pub later_steps: usize,
    pub files: Vec<ChangedFile>,
    pub git: Vec<String>,
    /// What the snapshot holds, and could not be put back.
    pub not_restored: Vec<String>,
    pub notices: Vec<String>,
    /// The id of this undo, as a step of its own.
    pub step: Option<String>,
    #[serde(skip)]
    pub next: Option<String>,
    #[serde(skip)]
    pub was_shown: bool,
}

impl Report for Outcome {
    fn render(&self, page: &mut Page) {
        if let Some(next) = &self.next {
            page.next_step(format!("next: `{next}` reverses this"));
        }
        let verb = match (self.applied, self.not_restored.is_empty()) {
            (true, true) => "Returned to",
            (true, false) => "Partly returned to",
            (false, true) if self.files.is_empty() && self.git.is_empty() => "Nothing to restore from",
            (false, _) => "Would return to",
        };
        let later = match self.later_steps {
            0 => String::new(),
            later => format!(" and {}", count(later, "later call")),
        };
        page.line(format!("{verb} the state before {} `{}`{later}", self.before, words::clip(&self.command, 100)));
        self.not_restored.iter().for_each(|line| page.line(format!("NOT RESTORED {line}")));
        if !self.was_shown {
            self.notices.iter().for_each(|notice| page.notice(notice));
            let changes = self.git.iter().cloned().chain(self.files.iter().map(ToString::to_string));
            page.list("changes", changes.map(|change| format!("  {change}")));
        }
    }

    fn exit(&self) -> Exit {
        if self.not_restored.is_empty() { Exit::Done } else { Exit::No }
    }

    fn whole(&self) -> String {
        // Running it again would be another undo.
        self.step
            .as_ref()
            .map_or_else(|| words::rerun_adding(&["--budget", "0"]), |id| format!("curbs log {id} --budget 0"))
    }
}
