//! Turns an operation's flags into its parameters, by the shapes in the catalogue.

use anyhow::{Context, Result, bail, ensure};
use curbs::Error;
use curbs::error::nearest;
use serde_json::{Map, Value};

use crate::client::{Kind, Member, Operation, Shape, TimeUnit, times};
use crate::shorthand;

pub fn parse(operation: &Operation, words: &[String]) -> Result<Map<String, Value>> {
    let mut parameters = Map::new();
    for group in words.chunk_by(|_, next| !next.starts_with("--")) {
        let Some(flag) = group[0].strip_prefix("--") else {
            bail!(Error::usage(format!("{:?} has no flag before it", group[0])).hint(see_help(operation)));
        };
        let (flag, attached) = flag.split_once('=').map_or((flag, None), |(flag, value)| (flag, Some(value)));
        let values: Vec<&str> = attached.into_iter().chain(group[1..].iter().map(String::as_str)).collect();
        let (member, negated) = find(operation, flag)?;
        let value = read(member.shape, &values, negated).with_context(|| format!("--{}", member.flag()))?;
        ensure!(
            parameters.insert(member.name.to_owned(), value).is_none(),
            Error::usage(format!("--{} is given twice", member.flag())).hint("put all its values after one flag")
        );
    }
    Ok(parameters)
}

/// Turns each age or date into what its parameter takes. Gives the flags that changed, with their new values.
pub fn resolve_times(operation: &Operation, parameters: &mut Map<String, Value>) -> Vec<(String, String)> {
    let mut changed = Vec::new();
    for member in operation.input().members() {
        let Some(value) = parameters.get_mut(member.name) else { continue };
        let typed = value.clone();
        resolve_times_in(member.shape, value);
        if *value != typed {
            changed.push((member.flag().to_owned(), value.as_str().map_or_else(|| value.to_string(), str::to_owned)));
        }
    }
    changed
}

fn resolve_times_in(shape: Shape<'_>, value: &mut Value) {
    match (shape.kind(), &mut *value) {
        (Kind::List(item), Value::Array(items)) => items.iter_mut().for_each(|value| resolve_times_in(item, value)),
        (Kind::Map(inner), Value::Object(fields)) => {
            fields.values_mut().for_each(|value| resolve_times_in(inner, value))
        }
        (Kind::Structure, Value::Object(fields)) => {
            for member in shape.members() {
                if let Some(field) = fields.get_mut(member.name) {
                    resolve_times_in(member.shape, field);
                }
            }
        }
        (_, Value::String(text)) => {
            if let Some(time) = as_time(shape, text) {
                *value = time;
            }
        }
        _ => {}
    }
}

/// A date in a text parameter goes as it was typed, since each service has its own forms.
fn as_time(shape: Shape<'_>, text: &str) -> Option<Value> {
    Some(match (shape.kind(), shape.time_unit()) {
        (Kind::Timestamp, _) => times::parse(text)?.to_string().into(),
        (_, Some(TimeUnit::Seconds)) => times::parse(text)?.as_second().into(),
        (_, Some(TimeUnit::Milliseconds)) => times::parse(text)?.as_millisecond().into(),
        (_, Some(TimeUnit::Date)) => times::age(text)?.strftime("%F").to_string().into(),
        (_, Some(TimeUnit::DateTime)) => times::age(text)?.to_string().into(),
        (_, None) => return None,
    })
}

/// Names the missing parameters by their flags.
pub fn check_required(operation: &Operation, parameters: &Map<String, Value>) -> Result<()> {
    let missing = operation.input().members().filter(|member| member.required && !parameters.contains_key(member.name));
    let flags: Vec<_> = missing.map(|member| format!("--{}", member.flag())).collect();
    ensure!(
        flags.is_empty(),
        Error::usage(format!("{} needs {}", operation.command, flags.join(" and "))).hint(see_help(operation))
    );
    Ok(())
}

