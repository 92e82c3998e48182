//! `quiet-test show`: more of the last run than its report had room for.

use std::io::Read;

use anyhow::Result;
use curbs::Exit;
use curbs::failures::{self, Detail};
use curbs::output::{self, Page, sanitize, words};
use curbs::policy::Policy;
use serde::Serialize;

use crate::report::Report;

/// Above the size of any log that we write.
const MAX_LOG: u64 = 12 << 20;
/// How many lines of the log follow one that names the test.
const CONTEXT: usize = 5;
/// Brief lines leave room for more of them.
const MAX_LINE: usize = 500;

#[derive(Serialize)]
pub struct Shown {
    #[serde(flatten)]
    report: Report,
    test: Option<String>,
    /// The log, or the parts of it around the test's name.
    log_lines: Vec<String>,
}

pub fn last_run(policy: &Policy, test: Option<String>, us: String) -> Result<Shown> {
    let (mut report, (store, name)) = Report::load_last(policy)?;
    report.us = us;
    let mut log = Vec::new();
    if let Some(file) = store.open_file(&format!("{name}.log"))? {
        file.take(MAX_LOG).read_to_end(&mut log)?;
    }
    let log = String::from_utf8_lossy(&log);
    let mut log_lines: Vec<_> = sanitize(&log).lines().map(String::from).collect();
    if let Some(test) = &test {
        let is_exact = report.failures.iter().any(|failed| failed.failure.name == *test);
        report.failures.retain(|failed| match is_exact {
            true => failed.failure.name == *test,
            false => failed.failure.name.contains(test) || failed.id.qualified().contains(test),
        });
        let mut left = 0;
        log_lines.retain(|line| {
            left = if line.contains(test) { CONTEXT + 1 } else { left - left.min(1) };
            left > 0
        });
    }
    Ok(Shown { report, test, log_lines })
}

impl Shown {
    /// The end of the log says the most, so that is the part that is kept.
    fn render_log(&self, page: &mut Page, whole: &str) {
        let unlimited = page.room() > usize::MAX / 2;
        let brief = |line: &String| if unlimited { line.clone() } else { words::clip(line, MAX_LINE) };
        if !self.log_lines.is_empty() && !page.try_line(format!("log: {}", self.report.log.display())) {
            return page.cut("the log", whole);
        }
        let mut room = Some(page.room());
        let fits = |line: &String| {
            room = room.and_then(|room| room.checked_sub(line.len() + 1));
            room.is_some()
        };
        let last: Vec<_> = self.log_lines.iter().rev().map(brief).take_while(fits).collect();
        last.iter().rev().for_each(|line| page.line(line));
        match self.log_lines.len() - last.len() {
            0 if last.iter().rev().eq(&self.log_lines) => {}
            0 => page.cut("the ends of long lines", whole),
            left => page.cut(words::count(left, "earlier line"), whole),
        }
    }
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
            Some(_) => {
                failures::render(page, report.failures.iter().map(|failed| &failed.failure), Detail::Full, &whole)
            }
        }
        self.render_log(page, &whole);
    }

    fn exit(&self) -> Exit {
        let is_unknown = self.test.is_some() && self.report.failures.is_empty() && self.log_lines.is_empty();
        if is_unknown { Exit::No } else { Exit::Done }
    }
}
