//! `curbs log --summary`: the steps of each day, counted.

use anyhow::Result;
use curbs::journal::Kind;
use curbs::output::words::count;
use curbs::output::{self, Page, Report};
use jiff::civil::Date;
use jiff::tz::Offset;
use serde::Serialize;

use crate::undo::timeline::{Step, Timeline};

/// The length of the longest bar.
const WIDTH: usize = 30;

#[derive(Serialize)]
pub struct Summary {
    /// Newest first.
    days: Vec<Day>,
    notices: Vec<String>,
}

#[derive(Serialize)]
struct Day {
    date: Date,
    calls: usize,
    /// Those of the calls that changed something.
    changing: usize,
    denied: usize,
    redirected: usize,
    pushed: usize,
    commented: usize,
    undone: usize,
}

/// `steps` come newest first.
pub fn by_day(timeline: &Timeline, steps: &[&Step]) -> Result<Summary> {
    let date_of = |step: &Step| Offset::UTC.to_datetime(step.entry.time).date();
    let mut days = Vec::new();
    for steps in steps.chunk_by(|a, b| date_of(a) == date_of(b)) {
        let of_kind = |kind| steps.iter().filter(move |step| step.entry.kind == kind);
        let mut changing = 0;
        for step in of_kind(Kind::Call) {
            changing += usize::from(timeline.effect(step)?.is_some_and(|effect| !effect.is_empty()));
        }
        days.push(Day {
            date: date_of(steps[0]),
            calls: of_kind(Kind::Call).count(),
            changing,
            denied: of_kind(Kind::Denied).count(),
            redirected: of_kind(Kind::Redirected).count(),
            pushed: of_kind(Kind::Pushed).count(),
            commented: of_kind(Kind::Commented).count(),
            undone: of_kind(Kind::Undo).count(),
        });
    }
    Ok(Summary { days, notices: timeline.notices.clone() })
}

impl Day {
    /// The dark part stands for the calls that changed something.
    fn bar(&self, most_calls: usize) -> String {
        let length = |calls: usize| (calls * WIDTH).div_ceil(most_calls.max(1));
        let (dark, whole) = (length(self.changing), length(self.calls));
        format!("{}{}{} ", "█".repeat(dark), "░".repeat(whole - dark), " ".repeat(WIDTH - whole))
    }

    fn counts(&self) -> String {
        let mut text = format!("{}, {} with changes", count(self.calls, "call"), self.changing);
        let others = [
            (self.denied, "denied"),
            (self.redirected, "redirected"),
            (self.pushed, "pushed"),
            (self.commented, "posted"),
            (self.undone, "undone"),
        ];
        for (number, word) in others.into_iter().filter(|(number, _)| *number > 0) {
            text += &format!(", {number} {word}");
        }
        text
    }
}

impl Report for Summary {
    fn render(&self, page: &mut Page) {
        self.notices.iter().for_each(|notice| page.notice(notice));
        let calls = self.days.iter().map(|day| day.calls);
        page.line(format!("{} on {}, in UTC", count(calls.clone().sum(), "call"), count(self.days.len(), "day")));
        let most_calls = calls.max().unwrap_or(0);
        let line = |day: &Day| {
            let bar = if output::is_terminal() { day.bar(most_calls) } else { String::new() };
            format!("{} {bar}{}", day.date, day.counts())
        };
        page.list("days", self.days.iter().map(line));
    }
}
