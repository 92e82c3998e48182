//! How a report reads.

use std::time::Duration;

use curbs::Exit;
use curbs::failures::{self, Detail};
use curbs::output::{self, Colour, Page, words};

use super::groups::group;
use super::{Report, Verdict};
use crate::finding::Finding;

impl Report {
    /// `FAIL 2 errors, 1 warning from ruff, mypy in 0.4s`.
    pub fn headline(&self) -> String {
        let time = words::duration(Duration::try_from_secs_f64(self.seconds).unwrap_or_default());
        let partial = if self.partial { " (partial run)" } else { "" };
        let names = |verdict| {
            let checks = self.checks.iter().filter(|check| check.verdict == verdict);
            words::some_of(checks.map(|check| check.name.clone()))
        };
        let counts = [(self.errors, "error"), (self.warnings, "warning")].into_iter().filter(|(count, _)| *count > 0);
        let counts = counts.map(|(count, noun)| words::count(count, noun)).collect::<Vec<_>>().join(", ");
        match (self.verdict, counts.as_str()) {
            (Verdict::Error, _) => {
                let found = if counts.is_empty() { String::new() } else { format!("; {counts} so far") };
                format!("ERROR {}{found}", self.problems.first().map_or("", |problem| problem))
            }
            (Verdict::Pass, _) if self.checks.is_empty() => format!("PASS no changed file has a check{partial}"),
            (Verdict::Pass, "") => format!("PASS {} in {time}{partial}", names(Verdict::Pass)),
            (Verdict::Pass, _) => format!("PASS {} in {time}, with {counts}{partial}", names(Verdict::Pass)),
            (Verdict::Fail, "") => format!("FAIL {} in {time}{partial}", names(Verdict::Fail)),
            (Verdict::Fail, _) => format!("FAIL {counts} from {} in {time}{partial}", names(Verdict::Fail)),
        }
    }

    /// Everything below the headline. `more` is the command that shows what is left out.
    pub fn render_body(&self, page: &mut Page, detail: Detail, more: &str) {
        if !self.not_run.is_empty() {
            page.line(format!("not run: {}", self.not_run.join("; ")));
        }
        page.list("problems", self.problems.iter().skip(1));
        match self.fixed.as_deref() {
            Some([]) => page.line("no file was changed"),
            Some(paths) => drop(page.list("fixed files", paths.iter().map(|path| format!("fixed: {path}")))),
            None => {}
        }
        failures::render(page, &self.last_words, detail, more);
        // A pass stays short: the warnings that were there before this work are only counted.
        let is_shown = |finding: &&Finding| detail == Detail::Full || self.verdict != Verdict::Pass || finding.changed;
        render_findings(page, self.findings.iter().filter(is_shown), detail, more);
        if self.elsewhere > 0 {
            let count = words::count(self.elsewhere, "finding");
            page.cut(format!("{count} in other files"), &self.own_command);
        }
        self.notes.iter().for_each(|note| page.notice(note));
    }
}

fn render_findings<'a>(page: &mut Page, findings: impl Iterator<Item = &'a Finding>, detail: Detail, more: &str) {
    let (mut left_out, mut is_full) = (0, false);
    for group in group(findings) {
        let (text, unlisted) = group.text(detail == Detail::Full);
        is_full = is_full || !page.try_line(text);
        left_out += if is_full { group.len() } else { unlisted };
    }
    if left_out > 0 {
        page.cut(words::count(left_out, "finding"), if is_full { page.whole().to_owned() } else { more.to_owned() });
    }
}

impl output::Report for Report {
    fn render(&self, page: &mut Page) {
        let show = format!("{} show", self.own_command);
        if let Some(fix) = &self.fix_command {
            page.next_step(format!("next: `{fix}` formats the files"));
        } else if !self.last_words.is_empty() {
            page.next_step(format!("next: `{show}` has the log"));
        } else if self.problems.iter().any(|problem| problem.ends_with("on PATH")) {
            page.next_step("next: install it, or ask the user to; `--checker NAME` runs the others, as a partial run");
        }
        let hides_warnings = self.verdict == Verdict::Pass && self.findings.iter().any(|finding| !finding.changed);
        page.line(self.headline() + &if hides_warnings { format!(": `{show}` lists them") } else { String::new() });
        self.render_body(page, Detail::Brief, &show);
    }

    fn exit(&self) -> Exit {
        self.verdict.exit()
    }

    fn whole(&self) -> String {
        curbs::job::show_whole(&self.own_command)
    }

    fn verdict_colour(&self) -> Option<Colour> {
        Some(Colour::of_exit(self.exit()))
    }
}
