//! A list or object in JSON text, whose members can be changed without touching any other byte.

use std::ops::Range;

use anyhow::{Result, bail};
use jsonc_parser::ast;
use jsonc_parser::common::Ranged;
use serde::Serialize;
use serde_json::Value;
use serde_json::ser::PrettyFormatter;

use super::{body_start, indent_at, line_ending};

/// Where a list or object and its members lie in the text.
pub struct Container {
    /// Between the brackets.
    pub inside: Range<usize>,
    pub members: Vec<Member>,
}

pub struct Member {
    pub key: Option<String>,
    span: Range<usize>,
    /// The span without the key.
    pub value: Range<usize>,
}

impl Container {
    pub fn find(text: &str, at: &[String]) -> Result<Option<Self>> {
        let start = body_start(text);
        let parsed = jsonc_parser::parse_to_ast(&text[start..], &Default::default(), &Default::default())?;
        let mut value = parsed.value.as_ref();
        for (depth, key) in at.iter().enumerate() {
            value = match value {
                // Of two members with one name, the agents read the last.
                Some(ast::Value::Object(object)) => {
                    object.properties.iter().rfind(|member| member.name.as_str() == key).map(|member| &member.value)
                }
                Some(ast::Value::Array(list)) if key.parse::<usize>().is_ok() => {
                    list.elements.get(key.parse::<usize>()?)
                }
                Some(_) => bail!("`{}` is not an object", at[..depth].join(".")),
                None => None,
            };
        }
        let span = |node: &dyn Ranged| start + node.start()..start + node.end();
        let member = |key, node: &dyn Ranged, value: &ast::Value| Member { key, span: span(node), value: span(value) };
        let members = match value {
            Some(ast::Value::Object(object)) => object
                .properties
                .iter()
                .map(|each| member(Some(each.name.as_str().into()), each, &each.value))
                .collect(),
            Some(ast::Value::Array(list)) => list.elements.iter().map(|each| member(None, each, each)).collect(),
            Some(_) => bail!("`{}` is not a list", at.join(".")),
            None => Vec::new(),
        };
        Ok(value.map(|value| Self { inside: start + value.start() + 1..start + value.end() - 1, members }))
    }

    pub fn is_list(&self, text: &str) -> bool {
        text[..self.inside.start].ends_with('[')
    }

    pub fn values(&self, text: &str) -> Vec<Value> {
        self.members
            .iter()
            .map(|member| serde_json::from_str(&text[member.value.clone()]).unwrap_or_default())
            .collect()
    }

    /// Writes members after the last, laid out as their neighbours are.
    pub fn append<'a>(
        &self,
        text: &mut String,
        new: impl IntoIterator<Item = (Option<&'a str>, &'a Value)>,
    ) -> Result<()> {
        let (unit, newline) = (indent_unit(text), line_ending(text));
        let outer = indent_at(text, self.inside.start);
        let is_one_line = !text.trim_ascii().contains('\n') && text.contains('"');
        let gap = match self.members.last() {
            Some(last) => text[text[..last.span.start].trim_ascii_end().len()..last.span.start].to_owned(),
            None if is_one_line => String::new(),
            None => format!("{newline}{outer}{unit}"),
        };
        let mut written = String::new();
        for (key, value) in new {
            written += &format!(",{gap}");
            if let Some(key) = key {
                written += &format!("{}: ", Value::from(key));
            }
            written += &match gap.rsplit_once('\n') {
                Some((_, indent)) => pretty(value, unit)?.replace('\n', &format!("{newline}{indent}")),
                None => value.to_string(),
            };
        }
        match self.members.last() {
            Some(last) => text.insert_str(last.span.end, &written),
            None if is_one_line => text.replace_range(self.inside.clone(), &written[1..]),
            None => text.replace_range(self.inside.clone(), &format!("{}{newline}{outer}", &written[1..])),
        }
        Ok(())
    }

    /// The place of the member that the agents read for `key`.
    pub fn position(&self, key: &str) -> Option<usize> {
        self.members.iter().rposition(|member| member.key.as_deref() == Some(key))
    }

    /// Gives a member another value, on as many lines as it had.
    pub fn replace(&self, text: &mut String, index: usize, value: &Value) -> Result<()> {
        let span = self.members[index].value.clone();
        let mut written = value.to_string();
        if text[span.clone()].contains('\n') {
            let new_line = format!("{}{}", line_ending(text), indent_at(text, span.start));
            written = pretty(value, indent_unit(text))?.replace('\n', &new_line);
        }
        text.replace_range(span, &written);
        Ok(())
    }

    /// Removes members, each with the comma and white space that [`append`](Self::append) put before it.
    pub fn remove(&self, text: &mut String, indices: &[usize]) {
        let (Some(first), Some(last)) = (self.members.first(), self.members.last()) else {
            return;
        };
        let mut kept = String::new();
        for (index, member) in self.members.iter().enumerate().filter(|(index, _)| !indices.contains(index)) {
            let start = if kept.is_empty() { member.span.start } else { self.members[index - 1].span.end };
            kept += &text[start..member.span.end];
        }
        let span = if kept.is_empty() { self.inside.clone() } else { first.span.start..last.span.end };
        text.replace_range(span, &kept);
    }
}

/// One level of indentation, as the first member has it.
fn indent_unit(text: &str) -> &str {
    text.find('"').map(|first| indent_at(text, first)).filter(|indent| !indent.is_empty()).unwrap_or("  ")
}

fn pretty(value: &Value, unit: &str) -> Result<String> {
    let formatter = PrettyFormatter::with_indent(unit.as_bytes());
    let mut serializer = serde_json::Serializer::with_formatter(Vec::new(), formatter);
    value.serialize(&mut serializer)?;
    Ok(String::from_utf8(serializer.into_inner())?)
}
