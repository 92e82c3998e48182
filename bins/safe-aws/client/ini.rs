//! The INI dialect of the AWS CLI, which is that of Python's `configparser`.

use std::collections::BTreeMap;

use anyhow::{Result, bail};

/// A section's keys, in lower case, and their values.
pub type Section = BTreeMap<String, String>;

/// Its keys hold for every other section of the file.
const SHARED: &str = "DEFAULT";

/// The sections in the order of the file. An error names a line and never quotes it, as it may hold a key.
pub fn parse(text: &str) -> Result<Vec<(String, Section)>> {
    let mut sections: Vec<(String, Section)> = Vec::new();
    // The last key and its indent. A line that is indented further continues its value.
    let mut open_key: Option<(String, usize)> = None;
    for (number, whole) in (1..).zip(text.replace("\r\n", "\n").split(['\n', '\r'])) {
        let line = whole.trim();
        if line.is_empty() || line.starts_with(['#', ';']) {
            continue;
        }
        let indent = whole.chars().take_while(|c| c.is_whitespace()).count();
        if let (Some((key, key_indent)), Some((_, section))) = (&open_key, sections.last_mut())
            && indent > *key_indent
        {
            section.entry(key.clone()).or_default().extend(["\n", line]);
        } else if let Some((name, _)) = line.strip_prefix('[').and_then(|rest| rest.rsplit_once(']')) {
            if name != SHARED && sections.iter().any(|(known, _)| known == name) {
                bail!("on line {number}: [{name}] stands twice");
            }
            sections.push((name.to_owned(), Section::new()));
            open_key = None;
        } else {
            let (Some((key, value)), Some((_, section))) = (line.split_once(['=', ':']), sections.last_mut()) else {
                bail!("on line {number}: expected [SECTION], or KEY = VALUE under one");
            };
            let key = key.trim().to_lowercase();
            if section.insert(key.clone(), value.trim().to_owned()).is_some() {
                bail!("on line {number}: this key stands twice in its section");
            }
            open_key = Some((key, indent));
        }
    }
    let shared: Section = sections.extract_if(.., |(name, _)| name == SHARED).flat_map(|(_, keys)| keys).collect();
    Ok(sections.into_iter().map(|(name, own)| (name, shared.clone().into_iter().chain(own).collect())).collect())
}

/// One of the indented `key = value` lines that make up the value `lines`.
pub fn nested<'a>(lines: &'a str, key: &str) -> Option<&'a str> {
    let mut pairs = lines.lines().filter_map(|line| line.split_once('='));
    pairs.rfind(|(name, _)| name.trim() == key).map(|(_, value)| value.trim())
}
