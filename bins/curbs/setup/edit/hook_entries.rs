//! Finds curbs' hooks in a JSON file by what they run, so that one is never added twice or left behind.
//!
//! A hook may name curbs by another machine's path, or share its group with another tool's hook.

use anyhow::Result;
use serde_json::Value;

use super::container::Container;
use crate::hooks::Hook;

/// The first of curbs' hooks in a group.
pub fn hook_in(group: &Value) -> Option<Hook> {
    group["hooks"].as_array()?.iter().find_map(Hook::run_by)
}

/// Where a hook stands in the list of an event.
struct Found {
    group: usize,
    /// Its place in the group, unless it is alone there.
    shared_at: Option<usize>,
}

/// Each place of the hook that `group` holds, in the list at `at`.
fn find(text: &str, at: &[String], group: &Value) -> Result<Vec<Found>> {
    let Some(hook) = hook_in(group) else { return Ok(Vec::new()) };
    let mut found = Vec::new();
    for (index, present) in Container::find(text, at)?.iter().flat_map(|list| list.values(text)).enumerate() {
        let entries = present["hooks"].as_array().map_or(&[][..], Vec::as_slice);
        for (inner, _) in entries.iter().enumerate().filter(|(_, entry)| Hook::run_by(entry) == Some(hook)) {
            found.push(Found { group: index, shared_at: (entries.len() > 1).then_some(inner) });
        }
    }
    Ok(found)
}

/// Brings the hook of `group` up to date where it stands, and says whether it was there.
pub fn update(text: &mut String, at: &[String], group: &Value) -> Result<bool> {
    remove_beyond(text, at, group, 1)?;
    let Some(found) = find(text, at, group)?.pop() else { return Ok(false) };
    let (list, index) = found.member(text, at)?;
    let wanted = if found.shared_at.is_some() { &group["hooks"][0] } else { group };
    if list.values(text)[index] != *wanted {
        list.replace(text, index, wanted)?;
    }
    Ok(true)
}

/// Takes the hook of `group` out, but for its first `kept` copies.
pub fn remove_beyond(text: &mut String, at: &[String], group: &Value, kept: usize) -> Result<()> {
    while let Some(found) = find(text, at, group)?.get(kept) {
        let (list, index) = found.member(text, at)?;
        list.remove(text, &[index]);
    }
    Ok(())
}

impl Found {
    /// The list that holds the hook and no other's, and the place in it.
    fn member(&self, text: &str, at: &[String]) -> Result<(Container, usize)> {
        let (path, index) = match self.shared_at {
            Some(inner) => ([at, &[self.group.to_string(), "hooks".into()]].concat(), inner),
            None => (at.to_vec(), self.group),
        };
        let list = Container::find(text, &path)?.ok_or_else(|| anyhow::anyhow!("`{}` is gone", path.join(".")))?;
        Ok((list, index))
    }
}
