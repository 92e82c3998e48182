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

/// The share of its worth that an error passes to the next line, and to the one before. More passes
/// into a line of detail, and less into routine output.
const AFTER: f32 = 0.9;
const BEFORE: f32 = 0.72;
const INTO_DETAIL: f32 = 0.97;
const INTO_ROUTINE: f32 = 0.55;
/// What an error gains from the one before it, and the most that such a run of errors is worth.
const TOGETHER: f32 = 0.05;
const STRONGEST: f32 = 1.6;
/// The worth of a step's last line, and the bytes before it over which that halves.
const ENDING: f32 = 0.6;
const ENDING_REACH: f32 = 2000.0;
/// An error counts for this much at the start of a long step, and in full at its end.
const DISTANT: f32 = 0.8;
const DISTANT_REACH: f32 = 12_000.0;
/// What the first error of a step gains: those after it may be only its consequences.
const FIRST_ERROR: f32 = 1.6;
/// Later steps often fail only because the first did.
const LATER_STEP: f32 = 0.7;
/// What is left to a line outside the failing steps, to a second copy, and to one that the green log has.
const OUTSIDE_STEP: f32 = 0.2;
const DUPLICATE: f32 = 0.15;
const IN_GREEN_LOG: f32 = 0.15;
/// The most that a line outside those steps can get. The cleanup after an error does not explain it.
const MOST_OUTSIDE_STEP: f32 = 0.25;
/// What is left to a rule or a row of dots.
const DECORATION: f32 = 0.3;
/// A line that the last green log lacks draws in its neighbours, whatever it says.
const NOT_IN_GREEN_LOG: f32 = 0.4;
/// What each recurrence of its shape, or of its first words, takes from an error's pull.
const SAME_SHAPE: f32 = 0.08;
const SAME_OPENING: f32 = 0.02;
/// What the first and last error of a kind gain, and what those between them lose.
const HEADLINE: f32 = 0.2;
const IN_A_LIST: f32 = 0.08;
/// How much a line's length counts against it.
const LENGTH_PENALTY: f32 = 0.18;
/// More than any line can earn.
const RESERVED: f32 = 1000.0;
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

        let mut ranking = Ranking { total_lines: self.total_lines(), ..Ranking::default() };
        let mut room = budget.saturating_mul(2);
        for (number, text) in order(&lines, worth).into_iter().map(|index| lines[index]) {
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
        let width = if all_fit { usize::MAX } else { SHORTEST_CLIP.max(budget / 64) };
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
    let error_lines = (step.start..=step.end).filter(|&index| signals[index] == Signal::Error);
    let mut found: Vec<_> = error_lines.take(MAX_ERRORS).collect();
    if found.iter().all(|&index| index == step.verdict) {
        found = (step.end.saturating_sub(3).max(step.start)..=step.end).collect();
    }
    found.into_iter().map(|index| clip(&readable(lines[index].1), 2 * SHORTEST_CLIP)).collect()
}

fn worth(lines: &[(usize, &str)], signals: &[Signal], steps: &[Step], green: Option<&Baseline>) -> Vec<f32> {
    let Positions { weight, ending, nearness } = Positions::of(lines, steps);
    let shapes: Vec<_> = lines.iter().map(|(_, text)| signals::shape(text)).collect();
    let is_usual = |index: usize| green.is_some_and(|green| green.0.contains(&shapes[index]));
    let mut anchors: Vec<_> = signals.iter().map(|&signal| strength_and_damping(signal).0).collect();
    for index in (0..lines.len()).filter(|&index| green.is_some() && !is_usual(index)) {
        anchors[index] = anchors[index].max(NOT_IN_GREEN_LOG * strength_and_damping(signals[index]).1);
    }
    let openings: Vec<_> = lines.iter().map(|(_, text)| signals::opening(text)).collect();
    let counts = |index: usize| anchors[index] > 0.0 && weight[index] > OUTSIDE_STEP;
    let (same_shape, same_opening) = (recurrences(&shapes, counts), recurrences(&openings, counts));
    let errors_of = |step: &Step| (step.start..step.end).filter(|&i| signals[i] == Signal::Error && !is_usual(i));
    for first in steps.iter().filter_map(|step| errors_of(step).next()) {
        anchors[first] *= FIRST_ERROR;
    }
    for index in 0..lines.len() {
        let novelty = if is_usual(index) { IN_GREEN_LOG } else { 1.0 };
        let recurrence = 1.0 + SAME_SHAPE * same_shape[index] + SAME_OPENING * same_opening[index];
        anchors[index] *= novelty * weight[index] * (DISTANT + (1.0 - DISTANT) * nearness[index]) / recurrence;
    }
    let mut worth = spread(&anchors, signals, lines);
    for index in 0..lines.len() {
        let novelty = if is_usual(index) { IN_GREEN_LOG.sqrt() } else { 1.0 };
        let brevity = (lines[index].1.len().min(SHORTEST_CLIP) as f32 + 20.0).powf(-LENGTH_PENALTY);
        let substance = if signals::is_decoration(lines[index].1) { DECORATION } else { 1.0 };
        let own = strength_and_damping(signals[index]).1 * novelty * brevity * substance;
        if weight[index] <= OUTSIDE_STEP {
            worth[index] = worth[index].min(MOST_OUTSIDE_STEP);
        }
        let headline = if same_opening[index] == 0.0 { HEADLINE * anchors[index] } else { 0.0 };
        worth[index] = (worth[index] + ending[index] + headline) * own / (1.0 + IN_A_LIST * same_opening[index].sqrt());
    }
    if let (Some(first), Some(last)) = (steps.first(), steps.last()) {
        // Whatever else there is, these are shown: the last error, before it the first, before that the verdicts.
        let reserved = [errors_of(last).next_back(), errors_of(first).next(), Some(last.verdict), Some(first.verdict)];
        for (rank, index) in (1_u8..).zip(reserved.into_iter().flatten()) {
            worth[index] = RESERVED * f32::from(rank);
        }
    }
    worth
}

