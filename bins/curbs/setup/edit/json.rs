//! Adds items to the lists in a JSON file and takes them out again, changing no other byte.

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::container::Container;
use super::hook_entries::{self, hook_in};
use super::{body_start, line_ending};
use crate::hooks::Hook;

/// The keys that lead to a list, such as `["permissions", "allow"]`.
type Keys = Vec<String>;

/// Items, and the list that they belong in.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct List {
    pub at: Keys,
    pub items: Vec<Value>,
}

impl List {
    pub fn new<const N: usize>(at: [&str; N], items: impl IntoIterator<Item = impl Into<Value>>) -> Self {
        Self { at: at.map(String::from).into(), items: items.into_iter().map(Into::into).collect() }
    }
}

/// A key, and the plain value that it should have.
#[derive(Clone, Debug)]
pub struct Setting {
    pub at: Keys,
    pub value: Value,
}

impl Setting {
    pub fn new<const N: usize>(at: [&str; N], value: impl Into<Value>) -> Self {
        Self { at: at.map(String::from).into(), value: value.into() }
    }
}

/// A key that curbs has set, and the value that it had.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Set {
    at: Keys,
    value: Value,
    was: Option<Value>,
}

/// What was put into a file. Of the user's own settings, which may be secret, it holds only those that it replaced.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Added {
    lists: Vec<List>,
    opened: Vec<Opened>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    settings: Vec<Set>,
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
    pub fn update(&mut self, text: &mut String, wanted: &[List], settings: &[Setting]) -> Result<()> {
        check(text)?;
        for list in wanted {
            self.add(text, list)?;
        }
        for setting in settings {
            self.set(text, setting)?;
        }
        let unwanted = |set: &mut Set| settings.iter().all(|setting| setting.at != set.at);
        for set in self.settings.extract_if(.., unwanted).collect::<Vec<_>>().iter().rev() {
            self.unset(text, set)?;
        }
        for index in 0..self.lists.len() {
            let List { at, items } = self.lists[index].clone();
            let wanted: Vec<_> = wanted.iter().filter(|list| list.at == at).flat_map(|list| &list.items).collect();
            let (kept, unwanted): (_, Vec<_>) = items.into_iter().partition(|item| wanted.contains(&item));
            self.lists[index].items = kept;
            for group in unwanted.iter().filter(|old| wanted.iter().all(|new| hook_in(new) != hook_in(old))) {
                hook_entries::remove_beyond(text, &at, group, 0)?;
            }
            self.remove(text, &at, unwanted)?;
        }
        self.lists.retain(|list| !list.items.is_empty());
        Ok(())
    }

    /// Takes for curbs' own what it would have written into a text, where no record says.
    pub fn adopt(&mut self, text: &str, wanted: &[List], settings: &[Setting]) -> Result<()> {
        check(text)?;
        for at in wanted.iter().map(|list| &list.at) {
            let Some(found) = Container::find(text, at)?.filter(|_| self.lists.iter().all(|list| list.at != *at))
            else {
                continue;
            };
            let ours: Vec<_> = wanted.iter().filter(|list| list.at == *at).flat_map(|list| &list.items).collect();
            let items = written_by_curbs(&found.values(text), &ours);
            if !items.is_empty() {
                self.lists.push(List { at: at.clone(), items });
            }
        }
        let document: Value = serde_json::from_str(&text[body_start(text)..]).unwrap_or_default();
        let is_set =
            |setting: &&Setting| setting.at.iter().fold(&document, |object, key| &object[key]) == &setting.value;
        // One of them alone may well be the user's choice.
        if settings.iter().all(|setting| is_set(&setting)) {
            self.settings = settings
                .iter()
                .map(|Setting { at, value }| Set { at: at.clone(), value: value.clone(), was: None })
                .collect();
        }
        let paths = self
            .lists
            .iter()
            .map(|list| &list.at[..])
            .chain(self.settings.iter().map(|set| &set.at[..set.at.len() - 1]));
        for at in paths.flat_map(|path| (0..=path.len()).map(move |depth| &path[..depth])) {
            if self.opened.iter().all(|opened| opened.at != at) {
                self.opened.push(Opened { at: at.into(), was: None });
            }
        }
        Ok(())
    }

    fn set(&mut self, text: &mut String, Setting { at, value }: &Setting) -> Result<()> {
        let Some((key, above)) = at.split_last() else { return Ok(()) };
        let present = Container::find(text, above)?.and_then(|object| Some((object.position(key)?, object)));
        let was = match present {
            Some((index, object)) if object.values(text)[index] == *value => return Ok(()),
            Some((index, object)) => {
                let was = object.values(text).swap_remove(index);
                object.replace(text, index, value)?;
                Some(was)
            }
            None => {
                self.open(text, above, "{}")?.append(text, [(Some(key.as_str()), value)])?;
                None
            }
        };
        match self.settings.iter_mut().find(|set| set.at == *at) {
            Some(set) => set.value = value.clone(),
            None => self.settings.push(Set { at: at.clone(), value: value.clone(), was }),
        }
        Ok(())
    }

    /// A value that the user has changed since is theirs.
    fn unset(&mut self, text: &mut String, set: &Set) -> Result<()> {
        let Some((key, above)) = set.at.split_last() else { return Ok(()) };
        let Some(object) = Container::find(text, above)? else { return Ok(()) };
        let Some(index) = object.position(key).filter(|&index| object.values(text)[index] == set.value) else {
            return Ok(());
        };
        match &set.was {
            Some(was) => object.replace(text, index, was)?,
            None => object.remove(text, &[index]),
        }
        self.close(text, above)
    }

    fn add(&mut self, text: &mut String, list: &List) -> Result<()> {
        let found = Container::find(text, &list.at)?;
        if let Some(found) = &found {
            ensure!(found.is_list(text), "`{}` is not a list", list.at.join("."));
        }
        if let ([group], Some(_)) = (&list.items[..], &found)
            && hook_entries::update(text, &list.at, group)?
        {
            self.note(&list.at, list.items.clone());
            return Ok(());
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
        self.note(&list.at, missing);
        Ok(())
    }

    /// Remembers that `items` are curbs' own.
    fn note(&mut self, at: &[String], mut items: Vec<Value>) {
        match self.lists.iter_mut().find(|ours| ours.at == at) {
            Some(ours) => {
                items.retain(|item| !ours.items.contains(item));
                ours.items.extend(items);
            }
            None => self.lists.push(List { at: at.into(), items }),
        }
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
                    parent.remove(text, parent.position(key).as_slice());
                }
                self.close(text, above)?;
            }
        }
        Ok(())
    }
}

