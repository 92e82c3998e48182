//! Counts commands by family, in bounded memory.

use std::collections::HashMap;

use curbs::agents::shell::{Line, Simple};
use curbs::commands;
use curbs::output::words;
use serde::Serialize;

use super::family;

const MAX_FAMILIES: usize = 4000;
const MAX_SPELLINGS: usize = 8;
const MAX_SPELLING_BYTES: usize = 600;
/// A command that ran once, unprompted, is worth a line only if it printed this much.
const LONG_OUTPUT: u64 = 4000;

/// One use of an agent's shell tool.
pub struct Call {
    pub command: String,
    pub prompted: bool,
    pub output_bytes: u64,
}

#[derive(Clone, Copy, Default, Serialize)]
pub struct Usage {
    pub runs: u64,
    pub prompts: u64,
    pub output_bytes: u64,
}

#[derive(Default)]
pub struct Group {
    pub usage: Usage,
    spellings: Vec<Spelling>,
}

pub struct Spelling {
    /// Quoted for a shell.
    pub text: String,
    /// Whether it means the same with no shell around it.
    pub is_literal: bool,
    runs: u64,
}

#[derive(Default)]
pub struct Tally {
    groups: HashMap<String, Group>,
    pub calls: u64,
    pub through_wrappers: u64,
    pub untracked_runs: u64,
}

impl Call {
    pub fn new(command: String) -> Self {
        Self { command, prompted: false, output_bytes: 0 }
    }
}

impl Tally {
    /// The commands of one line share its output equally, and each is charged with its prompt.
    pub fn add(&mut self, call: &Call) {
        // A script that does not parse is still known by its start.
        let start = || Line::parse(call.command.split(['\n', '\'', '"', '<', '$', '`']).next()?);
        let (line, is_whole) =
            Line::parse(&call.command).map_or_else(|| (start().unwrap_or_default(), false), |it| (it, true));
        let leading = line.commands.iter().filter(|command| !command.piped);
        let commands: Vec<_> =
            leading.filter_map(|it| Some((family::of(family::without_timer(&it.words))?, it))).collect();
        let is_wrapper = |family: &str| family.split(' ').next().and_then(commands::find).is_some();
        self.calls += 1;
        self.through_wrappers += u64::from(commands.iter().any(|(family, _)| is_wrapper(family)));
        let share = call.output_bytes / commands.len().max(1) as u64;
        for (family, command) in commands.into_iter().filter(|(family, _)| !is_wrapper(family)) {
            self.make_room();
            let group = self.groups.entry(family).or_default();
            group.usage.runs += 1;
            group.usage.prompts += u64::from(call.prompted);
            group.usage.output_bytes += share;
            group.count_spelling(command, is_whole);
        }
    }

    /// The families worth a look, by the sum of their shares of all runs, prompts and output.
    pub fn ranked(self) -> Vec<(String, Group)> {
        let mut groups = by_weight(self.groups);
        groups.retain(|(_, Group { usage, .. })| {
            usage.runs > 1 || usage.prompts > 0 || usage.output_bytes >= LONG_OUTPUT
        });
        groups
    }

    fn make_room(&mut self) {
        if self.groups.len() >= MAX_FAMILIES {
            let mut groups = by_weight(std::mem::take(&mut self.groups));
            self.untracked_runs += groups.drain(MAX_FAMILIES / 2..).map(|(_, group)| group.usage.runs).sum::<u64>();
            self.groups.extend(groups);
        }
    }
}

fn by_weight(groups: HashMap<String, Group>) -> Vec<(String, Group)> {
    let measures = |group: &Group| [group.usage.runs, group.usage.prompts, group.usage.output_bytes];
    let totals = [0, 1, 2].map(|at| groups.values().map(|group| measures(group)[at]).sum::<u64>().max(1));
    let weight =
        |group: &Group| measures(group).iter().zip(totals).map(|(it, all)| *it as f64 / all as f64).sum::<f64>();
    let mut groups: Vec<_> = groups.into_iter().collect();
    groups.sort_by(|a, b| weight(&b.1).total_cmp(&weight(&a.1)).then_with(|| a.0.cmp(&b.0)));
    groups
}

impl Group {
    /// The most common first.
    pub fn spellings(&self) -> Vec<&Spelling> {
        let mut spellings: Vec<_> = self.spellings.iter().collect();
        spellings.sort_by_key(|spelling| std::cmp::Reverse(spelling.runs));
        spellings
    }

    /// Keeps the spellings that recur. When there is no room, each known one loses a count, and those at zero go.
    fn count_spelling(&mut self, command: &Simple, is_whole: bool) {
        let text = words::command(family::without_timer(&command.words));
        if let Some(known) = self.spellings.iter_mut().find(|known| known.text == text) {
            known.runs += 1;
        } else if text.len() <= MAX_SPELLING_BYTES {
            if self.spellings.len() == MAX_SPELLINGS {
                self.spellings.iter_mut().for_each(|known| known.runs -= 1);
                self.spellings.retain(|known| known.runs > 0);
            }
            if self.spellings.len() < MAX_SPELLINGS {
                let is_literal = is_whole && command.variables.is_empty() && !command.needs_shell;
                self.spellings.push(Spelling { text, is_literal, runs: 1 });
            }
        }
    }
}