/// The member that a flag sets, and whether in its `--no-` form. Like the AWS CLI, this takes the
/// start of a flag if only one starts so: `--filter`, `--instance-id`.
fn find<'a>(operation: &'a Operation, flag: &str) -> Result<(Member<'a>, bool)> {
    let members = || operation.input().members();
    if let Some(member) = members().find(|member| member.flag() == flag) {
        return Ok((member, false));
    }
    let switch = flag.strip_prefix("no-").and_then(|flag| members().find(|member| member.flag() == flag));
    if let Some(switch) = switch.filter(|member| matches!(member.shape.kind(), Kind::Boolean)) {
        return Ok((switch, true));
    }
    let mut longer = members().filter(|member| !flag.is_empty() && member.flag().starts_with(flag));
    if let (Some(member), None) = (longer.next(), longer.next()) {
        return Ok((member, false));
    }
    let globals = curbs::cli::safe_aws::command();
    let own: Vec<String> = members().map(|member| member.flag().to_owned()).collect();
    let known = own.iter().map(String::as_str).chain(globals.get_arguments().filter_map(clap::Arg::get_long));
    let hint = nearest(flag, known).map_or_else(|| see_help(operation), |meant| format!("did you mean --{meant}?"));
    bail!(Error::usage(format!("{} has no --{flag}", operation.command)).hint(hint))
}

fn see_help(operation: &Operation) -> String {
    format!("safe-aws {} {} --help", operation.service.name, operation.command)
}

fn read(shape: Shape<'_>, values: &[&str], negated: bool) -> Result<Value> {
    match (shape.kind(), values) {
        (Kind::Boolean, []) => Ok((!negated).into()),
        (Kind::Boolean, _) => bail!(Error::usage("takes no value").hint("put no- before its name to turn it off")),
        // Often an unset shell variable, and an empty list would select everything.
        (_, []) => bail!(Error::usage("needs a value")),
        (Kind::List(_), [list]) if list.trim_start().starts_with('[') => json(list),
        (Kind::List(item), _) => values.iter().map(|value| one_value(item, value)).collect(),
        (_, [value]) => one_value(shape, value),
        _ => bail!(Error::usage(format!("takes one value, not {}", values.len())).hint("quote a value with spaces")),
    }
}

fn one_value(shape: Shape<'_>, text: &str) -> Result<Value> {
    match shape.kind() {
        Kind::Document => json(text),
        Kind::Structure | Kind::Map(_) | Kind::List(_) if text.trim_start().starts_with(['{', '[']) => json(text),
        Kind::Structure | Kind::Map(_) | Kind::List(_) => match sole_member(shape) {
            Some(member) if !text.contains('=') => typed(shape, [(member.name, text)].into_iter().collect()),
            _ => typed(shape, shorthand::parse(text)?),
        },
        _ => typed(shape, text.into()),
    }
}

/// A structure of one member may be given as that member's value: `--instances i-1 i-2`.
fn sole_member(shape: Shape<'_>) -> Option<Member<'_>> {
    let mut members = shape.members();
    members.next().filter(|_| members.next().is_none())
}

fn json(text: &str) -> Result<Value> {
    serde_json::from_str(text).map_err(|error| Error::usage(format!("invalid JSON: {error}")).into())
}

/// Gives text the types of `shape`. What does not fit is left for the operation's check to name.
fn typed(shape: Shape<'_>, value: Value) -> Result<Value> {
    let not = |kind: &str, text: &str| Error::usage(format!("{text:?} is not {kind}"));
    Ok(match (shape.kind(), value) {
        (Kind::List(item), Value::Array(items)) => {
            items.into_iter().map(|value| typed(item, value)).collect::<Result<_>>()?
        }
        (Kind::List(item), single) => vec![typed(item, single)?].into(),
        (kind @ (Kind::Structure | Kind::Map(_)), Value::Object(mut fields)) => {
            for (name, field) in &mut fields {
                let inner = if let Kind::Map(inner) = kind { Some(inner) } else { shape.member(name).map(|m| m.shape) };
                if let Some(inner) = inner {
                    *field = typed(inner, field.take())?;
                }
            }
            fields.into()
        }
        (Kind::Integer, Value::String(text)) if shape.time_unit().is_some() && text.parse::<i64>().is_err() => {
            text.into()
        }
        (Kind::Integer, Value::String(text)) => text.parse::<i64>().map_err(|_| not("a whole number", &text))?.into(),
        (Kind::Float, Value::String(text)) => {
            text.parse::<f64>().ok().filter(|number| number.is_finite()).ok_or_else(|| not("a number", &text))?.into()
        }
        (Kind::Boolean, Value::String(text)) => {
            text.to_lowercase().parse::<bool>().map_err(|_| not("true or false", &text))?.into()
        }
        (_, other) => other,
    })
}
