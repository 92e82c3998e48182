//! One thing that a checker found.

use curbs::output::{sanitize, words};
use serde::{Deserialize, Serialize};

const MAX_LINE: usize = 400;
const MAX_EXPLANATION_LINES: usize = 20;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    #[default]
    Error,
    Warning,
}

impl Severity {
    /// From any checker's word for it. What is less than an error counts as a warning.
    pub fn from_word(word: &str) -> Self {
        match word.to_lowercase().as_str() {
            "warning" | "warn" | "note" | "notice" | "info" | "information" | "style" | "hint" => Self::Warning,
            _ => Self::Error,
        }
    }

    pub fn word(self) -> &'static str {
        if self == Self::Error { "error" } else { "warning" }
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Finding {
    pub severity: Severity,
    /// From the project's root. It is empty for a finding about no one file.
    pub file: String,
    pub line: Option<u32>,
    /// Such as `F401` or `no-debugger`. It is empty where the checker has no names.
    pub rule: String,
    pub message: String,
    /// What a compiler says besides: its labels, notes and suggestions.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub explanation: Vec<String>,
    /// The checker or task that found it.
    pub check: String,
    /// Whether its file has changed in the work in hand.
    pub changed: bool,
}

impl Finding {
    /// An error. `file` is as the checker wrote it, and the lines of `text` after its first are the explanation.
    pub fn new(file: &str, line: Option<u32>, rule: &str, text: &str) -> Self {
        let mut lines = text.trim().lines().map(|line| line.trim().to_owned());
        let message = lines.next().unwrap_or_default();
        let line = line.filter(|line| *line > 0);
        Self { file: file.into(), line, rule: rule.into(), message, explanation: lines.collect(), ..Self::default() }
    }

    pub fn unformatted(file: &str, line: Option<u32>) -> Self {
        Self::new(file, line, "format", "not formatted")
    }

    #[must_use]
    pub fn with_severity(self, word: &str) -> Self {
        Self { severity: Severity::from_word(word), ..self }
    }

    /// Whether the file cannot be parsed, after which a type checker looks at no other file.
    pub fn is_syntax_error(&self) -> bool {
        self.rule == "syntax" || (self.rule.starts_with("TS1") && self.rule.len() == "TS1005".len())
    }

    /// Redacts its text, and then shortens what is too long to read.
    pub fn tidy(&mut self) {
        let text = format!("{}\n{}", self.message, self.explanation.join("\n"));
        let text = sanitize(&text);
        let mut lines = text.lines().map(|line| words::clip(line, MAX_LINE));
        self.message = lines.next().unwrap_or_default();
        let mut lines = lines.filter(|line| !line.is_empty());
        self.explanation = lines.by_ref().take(MAX_EXPLANATION_LINES).collect();
        let left = lines.count();
        self.explanation.extend((left > 0).then(|| format!("[{} in the log]", words::count(left, "more line"))));
    }

    /// `src/cart.py:12`.
    pub fn place(&self) -> String {
        match self.line {
            Some(line) => format!("{}:{line}", self.file),
            None if self.file.is_empty() => self.check.clone(),
            None => self.file.clone(),
        }
    }

    /// `src/cart.py:12: error F401: unused import`, and the explanation below it.
    pub fn text(&self) -> String {
        let rule = if self.rule.is_empty() { String::new() } else { format!(" {}", self.rule) };
        let explanation: String = self.explanation.iter().map(|line| format!("\n  {line}")).collect();
        format!("{}: {}{rule}: {}{explanation}", self.place(), self.severity.word(), self.message)
    }
}
