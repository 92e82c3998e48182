//! Requests of the query protocol and of its EC2 dialect: one flat form.

use serde_json::Value;

use super::Protocol;
use super::scalar::{self, url_encode};
use crate::client::catalogue::Operation;
use crate::client::shape::{Kind, Member, Shape, TimeFormat};

struct Form {
    ec2: bool,
    text: String,
}

pub fn write(operation: &Operation, parameters: &Value) -> String {
    let text = format!("Action={}&Version={}", operation.name, operation.service.api_version);
    let mut form = Form { ec2: operation.service.protocol == Protocol::Ec2, text };
    form.add(operation.input(), parameters, "");
    form.text
}

impl Form {
    fn add(&mut self, shape: Shape<'_>, value: &Value, key: &str) {
        match (shape.kind(), value) {
            (_, Value::Null) => {}
            (Kind::Structure, _) => {
                for member in shape.members() {
                    self.add(member.shape, &value[member.name], &join(key, &self.name(member)));
                }
            }
            (Kind::List(_), Value::Array(items)) if items.is_empty() && !self.ec2 => self.set(key, ""),
            (Kind::List(item), Value::Array(items)) => {
                let wrapped = !self.ec2 && !shape.flattened();
                let key = if wrapped { &join(key, item.wire_name().unwrap_or("member")) } else { key };
                for (number, value) in (1..).zip(items) {
                    self.add(item, value, &format!("{key}.{number}"));
                }
            }
            (Kind::Map(item), Value::Object(entries)) => {
                let key = if shape.flattened() { key } else { &join(key, "entry") };
                for (number, (name, value)) in (1..).zip(entries) {
                    self.set(&format!("{key}.{number}.{}", shape.key_name()), name);
                    self.add(item, value, &format!("{key}.{number}.{}", item.wire_name().unwrap_or("value")));
                }
            }
            _ => self.set(key, &scalar::write(shape, value, TimeFormat::Iso8601)),
        }
    }

    fn name(&self, member: Member<'_>) -> String {
        let mut name = member.wire_name().to_owned();
        if self.ec2 {
            name[..1].make_ascii_uppercase();
            return member.shape.used_as().query_name.clone().unwrap_or(name);
        }
        name
    }

    fn set(&mut self, key: &str, value: &str) {
        self.text += &format!("&{}={}", url_encode(key), url_encode(value));
    }
}

fn join(key: &str, part: &str) -> String {
    if key.is_empty() { part.to_owned() } else { format!("{key}.{part}") }
}
