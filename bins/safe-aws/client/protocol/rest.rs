//! The two REST protocols, which spread members over the path, query, headers and body.

use anyhow::{Result, bail, ensure};
use aws_smithy_types::base64;
use curbs::Error;
use serde_json::{Map, Value};

use super::scalar::{self, url_encode};
use super::{Element, Protocol, Request, Response, json, xml};
use crate::client::catalogue::Operation;
use crate::client::check::check_path_label;
use crate::client::shape::{Kind, Location, Member, Shape, TimeFormat};

pub fn write(operation: &Operation, parameters: &Value, request: &mut Request) -> Result<()> {
    let template = &operation.http.request_uri;
    let (path, fixed_query) = template.split_once('?').unwrap_or((template, ""));
    request.path = path.to_owned();
    let mut query: Vec<_> = fixed_query.split_terminator('&').map(str::to_owned).collect();
    for member in operation.input().members() {
        match (member.location(), &parameters[member.name]) {
            (None | Some(Location::StatusCode), _) | (_, Value::Null) => {}
            (Some(Location::Uri), value) => request.path = fill_path(&request.path, member, value)?,
            // S3 tells a listing of parts from the object's contents by such a parameter.
            (Some(Location::Querystring), value) if member.required && value == "" => {
                bail!(Error::usage(format!("--{} cannot be empty", member.flag())));
            }
            (Some(Location::Querystring), value) => add_to_query(&mut query, member.wire_name(), member.shape, value),
            (Some(Location::Header | Location::Headers), value) => add_headers(request, member, value)?,
        }
    }
    request.query = query.join("&");
    if let Some((content_type, body)) = write_body(operation, parameters)? {
        if !request.headers.iter().any(|(name, _)| name.eq_ignore_ascii_case("content-type")) {
            request.add_header("content-type", content_type);
        }
        request.body = body;
    }
    Ok(())
}

fn fill_path(path: &str, member: Member<'_>, value: &Value) -> Result<String> {
    let text = scalar::write(member.shape, value, TimeFormat::Iso8601);
    check_path_label(member.flag(), &text)?;
    let (name, encoded) = (member.wire_name(), url_encode(&text));
    Ok(path.replace(&format!("{{{name}}}"), &encoded).replace(&format!("{{{name}+}}"), &encoded.replace("%2F", "/")))
}

fn add_to_query(query: &mut Vec<String>, name: &str, shape: Shape<'_>, value: &Value) {
    match (shape.kind(), value) {
        (Kind::List(item), Value::Array(items)) => {
            items.iter().for_each(|value| add_to_query(query, name, item, value))
        }
        (Kind::Map(item), Value::Object(entries)) => {
            for (name, value) in entries {
                let taken = format!("{}=", url_encode(name));
                if !query.iter().any(|pair| pair.starts_with(&taken)) {
                    add_to_query(query, name, item, value);
                }
            }
        }
        _ => query.push(format!(
            "{}={}",
            url_encode(name),
            url_encode(&scalar::write(shape, value, TimeFormat::Iso8601))
        )),
    }
}

fn add_headers(request: &mut Request, member: Member<'_>, value: &Value) -> Result<()> {
    let (name, text) = (member.wire_name(), |shape, value| scalar::write(shape, value, TimeFormat::Rfc822));
    let headers = match (member.shape.kind(), value) {
        (Kind::Map(item), Value::Object(entries)) => {
            entries.iter().map(|(key, value)| (format!("{name}{key}"), text(item, value))).collect()
        }
        (Kind::List(item), Value::Array(items)) => {
            let quoted = |value: &'_ Value| match value.as_str() {
                Some(text) if text.contains([',', '"']) => value.to_string(),
                _ => scalar::write(item, value, TimeFormat::Rfc822),
            };
            vec![(name.to_owned(), items.iter().map(quoted).collect::<Vec<_>>().join(", "))]
        }
        _ if member.shape.used_as().jsonvalue => vec![(name.to_owned(), base64::encode(text(member.shape, value)))],
        _ => vec![(name.to_owned(), text(member.shape, value))],
    };
    for (name, value) in headers {
        ensure!(
            http::HeaderName::try_from(&name).is_ok() && http::HeaderValue::try_from(&value).is_ok(),
            Error::usage(format!("--{} becomes a header, so it cannot hold control characters", member.flag()))
        );
        // A named member wins over an entry in a map of headers.
        let taken = request.headers.iter().position(|(taken, _)| taken.eq_ignore_ascii_case(&name));
        match taken {
            Some(at) if member.location() == Some(Location::Header) => request.headers[at].1 = value,
            Some(_) => {}
            None => request.add_header(&name, value),
        }
    }
    Ok(())
}

