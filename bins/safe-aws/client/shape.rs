//! The types of an operation's parameters and answer, in botocore's notation.

use std::collections::HashMap;
use std::fmt;
use std::marker::PhantomData;

use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

/// Every shape that one operation uses, by name.
#[derive(Debug, Default, Deserialize)]
#[serde(try_from = "Pairs<Definition>")]
pub(super) struct Shapes(Vec<(String, Definition)>);

/// A type as one member uses it: where the member says how it is sent, that wins over the type.
#[derive(Clone, Copy, Debug)]
pub struct Shape<'a> {
    all: &'a Shapes,
    name: &'a str,
    definition: &'a Definition,
    used_as: &'a Reference,
}

#[derive(Clone, Copy, Debug)]
pub enum Kind<'a> {
    Structure,
    List(Shape<'a>),
    /// Text keys, and values of this shape.
    Map(Shape<'a>),
    String,
    Integer,
    Float,
    Boolean,
    Timestamp,
    Blob,
    /// Any JSON.
    Document,
}

#[derive(Clone, Copy, Debug)]
pub struct Member<'a> {
    pub name: &'a str,
    pub shape: Shape<'a>,
    pub required: bool,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Definition {
    #[serde(rename = "type")]
    kind: Type,
    members: Pairs<Reference>,
    member: Option<Box<Reference>>,
    key: Option<Box<Reference>>,
    value: Option<Box<Reference>>,
    required: Vec<String>,
    #[serde(rename = "enum")]
    choices: Vec<String>,
    payload: Option<String>,
    document: bool,
    union: bool,
    sensitive: bool,
    masks: Pairs<FieldMask>,
    location_name: Option<String>,
    flattened: bool,
    timestamp_format: Option<TimeFormat>,
    xml_namespace: Option<Namespace>,
}

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(rename_all = "camelCase")]
enum Type {
    #[default]
    Structure,
    List,
    Map,
    String,
    #[serde(alias = "long")]
    Integer,
    #[serde(alias = "double")]
    Float,
    Boolean,
    Timestamp,
    Blob,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Reference {
    shape: String,
    #[serde(skip)]
    index: usize,
    flag: String,
    location_name: Option<String>,
    flattened: bool,
    timestamp_format: Option<TimeFormat>,
    xml_namespace: Option<Namespace>,
    time_unit: Option<TimeUnit>,
    pub location: Option<Location>,
    pub query_name: Option<String>,
    pub xml_attribute: bool,
    pub host_label: bool,
    pub jsonvalue: bool,
}

/// The part of a REST message that holds a member, when it is not the body.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum Location {
    Uri,
    Querystring,
    Header,
    Headers,
    StatusCode,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum TimeFormat {
    Iso8601,
    UnixTimestamp,
    Rfc822,
}

/// How the catalogue's generator says to mask a field, by the rules of `policies/aws-operations.toml`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum FieldMask {
    #[default]
    Whole,
    Named,
    Link,
}

/// How a parameter holds a time when its type is a number or text, going by AWS's description of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum TimeUnit {
    Seconds,
    Milliseconds,
    Date,
    DateTime,
}

#[derive(Debug, Deserialize)]
#[serde(untagged)]
pub(super) enum Namespace {
    Plain(String),
    Named { uri: String, prefix: Option<String> },
}

impl Shapes {
    /// An operation's input or output. One that has none gets an empty structure.
    pub fn top<'a>(&'a self, used_as: &'a Reference) -> Shape<'a> {
        let found = self.0.iter().find(|(name, _)| *name == used_as.shape);
        let (name, definition) = found.unwrap_or(&self.0[self.0.len() - 1]);
        Shape { all: self, name, definition, used_as }
    }
}

impl TryFrom<Pairs<Definition>> for Shapes {
    type Error = String;

    /// Turns names into positions once, since a large answer follows each reference many times.
    fn try_from(Pairs(mut shapes): Pairs<Definition>) -> Result<Self, String> {
        let positions: HashMap<_, _> = shapes.iter().map(|(name, _)| name.clone()).zip(0..).collect();
        for (_, shape) in &mut shapes {
            let parts = [&mut shape.member, &mut shape.key, &mut shape.value].into_iter().flatten().map(Box::as_mut);
            for part in parts.chain(shape.members.0.iter_mut().map(|(_, member)| member)) {
                part.index = *positions.get(&part.shape).ok_or_else(|| format!("no shape is called {}", part.shape))?;
            }
        }
        shapes.push(Default::default());
        Ok(Self(shapes))
    }
}

