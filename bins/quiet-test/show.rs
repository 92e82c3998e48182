//! `quiet-test show`: more of the last run than its report had room for.

use anyhow::Result;
use curbs::Exit;
use curbs::failures::Detail;
use curbs::job::SavedLog;
use curbs::output::{self, Colour, Page};
use curbs::policy::Policy;
use serde::Serialize;

use crate::report::Report;

#[derive(Serialize)]
pub struct Shown {
    #[serde(flatten)]
    report: Report,
    test: Option<String>,
    /// The log, or the parts of it around the test's name.
    log_lines: SavedLog,
}

pub fn last_run(policy: &Policy, test: Option<String>, own_command: String) -> Result<Shown> {
    let (mut report, (store, name)) = Report::load_last(policy)?;
    report.own_command = own_command;
    let mut log_lines = SavedLog::read(&store, &name)?;
    if let Some(test) = &test {
        if report.failures.iter().any(|failed| failed.failure.name == *test) {
            report.failures.retain(|failed| failed.failure.name == *test);
        } else {
            report.failures.retain(|failed| failed.failure.name.contains(test) || failed.id.qualified().contains(test));
        }
        log_lines.keep_around(test);
    }
    Ok(Shown { report, test, log_lines })
}

impl output::Report for Shown {
    fn render(&self, page: &mut Page) {
        let (report, whole) = (&self.report, page.whole().to_owned());
        page.line(report.headline());
        match &self.test {
            None => report.render_body(page, Detail::Full, &whole),
            Some(test) if self.exit() == Exit::No => {
                page.line(format!("no failure and no line of the log names {test}"))
            }
            Some(_) => report.render_failures(page, Detail::Full, &whole),
        }
        self.log_lines.render(page, &report.log);
    }

    fn exit(&self) -> Exit {
        let is_unknown = self.test.is_some() && self.report.failures.is_empty() && self.log_lines.is_empty();
        if is_unknown { Exit::No } else { Exit::Done }
    }

    fn verdict_colour(&self) -> Option<Colour> {
        self.report.verdict_colour()
    }
}
