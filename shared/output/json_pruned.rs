//! Turns a report into a JSON value without the items that its budget could never show.
//!
//! A value takes many times the memory of its text, and a report may list every file of a large repository.
//! So each item far down a list is only counted and measured.

use std::collections::HashMap;

use serde::ser::{self, Error as _, Serialize, SerializeMap, SerializeSeq, SerializeStruct};
use serde_json::value::Serializer as Plain;
use serde_json::{Error, Map, Result, Value};

use super::json::{pointer_step, unindented};

/// A list keeps this many items unmeasured, and then a budget's worth more.
const ALWAYS_KEPT: usize = 500;

/// What the lists of a value lack.
#[derive(Default)]
pub(super) struct Dropped {
    /// How many items, by the JSON pointer to their list.
    pub items: HashMap<String, usize>,
    /// The bytes that they would have added to the sanitized text.
    pub bytes: usize,
}

pub(super) fn to_value(report: &impl Serialize, budget: usize) -> Result<(Value, Dropped)> {
    let mut dropped = Dropped::default();
    Ok((report.serialize(Pruner { budget, dropped: &mut dropped })?, dropped))
}

/// Builds values as serde_json does, but for lists, and for the objects that may hold one.
struct Pruner<'a> {
    budget: usize,
    dropped: &'a mut Dropped,
}

impl Pruner<'_> {
    /// Notes what was dropped below one `step` of a JSON pointer.
    fn note(&mut self, below: Dropped, step: impl Fn() -> String) {
        self.dropped.bytes += below.bytes;
        self.dropped.items.extend(below.items.into_iter().map(|(path, count)| (step() + &path, count)));
    }
}

struct List<'a> {
    pruner: Pruner<'a>,
    kept: Vec<Value>,
    /// How many more bytes of measured items are kept.
    room: usize,
    dropped: usize,
}

impl SerializeSeq for List<'_> {
    type Ok = Value;
    type Error = Error;

    fn serialize_element<T: Serialize + ?Sized>(&mut self, item: &T) -> Result<()> {
        let (value, below) = to_value(&item, self.pruner.budget)?;
        let is_measured = self.kept.len() >= ALWAYS_KEPT && self.pruner.budget < usize::MAX;
        // The line's end stands for the comma before the item.
        let size = if is_measured { unindented(&value).map_err(Error::custom)?.len() } else { 0 };
        if is_measured && self.room == 0 {
            self.dropped += 1;
            self.pruner.dropped.bytes += size + below.bytes;
        } else {
            self.room = self.room.saturating_sub(size);
            self.pruner.note(below, || format!("/{}", self.kept.len()));
            self.kept.push(value);
        }
        Ok(())
    }

    fn end(self) -> Result<Value> {
        if self.dropped > 0 {
            self.pruner.dropped.items.insert(String::new(), self.dropped);
        }
        Ok(self.kept.into())
    }
}

struct Object<'a> {
    pruner: Pruner<'a>,
    fields: Map<String, Value>,
    next_key: String,
}

impl SerializeMap for Object<'_> {
    type Ok = Value;
    type Error = Error;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Result<()> {
        self.next_key = match key.serialize(Plain)? {
            Value::String(text) => text,
            other => other.to_string(),
        };
        Ok(())
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, field: &T) -> Result<()> {
        let (value, below) = to_value(&field, self.pruner.budget)?;
        let key = std::mem::take(&mut self.next_key);
        self.pruner.note(below, || pointer_step(&super::sanitize(&key)));
        self.fields.insert(key, value);
        Ok(())
    }

    fn end(self) -> Result<Value> {
        Ok(self.fields.into())
    }
}

impl SerializeStruct for Object<'_> {
    type Ok = Value;
    type Error = Error;

    fn serialize_field<T: Serialize + ?Sized>(&mut self, key: &'static str, field: &T) -> Result<()> {
        self.serialize_entry(key, field)
    }

    fn end(self) -> Result<Value> {
        SerializeMap::end(self)
    }
}

