//! Adds items to the lists in a JSON file and takes them out again, changing no other byte.

use std::ops::Range;

use anyhow::{Result, bail, ensure};
use jsonc_parser::ast;
use jsonc_parser::common::Ranged;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_json::ser::PrettyFormatter;

use super::{body_start, indent_at, line_ending};

/// The keys that lead to a list, such as `["permissions", "allow"]`.
type Keys = Vec<String>;

/// Items, and the list that they belong in.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct List {
    pub at: Keys,
    pub items: Vec<Value>,
}

impl List {
    pub fn new(at: [&str; 2], items: impl IntoIterator<Item = impl Into<Value>>) -> Self {
        Self { at: at.map(String::from).into(), items: items.into_iter().map(Into::into).collect() }
    }
}

/// What was put into a file. It holds none of the user's own settings, which may be secret.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Added {
    lists: Vec<List>,
    opened: Vec<Opened>,
}

/// A list or object that had nothing in it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Opened {
    at: Keys,
    /// The white space between its brackets, or `None` if it did not exist.
    was: Option<String>,
}

impl Added {
    /// Appends the wanted items that are missing, and removes those added earlier and no longer
    /// wanted. Nothing moves, since Codex trusts hooks by position.
    pub fn update(&mut self, text: &mut String, wanted: &[List]) -> Result<()> {
        check(text)?;
        for list in wanted {
            self.add(text, list)?;
        }
        for index in 0..self.lists.len() {
            let List { at, items } = self.lists[index].clone();
            let is_wanted = |item: &Value| wanted.iter().any(|list| list.at == at && list.items.contains(item));
            let (kept, unwanted) = items.into_iter().partition(is_wanted);
            self.lists[index].items = kept;
            self.remove(text, &at, unwanted)?;
        }
        self.lists.retain(|list| !list.items.is_empty());
        Ok(())
    }

    fn add(&mut self, text: &mut String, list: &List) -> Result<()> {
        let found = Container::find(text, &list.at)?;
        if let Some(found) = &found {
            ensure!(found.is_list(text), "`{}` is not a list", list.at.join("."));
        }
        let mut present: Vec<_> = found.iter().flat_map(|found| found.values(text)).collect();
        let known = present.len();
        for item in &list.items {
            if !present.contains(item) {
                present.push(item.clone());
            }
        }
        let missing = present.split_off(known);
        if missing.is_empty() {
            return Ok(());
        }
        let container = self.open(text, &list.at, "[]")?;
        container.append(text, missing.iter().map(|item| (None, item)))?;
        match self.lists.iter_mut().find(|ours| ours.at == list.at) {
            Some(ours) => {
                ours.items.retain(|item| !missing.contains(item));
                ours.items.extend(missing);
            }
            None => self.lists.push(List { at: list.at.clone(), items: missing }),
        }
        Ok(())
    }

    /// Finds or makes a container that is about to be filled, and notes how it was.
    fn open(&mut self, text: &mut String, at: &[String], brackets: &str) -> Result<Container> {
        if let Some(found) = Container::find(text, at)? {
            if found.members.is_empty() && !self.opened.iter().any(|opened| opened.at == at) {
                self.opened.push(Opened { at: at.into(), was: Some(text[found.inside.clone()].into()) });
            }
            return Ok(found);
        }
        match at.split_last() {
            Some((key, above)) => {
                let empty = serde_json::from_str(brackets)?;
                self.open(text, above, "{}")?.append(text, [(Some(key.as_str()), &empty)])?;
            }
            None => *text += &format!("{brackets}{}", line_ending(text)),
        }
        self.opened.retain(|opened| opened.at != at);
        self.opened.push(Opened { at: at.into(), was: None });
        self.open(text, at, brackets)
    }

    fn remove(&mut self, text: &mut String, at: &[String], items: Vec<Value>) -> Result<()> {
        let Some(list) = Container::find(text, at)?.filter(|list| !items.is_empty() && list.is_list(text)) else {
            return Ok(());
        };
        // A copy that the user made since is theirs.
        let values = list.values(text);
        let ours: Vec<_> = items.iter().filter_map(|item| values.iter().position(|value| value == item)).collect();
        list.remove(text, &ours);
        self.close(text, at)
    }

    /// Puts a container that is empty again back as it was, and likewise those around it.
    fn close(&mut self, text: &mut String, at: &[String]) -> Result<()> {
        let empty = Container::find(text, at)?.filter(|found| found.members.is_empty());
        let (Some(empty), Some(index)) = (empty, self.opened.iter().position(|opened| opened.at == at)) else {
            return Ok(());
        };
        match (self.opened.remove(index).was, at.split_last()) {
            (Some(was), _) => text.replace_range(empty.inside, &was),
            (None, None) => text.truncate(empty.inside.start - 1),
            (None, Some((key, above))) => {
                if let Some(parent) = Container::find(text, above)? {
                    let index = parent.members.iter().rposition(|member| member.key.as_ref() == Some(key));
                    parent.remove(text, index.as_slice());
                }
                self.close(text, above)?;
            }
        }
        Ok(())
    }
}

/// Accepts only strict JSON, since the agents ignore a file with a comment or a trailing comma.
fn check(text: &str) -> Result<()> {
    let body = &text[body_start(text)..];
    if !is_blank(body) {
        ensure!(serde_json::from_str::<Value>(body)?.is_object(), "it is not a JSON object");
    }
    Ok(())
}

fn is_blank(text: &str) -> bool {
    text.trim_ascii().is_empty()
}

/// Where a list or object and its members lie in the text.
struct Container {
    /// Between the brackets.
    inside: Range<usize>,
    members: Vec<Member>,
}

struct Member {
    key: Option<String>,
    span: Range<usize>,
}

impl Container {
    fn find(text: &str, at: &[String]) -> Result<Option<Self>> {
        let start = body_start(text);
        let parsed = jsonc_parser::parse_to_ast(&text[start..], &Default::default(), &Default::default())?;
        let mut value = parsed.value.as_ref();
        for (depth, key) in at.iter().enumerate() {
            value = match value {
                // Of two members with one name, the agents read the last.
                Some(ast::Value::Object(object)) => {
                    object.properties.iter().rfind(|member| member.name.as_str() == key).map(|member| &member.value)
                }
                Some(_) => bail!("`{}` is not an object", at[..depth].join(".")),
                None => None,
            };
        }
        let member = |key, node: &dyn Ranged| Member { key, span: start + node.start()..start + node.end() };
        let members = match value {
            Some(ast::Value::Object(object)) => {
                object.properties.iter().map(|each| member(Some(each.name.as_str().into()), each)).collect()
            }
            Some(ast::Value::Array(list)) => list.elements.iter().map(|each| member(None, each)).collect(),
            Some(_) => bail!("`{}` is not a list", at.join(".")),
            None => Vec::new(),
        };
        Ok(value.map(|value| Self { inside: start + value.start() + 1..start + value.end() - 1, members }))
    }

    fn is_list(&self, text: &str) -> bool {
        text[..self.inside.start].ends_with('[')
    }

    fn values(&self, text: &str) -> Vec<Value> {
        self.members.iter().map(|member| serde_json::from_str(&text[member.span.clone()]).unwrap_or_default()).collect()
    }

    /// Writes members after the last, laid out as their neighbours are.
    fn append<'a>(&self, text: &mut String, new: impl IntoIterator<Item = (Option<&'a str>, &'a Value)>) -> Result<()> {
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

    /// Removes members, each with the comma and white space that [`append`](Self::append) put before it.
    fn remove(&self, text: &mut String, indices: &[usize]) {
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
