//! `quiet-lint show`: more of the last run than its report had room for.

use anyhow::Result;
use curbs::failures::Detail;
use curbs::job::SavedLog;
use curbs::output::{self, Colour, Page};
use curbs::policy::Policy;
use curbs::state::lint::AREA;
use curbs::state::tests::Record;
use curbs::{Error, Exit};
use serde::Serialize;

use crate::report::Report;

#[derive(Serialize)]
pub struct Shown {
    #[serde(flatten)]
    report: Report,
    text: Option<String>,
    /// The log, unless findings were searched for.
    log_lines: Option<SavedLog>,
}

pub fn last_run(policy: &Policy, text: Option<String>, own_command: String) -> Result<Shown> {
    let never_ran = || Error::no_answer("no run of quiet-lint is on record").hint(format!("run `{own_command}`"));
    let (report, (store, name)) = Record::load_report(policy, AREA)?.ok_or_else(never_ran)?;
    let mut report = Report { own_command, ..report };
    if let Some(text) = &text {
        report.findings.retain(|finding| finding.text().contains(text));
    }
    let log_lines = text.is_none().then(|| SavedLog::read(&store, &name)).transpose()?;
    Ok(Shown { report, text, log_lines })
}

impl output::Report for Shown {
    fn render(&self, page: &mut Page) {
        let whole = page.whole().to_owned();
        page.line(self.report.headline());
        match &self.text {
            Some(text) if self.exit() == Exit::No => page.line(format!("no finding mentions {text}")),
            _ => self.report.render_body(page, Detail::Full, &whole),
        }
        self.log_lines.iter().for_each(|log| log.render(page, &self.report.log));
    }

    fn exit(&self) -> Exit {
        if self.text.is_some() && self.report.findings.is_empty() { Exit::No } else { Exit::Done }
    }

    fn verdict_colour(&self) -> Option<Colour> {
        self.report.verdict_colour()
    }
}
