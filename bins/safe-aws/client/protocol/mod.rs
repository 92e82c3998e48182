//! Parameters to a request, and a response to the values that the AWS CLI would print.

#[cfg(test)]
mod cases;
mod form;
mod json;
mod rest;
pub(super) mod scalar;
pub(super) mod substance;
mod xml;

use anyhow::{Context, Result, ensure};
use curbs::Error;
use serde::Deserialize;
use serde_json::{Value, json};

use super::catalogue::Operation;
use super::check::is_host_label;
use super::service_error::ServiceError;
pub(super) use xml::Element;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Protocol {
    #[default]
    Query,
    Ec2,
    Json,
    RestJson,
    RestXml,
}

/// A request that has no endpoint or signature yet.
#[derive(Debug, Default)]
pub(super) struct Request {
    pub method: String,
    /// Goes in front of the endpoint's host.
    pub host_prefix: String,
    pub path: String,
    pub query: String,
    pub headers: Vec<(String, String)>,
    pub body: Vec<u8>,
}

#[derive(Debug, Default)]
pub(super) struct Response {
    pub status: u16,
    pub headers: Vec<(String, String)>,
    pub body: Vec<u8>,
}

impl Request {
    pub fn add_header(&mut self, name: &str, value: impl Into<String>) {
        self.headers.push((name.to_owned(), value.into()));
    }
}

impl Response {
    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.iter().find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, value)| value.as_str())
    }
}

pub(super) fn encode(operation: &Operation, parameters: &Value) -> Result<Request> {
    let service = &operation.service;
    let mut request = Request {
        method: operation.http.method.clone(),
        host_prefix: host_prefix(operation, parameters)?,
        path: "/".into(),
        ..Request::default()
    };
    match service.protocol {
        Protocol::Query | Protocol::Ec2 => {
            request.add_header("content-type", "application/x-www-form-urlencoded; charset=utf-8");
            request.body = form::write(operation, parameters).into();
        }
        Protocol::Json => {
            request.add_header("content-type", format!("application/x-amz-json-{}", service.json_version));
            request.add_header("x-amz-target", format!("{}.{}", service.target_prefix, operation.name));
            if service.query_compatible {
                request.add_header("x-amzn-query-mode", "true");
            }
            request.body = json::write(operation.input(), parameters).to_string().into();
        }
        Protocol::RestJson | Protocol::RestXml => rest::write(operation, parameters, &mut request)?,
    }
    Ok(request)
}

fn host_prefix(operation: &Operation, parameters: &Value) -> Result<String> {
    let mut prefix = operation.host_prefix.clone();
    for member in operation.input().members().filter(|member| member.shape.used_as().host_label) {
        let (label, slot) = (parameters[member.name].as_str().unwrap_or_default(), format!("{{{}}}", member.name));
        ensure!(
            is_host_label(label) || !prefix.contains(&slot),
            Error::usage(format!("--{} becomes part of a host name: letters, digits and hyphens only", member.flag()))
        );
        prefix = prefix.replace(&slot, label);
    }
    Ok(prefix)
}

/// Reads a successful response.
pub(super) fn decode(operation: &Operation, response: &Response) -> Result<Value> {
    let (output, body) = (operation.output(), &response.body[..]);
    match operation.service.protocol {
        Protocol::RestJson | Protocol::RestXml => rest::read(operation, response),
        Protocol::Json => json::read_body(output, body),
        Protocol::Query | Protocol::Ec2 if output.members().next().is_none() => Ok(json!({})),
        protocol @ (Protocol::Query | Protocol::Ec2) => {
            // Anything else, such as a proxy's page, would read as an empty answer.
            let root = Element::parse(body)?;
            ensure!(root.name.ends_with("Response"), "it starts with <{}>", root.name);
            if protocol == Protocol::Ec2 {
                return xml::read(output, &root);
            }
            let result = root.children.iter().find(|child| child.name.ends_with("Result"));
            xml::read(output, result.context("it holds no result")?)
        }
    }
}

/// The error in a response, if it is one.
pub(super) fn read_error(response: &Response) -> Option<ServiceError> {
    // S3 can fail after it has sent a good status.
    let start = &response.body[..response.body.len().min(64)];
    let late = || {
        memchr::memmem::find(start, b"<Error>").is_some()
            && Element::parse(&response.body).is_ok_and(|root| root.name == "Error")
    };
    if (200..300).contains(&response.status) && !late() {
        return None;
    }
    let (json, xml) = (serde_json::from_slice::<Value>(&response.body).ok(), Element::parse(&response.body).ok());
    let field = |names: &[&str]| {
        let from_json = || names.iter().find_map(|name| json.as_ref()?[name].as_str());
        from_json().or_else(|| names.iter().find_map(|name| Some(xml.as_ref()?.descendant(name)?.text.as_ref())))
    };
    let code = (response.header("x-amzn-query-error").and_then(|header| header.split(';').next()))
        .or_else(|| response.header("x-amzn-errortype"))
        .or_else(|| field(&["__type", "code", "Code"]))
        .and_then(|code| code.split(':').next()?.rsplit('#').next());
    Some(ServiceError {
        status: response.status,
        code: code.map_or_else(|| response.status.to_string(), str::to_owned),
        message: field(&["message", "Message", "errorMessage"]).unwrap_or_default().to_owned(),
        region: response.header("x-amz-bucket-region").or_else(|| field(&["Region"])).map(str::to_owned),
    })
}