/// Hands these methods to serde_json's own serializer.
macro_rules! as_usual {
    ($($method:ident($($argument:ident: $kind:ty),*) -> $result:ty;)*) => {
        $(fn $method(self, $($argument: $kind),*) -> Result<$result> {
            Plain.$method($($argument),*)
        })*
    };
}

impl<'a> ser::Serializer for Pruner<'a> {
    type Ok = Value;
    type Error = Error;
    type SerializeSeq = List<'a>;
    type SerializeMap = Object<'a>;
    type SerializeStruct = Object<'a>;
    type SerializeTuple = <Plain as ser::Serializer>::SerializeTuple;
    type SerializeTupleStruct = <Plain as ser::Serializer>::SerializeTupleStruct;
    type SerializeTupleVariant = <Plain as ser::Serializer>::SerializeTupleVariant;
    type SerializeStructVariant = <Plain as ser::Serializer>::SerializeStructVariant;

    fn serialize_seq(self, _: Option<usize>) -> Result<List<'a>> {
        Ok(List { room: self.budget, pruner: self, kept: Vec::new(), dropped: 0 })
    }

    fn serialize_map(self, _: Option<usize>) -> Result<Object<'a>> {
        Ok(Object { pruner: self, fields: Map::new(), next_key: String::new() })
    }

    fn serialize_struct(self, _: &'static str, _: usize) -> Result<Object<'a>> {
        self.serialize_map(None)
    }

    fn serialize_some<T: Serialize + ?Sized>(self, inner: &T) -> Result<Value> {
        inner.serialize(self)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: &'static str, inner: &T) -> Result<Value> {
        inner.serialize(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        name: &'static str,
        index: u32,
        variant: &'static str,
        inner: &T,
    ) -> Result<Value> {
        Plain.serialize_newtype_variant(name, index, variant, inner)
    }

    as_usual! {
        serialize_bool(value: bool) -> Value;
        serialize_i8(value: i8) -> Value;
        serialize_i16(value: i16) -> Value;
        serialize_i32(value: i32) -> Value;
        serialize_i64(value: i64) -> Value;
        serialize_i128(value: i128) -> Value;
        serialize_u8(value: u8) -> Value;
        serialize_u16(value: u16) -> Value;
        serialize_u32(value: u32) -> Value;
        serialize_u64(value: u64) -> Value;
        serialize_u128(value: u128) -> Value;
        serialize_f32(value: f32) -> Value;
        serialize_f64(value: f64) -> Value;
        serialize_char(value: char) -> Value;
        serialize_str(value: &str) -> Value;
        serialize_bytes(value: &[u8]) -> Value;
        serialize_none() -> Value;
        serialize_unit() -> Value;
        serialize_unit_struct(name: &'static str) -> Value;
        serialize_unit_variant(name: &'static str, index: u32, variant: &'static str) -> Value;
        serialize_tuple(length: usize) -> Self::SerializeTuple;
        serialize_tuple_struct(name: &'static str, length: usize) -> Self::SerializeTupleStruct;
        serialize_tuple_variant(name: &'static str, index: u32, variant: &'static str, length: usize)
            -> Self::SerializeTupleVariant;
        serialize_struct_variant(name: &'static str, index: u32, variant: &'static str, length: usize)
            -> Self::SerializeStructVariant;
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::super::json::render;
    use super::*;

    #[test]
    fn a_pruned_report_prints_as_the_whole_one_does() {
        let file = |n| json!({ "path": format!("src/{n}.rs"), "share": 0.1, "hunks": ["\x1b[2JDB_PASSWORD=hunter2"] });
        let files: Vec<_> = (0..1500).map(file).collect();
        let report = json!({ "ids": Vec::from_iter(0..3000), "commits": [{ "a/b": files }, null], "files": files });
        for budget in [1, 700, 6000] {
            let (pruned, dropped) = to_value(&report, budget).unwrap();
            assert_eq!(dropped.items.len(), 3);
            let whole = render(&report, &Dropped::default(), budget, "again").unwrap();
            assert_eq!(render(&pruned, &dropped, budget, "again").unwrap(), whole);
        }
        assert_eq!(to_value(&report, usize::MAX).unwrap().0, report);
    }
}
