//! The `hooks` table, which has the same shape in both agents.

use regex::Regex;
use serde_json::Value;

/// One configured hook.
#[derive(Clone, Debug)]
pub struct Handler {
    /// `PreToolUse`, `Stop` and so on.
    pub event: String,
    pub matcher: Option<String>,
    /// The position of its group in the event's list, and its own in the group.
    pub position: (usize, usize),
    /// The entry as written.
    pub entry: Value,
}

impl Handler {
    /// Every hook under the `hooks` key of a settings file.
    pub(super) fn all_in(settings: &Value) -> Vec<Self> {
        let mut handlers = Vec::new();
        for (event, groups) in settings["hooks"].as_object().into_iter().flatten() {
            for (outer, group) in groups.as_array().into_iter().flatten().enumerate() {
                let entries = group["hooks"].as_array().into_iter().flatten().enumerate();
                handlers.extend(entries.map(|(inner, entry)| Self {
                    event: event.clone(),
                    matcher: group["matcher"].as_str().map(String::from),
                    position: (outer, inner),
                    entry: entry.clone(),
                }));
            }
        }
        handlers
    }

    /// The shell command, unless the hook is a prompt, a URL or the like.
    pub fn command(&self) -> Option<&str> {
        self.entry["command"].as_str().filter(|_| self.entry["type"] == "command")
    }

    /// Its key in the settings file.
    pub fn key(&self) -> String {
        format!("hooks.{}[{}].hooks[{}]", self.event, self.position.0, self.position.1)
    }

    /// Whether the matcher takes in `tool`. It is a list of exact names, or else a regular expression.
    pub fn watches(&self, tool: &str) -> bool {
        match self.matcher.as_deref() {
            None | Some("" | "*") => true,
            Some(names) if names.chars().all(|c| c.is_ascii_alphanumeric() || "_|, ".contains(c)) => {
                names.split(['|', ',']).any(|name| name.trim() == tool)
            }
            Some(pattern) => Regex::new(pattern).is_ok_and(|pattern| pattern.is_match(tool)),
        }
    }
}