impl<'a> Shape<'a> {
    pub fn name(self) -> &'a str {
        self.name
    }

    /// AWS's own mark, which is also on many harmless fields and missing from some secrets.
    pub fn sensitive(self) -> bool {
        self.definition.sensitive
    }

    /// The values that a text parameter is known to take; AWS may have added more since.
    pub fn choices(self) -> &'a [String] {
        &self.definition.choices
    }

    pub fn mask_of(self, member: &str) -> Option<FieldMask> {
        self.definition.masks.0.iter().find(|(name, _)| name == member).map(|(_, mask)| *mask)
    }

    pub fn time_unit(self) -> Option<TimeUnit> {
        self.used_as.time_unit
    }

    pub fn kind(self) -> Kind<'a> {
        let Definition { kind, member, value, document, .. } = self.definition;
        match (kind, member.as_ref().or(value.as_ref())) {
            (Type::List, Some(item)) => Kind::List(self.follow(item)),
            (Type::Map, Some(item)) => Kind::Map(self.follow(item)),
            (Type::Structure, _) if !document => Kind::Structure,
            (Type::Structure | Type::List | Type::Map, _) => Kind::Document,
            (Type::String, _) => Kind::String,
            (Type::Integer, _) => Kind::Integer,
            (Type::Float, _) => Kind::Float,
            (Type::Boolean, _) => Kind::Boolean,
            (Type::Timestamp, _) => Kind::Timestamp,
            (Type::Blob, _) => Kind::Blob,
        }
    }

    /// A structure's members, in the order that the AWS CLI prints them.
    pub fn members(self) -> impl Iterator<Item = Member<'a>> {
        self.definition.members.0.iter().map(move |(name, member)| Member {
            name,
            shape: self.follow(member),
            required: self.definition.required.contains(name),
        })
    }

    pub fn member(self, name: &str) -> Option<Member<'a>> {
        self.members().find(|member| member.name == name)
    }

    fn follow(self, used_as: &'a Reference) -> Self {
        let (name, definition) = &self.all.0[used_as.index];
        Self { all: self.all, name, definition, used_as }
    }

    pub(super) fn used_as(self) -> &'a Reference {
        self.used_as
    }

    /// The name in requests and answers, where it differs from the member's.
    pub(super) fn wire_name(self) -> Option<&'a str> {
        self.used_as.location_name.as_deref()
    }

    /// What the shape is called as a whole XML document, unless its use says otherwise.
    pub(super) fn own_name(self) -> Option<&'a str> {
        self.definition.location_name.as_deref()
    }

    /// A map's keys.
    pub(super) fn key(self) -> Self {
        self.definition.key.as_ref().map_or(self, |key| self.follow(key))
    }

    /// What a map's keys are called in XML and in forms.
    pub(super) fn key_name(self) -> &'a str {
        self.key().wire_name().unwrap_or("key")
    }

    /// Whether a list's or map's items stand without a wrapping element.
    pub(super) fn flattened(self) -> bool {
        self.used_as.flattened || self.definition.flattened
    }

    pub(super) fn is_union(self) -> bool {
        self.definition.union
    }

    pub(super) fn time_format(self) -> Option<TimeFormat> {
        self.used_as.timestamp_format.or(self.definition.timestamp_format)
    }

    pub(super) fn namespace(self) -> Option<&'a Namespace> {
        self.used_as.xml_namespace.as_ref().or(self.definition.xml_namespace.as_ref())
    }

    /// The member that is the whole body of a REST message.
    pub(super) fn payload(self) -> Option<Member<'a>> {
        self.member(self.definition.payload.as_ref()?)
    }
}

impl<'a> Member<'a> {
    /// A parameter's flag in the AWS CLI, without the dashes. Nested members have none.
    pub fn flag(self) -> &'a str {
        &self.shape.used_as.flag
    }

    pub(super) fn wire_name(self) -> &'a str {
        self.shape.wire_name().unwrap_or(self.name)
    }

    pub(super) fn location(self) -> Option<Location> {
        self.shape.used_as.location
    }

    /// A response has no URL, so members marked for one are in its body too.
    pub(super) fn in_response_body(self) -> bool {
        matches!(self.location(), None | Some(Location::Uri | Location::Querystring))
    }
}

/// A JSON object that keeps its order.
#[derive(Debug, Default)]
pub(super) struct Pairs<T>(pub Vec<(String, T)>);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Pairs<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Collect<T>(PhantomData<T>);

        impl<'de, T: Deserialize<'de>> Visitor<'de> for Collect<T> {
            type Value = Pairs<T>;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("an object")
            }

            fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Pairs<T>, A::Error> {
                std::iter::from_fn(|| map.next_entry().transpose()).collect::<Result<_, _>>().map(Pairs)
            }
        }

        deserializer.deserialize_map(Collect(PhantomData))
    }
}
