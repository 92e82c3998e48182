//! The settings that differ between two revisions. A masked value is compared by its fingerprint.

use std::collections::BTreeMap;

use curbs::output::Page;
use curbs::output::words::clip;
use serde::Serialize;
use serde_json::Value;

use crate::compact::cell;
use crate::fields::is_blank;
use crate::mask::MASK;

const VALUE_LIMIT: usize = 200;

/// One revision's settings, by path.
#[derive(Default)]
pub struct Settings(BTreeMap<String, Setting>);

struct Setting {
    /// Absent if it is masked.
    shown: Option<String>,
    fingerprint: String,
}

#[derive(Serialize)]
pub struct Changes {
    from: String,
    to: String,
    settings: Vec<Change>,
}

#[derive(Serialize)]
struct Change {
    name: String,
    kind: &'static str,
    before: Option<String>,
    after: Option<String>,
}

impl Settings {
    /// `fingerprints` has the form of `masked`. `ignored` are the top-level fields that are no settings.
    pub fn read(masked: &Value, fingerprints: &Value, ignored: &[&str]) -> Self {
        let mut settings = Self::default();
        for (name, field, fingerprint) in paired_fields(masked, fingerprints) {
            if !ignored.contains(&name.as_str()) {
                settings.add(name.clone(), field, fingerprint);
            }
        }
        settings
    }

    fn add(&mut self, path: String, value: &Value, fingerprints: &Value) {
        match value {
            _ if is_blank(value) => {}
            Value::Object(fields) => {
                for (name, field, fingerprint) in paired_fields(value, fingerprints) {
                    match name.as_str() {
                        "name" if path.ends_with(field.as_str().unwrap_or_default()) => {}
                        "value" if fields.contains_key("name") => self.add(path.clone(), field, fingerprint),
                        _ => self.add(format!("{path}.{name}"), field, fingerprint),
                    }
                }
            }
            // ECS lists containers and variables in no fixed order, so they go by name.
            Value::Array(items) if items.iter().all(Value::is_object) => {
                for (at, item) in items.iter().enumerate() {
                    let name = item["name"].as_str().map_or_else(|| at.to_string(), str::to_owned);
                    self.add(format!("{path}.{name}"), item, &fingerprints[at]);
                }
            }
            _ => {
                let shown = Some(cell(value)).filter(|text| !text.contains(MASK)).map(|text| clip(&text, VALUE_LIMIT));
                self.0.insert(path, Setting { shown, fingerprint: fingerprints.to_string() });
            }
        }
    }
}

/// Masking may rewrite a key, but keeps the order.
fn paired_fields<'a>(
    masked: &'a Value,
    fingerprints: &'a Value,
) -> impl Iterator<Item = (&'a String, &'a Value, &'a Value)> {
    let fields = |value: &'a Value| value.as_object().into_iter().flatten();
    fields(masked).zip(fields(fingerprints)).map(|((name, field), (_, fingerprint))| (name, field, fingerprint))
}

impl Changes {
    /// Each revision comes with its name.
    pub fn between((from, old): (&str, &Settings), (to, new): (&str, &Settings)) -> Self {
        let names = new.0.keys().chain(old.0.keys().filter(|name| !new.0.contains_key(*name)));
        let change = |name: &String| {
            let (before, after) = (old.0.get(name), new.0.get(name));
            let kind = match (before, after) {
                (Some(before), Some(after)) if before.fingerprint == after.fingerprint => return None,
                (Some(_), Some(_)) => "changed",
                (None, _) => "added",
                (_, None) => "removed",
            };
            let shown = |setting: Option<&Setting>| setting?.shown.clone();
            let name = name.trim_start_matches("containerDefinitions.").to_owned();
            Some(Change { name, kind, before: shown(before), after: shown(after) })
        };
        Self { from: from.to_owned(), to: to.to_owned(), settings: names.filter_map(change).collect() }
    }

    pub fn is_empty(&self) -> bool {
        self.settings.is_empty()
    }

    pub fn render(&self, page: &mut Page) {
        let Self { from, to, settings } = self;
        page.line(if self.is_empty() {
            format!("no setting changed from {from} to {to}")
        } else {
            format!("from {from} to {to}:")
        });
        for Change { name, kind, before, after } in settings {
            let values = match (*kind, before.as_deref(), after.as_deref()) {
                (_, None, None) => "value hidden".to_owned(),
                ("changed", before, after) => {
                    format!("{} -> {}", before.unwrap_or("hidden"), after.unwrap_or("hidden"))
                }
                (_, Some(only), _) | (_, _, Some(only)) => only.to_owned(),
            };
            page.line(format!("  {kind} {name} ({values})"));
        }
    }
}
