//! Cuts memory files into notes.

use std::sync::LazyLock;

use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::Offset;
use regex::Regex;

use super::{Label, Note};
use crate::audit::front_matter::front_matter;
use crate::audit::survey::{Memory, Survey};
use crate::context;

static LINK: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"^\[[^\]]*\]\(([^):]+\.md)\)").expect("the pattern is valid"));

pub fn of(survey: &Survey) -> impl Iterator<Item = Note> {
    survey.memories.iter().flat_map(|memory| in_file(survey, memory))
}

/// A file with front matter is one note. In any other, each list item or paragraph is.
fn in_file(survey: &Survey, memory: &Memory) -> Vec<Note> {
    let modified = memory.path.metadata().and_then(|file| file.modified()).ok();
    let modified =
        modified.and_then(|time| Timestamp::try_from(time).ok()).map(|time| Offset::UTC.to_datetime(time).date());
    let note = |key: String, text: &str, date: Option<Date>| Note {
        agent: survey.agent,
        place: survey.place(&memory.path, key),
        date: date.or(modified),
        excerpt: String::new(),
        label: Label::Unknown,
        evidence: String::new(),
        keep: true,
        text: text.to_owned(),
        base: memory.of_project.then(|| survey.root.clone()),
    };
    let (fields, body) = front_matter(&memory.text);
    if !fields.is_empty() {
        let stated = ["modified", "updated", "date", "created"].iter().find_map(|key| leading_date(fields.get(*key)?));
        let nested = fields.get("metadata").and_then(|table| leading_date(table.split_once("modified:")?.1));
        let text = if body.trim().is_empty() { fields.get("description").map_or("", String::as_str) } else { body };
        return vec![note(String::new(), text, stated.or(nested).or(leading_date(text)))];
    }
    let each = |(line, text): (usize, String)| {
        let note = note(format!("line {line}"), &text, leading_date(&text));
        match LINK.captures(&text) {
            // An index entry only points at a note, which is listed in its own right.
            Some(link) if memory.path.with_file_name("").join(&link[1]).exists() => None,
            Some(link) => Some(Note {
                label: Label::Stale,
                evidence: format!("it links to `{}`, which does not exist", &link[1]),
                ..note
            }),
            None => Some(note),
        }
    };
    passages(&memory.text).into_iter().filter_map(each).collect()
}

/// Each list item or paragraph, with the number of its first line.
fn passages(text: &str) -> Vec<(usize, String)> {
    let (mut passages, mut is_open) = (Vec::<(usize, String)>::new(), false);
    for (number, line) in (1..).zip(context::lines(text).map(str::trim_end)) {
        let item = ["- ", "* ", "+ "].iter().find_map(|bullet| line.strip_prefix(bullet));
        let is_break = line.trim().is_empty() || line.starts_with('#');
        match passages.last_mut() {
            _ if is_break => {}
            Some((_, passage)) if is_open && item.is_none() => *passage += &format!("\n{line}"),
            _ => passages.push((number, item.unwrap_or(line).to_owned())),
        }
        is_open = !is_break;
    }
    passages
}

fn leading_date(text: &str) -> Option<Date> {
    text.trim_start_matches([' ', '"', '\'', '[', '(']).get(..10)?.parse().ok()
}
