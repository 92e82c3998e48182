//! Lays text out within a budget, and accounts for everything that it leaves out.

use super::streams::prepare;
use super::words::count;

/// Bytes held back for the words of a cut notice, besides the command in it.
const NOTICE_ROOM: usize = 80;

/// The text form of a report: its body, then notices, then the next step.
pub struct Page {
    budget: usize,
    whole: String,
    body: String,
    notices: Vec<String>,
    next: String,
}

impl Page {
    pub(super) fn new(budget: usize, whole: String) -> Self {
        Self { budget, whole, body: String::new(), notices: Vec::new(), next: String::new() }
    }

    /// Adds one or more lines. If the page ends up over budget, its last lines are cut and counted.
    pub fn line(&mut self, text: impl AsRef<str>) {
        self.body += &block(text.as_ref());
    }

    /// Adds lines only if all of them fit. On `false`, the caller owes the reader a [`cut`](Self::cut).
    #[must_use]
    pub fn try_line(&mut self, text: impl AsRef<str>) -> bool {
        let block = block(text.as_ref());
        let fits = block.len() <= self.room();
        if fits {
            self.body += &block;
        }
        fits
    }

    /// Adds items while they fit, counts the rest as `plural`, and says how many it added.
    pub fn list(&mut self, plural: &str, items: impl IntoIterator<Item = impl AsRef<str>>) -> usize {
        let mut items = items.into_iter().peekable();
        let mut shown = 0;
        while items.next_if(|item| self.try_line(item)).is_some() {
            shown += 1;
        }
        let left = items.count();
        if left > 0 {
            self.cut(format!("{left} of {} {plural}", shown + left), self.whole.clone());
        }
        shown
    }

    /// Says how much was left out (`3 of 9 files`) and gives the exact command that shows it.
    pub fn cut(&mut self, how_much: impl AsRef<str>, command: impl AsRef<str>) {
        self.notice(cut_notice(how_much.as_ref(), command.as_ref()));
    }

    /// Adds a caveat that is never cut, and is seen even when stdout goes into a pipe.
    pub fn notice(&mut self, text: impl AsRef<str>) {
        self.notices.push(format!("[{}]", prepare(text.as_ref())));
    }

    /// Sets the last line, which is never cut. Call it early, so that room is kept for it.
    pub fn next_step(&mut self, text: impl AsRef<str>) {
        self.next = block(text.as_ref());
    }

    /// The bytes that can still be added, with room kept for one more notice.
    pub fn room(&self) -> usize {
        self.body_limit().saturating_sub(self.body.len())
    }

    /// The command that shows the whole report.
    pub fn whole(&self) -> &str {
        &self.whole
    }

    fn footer_size(&self) -> usize {
        self.notices.iter().map(|notice| notice.len() + 1).sum::<usize>() + self.next.len()
    }

    fn body_limit(&self) -> usize {
        self.budget.saturating_sub(self.footer_size() + NOTICE_ROOM + self.whole.len())
    }

    /// The finished text, and the notices in it.
    pub(super) fn finish(mut self) -> (String, Vec<String>) {
        if self.body.len() + self.footer_size() > self.budget {
            self.cut_body();
        }
        for notice in &self.notices {
            self.body += notice;
            self.body.push('\n');
        }
        (self.body + &self.next, self.notices)
    }

    fn cut_body(&mut self) {
        // However small the budget, the verdict is shown.
        const VERDICT_ROOM: usize = 200;
        let verdict = self.body.find('\n').map_or(0, |end| end + 1).min(VERDICT_ROOM);
        let limit = self.body.floor_char_boundary(self.body_limit().max(verdict));
        let end = self.body[..limit].rfind('\n').map_or(limit, |end| end + 1);
        let left = self.body.split_off(end);
        if !left.is_empty() {
            if !self.body.ends_with('\n') {
                self.body.push('\n');
            }
            let how_much = format!("{} ({} bytes)", count(left.lines().count(), "line"), left.len());
            self.cut(how_much, self.whole.clone());
        }
    }
}

pub(super) fn cut_notice(how_much: &str, command: &str) -> String {
    format!("{how_much} not shown: {command}")
}

fn block(text: &str) -> String {
    let mut block = prepare(text).into_owned();
    if !block.ends_with('\n') {
        block.push('\n');
    }
    block
}

#[cfg(test)]
mod tests {
    use super::*;

    fn page(budget: usize) -> Page {
        Page::new(budget, "tool --budget 0".into())
    }

    #[test]
    fn a_list_counts_what_it_leaves_out() {
        let mut page = page(130);
        page.next_step("next: rest");
        assert_eq!(page.list("rows", (0..50).map(|n| format!("row {n}"))), 4);
        let expected = "row 0\nrow 1\nrow 2\nrow 3\n[46 of 50 rows not shown: tool --budget 0]\nnext: rest\n";
        assert_eq!(page.finish().0, expected);
    }

    #[test]
    fn every_line_is_shown_or_counted_at_every_budget() {
        for budget in 130..1200 {
            let mut page = page(budget);
            (0..100).for_each(|n| page.line(format!("línea {n}")));
            let (text, notices) = page.finish();
            let left: usize = notices.first().map_or(0, |n| n[1..].split(' ').next().unwrap().parse().unwrap());
            assert!(text.len() <= budget);
            assert_eq!(text.matches("línea").count() + left, 100);
        }
    }

    #[test]
    fn the_verdict_outlives_any_budget() {
        let mut page = page(1);
        page.line("FAIL 1 failed\ndetail");
        assert_eq!(page.finish().0, "FAIL 1 failed\n[1 line (7 bytes) not shown: tool --budget 0]\n");
    }
}
