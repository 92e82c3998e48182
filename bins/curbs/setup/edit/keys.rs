//! Sets keys in a TOML file that the user writes too.
//!
//! Each line that curbs adds ends in a comment, and each that it replaces is kept as a comment. So
//! the file alone says how to take the change back.

use anyhow::{Result, anyhow, bail};
use toml::de::{DeTable, DeValue};
use toml::{Table, Value};

use super::lines::Lines;
use super::text::parse;
use crate::setup::mcp::{SERVER, TABLE};

/// Ends each line that curbs adds.
pub const ADDED: &str = "# added by curbs init";
const REPLACED: &str = "# replaced by curbs init: ";

#[derive(Clone, Debug)]
pub struct Key {
    pub path: Vec<String>,
    /// `None` is a key that must not be set.
    pub value: Option<Value>,
    pub if_set: IfSet,
}

/// What to do when the user has given a key another value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum IfSet {
    Fail,
    Keep,
    /// A list keeps the user's items.
    Replace,
}

impl Key {
    pub fn new(path: &[&str], value: impl Into<Value>, if_set: IfSet) -> Self {
        Self { value: Some(value.into()), ..Self::unset(path, if_set) }
    }

    pub fn unset(path: &[&str], if_set: IfSet) -> Self {
        Self { path: path.iter().map(ToString::to_string).collect(), value: None, if_set }
    }

    /// The key as a line at the top of a file.
    pub fn line(&self) -> Option<String> {
        self.value.as_ref().map(|value| format!("{} = {value}", dotted(&self.path)))
    }
}

/// The text with these keys, and with no other that curbs has added.
pub fn set_only(text: &str, keys: &[Key]) -> Result<String> {
    let fresh = add(&remove(text, |_| true), keys)?;
    // Lines that say the same stay where they are.
    Ok(if values(&fresh)? == values(text)? { text.into() } else { fresh })
}

pub fn add(text: &str, keys: &[Key]) -> Result<String> {
    let mut text = text.to_owned();
    // Each line goes in above the one before.
    for key in keys.iter().rev() {
        let all = Value::Table(values(&text)?);
        let mut value = key.value.clone();
        if let Some(present) = key.path.iter().try_fold(&all, |table, name| table.get(name)) {
            if let (Some(Value::Array(ours)), Value::Array(theirs)) = (&mut value, present) {
                ours.retain(|item| !theirs.contains(item));
                ours.splice(..0, theirs.clone());
            }
            match key.if_set {
                _ if value.as_ref() == Some(present) => continue,
                IfSet::Keep => continue,
                IfSet::Fail => bail!("its own `{}` would clash with the settings of curbs", dotted(&key.path)),
                IfSet::Replace => text = comment_out(&text, &key.path)?,
            }
        }
        if let Some(value) = value {
            text = insert(&text, &key.path, &value)?;
            parse(&text).map_err(|clash| anyhow!("its own settings clash with those of curbs ({clash})"))?;
        }
    }
    Ok(text)
}

/// The text without the added keys whose last name is `chosen`, and with what they replaced.
pub fn remove(text: &str, chosen: impl Fn(&str) -> bool) -> String {
    let is_chosen =
        |line: &str| chosen(line.split('=').next().unwrap_or_default().rsplit('.').next().unwrap_or_default().trim());
    let mut text = Lines::of(text);
    text.lines.retain(|line| is_header(line) || !(is_added(line) && is_chosen(line)));
    for line in &mut text.lines {
        if let Some(own) = line.strip_prefix(REPLACED).filter(|own| is_chosen(own)) {
            *line = own.to_owned();
        }
    }
    // A header stays for as long as the table holds a key of the user's.
    for at in (0..text.lines.len()).rev() {
        if text.lines.get(at).is_some_and(|line| is_header(line) && is_added(line)) {
            let mut below = text.lines[at + 1..].iter().take_while(|line| !is_header(line)).map(|line| line.trim());
            if below.all(|line| line.is_empty() || line.starts_with('#')) {
                text.remove_paragraph(at, at);
            }
        }
    }
    text.text()
}

/// `after`, with our MCP server switched off if taking it out of `before` left keys of the user's in its table.
/// A server with no command would void the whole file.
pub fn keep_server_valid(before: &str, after: String) -> Result<String> {
    let server_in = |text: &str| values(text).ok()?.get(TABLE)?.get(SERVER).cloned();
    let is_orphan = server_in(&after).is_some_and(|left| left.get("command").or(left.get("url")).is_none());
    let command = server_in(before).and_then(|server| server.get("command").cloned());
    let Some(command) = command.filter(|_| is_orphan) else { return Ok(after) };
    let key = |name: &str, value: Value| Key::new(&[TABLE, SERVER, name], value, IfSet::Replace);
    let valid = add(&after, &[key("command", command), key("enabled", false.into())])?;
    Ok(if values(&valid)? == values(before)? { before.into() } else { valid })
}

fn is_added(line: &str) -> bool {
    line.trim_end().ends_with(ADDED) && !line.trim_start().starts_with('#')
}

fn is_header(line: &str) -> bool {
    line.trim_start().starts_with('[')
}

