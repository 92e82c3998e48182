//! Adds items to the lists in a JSON file and takes them out again, changing no other byte.

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::container::Container;
use super::{body_start, line_ending};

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
    /// wanted. Nothing moves, since an agent may trust hooks by position.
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
    if !body.trim_ascii().is_empty() {
        ensure!(serde_json::from_str::<Value>(body)?.is_object(), "it is not a JSON object");
    }
    Ok(())
}