/// How strongly a line draws in its neighbours, and what is left of the worth that it gets.
fn strength_and_damping(signal: Signal) -> (f32, f32) {
    match signal {
        Signal::Error => (1.0, 0.85),
        Signal::Trouble => (0.58, 0.8),
        Signal::Detail => (0.35, 1.1),
        Signal::Warning => (0.15, 0.6),
        Signal::Plain => (0.0, 1.0),
        Signal::Passing => (0.0, 0.25),
        Signal::Routine => (0.0, 0.15),
    }
}

/// For each line that `counts`, how many with the same key stand between it and the first or the
/// last of them. Those two speak for the rest.
fn recurrences(keys: &[u64], counts: impl Fn(usize) -> bool) -> Vec<f32> {
    let mut alike: HashMap<u64, Vec<usize>> = HashMap::new();
    for index in (0..keys.len()).filter(|&index| counts(index)) {
        alike.entry(keys[index]).or_default().push(index);
    }
    let mut recurrences = vec![0.0; keys.len()];
    for indexes in alike.values() {
        for (nth, &index) in indexes.iter().enumerate() {
            recurrences[index] = nth.min(indexes.len() - 1 - nth) as f32;
        }
    }
    recurrences
}

/// Lets each anchor fade into the lines around it. A report goes on through indented lines and
/// details, and ends where routine output resumes. Anchors that stand together strengthen each other.
fn spread(anchors: &[f32], signals: &[Signal], lines: &[(usize, &str)]) -> Vec<f32> {
    let (mut worth, mut carried) = (anchors.to_vec(), 0.0_f32);
    for index in 0..anchors.len() {
        carried *= match signals[index] {
            Signal::Passing | Signal::Routine => INTO_ROUTINE,
            signal if signal == Signal::Detail || lines[index].1.starts_with([' ', '\t']) => INTO_DETAIL,
            _ => AFTER,
        };
        carried = anchors[index].max(carried) + TOGETHER * anchors[index].min(carried);
        carried = carried.min(STRONGEST);
        worth[index] = carried;
    }
    carried = 0.0;
    for index in (0..anchors.len()).rev() {
        carried = anchors[index].max(carried * BEFORE);
        worth[index] = worth[index].max(carried);
    }
    worth
}

/// The lines by falling worth. Of equal lines only the best placed keeps all of its worth.
fn order(lines: &[(usize, &str)], mut worth: Vec<f32>) -> Vec<usize> {
    let mut best: HashMap<&str, usize> = HashMap::with_capacity(lines.len());
    for (index, (_, text)) in lines.iter().enumerate() {
        let holder = best.entry(text.trim_ascii_start()).or_insert(index);
        if *holder != index {
            let loser = if worth[index] > worth[*holder] { std::mem::replace(holder, index) } else { index };
            worth[loser] *= DUPLICATE;
        }
    }
    // The bits of a positive float sort as the float does.
    let mut keys: Vec<_> = (0..).zip(worth).map(|(index, worth): (u32, f32)| (worth.to_bits(), index)).collect();
    keys.sort_unstable();
    keys.into_iter().rev().map(|(_, index)| index as usize).collect()
}

/// What each line owes to where it stands.
struct Positions {
    weight: Vec<f32>,
    ending: Vec<f32>,
    /// From 1 at the end of a failing step, towards 0 far before it.
    nearness: Vec<f32>,
}

impl Positions {
    fn of(lines: &[(usize, &str)], steps: &[Step]) -> Self {
        let zeros = vec![0.0; lines.len()];
        let mut place = Self { weight: vec![OUTSIDE_STEP; lines.len()], ending: zeros.clone(), nearness: zeros };
        for (order, step) in steps.iter().enumerate() {
            let weight = if order == 0 { 1.0 } else { LATER_STEP };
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
