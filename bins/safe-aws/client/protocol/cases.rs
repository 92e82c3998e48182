//! Runs protocol cases in botocore's format: our own, and with `--ignored` the folder that
//! `AWS_PROTOCOL_CASES` names (`tests/unit/protocols` in botocore's source).

use std::path::Path;
use std::rc::Rc;

use anyhow::{Result, ensure};
use aws_smithy_types::base64;
use serde_json::{Value, json};

use super::scalar::parse_time;
use super::{Element, Response, decode, encode, read_error};
use crate::client::catalogue::Operation;
use crate::client::endpoint::Endpoint;
use crate::client::shape::{Kind, Shape};

/// Parts of the names of cases that do not apply, and why.
const SKIPPED: &[(&str, &str)] = &[
    ("DenseSetMapAndSkipsNull", "the AWS CLI keeps the null, and botocore skips this case too"),
    ("IdempotencyTokenAutoFill", "an operation that takes an idempotency token is refused"),
    ("HttpChecksumRequired", "an operation that needs a checksum is refused"),
    ("SDKAppliedContentEncoding", "only operations that write ask for compressed requests"),
    ("SDKAppendsGzip", "only operations that write ask for compressed requests"),
    ("SDKAppendedGzip", "only operations that write ask for compressed requests"),
];

#[test]
fn our_cases_pass() {
    let (passed, failures) = run(include_str!("cases.json"));
    assert!(failures.is_empty() && passed > 0, "{failures:#?}");
}

#[test]
#[ignore = "needs botocore's cases in AWS_PROTOCOL_CASES"]
#[allow(clippy::print_stdout)]
fn botocores_cases_pass() {
    let folder = std::env::var("AWS_PROTOCOL_CASES").expect("AWS_PROTOCOL_CASES names the folder of cases");
    let mut failed = Vec::new();
    for side in ["input", "output"] {
        for file in ["ec2", "json", "json_1_0", "json_1_0-query-compatible", "query", "rest-json", "rest-xml"] {
            let text = std::fs::read_to_string(Path::new(&folder).join(format!("{side}/{file}.json"))).unwrap();
            let (passed, failures) = run(&text);
            assert!(passed > 0, "{side}/{file} has no case that passes");
            println!("{side}/{file}: {passed} passed");
            for (id, problem) in failures {
                match SKIPPED.iter().find(|(part, _)| id.contains(part)) {
                    Some((_, reason)) => println!("  skipped {id}: {reason}"),
                    None => failed.push(format!("{side}/{file} {id}: {problem}")),
                }
            }
        }
    }
    assert!(failed.is_empty(), "{}", failed.join("\n"));
}

/// The number of cases that pass, and the name and problem of each that fails.
fn run(suites: &str) -> (usize, Vec<(String, String)>) {
    let (mut passed, mut failures) = (0, Vec::new());
    for suite in serde_json::from_str::<Vec<Value>>(suites).unwrap() {
        for case in suite["cases"].as_array().unwrap() {
            let outcome = define(&suite, case).and_then(|operation| match case.get("serialized") {
                Some(_) => check_request(&operation, &suite, case),
                None => check_response(&operation, case),
            });
            match outcome {
                Ok(()) => passed += 1,
                Err(problem) => failures.push((case["id"].as_str().unwrap().into(), format!("{problem:#}"))),
            }
        }
    }
    (passed, failures)
}

fn define(suite: &Value, case: &Value) -> Result<Operation> {
    let (mut service, mut record) = (suite["metadata"].clone(), case.get("given").unwrap_or(&suite["given"]).clone());
    service["queryCompatible"] = service.get("awsQueryCompatible").is_some().into();
    record["hostPrefix"] = text(&record["endpoint"]["hostPrefix"]).into();
    record["shapes"] = suite["shapes"].clone();
    // The catalogue keeps choices as text only.
    for shape in record["shapes"].as_object_mut().unwrap().values_mut() {
        shape.as_object_mut().unwrap().remove("enum");
    }
    Operation::define(Rc::new(serde_json::from_value(service)?), record)
}

