//! Prints a report as it renders itself, or in one of the AWS CLI's formats.

mod table;
mod text;

use std::borrow::Cow;

use anyhow::Result;
use curbs::Exit;
use curbs::cli::OutputFlags;
use curbs::cli::safe_aws::{Format, Shaping};
use curbs::output::json_parts::JsonParts;
use curbs::output::{self, DEFAULT_BUDGET, Output, Page, Report};
use serde::Serialize;
use serde_json::Value;

use crate::compact;
use crate::query::Query;

/// How the user asked for the answer.
pub struct Printer {
    flags: OutputFlags,
    format: Option<Format>,
    query: Option<Query>,
}

impl Printer {
    pub fn new(flags: OutputFlags, shaping: &Shaping) -> Result<Self> {
        Ok(Self { flags, format: shaping.format, query: shaping.query.as_deref().map(Query::parse).transpose()? })
    }

    pub fn format(&self) -> Option<Format> {
        self.format
    }

    pub fn typed_budget(&self) -> Option<usize> {
        self.flags.budget
    }

    pub fn has_query(&self) -> bool {
        self.query.is_some()
    }

    /// Whether the report is shown as it renders itself.
    pub fn is_compact(&self) -> bool {
        self.format.is_none() && !self.has_query() && !self.flags.json
    }

    /// The AWS CLI's formats are for scripts, so they are cut only on request.
    pub fn output(&self) -> Output {
        Output::new(self.flags, if self.format.is_some() { 0 } else { DEFAULT_BUDGET })
    }

    /// A writer that takes the answer page by page, if it is to be printed whole as JSON.
    pub fn json_parts(&self) -> Option<JsonParts> {
        let is_indented = self.format == Some(Format::Json);
        let is_whole = !self.has_query() && self.output().budget() == usize::MAX;
        (is_whole && (is_indented || self.flags.json)).then(|| JsonParts::new(is_indented))
    }

    /// What `--query` selects, or all of `value`.
    pub fn select<'a>(&self, value: &'a Value) -> Result<Cow<'a, Value>> {
        self.query.as_ref().map_or(Ok(Cow::Borrowed(value)), |query| query.search(value))
    }

    /// Prints one of our own reports, to which `--query` and `--output` apply as to any answer.
    pub fn report(&self, title: &str, report: &impl Report) -> Result<Exit> {
        if self.format.is_none() && !self.has_query() {
            return self.output().print(report);
        }
        let value: Value = serde_json::from_str(&output::to_json(report)?)?;
        self.value(title, &*self.select(&value)?)?;
        Ok(report.exit())
    }

    pub fn value(&self, title: &str, value: &Value) -> Result<Exit> {
        match self.format {
            // The AWS CLI prints nothing for an empty answer.
            Some(Format::Json) if value.as_object().is_some_and(serde_json::Map::is_empty) => Ok(Exit::Done),
            Some(Format::Json) => self.output().print_indented(value).and(Ok(Exit::Done)),
            Some(Format::Text) => self.lines(&text::render(value)),
            Some(Format::Table) => self.lines(&table::render(title, value)),
            None => self.output().print(&Selection(value)),
        }
    }

    /// Prints text with no heading.
    pub fn lines(&self, text: &str) -> Result<Exit> {
        self.output().print(&Lines(text))
    }
}

#[derive(Serialize)]
struct Selection<'a>(&'a Value);

impl Report for Selection<'_> {
    fn render(&self, page: &mut Page) {
        compact::render_selection(self.0, page);
    }
}

#[derive(Serialize)]
struct Lines<'a>(&'a str);

impl Report for Lines<'_> {
    fn render(&self, page: &mut Page) {
        if !self.0.is_empty() {
            page.line(self.0);
        }
    }
}

/// A value as Python prints it, which is what scripts written for the AWS CLI test for.
fn as_python_prints(value: &Value) -> Cow<'_, str> {
    let nested =
        |value: &Value| value.as_str().map_or_else(|| as_python_prints(value).into_owned(), |text| format!("'{text}'"));
    match value {
        Value::Null => "None".into(),
        Value::Bool(true) => "True".into(),
        Value::Bool(false) => "False".into(),
        Value::Number(number) => number.to_string().into(),
        Value::String(text) => text.into(),
        Value::Array(items) => format!("[{}]", items.iter().map(nested).collect::<Vec<_>>().join(", ")).into(),
        Value::Object(fields) => {
            let pairs: Vec<_> = fields.iter().map(|(key, field)| format!("'{key}': {}", nested(field))).collect();
            format!("{{{}}}", pairs.join(", ")).into()
        }
    }
}

/// The keys that hold a scalar in any of `items`, or with `scalar` false an array or object, sorted.
fn keys_holding(items: &[Value], scalar: bool) -> Vec<&str> {
    let fields = items.iter().filter_map(Value::as_object).flatten();
    let keys = fields.filter(|(_, field)| crate::fields::is_scalar(field) == scalar).map(|(key, _)| key.as_str());
    keys.collect::<std::collections::BTreeSet<_>>().into_iter().collect()
}
