//! Checks the types of known keys, as the agents do before they accept a file. No message quotes
//! a value, which may be a credential.

use serde_json::Value;

pub(super) enum Shape {
    Flag,
    Text,
    /// A whole number, zero or more.
    Count,
    /// A whole number, one or more.
    Positive,
    List,
    Texts,
    Table,
    OneOf(&'static [&'static str]),
    Either(&'static Shape, &'static Shape),
}

impl Shape {
    fn fits(&self, value: &Value) -> bool {
        match self {
            Self::Flag => value.is_boolean(),
            Self::Text => value.is_string(),
            Self::Count => value.is_u64(),
            Self::Positive => value.as_f64().is_some_and(|number| number >= 1.0 && number.fract() == 0.0),
            Self::List => value.is_array(),
            Self::Texts => value.as_array().is_some_and(|items| items.iter().all(Value::is_string)),
            Self::Table => value.is_object(),
            Self::OneOf(words) => words.iter().any(|word| value == word),
            Self::Either(one, other) => one.fits(value) || other.fits(value),
        }
    }

    fn describe(&self) -> String {
        match self {
            Self::Flag => "true or false".into(),
            Self::Text => "a string".into(),
            Self::Count => "a whole number".into(),
            Self::Positive => "a whole number above 0".into(),
            Self::List => "a list".into(),
            Self::Texts => "a list of strings".into(),
            Self::Table => "a table of keys".into(),
            Self::OneOf(words) => format!("one of \"{}\"", words.join("\", \"")),
            Self::Either(one, _) => one.describe(),
        }
    }
}

/// Checks those of `keys` that are present. In a dotted key, `*` stands for every name.
pub(super) fn check(values: &Value, keys: &[(&str, Shape)]) -> Result<(), String> {
    for (key, shape) in keys {
        let mut found = vec![(String::new(), values)];
        for step in key.split('.') {
            let tables = found.iter().filter_map(|(path, value)| Some((path, value.as_object()?)));
            let fields = tables.flat_map(|(path, table)| table.iter().map(move |(name, value)| (path, name, value)));
            let wanted = fields.filter(|(_, name, _)| step == "*" || step == *name);
            found = wanted.map(|(path, name, value)| (format!("{path}.{name}"), value)).collect();
        }
        if let Some((path, _)) = found.iter().find(|(_, value)| !shape.fits(value)) {
            return Err(format!("`{}` must be {}", &path[1..], shape.describe()));
        }
    }
    Ok(())
}

/// Checks one event's list of `{matcher, hooks: [{type, command, timeout}]}`.
pub(super) fn check_hook_groups(event: &str, groups: &Value, needs_hooks: bool) -> Result<(), String> {
    let entry_fits = |entry: &Value| {
        entry["type"].is_string()
            && (entry["type"] != "command" || entry["command"].is_string())
            && (entry["timeout"].is_null() || entry["timeout"].is_number())
    };
    let group_fits = |group: &Value| {
        let entries =
            group.get("hooks").map(|entries| entries.as_array().is_some_and(|all| all.iter().all(entry_fits)));
        group.is_object()
            && (group["matcher"].is_null() || group["matcher"].is_string())
            && entries.unwrap_or(!needs_hooks)
    };
    if groups.as_array().is_some_and(|groups| groups.iter().all(group_fits)) {
        return Ok(());
    }
    Err(format!(
        r#"`hooks.{event}` must be a list of {{"matcher": …, "hooks": [{{"type": "command", "command": …}}]}}"#
    ))
}

/// Strict JSON, with the usual slips called by their names.
pub(super) fn parse_json(text: &str) -> Result<Value, String> {
    serde_json::from_str(text).map_err(|error| {
        let line = text.lines().nth(error.line().saturating_sub(1)).unwrap_or_default();
        let rest = line.get(error.column().saturating_sub(1)..).unwrap_or_default();
        if error.is_eof() {
            format!("the JSON is cut off at line {}", error.line())
        } else if rest.starts_with("//") || rest.starts_with("/*") {
            format!("JSON allows no comment, at line {}", error.line())
        } else {
            error.to_string()
        }
    })
}
