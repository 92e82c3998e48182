//! The columns that `policies/aws-views.toml` chooses for an operation.

use std::borrow::Cow;

use serde::Deserialize;
use serde_json::Value;

use super::outline::cell;
use super::{Grid, Keep};
use crate::fields::{Fields, format_time, name_tag, short_name};
use crate::ingress::Rule;
use crate::query::Query;

const BUILT_IN: &str = include_str!("../../../policies/aws-views.toml");

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct View {
    rows: String,
    pub noun: String,
    #[serde(default)]
    pub keep: Keep,
    columns: Vec<Column>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Column {
    Plain(String, String),
    Styled(String, String, Style),
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Style {
    Time,
    Short,
    NameTag,
    Rules,
}

impl View {
    /// Parses only the one table, since a call needs no other.
    pub fn of(service: &str, command: &str) -> Option<Self> {
        let heading = format!("[{service}.{command}]");
        let mut lines = BUILT_IN.lines();
        lines.find(|line| *line == heading)?;
        let table: Vec<_> = lines.take_while(|line| !line.starts_with('[')).collect();
        Some(toml::from_str(&table.join("\n")).expect("the built-in views are valid"))
    }

    /// The field of the answer that the rows come from.
    pub fn key(&self) -> &str {
        self.rows.split(['[', '.']).next().unwrap_or_default()
    }

    pub fn rows<'a>(&self, answer: &'a Value) -> Vec<Cow<'a, Value>> {
        built_in(&self.rows).items(answer)
    }

    pub fn grid(&self, rows: &[&Value]) -> Grid {
        let column = |column: &Column| {
            let (heading, path, style) = match column {
                Column::Plain(heading, path) => (heading, built_in(path), None),
                Column::Styled(heading, path, style) => (heading, built_in(path), Some(*style)),
            };
            let value = |row| search(&path, row);
            let cells = rows.iter().map(|row| style.map_or_else(|| cell(&value(row)), |s| cell(&s.apply(&value(row)))));
            (heading.clone(), cells.collect())
        };
        Grid::new(self.columns.iter().map(column).collect())
    }
}

impl Style {
    fn apply(self, value: &Value) -> Value {
        match (self, value) {
            (_, Value::Null) => Value::Null,
            (Self::Rules, _) => {
                value.items().iter().map(|rule| Rule::read(rule).to_string()).collect::<Vec<_>>().join("; ").into()
            }
            (_, Value::Array(items)) => items.iter().map(|item| self.apply(item)).collect(),
            (Self::Time, _) => value.time().map_or_else(|| value.clone(), |time| format_time(Some(time)).into()),
            (Self::Short, _) => short_name(value.text()).into(),
            (Self::NameTag, _) => name_tag(value).into(),
        }
    }
}

fn built_in(path: &str) -> Query {
    Query::parse(path).expect("the built-in views are valid")
}

/// A function fails on a field that is absent, which for a view is an empty cell.
fn search<'a>(path: &Query, value: &'a Value) -> Cow<'a, Value> {
    path.search(value).unwrap_or(Cow::Owned(Value::Null))
}

#[cfg(test)]
mod tests {
    use serde_json::{Map, json};

    use super::*;
    use crate::client::{Kind, Operation, Shape};

    /// An answer with every field set.
    fn sample(shape: Shape<'_>, depth: usize) -> Value {
        match shape.kind() {
            _ if depth == 0 => Value::Null,
            Kind::Structure => {
                let fields = shape.members().map(|member| (member.name.to_owned(), sample(member.shape, depth - 1)));
                fields.collect::<Map<_, _>>().into()
            }
            Kind::List(item) => vec![sample(item, depth - 1)].into(),
            Kind::Map(inner) => json!({ "key": sample(inner, depth - 1) }),
            _ if shape.name() == "policyDocumentType" => {
                json!({ "Statement": { "Effect": "Allow", "Principal": "*" } })
            }
            _ => "text".into(),
        }
    }

    #[test]
    fn every_column_names_a_field_of_its_operation() {
        let file: toml::Table = toml::from_str(BUILT_IN).unwrap();
        for (service, views) in &file {
            for command in views.as_table().unwrap().keys() {
                let operation = Operation::find(service, command).unwrap();
                let view = View::of(service, command).unwrap();
                let answer = sample(operation.output(), 10);
                let rows = view.rows(&answer);
                assert_eq!(rows.len(), 1, "{service} {command}");
                for Column::Plain(heading, path) | Column::Styled(heading, path, _) in &view.columns {
                    let found = built_in(path).search(&rows[0]).unwrap();
                    assert!(!crate::fields::is_blank(&found), "{service} {command}: {heading}");
                }
            }
        }
    }
}
