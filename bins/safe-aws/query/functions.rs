//! JMESPath's functions.

use std::borrow::Cow;
use std::cmp::Ordering;

use anyhow::{Result, bail};
use curbs::Error;
use jmespath::ast::Ast;
use jmespath::{Context, DEFAULT_RUNTIME, Rcvar, Variable};
use serde_json::Value;

use super::{Search, order};

impl Search {
    /// The functions that take an expression or depend on the order of keys are here. The crate
    /// has the rest, and words the error for a call that fits none of these.
    pub(super) fn function(&self, name: &str, arguments: &[Ast], at: &Value) -> Result<Value> {
        match (name, arguments) {
            ("map", [Ast::Expref { ast, .. }, list])
            | ("sort_by" | "min_by" | "max_by", [list, Ast::Expref { ast, .. }]) => {
                let Value::Array(items) = self.eval(list, at)?.into_owned() else {
                    bail!(Error::usage(format!("{name}() needs an array")));
                };
                let keys = items.iter().map(|item| Ok(self.eval(ast, item)?.into_owned())).collect::<Result<_>>()?;
                if name == "map" { Ok(Value::Array(keys)) } else { by_key(name, keys, items) }
            }
            _ => {
                let values = arguments.iter().map(|argument| self.eval(argument, at)).collect::<Result<Vec<_>>>()?;
                let values: Vec<&Value> = values.iter().map(Cow::as_ref).collect();
                in_order(name, &values).map_or_else(|| from_the_crate(name, &values), Ok)
            }
        }
    }
}

fn by_key(name: &str, keys: Vec<Value>, items: Vec<Value>) -> Result<Value> {
    if !(keys.iter().all(Value::is_string) || keys.iter().all(Value::is_number)) {
        bail!(Error::usage(format!("{name}() needs a string for every item, or a number for every item")));
    }
    let mut pairs: Vec<_> = keys.into_iter().zip(items).collect();
    let ascending = |a: &(Value, Value), b: &(Value, Value)| order(&a.0, &b.0).unwrap_or(Ordering::Equal);
    pairs.sort_by(|a, b| if name == "max_by" { ascending(b, a) } else { ascending(a, b) });
    let mut sorted = pairs.into_iter().map(|(_, item)| item);
    Ok(if name == "sort_by" { sorted.collect() } else { sorted.next().into() })
}

fn in_order(name: &str, values: &[&Value]) -> Option<Value> {
    Some(match (name, values) {
        ("keys", [Value::Object(fields)]) => fields.keys().cloned().collect(),
        ("values", [Value::Object(fields)]) => fields.values().cloned().collect(),
        ("length", [Value::Array(items)]) => items.len().into(),
        ("reverse", [Value::Array(items)]) => items.iter().rev().cloned().collect(),
        ("not_null", [_, ..]) => values.iter().copied().find(|value| !value.is_null()).cloned().into(),
        ("to_array", [value]) if !value.is_array() => vec![(*value).clone()].into(),
        ("to_array", [value]) => (*value).clone(),
        ("to_string", [value]) if !value.is_string() => value.to_string().into(),
        ("merge", [_, ..]) => {
            let objects = values.iter().map(|value| value.as_object()).collect::<Option<Vec<_>>>()?;
            objects.into_iter().flatten().map(|(key, field)| (key.clone(), field.clone())).collect()
        }
        // Whole numbers stay whole, where the crate would print `5.0`.
        ("sum", [Value::Array(items)]) => {
            items.iter().try_fold(0i64, |sum, item| sum.checked_add(item.as_i64()?))?.into()
        }
        ("abs", [number]) => number.as_i64()?.checked_abs()?.into(),
        ("ceil", [number]) => (number.as_f64()?.ceil() as i64).into(),
        ("floor", [number]) => (number.as_f64()?.floor() as i64).into(),
        ("avg", [Value::Array(items)]) if items.is_empty() => Value::Null,
        _ => return None,
    })
}

fn from_the_crate(name: &str, values: &[&Value]) -> Result<Value> {
    let Some(function) = DEFAULT_RUNTIME.get_function(name) else {
        bail!(Error::usage(format!("there is no function {name}()")));
    };
    let arguments: Vec<Rcvar> =
        values.iter().map(|value| Variable::from_serializable(value).map(Rcvar::new)).collect::<Result<_, _>>()?;
    match function.evaluate(&arguments, &mut Context::new("", &DEFAULT_RUNTIME)) {
        Ok(result) => Ok(serde_json::to_value(result)?),
        Err(error) => bail!(Error::usage(format!("{name}(): {}", error.reason))),
    }
}
