//! Orders a log's lines by how much they say about its failure.
//!
//! An error lends worth to its neighbours, far after it and a little before it, and so does the
//! end of the failing step. Passing, routine and repeated lines lose worth, as do those that the
//! last green log has too.

use std::collections::{HashMap, HashSet};
use std::io::{self, Read};
use std::ops::RangeInclusive;

use super::signals::{self, Signal};
use super::steps::{self, Step};
use super::{Excerpt, Line, Log, readable, tidy};
use crate::output::words::clip;

/// The share of its worth that an error passes to the next line, and to the one before.
const AFTER: f32 = 0.93;
const BEFORE: f32 = 0.72;
/// The worth of a step's last line, and the bytes before it over which that halves.
const ENDING: f32 = 0.6;
const ENDING_REACH: f32 = 2000.0;
/// An error counts for this much at the start of a long step, and in full at its end.
const DISTANT: f32 = 0.5;
const DISTANT_REACH: f32 = 12_000.0;
/// What the first error of a step gains: those after it may be only its consequences.
const FIRST_ERROR: f32 = 1.6;
const OUTSIDE_STEP: f32 = 0.12;
const IN_GREEN_LOG: f32 = 0.25;
const DUPLICATE: f32 = 0.25;
/// What each earlier line of the same shape takes from an error.
const RECURRENCE: f32 = 0.08;
/// How much a line's length counts against it.
const THRIFT: f32 = 0.25;
/// However small the budget, a line is shown up to this length.
const SHORTEST_CLIP: usize = 200;
const MAX_BASELINE: usize = 1 << 20;
const MAX_ERRORS: usize = 200;

/// The shapes of the lines in a log that passed.
#[derive(Debug, Default)]
pub struct Baseline(HashSet<u64>);

impl Baseline {
    pub fn read(raw: impl Read) -> io::Result<Self> {
        let mut shapes = HashSet::new();
        tidy(raw, |block| {
            if shapes.len() < MAX_BASELINE {
                shapes.extend(block.lines().map(signals::shape));
            }
        })?;
        Ok(Self(shapes))
    }
}

/// What is known about a failure besides its log.
#[derive(Debug, Default)]
pub struct Clues {
    pub green: Option<Baseline>,
    /// The lines written while the failing step ran.
    pub window: Option<RangeInclusive<usize>>,
}

/// A log's lines, the most telling first.
#[derive(Debug, Default)]
pub struct Ranking {
    lines: Vec<Line>,
    total_lines: usize,
    complete: bool,
    /// The lines of the failing step, or of the whole log if it marks no steps.
    pub step: Option<RangeInclusive<usize>>,
    /// What that step ran.
    pub command: Option<String>,
    /// Its first lines that report an error or, if none does, its last lines.
    pub errors: Vec<String>,
}

impl Log {
    /// Ranks enough lines for excerpts of up to `budget` bytes.
    pub fn rank(&self, clues: &Clues, budget: usize) -> Ranking {
        let mut kept = 0;
        let lines: Vec<_> = self.lines().inspect(|_| kept += 1).filter(|(_, text)| has_text(text)).collect();
        let steps = steps::failed(&lines, clues.window.as_ref());
        let signals: Vec<_> = lines.iter().map(|(_, text)| signals::of(text)).collect();
        let worth = worth(&lines, &signals, &steps, clues.green.as_ref());
        let mut order: Vec<usize> = (0..lines.len()).collect();
        order.sort_unstable_by(|&a, &b| worth[b].total_cmp(&worth[a]).then(b.cmp(&a)));

        let mut ranking = Ranking { total_lines: self.total_lines(), ..Ranking::default() };
        let mut room = budget.saturating_mul(2);
        for (number, text) in order.into_iter().map(|index| lines[index]) {
            if room == 0 {
                break;
            }
            room = room.saturating_sub(text.len().min(SHORTEST_CLIP));
            ranking.lines.push(Line { number, text: readable(text).trim_end().to_owned() });
        }
        ranking.complete = kept == self.total_lines() && ranking.lines.len() == lines.len();
        if let Some(&step) = steps.first() {
            ranking.step = Some(lines[step.start].0..=lines[step.end].0);
            ranking.command = steps::command(&lines, step);
            ranking.errors = errors(&lines, &signals, step);
        }
        ranking
    }
}

impl Ranking {
    /// The lines, the most telling first.
    pub fn lines(&self) -> &[Line] {
        &self.lines
    }

    /// Forgets the lines outside the failing step, but for the job's verdict.
    #[must_use]
    pub fn step_only(mut self) -> Self {
        let (verdict, before) = (self.lines.first().map(|line| line.number), self.lines.len());
        let step = self.step.clone().unwrap_or(0..=usize::MAX);
        self.lines.retain(|line| step.contains(&line.number) || Some(line.number) == verdict);
        self.complete &= self.lines.len() == before;
        self
    }

    /// The best lines whose display takes at most `budget` bytes.
    pub fn excerpt(&self, budget: usize) -> Excerpt {
        let size = |line: &Line| line.number.ilog10() as usize + ": \n".len() + 1 + line.text.len();
        let all_fit = self.lines.iter().map(size).sum::<usize>() <= budget;
        let width = if all_fit { usize::MAX } else { SHORTEST_CLIP.max(budget / 32) };
        let (mut lines, mut room) = (Vec::new(), budget);
        for Line { number, text } in &self.lines {
            let indent = (text.len() - text.trim_start().len()).min(SHORTEST_CLIP);
            let line = Line { number: *number, text: clip(text, width.saturating_add(indent)) };
            // Stopping, rather than looking for shorter lines, keeps stray fragments out.
            let Some(left) = room.checked_sub(size(&line)) else { break };
            room = left;
            lines.push(line);
        }
        lines.sort_by_key(|line| line.number);
        Excerpt { lines, total_lines: self.total_lines, complete: self.complete && all_fit }
    }
}

