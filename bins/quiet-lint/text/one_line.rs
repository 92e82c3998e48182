//! The forms in which one line holds a whole finding.

use std::sync::LazyLock;

use percent_encoding::percent_decode_str;
use regex::{Captures, Regex};

use super::pattern;
use crate::finding::Finding;

/// `file:line:column: text` and its relatives, as in gcc, Go, mypy, pyright, tsc and Maven.
static PLACED: LazyLock<Regex> = LazyLock::new(|| {
    let start = r"^\s*(?:vet: |\[(?<level>ERROR|WARN\w*)\] )?(?<file>[^\s:][^:]*?)";
    let place = r"(?::(?<line>\d+)(?::\d+)?(?::| -)|\((?<line2>\d+),\d+\):|:\[(?<line3>\d+),\d+\])";
    let severity = r"(?:(?<severity>(?i:(?:fatal )?error|warning|note|information|info|style))(?: (?<code>[A-Z]+\d+)|\[(?<code2>[\w-]+)\])?: )?";
    pattern(&format!(r"{start}{place} {severity}(?<text>.+)"))
});
static RULE_FIRST: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^(?<rule>[A-Z]{1,5}\d{3,4}|invalid-syntax|unformatted):?(?: \[\*\])? (?<text>.+)"));
static RULE_LAST: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"^(?<text>.+?)\s+(?:\[(?<rule>[\w@/.=-]+)\]|\((?<rule2>report[A-Z]\w+|[a-z][a-z\d-]{2,})\))$")
});
static UNFORMATTED: LazyLock<Regex> = LazyLock::new(|| pattern(r"^(?:\[warn\]|[Ww]ould reformat:?) (?<file>.+)$"));
static UNPARSED: LazyLock<Regex> = LazyLock::new(|| {
    let prettier = r"\[error\] (?<file>.+?): SyntaxError: (?<text>.*?)(?: \((?<line>\d+):\d+\))?";
    let ruff = r"error: Failed to parse (?<file2>.+?):(?<line2>\d+):\d+: (?<text2>.*)";
    pattern(&format!("^(?:{prettier}|{ruff})$"))
});
static UNPLACED_TSC: LazyLock<Regex> = LazyLock::new(|| pattern(r"^error (?<rule>TS\d+): (?<text>.*)"));
/// A GitHub Actions annotation.
static ANNOTATION: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^::(?<severity>error|warning|notice) (?<properties>.*?)::(?<text>.*)"));

/// The text of a group. Alternatives for one group are called `NAME`, `NAME2` and `NAME3`.
pub fn group<'t>(found: &Captures<'t>, name: &str) -> &'t str {
    let mut alternatives = ["", "2", "3"].into_iter().filter_map(|suffix| found.name(&format!("{name}{suffix}")));
    alternatives.next().map_or("", |found| found.as_str())
}

pub fn number(found: &Captures<'_>) -> Option<u32> {
    group(found, "line").parse().ok()
}

/// The file is as the line gives it, and may not exist.
pub fn parse(line: &str) -> Option<Finding> {
    if let Some(found) = ANNOTATION.captures(line) {
        annotation(&found)
    } else if let Some(found) = UNFORMATTED.captures(line) {
        Some(Finding::unformatted(group(&found, "file"), None))
    } else if let Some(found) = UNPARSED.captures(line) {
        Some(Finding::new(group(&found, "file"), number(&found), "syntax", group(&found, "text")))
    } else if let Some(found) = UNPLACED_TSC.captures(line) {
        Some(Finding::new("", None, group(&found, "rule"), group(&found, "text")))
    } else {
        PLACED.captures(line).map(|found| placed(&found))
    }
}

fn placed(found: &Captures<'_>) -> Finding {
    let (file, mut rule, mut text) = (group(found, "file"), group(found, "code"), group(found, "text"));
    if let Some(named) = RULE_FIRST.captures(text).or_else(|| RULE_LAST.captures(text)).filter(|_| rule.is_empty()) {
        (rule, text) = (group(&named, "rule"), group(&named, "text"));
    }
    if rule == "unformatted" {
        return Finding::unformatted(file, number(found));
    }
    let severity = [group(found, "severity"), group(found, "level")].into_iter().find(|word| !word.is_empty());
    Finding::new(file, number(found), rule, text).with_severity(severity.unwrap_or_default())
}

fn annotation(found: &Captures<'_>) -> Option<Finding> {
    let decode = |text: &str| percent_decode_str(text).decode_utf8_lossy().into_owned();
    let property = |name: &str| {
        let mut pairs = group(found, "properties").split(',').filter_map(|pair| pair.split_once('='));
        pairs.find(|(key, _)| *key == name).map(|(_, value)| decode(value))
    };
    let (file, line) = (property("file")?, property("line").and_then(|line| line.parse().ok()));
    let finding = from_biome(&file, line, &property("title").unwrap_or_default(), &decode(group(found, "text")));
    Some(finding.with_severity(group(found, "severity")))
}

/// For a file that is not formatted, biome's message only leads up to a diff.
pub fn from_biome(file: &str, line: Option<u32>, rule: &str, text: &str) -> Finding {
    let is_diff = rule == "format" && (text.starts_with("Formatter would") || text.starts_with("File content differs"));
    if is_diff { Finding::unformatted(file, None) } else { Finding::new(file, line, rule, text) }
}

/// Whether a finding on `line` is a note about the `open` one. shellcheck's notes stand alone, and have a rule.
pub fn explains(line: &str, finding: &Finding, open: &Finding) -> bool {
    line.contains(": note: ") && finding.rule.is_empty() && finding.file == open.file
}
