//! `--output table`: the AWS CLI's nested boxes, as it draws them into a pipe.

use std::slice;

use serde_json::Value;

use super::{as_python_prints, keys_holding};
use crate::fields::{is_blank, is_scalar};

/// In a wider table, a section of one row is turned on its side.
const WIDTH: usize = 80;
const PADDING: usize = 4;

#[derive(Default)]
struct Section {
    title: String,
    depth: usize,
    headers: Vec<String>,
    rows: Vec<Vec<String>>,
}

pub fn render(title: &str, value: &Value) -> String {
    let mut sections = Vec::new();
    gather(&mut sections, title, value, 0);
    let widest = |sections: &[Section]| sections.iter().map(Section::natural_width).max();
    if widest(&sections) > Some(WIDTH) {
        sections.iter_mut().for_each(Section::turn);
    }
    let Some(width) = widest(&sections) else {
        return String::new();
    };
    let mut text = "-".repeat(width) + "\n";
    for section in &sections {
        let edge = "|".repeat(section.depth);
        text.extend(section.lines(width - 2 * section.depth).iter().map(|line| format!("{edge}{line}{edge}\n")));
    }
    text
}

fn gather(sections: &mut Vec<Section>, title: &str, value: &Value, depth: usize) {
    if is_blank(value) {
        return;
    }
    let section = |headers: &[&str], rows| Section {
        title: title.to_owned(),
        depth,
        headers: headers.iter().map(|header| (*header).to_owned()).collect(),
        rows,
    };
    let objects = match value {
        Value::Array(items) if items[0].is_object() => &items[..],
        Value::Object(_) => slice::from_ref(value),
        _ => return sections.push(section(&[], plain_rows(value))),
    };
    let (headers, nested) = (keys_holding(objects, true), keys_holding(objects, false));
    let cells = |object: &Value| -> Vec<String> {
        headers.iter().map(|key| object.get(key).map(as_python_prints).unwrap_or_default().into()).collect()
    };
    if value.is_array() && nested.is_empty() {
        return sections.push(section(&headers, objects.iter().map(cells).collect()));
    }
    for object in objects {
        sections.push(match headers[..] {
            [] if value.is_object() => section(&[], Vec::new()),
            [only] if value.is_object() => section(&[], vec![vec![only.to_owned(), cells(object).remove(0)]]),
            _ => section(&headers, vec![cells(object)]),
        });
        nested.iter().for_each(|key| gather(sections, key, &object[key], depth + 1));
    }
}

/// The rows of a scalar, or of lists with no keys to head them.
fn plain_rows(value: &Value) -> Vec<Vec<String>> {
    let rows_of = |item: &Value| match item {
        Value::Array(cells) if cells.iter().all(is_scalar) => {
            vec![cells.iter().map(|c| as_python_prints(c).into()).collect()]
        }
        other => plain_rows(other),
    };
    value
        .as_array()
        .map_or_else(|| vec![vec![as_python_prints(value).into()]], |items| items.iter().flat_map(rows_of).collect())
}

impl Section {
    fn turn(&mut self) {
        if self.rows.len() == 1 && !self.headers.is_empty() {
            let cells = self.rows.remove(0);
            self.rows = self.headers.drain(..).zip(cells).map(|(header, cell)| vec![header, cell]).collect();
        }
    }

    fn padded_widths(&self) -> Vec<usize> {
        let rows = || self.rows.iter().chain([&self.headers]);
        let widest = |column| rows().filter_map(|row: &Vec<String>| row.get(column)).map(|c: &String| length(c)).max();
        (0..rows().map(Vec::len).max().unwrap_or(0)).map(|column| widest(column).unwrap_or(0) + PADDING).collect()
    }

    fn natural_width(&self) -> usize {
        self.padded_widths().iter().sum::<usize>().max(length(&self.title)) + 2 + 2 * self.depth
    }

    /// Stretches the columns to fill `total`. Rounding is made up for from the right, and taken
    /// back from the left.
    fn widths(&self, total: usize) -> Vec<usize> {
        let mut widths = self.padded_widths();
        let scale = total as f64 / widths.iter().sum::<usize>() as f64;
        widths.iter_mut().for_each(|width| *width = (scale * *width as f64).round_ties_even() as usize);
        let sum: usize = widths.iter().sum();
        widths.iter_mut().take(sum.saturating_sub(total)).for_each(|width| *width -= 1);
        widths.iter_mut().rev().take(total.saturating_sub(sum)).for_each(|width| *width += 1);
        widths
    }

    fn lines(&self, total: usize) -> Vec<String> {
        let mut lines = vec![row(slice::from_ref(&self.title), &[total], centred)];
        let widths = self.widths(total);
        let rule = |widths: &[usize]| {
            let dashes = |(column, width): (usize, &usize)| "-".repeat(width - 1 - usize::from(column == 0)) + "+";
            format!("+{}", widths.iter().enumerate().map(dashes).collect::<String>())
        };
        if self.rows.is_empty() {
            lines.push(rule(&[total]));
        } else if !widths.is_empty() {
            if !self.headers.is_empty() {
                lines.extend([rule(&widths), row(&self.headers, &widths, centred)]);
            }
            lines.push(rule(&widths));
            lines.extend(self.rows.iter().map(|cells| row(cells, &widths, indented)));
            lines.push(rule(&widths));
        }
        lines
    }
}

/// `margin` gives the spaces before a cell, from its length, its column's width and the room in that.
fn row(cells: &[String], widths: &[usize], margin: fn(usize, usize, usize) -> usize) -> String {
    let mut line = String::from("|");
    for (column, width) in widths.iter().enumerate() {
        let cell = cells.get(column).map_or("", String::as_str);
        let room = width - 1 - usize::from(column == 0);
        let before = margin(length(cell), *width, room);
        line += &format!("{}{cell}{}|", " ".repeat(before), " ".repeat(room.saturating_sub(before + length(cell))));
    }
    line
}

fn centred(length: usize, width: usize, _room: usize) -> usize {
    (width / 2).saturating_sub(length / 2 + 1)
}

fn indented(length: usize, _width: usize, room: usize) -> usize {
    if length + 2 <= room { 2 } else { 0 }
}

fn length(text: &str) -> usize {
    text.chars().count()
}