fn check_request(operation: &Operation, suite: &Value, case: &Value) -> Result<()> {
    let (request, expected) = (encode(operation, &as_ours(operation.input(), &case["params"]))?, &case["serialized"]);
    let url = suite["clientEndpoint"].as_str().unwrap_or("https://example.com").to_owned();
    let endpoint = Endpoint { url, signing_name: String::new(), signing_region: String::new(), headers: Vec::new() };
    let address = endpoint.address(&request)?;
    same(&request.method.as_str(), &text(&expected["method"]))?;
    let (path, query) = text(&expected["uri"]).split_once('?').unwrap_or((text(&expected["uri"]), ""));
    same(&(address.path(), pairs(&request.query)), &(path, pairs(query)))?;
    if let Some(host) = expected["host"].as_str() {
        same(&address.host(), &host.split('/').next())?;
    }

    let header = |name: &str| request.headers.iter().find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|h| &h.1);
    for (name, value) in expected["headers"].as_object().into_iter().flatten() {
        // The transport adds the length.
        let length = (name == "Content-Length").then(|| request.body.len().to_string());
        let sent = header(name).or(length.as_ref()).map(|value| value.trim_end_matches("; charset=utf-8"));
        same(&(name, sent), &(name, value.as_str()))?;
    }
    for name in expected["forbidHeaders"].as_array().into_iter().flatten() {
        same(&header(text(name)), &None)?;
    }
    for name in expected["requireHeaders"].as_array().into_iter().flatten().filter(|name| *name != "Content-Length") {
        ensure!(header(text(name)).is_some(), "no {name}");
    }

    let Some(body) = expected["body"].as_str() else { return Ok(()) };
    let sent = String::from_utf8(request.body)?;
    if let Ok(body) = serde_json::from_str::<Value>(body) {
        same(&serde_json::from_str(&sent)?, &body)
    } else if let Ok(body) = Element::parse(body.as_bytes()) {
        same(&outline(&Element::parse(sent.as_bytes())?), &outline(&body))
    } else {
        same(&pairs(&sent), &pairs(body))
    }
}

fn check_response(operation: &Operation, case: &Value) -> Result<()> {
    let given = &case["response"];
    let headers = given["headers"].as_object().into_iter().flatten();
    let response = Response {
        status: given["status_code"].as_u64().unwrap().try_into()?,
        headers: headers.map(|(name, value)| (name.clone(), text(value).to_owned())).collect(),
        body: text(&given["body"]).into(),
    };
    let failure = read_error(&response);
    same(&failure.as_ref().map(|failure| failure.code.as_str()), &case["errorCode"].as_str())?;
    match (failure, case["errorMessage"].as_str()) {
        (Some(failure), Some(message)) => same(&failure.message.as_str(), &message),
        (Some(_), None) => Ok(()),
        (None, _) => {
            let expected = as_ours(operation.output(), &case["result"]);
            same(&with_floats(decode(operation, &response)?), &with_floats(expected))
        }
    }
}

/// The cases give blobs as text and times as numbers, and write null for a member that is absent.
fn as_ours(shape: Shape<'_>, value: &Value) -> Value {
    match (shape.kind(), value) {
        (Kind::Structure, Value::Object(members)) => (members.iter())
            .filter(|(_, value)| !value.is_null())
            .map(|(name, value)| {
                (name, shape.member(name).map_or(value.clone(), |member| as_ours(member.shape, value)))
            })
            .collect(),
        (Kind::List(item), Value::Array(items)) => items.iter().map(|value| as_ours(item, value)).collect(),
        (Kind::Map(item), Value::Object(entries)) => {
            entries.iter().map(|(key, value)| (key, as_ours(item, value))).collect()
        }
        (Kind::Blob, Value::String(text)) => base64::encode(text).into(),
        (Kind::Timestamp, Value::Number(seconds)) => {
            let digits = if seconds.is_f64() && seconds.as_f64().unwrap().fract() != 0.0 { 6 } else { 0 };
            format!("{:.digits$}", parse_time(value).unwrap()).replace('Z', "+00:00").into()
        }
        _ => value.clone(),
    }
}

/// So that 1 equals 1.0.
fn with_floats(value: Value) -> Value {
    match value {
        Value::Number(number) => json!(number.as_f64()),
        Value::Array(items) => items.into_iter().map(with_floats).collect(),
        Value::Object(members) => members.into_iter().map(|(name, value)| (name, with_floats(value))).collect(),
        other => other,
    }
}

/// An element without its layout, and with differently named children in a fixed order.
fn outline(element: &Element<'_>) -> String {
    let mut children: Vec<_> = element.children.iter().collect();
    children.sort_by_key(|child| &child.name);
    let text = if children.is_empty() { &element.text } else { element.text.trim() };
    format!("{}({text}{})", element.name, children.into_iter().map(outline).collect::<String>())
}

fn pairs(form: &str) -> Vec<&str> {
    let mut pairs: Vec<_> = form.split_terminator('&').collect();
    pairs.sort_by_key(|pair| pair.split('=').next());
    pairs
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

fn same<T: PartialEq + std::fmt::Debug>(ours: &T, expected: &T) -> Result<()> {
    ensure!(ours == expected, "got {ours:?}, expected {expected:?}");
    Ok(())
}
