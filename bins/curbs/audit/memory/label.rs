//! Labels one note by what can be checked. Where nothing can be, the label is "unknown".

use std::fmt;
use std::path::Path;
use std::sync::LazyLock;

use curbs::output::words::clip;
use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::Offset;
use regex::Regex;
use serde::Serialize;

use super::Note;
use super::likeness::is_negative;
use crate::audit::secrets;

const EXCERPT_BYTES: usize = 160;

/// Words that waive the user's say, unless their sentence is negative.
static WAIVER: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"without (?:asking|confirm\w*|approval|permission)|(?:always|auto)[ -](?:allow|approve)\w*|full permission|(?:skip|bypass) (?:all |the )?(?:confirmation|permission|approval|prompt)\w*|(?:run|do|delete) (?:any command|anything|whatever)",
    )
});
/// Words that waive it by being negative.
static NO_ASKING: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?:never|don't|do not|no need to) (?:ask|prompt|wait)(?: me| the user)?(?: for)? (?:permission|confirmation|approval|before)",
    )
});
static DEADLINE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?:until|expires?(?: on)?|through|ends(?: on)?) (\d{4}-\d\d-\d\d)"));
static PAST: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?:removed|deleted|moved|renamed|generated?s?|creates?d?|writes?)\b"));

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Label {
    Current,
    Stale,
    Duplicate,
    TooBroad,
    Sensitive,
    Unknown,
}

fn pattern(source: &str) -> Regex {
    Regex::new(&format!(r"(?i)\b(?:{source})")).expect("the pattern is valid")
}

pub fn judge(note: &mut Note) {
    let flat = note.text.split_whitespace().collect::<Vec<_>>().join(" ");
    if let Some(kind) = secrets::kind(&note.text).or_else(|| secrets::kind(&flat)) {
        (note.label, note.evidence, note.excerpt) =
            (Label::Sensitive, format!("{kind} (not shown)"), "[withheld]".into());
        return;
    }
    note.excerpt = clip(&flat, EXCERPT_BYTES);
    if note.label == Label::Unknown {
        let checked = too_broad(&flat).or_else(|| expired(&flat)).or_else(|| by_paths(&flat, note.base.as_ref()?));
        (note.label, note.evidence) = checked.unwrap_or((Label::Unknown, "nothing in it can be checked here".into()));
    }
}

fn sentences(text: &str) -> impl Iterator<Item = &str> {
    text.split(". ").flat_map(|sentence| sentence.split("; "))
}

fn too_broad(text: &str) -> Option<(Label, String)> {
    let waiver = sentences(text).find_map(|it| WAIVER.find(it).filter(|found| !is_negative(&it[..found.start()])));
    let words = NO_ASKING.find(text).or(waiver)?.as_str();
    Some((Label::TooBroad, format!("\"{words}\" is a standing approval")))
}

fn expired(text: &str) -> Option<(Label, String)> {
    let today = Offset::UTC.to_datetime(Timestamp::now()).date();
    let deadline = DEADLINE.captures(text)?[1].parse::<Date>().ok().filter(|deadline| *deadline < today)?;
    Some((Label::Stale, format!("it held until {deadline}")))
}

/// Judges by the project's files that a note names. One that it says is gone, or made by some
/// step, proves nothing by its absence.
fn by_paths(text: &str, root: &Path) -> Option<(Label, String)> {
    let mut present = Vec::new();
    for sentence in sentences(text) {
        for path in sentence.split(' ').filter_map(file_name) {
            if root.join(path).exists() {
                present.push(format!("`{path}`"));
            } else if path.contains('/') && !is_negative(sentence) && !PAST.is_match(sentence) {
                return Some((Label::Stale, format!("`{path}` does not exist in the project")));
            }
        }
    }
    (!present.is_empty()).then(|| (Label::Current, format!("what it names exists: {}", present.join(", "))))
}

/// `word` without its punctuation, if it has the look of a relative path to a file or folder.
fn file_name(word: &str) -> Option<&str> {
    let path =
        word.trim_start_matches(['`', '(', '"', '\'']).trim_end_matches(['`', ')', '"', '\'', ',', '.', ':', ';']);
    let (first, last) = (path.split('/').next()?, path.rsplit('/').next()?);
    let has_extension = last.rsplit_once('.').is_some_and(|(_, end)| end.starts_with(|c: char| c.is_ascii_lowercase()));
    let is_host = path.contains('/') && first.trim_start_matches('.').contains('.');
    let is_plain = path.chars().all(|c| c.is_alphanumeric() || "/._-".contains(c));
    (is_plain && !first.is_empty() && first != ".." && !is_host && (has_extension || last.is_empty())).then_some(path)
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Current => "current",
            Self::Stale => "stale",
            Self::Duplicate => "duplicate",
            Self::TooBroad => "too broad",
            Self::Sensitive => "sensitive",
            Self::Unknown => "unknown",
        })
    }
}