fn has_text(line: &str) -> bool {
    !line.trim_ascii().is_empty() && line != "##[endgroup]"
}

fn errors(lines: &[(usize, &str)], signals: &[Signal], step: Step) -> Vec<String> {
    let alarms = (step.start..=step.end).filter(|&index| signals[index] == Signal::Alarm);
    let mut found: Vec<_> = alarms.take(MAX_ERRORS).collect();
    if found.iter().all(|&index| index == step.verdict) {
        found = (step.end.saturating_sub(3).max(step.start)..=step.end).collect();
    }
    found.into_iter().map(|index| clip(&readable(lines[index].1), 2 * SHORTEST_CLIP)).collect()
}

fn worth(lines: &[(usize, &str)], signals: &[Signal], steps: &[Step], green: Option<&Baseline>) -> Vec<f32> {
    let Place { weight, ending, nearness } = Place::of(lines, steps);
    let (mut anchors, mut damping) = (vec![0.0; lines.len()], vec![1.0; lines.len()]);
    let (mut shapes, mut texts) = (HashMap::new(), HashSet::new());
    let mut starts = steps.iter().map(|step| step.start).peekable();
    let mut awaiting_first = false;
    for (index, &(_, text)) in lines.iter().enumerate() {
        if starts.next_if(|&start| start <= index).is_some() {
            awaiting_first = true;
            texts.clear();
        }
        let shape = signals::shape(text);
        let (mut strength, mut damp) = strength_and_damping(signals[index]);
        if green.is_some_and(|green| green.0.contains(&shape)) {
            (strength, damp) = (strength * IN_GREEN_LOG, damp * IN_GREEN_LOG.sqrt());
        } else if signals[index] == Signal::Alarm && std::mem::take(&mut awaiting_first) {
            strength *= FIRST_ERROR;
        }
        let earlier = shapes.entry(shape).or_insert(0.0);
        strength /= 1.0 + RECURRENCE * *earlier;
        *earlier += 1.0;
        if !texts.insert(text) {
            damp *= DUPLICATE;
        }
        anchors[index] = strength * weight[index] * (DISTANT + (1.0 - DISTANT) * nearness[index]);
        damping[index] = damp * (text.len().min(SHORTEST_CLIP) as f32 + 20.0).powf(-THRIFT);
    }
    let mut worth = spread(&anchors, signals);
    for index in 0..lines.len() {
        worth[index] = (worth[index] + ending[index]) * damping[index];
    }
    if let (Some(first), Some(last)) = (steps.first(), steps.last()) {
        worth[first.verdict] = f32::MAX;
        worth[last.verdict] = f32::MAX;
    }
    worth
}

/// How strongly a line draws in its neighbours, and what is left of the worth that it gets.
fn strength_and_damping(signal: Signal) -> (f32, f32) {
    match signal {
        Signal::Alarm => (1.0, 1.3),
        Signal::Trouble => (0.5, 1.1),
        Signal::Detail => (0.35, 1.1),
        Signal::Warning => (0.15, 0.6),
        Signal::Plain => (0.0, 1.0),
        Signal::Passing => (0.0, 0.25),
        Signal::Routine => (0.0, 0.3),
    }
}

/// Lets each anchor fade into the lines around it. A report ends where routine output resumes.
fn spread(anchors: &[f32], signals: &[Signal]) -> Vec<f32> {
    let (mut worth, mut carried) = (anchors.to_vec(), 0.0_f32);
    for index in 0..anchors.len() {
        let resumed = matches!(signals[index], Signal::Passing | Signal::Routine);
        carried = anchors[index].max(carried * if resumed { BEFORE } else { AFTER });
        worth[index] = carried;
    }
    carried = 0.0;
    for index in (0..anchors.len()).rev() {
        carried = anchors[index].max(carried * BEFORE);
        worth[index] = worth[index].max(carried);
    }
    worth
}

/// What each line owes to where it stands.
struct Place {
    weight: Vec<f32>,
    ending: Vec<f32>,
    /// From 1 at the end of a failing step, towards 0 far before it.
    nearness: Vec<f32>,
}

impl Place {
    fn of(lines: &[(usize, &str)], steps: &[Step]) -> Self {
        let zeros = vec![0.0; lines.len()];
        let mut place = Self { weight: vec![OUTSIDE_STEP; lines.len()], ending: zeros.clone(), nearness: zeros };
        for (order, step) in steps.iter().enumerate() {
            // Later steps often fail only because the first did.
            let weight = if order == 0 { 1.0 } else { 0.7 };
            let mut distance = 0.0;
            for index in (step.start..=step.end).rev() {
                place.weight[index] = weight;
                place.ending[index] = weight * ENDING / (1.0 + (distance / ENDING_REACH) * (distance / ENDING_REACH));
                place.nearness[index] = 1.0 / (1.0 + distance / DISTANT_REACH);
                distance += lines[index].1.len().min(SHORTEST_CLIP) as f32;
            }
        }
        place
    }
}