/// The items of a list that curbs has written, given those that it writes. The user may have had
/// some of the same, but hardly several in a row and in curbs' order.
fn written_by_curbs(present: &[Value], ours: &[&Value]) -> Vec<Value> {
    const SHORTEST_RUN: usize = 3;
    let rank = |item: &Value| ours.iter().position(|each| *each == item);
    let follows = |one: &Value, next: &Value| rank(one).zip(rank(next)).is_some_and(|(one, next)| one < next);
    let names_a_command = |item: &Value| curbs::commands::all().any(|row| item.to_string().contains(row.name));
    let mut items = Vec::new();
    for run in present.chunk_by(follows).filter(|run| rank(&run[0]).is_some()) {
        let is_ours = run.len() >= SHORTEST_RUN.min(ours.len()) || run.len() == present.len();
        items.extend(run.iter().filter(|item| is_ours || names_a_command(item)).cloned());
    }
    // A hook is known by what it runs, whatever else has changed.
    let has_hook = |hook| {
        present
            .iter()
            .filter_map(|group| group["hooks"].as_array())
            .flatten()
            .any(|entry| Hook::run_by(entry) == Some(hook))
    };
    items.extend(
        ours.iter().filter(|group| hook_in(group).is_some_and(has_hook) && !present.contains(group)).copied().cloned(),
    );
    items
}

/// Accepts only strict JSON, since the agents ignore a file with a comment or a trailing comma.
fn check(text: &str) -> Result<()> {
    let body = &text[body_start(text)..];
    if !body.trim_ascii().is_empty() {
        ensure!(serde_json::from_str::<Value>(body)?.is_object(), "it is not a JSON object");
    }
    Ok(())
}
