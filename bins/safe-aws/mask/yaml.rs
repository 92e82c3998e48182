//! Masks a YAML template line by line, so that its layout and comments survive.
//!
//! This does not parse YAML. It finds each key that the rules name, and masks the rest of that line
//! and everything indented under it, which errs on the side of masking.

use super::rules::{Holds, Part};
use super::{MASK, Masker};

/// The lines under a key that the rules name.
#[derive(Clone, Copy)]
struct Block {
    indent: usize,
    /// Its keys are the names of values, and are kept.
    named: bool,
}

impl Masker<'_> {
    pub(super) fn yaml(&mut self, text: &str) -> String {
        let mut masked = String::with_capacity(text.len());
        let mut blocks: Vec<Block> = Vec::new();
        let mut parents: Vec<(usize, &str)> = Vec::new();
        for line in text.split_inclusive('\n') {
            let content = line.trim_end();
            let body = content.trim_start_matches([' ', '\t', '-']);
            let indent = content.len() - body.len();
            let mut secret_from = None;
            if !body.is_empty() {
                // A comment may be indented any way, and ends nothing.
                if !body.starts_with('#') {
                    blocks.retain(|block| block.indent < indent);
                    parents.retain(|(above, _)| *above < indent);
                }
                let parent = parents.last().map_or("", |(_, key)| key);
                secret_from = self.line(body, indent, parent, &mut blocks);
                parents.extend(keys(body).next().map(|(key, _)| (indent, key)));
            }
            match secret_from.filter(|from| !shows_nothing(&body[*from..])) {
                Some(from) => {
                    let gap = if from == 0 { "" } else { " " };
                    masked.extend([&content[..indent + from], gap, MASK, &line[content.len()..]]);
                    self.masked += 1;
                }
                None => masked += line,
            }
        }
        masked
    }

    /// Where in `body` the secret starts, if it has one. Opens a block for the lines under it.
    fn line(&mut self, body: &str, indent: usize, parent: &str, blocks: &mut Vec<Block>) -> Option<usize> {
        let first_key = keys(body).next().filter(|(key, _)| body.trim_start_matches(['"', '\'']).starts_with(key));
        match (blocks.last(), first_key) {
            (Some(Block { named: true, .. }), Some((key, end))) => {
                let is_name = matches!(self.names.judge(parent, key).1, Some(Part::Name | Part::MaskedName));
                // Under a value, even a line that looks like a key is part of that value.
                if !body[end..].trim().is_empty() {
                    blocks.push(Block { indent, named: false });
                }
                (!is_name && !self.policy.unmasks(key)).then_some(end)
            }
            (Some(_), _) => Some(0),
            (None, _) => keys(body).find_map(|(key, end)| {
                let (holds, part) = self.names.judge(parent, key);
                let opens_block = body[end..].trim().is_empty();
                let named = match holds {
                    // A parameter or resource that is only called `DbPassword`.
                    Holds::Secret if opens_block && matches!(parent, "Parameters" | "Resources") => return None,
                    Holds::Secret | Holds::Whole => false,
                    Holds::Named => opens_block,
                    _ if part == Some(Part::Value) && key != "Value" => false,
                    _ => return None,
                };
                blocks.push(Block { indent, named });
                Some(end)
            }),
        }
    }
}

/// Each word in a line that a colon follows, and the offset after that colon.
fn keys(line: &str) -> impl Iterator<Item = (&str, usize)> {
    line.match_indices(':').filter_map(|(colon, _)| {
        let before = line[..colon].trim_end_matches(['"', '\'', '\\', ' ']);
        let key = &before[before.trim_end_matches(|c: char| c.is_ascii_alphanumeric() || "_-.".contains(c)).len()..];
        let ends_key = before.len() < colon || line[colon + 1..].chars().next().is_none_or(char::is_whitespace);
        (ends_key && !key.is_empty()).then_some((key, colon + 1))
    })
}

/// Whether a value only opens a block or refers to something else.
fn shows_nothing(value: &str) -> bool {
    match value.split_whitespace().collect::<Vec<_>>()[..] {
        [] | ["|" | ">" | "|-" | ">-" | "!Sub" | "{" | "["] | ["!Sub", "|" | "|-"] => true,
        ["!Ref" | "!GetAtt" | "!ImportValue", _] => true,
        _ => false,
    }
}
