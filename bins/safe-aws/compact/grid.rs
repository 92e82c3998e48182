//! A table: tab-separated, or aligned on a terminal. A column that is the same in every row is said once, above it.

use std::borrow::Borrow;
use std::collections::HashMap;

use curbs::output::words::rerun_without_budget;
use curbs::output::{self, Page, fit};
use serde::Deserialize;
use serde_json::Value;

use super::outline::cell;
use crate::fields::is_blank;

const EMPTY: &str = "-";
/// With fewer rows, that a column is constant says little, and moving it saves little.
const ROWS_TO_HOIST: usize = 4;
const MIN_COLUMNS: usize = 3;
/// One very long cell must not push the next column of every row off the screen.
const WIDEST_PADDING: usize = 100;

/// Which end of a list stays when it does not all fit.
#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Keep {
    #[default]
    First,
    Last,
}

pub struct Grid {
    height: usize,
    constants: Vec<String>,
    columns: Vec<(String, Vec<String>)>,
}

impl Grid {
    /// Each column is a heading and its cells.
    pub fn new(mut columns: Vec<(String, Vec<String>)>) -> Self {
        let height = columns.first().map_or(0, |(_, cells)| cells.len());
        let is_constant = |cells: &[String]| cells.iter().all(|cell| *cell == cells[0]);
        let mut constants = Vec::new();
        if height >= ROWS_TO_HOIST && !columns.iter().all(|(_, cells)| is_constant(cells)) {
            let hoisted = columns.extract_if(.., |(_, cells)| is_constant(cells));
            constants.extend(hoisted.map(|(heading, cells)| format!("{heading}={}", cells[0])));
        }
        Self { height, constants, columns }
    }

    /// A column for every field that some object has.
    pub fn of_objects(objects: &[impl Borrow<Value>]) -> Self {
        let (mut columns, mut places) = (Vec::new(), HashMap::new());
        for (row, object) in objects.iter().enumerate() {
            for (key, field) in object.borrow().as_object().into_iter().flatten().filter(|(_, field)| !is_blank(field))
            {
                let place = *places.entry(key).or_insert_with(|| {
                    columns.push((cell(&key.as_str().into()), vec![EMPTY.to_owned(); objects.len()]));
                    columns.len() - 1
                });
                columns[place].1[row] = cell(field);
            }
        }
        Self { height: objects.len(), ..Self::new(columns) }
    }

    /// The bytes that its rows take.
    pub fn size(&self) -> usize {
        self.columns.iter().flat_map(|(_, cells)| cells).map(|cell| cell.len() + 1).sum()
    }

    pub fn width(&self) -> usize {
        self.constants.len() + self.columns.len()
    }

    /// Drops columns until every row fits `room`, and gives their headings. The widest go first,
    /// and those that name a row or give its state go last.
    pub fn narrow_to(&mut self, room: usize) -> Vec<String> {
        let size =
            |(heading, cells): &(String, Vec<String>)| heading.len() + cells.iter().map(|c| c.len() + 1).sum::<usize>();
        let names_row =
            |heading: &str| ["name", "id", "status", "state"].iter().any(|end| heading.to_lowercase().ends_with(end));
        let mut total = self.columns.iter().map(size).chain(self.constants.iter().map(String::len)).sum::<usize>();
        let mut dropped = Vec::new();
        while total > room && self.columns.len() > MIN_COLUMNS {
            let worth_least = |index: &usize| (!names_row(&self.columns[*index].0), size(&self.columns[*index]));
            let column = self.columns.remove((0..self.columns.len()).max_by_key(worth_least).unwrap_or(0));
            total -= size(&column);
            dropped.push(column.0);
        }
        dropped
    }

    pub fn lines(&self) -> Vec<String> {
        let widths = self.widths();
        self.head(&widths).into_iter().chain(self.rows(&widths)).collect()
    }

    pub fn render(&self, noun: &str, keep: Keep, page: &mut Page) {
        let widths = self.widths();
        self.head(&widths).iter().for_each(|line| page.line(line));
        fit(noun, keep, &self.rows(&widths).collect::<Vec<_>>(), page);
    }

    /// The width of each column on a terminal. A pipe gets none, and tabs instead.
    fn widths(&self) -> Vec<usize> {
        let width = |(heading, cells): &(String, Vec<String>)| {
            cells.iter().chain([heading]).map(|cell| cell.chars().count()).max().unwrap_or(0).min(WIDEST_PADDING)
        };
        if output::is_terminal() { self.columns.iter().map(width).collect() } else { Vec::new() }
    }

    fn head(&self, widths: &[usize]) -> Vec<String> {
        let constants = (!self.constants.is_empty()).then(|| format!("all: {}", self.constants.join("  ")));
        let headings: Vec<_> = self.columns.iter().map(|(heading, _)| heading.as_str()).collect();
        constants.into_iter().chain((!headings.is_empty()).then(|| join_cells(&headings, widths))).collect()
    }

    fn rows(&self, widths: &[usize]) -> impl Iterator<Item = String> {
        let cells = |row: usize| self.columns.iter().map(|(_, cells)| &*cells[row]).collect::<Vec<_>>();
        (0..self.height).map(move |row| join_cells(&cells(row), widths))
    }
}

fn join_cells(cells: &[&str], widths: &[usize]) -> String {
    if widths.is_empty() {
        return cells.join("\t");
    }
    let padded: Vec<_> = cells.iter().zip(widths).map(|(cell, &width)| format!("{cell:width$}")).collect();
    padded.join("  ").trim_end().to_owned()
}

/// Adds the rows that fit, and counts the rest.
pub fn fit(noun: &str, keep: Keep, rows: &[String], page: &mut Page) {
    if keep == Keep::First {
        page.list(noun, rows);
        return;
    }
    let skipped = rows.len() - fit::leading(rows.iter().rev().map(|row| row.len() + 1), page.room());
    rows[skipped..].iter().for_each(|row| page.line(row));
    if skipped > 0 {
        page.cut(format!("the oldest {skipped} of {} {noun}", rows.len()), rerun_without_budget());
    }
}