fn values(text: &str) -> Result<Table> {
    parse(text)?;
    toml::from_str(text).map_err(|error| anyhow!("{}", error.message()))
}

/// Puts a key under the deepest header that takes it in, since TOML lets a table be opened only once.
fn insert(text: &str, path: &[String], value: &Value) -> Result<String> {
    let document = parse(text)?;
    let mut lines = Lines::of(text);
    let line_below = |depth: usize| format!("{} = {value} {ADDED}", dotted(&path[depth..]));
    let header = (1..path.len()).rev().find_map(|depth| {
        let line = line_at(text, entry(&document, &path[..depth])?.1.start);
        opens(&lines.lines[line], &path[..depth]).then_some((depth, line))
    });
    match header {
        Some((depth, line)) => lines.insert(line + 1, &line_below(depth)),
        // With a header, the user can add keys to the table in the usual way.
        None if path.len() == 2 && entry(&document, &path[..1]).is_none() => {
            lines.append([format!("[{}] {ADDED}", dotted(&path[..1])).as_str(), &line_below(1)]);
        }
        // An editor's `#:schema` line has to stay first.
        None => lines.insert(usize::from(lines.lines[0].starts_with("#:")), &line_below(0)),
    }
    Ok(lines.text())
}

/// Whether `line` is the header of the table at `path`.
fn opens(line: &str, path: &[String]) -> bool {
    let header = Value::Table(toml::from_str(line.trim()).unwrap_or_default());
    let table = path.iter().try_fold(&header, |table, name| table.get(name)).and_then(Value::as_table);
    is_header(line) && table.is_some_and(Table::is_empty)
}

fn comment_out(text: &str, path: &[String]) -> Result<String> {
    let document = parse(text)?;
    let mut lines = Lines::of(text);
    if let Some((key, value)) = entry(&document, path) {
        for line in &mut lines.lines[line_at(text, key.start)..=line_at(text, value.end)] {
            if line.contains('{') || is_header(line) {
                bail!("`{}` is in a table that curbs cannot edit; give it a line of its own", dotted(path));
            }
            line.insert_str(0, REPLACED);
        }
    }
    Ok(lines.text())
}

type Span = std::ops::Range<usize>;

/// Where the last name of `path` stands, and its value.
fn entry(table: &DeTable<'_>, path: &[String]) -> Option<(Span, Span)> {
    let (name, below) = path.split_first()?;
    let (key, value) = table.get_key_value(name.as_str())?;
    match value.get_ref() {
        _ if below.is_empty() => Some((key.span(), value.span())),
        DeValue::Table(table) => entry(table, below),
        _ => None,
    }
}

fn line_at(text: &str, offset: usize) -> usize {
    memchr::memchr_iter(b'\n', &text.as_bytes()[..offset]).count()
}

fn dotted(path: &[String]) -> String {
    let is_bare = |name: &str| name.chars().all(|c| c.is_ascii_alphanumeric() || "_-".contains(c));
    // JSON's escapes mean the same in TOML.
    let quote =
        |name: &String| if is_bare(name) { name.clone() } else { serde_json::Value::from(name.as_str()).to_string() };
    path.iter().map(quote).collect::<Vec<_>>().join(".")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_go_into_any_layout_and_come_out_exactly() {
        let keys = [
            Key::new(&["top"], "x", IfSet::Replace),
            Key::new(&["a", "on"], true, IfSet::Replace),
            Key::new(&["a", "list"], vec!["ours"], IfSet::Replace),
            Key::new(&["b", "c", "~/d"], 1, IfSet::Fail),
            Key::unset(&["gone"], IfSet::Replace),
        ];
        for own in [
            "",
            "x = 1",
            "#:schema s\ngone = 1 # mine\ntop = 'y'\n",
            "\u{feff}[a]\r\non = false\r\nlist = [\r\n  'theirs',\r\n]\r\n",
            "a.other = 1\n[b.e]\nf = 1\n\n",
            "[a.deeper]\nx = 1\n[b]\n[b.c] # here",
        ] {
            let merged = set_only(own, &keys).unwrap();
            let all = values(&merged).unwrap();
            assert_eq!((all["top"].as_str(), all["a"]["on"].as_bool(), all.get("gone")), (Some("x"), Some(true), None));
            assert_eq!(all["a"]["list"].as_array().unwrap().len(), 1 + usize::from(own.contains("theirs")));
            assert_eq!(all["b"]["c"]["~/d"].as_integer(), Some(1));
            assert_eq!(set_only(&merged, &keys).unwrap(), merged);
            assert_eq!(remove(&merged, |_| true), own);
        }
    }

    #[test]
    fn a_header_stays_over_the_users_key_and_a_clash_is_refused() {
        let on = [Key::new(&["a", "on"], true, IfSet::Replace)];
        let text = add("[z]\n", &on).unwrap() + "mine = 1\n";
        assert_eq!(values(&remove(&text, |_| true)).unwrap()["a"].as_table().unwrap().len(), 1);
        assert!(add("a = { on = false, mine = 1 }", &on).is_err() && add("a = { mine = 1 }", &on).is_err());
    }
}
