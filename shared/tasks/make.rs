//! Reads a Makefile's rules, and those of its variables that are plain text.

use std::collections::HashMap;
use std::path::Path;
use std::sync::LazyLock;

use regex::Regex;

use super::{Body, read_first};

pub(super) const FILES: [&str; 3] = ["GNUmakefile", "makefile", "Makefile"];
/// How deep variables may refer to variables, and how long they may grow.
const MAX_DEPTH: usize = 8;
const MAX_LENGTH: usize = 16 << 10;

static ASSIGNMENT: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^(export\s+|override\s+)?([\w.-]+)\s*([:?+!]*)=\s*(.*)$").expect("the pattern is valid")
});

pub(super) fn has(dir: &Path, name: &str) -> bool {
    read_first(dir, &FILES).lines().filter_map(split_rule).any(|(targets, _)| is_among(targets, name))
}

pub(super) fn body(dir: &Path, name: &str) -> Option<Body> {
    let text = read_first(dir, &FILES);
    let file = Makefile::parse(&text, name, dir)?;
    // Whether a file is out of date, only make can say.
    let is_file = name.contains(['/', '.']) || dir.join(name).exists();
    if !file.has_rule || (is_file && !file.is_phony && name != "test") {
        return None;
    }
    let mut body = Body::default();
    for variable in &file.exported {
        body.variables.push((variable.to_string(), file.expand(&format!("$({variable})"), MAX_DEPTH)?));
    }
    let prerequisites = file.expand(&file.prerequisites, MAX_DEPTH)?;
    let needs_making = |name: &&str| *name != "|" && (has(dir, name) || !dir.join(name).exists());
    body.before = prerequisites.split_whitespace().filter(needs_making).map(String::from).collect();
    for line in &file.recipe {
        let line = file.expand(&line.replace("$@", name), MAX_DEPTH)?;
        let line = line.trim_start_matches(['@', '+', ' ', '\t']);
        // After a `-`, make goes on whatever the command's status.
        body.scripts.push(Some(line).filter(|line| !line.starts_with('-'))?.to_owned());
    }
    Some(body)
}

/// The targets of a rule's first line, and what follows its colon.
fn split_rule(line: &str) -> Option<(&str, &str)> {
    let (targets, rest) = line.split_once(':').filter(|_| !line.starts_with(['\t', '#']))?;
    let rest = rest.trim_start_matches(':');
    (!targets.contains('=') && !rest.starts_with('=')).then_some((targets, rest))
}

fn is_among(names: &str, name: &str) -> bool {
    names.split_whitespace().any(|other| other == name)
}

/// A Makefile's variables, and one of its rules.
#[derive(Default)]
struct Makefile<'a> {
    /// `None` for a value that only make can work out.
    variables: HashMap<&'a str, Option<String>>,
    exported: Vec<&'a str>,
    includes_others: bool,
    has_rule: bool,
    is_phony: bool,
    prerequisites: String,
    recipe: Vec<&'a str>,
}

impl<'a> Makefile<'a> {
    fn parse(text: &'a str, target: &str, dir: &Path) -> Option<Self> {
        let mut file = Self::default();
        file.variables.extend([("MAKE", Some("make".into())), ("CURDIR", dir.to_str().map(String::from))]);
        let (mut open_conditions, mut is_in_rule) = (0_usize, false);
        for line in text.lines() {
            if let Some(command) = line.strip_prefix('\t').filter(|_| is_in_rule) {
                file.recipe.push(Some(command).filter(|_| open_conditions == 0)?);
                continue;
            }
            let statement = line.split('#').next().unwrap_or_default().trim();
            let words: Vec<_> = statement.split_whitespace().collect();
            if let Some(groups) =
                ASSIGNMENT.captures(statement).filter(|_| open_conditions > 0 || !line.starts_with('\t'))
            {
                let part = |index| groups.get(index).map_or("", |group| group.as_str());
                file.assign(part(2), part(3), Some(part(4)).filter(|_| open_conditions == 0));
                file.exported.extend(part(1).starts_with("export").then_some(part(2)));
                is_in_rule = false;
                continue;
            }
            match words[..] {
                _ if line.starts_with('\t') && open_conditions == 0 => {}
                ["ifeq" | "ifneq" | "ifdef" | "ifndef", ..] => open_conditions += 1,
                ["endif"] => open_conditions = open_conditions.saturating_sub(1),
                ["include" | "-include" | "sinclude", ..] => file.includes_others = true,
                ["define", name, ..] => file.assign(name, "", None),
                ["export"] | [".EXPORT_ALL_VARIABLES:" | ".ONESHELL:", ..] => return None,
                ["export", ref names @ ..] => file.exported.extend(names),
                _ => {
                    let Some((targets, rest)) = split_rule(line) else { continue };
                    file.is_phony |= targets.trim() == ".PHONY" && is_among(rest, target);
                    is_in_rule = is_among(targets, target);
                    if is_in_rule {
                        file.add_rule(rest).filter(|()| open_conditions == 0)?;
                    }
                }
            }
        }
        Some(file)
    }

    /// `None` for a line that sets a variable for this target alone.
    fn add_rule(&mut self, after_colon: &'a str) -> Option<()> {
        let rule = after_colon.split('#').next().unwrap_or_default();
        let (prerequisites, command) = rule.split_once(';').unwrap_or((rule, ""));
        self.has_rule = true;
        self.prerequisites += &format!(" {prerequisites}");
        self.recipe.push(command);
        (!prerequisites.contains('=')).then_some(())
    }

    fn assign(&mut self, name: &'a str, operator: &str, value: Option<&str>) {
        let known = self.variables.get(name).cloned().or_else(|| std::env::var(name).ok().map(Some));
        let value = match (operator, known) {
            ("!", _) => None,
            ("?", Some(known)) => known,
            ("+", Some(known)) => known.zip(value).map(|(known, value)| format!("{known} {value}")),
            (":" | "::", _) => value.and_then(|value| self.expand(value, MAX_DEPTH)),
            _ => value.map(String::from),
        };
        self.variables.insert(name, value);
    }

    fn expand(&self, text: &str, depth: usize) -> Option<String> {
        let (mut expanded, mut rest) = (String::new(), text);
        while let Some((before, reference)) = rest.split_once('$') {
            expanded += before;
            if let Some(after) = reference.strip_prefix('$') {
                expanded.push('$');
                rest = after;
                continue;
            }
            let (name, after) = reference.strip_prefix(['(', '{'])?.split_once([')', '}'])?;
            let is_plain = name.chars().all(|c| c.is_alphanumeric() || "_.-".contains(c));
            expanded += &match self.variables.get(name) {
                Some(value) if depth > 0 && expanded.len() < MAX_LENGTH => self.expand(value.as_ref()?, depth - 1)?,
                None if is_plain && !self.includes_others => std::env::var(name).unwrap_or_default(),
                _ => return None,
            };
            rest = after;
        }
        Some(expanded + rest)
    }
}