/// The content type and the body, if there is one.
fn write_body(operation: &Operation, parameters: &Value) -> Result<Option<(&'static str, Vec<u8>)>> {
    let (input, is_json) = (operation.input(), operation.service.protocol == Protocol::RestJson);
    let mut in_body = input.members().filter(|member| member.location().is_none());
    let (shape, value) = match input.payload() {
        Some(payload) => (payload.shape, &parameters[payload.name]),
        None if in_body.any(|member| is_json || !parameters[member.name].is_null()) => (input, parameters),
        None => return Ok(None),
    };
    Ok(match (shape.kind(), value) {
        (Kind::Structure, Value::Null) if is_json && !shape.is_union() => Some(("application/json", "{}".into())),
        (_, Value::Null) => None,
        (Kind::Blob, Value::String(text)) => Some(("application/octet-stream", base64::decode(text)?)),
        (Kind::String, Value::String(text)) => Some(("text/plain", text.as_str().into())),
        _ if is_json => Some(("application/json", json::write(shape, value).to_string().into())),
        _ => Some(("application/xml", xml::write(shape, value, root_name(input)).into())),
    })
}

fn root_name(input: Shape<'_>) -> &str {
    let (shape, name) = match input.payload() {
        Some(Member { shape, name, .. }) => {
            (shape, shape.wire_name().filter(|wire| *wire != name).or(shape.own_name()))
        }
        None => (input, input.own_name().or(input.wire_name())),
    };
    name.unwrap_or(shape.name())
}

pub fn read(operation: &Operation, response: &Response) -> Result<Value> {
    let (output, body) = (operation.output(), &response.body[..]);
    let mut members = Map::new();
    for member in output.members() {
        let value = match member.location() {
            Some(Location::StatusCode) => Some(response.status.into()),
            Some(Location::Headers) => Some(read_prefixed(response, member.wire_name())),
            Some(Location::Header) => {
                response.header(member.wire_name()).map(|text| read_header(member.shape, text)).transpose()?
            }
            _ => None,
        };
        members.extend(value.map(|value| (member.name.to_owned(), value)));
    }
    if body.is_empty() {
        return Ok(members.into());
    }
    let read_body = |shape: Shape<'_>| match shape.kind() {
        Kind::Blob => Ok(base64::encode(body).into()),
        Kind::String => Ok(String::from_utf8_lossy(body).into()),
        _ if operation.service.protocol == Protocol::RestJson => json::read_body(shape, body),
        _ => {
            let root = Element::parse(body)?;
            ensure!(!root.name.eq_ignore_ascii_case("html"), "it is a web page");
            xml::read(shape, &root)
        }
    };
    if let Some(payload) = output.payload() {
        members.insert(payload.name.to_owned(), read_body(payload.shape)?);
    } else if let Value::Object(rest) = read_body(output)? {
        members.extend(rest);
    }
    Ok(members.into())
}

fn read_prefixed(response: &Response, prefix: &str) -> Value {
    let entries = response.headers.iter().filter_map(|(name, value)| {
        let (start, key) = name.split_at_checked(prefix.len())?;
        start.eq_ignore_ascii_case(prefix).then_some((key, value.as_str()))
    });
    entries.collect()
}

fn read_header(shape: Shape<'_>, text: &str) -> Result<Value> {
    match shape.kind() {
        Kind::List(item) => split_header(item, text).iter().map(|text| scalar::read(item, text)).collect(),
        _ if shape.used_as().jsonvalue => Ok(String::from_utf8_lossy(&base64::decode(text)?).into()),
        _ => scalar::read(shape, text),
    }
}

/// Splits at commas, except those inside quotes or after an HTTP date's weekday.
fn split_header(item: Shape<'_>, text: &str) -> Vec<String> {
    let (mut items, mut current, mut quoted) = (Vec::new(), String::new(), false);
    let mut characters = text.chars();
    while let Some(character) = characters.next() {
        match character {
            '"' => quoted = !quoted,
            '\\' if quoted => current.extend(characters.next()),
            ',' if matches!(item.kind(), Kind::Timestamp) && current.len() == "Mon".len() => current.push(','),
            ',' if !quoted => items.push(std::mem::take(&mut current)),
            ' ' if !quoted && current.is_empty() => {}
            _ => current.push(character),
        }
    }
    items.extend((!text.is_empty()).then_some(current));
    items
}
