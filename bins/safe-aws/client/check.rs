//! What parameters must be like before anything is sent.

use anyhow::{Result, bail, ensure};
use curbs::Error;
use curbs::error::nearest;
use serde::Deserialize;
use serde_json::Value;

use super::catalogue::Operation;
use super::protocol::{self, scalar};
use super::quirks;
use super::shape::{Kind, Shape};

/// A parameter that turns a harmless read into one that is not.
#[derive(Debug, Deserialize)]
pub(super) struct Guard {
    member: String,
    /// The values that are safe. ServiceSummary these, and not the others, leaves no room for another spelling.
    #[serde(default)]
    only: Vec<Value>,
    /// What is sent when the parameter is left out, if AWS's default is not safe.
    default: Option<Value>,
    reason: String,
}

impl Operation {
    /// Refuses dangerous parameters and rejects ill-formed ones, with no credentials or network.
    pub fn check(&self, parameters: &Value) -> Result<()> {
        for Guard { member, only, reason, .. } in &self.guards {
            if parameters.get(member).is_some_and(|value| !value.is_null() && !only.contains(value)) {
                let flag = self.input().member(member).map_or(member.as_str(), |member| member.flag());
                let choices: Vec<_> = only.iter().filter_map(Value::as_str).collect();
                let hint = match choices[..] {
                    [] => "leave it out, or ask the user".to_owned(),
                    _ => format!("it may be one of: {}", choices.join(", ")),
                };
                bail!(Error::refused(format!("this --{flag} is not allowed for `{self}`: {reason}")).hint(hint));
            }
        }
        let help = format!("`safe-aws {self} --help` lists the parameters");
        check_value(self.input(), parameters, "").map_err(|problem| Error::usage(problem).hint(help))?;
        quirks::check(self, parameters)?;
        protocol::encode(self, &self.complete(parameters)).map(drop)
    }

    /// Why a parameter is refused, or some of its values are.
    pub fn refusal(&self, member: &str) -> Option<&str> {
        self.guards.iter().find(|guard| guard.member == member).map(|guard| guard.reason.as_str())
    }

    /// The parameters as they are sent.
    pub(super) fn complete(&self, parameters: &Value) -> Value {
        let mut parameters = parameters.clone();
        for guard in &self.guards {
            if let Some(default) = guard.default.as_ref().filter(|_| parameters[&guard.member].is_null()) {
                parameters[&guard.member] = default.clone();
            }
        }
        quirks::adjust_parameters(self, &mut parameters);
        parameters
    }
}

/// `path` names the value in messages, starting with its flag.
fn check_value(shape: Shape<'_>, value: &Value, path: &str) -> Result<(), String> {
    let expected = match (shape.kind(), value) {
        (Kind::Structure, Value::Object(_)) => return check_structure(shape, value, path),
        (Kind::List(item), Value::Array(items)) => {
            return items
                .iter()
                .enumerate()
                .try_for_each(|(at, value)| check_value(item, value, &format!("{path}[{at}]")));
        }
        (Kind::Map(item), Value::Object(entries)) => {
            return entries.iter().try_for_each(|(key, value)| check_value(item, value, &format!("{path}.{key}")));
        }
        (Kind::Document, _)
        | (Kind::String, Value::String(_))
        | (Kind::Boolean, Value::Bool(_))
        | (Kind::Float, Value::Number(_)) => return Ok(()),
        (Kind::Integer, _) if value.is_i64() => return Ok(()),
        (Kind::Timestamp, _) if scalar::parse_time(value).is_some() => return Ok(()),
        (Kind::Blob, Value::String(text)) if aws_smithy_types::base64::decode(text).is_ok() => return Ok(()),
        (Kind::Structure | Kind::Map(_), _) => "an object",
        (Kind::List(_), _) => "a list",
        (Kind::String, _) => "text",
        (Kind::Boolean, _) => "true or false",
        (Kind::Float, _) => "a number",
        (Kind::Integer, _) => "a whole number",
        (Kind::Timestamp, _) => "a time such as 2026-01-31T09:30:00Z, or an age such as 1h",
        (Kind::Blob, _) => "base64",
    };
    Err(format!("{path} must be {expected}, not {value}"))
}

fn check_structure(shape: Shape<'_>, value: &Value, path: &str) -> Result<(), String> {
    let mut given = value.as_object().into_iter().flat_map(|members| members.keys());
    if let Some(unknown) = given.find(|name| shape.member(name).is_none()) {
        let names: Vec<_> = shape.members().map(|member| member.name).collect();
        let known = nearest(unknown, names.iter().copied())
            .map_or_else(|| format!("it has {}", names.join(", ")), |near| format!("did you mean {near}?"));
        let owner = if path.is_empty() { "the operation" } else { path };
        return Err(format!("{owner} has no member {unknown:?}; {known}"));
    }
    for member in shape.members() {
        let path = if path.is_empty() { format!("--{}", member.flag()) } else { format!("{path}.{}", member.name) };
        match &value[member.name] {
            Value::Null if member.required => return Err(format!("{path} is required")),
            Value::Null => {}
            value => check_value(member.shape, value, &path)?,
        }
    }
    Ok(())
}

/// Whether `text` is one part of a host name, and so cannot lead to another domain.
pub(super) fn is_host_label(text: &str) -> bool {
    (1..=63).contains(&text.len())
        && !text.starts_with('-')
        && !text.ends_with('-')
        && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-')
}

/// Rejects text for a URL's path that a server could read as the path of another operation.
pub(super) fn check_path_label(flag: &str, text: &str) -> Result<()> {
    ensure!(
        !text.trim_matches('/').is_empty() && !text.split('/').any(|part| part == "." || part == ".."),
        Error::usage(format!("--{flag} becomes part of a URL, so it cannot be empty or have . or .. between slashes"))
    );
    Ok(())
}
