//! Sanitizes the strings of a JSON value.

use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::HashMap;

use serde::{Serialize, Serializer};
use serde_json::Value;

use super::sanitize;

/// `value`, to be serialized with every key and string sanitized.
pub(crate) fn sanitized(value: &Value) -> impl Serialize {
    Whole(value)
}

struct Whole<'a>(&'a Value);

impl Serialize for Whole<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Sanitized { value: self.0, keys: &RefCell::default() }.serialize(serializer)
    }
}

/// Each key and string is sanitized alone. Beside its key, a page token would be taken for a secret.
struct Sanitized<'a, 'keys> {
    value: &'a Value,
    /// The same few keys make up half of a long answer, so each is sanitized once.
    keys: &'keys RefCell<HashMap<&'a str, Cow<'a, str>>>,
}

impl Serialize for Sanitized<'_, '_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let inner = |value| Self { value, keys: self.keys };
        let key = |key| self.keys.borrow_mut().entry(key).or_insert_with(|| sanitize(key)).clone();
        match self.value {
            Value::String(text) => serializer.serialize_str(&sanitize(text)),
            Value::Array(items) => serializer.collect_seq(items.iter().map(inner)),
            Value::Object(fields) => {
                serializer.collect_map(fields.iter().map(|(name, field)| (key(name), inner(field))))
            }
            Value::Number(number) => number.serialize(serializer),
            Value::Bool(flag) => serializer.serialize_bool(*flag),
            Value::Null => serializer.serialize_unit(),
        }
    }
}
