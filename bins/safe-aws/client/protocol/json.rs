//! JSON bodies.

use anyhow::{Result, bail};
use serde_json::{Map, Value, json};

use super::scalar;
use crate::client::shape::{Kind, Shape, TimeFormat};

pub fn write(shape: Shape<'_>, value: &Value) -> Value {
    match (shape.kind(), value) {
        (Kind::Structure, Value::Object(_)) => (shape.members())
            .filter(|member| member.location().is_none() && !value[member.name].is_null())
            .map(|member| (member.wire_name(), write(member.shape, &value[member.name])))
            .collect(),
        (Kind::List(item), Value::Array(items)) => items.iter().map(|value| write(item, value)).collect(),
        (Kind::Map(item), Value::Object(entries)) => {
            entries.iter().map(|(key, value)| (key, write(item, value))).collect()
        }
        (Kind::Timestamp, _) => scalar::write_time(shape, value, TimeFormat::UnixTimestamp),
        _ => value.clone(),
    }
}

pub fn read_body(shape: Shape<'_>, body: &[u8]) -> Result<Value> {
    if body.trim_ascii().is_empty() { Ok(json!({})) } else { read(shape, serde_json::from_slice(body)?) }
}

/// Members that the catalogue does not know are left out, as the AWS CLI leaves them out.
fn read(shape: Shape<'_>, value: Value) -> Result<Value> {
    Ok(match (shape.kind(), value) {
        (_, Value::Null) => Value::Null,
        (Kind::Structure, Value::Object(mut given)) => {
            let mut members = Map::new();
            for member in shape.members().filter(|member| member.in_response_body()) {
                if let Some(value) = given.get_mut(member.wire_name()).map(Value::take).filter(|value| !value.is_null())
                {
                    members.insert(member.name.to_owned(), read(member.shape, value)?);
                }
            }
            match given.iter().find(|(name, value)| *name != "__type" && !value.is_null()) {
                Some((name, _)) if shape.is_union() && members.is_empty() => unknown_variant(name),
                _ => members.into(),
            }
        }
        (Kind::List(item), Value::Array(items)) => {
            items.into_iter().map(|value| read(item, value)).collect::<Result<_>>()?
        }
        (Kind::Map(item), Value::Object(entries)) => {
            entries.into_iter().map(|(key, value)| Ok((key, read(item, value)?))).collect::<Result<_>>()?
        }
        (Kind::Timestamp, value) => scalar::read_time(value),
        // Masking goes by shape, so a value in another form must not slip past it.
        (Kind::Structure | Kind::List(_) | Kind::Map(_), _) => bail!("its {} has the wrong form", shape.name()),
        (_, value) => value,
    })
}

/// How the AWS CLI shows a union's variant that is newer than its models.
pub fn unknown_variant(name: &str) -> Value {
    json!({"SDK_UNKNOWN_MEMBER": {"name": name}})
}
