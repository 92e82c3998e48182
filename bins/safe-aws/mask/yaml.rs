//! Masks YAML, and JSON that does not parse, line by line, so that layout and comments survive.
//!
//! This is not a parser. It finds each key that the rules name, and masks that key's value and
//! everything indented under it, which errs on the side of masking.

use std::ops::Range;

use super::rules::{Content, PairPart};
use super::{MASK, Masker};

/// The lines under a key that the rules name.
#[derive(Clone, Copy)]
struct Block {
    indent: usize,
    /// Its keys are the names of values, and are kept.
    named: bool,
}

/// One line, without its indent and list dashes.
struct Line<'a> {
    body: &'a str,
    indent: usize,
    parent: &'a str,
}

impl Masker<'_> {
    pub(super) fn yaml(&mut self, text: &str) -> String {
        let mut masked = String::with_capacity(text.len());
        let mut blocks: Vec<Block> = Vec::new();
        let mut parents: Vec<(usize, &str)> = Vec::new();
        for whole in text.split_inclusive('\n') {
            let body = whole.trim_end().trim_start_matches([' ', '\t', '-']);
            let indent = whole.trim_end().len() - body.len();
            // A comment may be indented any way, and ends nothing.
            if !body.is_empty() && !body.starts_with('#') {
                blocks.retain(|block| block.indent < indent);
                parents.retain(|(above, _)| *above < indent);
            }
            let line = Line { body, indent, parent: parents.last().map_or("", |(_, key)| key) };
            let secrets = match blocks.last() {
                Some(&block) => self.in_block(&line, block, &mut blocks).into_iter().collect(),
                None => self.outside_blocks(&line, &mut blocks),
            };
            parents.extend(first_key(body).map(|(key, _)| (indent, key)));

            let mut copied = 0;
            for secret in secrets.into_iter().filter(|secret| !shows_nothing(&body[secret.clone()])) {
                masked.extend([&whole[copied..indent + secret.start], MASK]);
                copied = indent + secret.end;
                self.masked += 1;
            }
            masked += &whole[copied..];
        }
        masked
    }

    fn in_block(&mut self, line: &Line<'_>, block: Block, blocks: &mut Vec<Block>) -> Option<Range<usize>> {
        let Some((key, value)) = first_key(line.body).filter(|_| block.named) else {
            return Some(usize::from(line.body.starts_with('#'))..line.body.len());
        };
        // Under a value, even a line that looks like a key is part of that value.
        if value < line.body.len() {
            blocks.push(Block { indent: line.indent, named: false });
        }
        let is_name = matches!(self.rules.judge(line.parent, key).1, Some(PairPart::Name | PairPart::MaskedName));
        let text = line.body[value..].trim_matches(['"', '\'']);
        (!is_name && !self.shows_setting(key, Some(text).filter(|text| !text.is_empty())))
            .then_some(value..line.body.len())
    }

    fn outside_blocks(&mut self, line: &Line<'_>, blocks: &mut Vec<Block>) -> Vec<Range<usize>> {
        let mut secrets: Vec<Range<usize>> = Vec::new();
        for (key, start) in keys(line.body) {
            if secrets.last().is_some_and(|last| start < last.end) {
                continue;
            }
            let value = &line.body[start..];
            let named = match self.rules.judge(line.parent, key) {
                // A parameter or resource that is only called `DbPassword`.
                (Content::Secret, _) if value.is_empty() && matches!(line.parent, "Parameters" | "Resources") => {
                    continue;
                }
                (Content::Secret | Content::Whole, _) => false,
                (Content::Named, _) if value.is_empty() || value.starts_with(['{', '[', '&', '!', '#']) => true,
                (_, Some(PairPart::Value)) if !key.to_lowercase().starts_with("value") => false,
                _ => continue,
            };
            let length = closed_length(value);
            if length.is_none() {
                blocks.push(Block { indent: line.indent, named: named && !value.starts_with(['{', '[']) });
            }
            secrets.push(start..start + length.unwrap_or(value.len()));
        }
        secrets
    }
}

/// Each word in a line that a colon follows, and where its value starts.
fn keys(line: &str) -> impl Iterator<Item = (&str, usize)> {
    line.match_indices(':').filter_map(|(colon, _)| {
        let before = line[..colon].trim_end_matches(['"', '\'', '\\', ' ']);
        let key = &before[before.trim_end_matches(|c: char| c.is_ascii_alphanumeric() || "_-.".contains(c)).len()..];
        let value = line[colon + 1..].trim_start();
        let ends_key = before.len() < colon || value.is_empty() || value.len() < line.len() - colon - 1;
        (ends_key && !key.is_empty()).then_some((key, line.len() - value.len()))
    })
}

fn first_key(line: &str) -> Option<(&str, usize)> {
    keys(line).next().filter(|(key, _)| line.trim_start_matches(['"', '\'']).starts_with(key))
}

/// The length of a quoted or bracketed value, if it closes on this line.
fn closed_length(value: &str) -> Option<usize> {
    let (mut depth, mut quote) = (0, None);
    let mut chars = value.starts_with(['"', '\'', '{', '[']).then(|| value.char_indices().peekable())?;
    while let Some((at, c)) = chars.next() {
        match (quote, c) {
            (Some(_), '\\') => {
                chars.next();
            }
            // YAML doubles a quote to escape it.
            (Some('\''), '\'') if chars.next_if(|(_, next)| *next == '\'').is_some() => {}
            (Some(open), _) if c == open => quote = None,
            (Some(_), _) => {}
            (None, '"' | '\'') => quote = Some(c),
            (None, '{' | '[') => depth += 1,
            (None, '}' | ']') => depth -= 1,
            (None, _) => {}
        }
        if depth == 0 && quote.is_none() {
            return Some(at + 1);
        }
    }
    None
}

/// Whether a value only opens a block or refers to something else.
fn shows_nothing(value: &str) -> bool {
    matches!(
        value.split_whitespace().take(3).collect::<Vec<_>>()[..],
        [] | ["|" | ">" | "|-" | ">-" | "!Sub" | "{" | "["]
            | ["!Sub", "|" | "|-"]
            | ["!Ref" | "!GetAtt" | "!ImportValue", _]
    )
}
