//! XML bodies.

use std::borrow::Cow;

use anyhow::{Context, Result, bail, ensure};
use curbs::encoding;
use quick_xml::escape::{escape, resolve_xml_entity};
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};
use serde_json::{Map, Value};

use super::{json, scalar};
use crate::client::shape::{Kind, Member, Namespace, Shape, TimeFormat};

/// Reading is recursive, and no answer of AWS's comes near this.
const DEEPEST: usize = 128;

/// An element. Names have no namespace prefix, and an attribute is a child whose name starts with `@`.
#[derive(Debug, Default, PartialEq)]
pub struct Element<'a> {
    pub name: Cow<'a, str>,
    pub text: Cow<'a, str>,
    pub children: Vec<Element<'a>>,
}

impl<'a> Element<'a> {
    pub fn parse(body: &'a [u8]) -> Result<Self> {
        let document = encoding::without_mark(std::str::from_utf8(body)?);
        let mut reader = Reader::from_str(document);
        reader.config_mut().expand_empty_elements = true;
        let (mut current, mut parents) = (Self::default(), Vec::new());
        loop {
            let rest = &document[reader.buffer_position() as usize..];
            match reader.read_event()? {
                Event::Start(tag) => {
                    ensure!(parents.len() < DEEPEST, "it is nested more than {DEEPEST} deep");
                    parents.push(std::mem::replace(&mut current, Self::open(&tag, rest)?));
                }
                Event::End(_) => {
                    let done = std::mem::replace(&mut current, parents.pop().context("it is not XML")?);
                    if parents.is_empty() {
                        return Ok(done);
                    }
                    current.children.push(done);
                }
                Event::Text(text) if current.children.is_empty() || !text.trim_ascii().is_empty() => {
                    current.text += text.xml10_content();
                }
                Event::CData(text) => current.text += text.xml10_content(),
                Event::GeneralRef(entity) => match entity.resolve_char_ref()? {
                    Some(character) => current.text.to_mut().push(character),
                    None => current.text += resolve_xml_entity(&entity).context("it has an unknown entity")?,
                },
                Event::Eof if parents.is_empty() => bail!("it is not XML"),
                Event::Eof => bail!("it ends inside <{}>", current.name),
                _ => {}
            }
        }
    }

    /// `source` starts at the tag. Taking the name from there saves a copy for each element.
    fn open(tag: &BytesStart<'_>, source: &'a str) -> Result<Self> {
        let name = source.get(1..=tag.name().0.len()).context("it is not XML")?;
        let mut element =
            Self { name: name.split_once(':').map_or(name, |(_, local)| local).into(), ..Self::default() };
        if tag.len() == name.len() {
            return Ok(element);
        }
        for attribute in tag.attributes() {
            let attribute = attribute?;
            let name = format!("@{}", local(attribute.key.0)).into();
            let text = attribute.normalized_value(XmlVersion::Implicit1_0)?.into_owned().into();
            element.children.push(Self { name, text, children: Vec::new() });
        }
        Ok(element)
    }

    /// The first element of this name, at any depth.
    pub fn descendant(&self, name: &str) -> Option<&Self> {
        if self.name == name { Some(self) } else { self.children.iter().find_map(|child| child.descendant(name)) }
    }

    fn child(&self, name: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.name == name)
    }

    fn elements(&self) -> impl Iterator<Item = &Self> {
        self.children.iter().filter(|child| !child.name.starts_with('@'))
    }
}

fn local(name: &str) -> &str {
    name.rsplit(':').next().unwrap_or(name)
}

pub fn read(shape: Shape<'_>, element: &Element<'_>) -> Result<Value> {
    match shape.kind() {
        Kind::Structure => read_structure(shape, element),
        Kind::List(_) | Kind::Map(_) => read_items(shape, element.elements()),
        _ => scalar::read(shape, &element.text),
    }
}

fn read_structure(shape: Shape<'_>, element: &Element<'_>) -> Result<Value> {
    let mut members = Map::with_capacity(element.children.len().min(shape.members().size_hint().0));
    for member in shape.members().filter(|member| member.in_response_body()) {
        let name = element_name(member);
        let Some(first) = element.child(&name) else { continue };
        let value = match member.shape.kind() {
            Kind::List(_) | Kind::Map(_) if member.shape.flattened() => {
                read_items(member.shape, element.elements().filter(|child| child.name == name))?
            }
            _ => read(member.shape, first)?,
        };
        if !value.is_null() {
            members.insert(member.name.to_owned(), value);
        }
    }
    Ok(match element.elements().next() {
        Some(variant) if shape.is_union() && members.is_empty() => json::unknown_variant(&variant.name),
        _ => members.into(),
    })
}

fn element_name(member: Member<'_>) -> Cow<'_, str> {
    if member.shape.used_as().xml_attribute {
        format!("@{}", local(member.wire_name())).into()
    } else {
        member.wire_name().into()
    }
}

fn read_items<'a>(shape: Shape<'_>, items: impl Iterator<Item = &'a Element<'a>>) -> Result<Value> {
    match shape.kind() {
        Kind::Map(value) => {
            let entry = |entry: &Element<'_>| {
                let part = |name| entry.child(name).with_context(|| format!("an entry has no <{name}>"));
                let key = part(shape.key_name())?.text.to_string();
                Ok((key, read(value, part(value.wire_name().unwrap_or("value"))?)?))
            };
            items.map(entry).collect()
        }
        Kind::List(item) => items.map(|element| read(item, element)).collect(),
        _ => bail!("{} has no items", shape.name()),
    }
}

/// One element called `name`, or one for each item if the shape is flattened.
pub fn write(shape: Shape<'_>, value: &Value, name: &str) -> String {
    let mut attributes = namespace(shape);
    let item_name = |usual| if shape.flattened() { name } else { usual };
    let content: String = match (shape.kind(), value) {
        (Kind::Structure, _) => {
            let mut content = String::new();
            for member in shape.members().filter(|member| member.location().is_none()) {
                match &value[member.name] {
                    Value::Null => {}
                    value if member.shape.used_as().xml_attribute => {
                        attributes += &format!(" {}=\"{}\"", member.wire_name(), text(member.shape, value));
                    }
                    value => content += &write(member.shape, value, member.wire_name()),
                }
            }
            content
        }
        (Kind::List(item), Value::Array(items)) => {
            items.iter().map(|value| write(item, value, item_name(item.wire_name().unwrap_or("member")))).collect()
        }
        (Kind::Map(item), Value::Object(entries)) => {
            let entry = item_name("entry");
            let write_entry = |(key, value): (&String, _)| {
                let value = write(item, value, item.wire_name().unwrap_or("value"));
                format!("<{entry}>{}{value}</{entry}>", write(shape.key(), &key.as_str().into(), shape.key_name()))
            };
            entries.iter().map(write_entry).collect()
        }
        _ => text(shape, value),
    };
    if shape.flattened() { content } else { format!("<{name}{attributes}>{content}</{name}>") }
}

fn namespace(shape: Shape<'_>) -> String {
    match shape.namespace() {
        Some(Namespace::Named { uri, prefix: Some(prefix) }) => format!(" xmlns:{prefix}=\"{uri}\""),
        Some(Namespace::Named { uri, .. } | Namespace::Plain(uri)) => format!(" xmlns=\"{uri}\""),
        None => String::new(),
    }
}

fn text(shape: Shape<'_>, value: &Value) -> String {
    escape(scalar::write(shape, value, TimeFormat::Iso8601)).replace('\r', "&#xD;")
}
